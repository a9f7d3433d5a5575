"""This module parses the updates from groups, and keeps only what is addressed to the bot.

With privacy mode off, or as an admin, the bot is sent every message. It ignores the same ones.
"""

import re
from typing import Any, NamedTuple

import msgspec
from telegram.constants import ChatMemberStatus, ChatType, MessageEntityType, UpdateType

from bot.channels.telegram.updates import CHANNEL, Update, thread_of
from dialogs.core.events import Address
from dialogs.groups import answering, settings
from dialogs.groups.commands import GroupEvent
from domain.durations import HOUR

#: Telegram also reports a reaction as an edit, so an edit long after the message gets no answer.
EDITING_SECONDS = HOUR
_COMMAND = re.compile(r"/(\w{1,32})(?:@(\w+))?(?:\s+(.*))?", re.DOTALL)
_ANY_MENTION = re.compile(r"(?<!\w)@[a-z]{2}", re.IGNORECASE)
_NOT_TYPED_HERE = ("via_bot", "forward_origin", "is_automatic_forward")


class GroupContext(msgspec.Struct, array_like=True, frozen=True):
    """This says where in a group a message goes. It travels through the outbox."""

    thread: int | None = None
    #: The message is a reply to this one of a member's.
    reply_to: int | None = None
    #: The message takes the place of this one of the bot's.
    replaced: int | None = None


class MemberRequest(NamedTuple):
    event: GroupEvent
    #: This is the id of a user, or of the group or channel in whose name someone writes.
    sender: int
    #: This is the id of the press, if it was one.
    query: str = ""


class MemberTap(NamedTuple):
    """A member has tapped an answer to the question of the day."""

    group: Address
    member: Address
    button: str


class GroupMoved(NamedTuple):
    """The group has become a supergroup, which has a new id."""

    group: Address
    key: str


class RightsChanged(NamedTuple):
    group: Address
    is_member: bool
    may_write: bool


GroupUpdate = MemberRequest | MemberTap | GroupMoved | RightsChanged
read_group_context = msgspec.json.Decoder(GroupContext).decode


def group_address(chat: int | str) -> Address:
    return Address(CHANNEL, str(chat), queued=True)


def sender_in_group(update: Update) -> str | None:
    """Names the group and the member that an update is from, if it is from a group."""
    match update:
        case {UpdateType.CALLBACK_QUERY: {"message": holder, "from": {"id": sender}}}:
            pass
        case (
            {UpdateType.MESSAGE: dict(holder)}
            | {UpdateType.EDITED_MESSAGE: dict(holder)}
            | {UpdateType.MY_CHAT_MEMBER: dict(holder)}
        ):
            # Changes to the bot's own rights stay in order, whoever makes them.
            sender = 0 if UpdateType.MY_CHAT_MEMBER in update else _sender(holder)
        case _:
            return None
    return f"{group.key} {sender}" if (group := _group(holder)) else None


def parse(update: Update, username: str) -> GroupUpdate | None:
    """Returns what an update from a group asks of the bot, or None if the bot ignores it."""
    match update:
        case {UpdateType.CALLBACK_QUERY: {"message": dict(message)} as query}:
            return _press(query, message)
        case {UpdateType.MESSAGE: {"migrate_to_chat_id": int(new), "chat": {"id": int(old)}}} | {
            UpdateType.MESSAGE: {"migrate_from_chat_id": int(old), "chat": {"id": int(new)}}
        }:
            return GroupMoved(group_address(old), str(new))
        case {UpdateType.MESSAGE: dict(message)}:
            return _request(message, username)
        case {UpdateType.EDITED_MESSAGE: {"date": int(sent), "edit_date": int(edited)} as message}:
            return _request(message, username) if edited - sent < EDITING_SECONDS else None
        case {UpdateType.MY_CHAT_MEMBER: {"new_chat_member": dict(bot), "chat": {"id": int(chat)}}}:
            is_out = bot.get("status") in (ChatMemberStatus.LEFT, ChatMemberStatus.BANNED)
            is_member = not is_out and bot.get("is_member", True)
            return RightsChanged(group_address(chat), is_member, bot.get("can_send_messages", True))
    return None


def _press(query: dict[str, Any], message: dict[str, Any]) -> MemberTap | MemberRequest | None:
    group, button, id = _group(message), str(query.get("data")), str(query["id"])
    sender, command = int(query["from"]["id"]), _COMMAND.fullmatch(button)
    if group and answering.is_answer(button):
        return MemberTap(group, Address(CHANNEL, str(sender), queued=True), button)
    if not (group and command and command[1] in settings.COMMANDS):
        return None
    contexts = _contexts(message, replaced=message["message_id"])
    event = GroupEvent(group, f"press-{id}", command[1], command[3] or "", *contexts)
    return MemberRequest(event, sender, id)


def _request(message: dict[str, Any], username: str) -> MemberRequest | None:
    group, sender = _group(message), _sender(message)
    text = _text_of(message)
    if not (group and sender and text) or any(map(message.get, _NOT_TYPED_HERE)):
        return None
    id, contexts = message["message_id"], _contexts(message, reply_to=message["message_id"])
    event = GroupEvent(group, f"message-{id}", "", text, *contexts)
    mention = re.compile(rf"(?<![\w/@])@{re.escape(username)}\b[,:]?", re.IGNORECASE)
    code, called = _search_replied_to(message, username), mention.search(text)
    event = event._replace(replies_to=code)
    if command := _COMMAND.fullmatch(text):
        if command[2] and command[2].lower() != username.lower():
            return None
        name, is_named = command[1].lower(), bool(command[2])
        event = event._replace(command=name, text=command[3] or "", is_surely_for_us=is_named)
    elif not called and _mentions_anyone(message):
        return None
    elif not (called or code):
        question = _daily_question_replied_to(message, username)
        event = event._replace(is_surely_for_us=False, replies_to_question=question)
        return MemberRequest(event, sender) if question else None
    else:
        # A name in the middle of a sentence may be talk about the bot.
        is_addressed = bool(called and _is_set_apart(called))
        text = mention.sub("", text).strip()
        event = event._replace(text=text, is_surely_for_us=is_addressed)
    if event.command in ("", "find") and not event.text.strip("?!^ "):
        event = event._replace(text=mention.sub("", _question_replied_to(message)).strip())
    return None if event.is_for_others else MemberRequest(event, sender)


def _mentions_anyone(message: dict[str, Any]) -> bool:
    """A member without a username is mentioned by an entity, and the text has only their name."""
    entities = message.get("entities") or message.get("caption_entities") or []
    has_entity = any(one.get("type") == MessageEntityType.TEXT_MENTION for one in entities)
    return has_entity or bool(_ANY_MENTION.search(_text_of(message)))


def _is_set_apart(name: re.Match[str]) -> bool:
    """Tells whether a name opens its message, or stands alone after the message's last sentence."""
    before, after = name.string[: name.start()].rstrip(), name.string[name.end() :]
    return not before or (before.endswith("?") and not after.strip("?! "))


def _question_replied_to(message: dict[str, Any]) -> str:
    """Returns the words of the member's message to which this one replies, without a command."""
    replied = message.get("reply_to_message")
    if not (isinstance(replied, dict) and _sender(replied)) or replied.get("via_bot"):
        return ""
    command = _COMMAND.fullmatch(text := _text_of(replied))
    return (command[3] or "") if command else text


def _text_of(message: dict[str, Any]) -> str:
    return str(message.get("text") or message.get("caption") or "").strip()


def _search_replied_to(message: dict[str, Any], username: str) -> str:
    """Returns the payload of the link under the bot's answer, if the message replies to one."""
    match _keyboard_replied_to(message, username):
        case [[{"url": str(link)}]] | [[{"url": _}], *_, [{"url": str(link)}]]:
            return link.partition("?start=")[2]
    return ""


def _daily_question_replied_to(message: dict[str, Any], username: str) -> str:
    """Returns the id of the first answer's button, if the message replies to an open question."""
    match _keyboard_replied_to(message, username):
        case [[{"callback_data": str(button)}, *_], *_] if answering.is_answer(button):
            return button
    return ""


def _keyboard_replied_to(message: dict[str, Any], username: str) -> object:
    match message.get("reply_to_message"):
        case {
            "from": {"username": str(author)},
            "reply_markup": {"inline_keyboard": keyboard},
        } if author.lower() == username.lower():
            return keyboard
    return None


def _sender(message: dict[str, Any]) -> int | None:
    """An anonymous admin or a channel comes with a made-up bot as its user."""
    match message:
        case {"sender_chat": {"id": int(id)}}:
            return id
        case {"from": {"id": int(id)} as user} if not user.get("is_bot"):
            return id
    return None


def _group(holder: object) -> Address | None:
    match holder:
        case {"chat": {"type": ChatType.GROUP | ChatType.SUPERGROUP, "id": int(chat)}}:
            return group_address(chat)
    return None


def _contexts(message: dict[str, Any], **where: int) -> tuple[str, str]:
    """Returns the context of the reply, and that of later messages in the same topic."""
    thread, encode = thread_of(message), msgspec.json.encode
    return encode(GroupContext(thread, **where)).decode(), encode(GroupContext(thread)).decode()
