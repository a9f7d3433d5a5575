"""This module finds where one item differs from another, and how much that matters to a shopper."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from domain.advice.answers.opinions import purpose, vote_count
from domain.advice.answers.scales import better_way, versus
from domain.advice.answers.sentences import price_key, the, with_companion
from domain.advice.explanation.comparison import usual_weights
from domain.advice.explanation.contrast import NOTABLE_DIFFERENCE
from domain.advice.explanation.evidence import leading_mode
from domain.advice.explanation.prices import money
from domain.advice.explanation.variants import values_on_offer
from domain.advice.kits.offers import second_hand_attribute
from domain.advice.kits.parts import companion_of
from domain.advice.ranking.ranking import Ranking, Term
from domain.advice.ranking.safeguard import Safeguard
from domain.advice.ranking.upgrades import is_a_class_in_name_only
from domain.catalogue.criteria import Criterion
from domain.catalogue.items import Column
from domain.catalogue.pairings import NONE
from domain.catalogue.suitability import Suitability
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.text.wording import mid_sentence

#: A difference that moves the utility by less than this is no reason for a verdict.
LEAST_POINTS = 0.005
#: Two amounts are much the same if they are closer than this, in standard deviations.
LEAST_GAP = 0.25


class Difference(NamedTuple):
    """A difference is seen from the first of two items."""

    #: This is the product attribute, or "" for what people think.
    key: str
    #: This is 1 if the first item is better here, -1 if it is worse, and 0 if neither is.
    way: int
    #: This is about what it adds to the better item's utility, and 0 if no wish depends on it.
    points: float
    text: str


def differences(
    ranking: Ranking, item: int, other: int, terms: Sequence[Term] | None = None
) -> list[Difference]:
    """Returns the known differences, first those that matter most to the terms, or the ranking."""
    snapshot, definition = ranking.snapshot, ranking.snapshot.definition
    terms = ranking.terms if terms is None else terms
    points, usual = _points(ranking, terms, item, other), usual_weights(snapshot)
    wished = {criterion.attribute for criterion in ranking.shortlist.criteria}
    found = list(_in_opinion(ranking, terms, item, other))
    for key in definition.shown_attributes:
        column = ranking.shortlist.judged_column(key)
        gap = column.numbers.item(item) - column.numbers.item(other)
        if gap == 0 or math.isnan(gap):
            continue
        if key not in wished and _is_a_choice(ranking, key, item, other):
            continue
        if key not in wished and is_a_class_in_name_only(snapshot, key, item, other):
            continue
        earned = points[key] if abs(points[key]) >= LEAST_POINTS else 0
        if not earned and definition.is_supplied(key) and _both_have_kits(ranking, item, other):
            continue  # Either could have another companion, so only what the wishes need counts.
        if definition.is_budget(key):
            amount = money(ranking.shortlist, abs(gap))
            text = f"costs {amount} {'more' if gap > 0 else 'less'}"
        elif (earned and key in wished) or _is_notable(column, item, other):
            whole = with_companion(ranking, column, item) or with_companion(ranking, column, other)
            text = versus(column, item, other) + whole
        else:
            continue
        lead = earned or gap * better_way(snapshot, key)
        found.append(Difference(key, (lead > 0) - (lead < 0), abs(earned), text))
    minor = signs_of_age(snapshot) - wished
    return sorted(
        found, key=lambda one: (one.key in minor, -one.points, not one.way, -usual[one.key])
    )


def against_own_item(ranking: Ranking, item: int, own: int) -> list[Difference]:
    """Leaves out what a companion supplies, if the shopper's own item could take one too."""
    definition, pairings = ranking.snapshot.definition, ranking.snapshot.pairings
    takes_one = pairings and pairings.group_of[own] != NONE
    found = differences(ranking, item, own)
    return [one for one in found if not (takes_one and definition.is_supplied(one.key))]


def _is_a_choice(ranking: Ranking, key: str, item: int, other: int) -> bool:
    """That one is shown in red and the other in blue says nothing, if they come in both."""
    shortlist = ranking.shortlist
    if key not in shortlist.varying or (attribute := shortlist.column(key).attribute).has_scale:
        return False
    return any(values_on_offer(shortlist, one, attribute) for one in (item, other))


def deciding_attributes(ranking: Ranking, items: Sequence[int]) -> list[str]:
    """Returns the attributes on which one of the items is clearly better, the weightiest first."""
    found = [one for other in items[1:] for one in differences(ranking, items[0], other)]
    aged = signs_of_age(ranking.snapshot)
    found.sort(key=lambda one: -one.points)
    return list(dict.fromkeys(one.key for one in found if one.way and one.key not in {"", *aged}))


def advantages(ranking: Ranking, item: int, other: int, most: int = 3) -> list[str]:
    """Words what the item has over the other apart from its price, whether or not it is wished."""
    found = differences(ranking, item, other)
    extras = [one.text for one in found if is_an_extra(ranking, one, item)]
    return [*texts(found, 1, most, price_key(ranking)), *extras][:most]


def is_an_extra(ranking: Ranking, difference: Difference, holder: int) -> bool:
    """Tells whether this is a yes-or-no fact that holds for `holder`, and that nothing judges.

    A bare table does not say that "Safe for pets" is good, but it is what the item has to offer.
    """
    if difference.way or not difference.key:
        return False
    return ranking.shortlist.column(difference.key).at(holder) is True


def reasons(found: list[Difference]) -> list[str]:
    """Words the first item's main leads, of those that count in the ranking."""
    return texts([one for one in found if one.points], 1, 2)


@cached_until_refit
def signs_of_age(snapshot: Snapshot) -> frozenset[str]:
    """Returns the attributes that tell an item's age, which says less than what the item can do."""
    budget = snapshot.definition.budget
    if not (budget and budget.second_hand):
        return frozenset()
    return frozenset(filter(None, (second_hand_attribute(snapshot), budget.second_hand.year)))


def texts(
    found: list[Difference], way: int, most: int = 3, without: str | None = None
) -> list[str]:
    """Words the first few differences that go one way, leaving out the attribute `without`."""
    return [one.text for one in found if one.way == way and one.key != without][:most]


def _both_have_kits(ranking: Ranking, *items: int) -> bool:
    return all(companion_of(ranking.shortlist.offers, item) is not None for item in items)


def _is_notable(column: Column, item: int, other: int) -> bool:
    """Passes over amounts that are much the same, and free text, which nearly always differs."""
    if column.attribute.type != "number":
        return column.attribute.type != "text"
    return abs(column.standardised.item(item) - column.standardised.item(other)) >= LEAST_GAP


def _points(ranking: Ranking, terms: Sequence[Term], item: int, other: int) -> dict[str, float]:
    """Shares the gap in utility out among the product attributes."""
    points: dict[str, float] = defaultdict(float)
    for term in terms:
        source = term.source
        if isinstance(source, Criterion) and source.attribute not in ranking.snapshot.knowledge:
            points[source.attribute] += term.weight * (term.fit.item(item) - term.fit.item(other))
        elif mode := _mode_of(ranking, term, item):
            total = sum(match.weight for match in mode.features)
            for match in mode.features:
                lead = float(match.similarity[item]) - float(match.similarity[other])
                if not math.isnan(lead):
                    weight = match.weight * (2 if match.feature.essential else 1) / total
                    points[match.column.attribute.key] += term.weight * weight * lead
    return points


def _mode_of(ranking: Ranking, term: Term, item: int) -> Suitability | None:
    snapshot, source = ranking.snapshot, term.source
    if source == "all_round":
        return ranking.shortlist.all_round()
    if isinstance(source, Criterion) and source.op != "!=":
        mode = leading_mode(snapshot.knowledge[source.attribute], source, item)
        return mode and ranking.shortlist.rejudged(mode)
    return None


def _in_opinion(
    ranking: Ranking, terms: Sequence[Term], item: int, other: int
) -> Iterator[Difference]:
    """Yields the parts of the gap that no single specification accounts for."""
    snapshot, like = ranking.snapshot, ranking.shortlist.like
    for source, weight, fit in terms:
        lead = fit.item(item) - fit.item(other)
        way, higher, more = (1, "higher", "more") if lead > 0 else (-1, "lower", "less")
        if isinstance(source, Safeguard):
            if source.kind in ("essentials", "new", "native", "usual", "class", "rank", "spare"):
                continue  # The specifications say the same.
            if other in ranking.shortlist.owned:
                continue  # The other differences are the step up.
            text = mid_sentence(source.passed if lead > 0 else source.failed)
        elif source == "peers":
            text = f"rated {higher} by people with wishes like yours"
        elif source == "own":
            text = f"{more} to your taste, going by your stars"
        elif source == "choices":
            text = f"{more} like what other shoppers chose"
        elif source == "like" and like is not None:
            text = f"{more} like {the(ranking, like)}"
        elif isinstance(source, Criterion) and source.attribute in snapshot.knowledge:
            if not vote_count(snapshot, source, (item, other)):
                continue
            prior = snapshot.knowledge[source.attribute].estimate(source).prior
            expected = (prior.item(item) - prior.item(other)) * (-1 if source.op == "!=" else 1)
            # Votes are a reason only as far as they widen a lead, or turn it round.
            lead -= way * max(way * expected, 0)
            text = f"rated {higher} for {purpose(snapshot, source)}"
        else:
            continue
        if (points := way * weight * lead) >= NOTABLE_DIFFERENCE:
            yield Difference("", way, points, text)
