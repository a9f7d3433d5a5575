"""This module notes what a question in a shop asks by its words, whatever its act."""

from domain.language.meaning.references import as_name
from domain.language.reading import ItemQuestion
from domain.language.rules.cues import KIT_CUES
from domain.language.rules.shop_cues import (
    BEFORE_A_USER,
    ITEM_PRONOUNS,
    OF_OTHER_ITEMS,
    OF_SAFETY,
    POINTING,
    USING,
)
from domain.language.tagging.message import Message
from domain.text.terms import health_matters

LONGEST_NAME, MOST_WORDS, MOST_CALLED = 5, 80, 200
_OPENINGS = frozenset({"and", "so", "ok", "but", "also", ",", "-"})
_ENDS = frozenset(".,?!;")


def item_question(message: Message) -> ItemQuestion:
    texts = message.words.texts[:MOST_WORDS]
    first = next((at for at, word in enumerate(texts) if word not in _OPENINGS), 0)
    starts = {first, *(c.start for c in message.clauses if first < c.start < len(texts))}
    starts |= {at + 1 for at, word in enumerate(texts[:-1]) if word in _ENDS}
    for start in sorted(starts):
        if _asks_of_safety(asked := texts[start:]):
            is_alone = start == first and _ENDS.isdisjoint(asked[:-1])
            return ItemQuestion(tuple(texts), True, is_alone, *_subject(message, asked))
    return ItemQuestion(tuple(texts))


def _asks_of_safety(words: list[str]) -> bool:
    """ "Do you have something safe for cats?" is a search, and so is no such question."""
    if len(words) < 2 or not OF_OTHER_ITEMS.isdisjoint(words[1:3]):
        return False
    is_of_these = not ITEM_PRONOUNS.isdisjoint(words) or "the" in words
    if words[0] in ("which", "what", "whats", "any") or words[1] in ("a", "an", "any"):
        is_asked = (is_of_these or words[0] == "which") and words[1] in ("of", "is", "are", "one")
    else:
        is_asked = words[0] in (*KIT_CUES["asking"], "how") or (is_of_these and "?" in words)
    is_of_use = words[0] in ("can", "could", "may") and not USING.isdisjoint(words)
    is_of_safety = not OF_SAFETY.isdisjoint(words) or not health_matters().keys().isdisjoint(words)
    return is_asked and (is_of_safety or (is_of_use and is_of_these))


def _subject(message: Message, words: list[str]) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """Returns the words that may name the item, and the items that the catalogue calls so."""
    starts = [
        at + 1
        for at, word in enumerate(words)
        if at and word in POINTING and words[at - 1] not in BEFORE_A_USER
    ]
    is_bare = words[0] in ("is", "are") and words[1] not in ITEM_PRONOUNS
    if not (starts or is_bare):
        return (), ()
    subject: list[str] = []
    for word in words[starts[0] if starts else 1 :][:LONGEST_NAME]:
        if word in OF_SAFETY or word in BEFORE_A_USER or word in _ENDS or word in ("one", "ones"):
            break
        subject.append(word)
    for end in range(len(subject), 0, -1):
        naming = as_name(subject[:end], message.lexicon.names)
        if naming and naming.fit != "unknown":
            return tuple(subject[:end]), naming.items
        phrase, finder = " ".join(subject[:end]), message.finder
        if finder and (called := finder.search.items_called(phrase, MOST_CALLED)):
            return tuple(subject[:end]), tuple(called)
    return tuple(subject), ()
