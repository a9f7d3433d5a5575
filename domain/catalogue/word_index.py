"""An inverted index says where each term stands in a list of documents, and scores it by BM25F."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import reduce
from itertools import count, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.batches import batched
from domain.text.bounds import TextBound, amount_in, bounds_in
from domain.text.denials import with_non_joined, without_denied_words
from domain.text.terms import (
    BREAK,
    narrower_than,
    roots_of,
    spellings_of_quantity,
    stand_ins_for,
    stem,
    synonyms_of,
    with_absences_joined,
    words_in,
)

#: These are BM25's usual k1 and b.
SATURATION, LENGTH_SHARE = 1.2, 0.75
KIN_SHARE = 0.4
_TEXTS_AT_ONCE = 2_000
_LONGEST_COMPOUND = 24
_SHORTEST_ADJECTIVE = 4
#: Each amount within a bound costs a pass over the documents, so only the nearest are found.
_MOST_AMOUNTS = 100
_DIMENSIONS = re.compile(r"(\d[\d.]{0,6})\"? ?[x×] ?(\d[\d.]{0,6})")
_BEFORE_A_UNIT = re.compile(r"(?<=\d) (?=[a-z])")

Terms = tuple[str, ...]


class Place(IntEnum):
    """A place is where an item has a word. A higher one says more about what the item is."""

    NOWHERE = 0
    DESCRIPTION = 1
    TAGS = 2
    SPECIFICATIONS = 3
    #: The word only qualifies what the item is, as in "helmet mirror" and "case for iPhone".
    REST_OF_NAME = 4
    NAME = 5
    #: The name ends with the word.
    HEAD = 6
    KIND = 7


class IndexedField(NamedTuple):
    """A field is one text of every document. One occurrence in it counts `weight` times."""

    texts: Sequence[str]
    weight: float
    place: Place
    #: A word says less in a long text, but no less in a long list of categories or tags.
    is_a_list: bool = False
    #: In prose, the phrase after a "not" is what the item lacks.
    is_prose: bool = False


class Hits(NamedTuple):
    """For each document, these give a phrase's strength from 0 to 1, and its most telling place."""

    strength: NDArray[np.float32]
    place: NDArray[np.int8]

    def either(self, other: "Hits") -> "Hits":
        return Hits(np.maximum(self.strength, other.strength), np.maximum(self.place, other.place))

    def then(self, last: "Hits") -> "Hits":
        """Returns the hits of a longer phrase, which says what an item is if its last word does."""
        is_telling = self.place >= Place.SPECIFICATIONS
        place = np.where(is_telling, last.place, np.minimum(self.place, last.place))
        return Hits(np.minimum(self.strength, last.strength), place)


class WordIndex:
    def __init__(self, size: int, fields: Sequence[IndexedField]) -> None:
        self.size = size
        spellings: defaultdict[str, int] = defaultdict(count().__next__)
        spellings[BREAK]  # This gives it the number 0.
        found = [_numbered_words(field, spellings) for field in fields]
        #: These are the words as they are written, for mending typos.
        self.words = list(spellings)[1:]
        self._terms: dict[str, int] = {}
        term_of = np.array([self._terms.setdefault(stem(w), len(self._terms)) for w in spellings])
        #: These are the terms that share each root. The first of them stands for it in a pair.
        self._kin: dict[str, list[int]] = {}
        kin = [self._kin.setdefault(root, []) for root in roots_of(list(self._terms))]
        for number, family in enumerate(kin):
            family.append(number)
        root_of = np.array([family[0] for family in kin])
        keys, weights, places, pairs = [], [], [], []
        for field, words in zip(fields, found, strict=True):
            terms = term_of[words]
            roots = root_of[terms]
            pairs.append(_distinct(roots[:-1] << 32 | roots[1:]))
            documents = np.cumsum(terms == 0)[terms > 0]
            keys.append(terms[terms > 0] << 32 | documents)
            weights.append(_weights(documents, field, size))
            places.append(np.full(len(documents), field.place, np.int8))
        self._pairs = _distinct(np.concatenate(pairs))
        self._build_postings(*map(np.concatenate, (keys, weights, places)))
        #: These are the amounts by their units, each with its form: "65w" or "65 w".
        self._amounts: defaultdict[str, list[tuple[float, Terms]]] = defaultdict(list)
        self._collect_amounts()

    def _collect_amounts(self) -> None:
        terms, is_a_number = list(self._terms), np.zeros(len(self._terms), bool)
        for at, term in enumerate(terms):
            if (amount := amount_in(term)) and amount[1]:
                self._amounts[amount[1]].append((amount[0], (term,)))
            elif amount:
                is_a_number[at] = True
        for pair in self._pairs[is_a_number[self._pairs >> 32]].tolist():
            number, unit = terms[pair >> 32], terms[pair & 0xFFFFFFFF]
            if unit.isalpha():
                self._amounts[unit].append((float(number), (number, unit)))

    def _forms_within(self, bound: TextBound) -> list[Terms]:
        within = (one for one in self._amounts.get(bound.unit, ()) if bound.admits(one[0]))
        return [form for _, form in sorted(within, reverse=not bound.is_a_floor)[:_MOST_AMOUNTS]]

    def _build_postings(
        self, keys: NDArray[np.int64], weights: NDArray[np.float32], places: NDArray[np.int8]
    ) -> None:
        """Each key has a term's number in its upper half, and a document's in its lower."""
        order = np.argsort(keys)
        keys = keys[order]
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        frequency = np.add.reduceat(weights[order], firsts)
        self._strengths = frequency / (frequency + np.float32(SATURATION))
        self._places = np.maximum.reduceat(places[order], firsts)
        self._documents = (keys[firsts] & 0xFFFFFFFF).astype(np.int32)
        self._starts = np.searchsorted(keys[firsts] >> 32, np.arange(len(self._terms) + 1))

    def has_in_a_row(self, terms: Terms) -> bool:
        """Tells whether each of the terms is known, and somewhere follows the one before it."""
        roots = [self._kin[root][0] for root in roots_of(terms) if root in self._kin]
        if not terms or len(roots) < len(terms):
            return False
        pairs = [first << 32 | second for first, second in pairwise(roots)]
        places = np.searchsorted(self._pairs, pairs).clip(max=len(self._pairs) - 1)
        return bool((self._pairs[places] == pairs).all())

    def forms_of(self, phrase: str) -> list[Terms]:
        """Returns the ways in which the documents write the phrase, its synonyms included."""
        if bounds := bounds_in(phrase):
            return [form for bound in bounds for form in self._forms_within(bound)]
        words = words_in(phrase.replace(BREAK, " "))
        own = [tuple(map(stem, form)) for form in _compoundings(words)]
        synonyms = [other for form in own for other in synonyms_of(form) + narrower_than(form)]
        forms = own + _also_joined(synonyms) + spellings_of_quantity(" ".join(words))
        forms += _superlatives(words) + [form for form in _doers(words) if form[1] in self._terms]
        found = list(filter(self.has_in_a_row, dict.fromkeys(forms)))
        return found or list(filter(self.has_in_a_row, _also_joined(stand_ins_for(own[0]))))

    def hits(self, forms: Sequence[Terms]) -> Hits:
        """A document has a phrase if it has all the terms of one of its forms."""
        of_forms = (reduce(Hits.then, map(self._hits, form)) for form in forms)
        return reduce(Hits.either, of_forms) if forms else self._no_hits()

    def _hits(self, term: str) -> Hits:
        """Another word with the same root is weaker evidence, as "Cooper" is for "cooperative"."""
        hits, own = self._no_hits(), self._terms.get(term)
        for number in self._kin[roots_of([term])[0]]:
            postings = slice(*self._starts[number : number + 2])
            found, share = self._documents[postings], np.float32(1 if number == own else KIN_SHARE)
            hits.strength[found] = np.maximum(
                hits.strength[found], share * self._strengths[postings]
            )
            hits.place[found] = np.maximum(hits.place[found], self._places[postings])
        return hits

    def _no_hits(self) -> Hits:
        return Hits(np.zeros(self.size, np.float32), np.zeros(self.size, np.int8))


def rarity(having: int, size: int) -> float:
    """Returns BM25's inverse document frequency, as a share of that of the rarest word."""

    def idf(documents: int) -> float:
        return math.log(1 + (size - documents + 0.5) / (documents + 0.5))

    return idf(max(having, 1)) / idf(1) if size else 0


def _numbered_words(field: IndexedField, numbers: dict[str, int]) -> NDArray[np.int32]:
    """Returns the number of each word of the texts, with a 0 after each text."""
    parts = [np.zeros(0, np.int32)]
    for some in batched(field.texts, _TEXTS_AT_ONCE):
        joined = "".join([text.replace(BREAK, " ") + BREAK for text in some])
        joined = with_non_joined(with_absences_joined(joined))
        if field.is_prose:
            joined = without_denied_words(joined)
        # "14 x 90" is one word, so that "90 x 14" is another, and each of its numbers is one too.
        words = words_in(_DIMENSIONS.sub(r"\1x\2 \1 \2 ", joined))
        parts.append(np.fromiter(map(numbers.__getitem__, words), np.int32, len(words)))
    return np.concatenate(parts)


def _weights(documents: NDArray[np.intp], field: IndexedField, size: int) -> NDArray[np.float32]:
    """Returns what each occurrence counts, which is less in a text that is longer than usual."""
    lengths = np.bincount(documents, minlength=size)
    usual = len(documents) / max(int(np.count_nonzero(lengths)), 1) or 1
    share = 0 if field.is_a_list else LENGTH_SHARE
    each = field.weight / (1 - share + share * lengths / usual)
    weights: NDArray[np.float32] = each.astype(np.float32)[documents]
    return weights


def _distinct(numbers: NDArray[np.int64]) -> NDArray[np.int64]:
    # Sorting is several times quicker than `np.unique` on millions of distinct numbers.
    ordered = np.sort(numbers)
    distinct: NDArray[np.int64] = ordered[np.diff(ordered, prepend=-1) > 0]
    return distinct


def _also_joined(forms: list[Terms]) -> list[Terms]:
    return forms + [("".join(terms),) for terms in forms if len(terms) > 1]


def _superlatives(words: list[str]) -> list[Terms]:
    """What is "our warmest" is warm, though the stemmer keeps the two apart."""
    if len(words) != 1 or len(word := words[0]) < _SHORTEST_ADJECTIVE:
        return []
    return [(re.sub("y$", "i", word) + "est",)]


def _doers(words: list[str]) -> list[Terms]:
    """What "froths milk" may have a "milk frother"."""
    if len(words) != 2:
        return []
    verb = stem(words[0]).removesuffix("ing").removesuffix("e")
    return [(stem(words[1]), verb + end) for end in ("er", f"{verb[-1:]}er")]


def _compoundings(words: list[str]) -> Iterator[list[str]]:
    """Yields the words as they are, joined into one, and cut in two: "touch screen"."""
    yield words
    yield _BEFORE_A_UNIT.sub("", " ".join(words)).split()
    if "free" in words:
        yield with_absences_joined(" ".join(words)).split()
    joined = "".join(words)
    if 1 < len(joined) <= _LONGEST_COMPOUND:
        yield [joined]
        cuts = range(1, len(joined) - 1) if len(words) == 1 else ()
        yield from ([joined[:at], joined[at:]] for at in cuts)
