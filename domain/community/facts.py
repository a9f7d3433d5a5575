"""These rules say when people agree on a fact, and which answers are believable."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from domain.catalogue.criteria import Value
from domain.catalogue.crowd_facts import STALE_PRICE_SECONDS
from domain.catalogue.items import Column
from domain.durations import DAY

#: A fact needs this many people, who must be this share of all who have answered.
PEOPLE_FOR_A_FACT, MAJORITY = 2, 2 / 3
#: Nobody who may well be guessing counts toward a fact.
LEAST_INTEGRITY = 0.8
#: A fact is given out for this long after a shopper last missed it.
OPEN_SECONDS = 30 * DAY
#: Prices agree within this share, and other numbers within the second.
PRICE_TOLERANCE, AMOUNT_TOLERANCE = 0.1, 0.02
#: An amount is taken for a slip if it is this many times more or less than any that is known.
BEYOND_BELIEF = 5
#: A catalogue can ask for this many decimals, and rounding always leaves this many digits.
MOST_DECIMALS, LEAST_DIGITS = 3, 3


class MissedFact(NamedTuple):
    """Shoppers have missed this value. `FactTable` explains the fields."""

    id: int
    item_id: int
    attribute: str
    replaces: str
    demand: int
    agreed_at: float | None

    @property
    def profile_key(self) -> str:
        """A price that people gave becomes stale in its turn, and is then a new question."""
        return f"fact {self.id} {self.agreed_at or 0:.0f}"


class FactAnswer(NamedTuple):
    #: Uninvited people from one network share this number.
    source: int
    value: Value
    tolerance: float
    at: float


class AgreedValue(NamedTuple):
    value: Value
    people: int
    at: float


def agreed_value(answers: Sequence[FactAnswer], is_price: bool) -> AgreedValue | None:
    """Returns what most sources have last said, if enough have. The answers are oldest first."""
    current = list({answer.source: answer for answer in answers}.values())
    if is_price:
        current = [one for one in current if one.at > answers[-1].at - STALE_PRICE_SECONDS]
    groups = ([other for other in current if _agree(one, other)] for one in current)
    largest = max(groups, key=len, default=[])
    if len(largest) < max(PEOPLE_FOR_A_FACT, MAJORITY * len(current) - 1e-9):
        return None
    middle = sorted(one.value for one in largest)[(len(largest) - 1) // 2]
    return AgreedValue(middle, len(largest), max(one.at for one in largest))


def tolerance_of(value: Value, column: Column, is_price: bool) -> float:
    """A year is a large number with a small range, so the column's range limits the tolerance."""
    if isinstance(value, str | bool):
        return 0.0
    if is_price:
        return PRICE_TOLERANCE * value
    return AMOUNT_TOLERANCE * min(abs(value), column.most - column.least)


def as_precise_as(amount: float, column: Column) -> float:
    """Rounds an amount to the decimals that the catalogue uses, since 6.2 oz is not 175.77 g."""
    known = column.numbers[column.known]
    unrounded = (not np.allclose(known, known.round(at), rtol=0) for at in range(MOST_DECIMALS))
    leading = math.floor(math.log10(abs(amount))) + 1 if amount else 0
    return round(amount, max(sum(unrounded), LEAST_DIGITS - leading))


def is_believable(amount: float, least: float, most: float) -> bool:
    """Compares an amount with the least and the most that is known. Both are 0 if none is."""
    if least == most == 0:
        return True
    lowest = least / BEYOND_BELIEF if least >= 0 else least * BEYOND_BELIEF
    return lowest <= amount <= abs(most) * BEYOND_BELIEF


def _agree(one: FactAnswer, other: FactAnswer) -> bool:
    if isinstance(one.value, float) and isinstance(other.value, float):
        return abs(one.value - other.value) <= max(one.tolerance, other.tolerance)
    return type(one.value) is type(other.value) and one.value == other.value
