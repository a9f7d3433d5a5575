"""This module tells a new search from a reason, since both can be typed below a score."""

import tomllib
from functools import cache
from pathlib import Path

from domain.catalogue.definition import Definition
from domain.language.reading import Reading
from domain.text.terms import words_in


def is_search(text: str, reading: Reading, definition: Definition) -> bool:
    """A search is a question, opens as a request does, sets a budget, or is one word."""
    words = words_in(text)
    has_budget = any(
        definition.is_budget(wish.attribute) and wish.op != "=" for wish in reading.wishes
    )
    is_request = f"{' '.join(words)} ".startswith(_openings())
    return has_budget or is_request or len(words) < 2 or "?" in text


@cache
def _openings() -> tuple[str, ...]:
    data = tomllib.loads(Path(__file__).with_name("search_phrases.toml").read_text("utf-8"))
    return tuple(f"{opening} " for opening in data["openings"])
