"""These types hold what a typed message was understood to say."""

from typing import Literal

from msgspec import Struct

from domain.advice.answers.topics import Enquiry
from domain.catalogue.criteria import Value
from domain.language.tagging.labels import Act
from domain.search.wishes import Gear, Wish
from domain.text.wording import listed

#: This is an attribute with one of its values, or with None for the attribute as a whole.
Subject = tuple[str, Value | None]


#: An angle tells questions with one act apart. english.toml has the phrases for each.
Angle = Literal[
    "simpler",
    "need",
    "reason",
    "worst",
    "value",
    "usual",
    "both_sides",
    "no_limit",
    "enough",
    "furthest",
    "furthest_of_all",
]


class Doubt(Struct, frozen=True):
    """A doubt is a part of a message that gives no wish until the shopper says what they meant."""

    said: str
    options: tuple[tuple[Wish, ...], ...]


class Pointer(Struct, frozen=True):
    """A pointer picks out items. With none of its fields set, it is a pronoun such as "it"."""

    said: str = ""
    #: These are the catalogue positions of the items that a name may stand for.
    named: tuple[int, ...] = ()
    #: This tells how well a name fits: it is one item's, or several items', or nobody's.
    fit: Literal["exact", "partial", "unknown"] | None = None
    #: These are places in the list, from 1. The last place is -1.
    places: tuple[int, ...] = ()
    #: "Number 2" is the item with that number, and "the second" is the second on the screen.
    is_numbered: bool = False
    #: These describe an item on the screen: "the Nikon", "the cheaper one".
    traits: tuple[Enquiry, ...] = ()
    is_plural: bool = False
    #: "The other one" is whichever of two was not just spoken of.
    is_other: bool = False
    #: "The original X100" is that model, even if a later one of its line is on the screen.
    is_literal: bool = False

    @property
    def is_pronoun(self) -> bool:
        return not (self.fit or self.places or self.traits)


class KitQuestion(Struct, frozen=True):
    """This is what a clause asks about a kit, or about the shopper's gear."""

    kind: Literal[
        "companion",
        "whole",
        "fit",
        "gear",
        "upgrade",
        "resale",
        "switch",
        "swap",
        "alone",
        "price",
        "shop",
        "instead",
        "bare",
        "enough",
    ]
    #: These are the positions of the companions that it may mean, and the fittings that it names.
    companions: tuple[int, ...] = ()
    fittings: tuple[str, ...] = ()
    #: This is true if it has the word for companions, as "my lenses" does.
    has_noun: bool = False
    #: This is true if it is about companions of theirs that they have not named.
    is_vague: bool = False
    #: This is true if it is about all that they own.
    is_of_all: bool = False
    #: This is true if it is about a price for something used.
    is_used: bool = False
    #: In a swap, the new companion has to beat the present one on this attribute.
    better_at: str = ""
    #: This is true if a price is for the item in view together with the companion.
    is_with_item: bool = False
    #: It asks whether these amounts are enough. Each comes with every attribute that it may be of.
    amounts: tuple[tuple[Enquiry, ...], ...] = ()


class UnknownSubject(Struct, frozen=True):
    """This is something that a shopper asks about, and that the catalogue does not record."""

    name: str
    #: This is false if the name is the definition's, and not the shopper's own words.
    is_typed: bool = True


class Request(Struct, frozen=True):
    """A request is a clause that calls for a reply, or that points at items."""

    act: Act
    pointers: tuple[Pointer, ...] = ()
    #: These are the attributes and values that it asks about.
    topics: tuple[Enquiry, ...] = ()
    unknown: tuple[UnknownSubject, ...] = ()
    #: These are the words of the glossary that it asks about.
    terms: tuple[str, ...] = ()
    #: This is a price that it speaks of, in the catalogue's currency.
    price: float | None = None
    #: These are the shopper's own items, which it may compare others with.
    owned: tuple[Pointer, ...] = ()
    #: This is false if another act is nearly as likely, so that nothing may be lost by this one.
    is_sure: bool = True
    #: This is true if it asks about what one item costs over another, as "worth the extra?" does.
    is_extra: bool = False
    #: This is true if its wording is about two items, as "both" and "lighter" are.
    is_of_two: bool = False
    #: This is true if its wording is about more than two items, as "they all" is.
    is_of_many: bool = False
    #: The tagger has no acts for kits, so this takes the place of the act where it is set.
    kit: KitQuestion | None = None
    angle: Angle | None = None
    #: This is set if it asks what currency prices are in, and holds those that it names.
    currencies: tuple[str, ...] | None = None
    #: This is what the definition says of the concern that it raises.
    note: str = ""
    #: This is true if no yes or no answers it, as with "how is the video?".
    is_open: bool = False
    #: This is true if its price is said to be for something used.
    is_used: bool = False
    #: This is true if it asks only for companions, as "which lens?" does.
    is_of_companions: bool = False

    @property
    def named_exactly(self) -> tuple[int, ...]:
        return tuple({one.named[0]: 0 for one in self.pointers if one.fit == "exact"})

    @property
    def unknown_listed(self) -> str:
        names = [f"“{one.name}”" if one.is_typed else one.name for one in self.unknown]
        return listed(names, "or")


class ItemQuestion(Struct, frozen=True):
    """This is what a message to a shop's advisor asks, by its words alone."""

    words: tuple[str, ...]
    #: This is true if it asks whether items are safe or suitable.
    is_of_safety: bool = False
    #: This is true if the message has nothing but that question.
    is_alone: bool = False
    #: These words may name the items, and `named` has the positions of those that are called so.
    subject: tuple[str, ...] = ()
    named: tuple[int, ...] = ()


class Reading(Struct, frozen=True):
    """A reading holds a message's changes to the search, its requests, and what was left over."""

    wishes: tuple[Wish, ...] = ()
    #: These preferences go with what was said, as a long lens does with birds.
    assumed: tuple[Wish, ...] = ()
    #: These earlier wishes are to be forgotten.
    dropped: tuple[Subject, ...] = ()
    #: "Cheaper" is ("price", "lower").
    shifts: tuple[tuple[str, Literal["lower", "higher"]], ...] = ()
    ruled_out: tuple[Pointer, ...] = ()
    let_back_in: tuple[Pointer, ...] = ()
    bare: bool | None = None
    second_hand: bool | None = None
    #: The shopper counts in this currency from now on.
    currency: str | None = None
    requests: tuple[Request, ...] = ()
    doubts: tuple[Doubt, ...] = ()
    #: These parts stated something, and were not used. They are as typed.
    ignored: tuple[str, ...] = ()
    #: These sentences tell the shopper why something could not be used.
    remarks: tuple[str, ...] = ()
    #: The shopper owns the first, and no longer the second.
    gear: Gear = Gear()
    parted_with: Gear = Gear()
    #: This is true for a few words that lean on the last message, such as "and for wildlife?".
    carries_on: bool = False
    #: This is true for "I need that", which wishes for what the last question was about.
    demands_it: bool = False
    #: This is set only in a shop.
    question: ItemQuestion | None = None

    @property
    def changes_search(self) -> bool:
        options = (self.bare, self.second_hand, self.currency)
        changes = (
            self.wishes,
            self.assumed,
            self.dropped,
            self.shifts,
            self.ruled_out,
            self.let_back_in,
        )
        return any((*changes, self.gear, self.parted_with)) or any(
            option is not None for option in options
        )

    @property
    def only_narrows(self) -> bool:
        """This is true of "no Sony" and "cheaper", which make sense only of an earlier search."""
        is_relative = bool(self.wishes or self.dropped or self.shifts or self.ruled_out)
        return is_relative and all(wish.op == "!=" for wish in self.wishes) and not self.gear

    @property
    def left_over(self) -> tuple[str, ...]:
        """These parts are not in the search: the ignored ones, and those that are in doubt."""
        return (*self.ignored, *(doubt.said for doubt in self.doubts))

    def attributes_mentioned(self) -> set[str]:
        """Returns the attributes on which the message adds or drops a wish."""
        return {wish.attribute for wish in self.wishes} | {key for key, _ in self.dropped}
