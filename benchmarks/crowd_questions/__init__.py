"""Finding a stored answer from another wording, and routing shoppers' questions (simulated)."""
