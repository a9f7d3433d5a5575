"""Some phrases only say that a whole kit is wanted, and the tagger takes them for wishes."""

from domain.catalogue.criteria_syntax import read_condition
from domain.language.meaning.companions import companion_words
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Role
from domain.language.tagging.message import Message


def pass_over_kit_phrases(message: Message) -> None:
    """Reads "for camera and lens", and the "no changing lenses" of someone who wants "one lens"."""
    definition, words, nouns = message.definition, message.words, companion_words(message)
    if not (nouns and definition.budget and definition.budget.bundle):
        return
    takes_one = read_condition(definition.budget.bundle.needed_when, definition)
    wants_one = any(
        word in nouns and words.at(at - 1) in ("one", "single")
        for at, word in enumerate(words.texts)
    )
    for span in message.spans:
        senses = [(s.attribute, s.value) for m in span.mentions for s in m.senses[:1]]
        is_refused = span.label.role in (Role.REFUSE, Role.DISLIKE)
        # An item that takes companions will do, since the one may stay on it.
        if wants_one and is_refused and senses == [(takes_one.attribute, takes_one.value)]:
            span.label, span.is_used = Label(Role.IRRELEVANT), True
        is_a_noun = not span.mentions and nouns.issuperset(words.texts[span.start : span.end])
        is_joined = words.at(span.start - 1) in ("and", "plus", "+", "&")
        if is_a_noun and is_joined and span.label.role is Role.WANT:
            span.label, span.is_used = Label(Role.IRRELEVANT), True
