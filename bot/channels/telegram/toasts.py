"""A toast is a notice that Telegram shows for a moment after a press, in place of a message."""

from bot.channels.telegram.limits import length
from dialogs.core.screens import Screen, current_screen, screen_number

#: Telegram would take 200 characters, but shows them too briefly to be read.
LONGEST_TOAST = 120


def toast_of(reply: list[Screen]) -> str:
    """Returns the notices as a toast if they are small and all that is new, or else nothing."""
    screen = current_screen(reply) if reply else None
    notices = reply[:-1] if screen else reply
    if screen and screen_number(screen) in (None, screen.seq):
        return ""
    text = " ".join(notice.text for notice in notices)
    is_small = length(text) <= LONGEST_TOAST and not any(notice.blocks for notice in notices)
    return text if is_small else ""
