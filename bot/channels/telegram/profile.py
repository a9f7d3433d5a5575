"""This module sets what people see of the bot before they write: its descriptions and its menu."""

from telegram import (
    Bot,
    BotCommandScopeAllChatAdministrators,
    BotCommandScopeAllGroupChats,
    MenuButtonCommands,
)
from telegram.constants import BotDescriptionLimit

from bot.channels.telegram.api import Api
from bot.channels.telegram.limits import shorten
from bot.channels.telegram.menus import command_menu
from dialogs.core.manager import Manager
from dialogs.groups.commands import ADMINS_COMMANDS, MEMBERS_COMMANDS
from domain.store.catalogue import recommenders

TAGLINE = "Advice that gives its reasons, taught by a community."
HOW_TO_BEGIN = (
    "Say what you need in your own words, or answer a few questions. I recommend what fits, and "
    "tell you why.\n\nYou can also answer quick questions or play a game, and so improve the "
    "advice for others."
)


async def publish_commands(api: Api, manager: Manager) -> None:
    await api.call(Bot.set_my_commands, command_menu(manager.commands))


async def publish_group_commands(api: Api, _: Manager) -> None:
    """Gives groups their own short menu. The admins' takes its place for them."""
    for scope, lines in (
        (BotCommandScopeAllGroupChats(), MEMBERS_COMMANDS),
        (BotCommandScopeAllChatAdministrators(), MEMBERS_COMMANDS | ADMINS_COMMANDS),
    ):
        await api.call(Bot.set_my_commands, list(lines.items()), scope)


async def publish_menu_button(api: Api, _: Manager) -> None:
    """Makes the button open the commands, unless the operator has given it a page to open."""
    if (await api.call(Bot.get_chat_menu_button)).type == "default":
        await api.call(Bot.set_chat_menu_button, menu_button=MenuButtonCommands())


async def publish_descriptions(api: Api, manager: Manager) -> None:
    """Fills in each description that is empty. What the operator has written is left alone."""
    with manager.database.read() as connection:
        header = recommenders.headers(connection).get(manager.recommender)
    heading = f"{header.title}: {TAGLINE.lower()}" if header and header.is_listed else TAGLINE
    short = shorten(heading, BotDescriptionLimit.MAX_SHORT_DESCRIPTION_LENGTH)
    if not (await api.call(Bot.get_my_description)).description:
        await api.call(Bot.set_my_description, f"{short}\n\n{HOW_TO_BEGIN}")
    if not (await api.call(Bot.get_my_short_description)).short_description:
        await api.call(Bot.set_my_short_description, short)


STEPS = (publish_commands, publish_group_commands, publish_descriptions, publish_menu_button)
