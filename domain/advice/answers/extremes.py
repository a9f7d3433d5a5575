"""These answers say which item has the most or the least of something, in view and beyond it."""

from collections.abc import Sequence

import numpy as np

from domain.advice.answers import scales
from domain.advice.answers.sentences import sentence, stated, the, with_companion, with_price
from domain.advice.answers.standing import best_fitting, place
from domain.advice.ranking.ranking import Ranking
from domain.catalogue import phrasing
from domain.catalogue.items import Column
from domain.text.wording import mid_sentence


def of_all(ranking: Ranking, column: Column, way: int) -> int | None:
    """Returns the item that lies furthest one way of all that fit. A tie goes to the better one."""
    among = column.known & ranking.shortlist.mask
    if not among.any():
        return None
    reach = np.where(among, way * column.numbers, -np.inf)
    return best_fitting(ranking, reach == reach.max())


def goes_beyond(column: Column, item: int, others: Sequence[int], way: int) -> bool:
    leaders = scales.leaders(column, others, way)
    return all(way * column.numbers[item] > way * column.numbers[other] for other in leaders)


def record(ranking: Ranking, column: Column, item: int, way: int) -> str:
    """Says that the item lies furthest of all that fit, and where it stands on the list."""
    key, count = column.attribute.key, ranking.shortlist.count
    # Others meet the musts too, where the list stops after those with the shopper's words.
    fits, fit = (
        ("has your words", "have your words")
        if ranking.shortlist.count_left_off
        else ("fits", "fit")
    )
    if count == 1:
        return sentence(f"only {the(ranking, item)} {fits}: {stated(ranking, item, key)}")
    if ranking.snapshot.definition.is_budget(key):
        claim = f"{with_price(ranking, item)} costs the {'most' if way > 0 else 'least'}"
    else:
        label = mid_sentence(column.attribute.label)
        if comparative := column.attribute.labels.get("higher" if way > 0 else "lower"):
            claim = f"none is {mid_sentence(comparative)} than {with_price(ranking, item)}"
        elif way == scales.better_way(ranking.snapshot, key):
            claim = f"{with_price(ranking, item)} does best on {label}"
        else:
            claim = f"{the(ranking, item)} has the {'highest' if way > 0 else 'lowest'} {label}"
        claim += f": {phrasing.show(column.attribute, column.at(item))}"
        claim += with_companion(ranking, column, item)
    return f"{sentence(f'of all {count:,} that {fit}, {claim}')} It is {place(ranking, item)}."
