"""A first message says what someone is shopping for, even where it is put as a question.

There is no list yet, so "what should I get for 1100?" cannot be about spending more or less.
"""

from domain.language.meaning.companions import is_money
from domain.language.meaning.wishing import FOR
from domain.language.rules.cues import parts, says
from domain.language.rules.english import NEGATIONS, WANTING
from domain.language.rules.shop_cues import EXTREMES, cues_in
from domain.language.tagging.labelling import WISHFUL, Label, Span
from domain.language.tagging.labels import ABOUT_ANOTHER_BUDGET, Act, Role, Side
from domain.language.tagging.message import Message


def take_opening_as_wishes(message: Message) -> None:
    if message.search.wishes:
        return
    words = message.words
    for part in (part for part in parts(words) if part.start not in message.aside):
        spans = [span for span in message.spans if span.start in part]
        if any(m.naming for s in spans if s.label.role is not Role.OWN for m in s.mentions):
            continue  # The sum may be that item's price.
        for span in spans:
            is_left_over = span.label.role is Role.OWN and not span.is_used
            if is_left_over and _is_a_use(message, span) and words.at(span.start - 1) in WANTING:
                span.label = Label(
                    Role.WANT
                )  # This is the "macro" of "I have a D90 and like macro".
        sums = [span for span in spans if _is_a_sum(message, span)]
        asks = says(words, part, "buying")
        if sums and (asks or any(span.clause.act in ABOUT_ANOTHER_BUDGET for span in sums)):
            _want(message, part, sums)
        elif _asks_for_the_cheapest(message, part, spans):
            _want(message, part, [])
        elif goals := [span for span in spans if _is_switched_to(message, span)]:
            is_denied = not NEGATIONS.isdisjoint(words.texts[part.start : part.stop])
            if _has_a_budget(message) and not is_denied:
                _want(message, part, goals)


def keep_wishes_in(message: Message, part: range) -> None:
    """Of "a lens or a new camera for portraits?", which rules have read, the use still counts."""
    for span in (span for span in message.spans if span.start in part):
        is_a_sum = any(is_money(message, mention.start) for mention in span.mentions)
        if (_is_a_use(message, span) or is_a_sum) and not message.search.wishes:
            span.label, span.is_used = Label(Role.WANT), False


def _is_a_use(message: Message, span: Span) -> bool:
    uses = message.definition.user_attributes
    return any(m.is_a("value") and m.senses[0].attribute in uses for m in span.mentions)


def _is_open(span: Span) -> bool:
    return span.label.role in (*FOR, Role.ASK, Role.IRRELEVANT) and not span.is_used


def _is_a_sum(message: Message, span: Span) -> bool:
    # Where the question is what another budget buys, a number with no unit is money too.
    is_priced = span.clause.act in ABOUT_ANOTHER_BUDGET
    bare = (one for one in span.mentions if one.amount and not one.amount.units)
    has_money = any(is_money(message, mention.start) for mention in span.mentions)
    return _is_open(span) and (has_money or (is_priced and any(bare)))


def _has_a_budget(message: Message) -> bool:
    return any(span.label.role in FOR and _is_a_sum(message, span) for span in message.spans)


def _asks_for_the_cheapest(message: Message, part: range, spans: list[Span]) -> bool:
    """Reads "the cheapest for birds", which with no list yet is a search."""
    is_asked = any(span.label.role is Role.ASK and _is_a_use(message, span) for span in spans)
    return is_asked and not message.finder and any(cues_in(message.words, part, EXTREMES))


def _is_switched_to(message: Message, span: Span) -> bool:
    """Finds the "Sony" of "I am wondering about switching to Sony"."""
    is_a_value = len(span.mentions) == 1 and span.mentions[0].is_a("value")
    lead = range(span.start)[-2:]
    return is_a_value and _is_open(span) and says(message.words, lead, "switching")


def _want(message: Message, part: range, firm: list[Span]) -> None:
    spans = [span for span in message.spans if span.start in part]
    for span in spans:
        if any(span is one for one in firm) or (span.label.role is Role.ASK and span.mentions):
            side = Side.PLAIN if span.label.side in (Side.UP, Side.DOWN) else span.label.side
            span.label = Label(Role.WANT, side=side)
        elif span.label.role in (Role.ASK, Role.ITEM):
            span.label = Label(Role.IRRELEVANT)
    if (
        any(span.clause.act not in WISHFUL for span in spans)
        or message.words.at(part.stop - 1) == "?"
    ):
        message.recast(part, Act.WISH)
