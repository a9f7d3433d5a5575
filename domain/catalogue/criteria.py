"""A criterion is a test on one attribute, which an item meets or does not meet."""

from typing import Literal, NamedTuple

from domain.catalogue.definition import Attribute, ProductAttribute

Op = Literal["=", "!=", "<=", ">="]
Value = bool | float | str

#: A criterion on a number may give one of these in place of an amount, as in `weight=low`.
DIRECTIONS = ("low", "high")
#: Importance runs from 1 to 5, and this applies where none is given.
USUAL_IMPORTANCE = 3
MOST_IMPORTANT = 5


class Criterion(NamedTuple):
    """A criterion compares an attribute with a value. Several values mean "any of these"."""

    attribute: str
    op: Op
    values: tuple[Value, ...]
    must: bool = True
    importance: int | None = None

    @property
    def value(self) -> Value:
        return self.values[0]


def can_be_must(attribute: Attribute, op: Op) -> bool:
    """Tells whether such a criterion can filter. "About 500" and "light" have no cut-off point."""
    return not (
        isinstance(attribute, ProductAttribute) and attribute.type == "number" and op == "="
    )


def usual_op(attribute: ProductAttribute) -> Op:
    """Returns what a bare amount means: at most where less is better, at least where more is."""
    return "<=" if attribute.metric == "LIB" else ">=" if attribute.metric == "MIB" else "="
