"""These rules say what news there is, and when it may be sent without being asked for."""

from typing import Literal, NamedTuple

from domain.community.tasks.push_schedule import PUT_OFF_SECONDS, Subscription, is_quiet_time
from domain.durations import HOUR, MINUTE

#: News is stored under these names, so they never change.
NewsKind = Literal[
    "suggestion_decided",
    "request_decided",
    "request_replied",
    "request_opened",
    "suggestions_wait",
    "texts_wait",
    "question_answered",
    "question_unanswered",
    "answer_changed",
    "answer_helped",
    "reason_helped",
    "questions_wait",
    "question_frequent",
]
#: Anyone can cause these as often as they like, so they always keep to the reader's pace.
CHORES: frozenset[NewsKind] = frozenset(
    {
        "request_opened",
        "suggestions_wait",
        "texts_wait",
        "answer_helped",
        "reason_helped",
        "questions_wait",
        "question_frequent",
    }
)
#: Someone who takes an answer back has this long to give another, before the askers are told.
CORRECTING_SECONDS = MINUTE
#: This is the pace for someone who has never chosen one.
DEFAULT_PACE_SECONDS = HOUR
#: News stays on the start screen for this long after it was first shown there.
LINGER_SECONDS = 10 * MINUTE


class News(NamedTuple):
    """A piece of news points at what has happened. Its words are made when it is shown."""

    id: int
    recommender_id: int
    kind: NewsKind
    #: This is the id of the row that it is about, in a table that depends on the kind, or 0.
    subject: int
    is_sent: bool
    seen_at: float | None


def sending_time(
    subscription: Subscription | None, now: float, last_sent_at: float, keeps_pace: bool
) -> float | None:
    """Returns when to try sending news, which may be now, or None if the person has said stop."""
    if subscription and subscription.next_at is None:
        return None
    pace = subscription.pace if subscription else DEFAULT_PACE_SECONDS
    if keeps_pace and now < last_sent_at + pace:
        return last_sent_at + pace
    return now + PUT_OFF_SECONDS if subscription and is_quiet_time(subscription, now) else now
