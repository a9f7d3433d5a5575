"""This package is the conversation in a group chat, which belongs to no one person.

Open `commands.py` first. A `GroupTurn` from `turn.py` reads nobody's conversation, so nothing
private can reach a group. `searching.py` gives the compact answer, and `suggesting.py` the results
that someone can drop into any chat. `daily.py` runs the question of the day, which comes from one
of `sources.py`, and `answering.py` takes a member's tap on it as that person's own.
"""
