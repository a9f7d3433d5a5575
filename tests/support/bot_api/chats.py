"""The messages in each chat, and the methods that change them."""

from dataclasses import dataclass, field, replace
from itertools import count

from tests.support.bot_api import rules
from tests.support.bot_api.groups import BOT
from tests.support.bot_api.rules import require

DATE = 1_800_000_000


@dataclass
class Message:
    """One of the bot's. Two are equal if an edit from one to the other would change nothing."""

    id: int = field(compare=False)
    text: str
    html: str
    keyboard: list
    photo: bytes | None = None
    preview: dict | None = None
    document: bytes | None = None
    thread: int | None = field(default=None, compare=False)
    is_silent: bool = field(default=False, compare=False)
    reply_to: int | None = field(default=None, compare=False)
    #: This is the same object until an edit replaces more than the keyboard.
    content: object = field(default_factory=object, compare=False)

    @property
    def buttons(self):
        return [button for row in self.keyboard for button in row]

    def as_json(self, chat):
        size = {"file_id": "photo", "file_unique_id": "photo", "width": 1, "height": 1}
        content = {"caption": self.text, "photo": [size]} if self.photo else {"text": self.text}
        content |= {"reply_markup": {"inline_keyboard": self.keyboard}} if self.keyboard else {}
        where = chat if isinstance(chat, dict) else {"id": chat, "type": "private"}
        content["from"] = BOT
        return {"message_id": self.id, "date": DATE, "chat": where, **content, **topic(self.thread)}


def topic(thread):
    return {"message_thread_id": thread, "is_topic_message": True} if thread else {}


class Chats:
    def __init__(self):
        self.messages = {}
        self.groups = {}
        self.blocked = set()
        #: Each topic is a chat and a thread's id.
        self.topics = set()
        self.ids = count(1)

    def of(self, chat):
        """Opens the chat, as a person does by writing first."""
        return self.messages.setdefault(chat, [])

    def send_message(self, call):
        return self._add(call, self._text(call))

    def send_photo(self, call):
        return self._add(call, self._photo(call, call, call.get("photo")))

    def send_document(self, call):
        require(isinstance(call.get("document"), bytes), "there is no document in the request")
        return self._add(call, Message(0, "", "", [], document=call["document"]))

    def edit_message_text(self, call):
        old = self._find(call)
        require(not old.photo, "there is no text in the message to edit")
        return self._replace(call, old, self._text(call))

    def edit_message_media(self, call):
        media = call["media"]
        upload = call.get(media["media"].removeprefix("attach://"))
        return self._replace(call, self._find(call), self._photo(call, media, upload))

    def edit_message_reply_markup(self, call):
        old, keyboard = self._find(call), rules.keyboard(call.get("reply_markup"))
        return self._replace(call, old, replace(old, keyboard=keyboard))

    def get_chat_administrators(self, call):
        self._open(call)
        require(call["chat_id"] in self.groups, "there are no administrators in the private chat")
        return self.groups[call["chat_id"]].administrators()

    def _open(self, call):
        chat = call.get("chat_id")
        require(chat not in self.blocked, "Forbidden: bot was blocked by the user", 403)
        require(chat in self.messages, "chat not found")
        if chat in self.groups:
            self.groups[chat].require_access()
        return self.messages[chat]

    def _find(self, call):
        found = [message for message in self._open(call) if message.id == call.get("message_id")]
        require(found, "message to edit not found")
        return found[0]

    def _text(self, call):
        text, keyboard = rules.shown_text(call, "text"), rules.keyboard(call.get("reply_markup"))
        return Message(0, text, call["text"], keyboard, None, call.get("link_preview_options"))

    def _photo(self, call, content, upload):
        require(isinstance(upload, bytes), "there is no photo in the request")
        require(upload.startswith((b"\x89PNG", b"\xff\xd8")), "IMAGE_PROCESS_FAILED")
        text = rules.shown_text(content, "caption")
        keyboard = rules.keyboard(call.get("reply_markup"))
        return Message(0, text, content.get("caption", ""), keyboard, upload)

    def _add(self, call, message):
        thread = call.get("message_thread_id")
        require(not thread or (call["chat_id"], thread) in self.topics, "message thread not found")
        message.id, message.thread = next(self.ids), thread
        message.is_silent = call.get("disable_notification", False)
        messages = self._open(call)
        if group := self.groups.get(call["chat_id"]):
            group.admit(call, message)
        messages.append(message)
        return message.as_json(call["chat_id"])

    def _replace(self, call, old, new):
        require(new != old, "message is not modified")
        new.id, new.thread, new.is_silent = old.id, old.thread, old.is_silent
        new.reply_to = old.reply_to
        messages = self._open(call)
        messages[:] = [new if message is old else message for message in messages]
        return new.as_json(call["chat_id"])
