"""This module sends replies from the outbox to a chat: as new messages, as edits or as toasts."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from cachetools import LRUCache
from telegram import Bot

from bot.channels.telegram import showing
from bot.channels.telegram.api import Api
from bot.channels.telegram.chat_view import ChatView, ShownMessage, watched_until
from bot.channels.telegram.counted_links import CountedLinks
from bot.channels.telegram.folding import is_unfolding
from bot.channels.telegram.group_sender import GroupSender
from bot.channels.telegram.limits import is_group
from bot.channels.telegram.markup import escape
from bot.channels.telegram.menus import ChatMenus
from bot.channels.telegram.messages import (
    Keyboard,
    OutgoingMessage,
    compose,
    lasting_keyboard,
    whole_keyboard,
)
from bot.channels.telegram.showing import Destination
from bot.channels.telegram.toasts import toast_of
from bot.channels.telegram.updates import CHANNEL, UpdateContext, read_context
from bot.downloads import DownloadRefused
from bot.rates import MOST_CACHED_CHATS
from bot.service import Service
from dialogs.core.events import Address
from dialogs.core.screens import (
    Attachment,
    Screen,
    current_screen,
    number_in,
    read_screens,
    screen_number,
)
from domain.store.conversations import conversations
from domain.store.conversations.outbox import OutboxMessage
from scheduler.outbox.chores import Chores
from scheduler.outbox.failures import Refused
from scheduler.outbox.sender import Send

log = logging.getLogger(__name__)

FILE_REFUSED = "Telegram would not take that file. It may be too large."


class MessageSender:
    """The sender decides which Bot API calls deliver a reply."""

    def __init__(
        self,
        api: Api,
        service: Service,
        chores: Chores,
        mini_app: str | None = None,
        links: CountedLinks | None = None,
    ) -> None:
        self._api = api
        self._downloads = service.downloads
        self._database = service.turns.manager.database
        self._chores = chores
        self._menus = ChatMenus(api, service.turns, chores)
        self._groups = GroupSender(api, service.turns)
        self._mini_app = mini_app
        self._links = links
        self._views: LRUCache[int, ChatView] = LRUCache(MOST_CACHED_CHATS)

    def hand_over(self, now: float) -> dict[str, UpdateContext]:
        """Forgets the chats, since another process may now write into them. Returns its notes."""
        notes = {str(chat): view.handover_note(now) for chat, view in list(self._views.items())}
        self._views.clear()
        self._menus.forget()
        return {chat: note for chat, note in notes.items() if note}

    def split(self, stored: OutboxMessage) -> list[Send]:
        """Returns one send for each Telegram message of a reply, so each can be retried alone."""
        if is_group(stored.key):
            return self._groups.split(stored)
        chat, screens = int(stored.key), read_screens(stored.screens)
        view = self._views.setdefault(chat, ChatView())
        context = read_context(stored.context) if stored.context and not stored.is_push else None
        if context and context.watched_until:
            view.take_over(context)
            return []
        if context and context.reached:
            return self._catch_up(chat, context.reached, view, stored.due_at)
        if context:
            view.thread = context.thread
            view.note_press(context)
            if is_unfolding(context.button):
                return self._unfold(chat, context, view)
            self._menus.refresh_after(chat, screens)
        to = Destination(chat, view.thread, is_silent=stored.is_push)
        sends: list[Send] = []
        replaced = None
        if context and context.button:
            replaced = view.pressed_if_newest(context, screens)
            if context.query and (toast := toast_of(screens)):
                sends.append(partial(self._toast, to, context, toast))
                screens = screens[-1:] if current_screen(screens) else []
            if not screens or _is_on_show(screens, replaced):
                return sends
        elif not (context or stored.is_push):
            replaced = view.awaiting_news(stored.due_at)
        return sends + self._messages(to, screens, replaced, stored.due_at)

    def _messages(
        self, to: Destination, screens: list[Screen], replaced: ShownMessage | None, now: float
    ) -> list[Send]:
        if self._links:
            self._links.reroute(screens, to.chat)
        files = [b for screen in screens for b in screen.blocks if isinstance(b, Attachment)]
        messages, screen = compose(screens, self._mini_app), current_screen(screens)
        # Notices leave the earlier screen in force, and a photo cannot become text.
        if files or not screen or (replaced and replaced.is_photo and not messages[0].drawing):
            replaced = None
        sends: list[Send] = [partial(self._send_file, to, file) for file in files]
        for message in messages:
            has_buttons = message is messages[-1]
            sends.append(
                partial(self._show, to, message, replaced, screen if has_buttons else None, now)
            )
            replaced = None
        return sends

    async def _toast(self, to: Destination, press: UpdateContext, text: str) -> None:
        try:
            await self._api.call(Bot.answer_callback_query, press.query, text)
        except Refused:  # The press is too long ago for a toast.
            await self._say(to, text)

    async def _send_file(self, to: Destination, attachment: Attachment) -> None:
        try:
            async with self._downloads.fetch(Address(CHANNEL, str(to.chat)), attachment) as file:
                content = await asyncio.to_thread(file.read)
                await self._api.call(
                    Bot.send_document, to.chat, content, filename=attachment.name, **to.options
                )
        except Refused as refusal:
            log.warning("%s A file is not sent.", refusal)
            await self._say(to, FILE_REFUSED)
        except DownloadRefused as refused:
            await self._say(to, str(refused))

    async def _say(self, to: Destination, text: str) -> None:
        await self._show(to, OutgoingMessage(escape(text), []))

    async def _show(
        self,
        to: Destination,
        message: OutgoingMessage,
        replaced: ShownMessage | None = None,
        screen: Screen | None = None,
        now: float = 0,
    ) -> None:
        """Shows a message. If it has the buttons of `screen`, earlier keyboards are then tidied."""
        view = self._views.setdefault(to.chat, ChatView())
        view.newest = None  # If no answer comes, which message is the newest is no longer known.
        id = await showing.show(self._api, to, message, replaced.id if replaced else None)
        number = screen_number(screen) if screen else None
        view.note_shown(ShownMessage(id, bool(message.drawing), number, watched_until(screen, now)))
        if screen:
            for old in view.pop_keyboards(kept={number, screen.keeps}).items():
                self._chores.add(str(to.chat), partial(self._set_keyboard, to.chat, *old))

    def _catch_up(self, chat: int, number: int, view: ChatView, now: float) -> list[Send]:
        """Shows this screen in place of the newest message, if that has an earlier one."""
        newest = view.newest
        if not (newest and newest.screen is not None and newest.screen < number):
            return []
        to = Destination(chat, view.thread, is_silent=True)
        screens = self._stored_screen(chat, number)
        return self._messages(to, screens, newest, now) if screens else []

    def _stored_screen(self, chat: int, number: int) -> list[Screen]:
        """Returns the screen with this number, or nothing if it is no longer stored."""
        with self._database.read() as connection:
            stored = conversations.shown_reply_with(connection, Address(CHANNEL, str(chat)), number)
        return [screen for screen in read_screens(stored or "[]") if screen.seq == number]

    def _unfold(self, chat: int, press: UpdateContext, view: ChatView) -> list[Send]:
        """Shows all of a message's buttons, unless it has gone on to another screen."""
        number = number_in(press.button)
        if number is None or view.keyboards.get(press.message) != number:
            return []
        return [partial(self._set_keyboard, chat, press.message, number, whole_keyboard)]

    async def _set_keyboard(
        self,
        chat: int,
        message: int,
        number: int,
        keyboard_of: Callable[[Screen], Keyboard] = lasting_keyboard,
    ) -> None:
        screens = self._stored_screen(chat, number)
        if self._links:
            self._links.reroute(screens, chat)
        keyboard = keyboard_of(screens[0]) if screens else []
        with suppress(Refused):  # The message is gone, or has these buttons already.
            await showing.set_keyboard(self._api, chat, message, keyboard)


def _is_on_show(screens: list[Screen], message: ShownMessage | None) -> bool:
    """Tells whether the message has this very screen already, as it does after a double tap."""
    if message is None or message.screen is None:
        return False
    return len(screens) == 1 and screen_number(screens[0]) == message.screen
