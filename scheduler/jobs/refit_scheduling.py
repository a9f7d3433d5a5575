"""These jobs start a refit when answers have come in, and load the fits that have been stored.

The fit itself is in `refit.py`, which the server never imports because its libraries are large.
"""

import asyncio

from domain.store.catalogue import recommenders
from scheduler.runtime import subprocesses
from scheduler.runtime.leases import Lease
from scheduler.runtime.turns import Turns

#: A refit is followed by a rest of at least this long, and of this many times its own length.
REST_SECONDS, REST_FACTOR = 15, 10
_REFIT_MODULE = "scheduler.jobs.refit"


async def refit_due(turns: Turns) -> None:
    """Refits each recommender that has changed, one after another, in a subprocess."""
    clock, database = turns.manager.clock, turns.manager.database
    with database.read() as connection:
        keys = recommenders.awaiting_refit(connection, clock())
    for key in keys:
        began, lease = clock(), Lease(turns, recommenders.refit_lease_name(key), clock)
        if not await lease.try_acquire():
            continue
        # The pause is claimed first, so that whoever asks for a refit meanwhile can revoke it.
        pause = Lease(turns, recommenders.refit_pause_name(key), clock)
        if await pause.try_acquire():
            await lease.renew_during(subprocesses.output_of(database.url, _REFIT_MODULE, key))
            await pause.release(free_after=max(REST_SECONDS, REST_FACTOR * (clock() - began)))
        await lease.release()


async def load_new_fits(turns: Turns) -> None:
    """Brings this process's snapshots up to date with the fits that any process has stored."""
    await asyncio.to_thread(turns.manager.snapshots.refresh)
