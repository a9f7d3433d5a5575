"""This module reads one value from text, such as a spreadsheet's cell or a written criterion."""

import math
import re

from domain.catalogue.definition import Attribute, ProductAttribute, fold
from domain.errors import InputError, suggest
from domain.text.currencies import currency_of
from domain.text.numbers import UNSIGNED_NUMBER, narrow, read_digits
from domain.text.prices import (
    bare_price,
    currency_in,
    is_currency_sign,
    names_money,
    read_money,
    read_price,
    read_small_change,
)
from domain.text.terms import stem
from domain.text.units import factor_between, is_unit

LONGEST_VALUE = 1_000
_YES = frozenset(
    {"yes", "y", "true", "t", "1", "1.0", "x", "✓", "✔", "☑", "✅", "ja", "wahr", "oui"}
)
_NO = frozenset(
    {"no", "n", "false", "f", "0", "0.0", "none", "✗", "✘", "❌", "nein", "falsch", "non"}
)
_LEADING_YES_OR_NO = re.compile(r"(yes|no)(?:[,;:]| [-–—]) (?!(?:yes|no)\b)")
_STRAY_END = re.compile(r"(?:(?<=[^\W\d]{4})|(?<=^\w{3}))\.$|(?<=\w)[,;]$")
_PLAIN = re.compile(r"\d{1,15}(?:\.\d\d?)?")
_AMOUNT = re.compile(
    rf"(?:(?i:approx\.?|about|ca\.|~|≈)\s*)?(?P<before>[^\d\s.,+−-]*+)\s*+"
    rf"(?P<digits>[+−-]?{UNSIGNED_NUMBER}(?:[eE][+-]?\d+)?)(?:[.,:/][-–—]{{1,2}}(?!\d)|\.$)?\s*+(?P<after>(?:\D.*)?)"
)


def read_boolean(text: str) -> bool:
    word = _without_remark(narrow(text))[0].casefold().rstrip(".!\ufe0f")
    if leading := _LEADING_YES_OR_NO.match(word):
        word = leading[1]
    if word in _YES or word in _NO:
        return word in _YES
    raise InputError(f"{text!r} is neither yes nor no.")


def without_slips(text: str) -> str:
    """Returns a value without fullwidth letters, and without a full stop that ends no `Inc.`."""
    return _STRAY_END.sub("", narrow(text))


def read_listed(text: str, attribute: Attribute) -> str:
    """Returns the attribute's value that the text names by its key, its label or a synonym."""
    for folded in (fold(text), fold(without_slips(text))):
        if value := attribute.spellings.get(folded):
            return value
        for value, synonyms in attribute.synonyms.items():
            if folded in map(fold, synonyms):
                return value
    raise InputError(f"{attribute.key} has no value {text!r}. {suggest(text, attribute.values)}")


def read_number(text: str, attribute: ProductAttribute, decimal_mark: str | None = ".") -> float:
    """Reads a number in the attribute's unit. Other units are converted or refused, not dropped."""
    number = _number_in(narrow(text), attribute, decimal_mark)
    if number < 0 and attribute.currency:
        raise InputError(f"{text!r} is below zero, which no price is.")
    return number


def _number_in(text: str, attribute: ProductAttribute, decimal_mark: str | None) -> float:
    if _PLAIN.fullmatch(text):
        return float(text)
    if len(text) > LONGEST_VALUE:
        raise InputError(f"it is longer than {LONGEST_VALUE:,} characters.")
    is_price = "price" in fold(f"{attribute.key} {attribute.label}").split()
    digits, units = split_amount(bare_price(text) if is_price else text) or ("", [])
    declared = {fold(name): factor for name, factor in attribute.units.items()}
    unit = attribute.unit
    may_be_change = attribute.currency or (is_price and unit in ("", "$"))
    if may_be_change and (
        change := read_small_change(bare_price(text), attribute.currency or unit)
    ):
        return change
    if is_price and not unit:
        # Prices that named no currency are in the shop's own, which may be written as in `R499`.
        letters = re.match(r"[A-Z][A-Za-z]{0,2}(?= ?\d)", text)
        unit = currency_in(text) or (letters[0] if letters else "")
    currency = currency_of(unit)
    if currency and names_money(text) and not declared.keys() & map(fold, units):
        return read_price(text, currency, decimal_mark)
    own = {fold(name): 1.0 for name in (unit, attribute.key, attribute.label) if name}
    # A column in years also has "1 year", and one whose unit is "year" also has "2 years".
    known = {f"{stem(fold(unit))}{ending}": 1.0 for ending in ("", "s") if unit} | own | declared
    factors = [known.get(fold(given)) or factor_between(given, unit) for given in units]
    if not digits or (None in factors and re.search(r"\d", "".join(units))):
        raise InputError(f"{text!r} is not a number.")
    if None in factors or len(factors) > 1:
        expected = f"a number in {attribute.unit}" if attribute.unit else "a plain number"
        raise InputError(f"{text!r} is not {expected}.")
    is_money = units and not currency and is_currency_sign(unit)
    number = (
        read_money(digits, unit, decimal_mark) if is_money else read_digits(digits, decimal_mark)
    )
    if factors and factors[0] and factors[0] != 1:
        number = float(f"{number * factors[0]:.12g}")
    if not math.isfinite(number):
        raise InputError(f"{text!r} is too large.")
    return number


def split_amount(text: str) -> tuple[str, list[str]] | None:
    """Returns the digits and the units that stand around them, or None if it is no amount."""
    amount, remark = _without_remark(narrow(text))
    if not (match := _AMOUNT.fullmatch(amount)):
        return None
    units = [unit for unit in (match["before"], match["after"].strip()) if unit]
    return match["digits"], units or ([remark] if is_unit(remark) else [])


def _without_remark(text: str) -> tuple[str, str]:
    """Splits `450 (with battery)` into the main text and the remark in brackets."""
    main, bracket, remark = text.strip().partition("(")
    return (main.strip(), remark[:-1].strip()) if bracket and remark[-1:] == ")" else (text, "")
