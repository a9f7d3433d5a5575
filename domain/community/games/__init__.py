"""This package holds the rules of the agreement games, for two players or for one.

Open match.py first. lineup.py chooses a match's questions: rounds on shoppers' requests, from
request_rounds.py, and opinions, from selection.py. scoring.py says what they are worth. When a
match ends, results.py, evidence.py and career.py say what is kept of it.
"""
