"""This module collects what a clause speaks of, span by span."""

from domain.advice.answers.topics import Enquiry
from domain.language.meaning import amounts
from domain.language.meaning.angles import angle_of
from domain.language.meaning.concerns import concern_in
from domain.language.meaning.predicates import said_of_an_occasion, with_predicate
from domain.language.meaning.references import as_name, pointers_in
from domain.language.meaning.subjects import (
    glossary_term,
    is_narrower,
    needs_in,
    topics_in,
    topics_of_like_meaning,
    topics_quoted,
    topics_resembled,
)
from domain.language.meaning.wishing import FOR
from domain.language.reading import Pointer
from domain.language.rules.english import (
    BEING_HAD,
    COMPARISONS,
    DEGREES,
    FACTORS,
    SUITING,
)
from domain.language.rules.mentions import Kind, Mention
from domain.language.rules.vectors import is_english
from domain.language.tagging.labelling import CHANGING, Clause, Span
from domain.language.tagging.labels import ABOUT_MONEY, Act, Role, Side
from domain.language.tagging.message import Message

MOST_PARTS = 6
#: Words that fit no item are called an unknown name only at this probability of being a name.
SURELY_A_NAME = 0.8
#: Unknown words with no more than this many others between them are one subject.
_SUBJECT_GAP = 1
_COMPARING = (Act.DIFFER, Act.PICK, Act.WORTH, Act.FACT)


def _has_a_subject(message: Message, span: Span) -> bool:
    """Tells whether a span is more than "good in" or "the most"."""
    words = set(message.own_words(span)) - SUITING - COMPARISONS - DEGREES.keys()
    words -= FACTORS.keys()
    return bool(words) or any(mention.senses or mention.amount for mention in span.mentions)


class ClauseParts:
    """These are the items, topics and price that one clause speaks of."""

    def __init__(
        self, message: Message, clause: Clause, spans: list[Span], currency: str | None
    ) -> None:
        self._message, self._clause, self._currency = message, clause, currency
        self.pointers: list[Pointer] = []
        self.owned: list[Pointer] = []
        self.topics: list[Enquiry] = []
        self.terms: list[str] = []
        #: These are the stretches that ask about something which the catalogue does not record.
        self.unknown: list[Mention] = []
        self.price: float | None = None
        # "Any with a silent mode?" gets the same answer as a wish and as a question: no data.
        self._is_empty_question = (
            clause.act is Act.WISH
            and message.words.at(clause.end - 1) == "?"
            and not any(span.is_used for span in spans)
        )
        self.mentions = [mention for span in spans for mention in span.mentions]
        #: The "Pixel" of "my Pixel 8" is part of a name, and no topic.
        self.unowned = [m for s in spans if s.label.role is not Role.OWN for m in s.mentions]
        self.angle = angle_of(message, clause)
        self.words = message.words.texts[clause.start : clause.end]
        self.has_a_comparative = self.mentions_a("shift")
        self.asked = [span for span in spans if span.label.role is Role.ASK]
        self.concern = concern_in(message, clause)
        raising = self.concern.places if self.concern else range(0)
        for span in [span for span in spans if not span.is_used][: 2 * MOST_PARTS]:
            is_of_the_concern = span.start < raising.stop and span.end > raising.start
            is_an_item = span.label.role is Role.ITEM or any(m.naming for m in span.mentions)
            span.is_used = (is_of_the_concern and not is_an_item) or self._take(span)

    def mentions_a(self, kind: Kind) -> bool:
        return any(mention.is_a(kind) for mention in self.mentions)

    def _take(self, span: Span) -> bool:
        message, act = self._message, self._clause.act
        is_taken_in = any(one.start < span.start < one.end for one in self.unknown)
        is_a_verb = not span.mentions and BEING_HAD.issuperset(
            message.words.texts[span.start : span.end]
        )
        if (is_taken_in or (is_a_verb and len(self.asked) > 1)) and span.label.role is Role.ASK:
            return True
        if span.label.role is Role.OWN and act in _COMPARING:
            self.owned += pointers_in(message, span)
        elif pointers := self._pointers_in(span):
            self.pointers += pointers
        elif not self._asks(span):
            return False
        elif act in ABOUT_MONEY and (price := self._price_in(span)):
            self.price = price
        elif act in (Act.TERM, Act.GENERAL) and (term := glossary_term(message, span)):
            self.terms.append(term)
            self.topics += needs_in(message, span) if self.angle == "need" else []
        elif topics := topics_in(message, span, self._currency):
            whole = Mention(span.start, span.end) if is_narrower(message, span) else None
            if subject := whole or with_predicate(message, span):
                self.unknown.append(subject)
                topics = [Enquiry(topic.attribute) for topic in topics]
            elif not self.unknown and (said := said_of_an_occasion(message, span)):
                self.unknown.append(said)
            self.topics += topics
        elif unrecorded := [mention for mention in span.mentions if mention.is_a("unrecorded")]:
            self.unknown += unrecorded
        elif (act is Act.TERM and (topics := topics_quoted(message, span))) or (
            act is not Act.EXTRAS and (topics := topics_resembled(message, span))
        ):
            self.topics += topics
        elif topics := topics_of_like_meaning(message, span):
            # This is a guess, so the shopper is also told that their own word is unknown.
            self.topics += topics
            self.unknown.append(Mention(span.start, span.end))
        elif span.label.role is not Role.IRRELEVANT and _has_a_subject(message, span):
            last = self.unknown[-1] if self.unknown else None
            between = message.words.texts[last.end : span.start] if last else []
            if (
                last
                and not last.senses
                and len(between) <= _SUBJECT_GAP
                and {"and", "or", ","}.isdisjoint(between)
            ):
                last.end = span.end
            else:
                self.unknown.append(Mention(span.start, span.end))
        return True

    def _pointers_in(self, span: Span) -> list[Pointer]:
        message, role = self._message, span.label.role
        words = message.words.texts[span.start : span.end]
        if role is Role.ASK and self._is_a_rival_kind(span):
            return pointers_in(message, span)
        if role in (*FOR, Role.ASK):
            # An everyday word that is wished for is no name, even if an item is called "Fold".
            is_plain = bool(span.mentions) or (len(words) == 1 and is_english(words[0]))
            naming = None if is_plain else as_name(words, message.lexicon.names)
            is_named = any(one.naming for one in span.mentions) or (
                naming and naming.fit == "exact"
            )
            return pointers_in(message, span) if is_named else []
        if role is not Role.ITEM:
            return []
        is_sure = span.label.probability >= SURELY_A_NAME
        if not is_sure and self._lacks_its_subject() and any(one.senses for one in span.mentions):
            return []  # In "how long does the battery last?" the battery is no item.
        is_a_name = is_sure or bool(span.mentions)
        return [p for p in pointers_in(message, span) if p.fit != "unknown" or is_a_name]

    def _is_a_rival_kind(self, span: Span) -> bool:
        """In "is it better than a DSLR?" the kind stands for the best such item."""
        message = self._message
        before = message.words.texts[max(0, span.start - 2) : span.start]
        keys = (one.senses[0].attribute for one in span.mentions if one.is_a("value"))
        kinds = (message.definition.product_attributes.get(key) for key in keys)
        is_a_kind = any(one and one.type == "enum" and not one.has_scale for one in kinds)
        return is_a_kind and "than" in before and bool(self.pointers)

    def _asks(self, span: Span) -> bool:
        role, attributes = span.label.role, self._message.definition.product_attributes
        if role in FOR:
            # A text attribute can only be asked about, so "I need the address" is a question too.
            names = (attributes.get(m.senses[0].attribute) for m in span.mentions if m.is_a("name"))
            is_text = any(attribute and attribute.type == "text" for attribute in names)
            return is_text or (self._is_empty_question and not span.mentions)
        if role is Role.ASK or role in CHANGING or role is Role.OWN:
            return role is Role.ASK
        # The "year" of "my 10 year old" belongs to its number.
        is_counted = self._message.words.at(span.start - 1).isdecimal()
        return (self._lacks_its_subject() or self._says_in_what_way(span)) and not is_counted

    def _says_in_what_way(self, span: Span) -> bool:
        """Finds the use of "is APS-C good in low light?", and the degree of "is it dear?"."""
        uses = self._message.definition.user_attributes
        return self._clause.act is Act.TERM and any(
            one.is_a("direction") or (one.is_a("value") and one.senses[0].attribute in uses)
            for one in span.mentions
        )

    def _lacks_its_subject(self) -> bool:
        return not self.asked and self._clause.act in (Act.FACT, Act.WHICH, Act.TERM)

    def _price_in(self, span: Span) -> float | None:
        """Returns the price that a question speaks of. "Another 500" counts from the budget."""
        message, side = self._message, span.label.side
        if side not in (Side.UP, Side.DOWN) or self._clause.act is Act.WORTH:
            side = Side.MAX
        for mention in span.mentions:
            if mention.amount:
                units = amounts.units_for(message, span, mention, self._currency)
                money = [u for u in units if u.factor and message.definition.is_budget(u.attribute)]
                if money and (wishes := amounts.bounds(message, mention, side, money[0])):
                    return float(wishes[-1].value)
        return None
