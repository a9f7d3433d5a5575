"""What learning from choices gains, against the paper's methods and other models."""
