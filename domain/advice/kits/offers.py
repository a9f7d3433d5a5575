"""The offers are the catalogue as one shopper would buy it: each item in its kit, at its price.

Filtering, ranking, repairs, questions and explanations all read them through the shortlist, and so
they all speak of the same kit.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from domain.advice.kits.choosing import Brief, Kits, adapter_prices, choose
from domain.advice.kits.gear import adds_something, positions_of, present_options
from domain.advice.kits.merits import bears_on_companions, merits, met_already
from domain.advice.kits.owners import making_do, presumed_options, wants_a_change
from domain.catalogue.criteria import Criterion
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.items import Column, Item
from domain.catalogue.pairings import NONE, Pairings
from domain.catalogue.suitability import Suitability, judged
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Floats, Ints, Mask, to_bits
from domain.search.wishes import Gear, Search

#: The offers that were used last are kept, up to about this many items and options between them.
MOST_KEPT = 300_000
#: A companion that scores this much more than the shopper's own is worth buying for their item.
FAR_BETTER = 0.25


@dataclass(frozen=True, eq=False)
class Offers:
    """Offers hold what differs from the catalogue for one brief."""

    brief: Brief
    #: These take the place of the catalogue's columns: the price, and what companions supply.
    columns: dict[str, Column] = field(default_factory=dict)
    #: This is the lowest budget that admits each item.
    least_budget: Column | None = None
    #: These items are offered without the companion that they need.
    incomplete: Mask | None = None
    kits: Kits | None = None
    #: The shopper brings their own companion to these items, and did not say which.
    brings_own: Mask | None = None
    #: Where these are companions for the shopper's item, these bits mark those that it takes.
    suitable: int = -1
    #: Each of them then needs this adapter.
    adapters: Ints | None = None
    #: These add something to the companions that the shopper has, if they named any.
    adding: Mask | None = None
    #: The shopper has this item, which is offered for nothing with a companion that they lack.
    renewed: int | None = None
    #: If items have variants, each is offered in this row of the `VariantTable`.
    variant_rows: Ints | None = None
    _modes: dict[Suitability, Suitability] = field(default_factory=dict)

    def rejudged(self, mode: Suitability, snapshot: Snapshot) -> Suitability:
        """Returns a mode's judgement of the items as they are offered."""
        if mode not in self._modes:
            own = [self.columns.get(one.criterion.attribute, one.column) for one in mode.features]
            if self.incomplete is None or own == [match.column for match in mode.features]:
                return mode
            pairs = zip(mode.features, own, strict=True)
            matches = [m if m.column is c else replace(m, column=c) for m, c in pairs]
            # A caveat is about what an item still needs, which a chosen companion settles.
            has_kit = self.kits.option != NONE if self.kits else np.False_
            caveats = [(text, applies & ~has_kit) for text, applies in mode.caveats]
            self._modes[mode] = judged(
                mode.mode, matches, snapshot.definition, self.incomplete, caveats
            )
        return self._modes[mode]


def is_spending_limit(criterion: Criterion, snapshot: Snapshot) -> bool:
    return criterion.op == "<=" and snapshot.definition.is_budget(criterion.attribute)


def offers_for(snapshot: Snapshot, search: Search, criteria: Sequence[Criterion]) -> Offers:
    partner = snapshot.partner
    if not (partner and partner.pairings and snapshot.prices):
        return _without_kits(snapshot, search.bare, search.stretch)
    limits = [float(one.value) for one in criteria if is_spending_limit(one, snapshot)]
    bearing = tuple(one for one in criteria if bears_on_companions(snapshot, one))
    budget = min(limits, default=None)
    brief = Brief(search.bare, search.stretch, bearing, budget, search.gear, search.paired)
    brief = brief._replace(
        new_only=_refuses_second_hand(snapshot, criteria),
        wants_a_change=wants_a_change(snapshot, search),
    )
    offers: Offers | None = partner.recent.pop(brief, None)
    if offers is None:
        size = max(snapshot.catalogue.size + len(partner.pairings.group), 1_000)
        for oldest in list(partner.recent)[: -max(MOST_KEPT // size, 1)]:
            partner.recent.pop(oldest, None)
        if snapshot.definition.companion:
            offers = _with_own_item_renewed(snapshot, brief)
        else:
            offers = _for_owned_item(snapshot, partner.pairings, brief)
    partner.recent[brief] = offers
    return offers


@cached_until_refit
def second_hand_attribute(snapshot: Snapshot) -> str | None:
    """Returns the attribute which tells that an item is sold only used."""
    budget = snapshot.definition.budget
    if not (budget and budget.second_hand):
        return None
    return read_condition(budget.second_hand.when, snapshot.definition).attribute


def _refuses_second_hand(snapshot: Snapshot, criteria: Sequence[Criterion]) -> bool:
    if not ((key := second_hand_attribute(snapshot)) and snapshot.prices):
        return False
    musts = (one for one in criteria if one.must and one.attribute == key)
    sold_used = snapshot.prices.second_hand
    return any(not snapshot.column(key).satisfies(one)[sold_used].any() for one in musts)


@cached_until_refit
def _without_kits(snapshot: Snapshot, bare: bool, used_too: bool) -> Offers:
    brief, prices = Brief(bare, used_too), snapshot.prices
    if prices is None:
        return Offers(brief)
    market = prices.market(used_too)
    paid = market.bare if bare else market.complete
    least = prices.least_budget(paid) if used_too else paid
    return Offers(brief, {prices.budget.attribute: paid}, least, prices.incomplete)


def with_kits(snapshot: Snapshot, brief: Brief, free_item: int | None = None) -> Offers:
    """Gives each item its best companion. `free_item` costs nothing, as the shopper owns it."""
    prices = snapshot.prices
    assert prices
    market, attribute = prices.market(brief.used_too), prices.listed.attribute
    own, bundles = market.bare.numbers.copy(), _bundles(snapshot, brief)
    if free_item is not None:
        own[free_item], bundles[free_item] = 0, np.nan
    kits = choose(snapshot, brief, own, bundles)
    kits, makes_do = making_do(snapshot, kits, brief)
    has_kit, pairings = kits.option != NONE, kits.pairings
    keeps = kits.keeping.share[pairings.group_of] > 0 if kits.keeping else makes_do
    alone = np.where(keeps | brief.bare, kits.base, market.complete.numbers)
    columns = {attribute.key: Column(attribute, np.where(has_kit, kits.total, alone))}
    source = np.where(has_kit, kits.option, len(pairings.group) + np.arange(len(has_kit)))
    for key, supplied in pairings.supplied.items():
        numbers = np.concatenate((supplied.numbers, snapshot.catalogue.columns[key].numbers))
        columns[key] = Column(supplied.attribute, numbers.take(source))
    least = Column(attribute, np.where(has_kit, kits.cheapest, alone))
    least = prices.least_budget(least) if brief.used_too else least
    incomplete = prices.incomplete & ~has_kit
    return Offers(brief, columns, least, incomplete, kits, incomplete & (keeps | brief.bare))


def _bundles(snapshot: Snapshot, brief: Brief) -> Floats:
    """An item that is sold only used comes with the used companion that it was sold with."""
    prices, pairings, partner = snapshot.prices, snapshot.pairings, snapshot.partner
    assert prices
    assert pairings
    assert partner
    assert partner.prices
    bundled = np.append(partner.prices.used[pairings.companion], np.nan)[pairings.bundled]
    is_used = prices.usual.is_used & (not brief.used_too)
    return np.where(is_used, prices.used + bundled, prices.bundle)


def _with_own_item_renewed(snapshot: Snapshot, brief: Brief) -> Offers:
    """Lets the shopper's item compete if a companion that they can afford would do much for it."""
    owned = positions_of(brief.gear.items, snapshot.catalogue)
    is_known = brief.gear.partners or not brief.gear.fittings
    wants_an_item = brief.bare or brief.gear.wants_a_spare or brief.gear.is_replacing
    wants_an_item |= brief.wants_a_change
    is_bounded = brief.budget is not None or any(
        one.must and snapshot.definition.is_supplied(one.attribute) for one in brief.criteria
    )
    if owned and is_known and is_bounded and not wants_an_item:
        item = owned[-1]
        if offers := _renewed(snapshot, brief, item) or _renewed_used(snapshot, brief, item):
            return replace(offers, brief=brief, renewed=item)
    return with_kits(snapshot, brief)


def _renewed(snapshot: Snapshot, brief: Brief, item: int) -> Offers | None:
    offers, own = with_kits(snapshot, brief, free_item=item), snapshot.items[item].id
    is_swapped = brief.paired and brief.paired[0] == own
    if offers.kits and (is_swapped or _gains_an_essential(snapshot, offers.kits, item, brief)):
        return offers
    if not brief.paired and (better := _far_better_companion(snapshot, brief, item)):
        return with_kits(snapshot, brief._replace(paired=(own, better.id)), free_item=item)
    return None


def _renewed_used(snapshot: Snapshot, brief: Brief, item: int) -> Offers | None:
    """Where no new companion does the job on their item, a used one beats changing the item."""
    if brief.used_too or brief.new_only or brief.paired or brief.budget is None:
        return None
    if not ((used := _renewed(snapshot, brief._replace(used_too=True), item)) and used.kits):
        return None
    pairings = used.kits.pairings
    companion = pairings.companions.items[pairings.companion.item(used.kits.option[item])]
    pair = brief._replace(paired=(snapshot.items[item].id, companion.id), is_paired_used=True)
    offers = with_kits(snapshot, pair, free_item=item)
    return offers if offers.kits and offers.kits.total[item] <= brief.budget else None


def _gains_an_essential(snapshot: Snapshot, kits: Kits, item: int, brief: Brief) -> bool:
    """Tells whether the item's kit meets an essential or a must that theirs does not."""
    new = kits.option.item(item)
    if new == NONE or (brief.budget is not None and kits.total[item] > brief.budget):
        return False
    lacking = kits.options.lacks_an_essential | ~kits.options.is_allowed
    theirs = presumed_options(snapshot, kits.pairings, brief.gear, item)
    return bool(len(theirs) and lacking[theirs].all() and not lacking[new])


def _far_better_companion(snapshot: Snapshot, brief: Brief, item: int) -> Item | None:
    """Returns the companion to buy for their item, if theirs will do but it does far better."""
    pairings, partner = snapshot.pairings, snapshot.partner
    assert pairings
    assert partner
    theirs = presumed_options(snapshot, pairings, brief.gear, item)
    if not (len(theirs) and brief.criteria and brief.budget):
        return None
    kits = with_kits(snapshot, brief._replace(gear=Gear(), at_hand=brief.gear), item).kits
    assert kits
    new = kits.option[[item]]
    if new[0] == NONE or kits.total[item] > brief.budget:
        return None
    # A preference that theirs meets would only blur the difference.
    open_wishes = [
        one
        for one in brief.criteria
        if one.attribute not in pairings.supplied
        or not met_already(pairings, one, brief.criteria, theirs).any()
    ]
    score = merits(snapshot, partner, pairings, open_wishes).score
    if score[new[0]] < score[theirs].max() + FAR_BETTER or not adds_something(
        pairings, new, theirs
    ):
        return None
    return pairings.companions.items[pairings.companion.item(new[0])]


def _for_owned_item(snapshot: Snapshot, pairings: Pairings, brief: Brief) -> Offers:
    """Offers the companions that the shopper's item takes, as they would be on that item."""
    plain, prices = _without_kits(snapshot, brief.bare, brief.used_too), snapshot.prices
    owned = positions_of(brief.gear.partners, pairings.items)
    owned = [item for item in owned if pairings.group_of[item] != NONE]
    if not (owned and prices):
        return plain
    options, size = pairings.options_of(owned[-1]), snapshot.catalogue.size
    options = options[~pairings.is_makeshift[pairings.adapter[options]]]
    companions = pairings.companion[options]
    suitable, adapters = np.zeros(size, bool), np.full(size, NONE)
    suitable[companions], adapters[companions] = True, pairings.adapter[options]
    key = prices.budget.attribute
    paid = plain.columns[key].numbers + adapter_prices(pairings, brief.used_too)[adapters]
    columns = {key: Column(prices.listed.attribute, paid)}
    for shared in pairings.supplied.keys() & snapshot.catalogue.columns.keys():
        column = snapshot.catalogue.columns[shared]
        numbers = column.numbers.copy()
        numbers[companions] = pairings.supplied[shared].numbers[options]
        columns[shared] = Column(column.attribute, numbers)
    least = prices.least_budget(columns[key]) if brief.used_too else columns[key]
    offers = Offers(brief, columns, least, prices.incomplete, suitable=to_bits(suitable))
    adding = None
    if brief.gear.items:
        theirs = present_options(pairings, Gear(partners=brief.gear.items), owned[-1])
        adding = np.zeros(size, bool)
        adding[companions] = adds_something(pairings, options, theirs)
    return replace(offers, adapters=adapters, adding=adding)
