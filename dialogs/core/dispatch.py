"""This module hands an event to the dialog that it is meant for, and numbers the screens."""

import logging
import re
import zlib
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any

import msgspec
from msgspec import Raw

from dialogs.core import earlier_buttons, edits
from dialogs.core.commands import help_text
from dialogs.core.conversation import Conversation
from dialogs.core.dialog import Dialog
from dialogs.core.events import LONGEST_TEXT, Body, Press, Signal, Text, Unreadable, Upload
from dialogs.core.leaving import leave_unreadable, leave_unusable
from dialogs.core.screens import ASKING_KINDS, LONG_KINDS, Button, Screen
from dialogs.core.turn import Turn, TypedQuote
from domain.community.quotes import MARK
from domain.store.conversations import quotes

log = logging.getLogger(__name__)

GLOBAL_COMMANDS = {
    "back": "Go back one step",
    "skip": "Skip this question",
    "cancel": "Stop and return to the start",
    "help": "What you can do here",
}
LOST_PLACE = (
    "I could not read where you had left off, so that part starts afresh. "
    "Your saved searches and your answers are kept."
)
#: After this many replies without it, the screen is far out of sight and is sent again. So it is
#: always among the exchanges that a client gets when it opens the chat.
MOST_REPLIES_WITHOUT_SCREEN = 20
DOUBLE_TAP_SECONDS = 3
_COMMAND_SYNONYMS = {
    "go back": "back",
    "undo": "undo",
    "?": "help",
    "menu": "start",
    "start": "start",
}
_COMMAND = re.compile(r"/(\w{1,32})(?:@\w+)?(?:\s+(.*))?", re.DOTALL)
# Control characters could steer a terminal, and a lone surrogate cannot be stored.
# Nobody may type a reference to a quote.
_UNPRINTABLE = re.compile(f"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff{MARK}]")
_encode = msgspec.json.Encoder().encode


def menu(dialogs: Iterable[type[Dialog[Any]]]) -> dict[str, str]:
    """Returns every listed command with its line of help."""
    return {
        name: line for kind in dialogs for name, line in kind.commands.items() if line
    } | GLOBAL_COMMANDS


def printable_text(text: str) -> str:
    """Returns typed text as it may be stored and shown. One that is too long stays too long."""
    return _UNPRINTABLE.sub(" ", text[: LONGEST_TEXT + 1]).strip()


def respond(turn: Turn, body: Body) -> tuple[str | None, list[Screen]]:
    """Handles the event, and returns what the person typed or pressed, and the reply's screens."""
    said = None
    pressed = ""
    if isinstance(body, Text) and body.is_edit and edits.changes_nothing(turn, body):
        return None, []
    leave_unreadable(turn)
    is_deleted = turn.conversation.recommender not in turn.snapshots.headers
    if is_deleted or not (isinstance(body, Signal) or turn.has_recommender):
        leave_unusable(turn)
    match body:
        case Upload(name, data):
            said = _UNPRINTABLE.sub(" ", name[-80:])
            if turn.conversation.embedded_in or not any(
                turn.open(kind).receive(Upload(said, data)) for kind in turn.dialogs.values()
            ):
                turn.not_understood("I cannot read files. Please type, or tap a button.")
        case Text(text):
            said = printable_text(text)
            if body.message:
                edits.handle(turn, body, said, _handle_text)
            else:
                _handle_text(turn, said)
            if turn.typed_quote:
                said = said.removesuffix(turn.typed_quote.text) + turn.typed_quote.reference
        case Press(button):
            said, pressed = _handle_press(turn, button), button
        case Unreadable(what):
            turn.not_understood(f"I cannot read {what}. Please type, or tap a button.")
        case Signal(dialog) if dialog not in turn.dialogs:
            turn.conversation.has_lost_place = True
            return None, []
        case Signal() if turn.conversation.recommender not in turn.snapshots.headers:
            return None, []  # An embedded chat stays in its recommender after the deletion.
        case Signal():
            was_in, earlier = (
                turn.conversation.recommender,
                earlier_buttons.about_to_be_covered(turn),
            )
            if not turn.open(turn.dialogs[body.dialog]).signal(body):
                turn.conversation.recommender = was_in
                return None, []
            if turn.leaves_screen_alone and _may_go_without_screen(turn):
                return None, _notices_alone(turn)
            turn.conversation.repeat_screen()
            is_live = turn.dialogs[body.dialog].is_live or turn.dialogs[earlier.dialog].is_live
            if not is_live and turn.conversation.active != earlier.dialog:
                turn.conversation.covered = earlier
    earlier_buttons.check_covered(turn)
    if said is not None:
        if not (isinstance(body, Text) and body.message):
            turn.conversation.before_message = None
        turn.conversation.last_pressed = pressed[:32]
        turn.conversation.last_event_at = turn.now
    screens = _reply(turn, renew=bool(said and pressed))
    screens[-1].understood = turn.understood
    return said, screens


def respond_without_item(turn: Turn, body: Body) -> tuple[str | None, list[Screen]]:
    """Handles an event again that has led to an item which is withheld or deleted by now.

    The dialogs first let go of their items. A press is not repeated, since its screen is gone.
    """
    if isinstance(body, Signal):
        return None, []
    for kind in turn.dialogs.values():
        turn.open(kind).forget_items()
    turn.conversation.forget_buttons()
    turn.notify(f"That {turn.snapshot.definition.noun} is no longer in the catalogue.")
    return (None, _reply(turn, renew=True)) if isinstance(body, Press) else respond(turn, body)


def number_screens(
    conversation: Conversation, screens: list[Screen], renew: bool = True
) -> list[Screen]:
    """Gives the screens their `seq`, and swaps the actions of the last one's buttons for ids.

    A screen that is merely shown again keeps its identity, so that its earlier copy still works.
    """
    _give_seqs(conversation, screens)
    stored_buttons, checksum = _stored_form(screens[-1])
    if renew or checksum != conversation.screen_checksum:
        conversation.screen, conversation.buttons = conversation.seq, stored_buttons
        conversation.screen_checksum = checksum
    conversation.replies_until_repeat = MOST_REPLIES_WITHOUT_SCREEN
    conversation.awaits_choice = screens[-1].kind in ASKING_KINDS
    for position, button in enumerate(_pressable(screens[-1])):
        button.id = f"{conversation.screen}.{position}"
        if button.lasts:  # Its action is looked up in the stored reply.
            screens[-1].origin = conversation.active, conversation.recommender
        else:
            button.action = None
    screens[-1].keeps = conversation.covered.screen if conversation.covered else 0
    return screens


def _reply(turn: Turn, renew: bool) -> list[Screen]:
    """Returns the turn's notices, and then the current screen unless the person still has it."""
    conversation, version = turn.conversation, turn.snapshots.version_sum
    if turn.aside:
        return number_screens(conversation, [*turn.notices, turn.aside])
    is_known = turn.leaves_screen_alone and conversation.drawn_at_version == version
    if is_known and not turn.offered and _may_go_without_screen(turn):
        return _notices_alone(turn)
    screen, conversation.drawn_at_version = turn.active.screen(), version
    if turn.offered:
        screen.buttons = [*screen.buttons[:-1], *turn.offered, *screen.buttons[-1:]]
    if (
        _may_go_without_screen(turn)
        and screen.kind in LONG_KINDS
        and _stored_form(screen)[1] == conversation.screen_checksum
    ):
        return _notices_alone(turn)
    if conversation.has_lost_place:
        conversation.has_lost_place = False
        turn.notices.insert(0, Screen("notice", LOST_PLACE))
    return number_screens(conversation, [*turn.notices, screen], renew)


def _may_go_without_screen(turn: Turn) -> bool:
    conversation = turn.conversation
    has_screen = conversation.screen_checksum and conversation.replies_until_repeat
    return bool(turn.notices and has_screen) and not conversation.has_lost_place


def _notices_alone(turn: Turn) -> list[Screen]:
    turn.conversation.replies_until_repeat -= 1
    _give_seqs(turn.conversation, turn.notices)
    return turn.notices


def _give_seqs(conversation: Conversation, screens: list[Screen]) -> None:
    for screen in screens:
        conversation.seq += 1
        screen.seq = conversation.seq


def _pressable(screen: Screen) -> list[Button]:
    return [button for button in screen.all_buttons() if not button.url]


def _stored_form(screen: Screen) -> tuple[Raw, int]:
    """Returns the labels and actions of the screen's buttons, and a checksum of all of it."""
    buttons = Raw(_encode([(button.label, button.action) for button in _pressable(screen)]))
    return buttons, zlib.crc32(_encode((screen.text, screen.blocks)), zlib.crc32(buttons))


def _handle_text(turn: Turn, text: str) -> None:
    """Treats the text as a command, or else as a button's label, or else as the dialog's input."""
    word = text.casefold().rstrip(".!")
    if len(text) > LONGEST_TEXT:
        turn.not_understood(f"That is too long for me. Please keep to {LONGEST_TEXT:,} characters.")
    elif _COMMAND.fullmatch(text):
        _run_command(turn, text)
    elif word in GLOBAL_COMMANDS or word in _COMMAND_SYNONYMS:
        _run_command(turn, f"/{_COMMAND_SYNONYMS.get(word, word)}")
    else:
        meant = (kind.command_in(turn, text) for kind in turn.dialogs.values())
        command = next(filter(None, meant), None)
        for label, action in _buttons(turn.conversation):
            if command and bytes(action) == _encode("/cancel"):
                continue  # Typing "stop" says more than the button that only leaves the screen.
            shown = quotes.in_text(turn.connection, label)
            if shown.casefold().rstrip(".!") == word:
                if shown != label:
                    turn.typed_quote = TypedQuote(text, label)
                _run_action(turn, action)
                return
        if command:
            _run_command(turn, command)
        else:
            turn.active.handle_text(text)


def _handle_press(turn: Turn, button: str) -> str | None:
    """Runs the button's action and returns its label, or returns None if it no longer works."""
    conversation = turn.conversation
    current = _buttons(conversation)
    for position, (label, action) in enumerate(current):
        if button == f"{conversation.screen}.{position}":
            _run_action(turn, action)
            return label
    if conversation.has_lost_place:  # The person gets LOST_PLACE instead.
        return None
    # The second half of a double tap is no mistake. But in a game it might be taken for a move.
    is_double_tap = button == conversation.last_pressed and not turn.active.is_live
    if is_double_tap and turn.now - conversation.last_event_at < DOUBLE_TAP_SECONDS:
        return None
    if earlier := earlier_buttons.find(turn, button, current):
        conversation.recommender = earlier.recommender
        turn.enter(turn.dialogs[earlier.dialog])
        conversation.repeat_screen()
        if earlier.screen:
            turn.active.note_earlier(earlier.screen)
        _run_action(turn, earlier.action)
        return earlier.label
    if not is_double_tap:
        turn.notify("That button belongs to an earlier message. Here is where we are.")
        conversation.repeat_screen()
    return None


def _buttons(conversation: Conversation) -> list[tuple[str, Raw]]:
    """Returns the label and the stored action of each button that works."""
    try:
        return earlier_buttons.read_buttons(conversation.buttons)
    except msgspec.DecodeError as error:
        _lose_buttons(conversation, error)
        return []


def _lose_buttons(conversation: Conversation, error: msgspec.DecodeError) -> None:
    log.warning("The stored buttons of %s cannot be read: %s", conversation.active, error)
    conversation.forget_buttons()
    conversation.has_lost_place = True


def _run_action(turn: Turn, action: Raw) -> None:
    dialog = turn.active
    try:
        decoded = _action_reader(dialog.Action)(action)
    except msgspec.DecodeError as error:
        # An action that the dialog still draws is a mistake in its code, and not old data.
        if bytes(action) in (_encode(button.action) for button in dialog.screen().all_buttons()):
            kind = type(dialog).__name__
            message = f"{kind} draws a button whose action is not of the type {kind}.Action"
            raise TypeError(f"{message}: {error}") from error
        _lose_buttons(turn.conversation, error)
        return
    if isinstance(decoded, str):
        _run_command(turn, decoded)
    else:
        dialog.press(decoded)


@cache
def _action_reader(kind: Any) -> Callable[[Raw], Any]:
    return msgspec.json.Decoder(str | kind).decode


def _run_command(turn: Turn, text: str) -> None:
    match = _COMMAND.fullmatch(text)
    assert match
    name, argument = match[1].lower(), (match[2] or "").strip()
    if turn.command(f"{name} {argument}"):
        return
    if name == "back":
        turn.active.back()
    elif name == "undo":
        turn.active.undo()
    elif name == "skip":
        turn.active.skip()
    elif name == "cancel":
        turn.active.cancel()
    elif name == "help":
        turn.notify(help_text(turn, menu(turn.dialogs.values()), argument))
    elif turn.has_recommender or not turn.conversation.embedded_in:
        turn.not_understood(f"I have no command /{name}. /help lists the ones I have.")
