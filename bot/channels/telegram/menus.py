"""This module keeps each chat's command menu to what that person needs. /help lists the rest."""

from collections.abc import Iterable, Mapping
from functools import partial

from cachetools import LRUCache
from telegram import Bot, BotCommand, BotCommandScopeChat
from telegram.constants import BotCommandLimit

from bot.channels.telegram.api import Api
from bot.channels.telegram.limits import shorten
from bot.channels.telegram.updates import CHANNEL
from bot.rates import MOST_CACHED_CHATS
from dialogs.core.commands import EVERYONES_COMMANDS, extra_commands
from dialogs.core.events import Address
from dialogs.core.screens import Screen
from scheduler.outbox.chores import Chores
from scheduler.runtime.turns import Turns


def command_menu(lines: Mapping[str, str], extras: Iterable[str] = ()) -> list[BotCommand]:
    """Returns everyone's commands with their lines of help, and the extras before /help."""
    return [
        BotCommand(name, shorten(lines[name], BotCommandLimit.MAX_DESCRIPTION))
        for name in (*EVERYONES_COMMANDS, *extras, "help")
        if name in lines
    ]


class ChatMenus:
    """This gives a subscriber or an owner a menu of their own, and takes it away again."""

    def __init__(self, api: Api, turns: Turns, chores: Chores) -> None:
        self._api = api
        self._turns = turns
        self._chores = chores
        self._published: LRUCache[int, list[str]] = LRUCache(MOST_CACHED_CHATS)

    def refresh_after(self, chat: int, reply: list[Screen]) -> None:
        """A change of role or settings ends in a menu or a notice, so only those are checked."""
        if any(screen.kind in ("menu", "notice") for screen in reply):
            self._chores.add(f"menu {chat}", partial(self._refresh, chat), is_flood_limited=False)

    def forget(self) -> None:
        self._published.clear()

    async def _refresh(self, chat: int) -> None:
        extras = await self._turns.inspect(Address(CHANNEL, str(chat)), extra_commands) or []
        if extras == self._published.get(chat):
            return
        scope = BotCommandScopeChat(chat)
        if extras:
            menu = command_menu(self._turns.manager.commands, extras)
            await self._api.call(Bot.set_my_commands, menu, scope)
        else:
            await self._api.call(Bot.delete_my_commands, scope)
        self._published[chat] = extras
