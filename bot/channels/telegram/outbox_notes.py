"""A note is an outbox row without screens, which tells the sender about one of a chat's messages.

It keeps its order among the chat's replies, and reaches whichever process is sending.
"""

import asyncio
import logging
from functools import partial

import msgspec

from bot.channels.telegram.updates import CHANNEL, UpdateContext
from dialogs.core.events import Address, Reply
from dialogs.core.screens import screen_number
from domain.store.conversations import conversations, outbox
from domain.store.db.database import Connection
from scheduler.runtime.retries import surviving_failure
from scheduler.runtime.turns import Turns

log = logging.getLogger(__name__)

#: A slider takes a turn at each stop, so the chat follows only this long after the first of them.
FOLLOW_SECONDS = 2.0


def leave_notes(connection: Connection, notes: dict[str, UpdateContext], now: float) -> None:
    """Stores a note for each of these chats."""
    for chat, note in notes.items():
        address = Address(CHANNEL, chat, queued=True)
        if (person := conversations.person_at(connection, address)) is not None:
            context = msgspec.json.encode(note).decode()
            outbox.add(connection, person, address, "[]", context, False, now)


class MiniAppFollower:
    """This has a chat's newest message show the screen that its person reached in the Mini App."""

    def __init__(self, turns: Turns) -> None:
        self._turns = turns
        self._notes: dict[str, UpdateContext] = {}
        self._leaving: asyncio.Task[None] | None = None

    def on_reply(self, reply: Reply) -> None:
        is_in_mini_app = reply.address.channel == CHANNEL and not reply.address.queued
        if is_in_mini_app and reply.screens and (number := screen_number(reply.screens[-1])):
            self._notes[reply.address.key] = UpdateContext(reached=number)
            self._leaving = self._leaving or asyncio.create_task(self._leave())

    async def stop(self) -> None:
        if leaving := self._leaving:
            leaving.cancel()
            await asyncio.wait([leaving])

    async def _leave(self) -> None:
        while self._notes:
            await asyncio.sleep(FOLLOW_SECONDS)
            notes, self._notes = self._notes, {}
            with surviving_failure(log, "Following the Mini App"):
                now = self._turns.manager.clock()
                await self._turns.write(partial(leave_notes, notes=notes, now=now))
        self._leaving = None
