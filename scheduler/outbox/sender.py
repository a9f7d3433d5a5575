"""The sender drains one channel's outbox: each chat in order, and no chat waiting for another.

Only the leader process sends, so the flood limits that it counts hold for all processes.
"""

import asyncio
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from functools import partial
from itertools import cycle

from dialogs.core.events import Reply
from domain.durations import DAY
from domain.store.conversations.outbox import OutboxMessage
from domain.store.db import outages
from domain.store.db.database import Busy, DatabaseError
from scheduler.outbox.cursor import OutboxCursor, QueuedMessage
from scheduler.outbox.failures import Refused, TooFast, Unavailable, Uncertain, Unreachable
from scheduler.outbox.flood_control import FloodControl
from scheduler.runtime.leases import LeaderLease
from scheduler.runtime.retries import (
    ThrottledWarnings,
    backoff_delays,
    report_failure,
    surviving_failure,
)
from scheduler.runtime.turns import Turns

log = logging.getLogger(__name__)

#: This sends one part of a message, or raises `SendFailed`. It may be called again after a failure.
Send = Callable[[], Awaitable[None]]

#: The outbox is polled this often for the messages that other processes have written.
POLL_SECONDS = 0.1
POLLS_PER_FULL_SCAN = 10
#: Sent messages are deleted together after this delay. A crash within it sends them again.
DELETE_DELAY_SECONDS = 0.1
RETRIES_WHEN_UNCERTAIN = 1
#: A message that the service has failed on for so long must not hold up its chat any more.
SEND_TIMEOUT_SECONDS = DAY
STOP_SECONDS = 1.0


class OutboxSender:
    """This runs a task for each chat that has messages waiting, and retries failed sends."""

    def __init__(
        self,
        turns: Turns,
        lease: LeaderLease,
        channel: str,
        split: Callable[[OutboxMessage], Iterable[Send]],
        check: Callable[[], Awaitable[None]],
        flood_control: FloodControl,
    ) -> None:
        """The channel's `split` turns a stored message into the sends that deliver it.

        Its `check` raises `Unavailable` unless the service is answering.
        """
        self._turns = turns
        self._lease = lease
        self._channel = channel
        self._split = split
        self._check = check
        self._cursor = OutboxCursor(turns, channel)
        self._flood_control = flood_control
        self._warnings = ThrottledWarnings(log)
        self._queues: dict[str, deque[QueuedMessage]] = {}
        self._workers: dict[str, asyncio.Task[None]] = {}
        self._deleting: asyncio.Task[None] | None = None

    async def run(self) -> None:
        """Sends until it is cancelled. What is unsent then stays in the outbox."""
        self._turns.listeners.append(self._on_reply)
        self._deleting = asyncio.create_task(self._delete_finished())
        try:
            for poll in cycle(range(POLLS_PER_FULL_SCAN)):
                self._enqueue(partial(self._cursor.poll, full_scan=not poll))
                await asyncio.sleep(POLL_SECONDS)
        finally:
            self._turns.listeners.remove(self._on_reply)
            await self._stop()

    async def give_up_on(self, key: str) -> None:
        """Marks the person as out of reach, and drops what waits for them."""
        await self._cursor.close_address(key)
        for queued in self._queues.get(key, ()):
            queued.is_withdrawn = True

    async def _stop(self) -> None:
        """Gives the sends that are under way a moment to finish, and cancels the rest."""
        if self._workers:
            await asyncio.wait(self._workers.values(), timeout=STOP_SECONDS)
        tasks = [*self._workers.values(), *filter(None, [self._deleting])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        self._queues, self._workers, self._deleting = {}, {}, None
        with surviving_failure(log, "Deleting sent messages"), suppress(TimeoutError):
            await asyncio.wait_for(self._cursor.delete_finished(), STOP_SECONDS)
        self._cursor.rewind()

    def _on_reply(self, reply: Reply) -> None:
        if reply.outbox_message and reply.outbox_message.channel == self._channel:
            self._enqueue(partial(self._cursor.read_through, reply.outbox_message))

    def _enqueue(self, find: Callable[[], list[QueuedMessage]]) -> None:
        found: list[QueuedMessage] = []
        # After a failure, a later poll finds the messages.
        with surviving_failure(log, "Reading the outbox", self._warn_of_outage):
            found = find()
        for queued in found:
            key = queued.message.key
            if key not in self._queues:
                self._queues[key] = deque()
                self._workers[key] = asyncio.create_task(self._drain_chat(key))
            self._queues[key].append(queued)
            if not queued.message.is_push:
                self._flood_control.prioritise(key)

    async def _drain_chat(self, key: str) -> None:
        queue = self._queues[key]
        while queue:
            try:
                await self._deliver(queue)
            except Exception:  # A message that cannot be rendered must not block its chat.
                log.exception("Message %d cannot be sent, and is dropped", queue[0].message.id)
            self._cursor.finish(queue.popleft())
            self._deleting = self._deleting or asyncio.create_task(self._delete_finished())
        del self._queues[key], self._workers[key]

    async def _deliver(self, queue: deque[QueuedMessage]) -> None:
        """Sends every part of the queue's first message, unless it has been withdrawn."""
        queued, key = queue[0], queue[0].message.key
        unsent: deque[Send] | None = None
        backoff, waited = backoff_delays(), 0.0
        while (unsent is None or unsent) and waited < SEND_TIMEOUT_SECONDS:
            await self._flood_control.admit(
                key, lambda: not all(each.message.is_push for each in queue)
            )
            # After a stall another process may have taken over, and this one is about to notice.
            while not self._lease.is_leader:  # noqa: ASYNC110
                await asyncio.sleep(POLL_SECONDS)
            try:
                if not self._cursor.is_waiting(queued):
                    return
                if queued.message.attempts:
                    # An uncertain send has few repeats, and an outage must not use them up.
                    await self._check()
                if unsent := unsent or deque(self._split(queued.message)):
                    await self._send_next(queued, unsent)
                continue
            except TooFast as failure:
                pause = failure.seconds
                if queued.message.is_push:
                    self._flood_control.pause_pushes(pause)
            except Uncertain:
                pause = next(backoff)
            except Unavailable as failure:
                pause = next(backoff)
                self._warnings.warn(f"{failure} Messages wait in the outbox.")
            except (Busy, DatabaseError) as error:
                pause = next(backoff)
                # The message is not at fault, so it is kept whatever the database's error was.
                report_failure(log, "Checking a message", error, self._warn_of_outage)
            waited += pause
            await asyncio.sleep(pause)

    async def _send_next(self, queued: QueuedMessage, unsent: deque[Send]) -> None:
        """Sends the next part, and takes it off `unsent` unless it is to be tried again."""
        try:
            await unsent[0]()
        except Uncertain as failure:
            if queued.message.attempts < RETRIES_WHEN_UNCERTAIN:
                await self._cursor.count_attempt(queued)
                raise
            self._warnings.warn(f"{failure} A message may not have arrived.")
        except Refused as failure:
            self._warnings.warn(f"{failure} The message is dropped.")
        except Unreachable as failure:
            log.info("%s Nothing more is sent to that chat until it writes.", failure)
            await self.give_up_on(queued.message.key)
            unsent.clear()
            return
        unsent.popleft()

    async def _delete_finished(self) -> None:
        while self._cursor.has_finished_messages:
            await asyncio.sleep(DELETE_DELAY_SECONDS)
            with surviving_failure(log, "Deleting sent messages", self._warn_of_outage):
                await self._cursor.delete_finished()
        self._deleting = None

    def _warn_of_outage(self, error: Exception) -> None:
        self._warnings.warn(outages.outage_message(error))
