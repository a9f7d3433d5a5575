"""This module tells what a group's members ask of the bot from what they say to each other."""

import re
import tomllib
from importlib.resources import files
from typing import Literal

from domain.catalogue.items import Catalogue
from domain.language.meaning.paraphrases import is_question
from domain.language.reader import read
from domain.language.reading import Reading
from domain.language.rules.vectors import is_english
from domain.language.rules.words import split

#: A message is said directly to the bot, or names it in passing, or replies to its answer.
Calling = Literal["direct", "passing", "reply"]
#: A name is set off by punctuation, at the start of a message or at its end.
_SET_OFF = re.compile(r"^(?:(?i:hey|hi|yo),? )?([^\W\d]{2,}) ?[,:]|, ?([^\W\d]{2,})[?!. ]*$")


def _spaced(text: str) -> str:
    return f" {' '.join(split(text.strip()).texts)} "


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


def _addresses_a_member(text: str, reading: Reading, catalogue: Catalogue) -> bool:
    """Tells whether a word that is set off is someone's name, and means nothing to the shop.

    Besides the listed names, any word counts in a personal question, and a rare one without a wish.
    """
    is_personal = any(phrase in _spaced(text) for phrase in _CUES["personal"])
    for match in _SET_OFF.finditer(text):
        word = match[1] or match[2]
        is_rare = word.istitle() and not (is_english(word.lower()) or reading.changes_search)
        is_a_name = is_personal or is_rare or _spaced(word) in _CUES["names"]
        if is_a_name and _spaced(word) not in _CUES["no_names"]:
            alone = read(word, catalogue)
            if not (alone.changes_search or alone.doubts or any(r.topics for r in alone.requests)):
                return True
    return False


def is_chatter(text: str, reading: Reading, calling: Calling, catalogue: Catalogue) -> bool:
    """Tells whether a message asks nothing of the bot, though wishes may be read into it."""
    words = _spaced(text)

    def has(cue: str) -> bool:
        return any(phrase in words for phrase in _CUES[cue])

    if calling == "direct":
        return False
    if calling == "reply" and (has("to_members") or _addresses_a_member(text, reading, catalogue)):
        return True
    if is_question(text) or reading.shifts or has("asking"):
        return False
    names_only_gear = bool(reading.gear) and not reading.wishes
    return has("telling") or (names_only_gear and not words.startswith(_CUES["owning"]))
