"""These functions say which of the facts about an item have come from people."""

from collections.abc import Sequence

from domain.advice.kits.parts import companion_of, is_bought_used, parts_of
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import phrasing
from domain.catalogue.items import Catalogue
from domain.text.wording import listed, mid_sentence


def shown_price_key(shortlist: Shortlist, item: int) -> str | None:
    """Returns the attribute from which the item's price of today is taken for this shopper."""
    snapshot, offers = shortlist.snapshot, shortlist.offers
    prices = snapshot.prices
    if not (prices and prices.budget.today) or item == offers.renewed:
        return None
    today, bundle = prices.budget.today, prices.budget.bundle
    if is_bought_used(snapshot, offers, item):
        return today.used
    if parts_of(snapshot, offers, item):
        is_bundled = bool(offers.kits and offers.kits.in_bundle[item])
    else:
        is_bundled = prices.market(offers.brief.used_too).bundled[item] and not offers.brief.bare
    return bundle.price if bundle and is_bundled else today.new


def price_mark(shortlist: Shortlist, item: int) -> str:
    catalogue = shortlist.snapshot.catalogue
    return catalogue.mark(item, shown_price_key(shortlist, item)) if catalogue.crowd_facts else ""


def crowd_note(shortlist: Shortlist, items: Sequence[int]) -> str:
    """Lists what people have supplied about the items and their companions, if anything."""
    snapshot = shortlist.snapshot
    found = [_supplied(snapshot.catalogue, item) for item in items]
    if snapshot.partner and snapshot.partner.catalogue.crowd_facts:
        companions = dict.fromkeys(companion_of(shortlist.offers, item) for item in items)
        found += [_supplied(snapshot.partner.catalogue, at) for at in companions if at is not None]
    said = "; ".join(filter(None, found))
    return f"From people who know it, and not from the catalogue: {said}." if said else ""


def _supplied(catalogue: Catalogue, item: int) -> str:
    facts, attributes = catalogue.items[item], catalogue.definition.product_attributes
    parts = [
        f"{mid_sentence(attributes[key].label)}"
        f" ({phrasing.show(attributes[key], fact.value)}, {fact.people:,} agree)"
        for key, fact in catalogue.crowd_facts.get(facts.id, {}).items()
    ]
    return f"the {facts.name}'s {listed(parts)}" if parts else ""
