"""These answers are about money: what is worth it, and what another budget buys."""

from collections.abc import Sequence
from typing import Literal

import numpy as np

from domain.advice.answers.buying import asking_price
from domain.advice.answers.choosing import by_the_list
from domain.advice.answers.differences import (
    Difference,
    advantages,
    differences,
    is_an_extra,
    texts,
)
from domain.advice.answers.scales import better_way, furthest, versus
from domain.advice.answers.sentences import (
    answer,
    headed,
    item_lines,
    price_key,
    sentence,
    the,
    with_price,
)
from domain.advice.answers.standing import best_fitting, first_choice, fits, obstacle
from domain.advice.explanation.comparison import usual_weights
from domain.advice.explanation.contrast import NOTABLE_DIFFERENCE, in_list_order
from domain.advice.explanation.prices import availability_notes, money, total_line
from domain.advice.kits.offers import is_spending_limit
from domain.advice.kits.parts import companion_of
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.items import Column
from domain.numeric.arrays import to_mask
from domain.search.wishes import Wish

#: Where the shopper names no other budget, the present one is multiplied by this.
BUDGET_STEPS = {"higher": 3 / 2, "lower": 2 / 3}
NO_PRICES = "I have no exact prices."


def worth(
    ranking: Ranking, items: Sequence[int], amount: float | None = None, is_used: bool = False
) -> str:
    """Says whether one item is worth its price or the `amount` asked, or the dearest the extra."""
    items = list(dict.fromkeys(items)) or [placed.item for placed in ranking.top(1)]
    if not items:
        return "Nothing fits all your musts, so there is no price to judge."
    if (prices := price_column(ranking)) is None:
        return answer(NO_PRICES, *by_the_list(ranking, items).text.splitlines())
    priced = furthest(prices, items, 1)
    if len(priced) < min(len(items), 2):
        unpriced = (item for item in items if item not in priced)
        return answer(f"I have no price for {the(ranking, *unpriced)}, so I cannot say")
    if len(items) > 1:
        return _worth_the_extra(ranking, prices, priced[0], priced[-1])
    (item,) = items
    if amount is not None:
        return asking_price(ranking, item, amount, is_used)
    if (cheaper := best_fitting(ranking, prices.numbers < prices.numbers[item])) is not None:
        return _worth_the_extra(ranking, prices, item, cheaper)
    if problem := obstacle(ranking, item):
        return answer(f"not for you: {the(ranking, item)} {problem}")
    return answer(f"yes: nothing cheaper than {with_price(ranking, item)} fits your wishes")


def _worth_the_extra(ranking: Ranking, prices: Column, dearer: int, cheaper: int) -> str:
    gap = prices.numbers.item(dearer) - prices.numbers.item(cheaper)
    if not gap:
        verdict = by_the_list(ranking, [dearer, cheaper]).text.splitlines()
        return answer(
            f"they cost the same, {money(ranking.shortlist, prices.numbers[dearer])}", *verdict
        )
    found, name = differences(ranking, dearer, cheaper), the(ranking, dearer)
    return answer(
        _verdict_on_extra(ranking, dearer, cheaper, money(ranking.shortlist, gap)),
        headed(f"{name} adds", advantages(ranking, dearer, cheaper))
        or f"{name} adds nothing for you",
        headed("against it", _losses(ranking, found, cheaper)[:2]),
        _both_prices(ranking, prices, dearer, cheaper),
    )


def _losses(ranking: Ranking, found: list[Difference], other: int) -> list[str]:
    """Words what an item lacks beside the other, apart from its price."""
    lacks = [one.text for one in found if is_an_extra(ranking, one, other)]
    return [*texts(found, -1, without=price_key(ranking)), *lacks]


def _verdict_on_extra(ranking: Ranking, dearer: int, cheaper: int, extra: str) -> str:
    """Says yes only if the dearer item stands higher on the list."""
    first, second = in_list_order(ranking, [dearer, cheaper])
    if not fits(ranking, first.item):
        closer = the(ranking, first.item)
        return f"neither is on your list, but {closer} comes closer. The gap is {extra}"
    margin, problem = first.score - second.score, obstacle(ranking, second.item)
    why = problem and sentence(f"{the(ranking, second.item)} {problem}")
    if first.item == cheaper:
        return f"no, I would get {the(ranking, cheaper)} and save {extra}. {why}".strip()
    if not margin and not problem:
        return f"no, {the(ranking, cheaper)} suits you just as well for {extra} less"
    reply = "yes" if problem or margin >= NOTABLE_DIFFERENCE else "only just"
    gain = f"{the(ranking, dearer)} is worth {extra} more than {the(ranking, cheaper)}"
    return f"{reply}: {gain}. {why}".strip()


def _both_prices(ranking: Ranking, prices: Column, *items: int) -> str:
    """Gives the two prices, and says only once what they include if that is the same."""
    lines = {item: total_line(ranking.shortlist, item) for item in items}
    amounts = {item: money(ranking.shortlist, prices.numbers.item(item)) for item in items}
    notes = {lines[item].partition(amounts[item])[2] for item in items}
    if len(notes) == 1:
        return f"that is {' vs '.join(amounts.values())}{notes.pop()}"
    return " ".join(map(sentence, item_lines(ranking, lines)))


def other_budget(ranking: Ranking, way: Literal["lower", "higher"], budget: float | None) -> str:
    """Says what another budget would buy. If `budget` is None, it takes a step that `way`."""
    if (prices := price_column(ranking)) is None:
        return NO_PRICES
    shortlist, snapshot, first = ranking.shortlist, ranking.snapshot, first_choice(ranking)
    limits = [float(one.value) for one in shortlist.criteria if is_spending_limit(one, snapshot)]
    if first is not None and prices.known[first]:
        limits.append(prices.numbers.item(first))
    if budget is None:
        if not limits:
            return "Tell me a budget, and I will say what it buys."
        budget = float(f"{limits[0] * BUDGET_STEPS[way]:.2g}")
    key, limit = prices.attribute.key, f"up to {money(shortlist, budget)}"
    then = within(ranking, budget)
    if (best := first_choice(then)) is None:
        return answer(f"nothing fits your wishes for {limit}", cheapest_fitting(then))
    offer = f"for {limit} I would get {with_price(then, best)}"
    if first is None:
        return answer(offer, *availability_notes(then.shortlist, best))
    companion = companion_of(then.shortlist.offers, best)
    if best == first and companion != companion_of(shortlist.offers, best):
        same = f"that is the same {snapshot.definition.noun} in another kit"
        return answer(offer, headed(same, _kit_changes(ranking, then, best)) or same)
    paid = then.shortlist.column(key).numbers[best]
    if way == "higher" and (best == first or (limits and paid <= limits[0])):
        name = the(ranking, first)
        if (richer := _best_equipped(then, first)) is None:
            return answer(f"keep your money: for {limit}, nothing better than {name} appears")
        gains = advantages(then, richer, first)
        return answer(
            f"for {limit}, nothing suits your wishes better than {with_price(ranking, first)}",
            headed(f"if you want more than you asked for, {with_price(then, richer)} adds", gains),
        )
    if best == first:
        return answer(f"{with_price(ranking, first)} is still my first choice for {limit}")
    # On the other budget the first item may have another kit, which the shopper has not seen.
    keys = snapshot.definition.product_attributes
    moved = {k for k in keys if shortlist.column(k).at(first) != then.shortlist.column(k).at(first)}
    found = [one for one in differences(then, best, first) if one.key not in moved]
    gains, losses = texts(found, 1, without=key), _losses(then, found, first)[:3]
    gains += [one.text for one in found if is_an_extra(then, one, best)][: 3 - len(gains)]
    beside = f"next to {the(ranking, first)}"
    if way == "higher":
        lines = [headed(f"{beside}, it adds", gains), headed("against it", losses[:2])]
    else:
        lines = [headed(f"{beside}, you settle for", losses), headed("in its favour", gains[:2])]
    lines[0] = lines[0] or f"{beside}, you {'gain' if way == 'higher' else 'lose'} little"
    return answer(offer, *lines, *availability_notes(then.shortlist, best))


def within(ranking: Ranking, budget: float) -> Ranking:
    """Returns the ranking that the shopper would have with this budget."""
    shortlist, snapshot, key = ranking.shortlist, ranking.snapshot, price_key(ranking)
    assert key
    search = shortlist.search.adding([Wish(key, "<=", float(budget))], snapshot.definition)
    return Ranking(Shortlist(snapshot, search, shortlist.method))


def _kit_changes(before: Ranking, after: Ranking, item: int) -> list[str]:
    """Words the weightiest things that another companion changes about the item."""
    definition, changes = before.snapshot.definition, []
    for key, _ in usual_weights(before.snapshot).most_common():
        columns = after.shortlist.column(key), before.shortlist.column(key)
        pair = Column(columns[0].attribute, np.array([one.numbers[item] for one in columns]))
        if definition.is_supplied(key) and pair.known.all() and pair.least != pair.most:
            changes.append(versus(pair, 0, 1))
    return changes[:3]


def _best_equipped(ranking: Ranking, first: int) -> int | None:
    """Finds the dearer item with most over the first choice, if the list does not weigh that."""
    shortlist, snapshot, prices = ranking.shortlist, ranking.snapshot, price_column(ranking)
    assert prices
    dearer = shortlist.mask & (prices.numbers > prices.numbers[first])
    if snapshot.definition.all_round or not dearer.any():
        return None
    leads = np.zeros(len(dearer))
    for key in set(snapshot.definition.shown_attributes) - {prices.attribute.key}:
        column = shortlist.column(key)
        way = better_way(snapshot, key) or column.attribute.type == "boolean"
        leads += way * np.nan_to_num(np.sign(column.numbers - column.numbers[first]))
    best = int(np.lexsort((prices.numbers, -leads, ~dearer))[0])
    return best if advantages(ranking, best, first) else None


def cheapest_fitting(ranking: Ranking) -> str:
    """Names the cheapest item that meets every must but the budget, if there is one."""
    shortlist, snapshot, prices = ranking.shortlist, ranking.snapshot, price_column(ranking)
    assert prices
    bits = Shortlist(
        snapshot, shortlist.search.without(prices.attribute.key), shortlist.method
    ).bits
    among = to_mask(bits, snapshot.catalogue.size) & prices.known
    if not among.any():
        return ""
    cheapest = int(np.where(among, prices.numbers, np.inf).argmin())
    return f"the cheapest that fits is {with_price(ranking, cheapest)}"


def price_column(ranking: Ranking) -> Column | None:
    prices = ranking.snapshot.prices
    return ranking.shortlist.column(prices.budget.attribute) if prices else None
