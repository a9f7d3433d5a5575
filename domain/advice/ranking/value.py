"""This module tells which items are outdated, worth a budget, or the cheapest that will do."""

import numpy as np

from domain.advice.kits.offers import is_spending_limit, second_hand_attribute
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import DIRECTIONS, USUAL_IMPORTANCE, Criterion, can_be_must
from domain.catalogue.criteria_syntax import read_condition
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Floats, Mask

#: An item is among the cheapest if it costs at most this many times the cheapest that will do.
NEAR_THE_CHEAPEST = 1.15
#: Without a budget, this share of the items that will do are at a usual price, or are cheap.
USUAL_SHARE, CHEAP_SHARE = 0.5, 0.25
#: Utilities that differ by less than this differ only by rounding.
_TIE = 1e-6


@cached_until_refit
def is_outdated(snapshot: Snapshot, bought_used: bool = False) -> Mask:
    """A list of signs that says that the item is still sold new is about buying it new."""
    definition, found = snapshot.definition, np.zeros(snapshot.catalogue.size, bool)
    for signs in definition.all_round.outdated if definition.all_round else ():
        conditions = [read_condition(sign, definition) for sign in signs]
        if bought_used and any(c.attribute == second_hand_attribute(snapshot) for c in conditions):
            continue
        found |= np.all([snapshot.column(c.attribute).satisfies(c) for c in conditions], axis=0)
    return found


def worth_the_budget(shortlist: Shortlist, utility: Floats) -> Mask | None:
    """Marks the items that use the budget, and beat the best that does not in some way.

    A price is no merit, so an item that is only dearer does not pass.
    """
    snapshot, kits, prices = shortlist.snapshot, shortlist.offers.kits, shortlist.snapshot.prices
    limits = [float(one.value) for one in shortlist.criteria if is_spending_limit(one, snapshot)]
    # An owner who keeps good companions is held to a step up instead, whatever that costs.
    is_equipped = shortlist.owned and kits and kits.keeping and not kits.keeping.is_minor
    if not (prices and limits) or is_equipped or wants_the_cheapest(shortlist):
        return None
    least = min(prices.budget.expected_share * min(limits), prices.budget.expected_most or np.inf)
    passes: Mask = shortlist.column(prices.budget.attribute).numbers >= least
    if shortlist.offers.renewed is not None:
        passes[shortlist.offers.renewed] = True
    cheap = (shortlist.mask & ~passes).nonzero()[0]
    if len(cheap) and shortlist.offers.renewed is None and (quality := shortlist.all_round()):
        assert snapshot.definition.all_round
        best = cheap[utility[cheap].argmax()]
        for_wishes = utility - snapshot.definition.all_round.weight * quality.score
        passes &= (quality.score >= quality.score[best]) | (for_wishes > for_wishes[best] + _TIE)
    return passes if least else None


def at_a_usual_price(shortlist: Shortlist, is_equipped: Mask) -> Mask | None:
    """Marks the items that someone who names no budget would expect, of those that will do."""
    snapshot, prices = shortlist.snapshot, shortlist.snapshot.prices
    if not (prices and prices.budget.expected_share) or shortlist.search.gear:
        return None
    wished = [one for one in shortlist.criteria if snapshot.definition.is_budget(one.attribute)]
    if any(one.value != "low" for one in wished) or _asks_for_the_top(shortlist):
        return None
    paid = shortlist.column(prices.budget.attribute)
    will_do = shortlist.mask & is_equipped & paid.known
    if not shortlist.search.stretch and (will_do & ~prices.second_hand).any():
        will_do &= ~prices.second_hand
    if not len(usual := np.sort(paid.numbers[will_do])):
        return None
    passes: Mask = paid.numbers <= usual[int(len(usual) * (CHEAP_SHARE if wished else USUAL_SHARE))]
    return passes


def _asks_for_the_top(shortlist: Shortlist) -> bool:
    """An expert, or someone who wants the top of a scale of grades, expects to pay for it."""
    attributes = shortlist.snapshot.definition.attributes
    uses = shortlist.snapshot.definition.user_attributes
    return any(
        [one.value] == attributes[one.attribute].values[-1:]
        for one in shortlist.criteria
        if one.op == ">="
        or (one.attribute in uses and not uses[one.attribute].takes_several_wishes)
    )


def weighty_preferences(shortlist: Shortlist) -> list[Criterion]:
    """Returns the preferences that count more than usual, and that an item meets or misses."""
    attributes = shortlist.snapshot.definition.product_attributes
    return [
        one
        for one in shortlist.criteria
        if not one.must
        and (one.importance or USUAL_IMPORTANCE) > USUAL_IMPORTANCE
        and one.attribute in attributes
        and can_be_must(attributes[one.attribute], one.op)
        and one.value not in DIRECTIONS
    ]


def wants_the_cheapest(shortlist: Shortlist) -> bool:
    is_budget = shortlist.snapshot.definition.is_budget
    return any(
        is_budget(one.attribute) and one.value == "low" and (one.importance or 0) > USUAL_IMPORTANCE
        for one in shortlist.criteria
    )


def among_the_cheapest(shortlist: Shortlist, is_equipped: Mask) -> Mask:
    """Marks the cheapest of the sound items that have the essentials and what matters most."""
    prices, will_do = shortlist.snapshot.prices, shortlist.mask
    assert prices
    paid = shortlist.column(prices.budget.attribute)
    tests = [paid.known, is_equipped]
    tests += [shortlist.column(w.attribute).satisfies(w) for w in weighty_preferences(shortlist)]
    if all_round := shortlist.all_round():
        tests.append(~all_round.lacks_an_essential)
    if not shortlist.search.stretch:
        tests.append(~prices.second_hand)
    for passes in tests:
        will_do = will_do & passes if (will_do & passes).any() else will_do
    cheapest: Mask = will_do & (paid.numbers <= NEAR_THE_CHEAPEST * paid.numbers[will_do].min())
    return cheapest
