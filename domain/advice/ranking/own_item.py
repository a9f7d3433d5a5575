"""This module serves a shopper who keeps their item, and wants only a companion for it."""

from dataclasses import replace as with_fields
from itertools import compress

import numpy as np
from msgspec.structs import replace

from domain.advice.kits.choosing import Kits
from domain.advice.kits.gear import adds_something, present_options
from domain.advice.kits.offers import Offers, with_kits
from domain.advice.kits.parts import Alternative, KitPart, alternatives, parts_of
from domain.advice.ranking.shortlist import Shortlist
from domain.advice.ranking.value import weighty_preferences
from domain.catalogue.pairings import NONE
from domain.learning.snapshot import Snapshot
from domain.numeric.arrays import Ints, Mask
from domain.search.wishes import Gear, Search


def offers_for_own_item(shortlist: Shortlist) -> Offers:
    """Leaves their companions out, since the question is what else they could have."""
    item = shortlist.owned[-1]
    gear = shortlist.search.gear
    brief = shortlist.offers.brief._replace(bare=False, gear=Gear(), paired=None, at_hand=gear)
    offers = with_kits(shortlist.snapshot, brief, free_item=item)
    assert offers.kits
    if (best := offers.kits.option[item]) != NONE and offers.kits.options.is_used[best]:
        # They would be buying used anyway, so its rivals get their used prices too.
        offers = with_kits(shortlist.snapshot, brief._replace(used_too=True), free_item=item)
    return with_fields(offers, renewed=item)


def parts_for_own_item(shortlist: Shortlist) -> list[KitPart]:
    """Returns the best companion with any adapter, unless it adds nothing or costs too much."""
    offers, item = offers_for_own_item(shortlist), shortlist.owned[-1]
    kits, budget = offers.kits, offers.brief.budget
    assert kits
    if kits.option[item] == NONE or (budget is not None and kits.total[item] > budget):
        return []
    if not _adds(shortlist, kits, [kits.option.item(item)])[0]:
        return []
    return parts_of(shortlist.snapshot, offers, item)


def best_companions(shortlist: Shortlist, most: int) -> list[Alternative]:
    """Returns the best that add to what they own, or the cheapest if the budget buys none."""
    snapshot, item, offers = shortlist.snapshot, shortlist.owned[-1], offers_for_own_item(shortlist)
    assert offers.kits
    found = alternatives(snapshot, offers, item, len(offers.kits.pairings.options_of(item)) + 1)
    found = list(compress(found, _adds(shortlist, offers.kits, [one.option for one in found])))
    found = [one for one in found if not one.lacks_an_essential] or found
    # A list is not padded with companions that miss a weighty preference which the first meets.
    for wish in weighty_preferences(shortlist) if found else ():
        if column := offers.kits.pairings.supplied.get(wish.attribute):
            meets = column.satisfies(wish)
            found = [one for one in found if meets[one.option] >= meets[found[0].option]]
    return found[:most]


def serving_already(shortlist: Shortlist) -> int | None:
    """Returns a companion of theirs to which the best one for their wishes would add nothing."""
    offers, item = offers_for_own_item(shortlist), shortlist.owned[-1]
    kits = offers.kits
    assert kits
    if kits.option[item] == NONE or not offers.brief.criteria:
        return None
    for own in _their_options(shortlist, kits)[:, None]:
        is_covered = not adds_something(kits.pairings, kits.option[[item]], own)[0]
        if is_covered and not kits.options.lacks_an_essential[own[0]]:
            return int(kits.pairings.companion[own[0]])
    return None


def _adds(shortlist: Shortlist, kits: Kits, options: list[int]) -> Mask:
    return adds_something(kits.pairings, np.array(options, int), _their_options(shortlist, kits))


def _their_options(shortlist: Shortlist, kits: Kits) -> Ints:
    """Returns the companions that they named, on their item, but for those that miss a must."""
    gear = shortlist.search.gear
    theirs = present_options(kits.pairings, gear, shortlist.owned[-1])
    return theirs[kits.options.is_allowed[theirs] & bool(gear.partners)]


def search_among_companions(snapshot: Snapshot, search: Search) -> Search:
    """Restates the wishes that bear on a companion for the companions' own advisor."""
    assert snapshot.partner
    ours, theirs = snapshot.definition, snapshot.partner.catalogue.definition
    assert ours.companion
    assert ours.budget
    assert theirs.budget
    keys = {key: key for key in ours.user_attributes}
    for key, supply in ours.companion.supplies.items():
        if key in theirs.attributes or not (supply.times or supply.over):
            keys[key] = key if key in theirs.attributes else supply.take
    keys[ours.budget.attribute] = theirs.budget.attribute
    wishes = tuple(
        replace(wish, attribute=keys.get(wish.attribute, wish.attribute))
        for wish in search.wishes
        if wish.attribute in keys or (wish.attribute in ours.companion.shared and wish.op == "=")
    )
    gear = Gear(search.gear.partners, search.gear.items[-1:])
    return Search(wishes, stretch=search.stretch, currency=search.currency, gear=gear).valid_in(
        theirs
    )
