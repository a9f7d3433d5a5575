"""Decides which of a player's answers are stored as votes, picks and checks.

Only first answers are evidence, because a later try is a guess at the partner's answer.
"""

from typing import NamedTuple

from domain.community.games.match import Match
from domain.community.games.questions import NONE_OF_THEM, STRENGTH_SCORE, GameQuestion
from domain.community.games.shopper_requests import stable_key
from domain.community.tasks.profile import Profile
from domain.learning.votes.topics import Topic

#: Picks on a cell weigh two votes at most, so more on one request would only slow each update.
PICKS_LEARNED_FROM = 12


class GameVote(NamedTuple):
    item: int
    topic: str
    #: This is a score, or the value of a single choice.
    answer: float | str
    seconds: float | None


class GamePick(NamedTuple):
    topic: Topic
    winner: int
    items: tuple[int, ...]


class RequestPick(NamedTuple):
    """A pick on a request adds to the crowd's count, and may also be a pick for the use."""

    ballot: int
    winner: int
    for_use: GamePick | None


class GameCheck(NamedTuple):
    item: int
    fact: str
    given: str
    is_right: bool
    options: int


def ballot_of(question: GameQuestion) -> int:
    """Returns the key under which picks among these items for this request are counted."""
    return stable_key((question.request, sorted(question.items)))


def opinion_in(
    match: Match, round_number: int, seat: int, profile: Profile
) -> GameVote | GamePick | RequestPick | None:
    """Returns the vote or pick that a seat's first answer in a round amounts to, if it counts."""
    round = match.rounds[round_number]
    question, choice = round.question, round.first_answer(seat)
    if choice is None or question.is_fact or not question.is_new_to(profile):
        return None
    if seat not in match.counted_seats(round_number):
        return None
    answer, topic = question.options[choice], Topic.from_key(question.topic)
    if question.kind == "request":
        if match.seats[seat].habits.are_suspect:
            return None
        given = [one for one in question.reasons[choice] if one.label == round.reasons[seat]]
        is_for_use = question.topic and all(reason.is_about_use for reason in given)
        for_use = GamePick(topic, int(answer), question.items) if is_for_use else None
        return RequestPick(ballot_of(question), int(answer), for_use)
    if question.kind == "pick":
        return GamePick(topic, int(answer), question.items)
    if answer == NONE_OF_THEM:
        return None
    if question.kind == "strength":
        topic, answer = Topic(topic.attribute, str(answer)), STRENGTH_SCORE
    return GameVote(question.items[0], topic.key, answer, round.seconds[seat])


def checks_in(match: Match, seat: int) -> list[GameCheck]:
    """Returns the catches that the player answered, which test them as the tasks' checks do."""
    checks = []
    for round in match.rounds:
        question, choice = round.question, round.first_answer(seat)
        if question.kind == "catch" and choice is not None:
            item, is_right = question.items[question.truth or 0], choice == question.truth
            fact = f"catch on {question.topic}"
            checks.append(
                GameCheck(item, fact, question.labels[choice], is_right, len(question.options))
            )
    return checks
