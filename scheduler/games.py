"""The deadlines of matches, and the removal of old ones."""

from dialogs.events import Event, Signal
from dialogs.manager import Manager
from domain.store import matches
from scheduler.housekeeping import AT_ONCE, DAY, in_lots
from scheduler.turns import Turns

#: Until then a match serves as a recording, and shows who has played with a friend.
MATCHES_KEPT_SECONDS = 90 * DAY
RETRY_SECONDS = 60


def deadlines_due(manager: Manager, most: int) -> list[Event]:
    """Each is its host's turn. Every process gives it the same id, until it is time to retry."""
    now = manager.clock()
    with manager.database.read() as connection:
        overdue = matches.overdue(connection, now, most)
    return [
        Event(host, f"match-{id}-{at}-{(now - at) // RETRY_SECONDS}", Signal("play", "due", id))
        for id, host, at in overdue
    ]


async def forget_old_matches(turns: Turns) -> None:
    before = turns.manager.clock() - MATCHES_KEPT_SECONDS
    await in_lots(turns, lambda connection: matches.forget(connection, before, AT_ONCE))
