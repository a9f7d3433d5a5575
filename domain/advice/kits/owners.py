"""This module works out what an owner's wishes and item imply, beyond what they have listed."""

from dataclasses import replace

import numpy as np

from domain.advice.kits.choosing import Brief, Kits
from domain.advice.kits.gear import positions_of, present_options
from domain.advice.kits.merits import everyday_option
from domain.catalogue.criteria import DIRECTIONS, MOST_IMPORTANT, Criterion
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.pairings import NONE, Pairings
from domain.learning.snapshot import Snapshot
from domain.numeric.arrays import Ints, Mask
from domain.search.wishes import Gear, Search


def unmet_by_their_own(
    snapshot: Snapshot, search: Search, assumed: bool = False
) -> list[Criterion]:
    """Returns the stated, or else the assumed, wishes that only another item can meet."""
    definition, owned = snapshot.definition, positions_of(search.gear.items, snapshot.catalogue)
    if not owned:
        return []
    keys = {wish.attribute for wish in search.wishes if wish.assumed == assumed}
    keys &= definition.product_attributes.keys()
    if definition.budget and (used := definition.budget.second_hand):
        keys -= {read_condition(used.when, definition).attribute}
    return [
        wish
        for wish in search.criteria(definition)
        if wish.attribute in keys
        and not (definition.is_budget(wish.attribute) or definition.is_supplied(wish.attribute))
        and (
            wish.value in DIRECTIONS
            or not snapshot.column(wish.attribute).satisfies(wish)[owned[-1]]
        )
    ]


def wants_a_change(snapshot: Snapshot, search: Search) -> bool:
    """Of what is only assumed, just the weightiest counts, such as a complaint about their item."""
    assumed = unmet_by_their_own(snapshot, search, assumed=True)
    wishes = unmet_by_their_own(snapshot, search)
    wishes += [one for one in assumed if one.importance == MOST_IMPORTANT]
    return any(one.value not in DIRECTIONS for one in wishes)


def presumed_options(snapshot: Snapshot, pairings: Pairings, gear: Gear, item: int) -> Ints:
    """As `present_options`, with the everyday companion where the item is sold with none."""
    theirs = present_options(pairings, gear, item)
    return theirs if len(theirs) or gear.partners else everyday_option(snapshot, pairings, item)


def making_do(snapshot: Snapshot, kits: Kits, brief: Brief) -> tuple[Kits, Mask]:
    """An owner who names no companion still has one, which items like theirs can use.

    If that does the job, such an item is offered alone where the budget leaves room for no other.
    """
    gear, pairings, options = brief.gear, kits.pairings, kits.options
    owned = positions_of(gear.items, snapshot.catalogue)
    could = np.zeros(snapshot.catalogue.size, bool)
    if not owned or gear.partners or gear.fittings or brief.bare:
        return kits, could
    theirs = presumed_options(snapshot, pairings, gear, owned[-1])
    if not (options.is_allowed & ~options.lacks_an_essential)[theirs].any():
        return kits, could
    could = (pairings.group_of == pairings.group_of[owned[-1]]) & ~np.isnan(kits.base)
    could[owned] = False
    if brief.paired:
        could[positions_of(brief.paired[:1], snapshot.catalogue)] = False
    is_alone = could & (kits.cheapest > (brief.budget or np.inf))
    kits = replace(
        kits,
        option=np.where(is_alone, NONE, kits.option),
        in_bundle=kits.in_bundle & ~is_alone,
        total=np.where(is_alone, np.nan, kits.total),
        cheapest=np.where(could, kits.base, kits.cheapest),
    )
    return kits, is_alone
