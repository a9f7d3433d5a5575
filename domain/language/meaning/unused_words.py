"""Each word of a shop's first message is used, or is idle, or is named as unused."""

from collections.abc import Collection

from domain.advice.answers.buying import is_a_shops_own
from domain.language.meaning.seeking import UNSPECIFIC
from domain.language.reading import Reading
from domain.language.rules.english import CHATTER, COMPARISONS, DEGREES, EMPTY_WORDS, HEDGES
from domain.language.rules.shop_cues import BEARING, IDLE, REACTING
from domain.language.tagging.labelling import WISHFUL
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.text.terms import stem, terms_of

IDLE_WORDS = frozenset({*CHATTER, *COMPARISONS, *DEGREES, *EMPTY_WORDS, *HEDGES, *IDLE, *BEARING})


def unused_words(
    message: Message, reading: Reading, named: Collection[int]
) -> list[tuple[int, int]]:
    """Returns the rows of such words, but for the places that are `named` already."""
    definition = message.definition
    if not (message.finder and message.search.is_empty and is_a_shops_own(definition)):
        return []
    said = [definition.noun, definition.plural, *(doubt.said for doubt in reading.doubts)]
    for wish in reading.wishes:
        said += [str(wish.value), definition.attributes[wish.attribute].label]
    if any(wish.op == "!=" for wish in reading.wishes):
        said += REACTING
    shown = set(terms_of(" ".join(said)))
    parts: list[tuple[int, int]] = []
    for clause in message.clauses:
        if clause.act not in WISHFUL and not (reading.wishes and clause.act in UNSPECIFIC):
            continue
        for at in range(clause.start, clause.end):
            word = message.words.at(at)
            is_idle = len(word) < 3 or not IDLE_WORDS.isdisjoint((word, stem(word)))
            if is_idle or not word.isalpha() or stem(word) in shown:
                continue
            if at not in named and not _is_used(message, at):
                parts.append((parts.pop()[0] if parts and parts[-1][1] == at else at, at + 1))
    return parts


def _is_used(message: Message, at: int) -> bool:
    span, mention = message.span_at(at), message.mention_at(at)
    if at in message.searched or at in message.aside or (mention and mention.is_absorbed):
        return True
    if span and span.label.role in (Role.ASK, Role.ITEM) and span.clause.act is not Act.ASIDE:
        return bool(mention) or span.label.role is Role.ASK
    has_a_meaning = bool(mention and (mention.senses or mention.amount or mention.naming))
    return has_a_meaning and bool(span and span.is_used)
