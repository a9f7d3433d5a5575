"""A share link opens one shopper's search for someone else. Open `dialog.py` first."""
