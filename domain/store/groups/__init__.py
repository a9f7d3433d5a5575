"""This package stores group chats in `chats.py`, and their questions in `questions.py`."""
