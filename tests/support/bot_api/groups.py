"""Groups: their admins, the rights of the bot, and what privacy mode lets through."""

import re
import time
from dataclasses import dataclass, field

from tests.support.bot_api.rules import Refusal, require

USERNAME = "crowdpick_test_bot"
BOT = {"id": 1, "is_bot": True, "first_name": "A", "username": USERNAME}
MESSAGES_A_MINUTE = 20
_SERVICE_FIELDS = {"migrate_to_chat_id", "migrate_from_chat_id", "new_chat_members"}


@dataclass
class GroupChat:
    id: int
    type: str = "supergroup"
    admins: set = field(default_factory=set)
    #: This is the bot's own: "member", "administrator", "restricted" (to reading) or "kicked".
    status: str = "member"
    migrated_to: int | None = None
    #: These are the ids of the members' messages.
    posted: set = field(default_factory=set)
    written_at: list = field(default_factory=list)

    def as_json(self):
        return {"id": self.id, "type": self.type, "title": "Camera <club>"}

    def require_access(self):
        if self.migrated_to:
            upgraded = "group chat was upgraded to a supergroup chat"
            raise Refusal(upgraded, migrate_to_chat_id=self.migrated_to)
        require(
            self.status != "kicked", f"Forbidden: bot was kicked from the {self.type} chat", 403
        )

    def admit(self, call, message):
        """Refuses a new message as Telegram would."""
        require(self.status != "restricted", "not enough rights to send text messages to the chat")
        require(not any("web_app" in button for button in message.buttons), "BUTTON_TYPE_INVALID")
        reply = call.get("reply_parameters")
        if reply and reply["message_id"] in self.posted:
            message.reply_to = reply["message_id"]
        elif reply:
            require(reply.get("allow_sending_without_reply"), "message to be replied not found")
        now = time.monotonic()
        if sum(at > now - 60 for at in self.written_at) >= MESSAGES_A_MINUTE:
            raise Refusal("Too Many Requests: retry after 60", 429, retry_after=60)
        self.written_at.append(now)

    def administrators(self):
        self.require_access()
        users = ({"id": id, "is_bot": False, "first_name": "Admin"} for id in self.admins)
        return [{"status": "creator", "user": user, "is_anonymous": False} for user in users]

    def lets_through(self, message, has_privacy):
        """Follows the list in Telegram's FAQ, which does not have plain mentions."""
        if not has_privacy or self.status == "administrator" or _SERVICE_FIELDS & set(message):
            return True
        authors = (message.get("via_bot"), message.get("reply_to_message", {}).get("from"))
        command = re.match(r"/\w+(?:@(\w+))?", message.get("text", ""))
        is_ours = command and (command[1].lower() == USERNAME if command[1] else self.written_at)
        return BOT in authors or bool(is_ours)
