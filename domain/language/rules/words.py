"""A message as a row of words, numbers and signs."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from domain.text.terms import roots_of, stem

LONGEST_TEXT = 4096
#: More than any prose of the longest text has, and a bound on the work for anything else.
MOST_WORDS = 1000

_TOKEN = re.compile(
    r"(\s*)[-_*]*"
    r"([1-9] \d00\b(?![.,]\d)|[1-9]\d\d? 000\b"
    r"|\d{1,12}(?:[.,]\d{1,6}){0,4}|(?<![\w.])\.\d{1,2}(?= ?[^\W\d])"
    r"|[^\W\d_]{1,40}|[<>]=?|[$£€¥₹₩₱₪฿₦%+~#&/\"()=,.;:!?≤≥–])"
)
_LOOKALIKES = str.maketrans({"α": "a", "×": "x", "”": '"', "“": '"', "″": '"', "—": "–", "\n": ";"})
_SILENT = re.compile("['’‘`\u0300-\u036f]")
#: Without its apostrophe, "the a7's" would be another model.
_POSSESSIVE_OF_A_CODE = re.compile(r"(?i)(\d[a-z]{0,4}|\b[iv]{1,4})['’‘`]s\b")
#: A hyphen joins the parts of a word, unless it stands alone or between two amounts.
_DASH = re.compile(r"(?<=\s)-+(?=\s)|(?<=[\d$£€])-(?=[\d$£€])|(?<=\dk)-(?=[\d$£€])")


class Words(NamedTuple):
    texts: list[str]
    stems: list[str]
    #: Whether each word follows the one before it without a space, as 7 does in `a7`.
    glued: list[bool]

    def at(self, place: int) -> str:
        return self.texts[place] if 0 <= place < len(self.texts) else ""

    def continues(self, place: int) -> bool:
        """Whether the word at this place is a further part of the one before it."""
        return self.at(place).isalnum() and self.glued[place] and self.at(place - 1).isalnum()

    def typed(self, start: int, end: int) -> str:
        parts = (("" if self.glued[at] else " ") + self.texts[at] for at in range(start, end))
        return "".join(parts).strip()


def plain(text: str) -> str:
    """Without case, accents and apostrophes, which people type as they please."""
    text = _without_possessives(text[:LONGEST_TEXT]).lower()
    if not text.isascii():
        text = unicodedata.normalize("NFKD", text.translate(_LOOKALIKES))[:LONGEST_TEXT].casefold()
    return _SILENT.sub("", text)


def _without_possessives(text: str) -> str:
    return _POSSESSIVE_OF_A_CODE.sub(r"\1  ", text)


def split(text: str) -> Words:
    if text.isascii() and text.islower() and text.replace(" ", "").isalpha():
        # Nearly every phrase of a vocabulary is this plain, and there are thousands.
        texts = text[:LONGEST_TEXT].split()[:MOST_WORDS]
        return Words(texts, list(map(stem, texts)), [True] + [False] * (len(texts) - 1))
    spaced = " ".join(plain(text).replace("\n", " ; ").split())
    found = _TOKEN.findall(_DASH.sub("–", re.sub(r"[-_*]{2,}", "-", spaced)))[:MOST_WORDS]
    texts = [word for _, word in found]
    return Words(texts, [stem(word) for word in texts], [not gap for gap, _ in found])


class Quoter:
    """A quoter gives words back as the shopper typed them, with their case and their typos."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._words = split(text).texts
        # Splitting keeps every letter and digit, in order, so counting them finds a word again.
        signs = enumerate(_without_possessives(text))
        self._offsets = [at for at, sign in signs for _ in range(_letters(plain(sign)))]
        self._counts = [0, *accumulate(map(_letters, self._words))]

    def quote(self, start: int, end: int) -> str:
        offsets = self._offsets[self._counts[start] : self._counts[end]]
        if not offsets:
            return ""
        first = offsets[0]
        if first and unicodedata.category(self._text[first - 1]) == "Sc":
            first -= 1
        return " ".join(self._text[first : offsets[-1] + 1].split())


def _letters(text: str) -> int:
    return sum(map(str.isalnum, text))


@lru_cache(maxsize=8192)
def root(word: str) -> str:
    """Makes the forms of one word compare equal: "moderately" and "moderate"."""
    if word.endswith(("thern", "stern")):  # The stemmer leaves "northern" and "western" whole.
        return word[:-3]
    return roots_of([word])[0]
