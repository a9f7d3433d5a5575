"""This module makes the Bot API calls that put a message into a chat, or change one."""

import re
from typing import Any, NamedTuple

from telegram import Bot, InlineKeyboardMarkup, InputMediaPhoto, LinkPreviewOptions, ReplyParameters
from telegram.constants import ParseMode

from bot.channels.telegram.api import Api
from bot.channels.telegram.messages import Keyboard, OutgoingMessage
from bot.images import pictures
from scheduler.outbox.failures import Refused, Unreachable

PHOTO_NAME = "picture.png"

_TOPIC_IS_GONE = re.compile("thread not found|TOPIC_DELETED")
_NO_PREVIEW = LinkPreviewOptions(is_disabled=True).to_json()


class Destination(NamedTuple):
    """Where a new message goes, and whether it arrives without a sound."""

    chat: int
    thread: int | None = None
    is_silent: bool = False
    reply_to: int | None = None

    @property
    def options(self) -> dict[str, Any]:
        options = {
            "message_thread_id": self.thread,
            "disable_notification": self.is_silent,
            "reply_parameters": self.reply_to
            and ReplyParameters(self.reply_to, allow_sending_without_reply=True),
        }
        return {name: value for name, value in options.items() if value}


async def show(api: Api, to: Destination, message: OutgoingMessage, replaced: int | None) -> int:
    """Edits `replaced`, or sends a new message if there is none or that fails. Returns its id."""
    photo = await pictures.draw_in_thread(message.drawing) if message.drawing else None
    if replaced is not None and await _edit(api, to.chat, replaced, message, photo):
        return replaced
    try:
        return await _send(api, to, message, photo)
    except Refused as refusal:
        if "chat not found" in str(refusal).lower():
            raise Unreachable(str(refusal)) from None
        if to.thread and _TOPIC_IS_GONE.search(str(refusal)):
            return await show(api, to._replace(thread=None), message, None)
        # Telegram has its own idea of a valid link, and that must not cost the reply.
        return await _send(api, to, message.plain(), photo)


async def set_keyboard(api: Api, chat: int, message: int, keyboard: Keyboard) -> None:
    """Replaces a message's buttons, or removes them if there are none."""
    edit = {"chat_id": chat, "message_id": message, "reply_markup": {"inline_keyboard": keyboard}}
    await api.call_json("editMessageReplyMarkup", edit)


async def _send(api: Api, to: Destination, message: OutgoingMessage, photo: bytes | None) -> int:
    if not photo:
        answer = await api.call_json("sendMessage", _text_parameters(to.chat, message) | to.options)
        return int(answer["message_id"])
    sent = await api.call(
        Bot.send_photo,
        to.chat,
        photo,
        caption=message.html,
        parse_mode=ParseMode.HTML,
        reply_markup=_keyboard_markup(message.keyboard),
        filename=PHOTO_NAME,
        **to.options,
    )
    return sent.message_id


async def _edit(
    api: Api, chat: int, replaced: int, message: OutgoingMessage, photo: bytes | None
) -> bool:
    """Edits a message in place, and returns whether it now shows what it should."""
    try:
        if photo:
            media = InputMediaPhoto(photo, message.html, ParseMode.HTML, filename=PHOTO_NAME)
            markup = _keyboard_markup(message.keyboard)
            await api.call(Bot.edit_message_media, media, chat, replaced, reply_markup=markup)
        else:
            edit = _text_parameters(chat, message) | {"message_id": replaced}
            await api.call_json("editMessageText", edit)
    except Refused as refusal:
        return "not modified" in str(refusal).lower()
    return True


def _text_parameters(chat: int, message: OutgoingMessage) -> dict[str, Any]:
    """Returns the parameters that send or edit a text message.

    Nearly every turn makes one such call. `Bot.send_message` and `Bot.edit_message_text` would
    build the keyboard's objects twice, for the request and from the answer (see docs/speed.md).
    """
    return {
        "chat_id": chat,
        "text": message.html,
        "parse_mode": ParseMode.HTML,
        "link_preview_options": (
            LinkPreviewOptions(url=message.preview, show_above_text=True)
            if message.preview
            else _NO_PREVIEW
        ),
        "reply_markup": {"inline_keyboard": message.keyboard} if message.keyboard else None,
    }


def _keyboard_markup(rows: Keyboard) -> InlineKeyboardMarkup | None:
    return InlineKeyboardMarkup.de_json({"inline_keyboard": rows}) if rows else None
