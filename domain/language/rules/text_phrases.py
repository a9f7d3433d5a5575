"""This module finds the phrases of a message that may be searched for in the items' texts."""

from collections.abc import Callable, Iterator
from itertools import groupby
from typing import NamedTuple

import numpy as np

from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch
from domain.language.rules.english import CHATTER, NEGATIONS
from domain.language.rules.shop_cues import (
    ALSO_THINGS,
    ALSO_WORDS,
    BEFORE_A_VERB,
    BEFORE_USED,
    SECOND_HAND,
    SET_PHRASES,
)
from domain.language.rules.vectors import is_english
from domain.language.rules.words import Words
from domain.text.terms import rivalries_of, stem, terms_of

#: Each phrase costs a pass over the catalogue, and no real message has more.
MOST_LOOKED_UP = 30
LONGEST_PHRASE = 3


class TextPhrase(NamedTuple):
    """A phrase is the words from `start` up to `end`, with their typos mended in `text`."""

    start: int
    end: int
    text: str
    #: This is the most telling place in which any item has it.
    place: Place


class PhraseFinder:
    def __init__(self, words: Words, search: WordSearch) -> None:
        self._words, self.search = words, search
        self._found: dict[str, tuple[str, Place]] = {}

    def runs(self, places: range, is_free: Callable[[range], bool]) -> Iterator[list[TextPhrase]]:
        """Yields the phrases of each row of free words. A word is a range, as "i7" is two."""
        whole: list[range] = []
        for at in places:
            is_denied = self._words.at(at - 1) == "non" and not self._is_telling(range(at - 1, at))
            if whole and self._words.continues(at) and not is_denied:
                whole[-1] = range(whole[-1].start, at + 1)
            else:
                whole.append(range(at, at + 1))
        for is_a_run, run in groupby(whole, lambda word: self._is_telling(word) and is_free(word)):
            if is_a_run and (phrases := list(self._phrases(list(run)))):
                yield phrases

    def text(self, start: int, end: int) -> str:
        """Returns the words as they were read, with a hyphen where two were joined."""
        words, text = self._words, self._words.at(start)
        for at in range(start + 1, end):
            is_hyphen = words.at(at).isalpha() and words.at(at - 1).isalpha()
            text += ("-" * is_hyphen if words.glued[at] else " ") + words.at(at)
        return text

    def asks_for_used(self, at: int) -> bool:
        """Tells "a used rod" from "I have used rods" and "used for carp"."""
        word, following = self._words.at(at), self._words.at(at + 1)
        if not (word in SECOND_HAND and word in CHATTER) or self._words.at(at - 1) in BEFORE_USED:
            return False
        return (
            following not in CHATTER and self.search.best_place(following) >= Place.SPECIFICATIONS
        )

    def _is_telling(self, word: range) -> bool:
        text = self.text(word.start, word.stop)
        if text == "non":  # "Non-stick" is a word like any other, if the items have it.
            return self.search.knows(f"non{self._words.at(word.stop)}")
        if text in ALSO_WORDS and self._is_in_a_pair(word):
            return True
        if self.asks_for_used(word.start):
            return self.search.best_place(text) >= Place.TAGS
        if text in ALSO_THINGS:
            before = self._words.at(word.start - 1)
            is_a_noun = before not in BEFORE_A_VERB and not before[-1:].isdigit()
            return is_a_noun and self.search.ends_names(text) and self.search.is_a_thing(text)
        return text[:1].isalnum() and CHATTER.isdisjoint((text, stem(text)))

    def _is_in_a_pair(self, word: range) -> bool:
        """Tells whether the items have this word beside one of its neighbours in the message.

        A word of a name also counts where it is refused: "a sleeping bag, not down".
        """
        words = self._words
        if words.at(word.start - 1) in NEGATIONS and not words.at(word.stop).isalnum():
            return self.search.best_place(words.at(word.start)) >= Place.REST_OF_NAME
        if self._qualifies_a_name(word):
            return True
        return any(
            words.at(at).isalnum()
            and (words.at(at) not in CHATTER or words.at(at) in ALSO_WORDS)
            and self.search.knows(self.text(min(at, word.start), max(at + 1, word.stop)))
            for at in (word.start - 1, word.stop)
        )

    def _qualifies_a_name(self, word: range) -> bool:
        """A message may open with "down sleeping bag", where one name has both words apart."""
        own, following = self._words.at(word.start), self._words.at(word.stop)
        is_first = word.start == 0 or self._words.at(word.start - 1) in ("a", "an")
        if not (is_first and following.isalpha()) or following in CHATTER:
            return False
        places = (self.search.hits(one).place >= Place.REST_OF_NAME for one in (own, following))
        return bool(np.logical_and(*places).any())

    def _phrases(self, run: list[range]) -> Iterator[TextPhrase]:
        at = 0
        while at < len(run) and len(self._found) < MOST_LOOKED_UP:
            longer = range(min(LONGEST_PHRASE, len(run) - at), 1, -1)
            length = next((n for n in longer if self._ends_a_phrase(run[at:], n)), 1)
            start, end = run[at].start, run[at + length - 1].stop
            yield TextPhrase(start, end, *self._looked_up(self.text(start, end)))
            at += length

    def _ends_a_phrase(self, run: list[range], length: int) -> bool:
        """The "frying" of "non-stick frying pan" belongs to the word after it."""
        if not self._is_one_phrase(run[:length]):
            return False
        pair = run[length - 1 : length + 1]
        text = self.text(pair[0].start, pair[-1].stop)
        return not (len(pair) == 2 and self._is_one_phrase(pair) and self.search.is_a_thing(text))

    def _is_one_phrase(self, run: list[range]) -> bool:
        """Words that the items have in a row stay together, unless the last is a thing itself."""
        text = self.text(run[0].start, run[-1].stop)
        if text.replace("-", " ") in SET_PHRASES:
            return True
        if not self.search.knows(text):
            return False
        is_written_as_one = not self.search.has_in_a_row(
            terms_of(text)
        ) or self.search.is_a_compound(text)
        parts = [self.text(word.start, word.stop) for word in run]
        # The "men's" of "men's waterproof" is a wish of its own, which rules out the women's.
        stands_apart = self.search.is_a_thing(parts[-1]) or any(map(rivalries_of, parts))
        return is_written_as_one or min(map(len, parts)) < 2 or not stands_apart

    def _looked_up(self, typed: str) -> tuple[str, Place]:
        if typed not in self._found:
            is_a_slip = typed.isalpha() and not (is_english(typed) or self.search.knows(typed))
            text = (is_a_slip and self.search.mended(typed)) or typed
            self._found[typed] = text, self.search.best_place(text)
        return self._found[typed]
