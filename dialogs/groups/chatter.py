"""This module tells what a group's members ask of the bot from what they say to each other."""

import tomllib
from importlib.resources import files
from typing import Literal

from domain.language.meaning.paraphrases import is_question
from domain.language.reading import Reading
from domain.language.rules.words import split

#: A message is said directly to the bot, or names it in passing, or replies to its answer.
Calling = Literal["direct", "passing", "reply"]


def _spaced(text: str) -> str:
    return f" {' '.join(split(text).texts)} "


_CUES = {
    name: tuple(map(_spaced, phrases.split(",")))
    for name, phrases in tomllib.loads(
        files(__package__).joinpath("chatter.toml").read_text("utf-8")
    ).items()
}


def is_about_the_bot(text: str) -> bool:
    """Tells whether the words that follow the bot's name say something of it, and not to it."""
    words = _spaced(text)
    is_asking = "?" in text or words.startswith(_CUES["inverted"])
    return words.startswith(_CUES["about_the_bot"]) and not is_asking


def is_chatter(text: str, reading: Reading, calling: Calling) -> bool:
    """Tells whether a message asks nothing of the bot, though wishes may be read into it."""
    words = _spaced(text)

    def has(cue: str) -> bool:
        return any(phrase in words for phrase in _CUES[cue])

    if calling == "direct":
        return False
    if calling == "reply" and has("to_members"):
        return True
    if is_question(text) or reading.shifts or has("asking"):
        return False
    names_only_gear = bool(reading.gear) and not reading.wishes
    return has("telling") or (names_only_gear and not words.startswith(_CUES["owning"]))
