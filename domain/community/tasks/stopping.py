"""This module tells whether a typed message asks for pushes to end."""

import re
import tomllib
from functools import cache
from pathlib import Path
from typing import Literal, get_args

from domain.text.terms import words_in

Place = Literal["anywhere", "outside_a_search", "to_a_push"]
#: A longer message is about something else, and is not worth the time to match.
LONGEST_REQUEST = 200
_CLAUSE_END = re.compile(r"[.,;!?\n]| [-–—] ")


def asks_to_stop(text: str, place: Place) -> bool:
    """Tells whether a whole clause of the text is one of the phrases for that place."""
    clauses = _CLAUSE_END.split(text) if len(text) <= LONGEST_REQUEST else []
    return any(_phrases(place).fullmatch(" ".join(words_in(clause))) for clause in clauses)


def prepare_stopping() -> None:
    """Compiles the phrases, so that no turn has to."""
    for place in get_args(Place):
        _phrases(place)


@cache
def _phrases(place: Place) -> re.Pattern[str]:
    data = tomllib.loads(Path(__file__).with_name("stop_phrases.toml").read_text("utf-8"))
    phrases = "|".join(data[place]).format_map(data["parts"])
    return re.compile(f"(({data['before']}) )*({phrases})( ({data['after']}))*")
