"""Counts the people whose votes or picks support each option of a game's question."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import NamedTuple

import numpy as np

from domain.community.games.questions import GOOD_STEP, STEPS, GameQuestion
from domain.learning.snapshot import Snapshot
from domain.learning.votes.observations import Votes
from domain.learning.votes.reliability import without_negligible
from domain.learning.votes.topics import Topic

#: Someone whose integrity is lower is more likely guessing than not, and is no part of the crowd.
LEAST_INTEGRITY = 0.5


class StoredPick(NamedTuple):
    """This is one player's pick for a request."""

    person: int
    item: int
    is_established: bool
    #: People who count as one voice share this number.
    source: int
    integrity: float


def pick_counts(
    question: GameQuestion, picks: Iterable[StoredPick], players: Collection[int]
) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Returns how many established people picked each option, and how many newcomers."""
    voices = {
        (pick.is_established, pick.source): pick.item
        for pick in picks
        if pick.person not in players and pick.integrity >= LEAST_INTEGRITY
    }
    counts = Counter((is_established, item) for (is_established, _), item in voices.items())
    return (
        tuple(counts[True, item] for item in question.items),
        tuple(counts[False, item] for item in question.items),
    )


def counted_votes(snapshot: Snapshot, key: str, votes: Votes, players: Collection[int]) -> Votes:
    """Returns the current votes on an attribute that have weight, without the players' own."""
    grounds = snapshot.knowledge[key].parameters
    votes = grounds.behaviour.response_times.applied_to(
        votes.current(grounds.attribute.choice == "single")
    )
    is_counted = without_negligible(votes.weight * grounds.reliabilities.of(votes.person)) > 0
    return votes.where(is_counted & ~np.isin(votes.person, list(players)))


def supporter_counts(snapshot: Snapshot, question: GameQuestion, votes: Votes) -> tuple[int, ...]:
    """Returns how many of the votes support each option.

    A vote supports a strength or a pick if its score is good or better.
    """
    attribute, value = Topic.from_key(question.topic)
    values = snapshot.definition.user_attributes[attribute].positions
    items = [snapshot.catalogue.positions[id] for id in question.items]
    on_item, is_good = votes.item == items[0], votes.score >= GOOD_STEP
    if question.kind == "score":
        scores = votes.score[on_item & (votes.value == values.get(str(value)))]
        nearest = np.abs(scores[:, None] - STEPS).argmin(axis=1)
        return tuple(np.bincount(nearest, minlength=len(STEPS)).tolist())
    if question.kind == "pick":
        is_good &= votes.value == values.get(str(value))
        return tuple(int(np.sum(is_good & (votes.item == item))) for item in items)
    named = votes.value[on_item & is_good if question.kind == "strength" else on_item]
    return tuple(int(np.sum(named == values.get(str(option)))) for option in question.options)
