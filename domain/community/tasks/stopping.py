"""This module tells whether a typed message asks for pushes to end.

A clause does so if it refuses, and what it refuses is the messages. Each word gets a role from
`stop_words.toml`. A word that has none is about something else, and so casts doubt.
"""

import re
import tomllib
from enum import IntEnum
from functools import cache
from pathlib import Path
from typing import Literal

from domain.text.terms import words_in

#: A *push* wants a tap. A *task* was asked for or wants words, and the *start* asks nothing.
Place = Literal["search", "form", "start", "task", "push"]
StopVerdict = Literal["stop", "unsure", "other"]
#: A longer message cannot be an answer, and is not worth the time to read.
LONGEST_REQUEST = 500
LONGEST_PHRASE = 4
_CLAUSE_END = re.compile(r"[.,;:!?\n]| [-–—] |\b(?:so(?! many)|but|because)\b", re.IGNORECASE)
_DRAWN_OUT = re.compile(r"(\w)\1{2,}")
_OTHER = "other"
_TARGETS = {"pushes", "contacting", "asking"}
_ENDINGS = {"leaving", "dismissing", "stop", "ending"}
_ADDRESSING = {"leaving", "dismissing", "contacting", "asking", "these", "person"}


class StopStrength(IntEnum):
    """This is how plainly a clause asks to stop."""

    NONE = 0
    POSSIBLE = 1  # "Stop sending me camera questions"
    BARE = 2  # "Enough"
    CLEAR = 3  # "Turn these off"
    EXPLICIT = 4  # "Unsubscribe"


#: In each place, the first strength is enough to ask what is meant, and the second to stop.
_NEEDED: dict[Place, tuple[StopStrength, StopStrength]] = {
    "search": (StopStrength.EXPLICIT, StopStrength.EXPLICIT),
    "form": (StopStrength.CLEAR, StopStrength.EXPLICIT),
    "start": (StopStrength.BARE, StopStrength.CLEAR),
    "task": (StopStrength.POSSIBLE, StopStrength.CLEAR),
    "push": (StopStrength.POSSIBLE, StopStrength.BARE),
}


def stop_verdict(text: str, place: Place) -> StopVerdict:
    if len(text) > LONGEST_REQUEST:
        return "other"
    clauses = [_roles_in(clause) for clause in _CLAUSE_END.split(_DRAWN_OUT.sub(r"\1", text))]
    says_more = any(_OTHER in roles for roles in clauses)
    strength = StopStrength.NONE
    for roles in clauses:
        found = _strength_of(roles)
        # Beside other matters it may be advice, as in "The app nags, turn off notifications".
        may_be_advice = place in ("task", "push") or found < StopStrength.EXPLICIT
        if says_more and may_be_advice and {"leaving", "stop", "person"}.isdisjoint(roles):
            found = min(found, StopStrength.POSSIBLE)
        strength = max(strength, found)
    to_ask, to_stop = _NEEDED[place]
    return "stop" if strength >= to_stop else "unsure" if strength >= to_ask else "other"


def prepare_stopping() -> None:
    """Loads the words, so that no turn has to."""
    _roles()


def _strength_of(roles: list[str]) -> StopStrength:
    has = set(roles)
    before_ending = roles[: next((at for at, one in enumerate(roles) if one in _ENDINGS), 0)]
    if "negation" in before_ending:  # "I never turn it off", but "why won't these stop".
        return StopStrength.POSSIBLE if has & _ADDRESSING else StopStrength.NONE
    is_declining = "negation" in has and bool(has & {"willing", "needing", "further", *_TARGETS})
    if not (is_declining or has & {*_ENDINGS, "complaint"}):
        is_about_messages = has & _TARGETS and has & {"person", "these"} and _OTHER not in has
        return StopStrength.POSSIBLE if is_about_messages else StopStrength.NONE
    if has & {_OTHER, "describing"} or roles[0] == "pronoun":
        return StopStrength.POSSIBLE if _may_mean_messages(roles) else StopStrength.NONE
    return _strength_of_refusal(has)


def _strength_of_refusal(has: set[str]) -> StopStrength:
    """Weighs a clause that refuses or complains, and has no word on any other subject."""
    is_unwilling = {"negation", "willing"} <= has
    is_firm = is_unwilling or bool(has & _ENDINGS)
    is_request = is_firm or ("negation" in has and bool(has & {"needing", "contacting"}))
    is_about_pushes = bool(has & {"pushes", "contacting"})
    if "leaving" in has or (is_request and is_about_pushes):
        return StopStrength.EXPLICIT
    if "stop" in has and "asking" not in has:
        return StopStrength.EXPLICIT
    if has == {"negation", "pushes"}:  # "No subscription" may well be an answer.
        return StopStrength.BARE
    if has & {"dismissing", *_TARGETS} or (is_request and "these" in has):
        return StopStrength.CLEAR
    if is_firm:
        return StopStrength.CLEAR if is_unwilling and "further" in has else StopStrength.BARE
    return StopStrength.POSSIBLE


def _may_mean_messages(roles: list[str]) -> bool:
    """Tells whether a refusal among words on other subjects may still be of the messages."""
    has, others = set(roles), roles.count(_OTHER)
    if "leaving" in has or roles[-1] == "stop":
        return True
    if has & _TARGETS:
        return bool(has & {"person", "these"}) or others <= 1 or roles[0] in _ENDINGS
    is_pointing = "these" in (roles[0], roles[-1]) or "person" in has
    return "dismissing" in has or (is_pointing and others <= 1 and "describing" not in has)


def _roles_in(clause: str) -> list[str]:
    """Returns the roles of the clause's words and phrases in their order, without the fillers."""
    words, known, roles, at = words_in(clause), _roles(), [], 0
    while at < len(words):
        phrases = (tuple(words[at : at + length]) for length in range(LONGEST_PHRASE, 0, -1))
        phrase = next((one for one in phrases if one in known), (words[at],))
        roles.append(known.get(phrase, _OTHER))
        at += len(phrase)
    return [role for role in roles if role != "filler"]


@cache
def _roles() -> dict[tuple[str, ...], str]:
    data = tomllib.loads(Path(__file__).with_name("stop_words.toml").read_text("utf-8"))
    return {tuple(one.split()): role for role, listed in data.items() for one in listed.split(",")}
