"""Results show at most eight buttons. The last of those brings the rest, without a turn."""

from dialogs.core.screens import Button, Screen, screen_number

MOST_BUTTONS = 8
LABEL = "Options…"
_SUFFIX = ".all"


def folded(screen: Screen) -> list[list[Button]]:
    """Keeps the items' buttons and the last one, and fills the places that are left in order."""
    buttons = list(screen.all_buttons())
    if screen.kind != "results" or len(buttons) <= MOST_BUTTONS:
        return screen.buttons
    in_order = sorted(buttons, key=lambda one: one.card is None and one is not buttons[-1])
    kept = set(map(id, in_order[: MOST_BUTTONS - 1]))
    rows = [shown for row in screen.buttons if (shown := [one for one in row if id(one) in kept])]
    rows[-1].append(Button(LABEL, id=f"{screen_number(screen)}{_SUFFIX}"))
    return rows


def is_unfolding(button: str) -> bool:
    return button.endswith(_SUFFIX)
