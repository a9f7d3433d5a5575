"""After a question, "and for wildlife?" or "and the third?" asks the same about something else."""

from msgspec import Struct
from msgspec.structs import replace

from domain.advice.answers.topics import Enquiry
from domain.advice.kits.gear import positions_of
from domain.catalogue.criteria import DIRECTIONS
from domain.catalogue.definition import Definition
from domain.language.reading import KitQuestion, Pointer, Reading, Request, UnknownSubject
from domain.language.tagging.labels import Act
from domain.learning.snapshot import Snapshot
from domain.search.wishes import Wish

_REPEATABLE = (Act.FACT, Act.WHICH, Act.PICK, Act.CATCH, Act.WORTH)


class LastQuestion(Struct, frozen=True, array_like=True):
    """This is what the shopper asked about items in their last message."""

    act: str
    topics: tuple[Enquiry, ...] = ()
    #: If they asked whether a price is fair, these are the ids of the items and companions named.
    priced: tuple[tuple[int, ...], tuple[int, ...]] | None = None
    #: There was no data on these, so the topics alone would be another question.
    unknown: tuple[UnknownSubject, ...] = ()


def last_question(reading: Reading, snapshot: Snapshot) -> LastQuestion | None:
    if offer := next(filter(_is_an_offer, reading.requests), None):
        named = offer.kit.companions if offer.kit else ()
        companions = snapshot.partner.catalogue.items if snapshot.partner else ()
        ids = tuple(snapshot.items[at].id for at in offer.named_exactly)
        return LastQuestion(Act.WORTH, priced=(ids, tuple(companions[at].id for at in named)))
    asked = [
        request
        for request in reading.requests
        if request.act in (*_REPEATABLE, Act.TERM)
        and not request.kit
        and request.currencies is None
        # A question that had no data would have none for the next item either.
        and (request.topics or not request.unknown)
    ]
    return (
        LastQuestion(asked[-1].act, asked[-1].topics, unknown=asked[-1].unknown)
        if asked and not reading.changes_search
        else None
    )


def _is_an_offer(request: Request) -> bool:
    if request.kit:
        return bool(request.price and request.kit.companions and not request.kit.is_with_item)
    return bool(request.price) and request.act is Act.WORTH and not request.is_extra


def _at_another_price(
    reading: Reading, item_ids: tuple[int, ...], companion_ids: tuple[int, ...], snapshot: Snapshot
) -> Reading:
    """After "is $1400 fair?", "what about 750?" asks the same, and sets no budget."""
    is_budget = snapshot.definition.is_budget
    sums = [w.value for w in reading.wishes if is_budget(w.attribute)]
    sums += [r.price for r in reading.requests if r.price and not r.kit]
    names_another = any(not one.is_pronoun for r in reading.requests for one in r.pointers)
    is_all = len(sums) == 1 and all(is_budget(wish.attribute) for wish in reading.wishes)
    if names_another or not (is_all and isinstance(sums[0], float)):
        return reading
    items = positions_of(item_ids, snapshot.catalogue)
    pointers = tuple(Pointer(named=(item,), fit="exact") for item in items)
    request = Request(Act.WORTH, pointers or (Pointer(),), price=sums[0])
    if companion_ids and snapshot.partner:
        kit = KitQuestion("price", tuple(positions_of(companion_ids, snapshot.partner.catalogue)))
        request = Request(Act.FACT, pointers, price=sums[0], kit=kit)
    return Reading(requests=(request,), currency=reading.currency)


def as_follow_up(reading: Reading, last: LastQuestion | None, snapshot: Snapshot) -> Reading:
    definition = snapshot.definition
    if last and last.priced is not None and reading.carries_on:
        reading = _at_another_price(reading, *last.priced, snapshot)
    if last and (wish := _wish_for_the_term(reading, last)):
        return Reading(wishes=(wish, *reading.wishes), dropped=reading.dropped)
    is_about_a_kit = any(request.kit for request in reading.requests)
    if is_about_a_kit or not (last and reading.carries_on and last.act in _REPEATABLE):
        return reading
    act, requests = Act(last.act), reading.requests
    if len(reading.wishes) == 1 and _asks_the_same(reading.wishes[0], last, definition):
        (wish,) = reading.wishes
        return Reading(
            requests=(Request(act, topics=(Enquiry(wish.attribute, wish.value, wish.op),)),)
        )
    if len(requests) != 1 or reading.changes_search:
        return reading
    (request,) = requests
    if request.pointers and not (request.topics or request.unknown) and act is not Act.WHICH:
        is_bare = request.act in (Act.DETAILS, Act.WISH, Act.FACT) and (
            last.topics or act is not Act.PICK
        )
        act = Act.FACT if act is Act.PICK else act
        asked = replace(request, act=act, topics=last.topics, unknown=last.unknown)
        return replace(reading, requests=(asked,)) if is_bare else reading
    if request.act is Act.FACT and act in (Act.WHICH, Act.PICK) and not request.pointers:
        return replace(reading, requests=(replace(request, act=act),))
    return reading


def _wish_for_the_term(reading: Reading, last: LastQuestion) -> Wish | None:
    """After "what is IBIS?", "I want that" is a wish for it, and chooses no item.

    After "has it got IBIS?" that would choose the item, but "I need that" is still a wish.
    """
    choices = [request for request in reading.requests if request.act is Act.CHOOSE]
    is_it = bool(choices) and all(pointer.is_pronoun for pointer in choices[0].pointers)
    wants_it = is_it and last.act == Act.TERM and not reading.changes_search
    if len(last.topics) != 1 or not (wants_it or reading.demands_it):
        return None
    key, value, op = last.topics[0]
    is_a_kind = isinstance(value, bool | str) and value not in DIRECTIONS
    return Wish(key, op, value) if is_a_kind and value is not None else None


def _asks_the_same(wish: Wish, last: LastQuestion, definition: Definition) -> bool:
    """A use follows a verdict or a use, and a feature a feature. "How about Thai?" stays a wish."""
    if wish.attribute in definition.user_attributes:
        return last.act == Act.PICK or any(t.attribute == wish.attribute for t in last.topics)
    return wish.value is True and any(isinstance(topic.value, bool) for topic in last.topics)
