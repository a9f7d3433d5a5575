"""What no column has may still stand in an item's texts."""

import re
import textwrap

from domain.catalogue.word_quotes import texts_by_place
from domain.language.reading import Request
from domain.language.rules.english import FILLERS
from domain.language.rules.shop_cues import MEASURED_IN
from domain.language.rules.words import root, split
from domain.learning.snapshot import Snapshot

LONGEST_QUOTE = 160
_AMOUNT = re.compile(r"\d ?([a-z]+)\b")
_BETWEEN_SENTENCES = re.compile(r"(?<=[.!?])\s+|\n")


def texts_about(request: Request, items: tuple[int, ...], snapshot: Snapshot) -> dict[str, str]:
    """Returns each item's text on the unknown subjects, by the item's name."""
    subjects = (split(subject.name).texts for subject in request.unknown)
    asked = [words for one in subjects if (words := [w for w in one if w not in FILLERS])]
    found = {}
    for item in (snapshot.items[position] for position in items if asked):
        texts = [text for _, text in texts_by_place(item, item.specs, snapshot.definition)][::-1]
        if not snapshot.definition.word_attributes:
            shown = snapshot.definition.product_attributes
            cells = (str(cell) for key, cell in item.specs.items() if shown[key].type == "text")
            texts = [item.description or "", *cells]
        parts = [_part_with(words, texts) for words in asked]
        if all(parts):
            text = " ".join(dict.fromkeys(parts))
            found[item.name] = textwrap.shorten(text, LONGEST_QUOTE, placeholder="…")
    return found


def _part_with(words: list[str], texts: list[str]) -> str:
    """Of a text that is too long to quote, the sentence with the words is taken."""
    for text in (text for text in texts if _speaks_of(words, text)):
        sentences = _BETWEEN_SENTENCES.split(text) if len(text) > LONGEST_QUOTE else []
        return next((one for one in sentences if _speaks_of(words, one)), text)
    return ""


def _speaks_of(words: list[str], text: str) -> bool:
    """ "1.8 kg" speaks of "lighter"."""
    roots, units = set(map(root, split(text).texts)), set(_AMOUNT.findall(text.lower()))
    return all(root(word) in roots or units & MEASURED_IN.get(word, set()) for word in words)
