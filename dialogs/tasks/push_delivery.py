"""These functions deliver a pushed task, and ask a shopper later about what they chose."""

from collections.abc import Callable
from typing import Literal

from dialogs.core.contributor import CurrentContributor
from dialogs.core.events import Signal
from dialogs.core.item_names import items_called
from dialogs.core.turn import Turn
from dialogs.questions import finding
from dialogs.tasks.dialog import TaskDialog
from dialogs.tasks.state import Task
from dialogs.tasks.step_types.fact import next_fact
from dialogs.tasks.step_types.shopper_question import step_for
from dialogs.tasks.step_types.vote import VoteStep
from domain.community.tasks.push_schedule import (
    FOLLOW_UP_PUT_OFF_SECONDS,
    FOLLOW_UP_SECONDS,
    FRESH_SECONDS,
    after_putting_off,
    is_quiet_time,
)
from domain.store.catalogue import recommenders
from domain.store.community import question_offers
from domain.store.tasks import assignments, subscriptions
from domain.text.wording import duration

REMINDER = (
    "Have you got a few seconds for shoppers? /task brings a question, and /stop ends these "
    "messages. Or go on where you were:"
)


def must_keep_screen(turn: Turn) -> bool:
    """Tells whether the screen waits for a choice, so that a push may only add a notice to it."""
    active = turn.active
    return turn.conversation.awaits_choice or (isinstance(active, TaskDialog) and active.is_in_form)


def show_task(turn: Turn, assignment: int, offers_settings: bool) -> bool:
    """Shows a pushed task, or frees it for someone else. Returns whether anything is sent."""
    found = assignments.find(turn.connection, assignment)

    def task() -> Task | None:
        assert found
        _, item, topic, _ = found
        if not turn.cached(CurrentContributor).is_banned and (fact := next_fact(turn)):
            assignments.release(turn.connection, [assignment])  # Anyone else can give that score.
            return Task([fact], "push")
        is_listed = item in turn.snapshot.catalogue.positions
        if is_listed and turn.cached(CurrentContributor).profile.may_be_asked(item, topic):
            return Task([VoteStep(item, topic)], "push", leases=[assignment])
        return None

    outcome = _deliver(turn, task, found[0], found[3], offers_settings) if found else None
    if outcome != "task":
        assignments.release(turn.connection, [assignment])
    return bool(outcome)


def show_question(turn: Turn, id: int, offers_settings: bool) -> bool:
    """Does the same for a shopper's question."""
    found = question_offers.find(turn.connection, id, turn.person)

    def task() -> Task | None:
        question = finding.question_by_id(turn, id)
        if question and question.is_public and not turn.cached(CurrentContributor).is_banned:
            return Task([step_for(turn, question)], "push")
        return None

    outcome = _deliver(turn, task, *found, offers_settings) if found else None
    if outcome != "task":
        question_offers.withdraw(turn.connection, id, turn.person)
    return bool(outcome)


def _deliver(
    turn: Turn,
    make_task: Callable[[], Task | None],
    recommender: int,
    given_at: float,
    offers_settings: bool,
) -> Literal["task", "reminder"] | None:
    """Shows the task, or only a reminder, or else puts the push off. Returns what it has shown."""
    subscription = subscriptions.load(turn.connection, turn.person)
    if subscription is None or subscription.next_at is None:
        return None
    is_fresh = turn.now - given_at < FRESH_SECONDS
    if is_fresh and turn.may_use_id(recommender) and not turn.is_engaged():
        if must_keep_screen(turn):
            turn.notify(REMINDER)
            return "reminder"
        turn.switch_to(recommender)
        if task := make_task():
            turn.open(TaskDialog).push(task, offers_settings)
            return "task"
    later = after_putting_off(subscription, turn.now)
    subscriptions.reschedule(turn.connection, {turn.person: later})
    return None


def agree_to_follow_up(turn: Turn, dialog: str, typed: str) -> None:
    """Schedules a question about the typed item, as a signal to the dialog of that name."""
    for item in items_called(turn, typed)[0][:1]:
        due_at = turn.now + FOLLOW_UP_SECONDS
        follow_ups = turn.cached(CurrentContributor).profile.follow_ups
        if item not in follow_ups:
            follow_ups[item] = due_at
            turn.raise_signal(turn.person, Signal(dialog, "follow_up", item), due_at)
        turn.notify(
            f"Thank you. I will ask once, in {duration(FOLLOW_UP_SECONDS)}. /stop takes that back."
        )


def is_time_to_follow_up(turn: Turn, signal: Signal) -> bool:
    """Returns whether to ask now. Someone who is away finds the question on their start screen."""
    subscription = subscriptions.load(turn.connection, turn.person)
    is_engaged = turn.is_engaged()
    recommender = recommenders.of_item(turn.connection, signal.argument)
    if not turn.may_use_id(recommender):
        return False
    turn.switch_to(recommender)
    due_at = turn.cached(CurrentContributor).participation.profile.follow_ups.get(signal.argument)
    if due_at is None or due_at > turn.now or not turn.is_reachable:
        return False
    if is_engaged or (subscription and is_quiet_time(subscription, turn.now)):
        turn.raise_signal(turn.person, signal, turn.now + FOLLOW_UP_PUT_OFF_SECONDS)
        return False
    return True
