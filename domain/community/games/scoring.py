"""Says what a round, a match and a week are worth. docs/games.md sets the formulas out."""

from collections.abc import Sequence
from typing import NamedTuple

from domain.durations import DAY, WEEK

#: The epoch was a Thursday.
FIRST_MONDAY = 4 * DAY

#: An agreement that could not have happened by luck earns these points, by try.
POINTS_BY_TRY = (10, 5, 2)
STREAK_BONUS, LONGEST_STREAK_COUNTED = 2, 3
#: Giving the same reason earns this much more, less the chance of it.
SAME_REASON_POINTS = 4
MATCHES_A_WEEK = 5
#: This many matches a day with one partner earn in full, and each further one half of the last.
FULL_MATCHES_A_DAY = 2
#: Strangers who have met this often in a week may have arranged it.
MEETINGS_OF_FRIENDS = 3
#: These stand in for a partner or a pairing: for playing alone, and for all of a player's friends.
ALONE, FRIENDS = 0, -1


class PastResult(NamedTuple):
    """Says how an earlier match went for one player."""

    #: This is a person's id, ALONE, or None if the partner has deleted their data.
    partner: int | None
    friends: bool
    points: int
    ended_at: float
    #: A player's results with one partner share this number, which is their first match's id.
    #: The week's score goes by it, so it does not change when a partner links or deletes.
    pairing: int


def tries_for(options: int) -> int:
    """Returns the tries in a round, never so many that going through the options must succeed."""
    return min(max(options - 1, 2), len(POINTS_BY_TRY))


def points_for(options: int, tries_before: int, streak: int, by_rule: float) -> int:
    """Returns the points for an agreement, less the chance that it would have happened anyway.

    `streak` counts the first-try wins that led up to this one, and `by_rule` is the probability
    that a fixed rule made the choice.
    """
    chance = max(1 / max(options - tries_before, 2), by_rule)
    bonus = 0 if tries_before else STREAK_BONUS * min(streak, LONGEST_STREAK_COUNTED)
    return round((POINTS_BY_TRY[tries_before] + bonus) * (1 - chance))


def points_for_reason(reasons: int, by_rule: float) -> int:
    """Returns what an agreement earns on top if it is for the same one of so many reasons."""
    return round(SAME_REASON_POINTS * (1 - max(1 / reasons, by_rule)))


def lasting_points(points: int, share: float) -> int:
    """Returns the part of a score that is added to the player's points as a contributor."""
    return int(points * share)


def are_friends(history: Sequence[PastResult], partner: int | None, now: float) -> bool:
    """Says whether the two have played by invitation, or have met often in the last week."""
    together = [result for result in history if result.partner == partner]
    meetings = sum(result.ended_at > now - WEEK for result in together)
    return meetings >= MEETINGS_OF_FRIENDS or any(result.friends for result in together)


def share_kept(
    history: Sequence[PastResult], partner: int | None, friends: bool, now: float
) -> float:
    """Returns the share of the next match's score that goes to the player's lasting points."""
    today = sum(
        result.partner == partner or (friends and result.friends)
        for result in history
        if result.ended_at > now - DAY
    )
    return float(0.5 ** max(today + 1 - FULL_MATCHES_A_DAY, 0))


def week_of(now: float) -> int:
    """Returns the number of the week. Weeks begin on Monday at 00:00 UTC."""
    return int((now - FIRST_MONDAY) // WEEK)


def start_of_week(week: int) -> float:
    return FIRST_MONDAY + week * WEEK


def week_score(history: Sequence[PastResult], now: float) -> int:
    """Adds up the week's best few matches, one for each partner, so playing more is not enough."""
    # Anyone can invite any number of friends, so they are all one partner.
    friends = {result.pairing for result in history if result.friends}
    best: dict[int, int] = {}
    for result in history:
        if week_of(result.ended_at) == week_of(now):
            pairing = FRIENDS if result.pairing in friends else result.pairing
            best[pairing] = max(best.get(pairing, 0), result.points)
    return sum(sorted(best.values())[-MATCHES_A_WEEK:])
