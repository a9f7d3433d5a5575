"""A member's tap on the question of the day is their own answer, under their own standing."""

import re
from typing import NamedTuple

from dialogs.core.contributor import CurrentContributor
from dialogs.core.events import Address
from dialogs.core.screens import Button
from dialogs.core.turn import Turn
from dialogs.groups.sources import SOURCES
from domain.community import permissions
from domain.community.trust.explanations import BANNED_NOTE
from domain.store.groups import questions
from domain.store.groups.questions import DailyQuestion, MemberAnswer

CLOSED = "That question is closed."
NEEDS_CHECK = "Please pass a short check first: tap “Make your answers count” below."
AWAITS_CHECK = "It counts once you pass a short check: tap “Make your answers count” below."
_BUTTON = re.compile(r"q([0-9]{1,9})\.([0-9]{1,3})")


class PrivateNotice(NamedTuple):
    """Only the member who tapped sees this."""

    text: str
    #: If this is set, the member has something to do, so the notice should wait to be read.
    is_important: bool = False


def answer_button(question: int, place: int, label: str) -> Button:
    return Button(label, role="answer", id=f"q{question}.{place}")


def is_answer(button: str) -> bool:
    return bool(_BUTTON.fullmatch(button))


def take_answer(turn: Turn, group: Address, button: str) -> PrivateNotice:
    """Stores the answer. The member's own conversation is neither shown nor changed."""
    pressed = _BUTTON.fullmatch(button)
    assert pressed
    question = questions.find_open(turn.connection, group, int(pressed[1]))
    headers = turn.snapshots.headers.values()
    are_open = {one.id for one in headers if permissions.is_open(one, by_link=True)}
    if question is None or question.recommender_id not in are_open:
        return PrivateNotice(CLOSED)
    turn.switch_to(question.recommender_id)
    prompt = SOURCES[question.source].prompt(turn.connection, turn.snapshot, question.subject)
    label = dict(enumerate(question.labels)).get(int(pressed[2]))
    if prompt is None or label is None or label not in prompt.labels:
        return PrivateNotice(CLOSED)
    return _record(turn, question, label)


def _record(turn: Turn, question: DailyQuestion, label: str) -> PrivateNotice:
    contributor = turn.cached(CurrentContributor)
    if contributor.is_banned:
        return PrivateNotice(BANNED_NOTE, is_important=True)
    if contributor.record.challenged:
        return PrivateNotice(NEEDS_CHECK, is_important=True)
    earlier = questions.answer_of(turn.connection, question.id, turn.person)
    if earlier is None or earlier.label != label:
        vote = SOURCES[question.source].record(turn, question.subject, label, earlier)
        answer = MemberAnswer(label, vote)
        questions.save_answer(turn.connection, question.id, turn.person, answer, turn.now)
    noted = f"{'Changed to' if earlier and earlier.label != label else 'Noted:'} “{label}”."
    if contributor.is_guest:
        return PrivateNotice(f"{noted} {AWAITS_CHECK}", is_important=True)
    return PrivateNotice(noted)
