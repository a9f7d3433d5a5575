"""A ranking orders the items on a shortlist, and keeps the numbers that decide the order."""

from typing import Literal, NamedTuple

import numpy as np

from domain.advice.kits.offers import is_spending_limit
from domain.advice.ranking import (
    choice_term,
    default,
    featuristic,
    own_term,
    peer_term,
    peopleviews,
)
from domain.advice.ranking.method import Method
from domain.advice.ranking.safeguard import Safeguard
from domain.advice.ranking.safeguards import safeguards
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import criterion_fit
from domain.catalogue.criteria import Criterion
from domain.catalogue.items import Column
from domain.catalogue.similarity import near_copies, similarity_to_item
from domain.learning.snapshot import Snapshot, cached_by_criterion, cached_until_refit
from domain.numeric.arrays import Floats, Ints, to_mask

#: An item is marked down for resembling those of the best few that stand above it.
LEADING_ITEMS = 12
#: One exact copy costs this share of the greatest possible utility, and only a few copies count.
COPY_COST = 0.06
COPIES_COUNTED = 3
LIKENESS_WEIGHT = 3.0
#: Newcomers' votes can reorder this many of the first items, and bring no other in among them.
REORDERED_BY_NEWCOMERS = 10
_BELOW_DIAGONAL = np.tri(LEADING_ITEMS, k=-1, dtype=np.float32)


class Term(NamedTuple):
    """A term is one summand of the utility: its weight times each item's fit."""

    source: Criterion | Safeguard | Literal["all_round", "like", "choices", "peers", "own"]
    weight: float
    fit: Floats


class RankedItem(NamedTuple):
    """This is one entry of the ranked list."""

    item: int
    #: The score is the utility, less the markdown for resembling better items, plus the shift.
    score: float
    markdown: float = 0.0
    #: This is the better item that this one resembles most, if it was marked down.
    resembles: int | None = None
    newcomer_shift: float = 0.0


class Ranking:
    """A ranking holds each item's utility, which is the sum of its terms, and lists the best."""

    def __init__(self, shortlist: Shortlist) -> None:
        self.shortlist = shortlist
        self.snapshot = snapshot = shortlist.snapshot
        self.terms = _terms(shortlist)
        self.utility = np.zeros(snapshot.catalogue.size)
        for term in self.terms:
            self.utility += term.fit if term.weight == 1 else term.weight * term.fit
        #: This part of the utility puts the items that pass the safeguards before the others.
        self.precedence: Floats | float = 0.0
        most = sum(term.weight for term in self.terms)
        for safeguard, weight, passes in safeguards(shortlist, most, self._apart_from_price()):
            self.terms.append(Term(safeguard, weight, passes))
            self.precedence = self.precedence + weight * passes
        self.utility += self.precedence
        self._candidates = shortlist.mask.nonzero()[0]
        self._utilities = self.utility[self._candidates]

    def _apart_from_price(self) -> Floats:
        utility = self.utility
        for source, weight, fit in self.terms:
            if isinstance(source, Criterion) and is_spending_limit(source, self.snapshot):
                utility = utility - weight * fit
        return utility

    def top(self, limit: int) -> list[RankedItem]:
        """Returns the best items. An item's place does not depend on how many are asked for."""
        if self.shortlist.method is not Method.DEFAULT or not self.shortlist.count:
            return [RankedItem(item, self.utility.item(item)) for item in self.best(limit).tolist()]
        if not self.snapshot.vote_model.newcomers:
            return self._top_with_variety(limit)
        ranked = self._top_with_variety(max(limit, REORDERED_BY_NEWCOMERS + 1))
        return self._reordered_by_newcomers(ranked)[:limit]

    def _reordered_by_newcomers(self, ranked: list[RankedItem]) -> list[RankedItem]:
        """Shifts only the first items, since near-equal ones lie far apart in a long list."""
        first, rest = ranked[:REORDERED_BY_NEWCOMERS], ranked[REORDERED_BY_NEWCOMERS:]
        items, shifts = np.array([entry.item for entry in first]), np.zeros(len(first))
        for source, weight, _ in self.terms:
            if isinstance(source, Criterion) and source.attribute in self.snapshot.knowledge:
                knowledge = self.snapshot.knowledge[source.attribute]
                shifts += weight * default.newcomer_shifts(knowledge, source, items)
        if rest:  # Scores must not rise further down the list.
            shifts = np.maximum(shifts, [rest[0].score - entry.score for entry in first])
        shifted = [
            entry._replace(score=entry.score + shift, newcomer_shift=shift)
            for entry, shift in zip(first, shifts.tolist(), strict=True)
        ]
        return sorted(shifted, key=lambda entry: -entry.score) + rest

    def _top_with_variety(self, limit: int) -> list[RankedItem]:
        size = max(4 * limit, 2 * LEADING_ITEMS)
        while True:
            pool = self.best(size)
            utilities = self.utility[pool]
            copies = self._copies_of_leaders(pool)
            markdowns = self._markdowns(copies)
            scores = utilities - markdowns
            order = np.argsort(-scores, kind="stable")[:limit]
            # A markdown only lowers, so nothing outside the pool can pass what is now last.
            if size >= self.shortlist.count or scores[order[-1]] >= utilities[-1]:
                break
            size *= 4
        most_similar = pool[copies[order].argmax(axis=1)]
        columns = pool[order], scores[order], markdowns[order], most_similar
        rows = zip(*(column.tolist() for column in columns), strict=True)
        return [
            RankedItem(item, score, markdown, similar if markdown else None)
            for item, score, markdown, similar in rows
        ]

    def place_of(self, item: int) -> tuple[int, RankedItem]:
        """Returns the place, from 1, and the entry of an item, which must be on the shortlist."""
        for place, entry in enumerate(self.top(max(LEADING_ITEMS, REORDERED_BY_NEWCOMERS)), 1):
            if entry.item == item:
                return place, entry
        leaders = self.best(LEADING_ITEMS)
        pool = leaders if item in leaders else np.append(leaders, item)
        copies, at = self._copies_of_leaders(pool), int((pool == item).argmax())
        markdown, utility = self._markdowns(copies).item(at), self.utility.item(item)
        score, similar = utility - markdown, int(pool[copies[at].argmax()]) if markdown else None
        # A markdown only lowers, and by a bounded amount, so only those near the score need theirs.
        others = self._candidates[self._utilities >= score]
        others = others[~np.isin(others, leaders)]
        is_clear = self.utility[others] - COPIES_COUNTED * self._copy_cost() > score
        pool = np.concatenate((leaders, others[~is_clear]))
        utilities = self.utility[pool]
        scores = utilities - self._markdowns(self._copies_of_leaders(pool))
        wins_a_tie = (utilities > utility) | (utilities == utility) & (pool < item)
        is_above = ((scores > score) | (scores == score) & wins_a_tie) & (pool != item)
        return int(is_clear.sum() + is_above.sum()) + 1, RankedItem(item, score, markdown, similar)

    def _copy_cost(self) -> float:
        # Items that are found by their words differ in ways that their specifications do not show.
        words = self.snapshot.definition.word_attributes
        by_words = any(one.attribute in words for one in self.shortlist.criteria)
        if self.shortlist.method is not Method.DEFAULT or by_words:
            return 0
        graded = (term for term in self.terms if not isinstance(term.source, Safeguard))
        return COPY_COST * (sum(term.weight for term in graded if term.source != "choices") or 1)

    def _markdowns(self, copies: np.ndarray) -> Floats:
        counted: Floats = np.minimum(copies.sum(axis=1, dtype=float), COPIES_COUNTED)
        return self._copy_cost() * counted

    def _copies_of_leaders(self, pool: Ints) -> np.ndarray:
        copies = near_copies(self.snapshot.catalogue, pool, pool[:LEADING_ITEMS])
        leaders = copies.shape[1]
        copies[:leaders] *= _BELOW_DIAGONAL[:leaders, :leaders]
        return copies

    def best(self, limit: int) -> Ints:
        """Returns the best items by utility alone, with equal ones in the catalogue's order."""
        candidates, utilities = self._candidates, self._utilities
        if len(candidates) > max(limit, 256):
            cutoff = np.partition(utilities, -limit)[-limit]
            above, level = (utilities > cutoff).nonzero()[0], (utilities == cutoff).nonzero()[0]
            near = np.concatenate((above, level[: limit - len(above)]))
            candidates, utilities = candidates[near], utilities[near]
        return candidates[np.argsort(-utilities, kind="stable")[:limit]]


def wish_term(shortlist: Shortlist, criterion: Criterion) -> Term:
    """Returns a criterion's term for the items as they are offered, whether or not it is wished."""
    return Term(criterion, _weight(shortlist, criterion), _fit(shortlist, criterion))


def utility_gain(shortlist: Shortlist, criterion: Criterion) -> Floats:
    """Returns what one more wish would add to each item's utility, if no kit changed."""
    own = _weight(shortlist, criterion) * _fit(shortlist, criterion)
    slope_gain = choice_term.slope_gain(shortlist, criterion)
    return own if slope_gain is None else own + slope_gain


def _terms(shortlist: Shortlist) -> list[Term]:
    snapshot, method = shortlist.snapshot, shortlist.method
    terms = _wish_terms(shortlist)
    if shortlist.like is not None:
        terms.append(Term("like", LIKENESS_WEIGHT, _likeness(snapshot, shortlist.like)))
    all_round = shortlist.all_round()
    if method is Method.DEFAULT and all_round and snapshot.definition.all_round:
        terms.append(Term("all_round", snapshot.definition.all_round.weight, all_round.score))
    if method is Method.DEFAULT and snapshot.choice_model.choices and snapshot.items:
        found = choice_term.weight_and_fit(shortlist)
        terms.append(Term("choices", *found))
    if method is Method.DEFAULT and (weight := peer_term.weight(snapshot)):
        terms.append(Term("peers", weight, peer_term.fit(snapshot, tuple(shortlist.criteria))))
    wished = (term.weight for term in terms if isinstance(term.source, Criterion))
    if method is Method.DEFAULT and (own := own_term.weight_and_fit(snapshot, wished)):
        terms.append(Term("own", *own))
    if method is Method.PEERS:  # Here the peers filter, and their term is there to say so.
        peer_favourites = to_mask(shortlist.peer_favourites, snapshot.catalogue.size)
        terms.append(Term("peers", 0.0, peer_favourites.astype(float)))
    return terms


def _wish_terms(shortlist: Shortlist) -> list[Term]:
    criteria = shortlist.criteria
    if shortlist.method is Method.PEERS:
        fits = featuristic.weighted_fits(shortlist)
        return [Term(criterion, *fit) for criterion, fit in zip(criteria, fits, strict=True)]
    return [wish_term(shortlist, one) for one in criteria]


def _weight(shortlist: Shortlist, criterion: Criterion) -> float:
    snapshot, method = shortlist.snapshot, shortlist.method
    choice_model = snapshot.choice_model
    if method is Method.DEFAULT:
        share = criterion_fit.share_among(criterion, shortlist.criteria, snapshot.definition)
        learned = choice_model.weights.get(criterion.attribute, 1)
        return criterion_fit.weight(criterion) * share * learned
    return peopleviews.weight(criterion, choice_model.published.get(method, {}))


def _fit(shortlist: Shortlist, criterion: Criterion) -> Floats:
    snapshot, method = shortlist.snapshot, shortlist.method
    if criterion.attribute not in snapshot.knowledge:
        fit = _product_fit(snapshot, criterion, method, shortlist.column(criterion.attribute))
        if method is Method.DEFAULT:
            fit = shortlist.with_companions(criterion, fit)
        if not snapshot.definition.is_supplied(criterion.attribute):
            return fit
        return np.where(shortlist.left_to_their_own(criterion), 1.0, fit)
    fit = _opinion_fit(snapshot, criterion, method)
    return shortlist.as_offered(criterion, fit) if method is Method.DEFAULT else fit


@cached_by_criterion
def _opinion_fit(snapshot: Snapshot, criterion: Criterion, method: Method) -> Floats:
    knowledge = snapshot.knowledge[criterion.attribute]
    if method is Method.DEFAULT:
        return default.user_attribute_fit(knowledge, criterion)
    return peopleviews.user_attribute_fit(knowledge, criterion, method)


@cached_until_refit
def _product_fit(
    snapshot: Snapshot, criterion: Criterion, method: Method, column: Column
) -> Floats:
    if method is Method.DEFAULT:
        return criterion_fit.product_attribute_fit(column, criterion)
    return peopleviews.product_attribute_fit(column, criterion)


@cached_until_refit
def _likeness(snapshot: Snapshot, item: int) -> Floats:
    return similarity_to_item(snapshot.catalogue, item)
