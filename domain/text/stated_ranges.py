"""This module reads whom a text says that an item is for: "Ages 3+", "2-4 players", "sleeps 6"."""

import math
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from string import punctuation
from typing import Literal, NamedTuple

from domain.text.numbers import SMALL_NUMBERS
from domain.text.terms import also_suiting, life_stages, word_list

Measure = Literal["age", "people"]

#: A child is at most this many months old. A teenager will do for what is "for adults".
OLDEST_CHILD = 12 * 12
#: This is a week in months.
WEEK = 0.23
_HIGHEST_LIMIT = 21 * 12
_CLAUSE = re.compile(r"(?:[^.,;!?|\n()•]+|\.(?= ?\d)(?<=pprox\.)|(?<=[Mm]in)\.|(?<=\d)\.(?=\d))+")
_DIGIT = re.compile("[0-9]")
_NUMBERS = frozenset({*SMALL_NUMBERS, "birth", "newborn", "adults"})
_SIGNS = str.maketrans(dict.fromkeys(punctuation, " "))
_ASKED = re.compile(r"age (\d{1,3}(?:\.\d+)?)( months?| weeks?)?|(\d{1,3}) (?:person|players?)")


class StatedRange(NamedTuple):
    """Both ends are inside the range. Ages are in months."""

    least: float
    most: float
    words: str
    #: A game is no use to too few players, while a tent only has room to spare.
    is_strict: bool = True


class AskedRange(NamedTuple):
    measure: Measure
    least: float
    most: float


def age_phrase(months: float) -> str:
    if months % 1:
        weeks = round(months / WEEK)
        return f"age {weeks} week{'s' * (weeks != 1)}"
    if months < 24 and months != 12:
        return f"age {months:g} month{'s' * (months != 1)}"
    return f"age {round(months / 12, 1):g}"


@lru_cache(maxsize=256)
def asked_in(phrase: str) -> AskedRange | None:
    """Reads a wish such as "age 2", "for a baby" or "4 person", and no other phrase."""
    if phrase.startswith("for a ") and (stage := life_stages().get(phrase[6:])):
        return AskedRange("age", stage[0], stage[1])
    if not (found := _ASKED.fullmatch(phrase)):
        return None
    number = _months(found[1], (found[2] or "").strip()) if found[1] else float(found[3])
    return AskedRange("age" if found[1] else "people", number, number)


def words_suiting(phrase: str) -> list[str]:
    """Returns the next best words for an item to have: "unisex" for "men", "kids" for "age 5"."""
    if not (asked := asked_in(phrase)):
        return also_suiting(phrase)
    if asked.measure != "age" or asked.least > OLDEST_CHILD:
        return []
    return ["kids" if asked.least >= 12 else "baby"]


def ranges_in(text: str, is_a_name: bool = False) -> dict[Measure, StatedRange]:
    """Several ranges add up, as a car seat's stages do. A warning overrules them all."""
    found: dict[Measure, StatedRange] = {}
    if not _has_a_cue(text.lower()):
        return found
    warnings = []
    for clause in filter(None, map(str.strip, _CLAUSE.findall(text))):
        if not _has_a_cue(clause.lower()):
            continue
        ages, parties = _in_clause(clause, is_a_name)
        warnings += [warning] if (warning := age_limit_in(clause)) else []
        measured: dict[Measure, list[StatedRange]] = {"age": ages, "people": parties}
        for measure, ranges in measured.items():
            for one in ranges:
                old = found.get(measure, one)
                found[measure] = old._replace(
                    least=min(old.least, one.least), most=max(old.most, one.most)
                )
    for warning in warnings:
        stated = found.get("age")
        if not stated or stated.least < warning.least:
            found["age"] = warning._replace(most=stated.most if stated else math.inf)
    return found


def _has_a_cue(text: str) -> bool:
    """Most texts lack a number or a word for it, and looking is far quicker than the patterns."""
    has_a_number = _DIGIT.search(text) or not _NUMBERS.isdisjoint(text.translate(_SIGNS).split())
    return bool(has_a_number) and any(map(text.__contains__, word_list("range_cues")))


@lru_cache(maxsize=4096)
def _in_clause(clause: str, is_a_name: bool) -> tuple[list[StatedRange], list[StatedRange]]:
    is_denied = _pattern(r"\b(?:{warnings})\b").search(clause)
    return [] if is_denied else [*_ages_in(clause, is_a_name)], [*_parties_in(clause)]


def _ages_in(clause: str, is_a_name: bool) -> Iterator[StatedRange]:
    """A time is an age only beside a word for one, or by itself: not in "lasts 2-3 years"."""
    if adults := _pattern(r"\b(?:{for_adults})$").search(clause):
        yield StatedRange(OLDEST_CHILD + 12, math.inf, adults[0])
    ages = _pattern(
        r"(?<![\w.$£€-])(?P<cue>(?P<floor>min(?:imum|\.)? )?(?:{age_cues})\b"
        r"(?:[: ]{{1,3}}(?:{after_age_cues})\b){{0,4}}[: ]{{0,3}})?"
        r"(?P<way>from |over |up to |under )?(?P<low>{number}|birth|newborn) ?(?P<unit>{unit})?"
        r"(?: olds?)?(?: ?(?:[-–]|to|up to|until) ?(?:{roughly}\.? )?(?P<high>{number})"
        r"|(?P<open> ?\+| {and_up}))?"
        r"(?:[ -]?(?P<last>{unit}))?(?P<old>[ -]olds?|s)?(?![\w-]| ?(?:{measures})\b)"
    )
    for one in ages.finditer(clause):
        way, unit = (one["way"] or "").lower(), one["last"] or one["unit"]
        is_birth = one["low"].lower() in ("birth", "newborn")
        is_open = bool(one["open"] or one["floor"] or way in ("from ", "over "))
        before, after = clause[: one.start()].lower(), clause[one.end() :]
        is_alone = not after and (before in ("", "for ") or bool(is_a_name and unit))
        # Without a plus, "2-3m" is a length.
        is_a_time = bool(unit and (len(unit) > 1 or one["open"])) or one[0][-1:] == "+"
        # By itself, "2-3 weeks" is a time for delivery.
        is_a_time &= is_open or _months("1", unit) >= 1
        is_cued = bool(one["cue"] and (unit or _pattern("{ages}").search(one["cue"])))
        is_plain = bool(one["old"]) and (bool(unit) or way in ("over ", "under "))
        if not (is_cued or is_birth or is_plain or (is_alone and is_a_time and way != "up to ")):
            continue
        low = 0 if is_birth else _months(one["low"], one["unit"] or unit)
        if low > _HIGHEST_LIMIT or (after.startswith(" of ") and not after.startswith(" of age")):
            continue
        if one["high"]:
            yield StatedRange(low, _end_of(one["high"], unit), one[0])
        elif is_open:
            yield StatedRange(low, math.inf, one[0])
        elif way and not is_birth:
            yield StatedRange(0, low - 1 if way == "under " else _end_of(one["low"], unit), one[0])


@lru_cache(maxsize=4096)
def age_limit_in(clause: str) -> StatedRange | None:
    """Reads "not suitable for children under 36 months"."""
    found = _pattern(
        r"\b(?:{warnings})\b(?P<between>.{{0,40}}?)\b(?:(?:{younger}) |0 ?[-–] ?)"
        r"(?P<age>the age of |age )?(?P<low>{number})(?: ?(?P<unit>{unit})|(?P<plural>['’]?s))?"
        r"(?!\w| ?(?:{measures})\b)"
    ).search(clause)
    if not found:
        return None
    unit = found["unit"] or ""
    is_an_age = len(unit) > 1 or found["age"] or found["plural"]
    if not (is_an_age or _pattern("{ages}").search(found["between"])):
        return None
    return StatedRange(_months(found["low"], unit), math.inf, found[0])


def _parties_in(clause: str) -> Iterator[StatedRange]:
    parties = _pattern(
        r"(?<![\w.$£€-])(?:(?P<verb>{holding}|(?P<label>players:)):? )?"
        r"(?P<way>up to )?(?P<low>{number})"
        r"(?: ?(?:[-–/]|to|or) ?(?P<high>{number})|(?P<open> ?\+| or more))?"
        r"(?:[ -]?(?:(?P<players>players?)|(?P<people>{people})))?(?![\w-]| ?(?:{measures})\b)"
    )
    for one in parties.finditer(clause):
        is_a_party = one["verb"] or one["players"] or one["people"]
        if not is_a_party or _pattern(r"\b(?:{labour})\b").search(clause):
            continue
        least, most = _number(one["low"]), _number(one["high"] or one["low"])
        is_played = bool(one["players"] or one["label"])
        least = 1 if one["way"] and is_played else least
        yield StatedRange(least, math.inf if one["open"] else most, one[0], is_played)


def _number(text: str) -> float:
    return SMALL_NUMBERS.get(text.casefold()) or float(text)


def _months(number: str, unit: str | None) -> float:
    mark = (unit or "").lower()
    if mark in word_list("week_marks"):
        return _number(number) * WEEK
    return _number(number) * (1 if mark in word_list("month_marks") else 12)


def _end_of(number: str, unit: str | None) -> float:
    """A child is five until the month before their sixth birthday."""
    return _months(number, unit) + max(_months("1", unit) - 1, 0)


@cache
def _pattern(template: str) -> re.Pattern[str]:
    """Fills in the words of the lists in synonyms.toml that the template names."""

    def either(words: list[str]) -> str:
        return f"(?:{'|'.join(sorted(words, key=len, reverse=True))})"

    units = [mark for mark in word_list("age_marks") if mark[0] == "y"] + word_list("month_marks")
    units += word_list("week_marks")
    own = {
        "number": rf"(?:[0-9]{{1,3}}(?:\.5)?|(?a:{either([*SMALL_NUMBERS])})\b)",
        "unit": rf"{either(units)}(?![a-z])",
    }
    names = set(re.findall(r"{([a-z_]+)}", template)) - own.keys()
    lists = {name: either(word_list(name)) for name in names}
    return re.compile(template.format(**own, **lists), re.IGNORECASE)
