"""A searched phrase may be a bound on an amount in the items' texts: "at least 10000mah"."""

import re
from typing import NamedTuple

from domain.text.terms import spellings_of_quantity, stem

AT_LEAST, UP_TO = "at least", "up to"
#: A number that begins with two zeros is only the end of one such as 10,000.
_AMOUNT = re.compile(r"(?!00)([0-9]{1,9}(?:\.[0-9]+)?)([a-z]*)")
_BOUND = re.compile(rf"({AT_LEAST}|{UP_TO}) ([0-9][0-9.]*) ?([a-z]+)")


class TextBound(NamedTuple):
    number: float
    unit: str
    is_a_floor: bool

    def admits(self, number: float) -> bool:
        return number >= self.number if self.is_a_floor else number <= self.number


def amount_in(term: str) -> tuple[float, str] | None:
    """Returns the number and the unit of "65w". The unit of a bare number is empty."""
    found = _AMOUNT.fullmatch(term)
    return (float(found[1]), found[2]) if found else None


def bounds_in(phrase: str) -> set[TextBound]:
    """Returns the bound in each unit that can state it, and nothing for any other phrase."""
    if not (found := _BOUND.fullmatch(phrase)):
        return set()
    typed = found[2] + found[3]
    amounts = map(amount_in, [stem(typed), *map("".join, spellings_of_quantity(typed))])
    return {TextBound(*amount, found[1] == AT_LEAST) for amount in amounts if amount and amount[1]}
