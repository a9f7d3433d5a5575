"""The ages and the numbers of people that items' texts state are facts that a search can use."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from domain.catalogue.definition import LIST_MARK, Definition
from domain.catalogue.items import Catalogue, Item
from domain.catalogue.searched_texts import MOST_SEARCHED
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import Hits, Place
from domain.numeric.arrays import Floats, Ints, Mask
from domain.text.stated_ranges import AskedRange, Measure, StatedRange, ranges_in

#: A tag may be written "ages-3-5" or "age_3+".
_SLUG_MARK = re.compile(r"_|(?<!\d)-|-(?!\d)")
_TEXTS_KEPT = 4096
#: An item is half as apt for a child who is this many months past its lowest age.
_HALF_AS_APT = 48


class RangeColumn(NamedTuple):
    """This has what each row of the `VariantTable` states of one measure, or NaN."""

    least: Floats
    most: Floats
    words: NDArray[np.object_]
    is_strict: Mask
    place: NDArray[np.int8]

    @classmethod
    def empty(cls, size: int) -> "RangeColumn":
        ends = np.full(size, np.nan), np.full(size, np.nan)
        return cls(*ends, np.full(size, "", object), np.zeros(size, bool), np.zeros(size, np.int8))

    def narrow(self, at: int, new: StatedRange, place: Place) -> None:
        """Of an item's texts, the one with the highest lower end counts, and then the narrowest."""
        if not self.place[at] or (-new.least, new.most) < (-self.least[at], self.most[at]):
            self.least[at], self.most[at], self.words[at], self.is_strict[at] = new
            self.place[at] = place

    def taken(self, rows: Ints) -> "RangeColumn":
        return RangeColumn._make(part[rows] for part in self)

    def hits(self, asked: AskedRange) -> Hits:
        is_within = (self.least <= asked.most) & (self.most >= asked.least)
        # A toy for babies is safe for a child of five, and one for fours and over is more fun.
        outgrown = np.maximum(asked.least - self.least, 0) * (asked.measure == "age")
        strength = np.where(is_within, 1 / (1 + outgrown / _HALF_AS_APT), 0)
        return Hits(strength.astype(np.float32), self.place * is_within)

    def rules_out(self, asked: AskedRange) -> Mask:
        return self.is_strict & ((self.least > asked.most) | (self.most < asked.least))

    def spare(self, asked: AskedRange) -> Floats:
        """Returns how many more people each row has room for, or 0."""
        return np.where(~self.is_strict & (self.least > asked.most), self.least - asked.most, 0)


def range_columns(catalogue: Catalogue) -> dict[Measure, RangeColumn]:
    table, read = catalogue.index(VariantTable), lru_cache(_TEXTS_KEPT)(ranges_in)
    columns = {measure: RangeColumn.empty(catalogue.size) for measure in get_args(Measure)}
    longest, leads = MOST_SEARCHED // max(catalogue.size, 1), _leads(catalogue.definition)
    for at, item in enumerate(catalogue.items):
        for place, text in _texts(item, leads, longest):
            for measure, stated in read(text, place is Place.REST_OF_NAME).items():
                columns[measure].narrow(at, stated, place)
    return {measure: column.taken(table.items) for measure, column in columns.items()}


def _leads(definition: Definition) -> dict[str, str]:
    """A label tells the "2-3 years" of an age from those of a guarantee."""
    return {
        key: f"{one.label}: " if one.type == "enum" else ""
        for key, one in definition.shown_attributes.items()
        if one.type in ("enum", "text")
    }


def _texts(item: Item, leads: dict[str, str], longest: int) -> Iterator[tuple[Place, str]]:
    yield Place.REST_OF_NAME, item.name
    for key, lead in leads.items():
        if key in item.specs:
            cell = str(item.specs[key])
            yield Place.SPECIFICATIONS, lead + cell.replace(LIST_MARK, LIST_MARK + lead)
    if item.tags:
        yield Place.TAGS, _SLUG_MARK.sub(" ", LIST_MARK.join(item.tags))
    if item.description:
        yield Place.DESCRIPTION, item.description[:longest]
