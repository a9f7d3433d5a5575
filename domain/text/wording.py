"""This module writes numbers, money, lists and nouns in plain English."""

import math
import re
from collections.abc import Sequence
from datetime import UTC, datetime

from domain.durations import DAY, HOUR, MINUTE, WEEK
from domain.text.currencies import SIGNS

_QUALITY = re.compile(
    r"(proof|able|ible|less|ed|free|resistant|friendly|safe|ready|tight|standing|folding"
    r"|\b(good|easy|ideal|made|built|vegan|organic|electric|automatic|toxic|hardy|new))$"
)
_NOUN_LIKE_A_QUALITY = re.compile(r"\b(cable|\w*turntable|table|bed|shed|led|\w*eed)$|\w included$")
_SMALL_NUMBERS = (
    "no",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
)
_ONE_OF = {WEEK: "a week", DAY: "a day", HOUR: "an hour", MINUTE: "a minute", 1: "a second"}
_UNITS = (("day", DAY), ("hour", HOUR), ("minute", MINUTE))
_DATED_AFTER_SECONDS = 30 * DAY
_SINGULAR_ENDINGS = ("ss", "us", "is", "lens", "gas", "canvas", "atlas", "series", "species")


def number(amount: float, grouped: bool = True) -> str:
    """Writes a number with up to two decimals, or three significant digits if it is below 1."""
    decimals = 2 if abs(amount) >= 1 or not amount else 2 - math.floor(math.log10(abs(amount)))
    return f"{amount:{',' if grouped else ''}.{decimals}f}".rstrip("0").rstrip(".")


def money(amount: float, currency: str) -> str:
    digits = f"{amount:,.2f}".removesuffix(".00")
    return f"{SIGNS[currency]}{digits}" if currency in SIGNS else f"{digits} {currency}"


def percent(share: float) -> str:
    return f"{share:.0%}"


def counted(count: int, noun: str, plural: str = "") -> str:
    """Writes a count with its noun: `1 vote`, `1,200 votes`."""
    return f"{count:,} {noun if count == 1 else plural or noun + 's'}"


def spelled(count: int) -> str:
    """Writes a count as a word up to ten, and in digits above that."""
    return _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else f"{count:,}"


def duration(seconds: int) -> str:
    """Writes a length of time in the largest unit that divides it: `a week`, `30 days`."""
    unit = next(unit for unit in _ONE_OF if seconds % unit == 0)
    one = _ONE_OF[unit]
    return one if seconds == unit else f"{spelled(seconds // unit)} {one.split()[1]}s"


def ago(at: float, now: float) -> str:
    """Returns words such as "3 hours ago", or the date if it is long past."""
    if now - at > _DATED_AFTER_SECONDS:
        return datetime.fromtimestamp(at, UTC).date().isoformat()
    for unit, seconds in _UNITS:
        if now - at >= seconds:
            return f"{counted(int((now - at) // seconds), unit)} ago"
    return "just now"


def listed(parts: Sequence[str], last: str = "and") -> str:
    """Joins the parts as in a sentence: `a, b and c`."""
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def opening(text: str, longest: int) -> str:
    """Returns a long text's first sentences, or else its first words."""
    if len(text) <= longest:
        return text
    start = text[:longest]
    end = max(start.rfind(mark) for mark in (". ", "! ", "? ", "\n"))
    if end >= longest // 3:
        return start[: end + 1].rstrip()
    return f"{start.rpartition(' ')[0] or start[:-1]}…"


def plural_of(noun: str) -> str:
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies"
    return noun and (f"{noun}es" if noun.endswith(("s", "x", "ch", "sh")) else f"{noun}s")


def singular_of(noun: str) -> str:
    if noun.endswith(_SINGULAR_ENDINGS):
        return noun
    if noun.endswith(("sses", "xes", "ches", "shes", "lenses")):
        return noun.removesuffix("es")
    if noun.endswith("ies") and not noun.endswith(("movies", "cookies", "hoodies", "smoothies")):
        return f"{noun[:-3]}y" if len(noun) > 4 else noun[:-1]
    return noun.removesuffix("s") or noun


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def sentence_start(text: str) -> str:
    """Raises the first letter, unless it is a symbol, as in `f/2`."""
    return text if text[1:2] == "/" else text[:1].upper() + text[1:]


def mid_sentence(text: str) -> str:
    """Lowers the first letter, unless the text starts with `I` or holds a name such as `Wi-Fi`."""
    keeps_capital = text.startswith(("I ", "I'")) or text[1:] != text[1:].lower()
    return text if keeps_capital else text[:1].lower() + text[1:]


def is_quality(label: str) -> bool:
    """Tells whether the label is an adjective: `foldable` or `safe for pets`, not `bike rack`."""
    head = re.split(" (?:for|to|in|with) ", label)[0]
    return bool(_QUALITY.search(head)) and not _NOUN_LIKE_A_QUALITY.search(head)
