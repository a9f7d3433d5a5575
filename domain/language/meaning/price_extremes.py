"""Whoever asks for the cheapest wants to see that, ahead of a better match."""

from msgspec.structs import replace

from domain.advice.answers.buying import is_a_shops_own
from domain.catalogue.criteria import DIRECTIONS, MOST_IMPORTANT
from domain.language.reading import Reading, Request
from domain.language.rules.english import NEGATIONS, TURNING_DOWN
from domain.language.rules.shop_cues import EXTREMES, cues_in
from domain.language.tagging.labels import Act
from domain.language.tagging.message import Message
from domain.search.wishes import Wish


def with_extremes_first(message: Message, reading: Reading) -> Reading:
    words, budget = message.words, message.definition.budget
    is_a_shop = is_a_shops_own(message.definition)
    # Later in a chat about a market, "the cheapest" points at an item on the list.
    is_an_opening = not (message.search.wishes or any(r.pointers for r in reading.requests))
    if not (budget and reading.wishes and (is_a_shop or is_an_opening)):
        return reading
    cue = next(cues_in(words, range(len(words.texts)), EXTREMES), None)
    if cue is None or not (NEGATIONS | TURNING_DOWN).isdisjoint(words.texts[: cue[0].start]):
        return reading
    end = Wish(budget.attribute, "=", EXTREMES[cue[1]], must=False, importance=MOST_IMPORTANT)
    others = (
        w for w in reading.wishes if w.attribute != end.attribute or w.value not in DIRECTIONS
    )
    requests = reading.requests or (Request(Act.RESULTS),) * is_a_shop
    return replace(reading, wishes=(end, *others), requests=requests)
