"""This module says which commands a person needs, for /help and for a messenger's menu."""

from collections.abc import Iterable, Mapping

from dialogs.core import permissions
from dialogs.core.turn import Turn
from domain.store.tasks import subscriptions

EVERYONES_COMMANDS = ("start", "find", "results", "ask", "task", "play", "me")


def extra_commands(turn: Turn) -> list[str]:
    """Returns the commands that this person needs as a subscriber or an owner."""
    subscription = subscriptions.load(turn.connection, turn.person)
    needs = {
        "stop": subscription is not None and subscription.next_at is not None,
        "manage": turn.role == "admin" or bool(permissions.owned(turn)),
        "new": permissions.refusal_to_create(turn) is None,
    }
    return [name for name, is_needed in needs.items() if is_needed]


def help_text(turn: Turn, menu: Mapping[str, str], argument: str) -> str:
    """Explains the screen and the commands that are of use here, and only names the others."""
    lines = {name: line for name, line in menu.items() if turn.has_command(name)}
    if argument.lower() == "all":
        return _explained(lines, lines)
    wanted = dict.fromkeys((*turn.active.commands, *extra_commands(turn), *EVERYONES_COMMANDS))
    text = f"{turn.active.help()}\n\n{_explained(wanted, lines)}"
    others = " ".join(f"/{name}" for name in lines if name not in wanted and name != "help")
    return f"{text}\n\nAlso: {others}\n“/help all” explains these." if others else text


def _explained(names: Iterable[str], lines: Mapping[str, str]) -> str:
    return "\n".join(f"/{name} – {lines[name]}" for name in names if name in lines)
