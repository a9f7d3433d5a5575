"""This module finds a definition's columns in a table, and reads one row with them."""

from collections.abc import Callable
from functools import lru_cache, partial
from itertools import islice
from typing import Any
from urllib.parse import quote, urljoin

from domain.catalogue.criteria import Value
from domain.catalogue.definition import Definition, ProductAttribute, fold
from domain.catalogue.items import Catalogue
from domain.errors import InputError
from domain.files.headings import split_heading, usual, usual_with_rank
from domain.files.item_cells import BUILT_IN, cut, read_title, spec_reader
from domain.files.product_table import ProductTable
from domain.files.reports import FileColumns, UnusedColumn
from domain.files.sheet import UNKNOWN
from domain.files.variants import ItemRow
from domain.text.numbers import read_digits
from domain.text.units import is_unit

IDS = ("id", "sku", "variant_id", "variant_sku")
SALES = ("sale_price", "discount", "discount_percent", "sale_start", "sale_end")
#: Under these plain headings any table may have something else, such as a book's year.
ONLY_IF_NAMED = ("sold_out", "published", *SALES)
#: A column's example is from among so many rows, and is cut to this length.
EXAMPLE_ROWS, LONGEST_EXAMPLE = 5_000, 60


def is_export(headings: list[str], definition: Definition) -> bool:
    exported = ["name", *definition.product_attributes]
    start, rest = headings[: len(exported)], headings[len(exported) :]
    return start == exported and BUILT_IN.keys() >= set(rest)


class ItemColumns:
    """These are the columns of the name, the attributes and the built-in fields in one table."""

    def __init__(self, table: ProductTable, catalogue: Catalogue, now: float) -> None:
        self._table, self._now, self._is_update = table, now, bool(catalogue.size)
        self._definition = definition = catalogue.definition
        self._is_export = is_export(table.headings, definition)
        self._price = definition.budget.attribute if definition.budget else ""
        self.name = self._find("name", self._named("name"))
        if table.is_stock_list and catalogue.size:
            self.name = None  # A product that only such a list has would have no price.
        found, units = self._attribute_columns()
        self._price_at = found.get(self._price)
        self.has_price = self._price in found or not self._price
        self.built_in = self._built_in_columns()
        if catalogue.size:
            self._add_usual_columns(catalogue)
        attributes = definition.product_attributes
        numbers = [at for key, at in found.items() if attributes[key].type == "number"]
        numbers += [at for role, at in self.built_in.items() if not BUILT_IN[role].read]
        self._marks = table.decimal_marks(numbers)
        self._specs = [
            (key, at, self._spec_reader(attributes[key], at, units.get(key, "")))
            for key, at in found.items()
        ]
        self._fields = [
            (BUILT_IN[role].field, at, self._field_reader(role, at))
            for role, at in self.built_in.items()
        ]
        unnamed = [
            c.heading for c in table.unused() if not c.sources and usual(c.heading) == "option"
        ]
        self._options = [table.find(heading) for heading in unnamed if heading[-1].isdigit()]
        self._has_sales = not self.built_in.keys().isdisjoint(SALES)

    @property
    def identifying(self) -> int | None:
        """This is the column that a message about a whole row points to."""
        ids = (self.built_in[role] for role in IDS if role in self.built_in)
        return next(ids, None) if self.name is None else self.name

    def summary(self) -> FileColumns:
        table = self._table
        read = {key for key, _, _ in self._specs} | self.built_in.keys()
        unused = {table.columns.index(column): column for column in table.unused()}
        examples: dict[int, str] = {}
        for _, cells in islice(table.rows(), EXAMPLE_ROWS):
            if len(examples) == len(unused):
                break
            examples = {at: cells[at] for at in unused if cells[at]} | examples
        return FileColumns(
            frozenset(read if self.name is None else read | {"name"}),
            not read.isdisjoint(IDS),
            [
                UnusedColumn(
                    column.heading,
                    cut(examples.get(at, ""), LONGEST_EXAMPLE),
                    column.is_private or usual(column.heading) in ("secret", "bookkeeping"),
                )
                for at, column in unused.items()
            ],
            frozenset(fold(h) for c in table.columns for h in (c.heading, c.in_file, *c.sources)),
        )

    def read(self, number: int, cells: list[str]) -> ItemRow:
        read = self._table.read
        name = read(number, cells, self.name, read_title)
        values = {key: read(number, cells, at, reader) for key, at, reader in self._specs}
        fields = {field: read(number, cells, at, reader) for field, at, reader in self._fields}
        if self._is_update and self._is_unreadable_price(cells, values):
            del values[self._price]
            self._table.note(f"Row {number} keeps any earlier price, since its own cannot be read.")
        is_doubtful = any(
            fields[BUILT_IN[role].field] is None and cells[at].casefold() not in UNKNOWN
            for role in ("availability", "sold_out")
            if (at := self.built_in.get(role)) is not None
        )
        if "sold_out" in fields:
            said = [_opposite(fields.pop("sold_out")), fields.get("available")]
            fields["available"] = False if False in said else said[0] or said[1]
        if is_doubtful and fields.get("available") is None:
            fields["available"] = False
            self._table.note(f"Row {number} counts as sold out, since its stock cannot be read.")
        if fields.get("published", True) is None:
            # A status that cannot be read may mean a draft, which must not be offered.
            is_filled = cells[self.built_in["published"]].casefold() not in UNKNOWN
            fields["published"] = False if is_filled else None
        if self._options:
            options = (read(number, cells, at, fold) for at in self._options)
            fields["options"] = frozenset(filter(None, options))
        if self._has_sales:
            fields["sale"] = self._sale(cells, fields)
        return ItemRow(number, name or None, values, fields, now=self._now)

    def _is_unreadable_price(self, cells: list[str], values: dict[str, Value | None]) -> bool:
        if self._price_at is None or values[self._price] is not None:
            return False
        return cells[self._price_at].casefold() not in UNKNOWN

    def _sale(self, cells: list[str], fields: dict[str, Any]) -> tuple[tuple[str, Any], ...]:
        """Takes the cells about a sale out of the fields."""
        said = {role: fields.pop(role) for role in SALES if role in fields}
        for role in said.keys() & {"sale_start", "sale_end"}:
            # A sale whose date cannot be read may be over, so it is not promised.
            if said[role] is None and cells[self.built_in[role]].strip("0:- "):
                return (("sale_price", None),)
        return tuple(said.items())

    def _named(self, role: str) -> str | None:
        return self._definition.columns.get(role)  # type: ignore[call-overload, no-any-return]

    def _find(self, plain: str, own: str | None, label: str | None = None) -> int | None:
        return self._table.find(*((plain, own) if self._is_export else (own, plain)), label)

    def _attribute_columns(self) -> tuple[dict[str, int], dict[str, str]]:
        """Returns each attribute's column, and the units of those whose heading has one."""
        attributes, table = self._definition.product_attributes, self._table
        found, units = {}, {}
        # Several attributes can be extracted from the column of another.
        for key, attribute in sorted(attributes.items(), key=lambda pair: bool(pair[1].extract)):
            is_shared = attribute.extract and not self._is_export
            found[key] = table.find(attribute.column, is_shared=True) if is_shared else None
            if found[key] is None:
                found[key] = self._find(key, attribute.column, attribute.label)
        for key, attribute in attributes.items():
            if found[key] is None and attribute.type == "number":
                found[key], units[key] = self._headed_with_unit(attribute)
            elif (at := found[key]) is not None and attribute.unit:
                units[key] = table.columns[at].unit
        if self.name is None and self._price and found[self._price] is None:
            found[self._price] = self._find_usual("price")
        return {key: at for key in attributes if (at := found[key]) is not None}, units

    def _headed_with_unit(self, attribute: ProductAttribute) -> tuple[int | None, str]:
        for column in self._table.unused():
            label, unit = split_heading(column.heading)
            is_named = fold(label) in (fold(attribute.key), fold(attribute.label))
            if is_named and unit and (is_unit(unit) or fold(unit) == fold(attribute.unit)):
                return self._table.find(column.heading), unit
        return None, ""

    def _built_in_columns(self) -> dict[str, int]:
        """An attribute chooses first, but may share a column that the definition names."""
        table = self._table
        unusable = () if self._price else ("list_price", *SALES)
        roles = [role for role in BUILT_IN if self._named(role) != "" and role not in unusable]
        found: dict[str, int | None] = {}
        if self._is_export:
            found = {role: table.find(role) for role in roles if role not in ONLY_IF_NAMED}
        for role in roles:
            if found.get(role) is None:
                found[role] = table.find(self._named(role), is_shared=not self._is_export)
        made = {column.heading for column in table.columns} if table.platform else set()
        for role in roles:
            if found[role] is None and (role not in ONLY_IF_NAMED or role in made):
                found[role] = table.find(role)
        return {role: at for role, at in found.items() if at is not None}

    def _add_usual_columns(self, catalogue: Catalogue) -> None:
        """An update may have the items' ids, stock and sales under other usual headings."""
        items = catalogue.items
        wanted: dict[str, tuple[str, ...]] = {}
        if self.built_in.keys().isdisjoint(IDS) and any(i.code or i.variants for i in items):
            wanted["id"] = ("variant_id", "id", "sku")
        if self.name is None or any(item.variants or item.available is not None for item in items):
            wanted["availability"] = ("availability",)
        if self._price and self._definition.product_attributes[self._price].column:
            wanted |= {role: (role,) for role in ("sale_price", "sale_start", "sale_end")}
        for role, meanings in wanted.items():
            named = self._named(role)
            if role in self.built_in or named == "" or (named and self.name is not None):
                continue
            if (at := self._find_usual(*meanings)) is not None:
                self.built_in[role] = at

    def _find_usual(self, *meanings: str) -> int | None:
        """Finds the likeliest column with one of the meanings, unless the owner has left it out."""
        left_out = set(map(fold, self._definition.left_out))
        unused = [c.heading for c in self._table.unused() if not c.is_private]
        headings = [one for one in unused if usual(one) in meanings and fold(one) not in left_out]
        return self._table.find(min(headings, key=lambda h: usual_with_rank(h)[1], default=None))

    def _spec_reader(
        self, attribute: ProductAttribute, at: int, heading_unit: str = ""
    ) -> Callable[[str], Value | None]:
        read = spec_reader(attribute, self._marks.get(at), attribute.key == self._definition.kind)

        @lru_cache(10_000)
        def read_cell(text: str) -> Value | None:
            is_bare = heading_unit and not text.strip("0123456789.,'+- ")
            return read(f"{text} {heading_unit}" if is_bare else text)

        return read_cell

    def _field_reader(self, role: str, at: int) -> Callable[[str], object]:
        read, platform = BUILT_IN[role].read, self._table.platform
        if role == "discount_percent":
            return partial(_read_percent, decimal_mark=self._marks[at])
        if read is None:
            return self._spec_reader(self._definition.product_attributes[self._price], at)
        if role.endswith("picture") and platform and platform.name:
            shop = self._definition.link_template if platform.picture_path else None

            def read_picture(text: str) -> object:
                """A platform may give a path, which is of use only with the shop's address."""
                if "://" in text:
                    return read(text)
                return shop and read(urljoin(shop, platform.picture_path.format(quote(text))))

            return read_picture
        return read


def _opposite(said: object) -> bool | None:
    return None if said is None else not said


def _read_percent(text: str, decimal_mark: str | None) -> float:
    if not 0 <= (percent := read_digits(text.rstrip("% "), decimal_mark)) <= 100:
        raise InputError(f"{text!r} is not between 0 and 100 per cent.")
    return percent
