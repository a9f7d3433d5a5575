"""This module tells what a column's heading usually means, and separates its label and unit."""

import re
import tomllib
import unicodedata
from functools import cache, lru_cache
from importlib.resources import files

from domain.text.terms import stem
from domain.text.units import is_unit

LONGEST_HEADING = 200
_BRACKETED = re.compile(r"(.+?) ?[(\[（](?:in )?([^()\[\]\d]{1,12})[)\]）]")
#: Short or plural, as in (dB), (l/min) and (lumens), but not (maximum).
_LIKE_A_UNIT = re.compile(r"(?!(max|net|new|old|raw|avg)$)(\S{1,3}|\S+/\S+|[a-z]+s)", re.IGNORECASE)
_TRAILING = re.compile(r"(.+?)(?:,? in |, | / |[ _])(\S{1,12})")
#: "Built in" and "Price min" end in words that are units only after what they can measure.
_A_TIME, _A_LENGTH = r"(time|duration|life)$", r"(size|width|height|length|depth|diameter|screen)$"
_ONLY_AFTER = {"min": _A_TIME, "day": _A_TIME, "second": _A_TIME, "in": _A_LENGTH, "v": "voltage"}


def split_heading(heading: str) -> tuple[str, str]:
    """`Weight (g)`, `weight_g` and `Weight in g` are a label and a unit. Most have no unit."""
    heading = " ".join(heading.split())
    match = _BRACKETED.fullmatch(heading)
    if match and (is_unit(match[2]) or _LIKE_A_UNIT.fullmatch(match[2])):
        return match[1], match[2]
    match = _TRAILING.fullmatch(heading)
    if match and is_unit(match[2]):
        measured = _ONLY_AFTER.get(match[2].casefold())
        if not measured or re.search(measured, heading_key(match[1])):
            return match[1], match[2]
    return heading, ""


@lru_cache(4_096)
def heading_key(heading: str) -> str:
    """Returns the words of a heading without case, accents and signs: `In stock?` is `in stock`."""
    spaced = re.sub(r"(?<=[a-z]{3})(?=[A-Z][a-z]|ID\b)", " ", heading[:LONGEST_HEADING])
    letters = unicodedata.normalize("NFKD", spaced.casefold())
    return " ".join(re.findall(r"[^\W_]+", re.sub("[\u0300-\u036f]", "", letters)))


def same_label(heading: str) -> str:
    """Returns a form that is equal for headings such as `Colour` and `color`."""
    return heading_key(heading).replace("colour", "color") or heading


def usual(heading: str) -> str | None:
    """Returns what the heading usually means, as one of the names in headings.toml."""
    return usual_with_rank(heading)[0]


@lru_cache(4_096)
def usual_with_rank(heading: str) -> tuple[str | None, int]:
    """Also returns a rank among the headings with that meaning, which is 0 for the likeliest."""
    label, unit = split_heading(heading)
    plain = heading_key(label)
    singular = " ".join(map(stem, plain.split()))
    for key in (heading_key(label if is_unit(unit) else heading), plain, singular):
        for meaning, patterns in _meanings().items():
            for rank, pattern in enumerate(patterns):
                if pattern.fullmatch(key):
                    return meaning, rank
    return None, 0


def names_property(heading: str) -> bool:
    """Tells whether the heading has a word for something that shoppers may know of a product."""
    return bool(_property_words().search(heading_key(heading)))


@cache
def _property_words() -> re.Pattern[str]:
    listed = tomllib.loads((files(__package__) / "properties.toml").read_text("utf-8"))
    return re.compile(rf"\b(?:{'|'.join(listed['words'])})s?\b")


@cache
def _meanings() -> dict[str, list[re.Pattern[str]]]:
    listed = tomllib.loads((files(__package__) / "headings.toml").read_text("utf-8"))
    return {meaning: list(map(re.compile, patterns)) for meaning, patterns in listed.items()}
