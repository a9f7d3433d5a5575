"""This module tells "has it got a viewfinder?" from "does the viewfinder lag?".

The second says something more of the feature, so that having it is no reason to answer yes.
"""

from domain.catalogue.criteria import DIRECTIONS
from domain.language.rules.english import (
    ASKED_WITH,
    ASPECTS,
    BEING_HAD,
    COMPARISONS,
    DEGREES,
    EMPTY_WORDS,
    FILLERS,
    GENERIC,
    OPENING_AN_OCCASION,
    PREDICATE_ENDS,
    SAYING_NO_MORE,
    SUITING,
    TROUBLES,
    TURNING_ROUND,
    WITHSTANDING,
)
from domain.language.rules.mentions import Mention
from domain.language.tagging.labelling import Span
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message

_VERB_REACH = 4
_EMPTY = FILLERS | EMPTY_WORDS | GENERIC | ASPECTS | SAYING_NO_MORE | TURNING_ROUND | BEING_HAD
#: An attribute's value does tell whether it is good, big or enough.
_EMPTY_AFTER_A_NAME = _EMPTY.union(SUITING, DEGREES, ASKED_WITH, COMPARISONS)


def with_predicate(message: Message, span: Span) -> Mention | None:
    """Returns the span's feature together with what the question says of it, if it says more."""
    feature = next((one for one in span.mentions if _is_a_feature(message, one)), None)
    clause, texts = span.clause, message.words.texts
    if not feature or clause.act not in (Act.FACT, Act.WHICH):
        return None
    troubles = (at for at in range(clause.start, clause.end) if texts[at] in TROUBLES)
    if (
        feature.is_a("value")
        and (at := next(troubles, None)) is not None
        and _is_trouble(message, at)
    ):
        return Mention(min(at, span.start), max(at + 1 + (texts[at] == "same"), span.end))
    # What is had ends with the next word, as in "has it viewfinder blackout?".
    is_short = clause.act is Act.WHICH or _is_had(message, span)
    end = min(span.end + 1, clause.end) if is_short else clause.end
    said, empty = [], _EMPTY if feature.is_a("value") else _EMPTY_AFTER_A_NAME
    for at in range(span.start, end):
        if at >= span.end and texts[at] in PREDICATE_ENDS:
            break
        if _says_something(message, at, empty):
            said.append(at)
    if not said or (said[-1] < feature.start and len(said) == 1):
        return None  # One word before a feature only describes it: "a proper viewfinder".
    return Mention(span.start, max(said[-1] + 1, span.end))


def said_of_an_occasion(message: Message, span: Span) -> Mention | None:
    """Finds the "get hot" of "does it get hot when filming?", whose use is only the occasion."""
    uses, texts, clause = message.definition.user_attributes, message.words.texts, span.clause
    starts = [m.start for m in span.mentions if m.is_a("value") and m.senses[0].attribute in uses]
    if not starts or clause.act is not Act.FACT:
        return None
    before = range(clause.start, starts[0] + 1)
    end = max((at for at in before if texts[at] in OPENING_AN_OCCASION), default=0)
    said = [
        at
        for at in range(clause.start + 1, end)
        if _says_something(message, at, _EMPTY_AFTER_A_NAME | WITHSTANDING)
    ]
    return Mention(said[0], said[-1] + 1) if said and "for" not in texts[end : starts[0]] else None


def _says_something(message: Message, at: int, empty: frozenset[str]) -> bool:
    word, span = message.words.texts[at], message.span_at(at)
    is_an_item = bool(span and span.label.role in (Role.ITEM, Role.OWN))
    is_empty = word in empty or word == message.definition.noun or not word.isalpha()
    return not (is_an_item or is_empty or _is_a_topic(message.mention_at(at)))


def _is_trouble(message: Message, at: int) -> bool:
    """ "The same" counts only in "at the same time", and no word counts inside a known phrase."""
    is_whole = message.words.at(at) != "same" or message.words.at(at + 1) == "time"
    return is_whole and not message.mention_at(at)


def _is_a_feature(message: Message, mention: Mention) -> bool:
    sense = mention.senses[0] if mention.is_a("value") or mention.is_a("name") else None
    if sense and message.definition.is_budget(sense.attribute):
        return False
    is_of_the_item = sense and sense.attribute in message.definition.product_attributes
    return bool(sense and is_of_the_item and not sense.weak and sense.value not in DIRECTIONS)


def _is_a_topic(mention: Mention | None) -> bool:
    senses = mention.senses if mention else ()
    is_known = any(not (sense.weak or sense.vague) and sense.kind != "need" for sense in senses)
    return is_known or bool(mention and (mention.amount or mention.naming))


def _is_had(message: Message, span: Span) -> bool:
    """After "has" the feature is the object, unless "the" makes it the subject."""
    before = message.words.texts[max(span.clause.start, span.start - _VERB_REACH) : span.start]
    return not BEING_HAD.isdisjoint(before) and before[-1:] != ["the"]
