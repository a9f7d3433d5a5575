"""These functions catch a wish for pushes to end, before any dialog can keep it as an answer."""

from dialogs.core.dialog import MainDialog
from dialogs.core.screens import Button, Card, Screen
from dialogs.core.turn import Turn
from dialogs.questions.screens import is_browsing
from dialogs.tasks.dialog import TaskDialog
from domain.community.tasks.stopping import Place, stop_verdict
from domain.store.tasks import subscriptions


def command_for(turn: Turn, text: str, settings_dialog: str) -> str | None:
    """Returns the command that stops pushes, or the one that asks whether that is meant."""
    place = _place(turn, settings_dialog)
    verdict = stop_verdict(text, place)
    if verdict == "unsure" and (place in ("task", "push") or _is_subscribed(turn)):
        return f"/maybestop {text}"
    return "/stop" if verdict == "stop" else None


def ask_what_is_meant(turn: Turn, text: str) -> None:
    """The words stay on a button, so that they need not be typed again."""
    label = "It is my answer" if isinstance(turn.active, TaskDialog) else "No, go on with it"
    rows = [
        [Button("Stop the messages", "/stop", "answer")],
        [Button(label, f"/astyped {text}", "answer")],
    ]
    question = "Do you want me to stop sending you questions and other messages?"
    turn.aside = Screen("question", question, [Card("You wrote", text=text)], rows)


def _place(turn: Turn, settings_dialog: str) -> Place:
    active = turn.dialogs[turn.conversation.active]
    if issubclass(active, MainDialog):
        return "search"
    if active is TaskDialog:
        return "push" if turn.open(TaskDialog).awaits_tap_on_push else "task"
    return "push" if active.name == settings_dialog else "start" if is_browsing(turn) else "form"


def _is_subscribed(turn: Turn) -> bool:
    subscription = subscriptions.load(turn.connection, turn.person)
    return subscription is not None and subscription.next_at is not None
