"""This module lists the parts of one item's offer, and the other companions that it could have."""

from typing import NamedTuple

import numpy as np

from domain.advice.kits.choosing import Kits, adapter_prices
from domain.advice.kits.gear import better_than
from domain.advice.kits.merits import merits
from domain.advice.kits.offers import Offers
from domain.catalogue.criteria import Criterion
from domain.catalogue.pairings import NONE, Pairings
from domain.learning.snapshot import Snapshot

#: A second companion has to score this much more for a use than the first does.
WORTH_A_SECOND = 0.3
#: Without a budget, a companion that costs this many times the usual amount is listed last.
EXTRAVAGANT = 3


class KitPart(NamedTuple):
    """A part is one thing to buy with an item."""

    name: str
    amount: float
    is_used: bool = False
    #: This is the part's position among the companions, unless it is an adapter.
    companion: int | None = None
    note: str = ""
    #: The item is not sold without it, so its amount is only its share of their one price.
    is_included: bool = False


class Alternative(NamedTuple):
    """An alternative is a companion that an item could have, with the price of that kit."""

    option: int
    companion: int
    total: float
    is_used: bool
    lacks_an_essential: bool


def parts_of(snapshot: Snapshot, offers: Offers, item: int) -> list[KitPart]:
    """Returns the other things to buy. A companion that the shopper owns is not among them."""
    pairings, kits = snapshot.pairings, offers.kits
    if not pairings:
        return []
    parts, adapters = [], [] if offers.adapters is None else [offers.adapters.item(item)]
    if kits and (option := kits.option.item(item)) != NONE:
        adapters.append(pairings.adapter.item(option))
        if not kits.options.is_owned[option]:
            part = _companion_part(kits, option)
            parts.append(_in_bundle(snapshot, item, part) if kits.in_bundle[item] else part)
    if kits and kits.keeping:
        adapters.append(kits.keeping.adapter.item(pairings.group_of[item]))
    return parts + adapter_parts(pairings, adapters, offers.brief.used_too)


def parts_of_option(offers: Offers, option: int) -> list[KitPart]:
    """Returns an option's companion as it is sold alone, with any adapter that it adds."""
    kits = offers.kits
    assert kits
    adds_one = kits.options.price[option] > kits.options.companion_price[option]
    adapters = [kits.pairings.adapter.item(option)] * bool(adds_one)
    return [
        _companion_part(kits, option),
        *adapter_parts(kits.pairings, adapters, offers.brief.used_too),
    ]


def parts_of_second(snapshot: Snapshot, offers: Offers, item: int, option: int) -> list[KitPart]:
    """Returns a further companion, at what it adds to the item's bundle if that is less."""
    kits, parts = offers.kits, parts_of_option(offers, option)
    assert kits
    added = _bundle_extra(kits, item)
    if option == kits.pairings.bundled[item] and added < parts[0].amount:
        return [_in_bundle(snapshot, item, parts[0])._replace(amount=added)]
    return parts


def _bundle_extra(kits: Kits, item: int) -> float:
    """Returns what the bundle costs over the item alone, or NaN if it is not sold both ways."""
    added: float = round(kits.bundles.item(item) - kits.base.item(item), 2)
    return added if added > 0 else np.nan


def parts_of_alternative(offers: Offers, item: int, other: Alternative) -> list[KitPart]:
    """Returns what is bought with the item, with a bundle's saving taken off the companion."""
    kits = offers.kits
    assert kits
    companion, *adapters = parts_of_option(offers, other.option)
    amount = other.total - kits.base.item(item) - sum(part.amount for part in adapters)
    kept = [kits.keeping.adapter.item(kits.pairings.group_of[item])] if kits.keeping else []
    adapters += adapter_parts(kits.pairings, kept, offers.brief.used_too)
    return [companion._replace(amount=amount), *adapters]


def _companion_part(kits: Kits, option: int) -> KitPart:
    companion, options = kits.pairings.companion.item(option), kits.options
    name = kits.pairings.companions.items[companion].name
    return KitPart(
        name, options.companion_price.item(option), options.is_used.item(option), companion
    )


def _in_bundle(snapshot: Snapshot, item: int, part: KitPart) -> KitPart:
    """Prices a companion at what it adds to the bundle, or at its share if it adds nothing."""
    assert snapshot.prices
    if snapshot.prices.usual.is_used[item]:
        assert snapshot.partner
        assert snapshot.partner.prices
        assert part.companion is not None
        return part._replace(amount=snapshot.partner.prices.used.item(part.companion), is_used=True)
    bundle, alone = snapshot.prices.bundle.item(item), snapshot.prices.new.item(item)
    if bundle > alone:
        return part._replace(amount=round(bundle - alone, 2), is_used=False)
    share = round(bundle * part.amount / (bundle + part.amount)) if part.amount > 0 else 0
    return part._replace(amount=share, is_used=False, is_included=True)


def adapter_parts(pairings: Pairings, adapters: list[int], used_too: bool) -> list[KitPart]:
    prices, parts = adapter_prices(pairings, used_too), []
    for at in dict.fromkeys(adapters):
        if at != NONE:
            adapter, amount = pairings.rules.adapters[at], prices.item(at)
            parts.append(KitPart(adapter.name, amount, amount != adapter.price, note=adapter.note))
    return parts


def second_companion(snapshot: Snapshot, offers: Offers, item: int, use: Criterion) -> int | None:
    """Returns an option for a use, if it would do far better than the kit or their own.

    It is the best that the rest of the budget buys, or else the cheapest that will do.
    """
    kits, partner = offers.kits, snapshot.partner
    if not (kits and partner) or kits.option[item] == NONE or offers.brief.gear.fittings:
        return None
    score, _, lacking, _ = merits(snapshot, partner, kits.pairings, [use])
    options, known = kits.pairings.options_of(item), kits.options
    present = score[[kits.option[item], *options[known.is_owned[options]]]].max()
    options = options[(known.is_for_sale & ~lacking & (score > present + WORTH_A_SECOND))[options]]
    if (is_native := kits.pairings.adapter[options] == NONE).any():
        options = options[is_native]
    if not len(options):
        return None
    if not offers.brief.used_too and not known.is_used[options].all():
        options = options[~known.is_used[options]]
    left = (offers.brief.budget or 0) - kits.total[item]
    prices = np.where(options == kits.pairings.bundled[item], _bundle_extra(kits, item), np.nan)
    prices = np.fmin(prices, known.price[options])
    within = options[prices <= max(left, prices.min())]
    return int(within[score[within].argmax()])


def companion_of(offers: Offers, item: int) -> int | None:
    """Returns the companion that the item is judged with, whether it is bought or owned."""
    kits = offers.kits
    if kits is None or kits.option[item] == NONE:
        return None
    return int(kits.pairings.companion[kits.option[item]])


def is_bought_used(snapshot: Snapshot, offers: Offers, item: int) -> bool:
    """Tells whether the item's own price is a used one."""
    prices, kits = snapshot.prices, offers.kits
    if prices is None or item == offers.renewed:
        return False
    market = prices.market(offers.brief.used_too)
    if kits and (kits.option[item] != NONE or (kits.keeping and not offers.brief.bare)):
        is_new_kit = kits.in_bundle[item] and not prices.usual.is_used[item]
        return bool(market.is_used[item] and not is_new_kit)
    return bool(market.is_used[item] and (offers.brief.bare or not market.bundled[item]))


def alternatives(
    snapshot: Snapshot, offers: Offers, item: int, most: int, better_at: str = ""
) -> list[Alternative]:
    """Returns the best companions within the budget, from the present one to the cheapest.

    `better_at` keeps those that beat the present one on a supplied attribute, that have a feature,
    or else that cost less. The cheapest of them beyond the budget then fill the list.
    """
    kits, prices = offers.kits, snapshot.prices
    if kits is None or prices is None or kits.option[item] == NONE:
        return []
    pairings, present = kits.pairings, kits.option.item(item)
    options = pairings.options_of(item)
    options = options[(kits.options.is_allowed & kits.options.is_for_sale)[options]]
    if item == offers.renewed:
        options = options[~kits.options.is_owned[options]]
    totals = kits.base[item] + kits.options.price[options]
    bundle = np.nan if item == offers.renewed else kits.bundles[item]
    totals = np.where(options == pairings.bundled[item], np.fmin(totals, bundle), totals)
    total_of = dict(zip(options.tolist(), totals.tolist(), strict=True))
    budget = np.inf if offers.brief.budget is None else offers.brief.budget
    if better_at in pairings.supplied:
        options = options[better_than(pairings, better_at, options, present)]
    elif (has := pairings.companions.columns.get(better_at)) and has.attribute.type == "boolean":
        options = options[(has.numbers[pairings.companion[options]] == 1) & (options != present)]
    elif better_at:
        options = options[totals < kits.total[item]]
    # A step, such as "wider", asks for another kind. Any other gain must not cost the job.
    supply = pairings.rules.supplies.get(better_at)
    does_the_job = ~kits.options.lacks_an_essential[options]
    if not (supply and supply.step) and does_the_job.any():
        options = options[does_the_job]
    within = [option for option in options.tolist() if total_of[option] <= budget]
    is_last = (kits.options.price > EXTRAVAGANT * kits.room[item]) & (offers.brief.budget is None)
    best = sorted(within, key=lambda option: (is_last[option], -kits.options.merit[option]))
    total_of[present] = kits.total.item(item)
    if better_at:
        chosen = list(dict.fromkeys(best + sorted(options.tolist(), key=total_of.__getitem__)))[
            :most
        ]
    else:
        chosen = list(dict.fromkeys([present, *best]))[: most - 1]
        chosen += sorted(within, key=total_of.__getitem__)[:1]
    return [
        Alternative(
            option,
            pairings.companion.item(option),
            total_of[option],
            kits.options.is_used.item(option),
            kits.options.lacks_an_essential.item(option),
        )
        for option in dict.fromkeys(chosen)
    ]


def best_among(offers: Offers, item: int, companions: tuple[int, ...]) -> int | None:
    """Returns the best of some companions that the item takes and that can be had, if any."""
    if (kits := offers.kits) is None:
        return None
    options = kits.pairings.options_of(item)
    is_named = np.isin(kits.pairings.companion[options], companions)
    options = options[is_named & kits.options.is_for_sale[options]]
    if not len(options):
        return None
    return int(kits.pairings.companion[options[kits.options.merit[options].argmax()]])
