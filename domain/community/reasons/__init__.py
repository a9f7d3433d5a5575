"""A reason is the line of why that comes with a vote. Start with quoting.py."""
