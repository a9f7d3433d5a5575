"""This module turns a typed message into what it says. docs/language.md describes the steps."""

from msgspec.structs import replace

from domain.catalogue.items import Catalogue
from domain.catalogue.pairings import Pairings
from domain.language.meaning.angles import demands_it, take_conversions_as_questions
from domain.language.meaning.changes import LIKELY, ChangeReader
from domain.language.meaning.circumstances import assume_circumstances
from domain.language.meaning.companion_wishes import (
    among_companions,
    companion_alone,
    for_another_companion,
    shifts_from_their_own,
    sizes_as_needs,
    without_a_limit,
)
from domain.language.meaning.companions import with_companion_question
from domain.language.meaning.contrasts import end_refusals_at_contrasts
from domain.language.meaning.gear_changes import gear_changes
from domain.language.meaning.headcounts import read_headcounts
from domain.language.meaning.item_questions import item_question
from domain.language.meaning.kit_phrases import pass_over_kit_phrases
from domain.language.meaning.kit_questions import kit_requests
from domain.language.meaning.needs_in_context import with_needs_in_context
from domain.language.meaning.openings import take_opening_as_wishes
from domain.language.meaning.owning import gear_in
from domain.language.meaning.pet_safety import read_pet_safety
from domain.language.meaning.price_extremes import with_extremes_first
from domain.language.meaning.references import as_name
from domain.language.meaning.replies import literal_reply, reply_by_act
from domain.language.meaning.requests import requests_in
from domain.language.meaning.sale_wishes import want_what_is_on_sale
from domain.language.meaning.searched_words import WordReader
from domain.language.meaning.seeking import correct_by_texts
from domain.language.meaning.settling import settle
from domain.language.meaning.shop_questions import shop_requests
from domain.language.meaning.shop_senses import correct_senses
from domain.language.meaning.unused_words import unused_words
from domain.language.meaning.wishing import FOR
from domain.language.reading import Pointer, Reading, Request
from domain.language.rules.english import (
    CARRYING_ON,
    COMPARISONS,
    DEGREES,
    EMPTY_WORDS,
    HEDGES,
    NEGATIONS,
)
from domain.language.rules.mentions import Mention
from domain.language.tagging.labelling import ALL_BUT_CERTAIN, WISHFUL, Span
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.search.wishes import Search

MOST_IGNORED = 8
#: A span with one of these roles states something, so it is named if it is not used.
_STATING = (Role.WANT, Role.PREFER, Role.REFUSE, Role.DISLIKE, Role.OWN, Role.HOME)
_REPLIES = (Act.ANY, Act.YES, Act.NO)
_NO_TALK = (Act.WISH, Act.ASIDE, Act.DETAILS, Act.NOISE, Act.FOREIGN)
_NOT_AN_OPENING = frozenset({",", "for", "the", "a", "with", "in"})
_NO_SEARCH = Search()


def read(
    text: str,
    catalogue: Catalogue,
    asked: str | None = None,
    search: Search = _NO_SEARCH,
    pairings: Pairings | None = None,
) -> Reading:
    """`asked` is the attribute whose question is on the screen, and `search` is the one so far."""
    return reading_of(Message(text, catalogue, asked, search, pairings))


def reading_of(message: Message) -> Reading:
    reading = _reading_by_acts(message)
    question = item_question(message) if message.finder else None
    is_asked = question and (question.is_of_safety or reading.requests)
    return replace(reading, question=question) if is_asked else reading


def _reading_by_acts(message: Message) -> Reading:
    question = message.definition.attributes.get(message.asked or "")
    if question and (reply := literal_reply(message.text, question, message.definition)):
        return reply
    about_kits, changed = kit_requests(message), gear_changes(message)
    gear, parted_with, unlisted = gear_in(message)
    gear, parted_with = gear | changed.gained, parted_with | changed.gone
    about_kits = about_kits or companion_alone(message, gear)
    among_companions(message)
    take_conversions_as_questions(message)
    if not (gear or message.aside) and (named := _as_one_name(message)):
        return Reading(requests=(Request(Act.DETAILS, (named,)),))
    read_headcounts(message)
    about_the_shop: tuple[Request, ...] = ()
    on_sales: tuple[str, ...] = ()
    if message.finder:
        correct_senses(message, message.finder)
        read_pet_safety(message)
        about_the_shop, on_sales = shop_requests(message), want_what_is_on_sale(message)
        correct_by_texts(message, message.finder)
    if _is_foreign(message):
        return Reading(requests=(Request(Act.FOREIGN),))
    settle(message)
    end_refusals_at_contrasts(message)
    take_opening_as_wishes(message)
    pass_over_kit_phrases(message)
    sizes_as_needs(message)
    shifts_from_their_own(message, gear)
    assume_circumstances(message)
    changes = ChangeReader(message)
    searcher = WordReader(message, message.finder) if message.finder else None
    reading = searcher.add_to(changes.read()) if searcher else changes.read()
    requests = requests_in(message, changes.currency) + about_the_shop
    requests = (
        (*requests, *about_kits) if about_kits else with_companion_question(message, requests)
    )
    reading = replace(
        reading,
        requests=requests,
        gear=gear,
        parted_with=parted_with,
        remarks=reading.remarks + changed.remarks + unlisted + on_sales,
        currency=reading.currency or _currency_asked_in(message, requests),
    )
    reading = _with_reply(for_another_companion(message, reading), message)
    reading = with_needs_in_context(message, reading)
    reading = with_extremes_first(message, without_a_limit(message, reading))
    ignored = _ignored(message, reading, searcher.unknown if searcher else [])
    return replace(
        reading, ignored=ignored, carries_on=_carries_on(message), demands_it=demands_it(message)
    )


def _currency_asked_in(message: Message, requests: tuple[Request, ...]) -> str | None:
    """A price that is asked about in a foreign currency tells what the shopper counts in."""
    if all(request.price is None for request in requests):
        return None
    for amount in filter(None, (mention.amount for mention in message.mentions)):
        money = [unit for unit in amount.units if unit.currency]
        if len(money) == 1 and money[0].factor not in (None, 1):
            return None if money[0].currency == message.search.currency else money[0].currency
    return None


def _as_one_name(message: Message) -> Pointer | None:
    """A whole name counts whatever signs or ordinary words it holds, and so does a part of one."""
    names, mentions = message.lexicon.names, message.mentions
    words = message.words.texts
    is_whole = len(mentions) == 1 and mentions[0].end - mentions[0].start == len(words)
    if is_whole and not mentions[0].naming:
        return None
    if message.lexicon.is_one_name(message.text):
        return Pointer(named=tuple(names.called_in_full(message.text)), fit="exact")
    is_plain = all(
        clause.act in _NO_TALK or clause.probability < ALL_BUT_CERTAIN for clause in message.clauses
    )
    naming = mentions[0].naming if is_whole else is_plain and not mentions and as_name(words, names)
    if not naming:
        return None
    # A word that only one item has opens it, unless it may be a kind of which the shop has more.
    is_of_one = naming.fit == "exact" and not message.definition.kind
    if not (is_whole or is_of_one) and message.lexicon.is_searched(message.text, naming):
        return None
    said = "" if naming.fit == "exact" else message.quote(Mention(0, len(words)))
    return Pointer(said, naming.items, naming.fit)


def _carries_on(message: Message) -> bool:
    words = message.words.texts
    spans = [span for span in message.spans if span.label.role is not Role.IRRELEVANT]
    if not spans or words[spans[-1].end :] not in ([], ["?"]):
        return False
    opening = " ".join(word for word in words[: spans[0].start] if word not in _NOT_AN_OPENING)
    # Without its question mark, "and a viewfinder" adds a wish.
    return opening in CARRYING_ON and (words[-1] == "?" or opening != "and")


def _is_foreign(message: Message) -> bool:
    foreign = sum(c.end - c.start for c in message.clauses if c.act is Act.FOREIGN)
    return 2 * foreign > len(message.words.texts)


def _with_reply(reading: Reading, message: Message) -> Reading:
    """Lets "yes", "no" or "any" answer the question on the screen, if nothing else there does."""
    question = message.definition.attributes.get(message.asked or "")
    replies = [request for request in reading.requests if request.act in _REPLIES]
    if not (question and replies) or question.key in reading.attributes_mentioned():
        return reading
    # In "yes, and a Canon" or "no, under 500" the first word need not be about the question.
    is_alone = not reading.changes_search and len(reading.requests) <= 2
    if replies[0].act is not Act.ANY and not is_alone:
        return reading
    if not (reply := reply_by_act(replies[0].act, question, message.definition)):
        return reading
    return replace(
        reading,
        wishes=reading.wishes + reply.wishes,
        dropped=reading.dropped + reply.dropped,
        requests=tuple(request for request in reading.requests if request.act not in _REPLIES),
    )


def _ignored(message: Message, reading: Reading, unknown: list[Mention]) -> tuple[str, ...]:
    """Returns the parts that state something and were not used, as they were typed."""
    spans = [span for span in message.spans if span.label.role is not Role.IRRELEVANT]
    spanned = {span.clause for span in spans if span.is_used or _states_something(message, span)}
    known = {*message.searched, *(one.start for one in unknown)}
    spanned |= {c for c in message.clauses if not known.isdisjoint(range(c.start, c.end))}
    parts = [(c.start, c.end) for c in message.clauses if c.act is Act.WISH and c not in spanned]
    for span in spans:
        if (
            span.label.role in _STATING
            and span.clause.act in WISHFUL
            and not span.is_used
            and _states_something(message, span)
        ):
            is_joined = bool(parts) and parts[-1][1] == span.start and not span.mentions
            parts.append((parts.pop()[0] if is_joined else span.start, span.end))
        elif span.is_used and span.label.role in FOR and (end := _end_of_qualifier(message, span)):
            parts.append((span.start, end))
    named = {at for start, end in parts for at in range(start, end)}
    parts += [(one.start, one.end) for one in unknown if one.start not in named]
    parts = [part for part in parts if not _says_nothing(message, *part)]
    parts += unused_words(message, reading, {at for part in parts for at in range(*part)})
    quotes = (message.quote(Mention(*part)) for part in sorted(parts)[:MOST_IGNORED])
    return tuple(dict.fromkeys(filter(None, quotes)))


def _says_nothing(message: Message, start: int, end: int) -> bool:
    words = [word for word in message.words.texts[start:end] if word.isalnum()]
    nouns = message.definition.noun, message.definition.plural
    return bool(words) and EMPTY_WORDS.union(nouns, NEGATIONS).issuperset(words)


def _end_of_qualifier(message: Message, span: Span) -> int | None:
    """Finds the unused "cordless" of "cordless stick", where the span's value is of the product."""
    first = span.mentions[0] if span.mentions else Mention(0, 0)
    if not first.is_a("value") or first.senses[0].attribute not in message.catalogue.columns:
        return None
    before = set(message.words.texts[span.start : first.start]) & set(message.own_words(span))
    before -= {message.words.at(at) for at in message.searched}
    return first.start if before - DEGREES.keys() - COMPARISONS - HEDGES else None


def _states_something(message: Message, span: Span) -> bool:
    """An attribute's name says nothing by itself, nor does "loads of", nor a likely misreading."""
    has_value = any(
        m.amount or m.naming or (m.senses and not m.is_a("name")) for m in span.mentions
    )
    has_words = any(word not in DEGREES for word in message.own_words(span))
    return has_value or (has_words and span.label.probability >= LIKELY)
