"""These are the rules for questions that shoppers put to the crowd.

Start with threads.py. routing.py says who is asked, and agreement.py who said the same.
"""
