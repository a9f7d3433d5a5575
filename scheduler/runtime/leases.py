"""A lease gives a piece of work to one process, and lets another take over if that one dies."""

import asyncio
import logging
import secrets
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from domain.store.db import leases
from domain.store.db.database import Connection
from scheduler.runtime.retries import surviving_failure
from scheduler.runtime.turns import Turns

log = logging.getLogger(__name__)

T = TypeVar("T")

TERM_SECONDS = 5.0
RENEW_SECONDS = 1.0
#: A leader steps down this long before its lease ends, so that it can finish what it is doing.
MARGIN_SECONDS = 1.25
POLL_SECONDS = 0.25
#: The next leader starts with a full burst of messages, which must not add to this one's.
HANDOVER_SECONDS = 0.2


class Lease:
    """This is one process's claim on a named piece of work. It lapses unless it is renewed."""

    def __init__(self, turns: Turns, name: str, clock: Callable[[], float]) -> None:
        self.name = name
        self._turns = turns
        self._clock = clock
        self._holder = secrets.token_hex(8)
        self._until = 0.0

    @property
    def seconds_left(self) -> float:
        return self._until - self._clock()

    async def try_acquire(self) -> bool:
        """Takes the lease if it is free. It reads first, so that waiting costs no write lock."""
        with self._turns.manager.database.read() as connection:
            if not leases.is_free(connection, self.name, self._clock(), self._holder):
                return False

        def take(connection: Connection) -> float:
            now = self._clock()
            until = now + TERM_SECONDS
            return until if leases.take(connection, self.name, self._holder, now, until) else 0

        self._until = await self._turns.write(take)
        return self.seconds_left > 0

    async def renew(self) -> None:
        """Starts a new term, unless another process has taken over."""
        self._until = await self._end_in(TERM_SECONDS)

    async def renew_during(self, work: Coroutine[None, None, T]) -> T:
        """Returns the work's result, renewing meanwhile. If a renewal raises, the work stops."""
        task = asyncio.create_task(work)
        try:
            while not (await asyncio.wait([task], timeout=RENEW_SECONDS))[0]:
                await self.renew()
            return task.result()
        finally:
            task.cancel()
            await asyncio.wait([task])

    async def release(self, free_after: float = 0) -> None:
        """Gives the lease up. Nobody else can take it for another `free_after` seconds."""
        self._until = 0
        await self._end_in(free_after)

    async def _end_in(self, seconds: float) -> float:
        """Moves the lease's end and returns it, or returns 0 if another process has taken over."""

        def move(connection: Connection) -> float:
            until = self._clock() + seconds
            return until if leases.hold(connection, self.name, self._holder, until) else 0

        return await self._turns.write(move)


class LeaderLease:
    """This elects one process for work that never ends, such as sending a channel's messages.

    A database outage means only that the lease was not acquired or renewed at that attempt.
    """

    def __init__(self, turns: Turns, name: str) -> None:
        self._lease = Lease(turns, name, turns.manager.clock)

    @property
    def is_leader(self) -> bool:
        return self._seconds_left > 0

    @asynccontextmanager
    async def acquired(self) -> AsyncIterator[None]:
        """Waits until this process is the leader, and hands the lease over when the block ends."""
        while True:
            with surviving_failure(log, "Acquiring a lease"):
                await self._lease.try_acquire()
            if self.is_leader:
                break
            await asyncio.sleep(POLL_SECONDS)
        try:
            yield
        finally:
            with surviving_failure(log, "Releasing a lease"), suppress(TimeoutError):
                async with asyncio.timeout(POLL_SECONDS):
                    await self._lease.release(free_after=HANDOVER_SECONDS)

    async def renew_until_lost(self) -> None:
        """Renews the lease, and returns once it can no longer be relied on."""
        while self.is_leader:
            await asyncio.sleep(min(RENEW_SECONDS, self._seconds_left))
            with surviving_failure(log, "Renewing a lease"), suppress(TimeoutError):
                async with asyncio.timeout(self._seconds_left):
                    await self._lease.renew()
        log.warning(
            "The lease on %s could not be renewed, and is free for anyone.", self._lease.name
        )

    @property
    def _seconds_left(self) -> float:
        return self._lease.seconds_left - MARGIN_SECONDS
