"""This module joins each variant's row with that of its product.

Afterwards every row is one thing that can be bought, and has all that is known of it. The rows of
one product share its `id`, as they do in the plain items table.
"""

import re
from collections import defaultdict
from itertools import takewhile
from typing import NamedTuple

from domain.files.headings import heading_key, usual
from domain.files.item_cells import LONGEST_TEXT
from domain.files.platforms.platform import Platform
from domain.files.platforms.translating import Cells, TableColumn, Translator
from domain.files.stock_cells import says_no

#: These columns only serve to find a row's product.
_LINKING = ("parent", "children", "group", "translation", "location")
#: A variant's own cells under these headings give way to its product's.
_OF_PRODUCT = ("name", "description", "handle", "tags", "hidden", "Category", "id", "sku")
#: A variant takes none of these from its product.
_OF_VARIANT = ("sale_price", "sale_start", "sale_end", "list_price", "availability", "variant_id")
_AS_VARIANT = {"id": "variant_id", "sku": "variant_sku", "picture": "variant_picture"}
_TRAILING_SIGNS = " -–—,/|(:"


class Row(NamedTuple):
    number: int
    cells: Cells


class Families:
    def __init__(self, platform: Platform, translator: Translator) -> None:
        self._platform, self._translator = platform, translator
        self._columns = translator.columns
        self.notes: list[str] = []

    def joined(self, rows: list[Row]) -> list[Row]:
        if "translation" in self._columns:
            rows = self._without_translations(rows)
        if "location" in self._columns:
            rows = self._summed(rows)
        if self._platform.first_row_is_product:
            rows = self._continued(rows)
        elif self._columns.keys() & {"parent", "children", "group"}:
            rows = self._under_parents(rows)
        if self._platform.makes_handles and "handle" in self._columns:
            for _, cells in rows:
                if "handle" not in cells and "name" in cells:
                    cells["handle"] = heading_key(cells["name"].lower()).replace(" ", "-")
        for heading in _LINKING:
            self._columns.pop(heading, None)
        return rows

    def _without_translations(self, rows: list[Row]) -> list[Row]:
        """Keeps one row for each id: the one for all store views, or else the first."""
        kept: dict[object, Row] = {}
        for row in sorted(rows, key=lambda row: "translation" in row.cells):
            key = row.cells.get("id", row.number)
            if key in kept and (view := row.cells.get("translation")):
                self.notes.append(f"Row {row.number} is left out, as it is for the view {view}.")
            else:
                kept[row.number if key in kept else key] = row
        return sorted(kept.values(), key=lambda row: row.number)

    def _summed(self, rows: list[Row]) -> list[Row]:
        """Makes one row of a variant's rows for several locations, with the stock of them all."""
        options = [heading for heading, column in self._columns.items() if not column.sources]
        by_variant: defaultdict[object, list[Row]] = defaultdict(list)
        for row in rows:
            by_variant[tuple(map(row.cells.get, ("id", "variant_id", *options)))].append(row)
        for first, *others in by_variant.values():
            stocks = [cells.get("availability", "") for _, cells in (first, *others)]
            counts = [int(stock) for stock in stocks if re.fullmatch(r"-?\d{1,9}", stock)]
            if counts:
                first.cells["availability"] = str(sum(counts))
        return [first for first, *_ in by_variant.values()]

    def _continued(self, rows: list[Row]) -> list[Row]:
        """Completes the rows that follow a product's first. Some of them only add a picture."""
        # A spreadsheet may have sorted the row that has the name behind the others.
        named = (cells for _, cells in reversed(rows) if cells.keys() >= {"id", "name"})
        firsts = {cells["id"]: cells for cells in named}
        options = {heading for heading, column in self._columns.items() if not column.sources}
        of_variant = {*_OF_VARIANT, *options, "Price", "Weight", "variant_picture"}
        telling = of_variant - {"availability", "variant_picture"}
        kept = []
        for row in rows:
            cells = row.cells
            first = firsts.setdefault(cells["id"], cells) if "id" in cells else cells
            if first is not cells:
                if "picture" in cells and telling.isdisjoint(cells):
                    first.setdefault("picture", cells["picture"])
                    continue
                # A row's option may have the label of one of the product's columns, as Color does.
                own = of_variant | (cells.keys() - set(_OF_PRODUCT))
                cells.update((key, cell) for key, cell in first.items() if key not in own)
            kept.append(row)
        return kept

    def _under_parents(self, rows: list[Row]) -> list[Row]:
        ids = [h for h in self._columns if h in ("id", "sku") or usual(h) in ("id", "sku")]
        by_id = {row.cells[h]: row.cells for h in ids for row in rows if h in row.cells}
        # A parent is named by its SKU, or by `id:` and its id.
        by_id |= {f"id:{row.cells['id']}": row.cells for row in rows if "id" in row.cells}
        parents: dict[int, Cells] = {}
        groups: defaultdict[str, list[Cells]] = defaultdict(list)
        for _, cells in rows:
            for child in self._listed_children(cells.pop("children", ""), by_id):
                parents[id(child)] = cells
            parent = by_id.get(cells.get("parent") or cells.get("group", ""))
            # The first of a group may lend it its id, and still be a variant with a price.
            if parent is not None and parent is not cells and "group" not in parent:
                parents[id(cells)] = parent
            elif "group" in cells:
                groups[cells["group"]].append(cells)
        if parents or groups:
            self._rename(ids, rows)
        for group, members in groups.items():
            self._as_group(group, members)
        heads = {id(parent) for parent in parents.values()}
        return [
            Row(number, self._completed(cells, parents[id(cells)]))
            if id(cells) in parents
            else Row(number, cells)
            for number, cells in rows
            if id(cells) not in heads
        ]

    def _rename(self, ids: list[str], rows: list[Row]) -> None:
        """Gives the plain headings to the ids, name and picture of a table from no platform."""
        found = {"id": ids[:1], "sku": ids[1:2]} | {
            role: [heading for heading in self._columns if usual(heading) == role][:1]
            for role in ("name", "picture", "availability")
        }
        for role, headings in found.items():
            if headings and role not in self._columns:
                self._columns[role] = self._columns.pop(headings[0])._replace(heading=role)
                for _, cells in rows:
                    if headings[0] in cells:
                        cells[role] = cells.pop(headings[0])
        for own, of_variant in _AS_VARIANT.items():
            if own in self._columns:
                self._columns[of_variant] = self._columns[own]._replace(heading=of_variant)
        self._columns.setdefault("id", TableColumn("id"))

    def _listed_children(self, listed: str, by_id: dict[str, Cells]) -> list[Cells]:
        """Reads `sku=A-S,size=S|sku=A-M,size=M`, and gives each child the options in it."""
        children = []
        for part in filter(None, listed.split("|")):
            pairs = dict(re.findall(r"(?:^|,)(\w+)=([^,]*)", part))
            if (child := by_id.get(pairs.pop("sku", ""))) is not None:
                for name in pairs.keys() - {"price", "default", "image", "display"}:
                    child.setdefault(self._translator.pair_heading(name), pairs[name])
                children.append(child)
        return children

    def _completed(self, cells: Cells, parent: Cells) -> Cells:
        whole = {key: cell for key, cell in parent.items() if key not in _OF_VARIANT}
        for key, cell in cells.items():
            if key in _AS_VARIANT:
                whole[_AS_VARIANT[key]] = cell
            elif key not in _OF_PRODUCT or (key not in parent and key not in ("hidden", "handle")):
                whole[key] = cell
        for key in ("availability", "published"):
            if key in parent and (key not in cells or says_no(parent[key])):
                whole[key] = parent[key]
        return whole

    def _as_group(self, group: str, members: list[Cells]) -> None:
        """Makes variants of rows that have no parent row, and names them by what they share."""
        names = [_without_options(cells) for cells in members]
        places = zip(*(name.split() for name in names if name), strict=False)
        alike = takewhile(lambda words: len(set(words)) == 1, places)
        shared = " ".join(words[0] for words in alike).rstrip(_TRAILING_SIGNS)
        for cells, name in zip(members, names, strict=True):
            for key in ("id", "sku"):
                if key in cells:
                    cells[_AS_VARIANT[key]] = cells.pop(key)
            cells["id"] = group
            if name:
                cells["name"] = shared or names[0] or name
            if rest := name.removeprefix(shared).strip(f"{_TRAILING_SIGNS})"):
                cells[self._translator.pair_heading("Option")] = rest


def _without_options(cells: Cells) -> str:
    """Takes the size and colour off the end of a name such as `Fenn Top - Red, M`."""
    name = cells.get("name", "")[: LONGEST_TEXT + 1]  # A longer one is refused later.
    name = name.replace("\N{NO-BREAK SPACE}", " ")
    options = {cell.casefold() for key, cell in cells.items() if usual(key) == "option"}
    while True:
        bare = name.rstrip(f"{_TRAILING_SIGNS})")
        ends = (bare[: -len(option)] for option in options if bare.casefold().endswith(option))
        rest = next((rest for rest in ends if rest[-1:] in tuple(_TRAILING_SIGNS)), "")
        if not rest.strip(_TRAILING_SIGNS):
            return name
        name = re.sub(r"(?i)[ ,(-]+(size|colou?r|in)$", "", rest.rstrip(_TRAILING_SIGNS))
