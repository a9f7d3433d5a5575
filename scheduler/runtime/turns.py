"""A turn handles one event. This module takes turns on an event loop without blocking it."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from dialogs.core.events import Address, Event, Reply, Signal
from dialogs.core.manager import MOST_URGENT_SIGNALS, Manager, signals_due
from dialogs.core.turn import IMMEDIATELY, Turn
from domain.store.db.database import Busy, Connection
from domain.store.db.outages import is_outage
from domain.store.snapshots import NotLoaded, StaleSnapshot
from scheduler.runtime.group_commit import GroupCommit
from scheduler.runtime.loading import Loader
from scheduler.runtime.overload import OverloadGuard
from scheduler.runtime.retries import surviving_failure
from scheduler.runtime.turn_queue import Overloaded, TurnQueue

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_SECONDS = 0.004
GIVE_UP_SECONDS = 15.0
#: Background work waits this long at most for the server to catch up, so it is never starved.
GIVE_WAY_SECONDS, GIVE_WAY_POLL_SECONDS = 60.0, 0.25
#: At this many turns by people in a second, pushes slow down so that replies do not wait.
#: The limit is lower on PostgreSQL, where each statement is a round trip, and where other
#: servers wait for a push round's locks too.
CROWDED_FROM, CROWDED_ON_POSTGRESQL = 60, 20


class Turns:
    """This is the way in for every channel's events, and for the jobs' short writes.

    A turn is short enough to run on the event loop. When it needs a lock or a fresh snapshot,
    it gives way to other work and is tried again.
    """

    def __init__(self, manager: Manager, is_limited: bool = False) -> None:
        self.manager = manager
        #: This tells the channels whether to limit how fast one person may send.
        self.is_limited = is_limited
        #: This is called with each event, its reply (None after a failure) and the seconds taken.
        self.meter: Callable[[Event, Reply | None, float], None] = lambda *_: None
        #: This loads the recommenders that turns need, within the limits that a server gives it.
        self.loader = Loader()
        #: These are called with every new reply, after its commit.
        self.listeners: list[Callable[[Reply], None]] = []
        #: This is set when the database fails a turn, and cleared when it has shown that it works.
        self.last_turn_failed = False
        self._queues: WeakValueDictionary[Address | int, asyncio.Lock] = WeakValueDictionary()
        queue = TurnQueue()
        self._group = GroupCommit(manager, queue, self._announce)
        self.overload = OverloadGuard(manager.database, queue)
        self._arrivals: deque[float] = deque(
            maxlen=CROWDED_FROM if manager.database.has_one_writer else CROWDED_ON_POSTGRESQL
        )

    @property
    def is_crowded(self) -> bool:
        """Tells whether people are sending so much that background work should slow down."""
        arrivals = self._arrivals
        is_busy = len(arrivals) == arrivals.maxlen and time.perf_counter() - arrivals[0] < 1
        return is_busy or self.overload.is_behind

    async def give_way(self) -> None:
        """Holds background work back while the server is behind with people's turns."""
        for _ in range(round(GIVE_WAY_SECONDS / GIVE_WAY_POLL_SECONDS)):
            if not self.overload.is_behind:
                return
            await asyncio.sleep(GIVE_WAY_POLL_SECONDS)

    async def take(self, event: Event) -> Reply:
        """Handles the event after its sender's earlier ones.

        It raises `Overloaded` at once if too many turns wait, and `Busy` on a lasting lock.
        It raises `TooManyLoads` if the turn needs a load that its sender may not cause now.
        """
        began, reply = time.perf_counter(), None
        if not isinstance(event.body, Signal):
            self._arrivals.append(began)
        try:
            with self.overload.admitted(event) as is_new_visitor:
                reply = await self._take_in_order(event, is_new_visitor)
        finally:
            self.meter(event, reply, time.perf_counter() - began)
        if reply.is_urgent:
            # Signals are stored, so any that cannot be handled now is left to the next tick.
            with surviving_failure(log, "An urgent signal"), suppress(StaleSnapshot):
                for urgent in self.signals_due(IMMEDIATELY, MOST_URGENT_SIGNALS):
                    self._announce(self.manager.attempt(urgent))
        return reply

    async def inspect(self, address: Address, read: Callable[[Turn], T]) -> T | None:
        """Reads a conversation without changing it. A load that this needs counts as a turn's."""
        return await self.read(lambda: self.manager.inspect(address, read), address)

    async def read(self, work: Callable[[], T], sender: Address) -> T:
        """Runs short work that only reads, once the snapshots that it needs are loaded."""
        return await self._retry(lambda: _on_loop(work), GIVE_UP_SECONDS, sender)

    def signals_due(self, by: float, most: int) -> list[Event]:
        with self.manager.database.read() as connection:
            return signals_due(connection, by, most)

    async def write(
        self, work: Callable[[Connection], T], give_up_seconds: float | None = None
    ) -> T:
        """Runs a short piece of work in a transaction of its own."""
        seconds = give_up_seconds or GIVE_UP_SECONDS
        return await self._retry(lambda: _on_loop(self._transact, work), seconds)

    async def write_in_background(self, work: Callable[[Connection], T]) -> T:
        """Runs work that may be slow and is not urgent, in a thread and after giving way."""
        await self.give_way()
        return await self._retry(lambda: asyncio.to_thread(self._transact, work), GIVE_UP_SECONDS)

    def _transact(self, work: Callable[[Connection], T]) -> T:
        with self.manager.database.write(blocking=False) as connection:
            return work(connection)

    async def _take_in_order(self, event: Event, is_new_visitor: bool) -> Reply:
        arrived = time.monotonic()
        async with self._queues.setdefault(event.who, asyncio.Lock()):
            # The time behind the sender's earlier turns counts, or their waits would add up.
            seconds = GIVE_UP_SECONDS - (time.monotonic() - arrived)
            try:
                reply = await self._group.join(event, is_new_visitor)
                if reply is None:
                    sender = event.who if isinstance(event.who, Address) else None
                    reply = await self._retry(
                        lambda: _on_loop(self.manager.attempt, event), seconds, sender
                    )
                    self._announce(reply)
            except Exception as error:
                self.last_turn_failed |= is_outage(error) and not isinstance(error, Overloaded)
                raise
        self.last_turn_failed &= reply.repeated
        return reply

    def _announce(self, reply: Reply) -> None:
        if not reply.repeated:
            for listener in self.listeners:
                listener(reply)

    async def _retry(
        self,
        attempt: Callable[[], Awaitable[T]],
        give_up_seconds: float,
        sender: Address | None = None,
    ) -> T:
        """Repeats the attempt while a snapshot is stale, and for a while if there is a lock."""
        waited = 0.0
        # What has been loaded is held, or other loads could push it out before the next attempt.
        held: list[object] = []
        while True:
            try:
                return await attempt()
            except NotLoaded as missing:
                held.append(missing.entry)
                await self.loader.load(missing, sender)
            except StaleSnapshot as stale:
                await asyncio.to_thread(stale.catch_up)
            except Busy:
                if waited >= give_up_seconds:
                    raise
                pause = RETRY_SECONDS + waited / 20
                waited += pause
                await asyncio.sleep(pause)


async def _on_loop(function: Callable[..., T], *arguments: object) -> T:
    """Calls the function at once. It stands where `asyncio.to_thread` would for slow work."""
    return function(*arguments)
