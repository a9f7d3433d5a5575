"""This module tells which items are outdated, and which are the cheapest that will do."""

import numpy as np

from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import DIRECTIONS, USUAL_IMPORTANCE, Criterion, can_be_must
from domain.catalogue.criteria_syntax import read_condition
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Mask

#: An item is among the cheapest if it costs at most this many times the cheapest that will do.
NEAR_THE_CHEAPEST = 1.15


@cached_until_refit
def is_outdated(snapshot: Snapshot) -> Mask:
    definition, found = snapshot.definition, np.zeros(snapshot.catalogue.size, bool)
    for signs in definition.all_round.outdated if definition.all_round else ():
        conditions = (read_condition(sign, definition) for sign in signs)
        found |= np.all([snapshot.column(c.attribute).satisfies(c) for c in conditions], axis=0)
    return found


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
