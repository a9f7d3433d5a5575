"""This module chooses the columns that shoppers are asked about."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from domain.authoring.columns.cells import CellCounts, listed_values, spread
from domain.authoring.columns.extracts import ranges_among
from domain.authoring.columns.reading import ColumnReading
from domain.authoring.columns.wording import PRICE
from domain.files.headings import usual
from domain.text.terms import heads_allergens

ASKED = 5


def with_questions(
    columns: Sequence[ColumnReading], cells: Sequence[CellCounts]
) -> list[ColumnReading]:
    """Asks about the kind, the price, and the few features that are known and tell items apart."""
    worth = {at: _worth(column, cells[at]) for at, column in enumerate(columns)}
    for most, _ in ranges_among(columns).values():
        worth[most] = 0
    asked = [at for at, column in enumerate(columns) if column.use == "price"]
    kinds = [at for at, c in enumerate(columns) if c.use == "kind" and len(cells[at]) > 1]
    for at in sorted(worth, key=lambda at: -worth[at]):
        alike = sum(columns[other].type == columns[at].type for other in asked)
        is_a_price = columns[at].type == "number" and PRICE.search(columns[at].label)
        is_special = is_a_price or columns[at].use
        if worth[at] > 0.1 and alike < 3 and len(asked) < ASKED and not is_special:
            asked.append(at)
    return [
        replace(column, ask=at in asked + kinds, question=column.usual_question())
        for at, column in enumerate(columns)
    ]


def _worth(column: ColumnReading, cells: CellCounts) -> float:
    if column.role != "attribute" or column.type == "text" or len(cells) < 2:
        return 0
    if heads_allergens(column.label):  # People avoid these, and never choose one.
        return 0
    known = cells.total() / column.rows
    values = listed_values(spread(cells), column.separators) if column.multiple else cells
    total = values.total()
    entropy = -sum(count / total * math.log2(count / total) for count in values.values())
    meaning = usual(column.heading)
    # A long list is hard to choose from, and a number with no direction is hard to name.
    ease = {"NIB": 0.6}.get(column.metric, 1.0)
    if column.type == "enum" and len(values) > 12:
        ease = 0.9 if meaning in ("brand", "option") else 0.4
    if column.type == "enum" and len(values) == total:
        ease = 0.3
    # A platform's weights are for the postage.
    if meaning == "unasked" or (column.in_file and column.label == "Weight"):
        ease = 0
    # An option is asked only of the kinds that have it, so it need not be known of all.
    return known ** (0.5 if meaning == "option" else 2) * min(1.0, 0.3 + entropy / 2) * ease
