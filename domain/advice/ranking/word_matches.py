"""A wished word filters less firmly than a must, since a shop's texts leave much unsaid.

An item that goes against the word is never offered. One that only lacks it is left off the list
if another item has this word and all that it has.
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
from domain.text.terms import is_avoided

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
        if all(one.must for one in stated):
            return
        search = catalogue.index(WordSearch)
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
                having = rows_having(search, phrase, wished)
                self._meeting[_lacking(phrase)] = having[offered]
                self._against[phrase] = to_bits(rows_against(search, phrase, wished)[offered])
                self.contradicting |= self._against[phrase]

    def closest(self, among: int) -> int:
        """Returns those of these items whose wished words no other has together with more.

        An item whose allergens are unknown never takes the place of one that is safe.
        """
        safe = among & ~self._doubtful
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
        return [p for p in self._against if not self.saying(p) & items]

    def saying(self, phrase: str) -> int:
        return to_bits(self._meeting[_lacking(phrase)])

    def shortfalls(self, item: int) -> list[str]:
        """Says what the item lacks, in words that follow its name."""
        return [text for text, meeting in self._meeting.items() if not meeting[item]]


def _lacking(phrase: str) -> str:
    return f"does not say “{phrase}”"


def _is_expected_in_texts(phrase: str, search: WordSearch) -> bool:
    """Little that has no nuts is called nut free, and a chocolatier leaves "chocolate" unsaid."""
    is_an_absence = is_avoided(phrase.rpartition(" free")[0])
    return not (phrase == ON_SALE or is_an_absence or search.is_broad(phrase))
