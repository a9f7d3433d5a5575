"""A newcomer earns standing by days of routed answers that established people then confirm.

Mere agreement would prove nothing, since a script can copy the scores that every shopper sees. So
an answer is held against the votes that came *after* it, and counts only as far as both depart in
the same direction from what could have been predicted at the time. docs/standing.md explains it.
"""

import math
from collections.abc import Collection, Mapping
from typing import NamedTuple

import numpy as np

from domain.learning.votes.knowledge import AttributeKnowledge
from domain.learning.votes.newcomers import NewcomerVotes
from domain.learning.votes.observations import Votes
from domain.numeric.arrays import Floats, Ints, Mask
from domain.numeric.groups import combined_key, find, group_sums, ratio

LEAST_DAYS = 3
#: This also keeps out whoever has yet to pass a further CAPTCHA, which halves their integrity.
LEAST_INTEGRITY = 0.8
#: A newcomer is tested once their answers on this many items have been confirmed or contradicted.
LEAST_ITEMS = 10
#: This is the chance that anyone at all passes the test by luck, however many try.
FALSE_ADMISSION = 0.01
#: A weaker correlation could come from a slightly better formula for the prediction.
LEAST_CORRELATION = 0.2
#: A newcomer's error may be this many times the prediction's, which leaves room for honest noise.
LARGEST_ERROR = 1.6
#: A formula that is fitted to a few votes seems more exact than it is.
LEAST_DEVIATION = 0.1
CALIBRATION_BINS = 10


class _Scores(NamedTuple):
    """Each row is a score for one value of one item. A single choice has a row for every value."""

    person: Ints
    item: Ints
    value: Ints
    score: Floats
    #: Rows of established people and of newcomers can be put into one sequence by this.
    order: Ints


class _Comparisons(NamedTuple):
    """Each row is a newcomer's score and the later votes' mean, both less the prediction.

    They are scaled so that a typical vote departs by 1 on any attribute, over all of its rows.
    """

    person: Ints
    item: Ints
    own: Floats
    later: Floats
    #: This is the row's share of that 1.
    variance: Floats


def progress_of_newcomers(
    attributes: Mapping[str, AttributeKnowledge],
    established: Mapping[str, Votes],
    newcomers: Mapping[str, NewcomerVotes],
    earned: Collection[int],
) -> dict[int, float]:
    """Returns how far each newcomer has come, from 0 to 1. At 1 they have earned their standing.

    Those who have `earned` theirs confirm nobody, so one script that got in cannot let in others.
    """
    routed = {
        key: votes[_first_votes(votes.votes, attributes[key]) & votes.is_routed]
        for key, votes in newcomers.items()
    }
    parts = [
        _compare(attributes[key], established[key], votes, earned)
        for key, votes in routed.items()
        if len(votes) and len(established[key])
    ]
    if not parts:
        return {}
    people, evidence = _evidence(_Comparisons(*map(np.concatenate, zip(*parts, strict=True))))
    person, day = (
        np.concatenate(column)
        for column in zip(*((one.votes.person, one.day) for one in routed.values()), strict=True)
    )
    place, is_compared = find(people, np.unique([person, day], axis=1)[0])
    days = group_sums(place[is_compared], None, len(people))
    progress = evidence * np.minimum(days / LEAST_DAYS, 1)
    return dict(zip(people.tolist(), progress.tolist(), strict=True))


def _evidence(rows: _Comparisons) -> tuple[Ints, Floats]:
    """Returns the people, and for each the share of the evidence that the test asks for."""
    people, person = np.unique(rows.person, return_inverse=True)
    # What a person knows of one item goes together, so each item is one observation.
    _, first, item = np.unique(
        combined_key(person, rows.item), return_index=True, return_inverse=True
    )

    def by_person(amounts: Floats | None, of: Ints = person) -> Floats:
        return group_sums(of, amounts, len(people))

    gains = group_sums(item, rows.own * rows.later, len(first))
    items, gain = by_person(None, person[first]), by_person(gains, person[first])
    # Where later votes nearly always fall on one side, the gains seen so far understate the risk.
    expected_squares = by_person(rows.own**2 * rows.variance)
    z = ratio(gain, np.sqrt(np.maximum(by_person(gains**2, person[first]), expected_squares)))
    correlation = ratio(gain, np.sqrt(by_person(rows.own**2) * by_person(rows.variance)))
    error = np.sqrt(ratio(by_person((rows.own - rows.later) ** 2), by_person(rows.variance)))
    candidates = max(int((items >= LEAST_ITEMS).sum()), 1)
    needed = 2 * math.log(candidates / FALSE_ADMISSION)
    shares = (
        np.maximum(z, 0) ** 2 / needed,
        correlation / LEAST_CORRELATION,
        items / LEAST_ITEMS,
        ratio(np.full(len(people), LARGEST_ERROR), error),
    )
    return people, np.clip(np.min(shares, axis=0), 0, 1)


def _compare(
    knowledge: AttributeKnowledge,
    established: Votes,
    newcomers: NewcomerVotes,
    earned: Collection[int],
) -> _Comparisons:
    """Compares each newcomer's score with the later votes on its cell, where there are any."""
    places = np.flatnonzero(_first_votes(established, knowledge) & (established.weight > 0))
    theirs = _as_scores(established[places], 2 * places + 1, knowledge)
    own = _as_scores(newcomers.votes, 2 * newcomers.established_before, knowledge)
    rows = _Scores._make(map(np.concatenate, zip(theirs, own, strict=True)))
    is_established = np.arange(len(rows.score)) < len(theirs.score)
    cell = rows.item * len(knowledge.attribute.values) + rows.value
    departure = rows.score - _predictions(knowledge, rows, cell, is_established)
    confirms = is_established & ~np.isin(rows.person, list(earned))
    later_votes, later_sum = _earlier_sums(cell, -rows.order, confirms, rows.score)
    is_compared = ~is_established & (later_votes > 0)
    later = (ratio(later_sum, later_votes) - (rows.score - departure))[is_compared]
    rows_a_vote = len(own.score) / len(newcomers)
    squares = np.sum(departure[is_established] ** 2) / max(len(places), 1)
    deviation = max(math.sqrt(squares), LEAST_DEVIATION)
    return _Comparisons(
        rows.person[is_compared],
        rows.item[is_compared],
        departure[is_compared] / deviation,
        later / deviation,
        np.full(len(later), 1 / rows_a_vote),
    )


def _predictions(
    knowledge: AttributeKnowledge, rows: _Scores, cell: Ints, is_established: Mask
) -> Floats:
    """Predicts an established person's score on each row's cell from what was public until then.

    That is the specifications, the earlier votes on the cell and on its item, and how this value
    is usually voted on. The formula is fitted to the established people's own votes.
    """
    prior = knowledge.parameters.prior.mean[rows.value, rows.item]
    if not is_established.any():
        return prior
    surprise = rows.score - prior
    on_cell, cell_sum = _earlier_sums(cell, rows.order, is_established, surprise)
    on_item, item_sum = _earlier_sums(rows.item, rows.order, is_established, surprise)
    features = np.column_stack(
        [
            np.ones(len(prior)),
            prior,
            _group_means(rows.value, surprise, is_established),
            cell_sum / (on_cell + 0.5),
            cell_sum / (on_cell + 3),
            item_sum / (on_item + 3),
        ]
    )
    slopes = np.linalg.lstsq(features[is_established], rows.score[is_established])[0]
    linear = features @ slopes
    # A straight line is off in one direction near the ends of the scale, which a script could use.
    cuts = np.quantile(linear[is_established], np.linspace(0, 1, CALIBRATION_BINS + 1)[1:-1])
    predictions: Floats = linear + _group_means(
        np.searchsorted(cuts, linear), rows.score - linear, is_established
    )
    return predictions


def _first_votes(votes: Votes, knowledge: AttributeKnowledge) -> Mask:
    """Marks each person's first vote on each cell. A changed vote may have followed the others."""
    question = [] if knowledge.attribute.choice == "single" else [votes.value]
    is_first = np.zeros(len(votes), bool)
    is_first[np.unique(combined_key(votes.person, votes.item, *question), return_index=True)[1]] = 1
    return is_first


def _as_scores(votes: Votes, order: Ints, knowledge: AttributeKnowledge) -> _Scores:
    if knowledge.attribute.choice == "multiple":
        return _Scores(votes.person, votes.item, votes.value, votes.score, order)
    row, value = np.indices((len(votes), len(knowledge.attribute.values))).reshape(2, -1)
    is_named = (votes.value[row] == value).astype(float)
    return _Scores(votes.person[row], votes.item[row], value, is_named, order[row])


def _earlier_sums(group: Ints, order: Ints, counts: Mask, amounts: Floats) -> tuple[Floats, Floats]:
    """Returns for each row how many earlier rows of its group count, and their amounts' sum.

    Rows of equal order are not earlier than each other.
    """
    sequence = np.lexsort((order, group))
    moments = combined_key(group, order - order.min())[sequence]
    group_start = np.searchsorted(group[sequence], group[sequence])
    own_start = np.searchsorted(moments, moments)
    running = np.zeros((2, len(group) + 1))
    running[:, 1:] = np.cumsum([counts[sequence], (counts * amounts)[sequence]], axis=1)
    sums = np.empty((2, len(group)))
    sums[:, sequence] = running[:, own_start] - running[:, group_start]
    return sums[0], sums[1]


def _group_means(group: Ints, amounts: Floats, counts: Mask) -> Floats:
    """Returns for each row the mean amount of the rows of its group that count."""
    size = int(group.max()) + 1
    return ratio(group_sums(group, amounts * counts, size), group_sums(group, counts, size))[group]
