"""This module tells a reason from the other things that can be typed below a score."""

import re
import tomllib
from collections.abc import Callable, Sequence
from functools import cache
from pathlib import Path

from domain.catalogue.definition import Definition
from domain.search.wishes import Wish
from domain.text.terms import words_in

LONGEST_BARE_WISH = 3


def is_search(text: str, wishes: Sequence[Wish], is_all_read: bool, definition: Definition) -> bool:
    """A search asks something, opens as a request does, sets a budget, or is only a few wishes."""
    words, phrases = words_in(text), _phrases()
    has_budget, is_request = _has_budget(wishes, definition), _opens_a_request(text)
    is_bare_wish = (
        bool(wishes and is_all_read)
        and len(words) <= LONGEST_BARE_WISH
        and set(words).isdisjoint(phrases["verdicts"])
    )
    return has_budget or is_request or is_bare_wish or len(words) < 2 or "?" in text


def is_surely_a_search(text: str, wishes: Sequence[Wish], definition: Definition) -> bool:
    """An answer in words may be short or name a price, so it takes more to tell a search there."""
    wants_a_thing = any(not definition.is_budget(wish.attribute) for wish in wishes)
    return wants_a_thing and (_has_budget(wishes, definition) or _opens_a_request(text))


def _has_budget(wishes: Sequence[Wish], definition: Definition) -> bool:
    return any(definition.is_budget(wish.attribute) and wish.op != "=" for wish in wishes)


def _opens_a_request(text: str) -> bool:
    said = f"{' '.join(words_in(text))} "
    return any(said.startswith(f"{one} ") for one in _phrases()["openings"])


def use_told_in(text: str) -> bool | None:
    """Returns whether the author has used the item, if that is all that the text says."""
    if " ".join(words_in(text)) in _phrases()["has_used"]:
        return True
    return False if is_no_answer(text) and any(map(_says("has_not_used"), _parts(text))) else None


def is_no_answer(text: str) -> bool:
    """Tells whether the text only says that its author does not know, or has not used the item."""
    parts = _parts(text)
    is_ignorant = _says("has_not_used", "does_not_know")
    # "I only use the viewfinder" is an answer, unless it is the reason for not knowing.
    rest = [part for part in parts if not _says("has_another")(part)]
    return bool(rest) and all(map(is_ignorant, rest))


def _parts(text: str) -> list[str]:
    apologies = _phrases()["apologies"]
    parts = (words_in(part) for part in re.split(r"[,.;:!]| - | as | because | so ", text))
    return list(filter(None, (" ".join(w for w in part if w not in apologies) for part in parts)))


def _says(*lists: str) -> Callable[[str], object]:
    return re.compile("|".join(one for name in lists for one in _phrases()[name])).fullmatch


@cache
def _phrases() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
