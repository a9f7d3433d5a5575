"""A shop's own warnings count against an item, for a shopper whose words they share."""

from collections.abc import Collection
from functools import lru_cache

import numpy as np

from domain.catalogue.items import Catalogue
from domain.catalogue.searched_texts import searched_descriptions
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import IndexedField, Place, WordIndex
from domain.numeric.arrays import Mask
from domain.text.denials import warnings_in
from domain.text.stated_ranges import asked_in
from domain.text.terms import life_stages, means_one_of, stem, words_in

_PHRASES_KEPT, _SHORTEST_SHARED = 32, 3
_KIDS_FROM = 36


class ShopWarnings:
    """Each warning is a document of its own, so that the one that applies can be quoted."""

    def __init__(self, catalogue: Catalogue) -> None:
        found = [
            (item, warning)
            for item, text in enumerate(searched_descriptions(catalogue))
            for warning in warnings_in(text)
        ]
        self._size, self._table = catalogue.size, catalogue.index(VariantTable)
        self._items = np.array([item for item, _ in found], np.intp)
        self._sentences = [one.sentence for _, one in found]
        self._below = np.array([one.below for _, one in found], float)
        against = IndexedField([one.against for _, one in found], 1, Place.DESCRIPTION)
        self._index = WordIndex(len(found), [against])
        self._having = lru_cache(_PHRASES_KEPT)(self._find)

    def about(self, phrase: str, saying: Mask | None = None, of_age: Mask | None = None) -> Mask:
        """Marks the warnings that share a word with the phrase.

        A row that is `saying` the phrase needs all of it: a cream for "dry skin" may be not for
        oily skin. A limit of age is no warning for a row that is `of_age` for the shopper.
        """
        whole = self._having(phrase)
        if not whole.size or asked_in(phrase) or phrase.endswith(" free"):
            return np.zeros_like(whole)
        shared = np.zeros_like(whole)
        for word in words_in(phrase):
            if word.isalpha() and len(word) >= _SHORTEST_SHARED:
                shared |= self._having(word)
        found: Mask = whole | (shared & ~self._of_rows(saying))
        is_outgrown = self._of_rows(of_age)
        # Most toys for kids are not for those under three.
        if means_one_of(phrase, ["kids"]) and stem(phrase) not in life_stages():
            is_outgrown |= self._below <= _KIDS_FROM
        return found & ~(is_outgrown & (self._below > 0))

    def rows(self, phrase: str) -> Mask:
        """Marks the rows of the `VariantTable` that warn about the phrase."""
        return self.items(self.about(phrase))[self._table.items]

    def items(self, warnings: Mask) -> Mask:
        items = np.zeros(self._size, bool)
        items[self._items[warnings]] = True
        return items

    def sentences(self, warnings: Collection[Mask], item: int) -> list[str]:
        own = range(*np.searchsorted(self._items, [item, item + 1]))
        return [self._sentences[at] for at in own if any(one[at] for one in warnings)]

    def _of_rows(self, rows: Mask | None) -> Mask:
        if rows is None:
            return np.zeros(len(self._items), bool)
        return self._table.with_any(rows)[self._items]

    def _find(self, phrase: str) -> Mask:
        forms = self._index.forms_of(phrase) if self._sentences else []
        return self._index.hits(forms).place > Place.NOWHERE
