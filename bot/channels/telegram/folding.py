"""Results and questions show only so many buttons. The last brings the rest, without a turn."""

from dialogs.core.screens import Button, Screen, screen_number

MOST_BUTTONS = 8
#: A question with more answers than the first number shows only as many as the second.
MOST_ANSWERS, FIRST_ANSWERS = 10, 6
LABEL = "Options…"
_SUFFIX = ".all"


def folded(screen: Screen) -> list[list[Button]]:
    buttons = list(screen.all_buttons())
    if screen.kind not in ("results", "question") or len(buttons) <= MOST_BUTTONS:
        return screen.buttons
    kept = set(map(id, _of_results(buttons) if screen.kind == "results" else _of_question(buttons)))
    if len(kept) + 1 >= len(buttons):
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


def is_unfolding(button: str) -> bool:
    return button.endswith(_SUFFIX)
