"""These sentences say what a shopper would pay, for what, and where it can be had."""

from urllib.parse import quote_plus

from domain.advice.explanation.from_people import price_mark
from domain.advice.kits.parts import KitPart, companion_of, is_bought_used, parts_of
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import phrasing
from domain.catalogue.budget_sections import Today
from domain.catalogue.definition import Definition, ProductAttribute
from domain.learning.snapshot import Snapshot
from domain.search.wishes import Search, shoppers_currency
from domain.text import wording


def in_their_money(amount: float, search: Search, definition: Definition) -> str:
    """Words an amount of the catalogue's money in the shopper's currency."""
    assert definition.budget
    if currency := shoppers_currency(search, definition):
        return wording.money(round(amount / definition.exchange_rates[currency]), currency)
    return phrasing.show(definition.product_attributes[definition.budget.attribute], float(amount))


def money(shortlist: Shortlist, amount: float) -> str:
    return in_their_money(amount, shortlist.search, shortlist.snapshot.definition)


def summed(shortlist: Shortlist, total: float, parts: list[KitPart]) -> str:
    """Words a total. Converted, it is the sum of its rounded parts, as a reader would add them."""
    definition = shortlist.snapshot.definition
    if not (currency := shoppers_currency(shortlist.search, definition)):
        return money(shortlist, total)
    amounts = [part.amount for part in parts if not part.is_included]
    rate = definition.exchange_rates[currency]
    return wording.money(sum(round(n / rate) for n in (total - sum(amounts), *amounts)), currency)


def price_line(shortlist: Shortlist, item: int) -> str:
    """Returns what the shopper would pay with each part of it, or "" where items have no price."""
    parts, total = parts_of(shortlist.snapshot, shortlist.offers, item), _total(shortlist, item)
    if not parts or total is None:
        return total_line(shortlist, item)
    extra = sum(part.amount for part in parts if not part.is_included)
    own = KitPart("", total - extra, _is_used(shortlist, item))
    noun, is_theirs = shortlist.snapshot.definition.noun, item == shortlist.offers.renewed
    pieces = [f"your own {noun}" if is_theirs else f"{noun} {cost(shortlist, own)}"]
    pieces += [f"{part.name} {cost(shortlist, part)}" for part in parts]
    return f"{_amount(shortlist, item, total)}: {' + '.join(pieces)}"


def total_line(shortlist: Shortlist, item: int) -> str:
    """Returns a line like `$879 at launch, with the kit lens`, which gives no part's price."""
    prices = shortlist.snapshot.prices
    if prices is None:
        return ""
    if (total := _total(shortlist, item)) is None:
        return f"{prices.listed.attribute.label} unknown"
    line = _amount(shortlist, item, total)
    if _is_used(shortlist, item):
        line += " used"
    return ", ".join(filter(None, [line, _what_it_includes(shortlist, item, total)]))


def price_basis(shortlist: Shortlist) -> str:
    """Says when the prices were set, and whether they are estimates or converted."""
    definition = shortlist.snapshot.definition
    today = definition.budget and definition.budget.today
    remarks = [f"{'estimates ' * today.estimated}as of {today.date}"] if today else []
    if definition.budget and shoppers_currency(shortlist.search, definition):
        own = definition.product_attributes[definition.budget.attribute].unit
        remarks.append(f"converted from {own} at a fixed rate, so local ones will differ")
    return f"Prices are {', '.join(remarks)}." if remarks else ""


def specification_label(snapshot: Snapshot, attribute: ProductAttribute, item: int) -> str:
    """Returns the label for a table, which says what kind of price the item's listed one is."""
    prices = snapshot.prices
    if not (prices and snapshot.definition.is_budget(attribute.key)):
        return attribute.label + snapshot.catalogue.mark(item, attribute.key)
    budget = prices.budget
    label = f"{attribute.label} {budget.note if budget.today else ''}".strip()
    is_bare = budget.bundle and prices.incomplete[item]
    return f"{label}, {budget.bundle.bare_note}" if budget.bundle and is_bare else label


def market_prices(shortlist: Shortlist, item: int) -> str:
    """Returns an item's own prices of today, such as `about $900 new or $700 used`, or ""."""
    prices = shortlist.snapshot.prices
    if not (prices and prices.budget.today) or prices.only_listed[item]:
        return ""
    both = {"new": prices.new.item(item), "used": prices.used.item(item)}
    known = [f"{money(shortlist, amount)} {kind}" for kind, amount in both.items() if amount >= 0]
    line = "about " * prices.budget.today.estimated + " or ".join(known)
    line += shortlist.snapshot.catalogue.mark(
        item, prices.budget.today.new, prices.budget.today.used
    )
    bundle = prices.budget.bundle
    return f"{line}, {bundle.bare_note}" if bundle and prices.incomplete[item] else line


def availability_notes(shortlist: Shortlist, item: int) -> list[str]:
    """Returns what a buyer must know about getting hold of the item and its parts."""
    notes, snapshot = [], shortlist.snapshot
    prices = snapshot.prices
    is_news = not (shortlist.search.stretch and _is_used(shortlist, item))
    is_news &= item != shortlist.offers.renewed
    if prices and prices.budget.second_hand and prices.second_hand[item] and is_news:
        notes.append(prices.budget.second_hand.note)
    if not snapshot.items[item].is_in_stock:
        notes.append("Not available at the moment")
    return notes + [part.note for part in parts_of(snapshot, shortlist.offers, item) if part.note]


def shop_links(shortlist: Shortlist, item: int) -> list[tuple[str, str]]:
    """Returns the name of the item and of each part, with an address where it is for sale."""
    snapshot = shortlist.snapshot
    today = snapshot.definition.budget and snapshot.definition.budget.today
    own = KitPart(snapshot.items[item].name, 0, _is_used(shortlist, item))
    parts = [own] * (item != shortlist.offers.renewed) + parts_of(snapshot, shortlist.offers, item)
    links = [(part.name, shop_link(shortlist, today, part)) for part in parts if today]
    return [(name, link) for name, link in links if link]


def shop_link(shortlist: Shortlist, today: Today, part: KitPart) -> str:
    """Leads to a shop where the shopper's currency is used, if the definition has one."""
    currency = shoppers_currency(shortlist.search, shortlist.snapshot.definition) or ""
    used = today.used_links.get(currency, today.used_link)
    template = (part.is_used and used) or today.new_links.get(currency, today.new_link) or ""
    return template.format(quote_plus(part.name))


def _total(shortlist: Shortlist, item: int) -> float | None:
    budget = shortlist.snapshot.definition.budget
    total = shortlist.column(budget.attribute).at(item) if budget else None
    return None if total is None else float(total)


def _is_used(shortlist: Shortlist, item: int) -> bool:
    return is_bought_used(shortlist.snapshot, shortlist.offers, item)


def priced_parts(shortlist: Shortlist, parts: list[KitPart]) -> str:
    return wording.listed([f"the {part.name} ({cost(shortlist, part)})" for part in parts])


def cost(shortlist: Shortlist, part: KitPart) -> str:
    return (
        "included" if part.is_included else money(shortlist, part.amount) + " used" * part.is_used
    )


def _amount(shortlist: Shortlist, item: int, total: float) -> str:
    """Words the total, with what kind of price it is."""
    prices, definition = shortlist.snapshot.prices, shortlist.snapshot.definition
    assert prices
    attribute, today = prices.listed.attribute, prices.budget.today
    amount = summed(shortlist, total, parts_of(shortlist.snapshot, shortlist.offers, item))
    if not attribute.unit:
        amount = f"{attribute.label} {amount}"
    if prices.only_listed[item]:
        amount = f"{amount} {prices.budget.note}".strip()
    elif today and today.estimated:
        amount = f"About {amount}"
    amount += price_mark(shortlist, item)
    return amount + " (converted)" * bool(shoppers_currency(shortlist.search, definition))


def _what_it_includes(shortlist: Shortlist, item: int, total: float) -> str:
    snapshot, offers = shortlist.snapshot, shortlist.offers
    prices = snapshot.prices
    assert prices
    bundle, parts = prices.budget.bundle, parts_of(snapshot, offers, item)
    if parts:
        return f"with the {wording.listed([part.name for part in parts])}"
    if bundle is None or not prices.incomplete[item]:
        return ""
    keeps = offers.brings_own is not None and offers.brings_own[item]
    if offers.brief.bare or keeps or companion_of(offers, item) is not None:
        return bundle.bare_note
    market = prices.market(offers.brief.used_too)
    if market.bundled[item]:
        return bundle.bundled_note
    return bundle.allowance_note.format(money(shortlist, total - market.bare.numbers.item(item)))
