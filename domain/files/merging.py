"""This module finds the item that each of a file's rows is about, and merges the row into it."""

from collections import defaultdict
from collections.abc import Callable

from domain.catalogue.items import Catalogue, Item
from domain.errors import InputError
from domain.files.variants import ItemRow, VariantMerger, with_row

#: An id under each of these headings is looked for among these ids, in this order.
_LOOKED_AMONG = {
    "code": ("code", "variant_code"),
    "sku": ("sku", "variant_sku"),
    "variant_code": ("variant_code", "code"),
    "variant_sku": ("variant_sku", "sku"),
}


def name_key(name: str) -> str:
    return " ".join(name.casefold().split())


class RepeatedId(InputError):
    """A row has the id of an earlier one, and another name."""

    def __init__(self, name: str, first_row: int) -> None:
        super().__init__(f"{name!r} {_repeats(first_row)}")
        self.first_row = first_row


def _repeats(row: int) -> str:
    return f"repeats the name or the id of row {row}."


class Merger:
    """A merger matches rows to items: by id where there is one, or else by name."""

    def __init__(
        self,
        catalogue: Catalogue,
        codes_in_file: set[str],
        has_variants: bool,
        note: Callable[[str], None],
    ) -> None:
        """`has_variants` says that the file's rows with one id are the variants of one item."""
        self._definition = definition = catalogue.definition
        self._price = definition.budget.attribute if definition.budget else ""
        self._by_name_too = "name" in definition.variants_share
        self._has_variants = has_variants or bool(definition.variants_share)
        self._shared = [key for key in definition.variants_share if key not in ("id", "name")]
        self._codes_in_file, self._note = codes_in_file, note
        self.before = catalogue.items
        self.items = list(catalogue.items)
        #: This has the first row of each item that the file mentions.
        self.rows: dict[int, int] = {}
        #: This maps each row that says the same as an earlier one to that one.
        self._repeated: dict[int, int] = {}
        self._last: list[int] = []
        #: This has the item and the row that each variant's id was first seen with.
        self._first_with_code: dict[str, tuple[int, int]] = {}
        self._waiting: defaultdict[int, list[ItemRow]] = defaultdict(list)
        self._by_id: dict[str, dict[str, list[int]]] = {kind: {} for kind in _LOOKED_AMONG}
        self._by_name: dict[str, list[int]] = {}
        for at, item in enumerate(self.items):
            self._index(at, "code", item.code)
            self._index(at, "sku", item.sku)
            for variant in item.variants:
                self._index(at, "variant_code", variant.code)
                self._index(at, "variant_sku", variant.sku)
            # An item whose id is in the file may be about to be renamed, so its name says nothing.
            if item.code not in codes_in_file:
                self._by_name.setdefault(name_key(item.name), []).append(at)

    def merge(self, row: ItemRow) -> bool:
        """Returns False if the row has no name, and an id that no item has."""
        found, row = self._with_id(row)
        if not found and row.name is None:
            if not self._continues(row):
                return False
            found = self._last
            name = self.items[found[0]].name
            self._note(f"Row {row.number} has no name, and is read as a variant of {name!r}.")
        self._last = []
        found = found or [self._with_name(row)]
        for at in found:
            self._take(at, row)
        self._last = found
        return True

    def merge_leniently(self, row: ItemRow) -> bool:
        """Also keeps a product that was given another's id, which is then found by its name."""
        try:
            return self.merge(row)
        except RepeatedId as error:
            own = row.fields | {"code": None, "sku": None}
            is_merged = self.merge(row._replace(fields=own))
            first = error.first_row
            self._note(f"Row {row.number} has the id of row {first}, so it is stored without one.")
            return is_merged

    def finish(self, lists_all_variants: bool, is_full: bool) -> list[Item]:
        """Returns the new and the changed items."""
        for at, rows in self._waiting.items():
            merger = VariantMerger(self.items[at], self._definition, self._note)
            new = merger.with_rows(self._distinct(rows), lists_all_variants, is_full)
            self._replace(at, new)
        self._waiting.clear()
        if repeated := [f"{row} (as {first})" for row, first in sorted(self._repeated.items())]:
            self._note(f"Rows that repeat an earlier one are left out: {', '.join(repeated)}.")
        self._check_renamings()
        known = len(self.before)
        return [i for at, i in enumerate(self.items) if at >= known or i is not self.before[at]]

    def missing(self) -> list[int]:
        return [at for at in range(len(self.before)) if at not in self.rows]

    def added(self) -> list[str]:
        return [item.name for item in self.items[len(self.before) :]]

    def _index(self, at: int, kind: str, id: str | None) -> None:
        if id and at not in (owners := self._by_id[kind].setdefault(id, []))[-1:]:
            owners.append(at)

    def _with_id(self, row: ItemRow) -> tuple[list[int], ItemRow]:
        """Returns the items that have one of the row's ids, and the row as it applies to them."""
        fields = row.fields
        if found := self._by_id["code"].get(fields.get("code", "")):
            return found[:1], row
        own = {kind: fields[kind] for kind in ("code", "sku") if fields.get(kind)}
        of_variant = {k: fields[k] for k in ("variant_code", "variant_sku") if fields.get(k)}
        ids = own or of_variant
        # A row that has a variant's id beside its product's is not of another product's variant.
        may_be_variant = not (own and of_variant)
        # A file with only one id cannot say which of a shop's ids that is.
        others = _LOOKED_AMONG if len(ids) == 1 and may_be_variant else ()
        for kind, id in ids.items():
            for among in (*_LOOKED_AMONG[kind], *others):
                found = self._by_id[among].get(id, [])
                if among.startswith("variant") and found and may_be_variant:
                    is_product = self._by_name_too and row.name and not own
                    row = row._replace(is_variant_only=not is_product)
                    return self._meant_by(row, found), row
                found = [at for at in found if self.items[at].code not in self._codes_in_file]
                if found and not among.startswith("variant"):
                    if kind != among:  # The item has this id already, as another of its ids.
                        row = row._replace(fields=fields | {kind: None})
                    return self._meant_by(row, found), row
        return [], row

    def _meant_by(self, row: ItemRow, owners: list[int]) -> list[int]:
        """Where items share an id, a row is about the one with its name, or without one all."""
        if not row.name or len(owners) == 1:
            return owners
        named = (at for at in owners if name_key(self.items[at].name) == name_key(row.name))
        return [next(named, owners[0])]

    def _continues(self, row: ItemRow) -> bool:
        """Tells whether a row without a name gives another variant of the item above it."""
        above = self._waiting.get(self._last[0]) if self._by_name_too and self._last else None
        is_its_own = row.fields.get("code") or any(map(row.values.get, self._shared))
        return bool(above and above[0].name and not is_its_own)

    def _with_name(self, row: ItemRow) -> int:
        """Returns the item of that name, which is added if there is none."""
        assert row.name
        code, sku = row.fields.get("code"), row.fields.get("sku")
        found = namesakes = self._by_name.setdefault(name_key(row.name), [])
        if found and (code or sku):
            found = [at for at in found if at not in self.rows and not self._has_id(at, code)]
        for key in self._shared:
            if key in row.values:
                found = [at for at in found if self.items[at].specs.get(key) == row.values[key]]
        if len(found) > 1:
            found = [at for at in found if not self.items[at].code] or found
        if len(found) > 1 and not (code or sku):
            raise InputError(f"{len(found)} items are called {row.name!r}, so the row needs an id.")
        if found:
            at = found[0]
        else:
            at = len(self.items)
            shared = {key: v for key in self._shared if (v := row.values.get(key)) is not None}
            self.items.append(Item(row.name, shared))
            if not (code or sku):
                namesakes.append(at)
        self._index(at, "code" if code else "sku", code or sku)
        return at

    def _has_id(self, at: int, code: str | None) -> bool:
        return bool(self.items[at].code if code else self.items[at].sku)

    def _take(self, at: int, row: ItemRow) -> None:
        item = self.items[at]
        if at in self.rows:
            row = self._as_further_row(at, row)
        self.rows.setdefault(at, row.number)
        if self._by_name_too and row.name and (code := row.fields.get("variant_code")):
            owner, first = self._first_with_code.setdefault(code, (at, row.number))
            if owner != at:
                self._note(f"Row {row.number} has the id of row {first}, which is another item's.")
        if self._has_variants or item.variants:
            self._waiting[at].append(row)
        else:
            self._replace(at, with_row(item, row, self._price))

    def _as_further_row(self, at: int, row: ItemRow) -> ItemRow:
        """Refuses a second row for an item, unless it is one of its variants."""
        first = self._waiting[at][0] if at in self._waiting else None
        name = (first and first.name) or self.items[at].name
        is_of_product = not (row.is_variant_only or (first and first.is_variant_only))
        if row.name and is_of_product and name_key(row.name) != name_key(name):
            if not (first and self._by_name_too and row.variant_ids):
                raise RepeatedId(row.name, self.rows[at])
            self._note(f"Row {row.number} is a variant of {name!r}, and keeps that name.")
        if not first:
            raise InputError(
                f"{name if row.name is None else row.name!r} {_repeats(self.rows[at])}"
            )
        return _continued(row, first, self._price) if row.name is None and first.name else row

    def _distinct(self, rows: list[ItemRow]) -> list[ItemRow]:
        if len(rows) == 1:
            return rows
        firsts: dict[object, ItemRow] = {}
        for row in rows:
            first = firsts.setdefault((*row.values.values(), *row.fields.values()), row)
            if first is not row:
                self._repeated[row.number] = first.number
        return list(firsts.values())

    def _replace(self, at: int, new: Item) -> None:
        if new != self.items[at]:
            self.items[at] = new

    def _check_renamings(self) -> None:
        """An item without an id is found by its name, so no other may be renamed to that."""
        if not self.before:
            return
        without_id = {name_key(i.name) for i in self.items if not (i.code or i.sku or i.variants)}
        for at, old in enumerate(self.before):
            new = self.items[at]
            if new.name != old.name and name_key(old.name) != name_key(new.name) in without_id:
                row = self.rows[at]
                raise InputError(f"Row {row}, column name: another item is called {new.name!r}.")


def _continued(row: ItemRow, first: ItemRow, price: str) -> ItemRow:
    """A row without a name goes on from its product's first row, and repeats none of its cells."""
    values = {
        k: first.values.get(k) if v is None and k != price else v for k, v in row.values.items()
    }
    return row._replace(values=values)
