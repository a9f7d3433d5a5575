"""This job makes later prices take effect. The server runs the module as a subprocess for it."""

from domain.store.catalogue import price_times
from domain.store.operations.repricing import change_prices
from scheduler.runtime import subprocesses
from scheduler.runtime.leases import Lease
from scheduler.runtime.turns import Turns

#: After a subprocess has failed, the next is started this much later.
RETRY_SECONDS = 30


async def change_due_prices(turns: Turns) -> None:
    clock, database = turns.manager.clock, turns.manager.database
    with database.read() as connection:
        is_due = price_times.due(connection, clock())
    lease = Lease(turns, "prices", clock)
    if is_due and await lease.try_acquire():
        work = subprocesses.output_of(database.url, __name__, str(clock()))
        has_failed = await lease.renew_during(work) is None
        await lease.release(free_after=RETRY_SECONDS if has_failed else 0)


if __name__ == "__main__":
    database, argument = subprocesses.read_inputs()
    change_prices(database, float(argument))
