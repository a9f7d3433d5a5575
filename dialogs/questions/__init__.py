"""Shoppers put questions to the crowd here, and read its answers. Start with dialog.py.

Any dialog may call asking.py and answering.py. Contributors get the questions as tasks.
"""
