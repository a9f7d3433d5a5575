"""Removes what is no longer needed."""

import asyncio
from collections.abc import Callable

from domain.store import conversations, forgetting, importing, jobs, misses
from domain.store.database import Connection
from scheduler.turns import Turns

DAY = 86_400
TURNS_KEPT_SECONDS = 30 * DAY
SILENCE_SECONDS = 365 * DAY
#: Long enough for the confirmation to have been delivered.
ERASED_SECONDS = 10 * 60
AT_ONCE = 500


async def tidy(turns: Turns) -> None:
    now = turns.manager.clock()

    def small_things(connection: Connection) -> None:
        importing.drop_abandoned(connection, now - DAY)
        jobs.forget(connection, now - DAY)
        misses.forget(connection, now - TURNS_KEPT_SECONDS)
        forgetting.remove_erased(connection, now, ERASED_SECONDS)

    await turns.write(small_things)
    await in_lots(turns, lambda c: conversations.forget_turns(c, now - TURNS_KEPT_SECONDS, AT_ONCE))
    await in_lots(turns, lambda c: forgetting.expire(c, now - SILENCE_SECONDS, AT_ONCE))


async def in_lots(turns: Turns, remove: Callable[[Connection], int]) -> None:
    removed = AT_ONCE
    while removed == AT_ONCE:
        removed = await turns.write(remove)
        await asyncio.sleep(0.05)
