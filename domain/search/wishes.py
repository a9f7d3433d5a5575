"""A search is a shopper's wishes. It is immutable, so each change returns a new one."""

from collections.abc import Callable, Collection, Iterable

from msgspec import Struct
from msgspec.structs import replace

from domain.catalogue.criteria import DIRECTIONS, Criterion, Op, Value
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import THING, WORDS, Definition, UserAttribute

#: Diagnosis keeps the musts that an item violates in the bits of one 64-bit word.
MOST_WISHES = 60
#: Every step of a conversation stores its search, so the list of ruled-out items is kept short.
MOST_RULED_OUT = 20
#: The same holds for each kind of gear.
MOST_OWNED = 8


class TypedAmount(Struct, frozen=True):
    """This is an amount of money as the shopper typed it, before it was converted."""

    amount: float
    currency: str


class Wish(Struct, frozen=True, omit_defaults=True):
    """A wish is one thing that a shopper wants. A must filters, and a preference only ranks."""

    attribute: str
    op: Op
    value: Value
    must: bool = True
    importance: int | None = None
    #: This is set if the value was converted from another currency.
    said: TypedAmount | None = None
    #: The shopper did not ask for this. It is a preference that goes with something they said.
    assumed: bool = False

    @property
    def criterion(self) -> Criterion:
        return Criterion(self.attribute, self.op, (self.value,), self.must, self.importance)

    def crosses(self, other: "Wish") -> bool:
        """Tells whether the two are bounds on amounts that leave nothing between them."""
        floor, ceiling = (self, other) if self.op == ">=" else (other, self)
        if isinstance(floor.value, str) or isinstance(ceiling.value, str):
            return False
        return (floor.op, ceiling.op) == (">=", "<=") and floor.value > ceiling.value

    def is_part_of(self, criterion: Criterion) -> bool:
        return (
            self.attribute == criterion.attribute
            and self.op == criterion.op
            and self.must == criterion.must
            and self.value in criterion.values
        )


def wishes_of(*criteria: Criterion) -> tuple[Wish, ...]:
    """Splits criteria into wishes, one for each value. `Search.criteria` is the reverse."""
    return tuple(
        Wish(criterion.attribute, criterion.op, value, criterion.must, criterion.importance)
        for criterion in criteria
        for value in criterion.values
    )


class Gear(Struct, frozen=True, omit_defaults=True):
    """Gear is what a shopper owns already."""

    #: These are ids of the advisor's own items.
    items: tuple[int, ...] = ()
    #: These are ids of the items of its partner, which has the other half of a kit.
    partners: tuple[int, ...] = ()
    #: The shopper has companions of these fittings or series, and did not say which.
    fittings: tuple[str, ...] = ()
    #: If this is set, their companions need not fit what they buy.
    may_switch: bool = False
    #: If this is set, what they buy is used beside their item, and need not be better.
    wants_a_spare: bool = False
    #: If this is set, they have asked for another item, and not for a companion for their own.
    is_replacing: bool = False

    def __bool__(self) -> bool:
        return self != Gear()

    def __or__(self, other: "Gear") -> "Gear":
        return Gear(
            tuple(dict.fromkeys(self.items + other.items))[-MOST_OWNED:],
            tuple(dict.fromkeys(self.partners + other.partners))[-MOST_OWNED:],
            tuple(dict.fromkeys(self.fittings + other.fittings))[-MOST_OWNED:],
            self.may_switch or other.may_switch,
            self.wants_a_spare or other.wants_a_spare,
            self.is_replacing or other.is_replacing,
        )

    def __sub__(self, other: "Gear") -> "Gear":
        return Gear(
            tuple(one for one in self.items if one not in other.items),
            tuple(one for one in self.partners if one not in other.partners),
            tuple(one for one in self.fittings if one not in other.fittings),
            self.may_switch and not other.may_switch,
            self.wants_a_spare and not other.wants_a_spare,
            self.is_replacing and not other.is_replacing,
        )


class Search(Struct, frozen=True, omit_defaults=True):
    """A search holds a shopper's wishes, and the options that apply to all of them."""

    wishes: tuple[Wish, ...] = ()
    #: If this is set, the budget applies to the item's own price, without what else it needs.
    bare: bool = False
    #: If this is set, the shopper would buy used.
    stretch: bool = False
    #: This is the id of an item that results should resemble.
    like: int | None = None
    #: These are the ids of the items that the shopper ruled out, the latest last.
    ruled_out: tuple[int, ...] = ()
    #: This is the ISO code of the currency in which the shopper speaks, if that is known.
    currency: str | None = None
    gear: Gear = Gear()
    #: These are the ids of an item and of the companion that the shopper chose for it.
    paired: tuple[int, int] | None = None
    #: If this is set, the list goes on with the items that lack some of the wished words.
    with_the_rest: bool = False

    def afresh(self) -> "Search":
        """Returns a new search that keeps only what is true of the shopper."""
        return Search(currency=self.currency, gear=self.gear)

    @property
    def is_empty(self) -> bool:
        """Tells whether the shopper has said nothing yet that picks or orders items."""
        return not (self.wishes or self.ruled_out or self.like is not None)

    def criteria(self, definition: Definition) -> list[Criterion]:
        """Returns the wishes as criteria, with alternatives for a product attribute joined."""
        groups: dict[object, Criterion] = {}
        for wish in self.wishes:
            any_of = wish.op == "=" and takes_alternatives(wish.attribute, definition)
            key = (wish.attribute, wish.op, wish.must, None if any_of else wish.value)
            values: tuple[Value, ...] = (wish.value,)
            importance = wish.importance
            if earlier := groups.get(key):
                values = tuple(dict.fromkeys(earlier.values + values))
                importance = max(earlier.importance or 0, importance or 0) or None
            groups[key] = Criterion(wish.attribute, wish.op, values, wish.must, importance)
        return list(groups.values())

    def adding(self, wishes: Iterable[Wish], definition: Definition) -> "Search":
        """Returns the search with more wishes, which replace the old ones that they contradict."""
        new = tuple(dict.fromkeys(wishes))
        # What is assumed never replaces what was said.
        stated = {wish.attribute for wish in (*self.wishes, *new) if not wish.assumed}
        new = tuple(wish for wish in new if not (wish.assumed and wish.attribute in stated))
        kept = tuple(
            old for old in self.wishes if not any(_overrules(wish, old, definition) for wish in new)
        )
        # A companion that was chosen for other wishes need not suit these.
        paired = None if new else self.paired
        wishes = _with_settings_softened((kept + new)[-MOST_WISHES:], definition)
        return replace(
            self, wishes=wishes, paired=paired, with_the_rest=self.with_the_rest and not new
        )

    def ruling_out(self, items: Iterable[int]) -> "Search":
        """Returns the search without these items. Past the limit, the earliest come back in."""
        new = tuple(dict.fromkeys(items))
        return replace(self, ruled_out=(self.letting_back(new).ruled_out + new)[-MOST_RULED_OUT:])

    def letting_back(self, items: Collection[int]) -> "Search":
        """Returns the search in which these items are no longer ruled out."""
        return replace(self, ruled_out=tuple(one for one in self.ruled_out if one not in items))

    def valid_in(self, definition: Definition) -> "Search":
        """Returns the search without the wishes that a changed definition has no place for."""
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
        return self.replacing(lambda wish: wish.is_part_of(criterion), into)

    def replacing(self, is_replaced: Callable[[Wish], bool], into: Iterable[Wish]) -> "Search":
        """Removes the wishes that match, and puts the new ones where the first was, or last."""
        pending = tuple(into)
        wishes: list[Wish] = []
        for wish in self.wishes:
            if is_replaced(wish):
                wishes += pending
                pending = ()
            else:
                wishes.append(wish)
        return replace(self, wishes=(*wishes, *pending)[-MOST_WISHES:])


def shoppers_currency(search: Search, definition: Definition) -> str | None:
    """Returns the currency that the shopper counts in, if prices have to be converted into it."""
    typed = (wish.said.currency for wish in reversed(search.wishes) if wish.said)
    currency = search.currency or next(typed, None)
    own = definition.budget and definition.product_attributes[definition.budget.attribute].currency
    return currency if currency != own and currency in definition.exchange_rates else None


def takes_alternatives(key: str, definition: Definition) -> bool:
    """Tells whether several wished values mean "any of these". Each word is a wish of its own."""
    return key in definition.product_attributes or (
        key == THING and key in definition.word_attributes
    )


def _with_settings_softened(wishes: tuple[Wish, ...], definition: Definition) -> tuple[Wish, ...]:
    """In "a GoPro for skating" the use is the setting, and must not rule the GoPro out."""
    musts = {(wish.attribute, wish.value) for wish in wishes if wish.must and wish.op == "="}
    soft = {
        key
        for key, attribute in definition.user_attributes.items()
        for kind in (read_condition(one, definition) for one in attribute.ranks_beside)
        if any((kind.attribute, value) in musts for value in kind.values)
    }
    softened = (replace(wish, must=False) if wish.attribute in soft else wish for wish in wishes)
    return tuple(dict.fromkeys(softened)) if soft else wishes


def _applies(wish: Wish, definition: Definition) -> bool:
    attribute, is_bound = definition.attributes.get(wish.attribute), wish.op in ("<=", ">=")
    if isinstance(attribute, UserAttribute):
        return wish.value in attribute.values and (attribute.ordered or not is_bound)
    if attribute is None or (is_bound and not attribute.has_scale):
        return False
    if attribute.type == "number" and wish.op == "=":
        return not wish.must if wish.value in DIRECTIONS else attribute.admits(wish.value)
    return attribute.admits(wish.value)


def _overrules(new: Wish, old: Wish, definition: Definition) -> bool:
    if new.attribute != old.attribute:
        return False
    attribute = definition.attributes[new.attribute]
    if new.value == old.value:
        return True
    if isinstance(attribute, UserAttribute):
        return not attribute.takes_several_wishes
    if new.attribute == WORDS and WORDS in definition.word_attributes:
        return False
    if "!=" in (new.op, old.op):
        return attribute.type == "boolean"
    if attribute.type == "enum" and {new.op, old.op} == {"<=", ">="}:
        floor, ceiling = (new, old) if new.op == ">=" else (old, new)
        at = attribute.positions
        return at.get(str(floor.value), -1) > at.get(str(ceiling.value), -1)
    if attribute.type != "number" or new.op == old.op:
        return True
    if isinstance(new.value, str) or isinstance(old.value, str):
        return False
    return "=" in (new.op, old.op) or new.crosses(old)
