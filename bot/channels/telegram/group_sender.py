"""This module sends the outbox's messages to a group, each in its thread."""

from contextlib import suppress
from functools import partial

from cachetools import LRUCache

from bot.channels.telegram import showing
from bot.channels.telegram.api import Api
from bot.channels.telegram.errors import Migrated
from bot.channels.telegram.group_updates import GroupContext, group_address, read_group_context
from bot.channels.telegram.messages import OutgoingMessage, compose
from bot.channels.telegram.showing import Destination
from bot.rates import MOST_CACHED_CHATS
from dialogs.core.screens import Screen, read_screens
from dialogs.groups.daily import PANEL
from domain.store.conversations.outbox import OutboxMessage
from domain.store.db.database import Busy, DatabaseError
from domain.store.groups import chats
from scheduler.outbox.failures import Refused, Unreachable
from scheduler.outbox.sender import Send
from scheduler.runtime.turns import Turns


class GroupSender:
    """Every call is a `Send` of its own, so that edits count toward the group's limit too."""

    def __init__(self, api: Api, turns: Turns) -> None:
        self._api = api
        self._turns = turns
        #: A chat and a member's message lead to the answer, which an edit of that message replaces.
        self._answers: LRUCache[tuple[int, int | None], int] = LRUCache(MOST_CACHED_CHATS)

    def split(self, stored: OutboxMessage) -> list[Send]:
        chat, screens = int(stored.key), read_screens(stored.screens)
        context = read_group_context(stored.context) if stored.context else GroupContext()
        to = Destination(chat, context.thread, stored.is_push, context.reply_to)
        replaced = context.replaced or self._answers.get((chat, context.reply_to))
        sends: list[Send] = []
        if screens[-1].panel == PANEL:
            with self._turns.manager.database.read() as connection:
                if question := chats.question_message(connection, group_address(chat)):
                    sends.append(partial(self._close_question, chat, question))
        for message in compose(screens):
            sends.append(partial(self._show, to, message, replaced, screens[-1]))
            replaced = None
        return sends

    async def _show(
        self, to: Destination, message: OutgoingMessage, replaced: int | None, screen: Screen
    ) -> None:
        group = group_address(to.chat)
        try:
            id = await showing.show(self._api, to, message, replaced)
        except Migrated as migration:
            key, now = str(migration.chat), self._turns.manager.clock()
            await self._turns.write(partial(chats.move, address=group, key=key, now=now))
            await self._show(Destination(migration.chat, None, to.is_silent), message, None, screen)
            return
        except Unreachable:
            await self._turns.write(partial(chats.set_may_write, address=group, may_write=False))
            raise
        if to.reply_to:
            self._answers[to.chat, to.reply_to] = id
        if screen.panel == PANEL and message.keyboard:
            await self._note_question(to.chat, id)

    async def _close_question(self, chat: int, message: int) -> None:
        # If the message or the group is gone, the send that follows finds out.
        with suppress(Refused, Unreachable, Migrated):
            await showing.set_keyboard(self._api, chat, message, [])
        await self._note_question(chat, None)

    async def _note_question(self, chat: int, message: int | None) -> None:
        """A failure here only leaves buttons behind, and must not have the message sent again."""
        note = partial(chats.set_question_message, address=group_address(chat), message=message)
        with suppress(Busy, DatabaseError):
            await self._turns.write(note)
