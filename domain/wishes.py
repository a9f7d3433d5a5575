"""What a shopper wants."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from domain.definition.schema import Attribute, Definition, ProductAttribute, UserAttribute

Op = Literal["=", "!=", "<=", ">="]
Value = bool | float | str

DIRECTIONS = ("low", "high")
USUAL_IMPORTANCE = 3
#: Diagnosis keeps the musts that an item violates in the bits of one 64-bit word.
MOST_WISHES = 60


class Said(Struct, frozen=True):
    """An amount as it was typed, before it was converted."""

    amount: float
    currency: str


class Wish(Struct, frozen=True, omit_defaults=True):
    attribute: str
    op: Op
    value: Value
    must: bool = True
    importance: int | None = None
    said: Said | None = None

    def crosses(self, other: "Wish") -> bool:
        """Whether the two are bounds on amounts that leave nothing between them."""
        floor, ceiling = (self, other) if self.op == ">=" else (other, self)
        if isinstance(floor.value, str) or isinstance(ceiling.value, str):
            return False
        return (floor.op, ceiling.op) == (">=", "<=") and floor.value > ceiling.value


class Criterion(NamedTuple):
    """What items are held to: one wish, or several that mean "any of these"."""

    attribute: str
    op: Op
    values: tuple[Value, ...]
    must: bool = True
    importance: int | None = None

    @property
    def value(self) -> Value:
        return self.values[0]

    def covers(self, wish: Wish) -> bool:
        return (
            wish.attribute == self.attribute
            and wish.op == self.op
            and wish.must == self.must
            and wish.value in self.values
        )

    def wishes(self) -> tuple[Wish, ...]:
        return tuple(
            Wish(self.attribute, self.op, value, self.must, self.importance)
            for value in self.values
        )


def can_be_must(attribute: Attribute, op: Op) -> bool:
    """ "About 500" and "light" have no edge at which to cut."""
    return not (
        isinstance(attribute, ProductAttribute) and attribute.type == "number" and op == "="
    )


def usual_op(attribute: ProductAttribute) -> Op:
    """What a bare amount means: at most where less is better, at least where more is."""
    return "<=" if attribute.metric == "LIB" else ">=" if attribute.metric == "MIB" else "="


class Search(Struct, frozen=True, omit_defaults=True):
    wishes: tuple[Wish, ...] = ()
    #: Compare the budget with the item's own price, without what it needs to be of use.
    bare: bool = False
    #: Admit second-hand items whose listed price is above the budget.
    stretch: bool = False
    #: The id of an item that results should resemble.
    like: int | None = None

    def criteria(self, definition: Definition) -> list[Criterion]:
        groups: dict[object, Criterion] = {}
        for wish in self.wishes:
            any_of = wish.op == "=" and wish.attribute in definition.product_attributes
            key = (wish.attribute, wish.op, wish.must, None if any_of else wish.value)
            values: tuple[Value, ...] = (wish.value,)
            importance = wish.importance
            if earlier := groups.get(key):
                values = tuple(dict.fromkeys(earlier.values + values))
                importance = max(earlier.importance or 0, importance or 0) or None
            groups[key] = Criterion(wish.attribute, wish.op, values, wish.must, importance)
        return list(groups.values())

    def adding(self, wishes: Iterable[Wish], definition: Definition) -> "Search":
        """The search after the shopper says more: what is new overrules what it contradicts."""
        new = tuple(dict.fromkeys(wishes))
        kept = tuple(
            old for old in self.wishes if not any(_overrules(wish, old, definition) for wish in new)
        )
        return replace(self, wishes=(kept + new)[-MOST_WISHES:])

    def valid_in(self, definition: Definition) -> "Search":
        """Without the wishes that a changed definition has no place for."""
        return replace(
            self, wishes=tuple(wish for wish in self.wishes if _applies(wish, definition))
        )

    def without(self, attribute: str, value: Value | None = None) -> "Search":
        kept = tuple(
            wish
            for wish in self.wishes
            if wish.attribute != attribute or (value is not None and wish.value != value)
        )
        return replace(self, wishes=kept)

    def changing(self, criterion: Criterion, into: Iterable[Wish]) -> "Search":
        """Puts other wishes, or none, in the criterion's place."""
        return self.replacing(criterion.covers, into)

    def replacing(self, is_replaced: Callable[[Wish], bool], into: Iterable[Wish]) -> "Search":
        pending = tuple(into)
        wishes: list[Wish] = []
        for wish in self.wishes:
            if is_replaced(wish):
                wishes += pending
                pending = ()
            else:
                wishes.append(wish)
        return replace(self, wishes=(*wishes, *pending)[-MOST_WISHES:])


def _applies(wish: Wish, definition: Definition) -> bool:
    attribute, is_bound = definition.attributes.get(wish.attribute), wish.op in ("<=", ">=")
    if isinstance(attribute, UserAttribute):
        return wish.value in attribute.values and (attribute.ordered or not is_bound)
    if attribute is None or (is_bound and not attribute.has_scale):
        return False
    if attribute.type == "number" and wish.op == "=":
        return not wish.must and (wish.value in DIRECTIONS or attribute.admits(wish.value))
    return attribute.admits(wish.value)


def _overrules(new: Wish, old: Wish, definition: Definition) -> bool:
    if new.attribute != old.attribute:
        return False
    attribute = definition.attributes[new.attribute]
    if new.value == old.value:
        return True
    if isinstance(attribute, UserAttribute):
        return not attribute.takes_several_wishes
    if "!=" in (new.op, old.op):
        return attribute.type == "boolean"
    if attribute.type != "number" or new.op == old.op:
        return True
    if isinstance(new.value, str) or isinstance(old.value, str):
        return False
    return "=" in (new.op, old.op) or new.crosses(old)
