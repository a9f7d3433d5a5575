"""A search meets an item in one of its variants, so that all wishes hold for one thing to buy."""

from functools import cached_property

import numpy as np

from domain.catalogue.criteria import Criterion, Value
from domain.catalogue.items import EVERY_ITEM, Catalogue, Column, Variant, column_of
from domain.numeric.arrays import Floats, Ints, Mask

_NO_VARIANT = Variant()


class VariantTable:
    """The table has a row for each variant on offer, and one for each item without variants.

    An item's rows are adjacent, the cheapest first. Get the table through `catalogue.index`.
    """

    def __init__(self, catalogue: Catalogue) -> None:
        definition, items = catalogue.definition, catalogue.items
        price = definition.budget.attribute if definition.budget else None
        offered = [
            item.offered_variants(price) if item.variants else [_NO_VARIANT] for item in items
        ]
        sizes = np.array(list(map(len, offered)), np.intp)
        self.variants = [variant for own in offered for variant in own]
        #: This is the position of each row's item, and `first_rows` leads the other way.
        self.items: Ints = np.repeat(np.arange(len(items)), sizes)
        self.first_rows: Ints = np.cumsum(sizes) - sizes
        varying = {key for variant in self.variants for key in variant.specs}
        rows = zip(self.items.tolist(), self.variants, strict=True)
        specs = [items[item].specs | variant.specs for item, variant in rows] if varying else []
        #: These are the attributes in which variants differ, with a value for each row.
        self.columns = {
            key: column_of(attribute, specs)
            for key, attribute in definition.product_attributes.items()
            if key in varying
        }

    def rows_of(self, item: int) -> slice:
        return slice(*self.items.searchsorted([item, item + 1]).tolist())

    def with_any(self, rows: Mask) -> Mask:
        """Tells which items have one of these rows."""
        found = np.zeros(len(self.first_rows), bool)
        found[self.items[rows]] = True
        return found

    def best_rows(self, merits: Floats) -> Ints:
        """Returns each item's row with the most merit, and among equals the cheapest."""
        most = np.maximum.reduceat(merits, self.first_rows)
        best = np.flatnonzero(merits == most[self.items])
        return best[np.diff(self.items[best], prepend=-1) > 0]


def rows_known(catalogue: Catalogue, key: str) -> Mask:
    """Tells which rows of the `VariantTable` have any value of an attribute."""
    table = catalogue.index(VariantTable)
    if key in table.columns:
        return table.columns[key].known
    return catalogue.columns[key].known[table.items]


class ChosenColumn(Column):
    """This gives each item the value of one of its rows. Values are compared among all rows."""

    def __init__(self, source: Column, rows: Ints) -> None:
        self.source, self.rows = source, rows
        self.attribute, self.by_ratio = source.attribute, source.by_ratio
        self.least, self.most = source.least, source.most

    # Most searches look at few of the columns, so these two are worked out on first use.
    @cached_property
    def numbers(self) -> Floats:  # type: ignore[override]
        return self.source.numbers[self.rows]

    @cached_property
    def known(self) -> Mask:  # type: ignore[override]
        return self.source.known[self.rows]

    @cached_property
    def percentiles(self) -> Floats:
        return self.source.percentiles[self.rows]

    @cached_property
    def _spread(self) -> float:
        return self.source._spread

    def at(self, item: int) -> Value | None:
        return self.source.at(self.rows.item(item))

    def satisfies(self, criterion: Criterion, items: slice | Ints = EVERY_ITEM) -> Mask:
        return self.source.satisfies(criterion, self.rows[items])

    def share_met(self, criterion: Criterion) -> Floats:
        return self.source.share_met(criterion)[self.rows]
