"""This module tells a reason from the other things that can be typed below a score."""

import tomllib
from collections.abc import Sequence
from functools import cache
from pathlib import Path

from domain.catalogue.definition import Definition
from domain.search.wishes import Wish
from domain.text.terms import words_in

LONGEST_BARE_WISH = 3


def is_search(text: str, wishes: Sequence[Wish], is_all_read: bool, definition: Definition) -> bool:
    """A search asks something, opens as a request does, sets a budget, or is only a few wishes."""
    words, phrases = words_in(text), _phrases()
    has_budget = any(definition.is_budget(wish.attribute) and wish.op != "=" for wish in wishes)
    is_request = any(f"{' '.join(words)} ".startswith(f"{one} ") for one in phrases["openings"])
    is_bare_wish = (
        bool(wishes and is_all_read)
        and len(words) <= LONGEST_BARE_WISH
        and set(words).isdisjoint(phrases["verdicts"])
    )
    return has_budget or is_request or is_bare_wish or len(words) < 2 or "?" in text


def use_told_in(text: str) -> bool | None:
    """Returns whether the author has used the item, if that is all that the text says."""
    said, phrases = " ".join(words_in(text)), _phrases()
    return (
        True if said in phrases["has_used"] else False if said in phrases["has_not_used"] else None
    )


@cache
def _phrases() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_name("phrases.toml").read_text("utf-8"))
