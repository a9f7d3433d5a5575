"""This module chooses every item's companion at once, within what the budget leaves for it.

Each group's options are sorted by price, and kept if they beat all cheaper ones. An item then needs
one binary search, so the work grows with the items plus the options, and not with their product.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from domain.advice.beginners import is_a_beginner
from domain.advice.kits.gear import Keeping, keeping, options_at_hand
from domain.advice.kits.merits import merits
from domain.catalogue.criteria import Criterion
from domain.catalogue.pairings import NONE, Pairings
from domain.learning.snapshot import Snapshot
from domain.numeric.arrays import Floats, Ints, Mask, to_mask
from domain.search.wishes import Gear

#: An option loses this much merit for costing the whole budget, so equals go to the cheaper one.
COST_OF_THE_BUDGET = 0.1
#: It loses this much for being sold only used, to someone who buys new.
USED_ONLY_COST = 0.3
#: It loses a little for an adapter. An older system is a last resort, except as a bargain.
ADAPTER_COST, LEGACY_COST = 0.08, 1.0
#: It loses this much for lacking an essential, and gains as much for being the shopper's own.
LACKING_COST = OWNED_BONUS = 0.4
#: A companion of theirs that is worth little gains less, and so gives way to a much better one.
MINOR_OWNED_BONUS = 0.2
#: Someone who has the item already may spend this many times the usual cost on its companion.
ON_THEIR_OWN_ITEM = 1.5
#: Money is compared with this tolerance, because sums of cents are not exact.
_TOLERANCE = 1e-6


class Brief(NamedTuple):
    """A brief is the part of a search that decides the kits."""

    bare: bool
    used_too: bool
    criteria: tuple[Criterion, ...] = ()
    budget: float | None = None
    gear: Gear = Gear()
    paired: tuple[int, int] | None = None
    #: This gear is left out of the kits, but a new companion need not repeat what it does.
    at_hand: Gear = Gear()
    #: The shopper refuses what is sold only used, and means the whole kit.
    new_only: bool = False
    #: They have asked for something that their own item lacks, and no companion supplies.
    wants_a_change: bool = False
    #: The paired companion is bought used, though the rest is new.
    is_paired_used: bool = False


class Options(NamedTuple):
    """This holds each option's price and merit for one brief."""

    #: The price includes the option's adapter, unless the shopper needs that anyway.
    price: Floats
    #: This is what the companion alone costs, which is nothing if the shopper owns it.
    companion_price: Floats
    is_used: Mask
    is_owned: Mask
    merit: Floats
    #: No other option of the group meets more of the musts.
    is_allowed: Mask
    is_for_sale: Mask
    lacks_an_essential: Mask
    is_unusual: Mask


@dataclass(frozen=True, eq=False)
class Kits:
    """This holds each item's chosen option, or NONE, and what the kit costs."""

    pairings: Pairings
    options: Options
    keeping: Keeping | None
    adapter_prices: Floats
    option: Ints
    in_bundle: Mask
    #: This is the item's own price, with the adapter for the shopper's companions.
    base: Floats
    #: This is the price of its bundle with that adapter, or NaN.
    bundles: Floats
    #: This is what its companion may cost.
    room: Floats
    #: These are NaN where an item has no option.
    total: Floats
    cheapest: Floats


def adapter_prices(pairings: Pairings, used_too: bool) -> Floats:
    """Returns each adapter's price, and a last entry of 0 for no adapter."""
    adapters = pairings.rules.adapters
    return np.array([*((used_too and one.used_price) or one.price for one in adapters), 0.0])


def choose(snapshot: Snapshot, brief: Brief, own_prices: Floats, bundles: Floats) -> Kits:
    """`own_prices` is what each item costs alone, and `bundles` what it costs in its bundle."""
    pairings = snapshot.pairings
    assert pairings
    groups, adapters = pairings.group_of, adapter_prices(pairings, brief.used_too)
    assert snapshot.partner
    assert snapshot.partner.prices
    kept = keeping(pairings, brief.gear, snapshot.partner.prices.market(True).bare.numbers)
    keeping_cost = adapters[kept.adapter[groups]] if kept else 0.0
    base, bundles = own_prices + keeping_cost, bundles + keeping_cost
    options, rate = _options(snapshot, pairings, brief, kept, adapters)
    if brief.budget is None:
        assert snapshot.prices
        usual = pairings.rules.usual_cost * snapshot.prices.usual.bare.numbers
        usual = np.where(own_prices == 0, ON_THEIR_OWN_ITEM * usual, usual)
        usual += np.inf if _asks_for_the_best(pairings, brief.criteria) else 0
        room = np.fmax(usual, _least_adequate(pairings, options)[groups])
    else:
        room = brief.budget - base
    option, cheapest = _best_within(pairings, options, room)
    prices = np.append(options.price, np.nan)
    total, least = base + prices[option], base + prices[cheapest]
    merit = np.append(options.merit, -np.inf)
    is_offered = np.append(options.is_allowed, False)[pairings.bundled] & ~np.isnan(bundles)
    least = np.fmin(least, np.where(is_offered, bundles, np.nan))
    gain = merit[pairings.bundled] - np.where(option == NONE, 0, merit[option])
    gain -= rate * (bundles - base - np.nan_to_num(prices)[pairings.bundled])
    limit = np.inf if brief.budget is None else brief.budget + _TOLERANCE
    is_better = np.where(total <= limit, (gain > 0) & (bundles <= limit), ~(total <= bundles))
    in_bundle = is_offered & is_better
    option = np.where(in_bundle, pairings.bundled, option)
    total = np.where(in_bundle, bundles, total)
    if (paired := _paired(pairings, brief)) and options.is_for_sale[paired[1]]:
        item, option[item] = paired
        alone = base[item] + prices[option[item]]
        in_bundle[item] = option[item] == pairings.bundled[item] and bundles[item] < alone
        total[item] = least[item] = bundles[item] if in_bundle[item] else alone
    total, least = total.round(2), least.round(2)
    return Kits(
        pairings, options, kept, adapters, option, in_bundle, base, bundles, room, total, least
    )


def _options(
    snapshot: Snapshot, pairings: Pairings, brief: Brief, kept: Keeping | None, adapters: Floats
) -> tuple[Options, float]:
    """Returns the options, and the merit that one unit of money costs."""
    partner, companion, group = snapshot.partner, pairings.companion, pairings.group
    assert partner
    assert partner.prices
    market = partner.prices.market(brief.used_too)
    owned = kept.owned if kept else np.zeros(len(group), bool)
    own_price = np.where(owned, 0.0, market.bare.numbers[companion])
    is_used = market.is_used[companion] & ~owned
    if brief.is_paired_used and (paired := _paired(pairings, brief)):
        used, at = partner.prices.market(True), paired[1]
        own_price[at], is_used[at] = used.bare.numbers[companion[at]], used.is_used[companion[at]]
    needs_adapter = pairings.adapter != NONE
    if kept:
        needs_adapter &= pairings.adapter != kept.adapter[group]
    price = own_price + needs_adapter * adapters[pairings.adapter]
    in_stock = to_mask(partner.catalogue.available, partner.catalogue.size)[companion]
    if brief.new_only:
        in_stock &= ~partner.prices.second_hand[companion]
    is_for_sale = ~np.isnan(price) & (owned | in_stock & ~pairings.is_makeshift[pairings.adapter])
    theirs = options_at_hand(pairings, brief.at_hand or brief.gear)
    score, missed, lacking, is_unusual = merits(
        snapshot, partner, pairings, brief.criteria, theirs, is_an_addition=bool(brief.at_hand)
    )
    fewest = np.full(len(pairings.models), len(brief.criteria))
    np.minimum.at(fewest, group[is_for_sale], missed[is_for_sale])
    is_allowed = (missed <= fewest[group]) & (owned | _buys(pairings, brief, kept, lacking)[group])
    rate = COST_OF_THE_BUDGET / max(brief.budget or market.bare.most, 1)
    bonus = MINOR_OWNED_BONUS if kept and kept.is_minor else OWNED_BONUS
    merit = score - rate * np.nan_to_num(price) + bonus * owned
    merit -= LACKING_COST * lacking
    merit -= ADAPTER_COST * (needs_adapter & ~owned)
    if not brief.used_too or is_a_beginner(snapshot, brief.criteria):
        merit -= LEGACY_COST * (needs_adapter & ~owned & pairings.is_legacy[pairings.adapter])
    merit -= USED_ONLY_COST * (is_used & (not brief.used_too))
    flags = is_allowed, is_for_sale, lacking, is_unusual
    return Options(price, own_price, is_used, owned, merit, *flags), rate


def _buys(pairings: Pairings, brief: Brief, kept: Keeping | None, lacking: Mask) -> Mask:
    """Tells for which groups a companion may be bought.

    Someone who can keep their own gets another only if they ask, or if theirs cannot do the job.
    """
    buys = np.full(len(pairings.models), not brief.bare)
    if kept is None or _has_supplied_must(pairings, brief.criteria):
        return buys
    if kept.is_minor and not brief.gear.wants_a_spare:
        return buys
    is_served = kept.share[:-1] > 0
    if not (brief.gear.fittings or brief.gear.wants_a_spare):
        is_served = np.bincount(pairings.group[kept.owned & ~lacking], minlength=len(buys)) > 0
    buys &= ~is_served
    return buys


def _has_supplied_must(pairings: Pairings, criteria: Sequence[Criterion]) -> bool:
    return any(one.must and one.attribute in pairings.supplied for one in criteria)


def _asks_for_the_best(pairings: Pairings, criteria: Sequence[Criterion]) -> bool:
    """A wish for the top of a supplied scale of grades waives the usual cost."""
    wished = ((pairings.supplied.get(one.attribute), one) for one in criteria if one.op == ">=")
    return any(column and [one.value] == column.attribute.values[-1:] for column, one in wished)


def _least_adequate(pairings: Pairings, options: Options) -> Floats:
    """Returns each group's lowest price for an option with all essentials, or NaN.

    An older system counts only where the group has nothing else.
    """
    adequate = options.is_allowed & options.is_for_sale & ~options.lacks_an_essential
    least = np.full((2, len(pairings.models) + 1), np.nan)
    is_legacy = (pairings.is_legacy[pairings.adapter] & ~options.is_owned).astype(int)
    np.fmin.at(least, (is_legacy[adequate], pairings.group[adequate]), options.price[adequate])
    prices: Floats = np.where(np.isnan(least[0]), least[1], least[0])
    return prices


def _best_within(pairings: Pairings, options: Options, room: Floats) -> tuple[Ints, Ints]:
    """Returns each item's best option for the money, or else its cheapest, and the cheapest."""
    offered = (options.is_allowed & options.is_for_sale).nonzero()[0]
    groups = pairings.group_of
    if not len(offered):
        return np.full(len(groups), NONE), np.full(len(groups), NONE)
    # Each group is moved past the one before it, so that one array serves for all of them.
    span = options.price[offered].max() + 2
    keys = pairings.group[offered] * span + options.price[offered]
    order = np.argsort(keys, kind="stable")
    offered, keys = offered[order], keys[order]
    group, merit = pairings.group[offered], options.merit[offered]
    raised = merit + group * (np.ptp(merit) + 1)
    is_record = np.append(True, raised[1:] > np.maximum.accumulate(raised)[:-1])
    offered, keys, group = offered[is_record], keys[is_record], group[is_record]
    every_group = np.append(np.arange(len(pairings.models)), NONE)
    first = np.minimum(np.searchsorted(group, every_group), len(offered) - 1)[groups]
    reach = groups * span + np.minimum(np.fmax(room, -1), span - 1) + _TOLERANCE
    last = np.maximum(np.searchsorted(keys, reach, "right") - 1, first)
    has_one = group[first] == groups
    best = np.where(has_one, offered[last], NONE)
    return best, np.where(has_one, offered[first], NONE)


def _paired(pairings: Pairings, brief: Brief) -> tuple[int, int] | None:
    """Returns the item and the option that the shopper put together, if those still exist."""
    if brief.paired is None or brief.bare:
        return None
    item = pairings.items.positions.get(brief.paired[0])
    if item is None:
        return None
    options = pairings.options_of(item)
    wanted = pairings.companion[options] == pairings.companions.positions.get(brief.paired[1], NONE)
    return (item, int(options[wanted][0])) if wanted.any() else None
