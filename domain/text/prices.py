"""This module finds a price among other words and prices: `Body only: £900/€999/$999`."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from price_parser import Price

from domain.errors import InputError
from domain.text.currencies import (
    OTHER_PLACES,
    PRICE_CODES,
    PRICE_CURRENCIES,
    SHARED_SIGNS,
    WITHOUT_CENTS,
    currency_of,
)
from domain.text.numbers import AMBIGUOUS_NUMBER, UNSIGNED_NUMBER, narrow, read_digits
from domain.text.units import unit_named

_WORDS = {"dollar": "$"} | {each.word: each.code for each in PRICE_CURRENCIES if each.word}
_SHORT = {short: each.code for each in PRICE_CURRENCIES for short in each.in_files.split()}
_PLACES = {each.code: each.places for each in PRICE_CURRENCIES if each.places}
_PLACES["other"] = OTHER_PLACES
_CODE_BY_SIGN = {
    sign.casefold(): each.code
    for each in PRICE_CURRENCIES
    for sign in (each.sign, each.other_sign)
    if sign
}
_CODE = "|".join(sorted(PRICE_CODES))
_PLACE = "|".join(f"(?P<{code}>{names})" for code, names in _PLACES.items())
_TOKEN = re.compile(
    rf"(?P<digits>{UNSIGNED_NUMBER})(?:[.,:/][-–—]{{1,2}}(?!\d))?"
    r"|(?P<sign>(?:(?<![^\W\d])[A-Za-z]{1,3})?\$|[£€¥₹¢฿\u20a0-\u20bf])"
    rf"|(?<![^\W\d])(?:(?P<word>(?i:{_CODE}|kr|(?:{'|'.join(_WORDS)})s?)|{'|'.join(_SHORT)})"
    rf"|{_PLACE})(?![^\W\d])"
    # The full stop of `Rs.500` starts no decimal.
    r"(?:(?<=[rRsS])\.)?"
)
_SIGN_AND_NUMBER = re.compile(
    rf"(?P<before>[^\d\s]{{1,5}})?\s*{UNSIGNED_NUMBER}(?:[.,:][-–])?\s*(?(before)|(?P<after>\D{{1,5}}))"
)
_FORMER_BEFORE = re.compile(r"\b(?:was|rrp|msrp|mrp|uvp|statt|save|regular(?: price)?)\W*$", re.I)
#: In France, 35€99 is 35.99.
_EURO_INSIDE = re.compile(r"^(\d+) ?€(\d\d)$")
_SMALL_CHANGE = re.compile(r"(\d{1,3}) ?(?:(?P<pence>p|pence)|(?P<cents>c|¢|ct|cents?))", re.I)
_COINS = {"pence": ("GBP",), "cents": ("EUR", "$", *SHARED_SIGNS["$"])}
_AROUND = re.compile(
    r"^(?:from|only|now|ab|fra|från|desde|vanaf|dès):? "
    r"| \(?(?:each|ea\.?|ttc|in[ck]l?\.? (?:vat|gst|tax|mwst|moms|btw)\.?)\)?$",
    re.IGNORECASE,
)
_JOINT = re.compile(r"[\s:(]*(?:in\s+)?")
_NOT_EXACT_BEFORE = re.compile(
    r"(?:[<>≤≥]\s*|[-−–]|\d\s*(?:[-–—]|to)\s*"
    r"|\b(?:under|over|below|above|up to|than|save|\d+ for)\s+)$",
    re.I,
)
_NOT_EXACT_AFTER = re.compile(
    r"\s*(?:[-–—]|to\b)\s*[^\w\s]?\s*\d|\s*(?:k|m|bn|thousand|million|billion|lakh|crore)\b"
    r"|\+(?!\s*\w)|\s*%|\s+off\b|[.,]+\d",
    re.I,
)


class _Price(NamedTuple):
    digits: str
    #: This is an ISO code, or a sign that several currencies share.
    currency: str
    start: int
    end: int


def bare_price(text: str) -> str:
    """Returns a price without the words that shops put around it: `from 12 kr incl. VAT`."""
    return _AROUND.sub("", text)


def read_small_change(text: str, currency: str | None) -> float | None:
    """Reads `95p` or `50¢` as a part of the currency, which may be unknown, if it has that coin."""
    found = _SMALL_CHANGE.fullmatch(text)
    is_its_coin = found and (not currency or currency in _COINS[str(found.lastgroup)])
    return int(found[1]) / 100 if found and is_its_coin else None


def names_money(text: str) -> bool:
    """Tells whether the text has a currency's sign, code, word or country in it."""
    return any(token.lastgroup != "digits" for token in _TOKEN.finditer(text))


def currency_in(text: str) -> str | None:
    """Returns the currency of the first price: its code, or else its sign as it is written."""
    prices, _ = _prices(text := narrow(text))
    if prices and (code := currency_of(prices[0].currency)):
        return code
    alone = _SIGN_AND_NUMBER.fullmatch(bare_price(text))
    sign = (alone["before"] or alone["after"]) if alone else ""
    return sign if is_currency_sign(sign) else None


@lru_cache(1_000)
def is_currency_sign(text: str) -> bool:
    """Tells whether this is the sign or the code of any of the world's currencies, such as `RM`."""
    known = Price.fromstring(f"{text} 1").currency or ""
    # Single letters and `Ft` are units and sizes far more often.
    is_doubtful = unit_named(text) or (len(text) == 1 and text.isascii() and text.isalpha())
    return bool(known) and known.rstrip(".") == text.rstrip(".") and not is_doubtful


def read_price(text: str, currency: str, decimal_mark: str | None) -> float:
    """Returns the first price in the currency. A price in another is never converted."""
    prices, unattached = _prices(text := _EURO_INSIDE.sub(r"\1.\2 €", text))
    own = [p for p in prices if currency in SHARED_SIGNS.get(p.currency, (p.currency,))]
    if not own:
        raise InputError(f"{text!r} is not a number in {currency}.")
    # Of "Was $99, now $59", the shopper pays the second.
    paid = (p for p in own if not _FORMER_BEFORE.search(text[max(0, p.start - 20) : p.start]))
    first = next(paid, own[0])
    # In "$599 (US$449)" and "Canada, body only: $599" the bare sign is someone else's.
    rivals = unattached & {*SHARED_SIGNS.get(first.currency, ()), "other"} - {currency}
    if first.currency in SHARED_SIGNS and (rivals or any(p.currency == currency for p in own)):
        raise InputError(f"{text!r} does not say whether its {first.currency} is {currency}.")
    runs_on = " " in first.digits and re.match(r"\s*[-\w]", text[first.end :])
    before, after = _NOT_EXACT_BEFORE.search(text[: first.start]), text[first.end :]
    if before or runs_on or _NOT_EXACT_AFTER.match(after):
        raise InputError(f"{text!r} is not one exact price.")
    # In "1.299,-" the dash stands for the cents.
    cents = re.search(r"\d([.,])[-–—]", text[first.start : first.end])
    return read_money(first.digits, currency, cents[1] if cents else decimal_mark)


def read_money(digits: str, currency: str, decimal_mark: str | None) -> float:
    """Money seldom has three decimals, so €1.299 is doubtful even where 1.299 kg is not."""
    if not AMBIGUOUS_NUMBER.fullmatch(digits):
        return read_digits(digits, decimal_mark)
    if currency in WITHOUT_CENTS:
        return read_digits(re.sub("[.,]", "", digits))
    return read_digits(digits, None if str(decimal_mark) in digits else decimal_mark)


def _prices(text: str) -> tuple[list[_Price], set[str]]:
    """Returns the prices in order, and the currencies that are named apart from any price."""
    tokens = list(_TOKEN.finditer(text))
    unused = set(range(len(tokens)))

    def gap(left: int) -> str | None:
        """Returns the spaces or punctuation that join two unused tokens, or else None."""
        if left not in unused or left + 1 not in unused:
            return None
        between = text[tokens[left].end() : tokens[left + 1].start()]
        return between if _JOINT.fullmatch(between) else None

    def is_kind(at: int, *kinds: str) -> bool:
        return at in unused and tokens[at].lastgroup in kinds

    def paired() -> Iterator[_Price]:
        """Pairs each currency with the number beside it, and marks their tokens as used."""
        for at, token in enumerate(tokens):
            if not is_kind(at, "sign", "word"):
                continue
            left = gap(at - 1) if is_kind(at - 1, "digits") else None
            right = gap(at) if is_kind(at + 1, "digits") else None
            if right is not None and "(" in right:
                right = None
            if left is not None and right is not None:
                # The sign goes with the number that it touches, as in "24-105 $4299" and "5€ 6$".
                is_suffix = right and (not left or not tokens[at - 1].start())
                left, right = (left, None) if is_suffix else (None, right)
            elif left and is_kind(at + 1, "sign") and gap(at) is not None:
                continue  # This code labels the next price.
            if left is None and right is None:
                continue
            first = at - 1 if right is None else at
            currency, extra = _meaning(token), None
            if currency in SHARED_SIGNS:
                labels_next = gap(first + 2) is not None and is_kind(first + 3, "sign", "digits")
                if is_kind(first - 1, "word", *_PLACES) and gap(first - 1) is not None:
                    extra = first - 1
                elif is_kind(first + 2, "word", *_PLACES) and gap(first + 1) is not None:
                    extra = None if labels_next else first + 2
            if extra is not None:
                currency = _meaning(tokens[extra])
            unused.difference_update((first, first + 1, extra))
            digits = tokens[at - 1 if right is None else at + 1]["digits"]
            yield _Price(digits, currency, tokens[first].start(), tokens[first + 1].end())

    prices = list(paired())
    return prices, {_meaning(tokens[at]) for at in unused if tokens[at].lastgroup != "digits"}


def _meaning(token: re.Match[str]) -> str:
    """Returns the token's currency code, its shared sign, or "other"."""
    if token.lastgroup in _PLACES:
        return str(token.lastgroup)
    written = token[0].casefold().removesuffix(".")
    if written in SHARED_SIGNS:
        return written
    if written.endswith("$"):
        return _CODE_BY_SIGN.get(written) or currency_of(written[:-1]) or "other"
    word = _SHORT.get(token[0].removesuffix(".")) or _WORDS.get(written.removesuffix("s"))
    return word or currency_of(written) or "other"
