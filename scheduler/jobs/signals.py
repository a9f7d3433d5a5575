"""This job turns stored signals and the deadlines of matches into turns when they fall due."""

import asyncio

from dialogs.core.events import Event, Signal
from dialogs.core.manager import Manager
from domain.batches import batched
from domain.store.games import matches
from scheduler.jobs.timekeeping import keep_time
from scheduler.runtime.turns import Turns

EVENTS_PER_PASS = 50
#: These share a commit on SQLite, and hold up people's turns for a few milliseconds at most.
EVENTS_PER_COMMIT = 5
DEADLINE_RETRY_SECONDS = 60


async def deliver_due(turns: Turns) -> None:
    """Takes a turn for each due signal and deadline, until no new ones are left."""
    while True:
        # This comes first, so that no deadline is judged right after an interruption.
        await keep_time(turns)
        # Deadlines are looked for in each pass, so that no backlog of pushes holds them up.
        deadlines = deadlines_due(turns.manager, EVENTS_PER_PASS)
        has_worked = False
        due = deadlines + turns.signals_due(turns.manager.clock(), EVENTS_PER_PASS)
        for batch in batched(due, EVENTS_PER_COMMIT):
            replies = await asyncio.gather(*map(turns.take, batch))
            has_worked |= not all(reply.repeated for reply in replies)
            await asyncio.sleep(0)  # People who are waiting for a reply go first.
        if not has_worked:
            return


def deadlines_due(manager: Manager, most: int) -> list[Event]:
    """Returns an event for the host of each match whose deadline has passed.

    Every process gives the event the same id, so it is handled once. The id changes at intervals,
    so that a deadline whose turn failed is tried again.
    """
    now = manager.clock()
    with manager.database.read() as connection:
        overdue = matches.overdue(connection, now, most)
    return [
        Event(
            host,
            f"match-{id}-{at}-{(now - at) // DEADLINE_RETRY_SECONDS}",
            Signal("play", "due", id),
        )
        for id, host, at in overdue
    ]
