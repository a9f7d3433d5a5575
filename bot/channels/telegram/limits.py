"""This module has the rates at which the bot may send, and measures text as Telegram does.

The limits on sizes are in `telegram.constants`. The library does not enforce them.
"""

from telegram.constants import FloodLimit

from domain.durations import MINUTE
from scheduler.outbox.flood_control import FloodLimits
from scheduler.runtime.rate_limits import Rate

#: This many messages may go at once, so that a few quick presses are answered without a wait.
BURST = 4
GROUP_MESSAGES = Rate((FloodLimit.MESSAGES_PER_MINUTE_PER_GROUP - BURST) / MINUTE, BURST)
#: The rates leave room for a burst, so that no second, and no minute of a group, is over the limit.
FLOOD_LIMITS = FloodLimits(
    chat=Rate(per_second=FloodLimit.MESSAGES_PER_SECOND_PER_CHAT, burst=BURST),
    overall=Rate(per_second=FloodLimit.MESSAGES_PER_SECOND - BURST, burst=BURST),
    own_rate=lambda chat: GROUP_MESSAGES if is_group(chat) else None,
)


def is_group(key: str) -> bool:
    """Tells a group's id from a person's, which is positive."""
    return key.startswith("-")


def length(text: str) -> int:
    """Returns the length in UTF-16 code units, in which most emoji count twice."""
    return len(text) if text.isascii() else len(text.encode("utf-16-le")) // 2


def head(text: str, most: int) -> str:
    """Returns the longest start of the text that is within the limit."""
    return text[:most].encode("utf-16-le")[: 2 * most].decode("utf-16-le", "ignore")


def shorten(text: str, most: int) -> str:
    """Cuts a text that is over the limit, and ends it with an ellipsis."""
    return text if length(text) <= most else head(text, most - 1) + "…"
