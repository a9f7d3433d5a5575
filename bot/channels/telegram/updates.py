"""This module parses the updates from private chats into events."""

from typing import Any, NamedTuple

import msgspec
from telegram.constants import ChatMemberStatus, ChatType, MessageType, UpdateType

from dialogs.core.events import LARGEST_UPLOAD, Address, Body, Event, Press, Text, Unreadable

CHANNEL = "telegram"
#: An update stays JSON. A turn reads only a few of its fields, and `telegram.Update` builds objects
#: for the whole pressed message and its keyboard (see docs/speed.md).
Update = dict[str, Any]
ALLOWED_UPDATES = [
    UpdateType.MESSAGE,
    UpdateType.EDITED_MESSAGE,
    UpdateType.CALLBACK_QUERY,
    UpdateType.MY_CHAT_MEMBER,
    UpdateType.INLINE_QUERY,
]

#: The bot cannot read these. The order matters, because an animation is also a document.
_UNREADABLE = {
    MessageType.STICKER: "stickers",
    MessageType.VOICE: "voice notes",
    MessageType.VIDEO_NOTE: "video notes",
    MessageType.ANIMATION: "animations",
    MessageType.LIVE_PHOTO: "photos",
    MessageType.PHOTO: "photos",
    MessageType.VIDEO: "videos",
    MessageType.AUDIO: "audio files",
    MessageType.DOCUMENT: "files",
    MessageType.CONTACT: "contacts",
    MessageType.LOCATION: "locations",
    MessageType.POLL: "polls",
    MessageType.CHECKLIST: "checklists",
    MessageType.DICE: "dice",
    MessageType.GAME: "games",
    MessageType.STORY: "stories",
    "rich_message": "rich messages",  # The library has no constant for these.
}


class UpdateContext(msgspec.Struct, array_like=True, frozen=True, omit_defaults=True):
    """Where an update came from. It travels through the outbox as the event's context."""

    #: This is the pressed message, if there is one that the bot can reach.
    message: int = 0
    is_photo: bool = False
    button: str = ""
    #: This is the id of the press, which a toast answers.
    query: str = ""
    #: This is the topic, if the chat has topics.
    thread: int | None = None
    #: Only a note has this: the number of the screen that the person has reached in the Mini App.
    reached: int = 0
    #: Only a note has this: the time until which news replaces the message, which is the newest.
    watched_until: float = 0


class PendingUpload(NamedTuple):
    """A file that has still to be downloaded, with the event whose body it will become."""

    event: Event
    file_id: str
    name: str


class Blocked(NamedTuple):
    """The news that the person in this chat has blocked the bot."""

    chat: str


read_context = msgspec.json.Decoder(UpdateContext).decode
_encode = msgspec.json.Encoder().encode


def chat_of(update: Update) -> str | None:
    """Returns the id of the private chat that an update belongs to, if there is one."""
    match update:
        case (
            {UpdateType.CALLBACK_QUERY: {"message": holder}}
            | {UpdateType.MESSAGE: holder}
            | {UpdateType.EDITED_MESSAGE: holder}
            | {UpdateType.MY_CHAT_MEMBER: holder}
        ):
            return _private_chat(holder)
    return None


def query_id(update: Update) -> str | None:
    """Returns the id of the callback query, if the update is the press of a button."""
    match update:
        case {UpdateType.CALLBACK_QUERY: {"id": str(id)}}:
            return id
    return None


def album_of(update: Update) -> str | None:
    match update:
        case {UpdateType.MESSAGE: {"media_group_id": str(album)}}:
            return album
    return None


def has_file(update: Update) -> bool:
    match update:
        case {UpdateType.MESSAGE: {MessageType.DOCUMENT: _}}:
            return True
    return False


def parse(update: Update) -> Event | PendingUpload | Blocked | None:
    """Returns what an update asks of the bot, or None if the bot ignores it."""
    id = f"update-{update['update_id']}"
    match update:
        case {UpdateType.CALLBACK_QUERY: {"data": str(button), "message": dict(message)}}:
            return _event(message, id, Press(button), _press_context(update, button))
        case {UpdateType.MESSAGE: {"from": {"is_bot": True}}}:
            return None
        case {UpdateType.MESSAGE: {"text": str(text)} as message}:
            return _event(message, id, _text(message, text))
        case {UpdateType.MESSAGE: {"document": {"file_id": str(file)} as document} as message} if (
            MessageType.ANIMATION not in message
        ):
            name, size = str(document.get("file_name", "")), int(document.get("file_size", 0))
            event = _event(message, id, Unreadable(f"files over {LARGEST_UPLOAD // 2**20} MB"))
            return PendingUpload(event, file, name) if event and size <= LARGEST_UPLOAD else event
        case {UpdateType.MESSAGE: {"caption": str(caption)} as message} if caption.strip():
            return _event(message, id, _text(message, caption))
        case {UpdateType.MESSAGE: dict(message)}:
            what = next((name for key, name in _UNREADABLE.items() if key in message), None)
            # Each picture of an album is an update, and one reply will do for them all.
            id = f"album-{album}" if (album := album_of(update)) else id
            return _event(message, id, Unreadable(what)) if what else None
        # Only an edit of text gets a reply, since a live location is edited every few seconds.
        case {UpdateType.EDITED_MESSAGE: ({"text": str(text)} | {"caption": str(text)}) as message}:
            is_read = MessageType.DOCUMENT not in message or MessageType.ANIMATION in message
            return _event(message, id, _text(message, text, is_edit=True)) if is_read else None
        case {
            UpdateType.MY_CHAT_MEMBER: {
                "new_chat_member": {"status": ChatMemberStatus.BANNED}
            } as change
        }:
            return Blocked(chat) if (chat := _private_chat(change)) else None
    return None


def _text(message: dict[str, Any], text: str, is_edit: bool = False) -> Text:
    return Text(text, int(message.get("message_id", 0)), is_edit)


def _event(
    message: dict[str, Any], id: str, body: Body, context: UpdateContext | None = None
) -> Event | None:
    chat = _private_chat(message)
    noted = _encode(context or UpdateContext(thread=thread_of(message))).decode()
    return Event(Address(CHANNEL, chat, queued=True), id, body, noted) if chat else None


def thread_of(message: dict[str, Any]) -> int | None:
    match message:
        case {"is_topic_message": True, "message_thread_id": int(thread)}:
            return thread
    return None


def _private_chat(holder: object) -> str | None:
    match holder:
        case {"chat": {"type": ChatType.PRIVATE, "id": int(chat)}}:
            return str(chat)
    return None


def _press_context(update: Update, button: str) -> UpdateContext:
    message = update[UpdateType.CALLBACK_QUERY]["message"]
    id = message.get("message_id")
    # A date of 0 means that the message is deleted, or too old for the bot to reach.
    pressed = id if isinstance(id, int) and message.get("date") != 0 else 0
    is_photo = MessageType.PHOTO in message
    return UpdateContext(pressed, is_photo, button, query_id(update) or "", thread_of(message))
