"""This module applies a message's changes to a search."""

from typing import Literal, NamedTuple

from msgspec.structs import replace

from domain.advice.kits.gear import positions_of
from domain.advice.ranking.shifts import shifted
from domain.advice.ranking.shortlist import Shortlist
from domain.language.meaning.settling import leaning
from domain.language.reading import Pointer, Reading
from domain.language.responses.pointing import InView, meant_by
from domain.language.tagging.labels import Act
from domain.learning.snapshot import Snapshot
from domain.search import descriptions
from domain.search.wishes import Search, Wish

#: The items that a clause with one of these acts points at are what "cheaper" starts from.
_WITH_A_MODEL = (Act.LIKE, Act.WISH, Act.ASIDE, Act.MORE)
_NOTHING_IN_VIEW = InView()


class Revision(NamedTuple):
    """A revision is the new search, and sentences on the changes that could not be made."""

    search: Search
    remarks: tuple[str, ...] = ()


def revised(
    search: Search, reading: Reading, snapshot: Snapshot, view: InView = _NOTHING_IN_VIEW
) -> Revision:
    before = search.wishes
    for attribute, value in reading.dropped:
        search = search.without(attribute, value)
    if any(wish.attribute in snapshot.knowledge for wish in before if wish not in search.wishes):
        search = search.replacing(lambda wish: wish.assumed, ())  # It went with the old use.
    search = search.adding((*reading.wishes, *reading.assumed), snapshot.definition)
    options = {"bare": reading.bare, "stretch": reading.second_hand, "currency": reading.currency}
    search = replace(search, **{name: on for name, on in options.items() if on is not None})
    search = replace(search, gear=(search.gear - reading.parted_with) | reading.gear)
    requests = [request for request in reading.requests if request.act in _WITH_A_MODEL]
    is_like = any(request.act is Act.LIKE for request in requests)
    if not (is_like or reading.shifts or reading.ruled_out or reading.let_back_in):
        return Revision(search)
    remarks: list[str] = []

    def items(pointers: tuple[Pointer, ...], view: InView = view) -> list[int]:
        meant = meant_by(pointers, view, Shortlist(snapshot, search))
        remarks.append(meant.problem)
        is_it = len(view.it) == 1 and Pointer() in pointers
        return list(meant.items or (view.it if is_it else ()))

    refused = items(reading.ruled_out)
    if not refused and any(
        pointer.is_pronoun and pointer.is_plural for pointer in reading.ruled_out
    ):
        refused = list(view.they)
    elif reading.ruled_out and not (refused or any(remarks)):
        remarks.append("Which one should I leave out? Say its number or its whole name.")
    search = search.ruling_out(snapshot.items[item].id for item in refused)
    if reading.let_back_in:
        # "The Canon" and "it" are among those that were ruled out, the latest first.
        out = tuple(reversed(Shortlist(snapshot, search).ruled_out))
        is_all = any(pointer.is_plural for pointer in reading.let_back_in)
        back = out if is_all else items(reading.let_back_in, InView(out, focus=out[:1]))
        search = search.letting_back([snapshot.items[item].id for item in back])
    pointers = tuple(pointer for request in requests for pointer in request.pointers)
    named = items(pointers) if is_like or reading.shifts else []
    is_unclear = not named and any(not pointer.is_pronoun for pointer in pointers)
    # Someone who has just said what they own compares with that, and not with what is in view.
    is_of_their_own = bool(reading.gear.items and reading.shifts and not is_like)
    model = next(iter(named or (() if is_unclear or is_of_their_own else view.it)), None)
    if is_like and model is not None:
        search = replace(search, like=snapshot.items[model].id)
    for key, way in reading.shifts:
        search, remark = shift(search, snapshot, key, way, model)
        remarks.append(remark)
    return Revision(search, tuple(dict.fromkeys(filter(None, remarks))))


def shift(
    search: Search, snapshot: Snapshot, key: str, way: Literal["lower", "higher"], item: int | None
) -> tuple[Search, str]:
    """Asks for what goes beyond an item, or with no item prefers that end of the scale.

    The sentence that is returned with the search says why that is unchanged, if it is.
    """
    attribute = snapshot.definition.product_attributes[key]
    if item is None:
        wish = _beyond_their_own(search, snapshot, key, way.removesuffix("er"))
    elif not (bound := shifted(Shortlist(snapshot, search), key, way, item)):
        name = snapshot.items[item].name
        return search, f"Within your limits, I know of nothing that beats the {name} at that."
    elif (wish := bound) in search.wishes:
        [limit] = descriptions.describe_search(Search((bound,)), snapshot.definition)
        return search, f"Your wish “{limit}” asks for that already."
    if attribute.type == "number":
        search = search.without(key, "high" if way == "lower" else "low")
    return search.adding([wish], snapshot.definition), ""


def _beyond_their_own(search: Search, snapshot: Snapshot, key: str, direction: str) -> Wish:
    """Prefers one end of a scale, from a grade beyond that of the shopper's item."""
    attribute = snapshot.definition.product_attributes[key]
    usual = leaning(attribute, direction, search.wishes)
    owned = positions_of(search.gear.items, snapshot.catalogue)
    if not owned or attribute.type == "number":
        return usual
    column = snapshot.column(key)
    if (theirs := column.at(owned[-1])) is None:
        return usual
    beyond = leaning(attribute, direction, [Wish(key, "=", theirs)])
    furthest = max if direction == "high" else min
    return furthest(usual, beyond, key=lambda wish: column.encode(wish.value))
