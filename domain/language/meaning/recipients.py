"""After food for a dog, "and a toy for him" is still about the dog."""

from collections.abc import Sequence

from domain.catalogue.definition import WORDS
from domain.catalogue.word_search import WordSearch
from domain.language.rules.shop_cues import (
    ADDING,
    RECIPIENT_OF,
    RECIPIENTS,
    REFERRING_BACK,
    cues_in,
)
from domain.language.tagging.message import Message
from domain.search.wishes import Wish
from domain.text.stated_ranges import asked_in
from domain.text.terms import rivalries_of, stand_ins_for, stem, terms_of

_TERMS = frozenset(map(stem, RECIPIENTS))


def names_a_recipient(wish: Wish) -> bool:
    return wish.attribute == WORDS and not wish.must and stem(str(wish.value)) in _TERMS


def replaced_by(phrases: Sequence[str], message: Message) -> list[Wish]:
    """After "a women's jacket", "for men" takes the women's place, and "for men too" does not."""
    if not ADDING.isdisjoint(message.words.texts):
        return []
    earlier = [w for w in message.search.wishes if (w.attribute, w.op) == (WORDS, "=")]
    rivals = {word for one in phrases for _, others in rivalries_of(one) for word in others}
    measures = {asked.measure for asked in map(asked_in, phrases) if asked}
    return [
        wish
        for wish in earlier
        if any(rivals & {*own} for own, _ in rivalries_of(str(wish.value)))
        or ((old := asked_in(str(wish.value))) and old.measure in measures)
        if wish.value not in phrases
    ]


def for_whom(message: Message, search: WordSearch) -> list[Wish]:
    """Returns preferences for whoever a pronoun stands for, unless the message names them."""
    words = message.words
    cue = next(cues_in(words, range(len(words.texts)), REFERRING_BACK), None)
    if cue is None or not _TERMS.isdisjoint(words.stems) or any(map(message.mention_at, cue[0])):
        return []
    wished = (str(wish.value) for wish in message.search.wishes if wish.op == "=")
    named = [term for value in wished for term in terms_of(value) if term in _TERMS][-1:]
    # The shop may have food for a puppy, and toys only for dogs.
    broader = [" ".join(terms) for term in named for terms in stand_ins_for((term,))[:1]]
    found = [*named, *broader] or [RECIPIENT_OF.get(words.at(cue[0].stop - 1), "")]
    return [Wish(WORDS, "=", word, must=False) for word in found if word and search.knows(word)]
