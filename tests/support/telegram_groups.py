"""A group on the loopback Bot API, in which people write and tap."""

from tests.support.bot_api.chats import DATE
from tests.support.bot_api.groups import BOT, USERNAME, GroupChat
from tests.support.telegram import Person, until

AT_BOT = f"@{USERNAME}"


class Group:
    """`ask` waits for the bot's answer. `write` and `post` do not."""

    def __init__(self, api, id=-1_001_000_000_001, type="supergroup", admins=()):
        self.api = api
        self.chat = api.chats.groups[id] = GroupChat(id, type, {admin.id for admin in admins})
        self.messages = api.chats.of(id)

    def post(self, person, kind="message", **content):
        message = {"message_id": next(self.api.chats.ids), "date": DATE, "from": person.user}
        message |= {"chat": self.chat.as_json()} | content
        self.chat.posted.add(message["message_id"])
        if self.chat.lets_through(message, self.api.me["can_read_all_group_messages"] is False):
            self.api.feed.add({kind: message})
        return message

    def write(self, person, text, replying_to=None, **content):
        if replying_to:
            content["reply_to_message"] = replying_to.as_json(self.chat.as_json())
        return self.post(person, text=text.replace("@bot", AT_BOT), **content)

    async def ask(self, person, text, replying_to=None, **content):
        before = len(self.messages)
        self.write(person, text, replying_to, **content)
        await until(lambda: len(self.messages) > before)
        return self.messages[before]

    async def tap(self, person, label, on):
        """Returns what only that person is then shown."""
        before = len(self.api.toasts)
        person.tap(label, on, self.chat.as_json())
        await until(lambda: not self.api.queries)
        return " ".join(self.api.toasts[before:])

    def set_status(self, status, is_told=True):
        old, self.chat.status = self.chat.status, status
        rights = {"is_member": True, "can_send_messages": False} if status == "restricted" else {}
        change = {"chat": self.chat.as_json(), "from": Person(self.api, 99).user, "date": DATE}
        change["old_chat_member"] = {"status": old, "user": BOT}
        change["new_chat_member"] = {"status": status, "user": BOT} | rights
        if is_told:
            self.api.feed.add({"my_chat_member": change})

    def become_supergroup(self, by, is_told=True):
        new = Group(self.api, self.chat.id - 10**12, admins=[by])
        self.chat.migrated_to = new.chat.id
        if is_told:
            self.post(by, migrate_to_chat_id=new.chat.id)
            new.post(by, migrate_from_chat_id=self.chat.id)
        return new


def payload_of(message):
    """Returns what the message's last button sends after /start."""
    address, _, payload = message.buttons[-1]["url"].partition("?start=")
    assert address == f"https://t.me/{USERNAME}"
    return payload
