"""These answers are about buying one item: a fair price, what else it needs, and where to go."""

from collections.abc import Sequence

from msgspec.structs import replace

from domain.advice.answers.sentences import answer, item_lines, sentence, the
from domain.advice.answers.standing import missed
from domain.advice.answers.topics import Enquiry
from domain.advice.explanation.claims import caveats
from domain.advice.explanation.gear import second_companion_advice
from domain.advice.explanation.prices import (
    availability_notes,
    market_prices,
    money,
    price_basis,
    price_line,
    priced_parts,
    shop_links,
    total_line,
)
from domain.advice.kits.parts import companion_of, parts_of
from domain.advice.ranking.own_item import parts_for_own_item
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.definition import Definition
from domain.search.wishes import wishes_of
from domain.text.wording import mid_sentence

#: An asking price gets the first verdict whose share of the usual price it stays below.
VERDICTS = (
    (0.6, "so low that I would check the seller and the condition with care"),
    (0.9, "a good price"),
    (1.12, "a fair price"),
    (1.3, "on the high side"),
    (float("inf"), "too much"),
)


def asking_price(ranking: Ranking, item: int, amount: float, is_used: bool = False) -> str:
    """Judges the price at which someone offers the item by itself."""
    shortlist, prices = ranking.shortlist, ranking.snapshot.prices
    assert prices
    misses = [
        f"it {missed(ranking, item, must)}"
        for must in shortlist.violated_by(item)
        if not ranking.snapshot.definition.is_budget(must.attribute)
    ]
    if prices.only_listed[item]:
        return _against_the_listed_price(ranking, item, amount, misses[:1])
    new, used = prices.new.item(item), prices.used.item(item)
    verdict = verdict_on(amount, new, used, is_used)
    return answer(
        f"{money(shortlist, amount)} for {the(ranking, item)} is {verdict}",
        f"it usually sells for {market_prices(shortlist, item)}",
        *misses[:1],
        price_basis(shortlist),
    )


def verdict_on(amount: float, new: float, used: float, is_used: bool = False) -> str:
    """An offer that is not said to be used is taken to be of the kind that it lies nearer to."""
    as_used = used >= 0 and (is_used or not amount > (new + used) / 2)
    usual = used if as_used else new
    verdict = next((text for share, text in VERDICTS if amount < share * usual), VERDICTS[-1][1])
    return verdict if is_used and as_used else f"{verdict}, if it is {'used' if as_used else 'new'}"


def _against_the_listed_price(ranking: Ranking, item: int, amount: float, misses: list[str]) -> str:
    """Sets the amount against a price that the item really sold for, and so with no allowance."""
    shortlist, prices = ranking.shortlist, ranking.snapshot.prices
    assert prices
    market = prices.usual
    bare = shortlist.search.bare or not market.bundled[item] or prices.second_hand.item(item)
    bare = bare and market.bare.known.item(item)
    gap = amount - (market.bare if bare else market.complete).numbers.item(item)
    side = f"{money(shortlist, abs(gap))} {'above' if gap > 0 else 'below'} " if gap else ""
    price = total_line(_priced(shortlist, bare), item)
    if market.bundled[item] and market.bare.known[item]:
        price = _with_and_without(shortlist, item, bare)
    return answer(
        f"{money(shortlist, amount)} is {side}the listed price of {the(ranking, item)}: {price}",
        " ".join(map(sentence, [*availability_notes(shortlist, item), *misses])),
        "I do not know today's or second-hand prices, so compare a few offers",
    )


def extras(
    ranking: Ranking,
    items: Sequence[int],
    topics: Sequence[Enquiry] = (),
    is_named: bool = True,
    only_companions: bool = False,
) -> str:
    """Says what else must be bought with the items, as far as their kits and the uses tell.

    The topics replace the wished uses. Unless items were named, the shopper's own comes first.
    """
    snapshot, search = ranking.snapshot, ranking.shortlist.search
    uses = [t for t in topics if t.attribute in snapshot.knowledge and t.value is not None]
    if uses and ranking.shortlist.offers.kits:
        wishes = wishes_of(*(use.criterion._replace(must=True) for use in uses))
        search = search.without(uses[0].attribute).adding(wishes, snapshot.definition)
        ranking = Ranking(Shortlist(snapshot, search, ranking.shortlist.method))
    shortlist = ranking.shortlist
    if shortlist.owned and shortlist.offers.kits and not is_named:
        own = f"your {snapshot.items[shortlist.owned[-1]].name}"
        if parts := parts_for_own_item(shortlist):
            advice = f"for {own} I would get {priced_parts(shortlist, parts)}"
            return answer(advice, price_basis(shortlist))
    rows = {item: text for item in items if (text := _needs(ranking.shortlist, item))}
    needs = dict.fromkeys(sentence(text) for item in items for text in caveats(ranking, item))
    rest = f"I have no data on {'other ' if rows or needs else ''}accessories"
    rest = "" if rows and only_companions else rest
    second = second_companion_advice(shortlist, items[0]) if rows else ""
    return answer(*item_lines(ranking, rows), second, " ".join(list(needs)[:2]), rest)


def _needs(shortlist: Shortlist, item: int) -> str:
    snapshot, prices = shortlist.snapshot, shortlist.snapshot.prices
    if not (prices and prices.budget.bundle):
        return ""
    if not prices.incomplete[item]:
        return "ready to use as it is sold"
    if shortlist.offers.kits and shortlist.search.bare and not shortlist.search.gear.partners:
        shortlist = _priced(shortlist, bare=False)
    if parts := parts_of(snapshot, shortlist.offers, item):
        alone = market_prices(shortlist, item)
        return "; ".join(filter(None, [alone, f"I would add {priced_parts(shortlist, parts)}"]))
    kits = shortlist.offers.kits
    if snapshot.partner and (companion := companion_of(shortlist.offers, item)) is not None:
        return f"use your {snapshot.partner.catalogue.items[companion].name}"
    if kits and kits.keeping and kits.keeping.share[kits.pairings.group_of[item]]:
        return f"it takes your {kits.pairings.companions.definition.plural} as they are"
    if prices.usual.bare.known[item]:
        return _with_and_without(shortlist, item, bare=True)
    return f"I have no price for it {prices.budget.bundle.bare_note}"


def _priced(shortlist: Shortlist, bare: bool) -> Shortlist:
    return Shortlist(shortlist.snapshot, replace(shortlist.search, bare=bare), shortlist.method)


def _with_and_without(shortlist: Shortlist, item: int, bare: bool) -> str:
    """Gives both prices of an item that needs something else, first the one that `bare` picks."""
    budget = shortlist.snapshot.definition.budget
    assert budget
    first, second = (total_line(_priced(shortlist, one), item) for one in (bare, not bare))
    return f"{first}, or {mid_sentence(second.replace(f' {budget.note},', '', 1))}"


def buying(ranking: Ranking, items: Sequence[int]) -> str:
    """Says what is known about getting the items: their prices, availability and links."""
    snapshot, shortlist, rows = ranking.snapshot, ranking.shortlist, {}
    links = {item: _links(shortlist, item) for item in items}
    for item in items:
        stated = snapshot.items[item].available or shortlist.variant(item).available
        in_stock = ["In stock"] * bool(stated and snapshot.items[item].is_in_stock)
        notes = [price_line(shortlist, item), *availability_notes(shortlist, item), *in_stock]
        parts = [mid_sentence(part) for part in notes if part]
        if text := " ".join(filter(None, ["; ".join(parts) + "." * bool(parts), links[item]])):
            rows[item] = text.replace(" \n", "\n").strip()
    unknown = f"I know nothing of {'' if any(links.values()) else 'shops, '}tax, delivery or offers"
    if is_a_shops_own(snapshot.definition):
        are_stated = all(_states_stock(shortlist, item) for item in items)
        unknown = f"Please ask the shop about {'' if are_stated else 'stock and '}ordering"
    small_print = price_basis(shortlist) or snapshot.definition.about
    return answer(*item_lines(ranking, rows), unknown, small_print)


def is_a_shops_own(definition: Definition) -> bool:
    """Tells an advisor for one shop's file from one that compares what the market offers."""
    budget = definition.budget
    is_of_a_market = budget and (budget.today or budget.second_hand)
    return bool(definition.word_attributes and (budget or definition.kind) and not is_of_a_market)


def _states_stock(shortlist: Shortlist, item: int) -> bool:
    known = shortlist.snapshot.items[item].available, shortlist.variant(item).available
    return known != (None, None)


def _links(shortlist: Shortlist, item: int) -> str | None:
    links = shop_links(shortlist, item)
    if len(links) > 1:
        return "".join(f"\n{name}: {link}" for name, link in links)
    return links[0][1] if links else shortlist.link(item)
