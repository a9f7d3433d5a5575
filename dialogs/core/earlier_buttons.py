"""A button on an earlier screen works for as long as what it means is still valid.

That is so for a button that lasts, for one on an earlier copy of the current choices, and for all
those of a screen that a push has covered.
"""

from typing import NamedTuple

import msgspec
from msgspec import Raw

from dialogs.core.conversation import CoveredScreen
from dialogs.core.screens import Button, Screen, number_in, read_screens
from dialogs.core.turn import Turn
from domain.store.conversations import conversations

StoredButtons = list[tuple[str, Raw]]
read_buttons = msgspec.json.Decoder(StoredButtons).decode


class EarlierButton(NamedTuple):
    """The action belongs to this dialog, in this recommender."""

    label: str
    action: Raw
    dialog: str
    recommender: str
    #: This is the screen of a button that lasts.
    screen: Screen | None = None


def find(turn: Turn, id: str, current: StoredButtons) -> EarlierButton | None:
    """Returns the button with this id, if it still works. It is not on the current screen."""
    conversation, covered = turn.conversation, turn.conversation.covered
    found = None
    if covered and number_in(id) == covered.screen:
        found = _on_covered_screen(covered, id)
    elif screen := _stored_screen(turn, number_in(id)):
        button = next((button for button in screen.all_buttons() if button.id == id), None)
        if button and button.lasts:
            found = EarlierButton(
                button.label, Raw(msgspec.json.encode(button.action)), *screen.origin, screen
            )
        elif button and _is_still_offered(
            screen, button, _stored_screen(turn, conversation.screen)
        ):
            where = conversation.active, conversation.recommender
            same = (EarlierButton(*one, *where) for one in current if one[0] == button.label)
            found = next(same, None)
    return (
        found
        if found and found.dialog in turn.dialogs and turn.may_use(found.recommender)
        else None
    )


def about_to_be_covered(turn: Turn) -> CoveredScreen:
    """Describes the current screen, before a push may take its place."""
    conversation = turn.conversation
    where = conversation.active, conversation.recommender
    return CoveredScreen(
        conversation.screen, conversation.buttons, *where, turn.state_checksum(*where)
    )


def check_covered(turn: Turn) -> None:
    """Lets go of the covered screen once its dialog has moved on, or is on show again."""
    conversation, covered = turn.conversation, turn.conversation.covered
    if covered:
        where = covered.dialog, covered.recommender
        is_on_show = where == (conversation.active, conversation.recommender)
        if is_on_show or turn.state_checksum(*where) != covered.state_checksum:
            conversation.covered = None


def _on_covered_screen(covered: CoveredScreen, id: str) -> EarlierButton | None:
    for position, button in enumerate(read_buttons(covered.buttons)):
        if id == f"{covered.screen}.{position}":
            return EarlierButton(*button, covered.dialog, covered.recommender)
    return None


def _stored_screen(turn: Turn, number: int | None) -> Screen | None:
    stored = number and conversations.reply_with(turn.connection, turn.address, number)
    return next((screen for screen in read_screens(stored or "[]") if screen.seq == number), None)


def _is_still_offered(earlier: Screen, button: Button, current: Screen | None) -> bool:
    """Tells whether the current screen is the earlier one with other ticks, and has that button.

    A screen without ticks is never taken for another, since two questions may read the same.
    """
    if current is None or current.kind != earlier.kind:
        return False
    reads_the_same = (current.text, current.blocks) == (earlier.text, earlier.blocks)
    is_same_view = reads_the_same or (current.panel and current.panel == earlier.panel)
    has_ticks = any(one.selected for screen in (earlier, current) for one in screen.all_buttons())
    alike = [one for one in current.all_buttons() if one.label == button.label]
    is_unchanged = [(one.selected, one.card) for one in alike] == [(button.selected, button.card)]
    return bool(is_same_view and has_ticks and is_unchanged)
