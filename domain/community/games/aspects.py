"""An aspect is one fact about a few items, with how much it does for a request."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np

from domain.advice.explanation.claims import wished_modes
from domain.advice.ranking.ranking import Ranking
from domain.catalogue.criteria import Criterion
from domain.catalogue.items import Column
from domain.catalogue.suitability import FeatureMatch, Suitability
from domain.community.games.remarks import meets, range_ends, stated

#: An item has an edge on another if it is this much better on an aspect, or this much cheaper.
EDGE, CHEAPER = 0.12, 0.92
#: A fact that the request does not call for still breaks ties between the others.
UNWISHED_WEIGHT = 0.01


@dataclass(eq=False)
class Aspect:
    """Its merits run from 0 to 1, by item. An item has none if the aspect does not judge it."""

    column: Column
    is_price: bool = False
    #: This is the other end of the range, if the fact is one end of a range.
    other_end: Column | None = None
    #: Every item meets a must. On a preference, any difference counts.
    is_wished: bool = False
    is_preferred: bool = False
    #: This is its share of the ranking, which is 0 if the request does not call for it.
    weight: float = 0.0
    merits: dict[int, float] = field(default_factory=dict)
    #: These are the features of the wished uses that rest on this fact.
    features: list[FeatureMatch] = field(default_factory=list)
    _leads: dict[tuple[int, int], float] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.column.attribute.key

    def lead(self, item: int, other: int) -> float:
        """Returns how far the item has an edge on the other, or 0 if it has none."""
        if (lead := self._leads.get((item, other))) is None:
            lead = self._leads[item, other] = self._lead(item, other)
        return lead

    def _lead(self, item: int, other: int) -> float:
        if self.is_price:
            own, theirs = self.column.numbers.item(item), self.column.numbers.item(other)
            return 1 - own / theirs if 0 <= own < CHEAPER * theirs else 0.0
        if item not in self.merits or other not in self.merits:
            return 0.0
        gap = self.merits[item] - self.merits[other]
        is_edge = gap > 0 if self.is_preferred else gap >= EDGE
        return gap if is_edge and self.column.at(item) != self.column.at(other) else 0.0

    def fact(self, item: int) -> str:
        return stated(self.column, item, self.other_end)

    def gain(self, item: int, other: int) -> float:
        """Returns what the aspect does for the item against the other, which may be negative."""
        return (self.weight or UNWISHED_WEIGHT) * (self.lead(item, other) - self.lead(other, item))

    def deciding(self, better: int, worse: int) -> FeatureMatch | None:
        """Returns the feature that the one item meets, and on which it gains most on the other."""
        gaining = [one for one in self.features if meets(one, better) and one.similarity[worse] < 1]
        return max(
            gaining, key=lambda one: one.weight * (1 - float(one.similarity[worse])), default=None
        )


def aspects_of(ranking: Ranking, items: Sequence[int]) -> list[Aspect]:
    """Returns the aspects that bear on the request, judged as the ranking judges them.

    If a wished use has a mode, those are its features, the wishes and the price. Otherwise they are
    all the facts that shoppers see.
    """
    shortlist, definition = ranking.shortlist, ranking.snapshot.definition
    aspects = {
        key: Aspect(shortlist.judged_column(key), definition.is_budget(key))
        for key, attribute in definition.shown_attributes.items()
        if attribute.type != "text"
    }
    for key, other in ranking.snapshot.catalogue.index(range_ends).items():
        if key in aspects:
            aspects[key].other_end = shortlist.judged_column(other)
    judged: dict[str, list[tuple[float, list[float]]]] = {}
    at = np.array(items)
    for term in ranking.terms:
        if isinstance(term.source, Criterion) and (aspect := aspects.get(term.source.attribute)):
            aspect.is_wished = True
            aspect.is_preferred |= not term.source.must
            judged.setdefault(aspect.key, []).append((term.weight, term.fit[at].tolist()))
    for weight, mode, is_use in _modes(ranking, items[0]):
        weights = [one.weight * (1 + one.feature.essential) for one in mode.features]
        for match, own in zip(mode.features, weights, strict=True):
            if aspect := aspects.get(match.column.attribute.key):
                aspect.features += [match] * is_use
                share = weight * own / sum(weights)
                if not aspect.is_preferred:
                    judged.setdefault(aspect.key, []).append((share, match.similarity[at].tolist()))
    if any(aspect.features for aspect in aspects.values()):
        aspects = {k: a for k, a in aspects.items() if a.features or a.is_wished or a.is_price}
    for key, aspect in aspects.items():
        aspect.weight = sum(weight for weight, _ in judged.get(key, ()))
        _judge(aspect, judged.get(key) or _by_direction(aspect.column, items), items)
    return list(aspects.values())


def _modes(ranking: Ranking, item: int) -> Iterator[tuple[float, Suitability, bool]]:
    """Yields each mode in the ranking with its weight, and whether it is a wished one."""
    weights = {term.source: term.weight for term in ranking.terms}
    wished = [(weights[criterion], mode, True) for criterion, mode in wished_modes(ranking, item)]
    yield from wished
    if not wished and "all_round" in weights and (all_round := ranking.shortlist.all_round()):
        yield weights["all_round"], all_round, False


def _by_direction(column: Column, items: Sequence[int]) -> list[tuple[float, list[float]]]:
    if column.attribute.metric not in ("LIB", "MIB"):
        return []
    places = column.percentiles[list(items)]
    return [(1.0, (places if column.attribute.metric == "MIB" else 1 - places).tolist())]


def _judge(aspect: Aspect, scores: list[tuple[float, list[float]]], items: Sequence[int]) -> None:
    """Gives each item the weighted mean of those of its scores that are not NaN."""
    for place, item in enumerate(items if scores else ()):
        own = [(weight, row[place]) for weight, row in scores if row[place] >= 0 and weight]
        if own and aspect.column.known[item]:
            aspect.merits[item] = sum(w * score for w, score in own) / sum(w for w, _ in own)


def telling(aspects: Sequence[Aspect], items: Sequence[int], most: int) -> list[Aspect]:
    """Returns the aspects other than the price that set the items apart, the weightiest first.

    What the first item most has over each other, and each over it, is always among them.
    """
    differing = [
        aspect
        for aspect in aspects
        if not aspect.is_price
        and sum(aspect.column.known[item] for item in items) > len(items) / 2
        and (aspect.is_preferred or len({aspect.column.at(item) for item in items}) > 1)
    ]
    duels = [pair for other in items[1:] for pair in ((items[0], other), (other, items[0]))]
    gains = {one.key: [one.gain(*duel) for duel in duels] for one in differing}
    differing.sort(key=lambda one: (not one.is_preferred, -max(gains[one.key]), -one.weight))
    chosen = {one.key for one in differing if one.is_preferred}
    for place in range(len(duels) if differing else 0):
        best = max(gains, key=lambda key: gains[key][place])
        chosen |= {best} if gains[best][place] > 0 else set()
    for one in differing:
        # A fact that favours none of them only fills a card that would be nearly empty.
        room = most if any(gains[one.key]) else most - 1
        chosen |= {one.key} if len(chosen) < room else set()
    # The rivals' cards must not read alike either.
    apart = [one.key for one in differing if one.fact(items[-1]) != one.fact(items[-2])]
    chosen |= set() if chosen & set(apart) else set(apart[:1])
    return [one for one in differing if one.key in chosen]
