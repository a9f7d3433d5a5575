"""A catalogue holds one recommender's items, with a NumPy column for each product attribute."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np
from msgspec import Struct

from domain.catalogue.criteria import Criterion, Value
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.crowd_facts import CrowdFact, in_force
from domain.catalogue.definition import Definition, ProductAttribute, fold
from domain.numeric.arrays import Floats, Ints, Mask, to_bits
from domain.numeric.groups import mean_ranks

T = TypeVar("T")

#: A column whose values span this ratio is compared by ratios: 200 to 400 is like 2,000 to 4,000.
WIDE_RANGE = 5
EVERY_ITEM = slice(None)


class LaterPrice(Struct, frozen=True, array_like=True, gc=False):
    """This is a price that takes effect at a known time, as when a sale begins or ends."""

    since: float
    amount: float


class Sale(Struct, frozen=True, array_like=True, gc=False):
    """This is a sale as a file gave it, so that a later file may give only a part of it."""

    regular: float | None
    amount: float
    start: float | None = None
    end: float | None = None


class Variant(Struct, frozen=True, omit_defaults=True, gc=False):
    """A variant is one size or colour of an item. What it does not set is as its item has it."""

    specs: dict[str, Value] = {}
    code: str | None = None
    picture: str | None = None
    link: str | None = None
    available: bool | None = None
    later_prices: tuple[LaterPrice, ...] = ()
    sku: str | None = None
    sale: Sale | None = None
    list_price: float | None = None


class Item(Struct, frozen=True, omit_defaults=True, gc=False):
    """An item is one product. Its `specs` hold its known values, by product attribute."""

    name: str
    specs: dict[str, Value] = {}
    id: int = 0
    #: This is the owner's own id, by which an item keeps its votes when it is renamed.
    code: str | None = None
    aliases: tuple[str, ...] = ()
    description: str | None = None
    picture: str | None = None
    link: str | None = None
    #: This is false if it is sold out. An item with variants also needs one that is not.
    available: bool | None = None
    #: These words are searched, and never shown.
    tags: tuple[str, ...] = ()
    #: This is its name in the shop's addresses, which the definition's `link_template` takes.
    handle: str | None = None
    variants: tuple[Variant, ...] = ()
    later_prices: tuple[LaterPrice, ...] = ()
    #: The shop's file has it as a draft, or as hidden.
    hidden: bool = False
    #: The owner has taken it out, and no file brings it back.
    withdrawn: bool = False
    #: A file that lists every item has lacked it. Any file that has it brings it back.
    is_gone: bool = False
    #: This is a second id, by which an update can find it too.
    sku: str | None = None
    #: Its price and its later prices allow for this already.
    sale: Sale | None = None
    #: The shop shows this struck through. Nobody pays it, even after a sale.
    list_price: float | None = None

    @property
    def is_in_stock(self) -> bool:
        has_one = not self.variants or any(one.available is not False for one in self.variants)
        return has_one and self.available is not False

    def offered_variants(self, price_key: str | None) -> list[Variant]:
        """Returns the variants in stock, the cheapest first. If none is, it returns them all."""
        in_stock = [one for one in self.variants if one.available is not False]
        usual = self.specs.get(price_key or "", math.inf)
        return sorted(
            in_stock or self.variants, key=lambda one: one.specs.get(price_key or "", usual)
        )

    @property
    def is_withheld(self) -> bool:
        """Tells whether only the owner may know of the item."""
        return self.hidden or self.withdrawn or self.is_gone


class MissingItem(KeyError):
    """Something that was stored earlier names an item that is withheld or deleted by now."""


class _Positions(dict[int, int]):
    def __missing__(self, id: int) -> int:
        raise MissingItem(id)


class Column:
    """A column holds one product attribute of all items, as floats.

    A number is itself, yes is 1, a listed value is its position, and an unknown value is NaN.
    """

    def __init__(self, attribute: ProductAttribute, numbers: Floats) -> None:
        self.attribute = attribute
        self.numbers = numbers
        self.known: Mask = ~np.isnan(numbers)
        has_any = self.known.any()
        self.least = float(np.fmin.reduce(numbers)) if has_any else 0.0
        self.most = float(np.fmax.reduce(numbers)) if has_any else 0.0
        self.by_ratio = self.least > 0 and self.most > WIDE_RANGE * self.least

    def encode(self, value: Value) -> float:
        if not isinstance(value, str):
            return float(value)
        if self.attribute.type == "number":
            return self.least if value == "low" else self.most
        return self.attribute.positions.get(value, -1)

    def at(self, item: int) -> Value | None:
        return self.decode(self.numbers.item(item))

    def decode(self, number: float) -> Value | None:
        if math.isnan(number):
            return None
        if self.attribute.type == "number":
            return number
        if self.attribute.type == "boolean":
            return bool(number)
        return self.attribute.values[int(number)]

    def satisfies(self, criterion: Criterion, items: slice | Ints = EVERY_ITEM) -> Mask:
        """Tells which items meet the criterion. An unknown value meets none."""
        numbers = self.numbers[items]
        if criterion.op == "<=":
            return numbers <= self.encode(criterion.value)
        if criterion.op == ">=":
            return numbers >= self.encode(criterion.value)
        if self.attribute.type == "text":
            parts = [fold(str(value)) for value in criterion.values]
            texts = enumerate(map(fold, self.attribute.values))
            equal = np.isin(numbers, [at for at, t in texts if any(p in t for p in parts)])
        else:
            equal = numbers == self.encode(criterion.value)
            for value in criterion.values[1:]:
                equal |= numbers == self.encode(value)
        return equal if criterion.op == "=" else ~equal & self.known[items]

    def share_met(self, criterion: Criterion) -> Floats:
        """Returns how fully each item meets a criterion that has no scale, from 0 to 1."""
        return self.satisfies(criterion).astype(float)

    def counts(self, among: Mask) -> Ints:
        """Returns how many of these items have each of a listed attribute's values."""
        positions = self.numbers[among & self.known].astype(np.intp)
        return np.bincount(positions, minlength=len(self.attribute.values))

    @cached_property
    def percentiles(self) -> Floats:
        """This is each item's rank among the others, from 0 for the least to 1 for the most."""
        if self.least == self.most:
            return np.where(self.known, 0.5, np.nan)
        places, known = np.full(len(self.numbers), np.nan), self.known.nonzero()[0]
        places[known] = mean_ranks(self.numbers[known]) / (len(known) - 1)
        return places

    @cached_property
    def standardised(self) -> Floats:
        """This is the column in standard deviations, so that attributes can be compared."""
        return self._rescaled(self.numbers) / self._spread

    def offsets(self, value: Value) -> Floats:
        """Returns how far each item lies above the value, in standard deviations."""
        return self.standardised - self._rescaled(np.array(self.encode(value))) / self._spread

    @cached_property
    def _spread(self) -> float:
        varies = self.least < self.most
        return float(np.std(self._rescaled(self.numbers[self.known]))) if varies else 1.0

    def _rescaled(self, numbers: Floats) -> Floats:
        """Takes logarithms if the column is compared by ratios."""
        return np.log(np.maximum(numbers, self.least / 100)) if self.by_ratio else numbers


class ListColumn(Column):
    """In this column an item may have several values. Its number is that of the first."""

    def __init__(self, attribute: ProductAttribute, cells: Sequence[str]) -> None:
        distinct: dict[str, int] = {}
        self._list_of = np.array([distinct.setdefault(c, len(distinct)) for c in cells], np.intp)
        self._lists = list(distinct)
        positions = attribute.positions
        members = [[positions[v] for v in attribute.split(c) if v in positions] for c in distinct]
        #: These two are parallel. Together they say which list has which value.
        self._lists_at = np.repeat(np.arange(len(members)), list(map(len, members)))
        self._values_at = np.array([value for values in members for value in values], np.intp)
        first = np.array([values[0] if values else math.nan for values in members])
        super().__init__(attribute, first[self._list_of])

    def at(self, item: int) -> Value | None:
        return self._lists[self._list_of[item]] if self.known[item] else None

    def satisfies(self, criterion: Criterion, items: slice | Ints = EVERY_ITEM) -> Mask:
        has_one: Mask = (self._found(criterion) > 0)[self._list_of[items]]
        return has_one if criterion.op == "=" else ~has_one & self.known[items]

    def share_met(self, criterion: Criterion) -> Floats:
        """An item that has all the wished values fits better than one that has some."""
        if criterion.op != "=":
            return super().share_met(criterion)
        shares: Floats = (self._found(criterion) / len(criterion.values))[self._list_of]
        return shares

    def counts(self, among: Mask) -> Ints:
        uses = np.bincount(self._list_of[among], minlength=len(self._lists))[self._lists_at]
        return np.bincount(self._values_at, uses, len(self.attribute.values)).astype(np.intp)

    def _found(self, criterion: Criterion) -> Ints:
        """Returns how many of the criterion's values each distinct list has."""
        is_wished = np.isin(self._values_at, list(map(self.encode, criterion.values)))
        return np.bincount(self._lists_at[is_wished], minlength=len(self._lists))


class Catalogue:
    """A catalogue addresses its items by position, whereas the store addresses them by id."""

    def __init__(
        self, definition: Definition, items: Sequence[Item], facts: Sequence[CrowdFact] = ()
    ) -> None:
        self.definition = _with_values_of(items, definition, {})
        self.items = items
        self.size = len(items)
        self.positions = _Positions({item.id: position for position, item in enumerate(items)})
        price = definition.budget.attribute if definition.budget else None
        specs = [
            item.specs | item.offered_variants(price)[0].specs if item.variants else item.specs
            for item in items
        ]
        #: People have supplied these, by item id and attribute. Only the columns have them, so
        #: nothing that stores or exports an item can take them for the owner's.
        self.crowd_facts = in_force(
            facts, {i.id: i for i in items} if facts else {}, self.definition
        )
        for id, own in self.crowd_facts.items():
            specs[self.positions[id]] = specs[self.positions[id]] | {
                k: f.value for k, f in own.items()
            }
        #: An item with variants has the values of its cheapest here. See `VariantTable`.
        self.columns = {
            key: column_of(attribute, specs)
            for key, attribute in self.definition.product_attributes.items()
        }
        self.available = to_bits(np.array([item.is_in_stock for item in items], bool))
        self._indexes: dict[object, Any] = {}

    def index(self, build: Callable[["Catalogue"], T]) -> T:
        """Returns `build(catalogue)`, which is worked out on first use and then cached."""
        if build not in self._indexes:
            self._indexes[build] = build(self)
        return cast(T, self._indexes[build])

    def mark(self, item: int, *keys: str | None) -> str:
        """Returns the words that follow the item's value, if people gave one of these."""
        own = self.crowd_facts.get(self.items[item].id, ())
        return " (from people)" if any(key in own for key in keys) else ""

    def completed(self, definition: Definition) -> Definition:
        """Returns a changed definition with the values that these items give open attributes."""
        return _with_values_of(self.items, definition, self.definition.product_attributes)

    def where(self, condition: str | None) -> Mask:
        """Tells which items meet a condition from the definition. All items meet None."""
        if condition is None:
            return np.ones(self.size, bool)
        criterion = read_condition(condition, self.definition)
        return self.columns[criterion.attribute].satisfies(criterion)


def _with_values_of(
    items: Sequence[Item], definition: Definition, earlier: dict[str, ProductAttribute]
) -> Definition:
    """The `earlier` attributes have these items' values already, which spares reading them all."""
    attributes = dict(definition.product_attributes)
    for key, attribute in attributes.items():
        if attribute.open:
            old = earlier.get(key)
            if old and old.open and old.multiple == attribute.multiple:
                values = old.values
            else:
                cells = {str(item.specs[key]) for item in items if key in item.specs}
                cells |= {str(v.specs[key]) for i in items for v in i.variants if key in v.specs}
                values = sorted({value for cell in cells for value in attribute.split(cell)})
            # It is built anew, because a copy would keep the cached spellings.
            fields = {name: getattr(attribute, name) for name in ProductAttribute.model_fields}
            attributes[key] = ProductAttribute.model_validate(fields | {"values": values})
    fields = {name: getattr(definition, name) for name in Definition.model_fields}
    return Definition.model_validate(fields | {"product_attributes": attributes})


def column_of(attribute: ProductAttribute, specs: Sequence[dict[str, Value]]) -> Column:
    key = attribute.key
    if attribute.multiple:
        return ListColumn(attribute, [str(own.get(key, "")) for own in specs])
    cells: list[Any] = [own.get(key, math.nan) for own in specs]
    if attribute.type in ("enum", "text"):
        positions = attribute.positions
        cells = [positions.get(cell, math.nan) for cell in cells]
    return Column(attribute, np.array(cells, float))
