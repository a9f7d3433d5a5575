"""These functions find the unknown values and stale prices that a shopper has run into."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import numpy as np

from domain.advice.explanation.claims import wished_modes
from domain.advice.explanation.from_people import shown_price_key
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.crowd_facts import STALE_PRICE_SECONDS, gap_in, prices_set_at
from domain.numeric.arrays import to_mask

#: Of the items that only an unknown value keeps out of the results, this many are asked about.
MOST_KEPT_OUT = 3

#: A gap is an item's id, an attribute, and what people's value would replace.
Gap = tuple[int, str, str]


def behind_results(ranking: Ranking, items: Sequence[int], now: float) -> set[Gap]:
    """Returns the gaps on which the wishes, or the places of these items, hang."""
    shortlist = ranking.shortlist
    cells = [(item, one.attribute) for item in items for one in shortlist.criteria]
    cells += [
        (item, match.criterion.attribute)
        for item in items
        for _, mode in wished_modes(ranking, item)
        for match in mode.features
        if match.applies[item] and not match.column.known[item]
    ]
    return unknown_among(shortlist, [*cells, *_kept_out(shortlist)]) | _stale(shortlist, items, now)


def unknown_among(shortlist: Shortlist, cells: Iterable[tuple[int, str]]) -> set[Gap]:
    """Returns the gaps among these items' attributes that people could fill."""
    snapshot = shortlist.snapshot
    definition = snapshot.definition
    return {
        (snapshot.items[item].id, key, "")
        for item, key in cells
        if key in definition.product_attributes
        and not shortlist.column(key).known[item]
        and not _is_of_a_companion(shortlist, item, key)
        and gap_in(snapshot.items[item], key, definition) == ""
    }


def _is_of_a_companion(shortlist: Shortlist, item: int, key: str) -> bool:
    """A fact that no item without its companion has, such as a lens's, is none of theirs."""
    snapshot, prices = shortlist.snapshot, shortlist.snapshot.prices
    if not (prices and prices.incomplete[item]):
        return False
    has_none = not snapshot.column(key).known[prices.incomplete].any()
    return has_none or snapshot.definition.is_supplied(key)


def _kept_out(shortlist: Shortlist) -> Iterator[tuple[int, str]]:
    """Yields the best items that meet every must but one, on which nothing is known of them."""
    snapshot = shortlist.snapshot
    for at, must in enumerate(shortlist.musts):
        column = snapshot.catalogue.columns.get(must.attribute)
        if column is None or snapshot.definition.is_budget(must.attribute) or column.known.all():
            continue
        bits = shortlist.available & ~shortlist.admitted[at]
        for admitted in (*shortlist.admitted[:at], *shortlist.admitted[at + 1 :]):
            bits &= admitted
        items = np.flatnonzero(to_mask(bits, snapshot.catalogue.size) & ~column.known)
        if quality := snapshot.all_round(priced=False):
            items = items[np.argsort(-quality.score[items], kind="stable")]
        yield from ((int(item), must.attribute) for item in islice(items, MOST_KEPT_OUT))


def _stale(shortlist: Shortlist, items: Sequence[int], now: float) -> set[Gap]:
    snapshot, gaps = shortlist.snapshot, set()
    set_at = prices_set_at(snapshot.definition)
    if set_at is None or now - set_at < STALE_PRICE_SECONDS:
        return set()
    for item in items:
        facts, key = snapshot.items[item], shown_price_key(shortlist, item)
        if key and (replaces := gap_in(facts, key, snapshot.definition)):
            renewed = snapshot.catalogue.crowd_facts.get(facts.id, {}).get(key)
            if not renewed or now - renewed.agreed_at >= STALE_PRICE_SECONDS:
                gaps.add((facts.id, key, replaces))
    return gaps
