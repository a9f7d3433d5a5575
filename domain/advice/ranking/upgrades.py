"""This module sets every item against the one that a shopper owns: is it a step up, or a spare?

Items are judged by themselves, since a companion could go on the shopper's own item too.
"""

from typing import NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from domain.advice.kits.owners import unmet_by_their_own
from domain.advice.ranking import default
from domain.advice.ranking.shortlist import Shortlist
from domain.advice.ranking.value import is_outdated
from domain.catalogue import criterion_fit
from domain.catalogue.criteria import DIRECTIONS, Criterion
from domain.catalogue.suitability import Suitability
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Floats, Ints, Mask

#: An upgrade has to gain this much on the shopper's own item, in units of one usual wish.
LEAST_UPGRADE = 0.03
#: A step up that gains less than this is no reason to stay with a system.
CLEAR_UPGRADE = 0.1
#: Companions that are worth more than this share of the budget are too much to leave behind.
MOST_LEFT_BEHIND = 1 / 3
#: An item is no lesser than theirs if it sells used for this share of what theirs does: in the same
#: class, one class below, or further. Makers name classes as they please, and age undoes them.
LEAST_WORTH = np.array([0.9, 0.9, 1.5])
#: Below this share it is far below theirs. For that, theirs counts as at most a few typical ones.
FAR_BELOW_WORTH, MOST_TYPICAL_WORTH = 0.6, 2.5
#: An item that gains this much on what they asked outright may be below theirs, but not far.
DECISIVE_GAIN = 0.3
#: A companion for their own item that takes less of the budget than this leaves room for an item.
MOST_FOR_A_COMPANION = 0.4
#: An amount is given up only if it falls by more than this share. Any lower grade is a loss.
NOTABLE_LOSS = 0.4


class OwnComparison(NamedTuple):
    """Each mask has an entry for each item."""

    is_a_step_up: Mask
    is_a_clear_step_up: Mask
    is_below: Mask
    is_far_below: Mask
    #: For each attribute that an owner would miss, these items give some of it up.
    losses: dict[str, Mask]
    #: This is how much better each item serves them than theirs does.
    gain: Floats


#: The ranking and several sentences need the same comparison, which lasts as long as its shortlist.
_COMPARISONS: WeakKeyDictionary[Shortlist, OwnComparison] = WeakKeyDictionary()


def is_an_upgrade(shortlist: Shortlist) -> Mask:
    """The shopper's own item counts too, where a new companion gives it an essential."""
    return against_their_own(shortlist).is_a_step_up | is_renewed(shortlist)


def is_renewed(shortlist: Shortlist) -> Mask:
    """Marks the shopper's own item, if it is offered with a new companion."""
    renewed = np.zeros(shortlist.snapshot.catalogue.size, bool)
    if shortlist.offers.renewed is not None:
        renewed[shortlist.offers.renewed] = True
    return renewed


def against_their_own(shortlist: Shortlist) -> OwnComparison:
    if shortlist not in _COMPARISONS:
        _COMPARISONS[shortlist] = _compared(shortlist)
    return _COMPARISONS[shortlist]


def _compared(shortlist: Shortlist) -> OwnComparison:
    snapshot, owned = shortlist.snapshot, shortlist.owned
    uses = [wish for wish in shortlist.criteria if _is_a_use(snapshot, wish)]
    for_wishes = _for_wishes(shortlist, shortlist.criteria)
    merit = for_wishes if uses else for_wishes + _for_any_use(snapshot)
    gain = merit - merit[owned].max()
    # All-round quality, such as being recent, breaks a tie but makes up for no loss.
    is_better = gain >= (0 if uses else LEAST_UPGRADE)
    gain = gain + _all_round_gain(shortlist)
    is_better &= gain >= LEAST_UPGRADE
    (is_below, is_far_below), losses = _below_in_class(shortlist), _losses(shortlist, uses)
    is_below = is_far_below | is_below & ~_gains_decisively(shortlist)
    is_lesser = np.logical_or.reduce([is_below, *losses.values()])
    is_better &= ~is_lesser & _brings_the_change(shortlist)
    if not (outdated := is_outdated(snapshot, bought_used=True))[owned[-1]]:
        is_better &= ~outdated
    is_clear = is_better & (gain >= CLEAR_UPGRADE)
    return OwnComparison(is_better, is_clear, is_below, is_far_below, losses, gain)


def _brings_the_change(shortlist: Shortlist) -> Mask:
    """Marks the items with what they asked for and theirs lacks, as far as any that fits has it."""
    brings = np.ones(shortlist.snapshot.catalogue.size, bool)
    for wish in unmet_by_their_own(shortlist.snapshot, shortlist.search):
        if wish.value not in DIRECTIONS:
            meets = brings & shortlist.column(wish.attribute).satisfies(wish)
            brings = meets if (meets & shortlist.mask).any() else brings
    return brings


def has_outgrown_their_system(shortlist: Shortlist) -> bool:
    """Tells whether every clear step up leaves their companions behind, at a bearable loss."""
    kits = shortlist.offers.kits
    if not (kits and kits.keeping and shortlist.owned) or shortlist.search.gear.wants_a_spare:
        return False
    budget = shortlist.offers.brief.budget or np.inf
    # Companions that are known only by their fitting may be worth any amount.
    if shortlist.search.gear.fittings or kits.keeping.worth > MOST_LEFT_BEHIND * budget:
        return False
    comparison, takes_theirs = (
        against_their_own(shortlist),
        kits.keeping.is_kept[kits.pairings.group_of],
    )
    is_clear = (comparison.is_a_clear_step_up | is_renewed(shortlist)) & shortlist.mask
    if not is_clear.any() or (is_clear & takes_theirs).any():
        return False
    # The change that they asked for is no reason to leave, if their system has it nearly as good.
    is_as_good = comparison.gain > comparison.gain[is_clear].max() - CLEAR_UPGRADE
    will_do = is_as_good & takes_theirs & _brings_the_change(shortlist) & shortlist.mask
    return not (shortlist.offers.brief.wants_a_change and will_do.any())


def could_replace_both(shortlist: Shortlist) -> bool:
    """Tells whether their item's new companion leaves most of the budget for a far better item."""
    kits, own, budget = (
        shortlist.offers.kits,
        shortlist.offers.renewed,
        shortlist.offers.brief.budget,
    )
    if not (kits and budget) or own is None or kits.total[own] > MOST_FOR_A_COMPANION * budget:
        return False
    comparison, merit = against_their_own(shortlist), np.append(kits.options.merit, -np.inf)
    is_as_well_equipped = merit[kits.option] >= merit[kits.option[own]] - CLEAR_UPGRADE
    is_far_better = comparison.is_a_step_up & (comparison.gain >= DECISIVE_GAIN)
    return bool((is_far_better & is_as_well_equipped & shortlist.mask).any())


def far_below(snapshot: Snapshot, item: int) -> Mask:
    """Marks the items that are no alternative to one: far cheaper, or with a notable loss."""
    all_round, prices = snapshot.definition.all_round, snapshot.prices
    below = np.zeros(snapshot.catalogue.size, bool)
    for key in all_round.kept if all_round else ():
        below |= _gives_up(snapshot, key, item)
    if prices:
        below |= prices.used < FAR_BELOW_WORTH * prices.used[item]
    return below


def is_a_class_in_name_only(snapshot: Snapshot, key: str, item: int, other: int) -> bool:
    """Tells whether the one of the higher class is so dated that it sells for less."""
    all_round, prices = snapshot.definition.all_round, snapshot.prices
    if not (all_round and prices and key == all_round.rank):
        return False
    return bool(_lead(snapshot, key, other)[item] * (prices.used[item] - prices.used[other]) < 0)


def shortfalls(shortlist: Shortlist) -> dict[str, Mask]:
    """Returns who falls short on each attribute on which an item should match their own."""
    snapshot, own = shortlist.snapshot, shortlist.owned[-1]
    keys = snapshot.definition.all_round.matched if snapshot.definition.all_round else []
    return {key: _lead(snapshot, key, own) < 0 for key in keys if not _is_limited(shortlist, key)}


def _gains_decisively(shortlist: Shortlist) -> Mask:
    """Someone who asks for a lighter item accepts a simpler one. A use alone does not say so."""
    stated = {wish.attribute for wish in shortlist.search.wishes if not wish.assumed}
    stated -= shortlist.snapshot.knowledge.keys()
    merit = _for_wishes(shortlist, [one for one in shortlist.criteria if one.attribute in stated])
    gains: Mask = merit - merit[shortlist.owned].max() >= DECISIVE_GAIN
    return gains


def _is_a_use(snapshot: Snapshot, wish: Criterion) -> bool:
    knowledge = snapshot.knowledge.get(wish.attribute)
    return bool(knowledge and knowledge.attribute.takes_several_wishes)


def _for_wishes(shortlist: Shortlist, wishes: list[Criterion]) -> Floats:
    snapshot, definition = shortlist.snapshot, shortlist.snapshot.definition
    merit = np.zeros(snapshot.catalogue.size)
    for wish in wishes:
        key, weight = wish.attribute, criterion_fit.weight(wish)
        if _is_a_use(snapshot, wish):
            weight *= criterion_fit.share_among(wish, wishes, definition)
            merit += weight * default.user_attribute_fit(snapshot.knowledge[key], wish)
        elif not (key in snapshot.knowledge or definition.is_budget(key)):
            column = snapshot.column(key)
            is_graded = column.attribute.type != "enum" or column.attribute.has_scale
            if is_graded and not definition.is_supplied(key):
                merit += weight * criterion_fit.product_attribute_fit(column, wish)
    return merit


@cached_until_refit
def _for_any_use(snapshot: Snapshot) -> Floats:
    """Someone who names no use may have any."""
    scores = [
        mode.score
        for knowledge in snapshot.knowledge.values()
        if knowledge.attribute.takes_several_wishes
        for mode in filter(None, knowledge.modes)
    ]
    mean: Floats = np.mean(scores, axis=0) if scores else np.zeros(snapshot.catalogue.size)
    return mean


def _all_round_gain(shortlist: Shortlist) -> Floats | float:
    snapshot = shortlist.snapshot
    if not ((quality := snapshot.all_round(priced=False)) and snapshot.definition.all_round):
        return 0.0
    gain: Floats = quality.score - quality.score[shortlist.owned].max()
    return snapshot.definition.all_round.weight * gain


def classes_below(shortlist: Shortlist) -> Ints:
    """Returns by how many classes each item is below their own, or 0 if that does not count."""
    snapshot, all_round = shortlist.snapshot, shortlist.snapshot.definition.all_round
    if not (all_round and all_round.rank) or _is_limited(shortlist, all_round.rank):
        return np.zeros(snapshot.catalogue.size, int)
    return np.nan_to_num(-_lead(snapshot, all_round.rank, shortlist.owned[-1])).astype(int)


def is_a_lesser_spare(shortlist: Shortlist) -> Mask:
    """Marks the items that are more than one class below their own, and sell for less."""
    prices, is_below = shortlist.snapshot.prices, classes_below(shortlist) > 1
    return is_below & (prices.used < prices.used[shortlist.owned[-1]]) if prices else is_below


def _below_in_class(shortlist: Shortlist) -> tuple[Mask, Mask]:
    """Tells which items are below the class of their own, and which of those are far below."""
    snapshot, own = shortlist.snapshot, shortlist.owned[-1]
    all_round, prices = snapshot.definition.all_round, snapshot.prices
    none = np.zeros(snapshot.catalogue.size, bool)
    if not (all_round and all_round.rank) or _is_limited(shortlist, all_round.rank):
        return none, none
    steps = classes_below(shortlist)
    if not prices or np.isnan(worth := prices.used.item(own)):
        return steps > 1, none
    least = worth * LEAST_WORTH[np.clip(steps, 0, len(LEAST_WORTH) - 1)]
    is_below = (steps >= 0) & (prices.used < least)
    if not prices.incomplete[own]:  # Its price includes what the others need a companion for.
        for key in all_round.kept[:1]:
            is_below &= ~(prices.incomplete & (_lead(snapshot, key, own) > 0))
    capped = min(worth, MOST_TYPICAL_WORTH * np.nanmedian(prices.used))
    return is_below, is_below & (prices.used < FAR_BELOW_WORTH * capped)


def _losses(shortlist: Shortlist, uses: list[Criterion]) -> dict[str, Mask]:
    """With uses, a loss counts only if one of them suffers from it."""
    snapshot, own = shortlist.snapshot, shortlist.owned[-1]
    keys = snapshot.definition.all_round.kept if snapshot.definition.all_round else []
    return {
        key: _gives_up(snapshot, key, own) & a_use_suffers(shortlist, uses, key)
        for key in keys
        if not _is_limited(shortlist, key)
    }


def a_use_suffers(shortlist: Shortlist, uses: list[Criterion], key: str) -> Mask:
    """Tells which items serve a use worse than theirs on an attribute. Without uses, any may."""
    suffers = np.full(shortlist.snapshot.catalogue.size, not uses)
    for match in (match for mode in _modes(shortlist.snapshot, uses) for match in mode.features):
        if match.criterion.attribute == key:
            suffers |= match.similarity < match.similarity[shortlist.owned[-1]]
    return suffers


def _gives_up(snapshot: Snapshot, key: str, own: int) -> Mask:
    column = snapshot.catalogue.columns[key]
    slack = NOTABLE_LOSS * abs(column.numbers.item(own)) * (column.attribute.type == "number")
    loses: Mask = _lead(snapshot, key, own) < -slack
    return loses


def _modes(snapshot: Snapshot, uses: list[Criterion]) -> list[Suitability]:
    known = ((snapshot.knowledge[use.attribute], use) for use in uses)
    return [mode for one, use in known for at in one.accepted(use) if (mode := one.modes[at])]


def _lead(snapshot: Snapshot, key: str, own: int) -> Floats:
    column = snapshot.catalogue.columns[key]
    lead: Floats = column.numbers - column.numbers[own]
    return -lead if column.attribute.metric == "LIB" else lead


def _is_limited(shortlist: Shortlist, key: str) -> bool:
    """Tells whether the shopper has chosen a value themselves, and so accepts the loss."""
    return any(wish.attribute == key and wish.op != ">=" for wish in shortlist.criteria)
