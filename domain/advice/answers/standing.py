"""This module says where an item stands on the shopper's list, or what keeps it off."""

import numpy as np

from domain.advice.answers.sentences import stated
from domain.advice.explanation.evidence import (
    feature_fact,
    leading_mode,
    weaknesses,
)
from domain.advice.explanation.word_facts import kept_off_by_words
from domain.advice.kits.offers import is_spending_limit
from domain.advice.ranking.ranking import LEADING_ITEMS, Ranking
from domain.catalogue.criteria import Criterion
from domain.numeric.arrays import Mask, to_mask
from domain.search.descriptions import describe

#: Further down the list than this, the best of some items is found by utility alone.
DEEPEST_PLACE = 200
MOST_MUSTS_NAMED = 2


def fits(ranking: Ranking, item: int) -> bool:
    return bool(ranking.shortlist.bits >> item & 1)


def first_choice(ranking: Ranking) -> int | None:
    return next((placed.item for placed in ranking.top(1)), None)


def place(ranking: Ranking, item: int) -> str:
    """Words the place of an item that fits: `number 3 of 24 on your list`."""
    number = ranking.place_of(item)[0]
    if number == 1:
        return "my first choice for you"
    return f"number {number:,} of {ranking.shortlist.count:,} on your list"


def best_fitting(ranking: Ranking, among: Mask) -> int | None:
    """Returns the one of these items that stands highest on the list, if any is on it."""
    among = among & ranking.shortlist.mask
    if not among.any():
        return None
    for depth in (LEADING_ITEMS, DEEPEST_PLACE):
        for placed in ranking.top(depth):
            if among[placed.item]:
                return placed.item
    return int(np.where(among, ranking.utility, -np.inf).argmax())


def nearest_miss(ranking: Ranking, among: Mask) -> int:
    """Returns the best of these items, of which there must be one, that miss the fewest musts."""
    shortlist = ranking.shortlist
    met = to_mask(shortlist.available, among.size) * (len(shortlist.musts) + 1)
    for admitted in shortlist.admitted:
        met += to_mask(admitted, among.size)
    return int(np.where(among & (met == met[among].max()), ranking.utility, -np.inf).argmax())


def obstacle(ranking: Ranking, item: int) -> str:
    """Says what keeps the item off the list, to follow its name. It is "" if the item fits."""
    shortlist = ranking.shortlist
    if fits(ranking, item):
        return ""
    if item == shortlist.like:
        return "is the one that you wanted others like"
    if item in shortlist.ruled_out:
        return "is one that you ruled out"
    if item in shortlist.owned and item != shortlist.offers.renewed:
        return "is the one that you have"
    if not shortlist.offers.suitable >> item & 1:
        return "does not fit what you have"
    if by_words := kept_off_by_words(shortlist, item):
        return by_words
    if not shortlist.available >> item & 1:
        return "is not available at the moment"
    if violated := shortlist.violated_by(item):
        return " and ".join(missed(ranking, item, must) for must in violated[:MOST_MUSTS_NAMED])
    if shortlist.conflicts:
        return "cannot meet musts that contradict each other"
    return "is not among your peers' best-rated"


def missed(ranking: Ranking, item: int, wish: Criterion) -> str:
    """Says how the item misses a wish, to follow its name."""
    snapshot = ranking.snapshot
    heading = describe(wish, snapshot.definition)
    if wish.attribute in snapshot.knowledge:
        mode = leading_mode(snapshot.knowledge[wish.attribute], wish, item)
        mode = mode and ranking.shortlist.rejudged(mode)
        lacking = weaknesses(mode, item)[:1] if mode and wish.op != "!=" else []
        why = "".join(f" ({feature_fact(match, item)})" for match in lacking)
        return f"falls short on “{heading}”{why}"
    column, fact = ranking.shortlist.column(wish.attribute), stated(ranking, item, wish.attribute)
    if not column.known[item]:
        return f"may miss “{heading}” ({fact})"
    if is_spending_limit(wish, snapshot):
        return f"is over your budget ({fact})"
    return f"misses “{heading}”" + ("" if column.attribute.type == "boolean" else f" ({fact})")
