"""This module finds what a question is about: attributes, values, and words of the glossary."""

import re

from domain.advice.answers.topics import Enquiry
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import UserAttribute, fold
from domain.language.meaning import amounts
from domain.language.meaning.references import topic_of
from domain.language.rules.english import (
    ASKED_WITH,
    ASPECTS,
    DEGREES,
    FILLERS,
    SUITING,
    TURNING_ROUND,
    WITHSTANDING,
)
from domain.language.rules.mentions import Mention, Sense
from domain.language.rules.vectors import is_english, similarity
from domain.language.rules.words import root
from domain.language.tagging.labelling import Span
from domain.language.tagging.labels import Act, Side
from domain.language.tagging.message import Message

_HOW_REACH, _SHORTEST_BASE = 7, 4
#: Words that are only related, such as "webcam" and "video", have a smaller cosine than this.
_LIKE_IN_MEANING = 0.56


def topics_in(message: Message, span: Span, currency: str | None) -> list[Enquiry]:
    topics = []
    for mention in span.mentions:
        if _only_qualifies(message, span, mention):
            continue
        if mention.amount:
            units = [u for u in amounts.units_for(message, span, mention, currency) if u.factor]
            bounds = amounts.bounds(message, mention, span.label.side, units[0]) if units else ()
            # In "does it shoot 8k?" a bare number is no price.
            is_vouched_for = mention.amount.units or span.label.side is not Side.PLAIN
            kept = (
                w for w in bounds if is_vouched_for or not message.definition.is_budget(w.attribute)
            )
            topics += [Enquiry(wish.attribute, wish.value, wish.op) for wish in kept]
        senses = [s for s in mention.senses if s.attribute and not s.vague]
        # What a phrase only lets one assume is no part of a question about it.
        senses = [s for s in senses if s.kind != "need"] or [
            s for s in senses if not str(s.value).endswith("?")
        ]
        topics += [
            _topic(message, mention, s) for s in senses if _is_meant(message, span, mention, s)
        ]
    if not span.mentions:  # A unit asks for its attribute: "how many shots per charge?"
        end, spelled = message.lexicon.units.longest(message.words, span.start)
        keys = {unit.attribute for unit in spelled if end >= span.end}
        topics += map(Enquiry, keys if len(keys) == 1 else ())
    return topics


def _only_qualifies(message: Message, span: Span, mention: Mention) -> bool:
    """The "body" of "body stabilizer" asks nothing about the body."""
    following = message.mention_at(mention.end)
    if not (mention.is_a("name") and following in span.mentions and following):
        return False
    return following.is_a("value") and isinstance(following.senses[0].value, bool)


def needs_in(message: Message, span: Span) -> list[Enquiry]:
    """Returns what a term stands for, as "macro lens" does for a magnification."""
    return [
        _topic(message, mention, sense)
        for mention in span.mentions
        for sense in mention.senses
        if sense.kind == "need" and not str(sense.value).endswith("?")
    ]


def is_narrower(message: Message, span: Span) -> bool:
    """Tells whether other words make it another thing: "shutter count", "scare my cat".

    Such a word follows an attribute's name, or stands anywhere beside a mere hint at a feature.
    """
    last = span.mentions[-1] if span.mentions else Mention(0, 0)
    others = set(message.own_words(span)) - ASPECTS - SUITING - TURNING_ROUND - DEGREES.keys()
    if last.is_a("name"):
        return not others.isdisjoint(message.words.texts[last.end : span.end])
    senses = [sense for mention in span.mentions for sense in mention.senses]
    are_hints = all(one.weak and isinstance(one.value, bool) for one in senses)
    return bool(senses) and are_hints and not others <= WITHSTANDING


def topics_resembled(message: Message, span: Span) -> list[Enquiry]:
    """Finds the one attribute whose label is like the span's only word: "warmer", "Warmth"."""
    words = [w for w in message.own_words(span) if w not in DEGREES or w in ASKED_WITH]
    if len(words) != 1 or span.mentions:
        return []
    (word,) = words
    base = word.removesuffix("est").removesuffix("er")
    is_comparative, base = base != word, root(base)
    if word not in ASKED_WITH and len(base) < _SHORTEST_BASE - (base != word):
        return []
    bases = tuple(ASKED_WITH.get(word, [base]))
    alike = [
        attribute
        for attribute in message.definition.product_attributes.values()
        if any(part.startswith(bases) for part in fold(attribute.label).split())
    ]
    before = DEGREES.get(message.words.at(message.words.texts.index(word, span.start) - 1))
    is_more = is_comparative or before in ("high", "higher")
    is_more &= all(attribute.has_scale for attribute in alike)
    return [Enquiry(alike[0].key, "high" if is_more else None)] if len(alike) == 1 else []


def topics_of_like_meaning(message: Message, span: Span) -> list[Enquiry]:
    """Finds the attribute whose label means nearly what the word does: "poisonous", "Toxic"."""
    words = message.own_words(span)
    # A definition with concerns has been taught its shoppers' words.
    if len(words) != 1 or not is_english(words[0]) or message.definition.vocabulary.concerns:
        return []
    scored = [
        (similarity(words[0], part), attribute.key)
        for attribute in message.definition.product_attributes.values()
        for part in fold(attribute.label).split()
        if is_english(part) and part not in FILLERS and not attribute.internal
    ]
    likeness, key = max(scored, default=(0.0, ""))
    return [Enquiry(key)] if likeness >= _LIKE_IN_MEANING else []


def topics_quoted(message: Message, span: Span) -> list[Enquiry]:
    """Finds the one attribute whose wording on a card has all of the span's words."""
    words, attributes = (
        message.words.texts[span.start : span.end],
        message.definition.product_attributes,
    )
    form = re.sub(r"[\d.]+", "{}", message.words.typed(span.start, span.end))
    if formatted := [key for key, one in attributes.items() if (one.format or "").lower() == form]:
        return [Enquiry(formatted[0])]  # The first with the format of "f/2.8" explains it.
    quoted = {root(word) for word in words if word.isalpha() and len(word) > 1} - FILLERS
    alike = [
        one.key
        for one in attributes.values()
        if not one.internal and quoted <= label_roots(f"{one.label} {one.phrase or ''}")
    ]
    return [Enquiry(alike[0])] if quoted and len(alike) == 1 else []


def topics_labelled(message: Message, words: list[str]) -> list[Enquiry]:
    """Finds the one attribute whose label has a form of these words: "water", "Watering"."""
    roots = {root(word) for word in words if len(word) >= _SHORTEST_BASE and word not in FILLERS}
    attributes = message.definition.product_attributes.values()
    alike = [one.key for one in attributes if not roots.isdisjoint(label_roots(one.label))]
    return [Enquiry(alike[0])] if len(alike) == 1 else []


def is_answered_by(message: Message, subject: Mention, topics: list[Enquiry]) -> bool:
    """Tells whether an unknown subject ends in a word of a topic's label: "over USB"."""
    last = root(message.words.at(subject.end - 1))
    labels = (message.definition.attributes[topic.attribute].label for topic in topics)
    return any(last in label_roots(label) for label in labels)


def label_roots(label: str) -> set[str]:
    return set(map(root, fold(label).split()))


def glossary_term(message: Message, span: Span) -> str | None:
    stems = message.words.stems
    end = max((mention.end for mention in span.mentions), default=span.start)
    for spelling, term in message.lexicon.glossary.items():
        for start in range(span.start, span.end):
            stop = start + len(spelling)
            if stop >= end and tuple(stems[start:stop]) == spelling:
                return term
    return None


def _topic(message: Message, mention: Mention, sense: Sense) -> Enquiry:
    topic, words = topic_of(sense), message.words
    if sense.kind == "need":
        need = read_condition(str(sense.value), message.definition)
        return Enquiry(need.attribute, need.value, need.op)
    if sense.kind not in ("direction", "shift"):
        return topic
    before = words.texts[max(0, mention.start - _HOW_REACH) : mention.start]
    # "How heavy?" asks for the figure, but "how much lighter?" and "how is it so light?" do not.
    if sense.kind == "direction" and "how" in before and "so" not in before:
        return Enquiry(sense.attribute)
    # "The least expensive" is the cheapest, but "the least weight" has been read as low already.
    if words.at(mention.start - 1) == "least" and topic.value == "high":
        return Enquiry(sense.attribute, "low")
    return topic


def _is_meant(message: Message, span: Span, mention: Mention, sense: Sense) -> bool:
    """ "Slow motion" shows a wish for video, but "has it slow motion?" does not ask about video.

    So a word that only stands for a use counts only in a question about what suits it.
    """
    attribute, clause = message.definition.attributes[sense.attribute], span.clause
    is_a_use = isinstance(attribute, UserAttribute) and attribute.takes_several_wishes
    if not is_a_use or sense.kind != "value" or clause.act not in (Act.FACT, Act.WHICH, Act.TERM):
        return True
    typed = {root(word) for word in message.words.texts[mention.start : mention.end]}
    if not typed.isdisjoint(label_roots(attribute.value_label(str(sense.value)))):
        return True
    words = message.words.texts[clause.start : clause.end]
    if clause.act is Act.TERM:
        return "for" in words[: mention.start - clause.start]
    return not SUITING.isdisjoint(words)
