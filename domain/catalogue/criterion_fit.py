"""This module scores how well each item's specifications fit one criterion, from 0 to 1."""

from collections.abc import Sequence

import numpy as np

from domain.catalogue.criteria import USUAL_IMPORTANCE, Criterion, Value
from domain.catalogue.definition import Definition
from domain.catalogue.items import Column
from domain.numeric.arrays import Floats

#: An unknown value is better than missing the wish by far, and worse than nearly meeting it.
UNKNOWN_FIT = 0.25
#: Inside a bound, the best value gains this much on the worst. It is small, because a budget is
#: there to be used.
INSIDE_BOUND_GAIN = 0.1
#: This is the fit just outside a bound, from where it falls with distance.
FIT_JUST_OUTSIDE = 0.7
#: Fit falls by a factor of e over this distance, in units of the column's spread.
DECAY_DISTANCE = 0.6
#: A use keeps this share of its weight beside one that it gives way to.
GIVING_WAY_SHARE = 0.5


def weight(criterion: Criterion) -> float:
    return (criterion.importance or USUAL_IMPORTANCE) / USUAL_IMPORTANCE


def share_among(
    criterion: Criterion, criteria: Sequence[Criterion], definition: Definition
) -> float:
    """Returns how much of its weight a wish keeps: "birds on holiday" is mainly about birds."""
    attribute = definition.user_attributes.get(criterion.attribute)
    mode = attribute.modes.get(str(criterion.value)) if attribute else None
    if not (attribute and mode) or criterion.importance is not None:
        return 1.0
    others = [one for one in criteria if one.attribute == criterion.attribute and one != criterion]
    if any(one.op == "=" and one.must and one.value in mode.gives_way_to for one in others):
        return GIVING_WAY_SHARE
    yielding = {key for key, one in attribute.modes.items() if criterion.value in one.gives_way_to}
    is_foremost = all(criterion.must and one.value in yielding for one in others)
    return 1.0 if is_foremost else mode.beside_others


def main_uses(uses: Sequence[Criterion], definition: Definition) -> list[Criterion]:
    """Leaves out the uses that are only the setting of another: the dusk of "deer at dusk"."""
    shares = [weight(use) * share_among(use, uses, definition) for use in uses]
    return [use for use, share in zip(uses, shares, strict=True) if share == max(shares)]


def product_attribute_fit(column: Column, criterion: Criterion) -> Floats:
    if criterion.op == "!=" or not column.attribute.has_scale:
        fit = column.share_met(criterion)
    elif criterion.op == "=":
        fit = np.max([_closeness(column, value) for value in criterion.values], axis=0)
    else:
        outside = FIT_JUST_OUTSIDE * _closeness(column, criterion.value)
        fit = np.where(column.satisfies(criterion), _inside(column, criterion), outside)
    return np.where(column.known, fit, UNKNOWN_FIT)


def _closeness(column: Column, value: Value) -> Floats:
    if column.attribute.type == "number" and isinstance(value, str):
        return 1 - column.percentiles if value == "low" else column.percentiles
    return np.exp(np.abs(column.offsets(value)) / -DECAY_DISTANCE)


def _inside(column: Column, criterion: Criterion) -> Floats | float:
    match criterion.op, column.attribute.metric:
        case "<=", "LIB":
            return 1 - INSIDE_BOUND_GAIN * column.percentiles
        case ">=", "MIB":
            return 1 - INSIDE_BOUND_GAIN * (1 - column.percentiles)
    return 1.0
