"""This module tells which questions a bare yes or no can answer."""

import re
import tomllib
from functools import cache
from pathlib import Path

from domain.text.terms import words_in

YES_OR_NO = ("Yes", "No")
_CLAUSE_END = re.compile(r"[,:;?!]|\. | [-–—] ")


def is_yes_or_no(text: str) -> bool:
    """Such a question has one clause that opens with a verb, and neither a choice nor a how."""
    lists = _word_lists()
    clauses = [words for clause in _CLAUSE_END.split(text) if (words := words_in(clause))]
    asking = sum(words[0] in lists["verbs"] for words in clauses)
    is_open = any(words[0] in lists["open"] for words in clauses)
    return asking == 1 and not is_open and set(words_in(text)).isdisjoint(lists["anywhere"])


@cache
def _word_lists() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
