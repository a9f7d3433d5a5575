"""This module proposes number attributes for the amounts, dates and ranges inside cells."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from domain.authoring.columns.cells import MOSTLY, CellCounts, mean_length, readable_share, spread
from domain.authoring.columns.reading import ColumnReading
from domain.authoring.columns.wording import metric_for
from domain.files.headings import heading_key, split_heading
from domain.files.quantities import QuantityInText, quantities_in, range_in, year_in
from domain.text.wording import mid_sentence

#: This share of a column's cells must have an amount for it to become an attribute.
COMMON = 0.5
LONGEST_SPECIFICATION = 150
#: An amount with one of these words next to it has that label.
_LABELS = {
    "storage": {
        "RAM": ["ram", "ddr4", "ddr5"],
        "Storage": ["storage", "inbuilt", "internal", "rom", "ssd", "hdd", "emmc"],
    },
    "power": {"Charging": ["charging", "charger"]},
    "frequency": {"Refresh rate": ["display", "refresh"]},
    "charge": {"Battery": ["battery"]},
    "resolution": {"Rear camera": ["rear", "main"], "Front camera": ["front", "selfie"]},
}
_MEASURES = {
    "mass": "weight",
    "length": "size",
    "charge": "capacity",
    "storage": "size",
    "frequency": "speed",
}
_END = re.compile(r"\b(?:(min|minimum|from)|max|maximum|to)\b")
#: A baby's size is in months, and is no range of metres.
_MONTHS = re.compile(r"\d\d? ?[-–] ?\d\d? ?m", re.IGNORECASE)
_AND_UP = re.compile(r"\d{1,3} ?(?:\+ ?([a-z]*)|([a-z]+) ?\+)")

Found = list[tuple[list[QuantityInText], int]]


def with_extracts(column: ColumnReading, cells: CellCounts, taken: set[str]) -> list[ColumnReading]:
    """Returns the readings of a column of text. `taken` has the keys of the labels in use."""
    tried = spread(cells)
    number = replace(column, type="number", multiple=False, separators=[])
    if sum(n for cell, n in tried.items() if year_in(cell)) >= MOSTLY * tried.total():
        label = re.sub(r"(?i)\bdate\b", "year", column.label).capitalize()
        label = label if "year" in label.lower() else f"{label} year"
        return [replace(number, extract="year", own_label=label, unit="", metric="MIB")]
    if "size" in heading_key(column.label).split() and any(map(_MONTHS.fullmatch, tried)):
        return [column]
    if ends := _range(number, tried):
        return ends
    if mean_length(tried) > LONGEST_SPECIFICATION:
        return [column]
    amounts = []
    for amount in _amounts(number, [(quantities_in(cell), n) for cell, n in tried.items()]):
        if heading_key(amount.label) not in taken - {heading_key(column.label)}:
            amounts.append(replace(amount, metric=metric_for(amount.label, amount.unit)))
    if not amounts:
        return [column]
    taken.update(heading_key(amount.label) for amount in amounts)
    # The text stays, for its other words. The numbers take its name, since shoppers mean them.
    is_renamed = any(heading_key(amount.label) == heading_key(column.label) for amount in amounts)
    label = f"{column.label} details" if is_renamed else column.own_label
    return [replace(column, type="text", own_label=label), *amounts]


def ranges_among(columns: Sequence[ColumnReading]) -> dict[int, tuple[int, str]]:
    """Maps the position of each `Min players` to that of `Max players`, and to `players`."""
    ends: dict[str, dict[bool, int]] = {}
    for at, column in enumerate(columns):
        key = heading_key(column.label)
        if (column.role, column.type, column.use) == ("attribute", "number", "") and (
            end := _END.search(key)
        ):
            ends.setdefault(" ".join(_END.sub("", key, 1).split()), {})[bool(end[1])] = at
    return {pair[True]: (pair[False], name) for name, pair in ends.items() if len(pair) == 2}


def _range(number: ColumnReading, cells: CellCounts) -> list[ColumnReading]:
    ranges = Counter({ends[1]: n for cell, n in cells.items() if (ends := range_in(cell))})
    if sum(n for cell, n in cells.items() if range_in(cell)) < cells.total() / 4:
        return _minimum(number, cells)
    label, headed = split_heading(number.label)
    unit = headed or ranges.most_common(1)[0][0].lstrip("0123456789., ")
    name = mid_sentence(re.sub(r"(?i) range$", "", label))
    least = replace(number, extract="least", unit=unit, own_label=f"Min {name}")
    most = replace(least, extract="most", own_label=f"Max {name}")
    return [least, most] if readable_share(least, cells) >= 0.9 else []


def _minimum(number: ColumnReading, cells: CellCounts) -> list[ColumnReading]:
    """Reads `6+` and `3+ years` as the least that will do."""
    found = Counter[str]()
    for cell, count in cells.items():
        if match := _AND_UP.fullmatch(cell):
            found[match[1] or match[2] or ""] += count
    if found.total() < COMMON * cells.total():
        return []
    label, headed = split_heading(number.label)
    label = label if _END.search(label.lower()) else f"Min {mid_sentence(label)}"
    unit = headed or found.most_common(1)[0][0]
    least = replace(number, extract="least", unit=unit, own_label=label, metric="LIB")
    return [least] if readable_share(least, cells) >= MOSTLY else []


def _amounts(number: ColumnReading, found: Found) -> Iterator[ColumnReading]:
    def share(quantity: str, words: Sequence[str] = (), times: int = 1) -> float:
        having = (n for own, n in found if len(_of(own, quantity, words)) >= times)
        return sum(having) / sum(n for _, n in found)

    for quantity in dict.fromkeys(one.quantity for own, _ in found for one in own):
        if share(quantity) < COMMON:
            continue
        labels = _LABELS.get(quantity, {})
        known = {
            label: words for label, words in labels.items() if share(quantity, words) >= COMMON
        }
        if not known and share(quantity, times=2) >= COMMON:
            after = {one.words[:1] for own, _ in found for one in _of(own, quantity) if one.words}
            common = [word for (word,) in sorted(after) if share(quantity, [word]) >= COMMON]
            known = {f"{number.label} {word}": [word] for word in common if len(word) > 2}
        elif not known:
            leads = sum(n for own, n in found if any(not one.start for one in _of(own, quantity)))
            is_leading = leads >= COMMON * sum(n for _, n in found)
            measure = _MEASURES.get(quantity, quantity)
            is_named = is_leading or measure in heading_key(number.label).split()
            known = {number.label if is_named else f"{number.label} {measure}": []}
        for label, words in known.items():
            units = Counter(one.unit for own, _ in found for one in _of(own, quantity, words))
            unit = units.most_common(1)[0][0].replace('"', "inch").replace("″", "inch")
            # Where nothing else of that quantity is in the column, any amount of it will do.
            is_alone = len(known) == 1 and label != "RAM"
            beside = [] if is_alone else words
            yield replace(number, extract="amount", unit=unit, beside=beside, own_label=label)


def _of(
    found: list[QuantityInText], quantity: str, words: Sequence[str] = ()
) -> list[QuantityInText]:
    own = [one for one in found if one.quantity == quantity]
    return [one for one in own if not words or not set(one.words).isdisjoint(words)]
