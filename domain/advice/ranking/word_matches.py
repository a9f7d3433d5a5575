"""A wished word filters less firmly than a must, since a shop's texts leave much unsaid.

An item that goes against the word is never offered. One that only lacks it is left off the list
if another item has this word and all that it has. One that warns about the word comes last.
"""

import numpy as np

from domain.catalogue.contradictions import rows_against, rows_having
from domain.catalogue.criteria import Criterion
from domain.catalogue.definition import THING, WORDS
from domain.catalogue.items import Catalogue
from domain.catalogue.reductions import ON_SALE
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_search import WordSearch, rows_meeting
from domain.numeric.arrays import Ints, Mask, to_bits, to_mask
from domain.text.stated_ranges import asked_in
from domain.text.terms import is_a_person, is_avoided, rivalries_of

#: Each set of these words is one value of a byte. The latest count.
MOST_COMPARED = 8


class WordMatches:
    def __init__(self, catalogue: Catalogue, criteria: list[Criterion], rows: Ints | None) -> None:
        """`rows` has the variant in which each item is offered, unless that is its cheapest."""
        self._size = catalogue.size
        #: This has the items that go against each wished phrase, as bits.
        self._against: dict[str, int] = {}
        #: This has the items that meet each preference, by the words for one that does not.
        self._meeting: dict[str, Mask] = {}
        #: These items go against some phrase.
        self.contradicting = 0
        #: These items may have an allergen that the shopper avoids.
        self._doubtful = 0
        stated = [one for one in criteria if one.attribute in catalogue.definition.word_attributes]
        #: This has the shop's warnings that apply to this shopper, by the wished phrase.
        self.warnings: dict[str, Mask] = {}
        #: This has the items with any warning that speaks of each phrase, as bits.
        self._warned: dict[str, int] = {}
        #: These items have a warning that applies.
        self.warned = 0
        if not (criteria and catalogue.definition.word_attributes):
            return
        search = catalogue.index(WordSearch)
        self._heed_warnings(search, _needs(catalogue, criteria))
        if all(one.must for one in stated):
            return
        rows = catalogue.index(VariantTable).first_rows if rows is None else rows
        offered = rows if len(catalogue.index(VariantTable).items) > self._size else slice(None)
        for refusal in (one for one in stated if (one.attribute, one.op) == (WORDS, "!=")):
            self._doubtful |= to_bits(search.lacks_a_list_for(str(refusal.value))[offered])
        wished = [str(value) for one in stated if one.op == "=" for value in one.values]
        for one in [one for one in stated if not one.must][-MOST_COMPARED:]:
            phrase = str(one.value)
            if (one.attribute, one.op) == (THING, "!="):
                others = ~rows_meeting(catalogue, THING, phrase)
                self._meeting[f"is itself listed as “{phrase}”"] = others[offered]
            elif (one.attribute, one.op) == (WORDS, "=") and _is_expected_in_texts(phrase, search):
                if not is_a_person(phrase):  # A cake need not say "kids" to suit a son.
                    self._meeting[_lacking(phrase)] = rows_having(search, phrase, wished)[offered]
                self._against[phrase] = to_bits(rows_against(search, phrase, wished)[offered])
                self.contradicting |= self._against[phrase]

    def _heed_warnings(self, search: WordSearch, phrases: list[str]) -> None:
        ages = [one for one in phrases if (asked := asked_in(one)) and asked.measure == "age"]
        of_age = np.logical_and.reduce([*map(search.mentions, ages)]) if ages else None
        for phrase in (one for one in phrases if search.warnings.about(one).any()):
            self.warnings[phrase] = search.warnings.about(phrase, search.mentions(phrase), of_age)
            self.warned |= to_bits(search.warnings.items(self.warnings[phrase]))
            self._warned[phrase] = to_bits(search.warnings.items(search.warnings.about(phrase)))

    def warns_about(self, phrase: str, items: int) -> bool:
        return bool(self._warned.get(phrase, 0) & items)

    def closest(self, among: int) -> int:
        """Returns those of these items whose wished words no other has together with more.

        An item with a warning or with unknown allergens never takes the place of one that is safe.
        """
        safe = among & ~self._doubtful & ~self.warned
        return self._fullest(among) | (self._fullest(safe) if safe != among else 0)

    def _fullest(self, among: int) -> int:
        if not (self._meeting and among):
            return among
        words = np.zeros(self._size, np.uint8)
        for at, meeting in enumerate(self._meeting.values()):
            words |= meeting.view(np.uint8) << at
        found = np.flatnonzero(np.bincount(words[to_mask(among, self._size)]))
        is_fullest = np.zeros(1 << MOST_COMPARED, bool)
        is_fullest[found] = (found[:, None] & found == found[:, None]).sum(axis=1) == 1
        return among & to_bits(is_fullest.take(words))

    def contradicted_by(self, items: int) -> list[str]:
        return [f"“{phrase}”" for phrase, against in self._against.items() if against & items]

    def said_by_none(self, items: int) -> list[str]:
        expected = (p for p in self._against if _lacking(p) in self._meeting)
        return [p for p in expected if not (self.saying(p) & items or self.warns_about(p, items))]

    def saying(self, phrase: str) -> int:
        return to_bits(self._meeting[_lacking(phrase)])

    def shortfalls(self, item: int) -> list[str]:
        """Says what the item lacks, in words that follow its name."""
        warned = (p for p in self._warned if self.warns_about(p, 1 << item))
        truer = {_lacking(phrase): f"warns about “{phrase}”" for phrase in warned}
        return [truer.get(text, text) for text, met in self._meeting.items() if not met[item]]


def _needs(catalogue: Catalogue, criteria: list[Criterion]) -> list[str]:
    """Returns the wished words and values, but for the thing, which any warning may name."""
    attributes, kinds = catalogue.definition.shown_attributes, catalogue.index(WordSearch).kind_keys
    return [
        str(value).lower()
        for one in criteria
        if one.op == "="
        if one.attribute == WORDS
        or (one.attribute in attributes and attributes[one.attribute].open)
        for value in one.values
        if value != ON_SALE and (one.attribute not in kinds or rivalries_of(str(value)))
    ]


def _lacking(phrase: str) -> str:
    return f"does not say “{phrase}”"


def _is_expected_in_texts(phrase: str, search: WordSearch) -> bool:
    """Little that has no nuts is called nut free, and a chocolatier leaves "chocolate" unsaid."""
    is_an_absence = is_avoided(phrase.rpartition(" free")[0])
    return not (phrase == ON_SALE or is_an_absence or search.is_broad(phrase))
