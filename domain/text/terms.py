"""This module cuts text into the terms by which items are found."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path
from typing import Any

from Stemmer import Stemmer

from domain.text.units import UNITS, unit_named

_SILENT = re.compile("['’‘`\u0300-\u036f]")
#: A point between digits belongs to its number, as in 3.5mm.
_WORD = re.compile(r"[^\W_]+(?:(?<=\d)\.(?=\d)[^\W_]+)*|\x00")
_QUANTITY = re.compile(r"(\d+(?:\.\d+)?) ?([a-z]+)")
_SYNONYMS = Path(__file__).with_name("synonyms.toml")
_FREE = re.compile(r"[ -][Ff](?:ree|REE)\b")
_FREE_FROM = re.compile(r"[Ff]ree (?:from|of):? ([A-Za-z ,&/]{1,100})")
_LISTED = re.compile(r"(?:\b(?:and|or) )?([A-Za-z]+)")
_LAST_WORD = re.compile(r"[^\W\d_]+$")
_LONGEST_AVOIDED = _LONGEST_ACCESSORY = 20
#: `words_in` keeps this sign, so that it can cut many texts in one go.
BREAK = "\x00"


def words_in(text: str) -> list[str]:
    """Returns the words, without case, accents and apostrophes."""
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text)
    return _WORD.findall(_SILENT.sub("", text).casefold())


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    """Makes plurals, and British and American spellings, compare equal."""
    if len(word) < 4:
        return word
    word = word.replace("ilis", "iliz").replace("olour", "olor").replace("avour", "avor")
    if word.endswith("ies") and len(word) > 6:
        return word[:-3] + "y"
    if word.endswith(("ches", "shes", "xes", "sses")):
        return word[:-2]
    return word[:-1] if word[-1] == "s" and word[-2] != "s" else word


def roots_of(words: Sequence[str]) -> list[str]:
    """Makes all the forms of a word compare equal, and now and then two different words."""
    # A stemmer is not safe to share between threads, and is cheap to make.
    roots: list[str] = Stemmer("english", 0).stemWords(words)
    return roots


@lru_cache(maxsize=4096)
def terms_of(text: str) -> tuple[str, ...]:
    return tuple(map(stem, words_in(text.replace(BREAK, " "))))


def synonyms_of(terms: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Returns what else shops call the same thing."""
    return _synonyms().get(terms, [])


def narrower_than(terms: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Returns "merino" for "wool"."""
    line = _word_lists()["narrower"].get(" ".join(terms))
    return [*map(terms_of, line.split(","))] if line else []


def broader_than(phrase: str) -> list[str]:
    """Returns "vegetarian" for "vegan"."""
    return [
        word for word in _word_lists()["narrower"] if terms_of(phrase) in narrower_than((word,))
    ]


@lru_cache(maxsize=256)
def rivalries_of(phrase: str) -> list[tuple[tuple[str, ...], tuple[str, ...]]]:
    """For each closed set that has the phrase, returns the words of its side and of the others."""
    found = []
    for line in _word_lists()["rivals"]:
        sides = [tuple(side.split(", ")) for side in line]
        for own in (side for side in sides if means_one_of(phrase, side)):
            found.append((own, tuple(word for side in sides if side != own for word in side)))
    return found


def means_one_of(phrase: str, words: Sequence[str]) -> bool:
    terms = terms_of(phrase)
    return not {terms, *synonyms_of(terms), *stand_ins_for(terms)}.isdisjoint(map(terms_of, words))


def stand_ins_for(terms: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Returns the next best words, for a shop that does not have these."""
    return _stand_ins().get(terms, [])


def is_a_person(phrase: str) -> bool:
    """Tells whether it says whom a thing is for, as "son" does, and not how shops file it."""
    return any(
        one in map(terms_of, word_list("ranges_for_people"))
        for one in stand_ins_for(terms_of(phrase))
    )


def is_avoided(phrase: str) -> bool:
    """Tells whether it names something that products are sold as free of."""
    return terms_of(phrase) in _avoided()


@cache
def health_matters() -> dict[str, str]:
    """Returns the name of a matter of health by each word for it: "pregnancy" by "pregnant"."""
    lines = (line.split(", ") for line in _word_lists()["health"])
    return {word: words[0] for words in lines for word in words}


def sources_of(phrase: str) -> list[str]:
    """Returns what has the thing in it, as walnuts and pecans are nuts."""
    return _sources().get(terms_of(phrase), [])


def is_ingredient(phrase: str) -> bool:
    """Tells whether people avoid it, or it is a source of what they avoid, as chicken is."""
    return terms_of(phrase) in _ingredients()


def is_allergen(phrase: str) -> bool:
    """Tells whether a list of allergens speaks of it, as it does of almonds and not of sugar."""
    return terms_of(phrase) in _allergens()


def heads_allergens(label: str) -> bool:
    return " ".join(words_in(label)) in word_list("allergen_labels")


def states_allergens(cell: str) -> bool:
    """Tells whether a cell names an allergen or says that there is none, as "TBC" does not."""
    words = words_in(cell)
    return " ".join(words) in word_list("no_allergens") or any(map(is_allergen, words))


def first_parts_of_compounds(text: str) -> list[str]:
    """Returns "Rain" for "Harbour Raincoat"."""
    return _compounds().findall(text)


def accessory_in(name: str) -> str:
    """Returns "Bit" for "Drill Bit Set", which is no drill, and "" for most names."""
    found = _accessories().search(name[-_LONGEST_ACCESSORY:])
    return found[1] if found else ""


def also_suiting(phrase: str) -> list[str]:
    """Returns "unisex" for "men"."""
    table = _word_lists()["also_suits"]
    return [word for word, line in table.items() if means_one_of(phrase, line.split(","))]


def life_stages() -> dict[str, list[int]]:
    """Returns the first and the last month of "baby", "toddler" and so on."""
    stages: dict[str, list[int]] = _word_lists()["life_stages"]
    return stages


def sale_labels() -> list[str]:
    """Returns the categories and tags by which shops mark what is reduced."""
    return word_list("sale_labels")


def lists_absences(label: str) -> bool:
    """Tells whether a column with this label has what an item lacks, as "Free from" does."""
    return " ".join(words_in(label)) in word_list("absence_labels")


def divides_kinds(label: str) -> bool:
    """Tells whether a column with this label says what an item is, as "Subcategory" does."""
    return " ".join(words_in(label)) in word_list("finer_kind_labels")


def subjects_of_kind(kind: str) -> list[str]:
    """Returns "hair" for "Haircare"."""
    words, endings = words_in(kind), word_list("kind_endings")
    return [word.removesuffix(end) for word in words for end in endings if word[3:].endswith(end)]


def with_absences_joined(text: str) -> str:
    """Writes "gluten free" and "iron-free" as one word, so that they do not say "gluten"."""

    def joined(free: re.Match[str]) -> str:
        before = _LAST_WORD.search(text[max(0, free.start() - _LONGEST_AVOIDED) : free.start()])
        following = text[free.end() + 1 : free.end() + _LONGEST_AVOIDED].lower()
        is_a_gift = following.startswith(tuple(word_list("given_free")))
        is_absent = before and (free[0][0] == "-" or (is_ingredient(before[0]) and not is_a_gift))
        return "free" if is_absent else free[0]

    return _FREE.sub(joined, _FREE_FROM.sub(lambda free: _each_free(free[0], free[1]), text))


def _each_free(whole: str, listed: str) -> str:
    """Rewrites "free from nuts and soy" as far as its list has things that people avoid."""
    lacking = list(takewhile(lambda word: is_ingredient(word[1]), _LISTED.finditer(listed)))
    if not lacking:
        return whole
    return (
        "".join(f" {stem(word[1].lower())}free " for word in lacking) + listed[lacking[-1].end() :]
    )


def spellings_of_quantity(text: str) -> list[tuple[str, ...]]:
    """Returns "1kg", "1 kilo", "1000 g" and so on for any of them, and nothing for other text."""
    match = _QUANTITY.fullmatch(text)
    if not (match and (unit := unit_named(match[2]) or unit_named(stem(match[2])))):
        return []
    apart = [
        (f"{float(match[1]) * unit.factor_into(other):g}", name)
        for other in UNITS
        if other.quantity == unit.quantity
        for name in (*other.message_spellings, *other.only_in_files.split())
        if name.isalpha()
    ]
    return [terms_of(gap.join(pair)) for pair in apart for gap in ("", " ")]


@lru_cache(maxsize=1)
def _word_lists() -> dict[str, Any]:
    return tomllib.loads(_SYNONYMS.read_text("utf-8"))


@cache
def word_list(name: str) -> list[str]:
    """Returns one of the lists in synonyms.toml."""
    return [phrase.strip() for phrase in _word_lists()[name].split(",")]


@lru_cache(maxsize=1)
def _synonyms() -> dict[tuple[str, ...], list[tuple[str, ...]]]:
    found: dict[tuple[str, ...], list[tuple[str, ...]]] = {}
    for line in _word_lists()["groups"] + _word_lists()["health"]:
        group = dict.fromkeys(map(terms_of, line.split(",")))
        for terms in group:
            found.setdefault(terms, []).extend(other for other in group if other != terms)
    return found


@lru_cache(maxsize=1)
def _stand_ins() -> dict[tuple[str, ...], list[tuple[str, ...]]]:
    table = _word_lists()["stand_ins"]
    return {
        terms_of(lacking): [terms_of(word), *synonyms_of(terms_of(word))]
        for word, line in table.items()
        for lacking in line.split(",")
    }


@lru_cache(maxsize=1)
def _avoided() -> frozenset[tuple[str, ...]]:
    listed = _word_lists()["avoided"]
    return frozenset(map(terms_of, listed.split(",")))


@lru_cache(maxsize=1)
def _allergens() -> frozenset[tuple[str, ...]]:
    listed = word_list("allergens")
    return frozenset(map(terms_of, [*listed, *(s for one in listed for s in sources_of(one))]))


@lru_cache(maxsize=1)
def _ingredients() -> frozenset[tuple[str, ...]]:
    sources = (terms_of(one) for line in _sources().values() for one in line)
    return _avoided() | _allergens() | frozenset(sources)


@lru_cache(maxsize=1)
def _accessories() -> re.Pattern[str]:
    things, bundles = ("|".join(word_list(name)) for name in ("accessories", "bundles"))
    return re.compile(rf" ((?:{things})(?:e?s)?)(?: (?:{bundles}))?$", re.IGNORECASE)


@lru_cache(maxsize=1)
def _compounds() -> re.Pattern[str]:
    endings = "|".join(word_list("compound_endings"))
    return re.compile(rf"\b([a-z]{{3,12}})(?:{endings})s?\b", re.IGNORECASE)


@lru_cache(maxsize=1)
def _sources() -> dict[tuple[str, ...], list[str]]:
    table = _word_lists()["sources"]
    return {
        terms_of(one): line.split(", ") for key, line in table.items() for one in key.split(",")
    }
