"""An edited message is a correction. This module remembers enough of typed messages for that."""

import zlib
from collections.abc import Callable

from dialogs.core.conversation import BeforeMessage, SentMessage
from dialogs.core.dialog import MainDialog
from dialogs.core.events import Text
from dialogs.core.turn import Turn

MESSAGES_REMEMBERED = 10
TOO_LATE = "I have acted on that message already, so your edit changes nothing."


def changes_nothing(turn: Turn, edit: Text) -> bool:
    """Tells whether the text is as it was. An edit of a message that is forgotten counts as that.

    Messengers report other changes as edits too, such as a reaction or a link's preview.
    """
    sent = turn.conversation.sent
    if known := next((one for one in sent if one.id == edit.message), None):
        return known.checksum == _checksum(edit)
    return any(one.id > edit.message for one in sent)


def handle(turn: Turn, typed: Text, text: str, handle_text: Callable[[Turn, str], None]) -> None:
    """Handles a message that can be edited, or its edit. `text` is its printable text."""
    conversation, before = turn.conversation, turn.conversation.before_message
    known = next((one for one in conversation.sent if one.id == typed.message), None)
    if typed.is_edit and known and not (before and _go_back(turn, before, typed.message)):
        _add_to_search(turn, text, known, handle_text)
        known.checksum, conversation.before_message = _checksum(typed), None
        return
    # Another dialog's command is never taken back, and must not load an advisor that it leaves.
    was_shopping = _is_shopping(turn) and (not text.startswith("/") or _is_for_shop(turn, text))
    before = BeforeMessage(typed.message, conversation.active, conversation.recommender)
    place = turn.main_dialog.place() if was_shopping else None
    handle_text(turn, text)
    is_shopping = _is_shopping(turn) and conversation.recommender == before.recommender
    if place and is_shopping:
        before.place = place
    # What another dialog has understood, such as an answer or a post, cannot be taken back.
    conversation.before_message = before if before.place or not turn.understood else None
    sent = SentMessage(typed.message, _checksum(typed), is_shopping)
    _note_effect(turn, sent)
    others = [one for one in conversation.sent if one is not known]
    conversation.sent = [*others, sent][-MESSAGES_REMEMBERED:]


def _go_back(turn: Turn, before: BeforeMessage, message: int) -> bool:
    """Puts the conversation back to before the message, and tells whether that was possible."""
    conversation = turn.conversation
    if (before.message, before.recommender) != (message, conversation.recommender):
        return False
    if not (before.place and turn.has_recommender and before.dialog in turn.dialogs):
        return conversation.active == before.dialog
    turn.main_dialog.return_to(before.place)
    turn.enter(turn.dialogs[before.dialog])
    conversation.forget_buttons()
    return True


def _add_to_search(
    turn: Turn, text: str, known: SentMessage, handle_text: Callable[[Turn, str], None]
) -> None:
    """More has happened since, so only what the edit changes is withdrawn or added."""
    if not (turn.has_recommender and (known.was_for_shop or known.effect)):
        turn.notify(TOO_LATE)
        return
    shop, is_command = turn.main_dialog, text.startswith("/")
    is_shops_command, argument = is_command and _is_for_shop(turn, text), text.partition(" ")[2]
    is_in_search = known.effect and known.recommender == turn.conversation.recommender
    if is_in_search and (not is_command or (is_shops_command and argument)):
        shop.correct(known.effect, argument if is_command else text)
    elif is_shops_command:
        handle_text(turn, text)
    elif is_command or not shop.take_over(text):
        turn.notify(TOO_LATE)
        return
    _note_effect(turn, known)


def _is_for_shop(turn: Turn, command: str) -> bool:
    name = command[1:].partition(" ")[0].partition("@")[0]
    return any(
        issubclass(one, MainDialog) and name in one.commands for one in turn.dialogs.values()
    )


def _note_effect(turn: Turn, sent: SentMessage) -> None:
    sent.effect = turn.main_dialog.effect() if _is_shopping(turn) else None
    sent.recommender = turn.conversation.recommender if sent.effect else ""


def _is_shopping(turn: Turn) -> bool:
    """Tells whether the person is in the main dialog, or on the start screen that leads into it."""
    active = turn.dialogs[turn.conversation.active]
    is_home = active is next(iter(turn.dialogs.values()))
    return (is_home or issubclass(active, MainDialog)) and turn.has_recommender


def _checksum(typed: Text) -> int:
    return zlib.crc32(typed.text.strip().encode(errors="replace"))
