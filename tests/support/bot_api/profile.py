"""The bot's descriptions, its menu button and its command menus."""

from tests.support.bot_api import rules
from tests.support.bot_api.rules import require


class BotProfile:
    def __init__(self, chats):
        self._chats = chats
        self.description = self.short_description = ""
        self.menu_button = {"type": "default"}
        #: The default menu is under None, and the others under their chats or their scopes.
        self._menus = {}
        self.methods = {
            "getMyDescription": lambda _: {"description": self.description},
            "getMyShortDescription": lambda _: {"short_description": self.short_description},
            "getChatMenuButton": lambda _: self.menu_button,
            "setMyDescription": lambda call: self._describe(call, "description", 512),
            "setMyShortDescription": lambda call: self._describe(call, "short_description", 120),
            "setChatMenuButton": self._set_menu_button,
            "setMyCommands": lambda call: self._set_menu(call, rules.commands(call["commands"])),
            "deleteMyCommands": lambda call: self._set_menu(call, []),
        }

    def commands(self, chat=None):
        """The names in the menu that this chat sees."""
        return [entry["command"] for entry in self._menus.get(chat) or self._menus.get(None, [])]

    def _describe(self, call, field, most):
        require(rules.units(call.get(field, "")) <= most, "BOT_DESCRIPTION_INVALID")
        setattr(self, field, call.get(field, ""))
        return True

    def _set_menu_button(self, call):
        button = call.get("menu_button", {"type": "default"})
        require(button["type"] in ("default", "commands", "web_app"), "unsupported menu button")
        self.menu_button = button
        return True

    def _set_menu(self, call, menu):
        scope = call.get("scope", {"type": "default"})
        if scope["type"] in ("all_group_chats", "all_chat_administrators"):
            self._menus[scope["type"]] = menu
            return True
        require(scope["type"] in ("default", "chat"), "unsupported scope")
        chat = scope["chat_id"] if scope["type"] == "chat" else None
        require(chat is None or chat in self._chats.messages, "chat not found")
        self._menus[chat] = menu
        return True
