"""A screen with many buttons shows only some. The last brings the rest, without a turn."""

from collections.abc import Callable

from dialogs.core.screens import Button, Kind, Screen, screen_number

MOST_BUTTONS = 8
#: A question with more answers than the first number shows only as many as the second.
MOST_ANSWERS, FIRST_ANSWERS = 10, 6
LABEL = "Options…"
_SUFFIX = ".all"


def folded(screen: Screen) -> list[list[Button]]:
    buttons = list(screen.all_buttons())
    if screen.kind not in _KEPT_OF or len(buttons) <= MOST_BUTTONS:
        return screen.buttons
    kept = set(map(id, _KEPT_OF[screen.kind](buttons)))
    hides_a_tick = any(one.selected and id(one) not in kept for one in buttons)
    if hides_a_tick or len(kept) + 1 >= len(buttons):
        return screen.buttons
    rows = [shown for row in screen.buttons if (shown := [one for one in row if id(one) in kept])]
    rows[-1].append(Button(LABEL, id=f"{screen_number(screen)}{_SUFFIX}"))
    return rows


def _of_results(buttons: list[Button]) -> list[Button]:
    """Keeps the items' buttons and the ways on, and fills the places that are left in order."""

    def can_wait(one: Button) -> bool:
        return one.card is None and one.role != "continue" and one is not buttons[-1]

    return sorted(buttons, key=can_wait)[: MOST_BUTTONS - 1]


def _of_question(buttons: list[Button]) -> list[Button]:
    """Keeps the answers and the ways on and back. What undoes the last message can wait."""
    answers = [one for one in buttons if one.role == "answer"]
    others = [one for one in buttons if one.role in ("continue", "navigate")]
    return (answers if len(answers) <= MOST_ANSWERS else answers[:FIRST_ANSWERS]) + others


def _of_detail(buttons: list[Button]) -> list[Button]:
    """Keeps the answers, the links and the ways on and back, and fills the places that are left."""
    needed = [one for one in buttons if one.url or one.role in ("answer", "continue")]
    needed += [one for one in buttons if one.role == "navigate"][:1]
    others = [one for one in buttons if not (one.url or one.role)]
    return needed + others[: max(0, MOST_BUTTONS - 1 - len(needed))]


def _of_task(buttons: list[Button]) -> list[Button]:
    """Keeps the task down to its way out. What comes below that, such as settings, can wait."""
    ways_out = [place for place, one in enumerate(buttons) if one.role == "navigate"]
    return buttons[: ways_out[-1] + 1] if ways_out else buttons


_KEPT_OF: dict[Kind, Callable[[list[Button]], list[Button]]] = {
    "results": _of_results,
    "question": _of_question,
    "detail": _of_detail,
    "task": _of_task,
}


def is_unfolding(button: str) -> bool:
    return button.endswith(_SUFFIX)
