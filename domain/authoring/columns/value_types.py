"""This module guesses a column's type and unit, from its heading and its cells."""

import re
from collections import Counter
from statistics import median

from msgspec.structs import replace

from domain.authoring.columns.cells import (
    MOST_READ,
    MOSTLY,
    CellCounts,
    listed_values,
    matching_share,
    mean_length,
    readable_share,
    spread,
)
from domain.authoring.columns.reading import LONGEST_UNIT, ColumnReading
from domain.authoring.columns.wording import PRICE, metric_for
from domain.catalogue.definition import LIST_MARK, fold
from domain.catalogue.values import split_amount
from domain.files.headings import heading_key, split_heading, usual
from domain.files.item_cells import LONGEST_NAME, LONGEST_TEXT, split_list
from domain.text.currencies import currency_of
from domain.text.prices import currency_in
from domain.text.units import as_printed, is_unit

#: A column with more values than this is text, and one with fewer than `FEW` is always a list.
MOST_VALUES, FEW = 2_000, 12
LONGEST_VALUE = 40
#: Under such a heading, 0 and 1 are amounts.
_MEASURE = re.compile(
    r"\b(weight|length|width|height|depth|size|price|count|number|no of|qty|quantity|min|max|age"
    r"|rank|rating|code|gewicht|poids|peso)\b"
)
#: A number under such a heading is the name of a size, and is not compared.
_SIZE = re.compile(
    r"((shoe|ring|dress|waist|bra|clothing|eu|uk|us) )?size( (eu|uk|us))?|waist|option( \d)?"
    r"|grosse|taille|talla|taglia|maat"
)
#: Digits under such a heading, or written in such a way, are a code and no amount.
_CODE = re.compile(
    r"(.+ )?((tele)?phone|tel|mobile|fax|whatsapp)( (number|no))?|(post(al)?|zip|bar) ?code|zip"
)
_CODE_DIGITS = r"^(\+\d{1,3} ?\d[\d ]{6,}|0\d[\d ]{3,})$"
_COLOUR = re.compile(r"colou?rs?|farbe|couleur")
_IN_MINUTES = re.compile(r"(\w+ )?(play|cook|prep|run|total)\w* ?time|duration")
_MONEY = ("price", "sale_price", "list_price")


def typed(
    column: ColumnReading, cells: CellCounts, is_option: bool, separator: str = ""
) -> ColumnReading:
    """Returns the column as a feature. An option is what shoppers choose among variants.

    The file's platform is known to write `separator` between several values.
    """
    if not cells:
        return column
    tried, key = spread(cells), heading_key(column.heading)
    unit = column.unit or _unit(column.heading, tried)
    number = replace(column, type="number", unit=unit)
    is_price = bool(PRICE.search(number.label)) or usual(column.heading) in _MONEY
    is_bits = tried.keys() <= {"0", "1"} and not unit and not _MEASURE.search(key)
    is_option = is_option or bool(_SIZE.fullmatch(key))
    if is_bits or not all(map(split_amount, tried)):
        share = readable_share(replace(column, type="boolean"), tried)
        # A column of letters such as F, M and N is a list.
        if share == 1 or (share >= MOSTLY and max(map(len, tried)) > 1 and not is_option):
            return replace(column, type="boolean")
    if not is_price and not is_option and _is_a_code(key, tried):
        return replace(column, type="text")
    # Amounts are numbers even if some are in a unit that does not convert.
    is_amounts = unit and matching_share(r"^[\d.,]+ ?[^\d\s]+$", tried) >= 0.9
    needed = 1 if is_option else 0.5 if is_price or is_amounts else MOSTLY
    if (is_unit(unit) or not is_option) and readable_share(number, tried) >= needed:
        return replace(number, metric=metric_for(number.label, unit))
    if usual(column.heading) == "unasked":  # An address has commas, and is no list.
        return replace(column, type="text")
    if listed := as_list(column, cells, is_path=False, known=separator):
        return listed
    is_short = max(map(len, cells)) <= LONGEST_NAME and mean_length(tried) <= LONGEST_VALUE
    is_named = is_option or usual(column.heading) == "brand"
    repeats = len(cells) <= 2 * MOST_VALUES and _repeat(len(set(map(fold, cells))), cells.total())
    is_enum = is_short and (repeats or (is_named and len(cells) <= MOST_VALUES))
    return replace(column, type="enum" if is_enum else "text")


def _is_a_code(key: str, cells: CellCounts) -> bool:
    is_headed = _CODE.fullmatch(key) and matching_share(r"\d[\d ()-]{3}", cells) >= MOSTLY
    return bool(is_headed) or matching_share(_CODE_DIGITS, cells) >= 0.5


def as_list(
    column: ColumnReading, cells: CellCounts, is_path: bool, known: str = ""
) -> ColumnReading | None:
    """Returns the column as one whose cells list several values, if they do."""
    tried = spread(cells, MOST_READ)
    marks = {LIST_MARK: r"\||^\[.*\]$", ";": r"(?<!&amp)(?<!&gt);", ",": r",(?!\d)|\D,|,\d\d?,"}
    if is_path:
        marks |= {">": ">|&gt;", "›": "›", "»": "»"}
    found = [mark for mark, pattern in marks.items() if matching_share(pattern, tried)]
    has_paths = is_path and ">" not in found and matching_share(r"\S/\S", tried) >= 0.5
    if has_paths or (_COLOUR.fullmatch(heading_key(column.heading)) and matching_share("/", tried)):
        found.append("/")
    if not found or (not is_path and mean_length(tried) > LONGEST_TEXT / 2):
        return None
    separators = [mark for mark in found if mark != LIST_MARK]
    values = listed_values(tried, separators)
    if not values or mean_length(values) > LONGEST_VALUE or max(map(len, values)) > LONGEST_NAME:
        return None
    is_list = _repeat(len(values), values.total()) and (
        known in found or _combine(tried, separators)
    )
    if not (is_path or is_list):
        return None
    return replace(column, type="enum", multiple=True, separators=separators)


def _repeat(values: int, cells: int) -> bool:
    return values <= max(FEW, min(cells * 0.6, MOST_VALUES))


def _combine(cells: CellCounts, separators: list[str]) -> bool:
    """Tells whether the parts of cells turn up in other cells too, as those of a name do not."""
    lists = [list(map(fold, split_list(cell, separators))) for cell in cells]
    cells_with = Counter(part for parts in lists for part in set(parts))
    listed = [part for parts in lists if len(parts) > 1 for part in parts]
    return bool(listed) and 3 * sum(cells_with[part] > 1 for part in listed) >= len(listed)


def _unit(heading: str, cells: CellCounts) -> str:
    label, headed = split_heading(heading)
    written: CellCounts = Counter()
    for cell, count in cells.items():
        units = (split_amount(cell[:LONGEST_TEXT]) or ("", []))[1]
        unit = units[0] if len(units) == 1 and cell[:1].isdigit() else ""
        is_word = len(unit) <= LONGEST_UNIT and re.fullmatch(r"[^\d\s,;+-]+[23]?", unit)
        is_weight = "pound" in cell.lower() and not PRICE.search(label)
        money = None if is_weight else currency_in(cell[:LONGEST_NAME])
        written[money or (unit if is_word else "")] += count
    del written[""]
    if is_unit(headed) or not written:
        return currency_of(headed) or as_printed(headed) or _implied_unit(heading_key(label), cells)
    unit, count = written.most_common(1)[0]
    return unit if is_unit(unit) or 2 * count >= cells.total() else headed


def _implied_unit(key: str, cells: CellCounts) -> str:
    if key in ("inches", "minutes", "hours", "grams", "watts", "litres", "liters"):
        return "inch" if key == "inches" else key
    whole = (
        [int(cell) for cell in cells.elements() if cell.isdecimal()]
        if _IN_MINUTES.fullmatch(key)
        else []
    )
    return "min" if whole and 15 <= median(whole) <= 240 else ""
