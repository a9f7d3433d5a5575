"""This module works out which items "it", "the second one" and "the Nikon" are, by the screen."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from domain.advice.answers.topics import Enquiry, direction
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Criterion
from domain.catalogue.items import Item
from domain.language.reading import Pointer
from domain.language.rules.names import MARKS, ROMAN
from domain.language.rules.vectors import is_english
from domain.language.rules.words import split
from domain.text import wording
from domain.text.denials import with_non_joined, without_denied_words


class InView(NamedTuple):
    """These are the items that a shopper can point at, as catalogue positions."""

    #: These are on the screen, in its order.
    visible: tuple[int, ...] = ()
    #: This is the list of results from number 1, and `page` is the part of it last shown.
    listed: tuple[int, ...] = ()
    page: tuple[int, ...] = ()
    #: The last answer was about these.
    focus: tuple[int, ...] = ()

    @property
    def it(self) -> tuple[int, ...]:
        return self.focus or self.visible

    def widened(self) -> "InView":
        """Returns the view in which a few of the visible items no longer stand for "them"."""
        is_a_part = len(self.focus) > 1 and set(self.focus) < set(self.visible)
        return self._replace(focus=()) if is_a_part else self

    def whole_page(self) -> "InView":
        """Returns the view in which "they all" are a page, two of whose items are side by side."""
        is_a_pair = len(self.visible) == 2 and set(self.visible) < set(self.page)
        return self._replace(focus=self.page) if is_a_pair else self

    @property
    def they(self) -> tuple[int, ...]:
        groups = (self.focus, self.visible, self.page)
        return next((group for group in groups if len(group) > 1), self.it)


class Meant(NamedTuple):
    """These are the items that some pointers mean."""

    items: tuple[int, ...] = ()
    #: One pointer could be any of these.
    candidates: tuple[int, ...] = ()
    #: This tells the shopper why a pointer picks out nothing.
    problem: str = ""


def meant_by(pointers: Sequence[Pointer], view: InView, shortlist: Shortlist) -> Meant:
    """A pronoun counts only where nothing else points, or as one of two things compared."""
    items: list[int] = []
    candidates: tuple[int, ...] = ()
    problems = []
    furthest = max((abs(place) for pointer in pointers for place in pointer.places), default=0)
    for pointer in pointers:
        if pointer.is_pronoun:
            is_one_side = len(pointers) > 1 and not pointer.is_plural and len(view.it) == 1
            items += _by_pronoun(pointer, view) if is_one_side or pointer.is_other else ()
            continue
        found, problem = _pointed_at(pointer, view, shortlist, furthest)
        problems.append(problem)
        is_sure = (
            not problem and pointer.fit != "partial" and (len(found) == 1 or pointer.is_plural)
        )
        if is_sure or pointer.places:
            items += found
        elif pointer.fit == "partial" and len(near := _on_screen(found, view)) == 1:
            items += near
        else:
            candidates = candidates or found
    return Meant(tuple(dict.fromkeys(items)), candidates, " ".join(filter(None, problems)))


def as_shortened(
    pointers: tuple[Pointer, ...], view: InView, shortlist: Shortlist
) -> tuple[Pointer, ...]:
    """Takes "the X-T30" for the X-T30 III on the screen, as people leave the generation out.

    That holds only if all else that is pointed at is named, and is on the screen too.
    """
    items, named = shortlist.snapshot.items, {at for one in pointers for at in one.named}
    unseen = [one for one in pointers if one.fit != "exact" or not _on_screen(one.named, view)]
    if len(unseen) != 1 or unseen[0].fit != "exact" or unseen[0].is_literal:
        return pointers
    (short,) = unseen
    line = items[short.named[0]].name
    later = [at for at in view.visible if at not in named and _is_later(items[at].name, line)]
    if len(later) != 1 or short.named[0] in shortlist.owned:
        return pointers
    return tuple(replace(one, named=tuple(later)) if one is short else one for one in pointers)


def _is_later(name: str, line: str) -> bool:
    rest = name.removeprefix(f"{line} ")
    return rest != name and rest.lower().split()[0] in (*MARKS, *ROMAN)


def _by_pronoun(pointer: Pointer, view: InView) -> tuple[int, ...]:
    if not pointer.is_other:
        return view.it
    spoken_of = view.focus if len(view.focus) == 1 else view.they[:1]
    return tuple(item for item in view.they if item not in spoken_of)


def _on_screen(items: tuple[int, ...], view: InView) -> list[int]:
    return [item for item in items if item in view.visible or item in view.focus]


def _pointed_at(
    pointer: Pointer, view: InView, shortlist: Shortlist, furthest: int
) -> tuple[tuple[int, ...], str]:
    noun = shortlist.snapshot.definition.noun
    if pointer.fit == "unknown" and (found := _by_part_of_name(pointer, view, shortlist)):
        return found, ""
    if pointer.fit == "unknown" and _telling_words(pointer)[1]:
        return (), f"I cannot tell which is “{pointer.said}”. Say its number or its name."
    if pointer.fit:
        is_unknown = pointer.fit == "unknown"
        return pointer.named, f"I know no {noun} called “{pointer.said}”." if is_unknown else ""
    if pointer.places:
        among = _counted_among(pointer, view, furthest)
        if max(map(abs, pointer.places)) <= len(among):
            return tuple(among[place - (place > 0)] for place in pointer.places), ""
        return (), "There is no such place in the list." if among else "I have shown you no list."
    for among in (view.they, view.visible, view.focus, view.page, view.listed):
        for trait in pointer.traits:
            among = _having(trait, among, shortlist)
        if among:
            return among, ""
    if only := _only_one_with(pointer.traits, shortlist):
        return only, ""
    return (), f"“{wording.sentence_start(pointer.said)}” is not among those that I showed you."


def _by_part_of_name(pointer: Pointer, view: InView, shortlist: Shortlist) -> tuple[int, ...]:
    """Finds "the cheaper Roomba" or "the instant one" on the screen, by the items' own texts."""
    (typed, is_described), items = _telling_words(pointer), shortlist.snapshot.items
    # A number would make it another model.
    if pointer.named or not typed or any(word.isdecimal() for word in typed):
        return ()
    seen = dict.fromkeys((*view.visible, *view.focus))
    among = tuple(item for item in seen if typed[-1] in split(items[item].name).stems)
    if is_described and not among:
        among = tuple(item for item in seen if typed[-1] in _said_of(items[item]))
    for trait in pointer.traits:
        among = _having(trait, among, shortlist)
    return among


def _telling_words(pointer: Pointer) -> tuple[list[str], bool]:
    """Returns the words that tell the item, and whether they describe it, as before "one"."""
    stems = split(pointer.said).stems
    is_described = len(stems) > 1 and stems[-1] == "one" and not pointer.named
    return (stems[:-1], is_english(stems[-2])) if is_described else (stems, False)


def _said_of(item: Item) -> set[str]:
    """Returns the words of an item's description and tags, but for those that it says it lacks."""
    said = without_denied_words(with_non_joined(item.description or ""))
    return set(split(" ".join([said, *item.tags])).stems)


def _only_one_with(traits: tuple[Enquiry, ...], shortlist: Shortlist) -> tuple[int, ...]:
    """Finds the item that "the Nikon" must be wherever it is, as the catalogue has no other."""
    products = shortlist.snapshot.definition.product_attributes
    if (
        len(traits) != 1
        or traits[0].attribute not in products
        or products[traits[0].attribute].has_scale
    ):
        return ()
    holders = shortlist.column(traits[0].attribute).satisfies(traits[0].criterion).nonzero()[0]
    return (int(holders[0]),) if len(holders) == 1 else ()


def _counted_among(pointer: Pointer, view: InView, furthest: int) -> tuple[int, ...]:
    """Returns the items that "the second" counts among: those put before the shopper last.

    `furthest` is the highest place that its clause names.
    """
    if pointer.is_numbered and view.listed:
        return view.listed
    latest = view.they if not set(view.they) <= set(view.visible) else view.visible
    is_from_list = set(latest) <= set(view.listed)
    if len(latest) < 2:
        latest = view.page or latest
    elif not is_from_list:
        return latest
    # "The third" of two on the screen is the list's, and then so is "the first".
    if furthest > len(latest):
        latest = view.page or latest
    return latest if furthest <= len(latest) or not view.listed else view.listed


def _having(trait: Enquiry, items: tuple[int, ...], shortlist: Shortlist) -> tuple[int, ...]:
    snapshot = shortlist.snapshot
    if trait.attribute not in snapshot.definition.product_attributes:
        return items
    column = shortlist.column(trait.attribute)
    known = [item for item in items if column.known[item]]
    if sign := direction(trait, snapshot.definition):
        return tuple(sorted(known, key=lambda item: -sign * column.numbers[item])[:1])
    if isinstance(trait.value, float):  # People round: the $999 one is "the 1000 one".
        return tuple(i for i in known if abs(column.numbers[i] - trait.value) <= trait.value / 50)
    if trait.value is None:
        return ()
    having = column.satisfies(Criterion(trait.attribute, "=", (trait.value,)))
    return tuple(item for item in known if having[item])
