"""These are the rules of a group's question of the day and its leaderboard."""

from collections import Counter
from collections.abc import Sequence

from domain.durations import DAY, HOUR

QUESTION_SECONDS = DAY
#: After a stall, the next question keeps its time of day unless that leaves less than this.
SHORTEST_QUESTION_SECONDS = 12 * HOUR
#: After this many questions in a row without an answer, a group is asked no more.
MOST_UNANSWERED = 7
LEADERBOARD_DAYS, LEADERBOARD_LENGTH = 30, 5
FOR_ANSWERING, FOR_THE_MOST_COMMON = 1, 2
#: With fewer answers than this, none is the group's view.
LEAST_FOR_A_VIEW = 3


def next_question_at(due_at: float, now: float) -> float:
    """Returns when the question that was due then, and is asked now, gives way to the next."""
    missed = (now - due_at + SHORTEST_QUESTION_SECONDS) // QUESTION_SECONDS
    return due_at + (missed + 1) * QUESTION_SECONDS


def most_common(tally: Counter[str]) -> list[str]:
    """Returns the answers that earn more: the most common ones, if several people gave them."""
    most = max(tally.values(), default=0)
    is_a_view = tally.total() >= LEAST_FOR_A_VIEW and most > 1
    return [label for label, count in tally.items() if is_a_view and count == most]


def has_lost_interest(were_answered: Sequence[bool]) -> bool:
    """Tells whether to stop asking. The latest question comes first."""
    latest = were_answered[:MOST_UNANSWERED]
    return len(latest) == MOST_UNANSWERED and not any(latest)
