"""A run is a row of words that no attribute has used. The words around it say what it is for."""

from domain.catalogue.word_index import Place
from domain.language.meaning.seeking import SEARCHING, is_negated
from domain.language.meaning.wishing import AGAINST, FOR
from domain.language.rules.english import (
    CHATTER,
    LEADING_A_DETAIL,
    NEGATIONS,
    POSSESSIVES,
    REPLACING,
    SEEKING,
    TURNING_DOWN,
)
from domain.language.rules.shop_cues import NO_THINGS, SET_PHRASES
from domain.language.rules.text_phrases import TextPhrase
from domain.language.tagging.labelling import Clause, Span
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.text.terms import is_allergen, stem
from domain.text.units import is_unit

_NOT_SOUGHT = (Role.OWN, Role.HOME, Role.ASK)
_BEFORE_A_THING = ("a", "an", "any", "some", "have", "sell", "stock")
_WITHIN_A_PART = ("a", "an", "the", "some", "or", "and")


def is_free(message: Message, word: range) -> bool:
    """A word is free unless it is the shopper's own, or is part of something that was read."""
    for at in word:
        span, mention = message.span_at(at), message.mention_at(at)
        if (span and span.label.role in _NOT_SOUGHT) or (mention and mention.is_absorbed):
            return False
        if span and mention and (mention.naming or mention.senses or mention.amount):
            is_stated = span.label.role in (*FOR, *AGAINST) or bool(mention.amount)
            # The 7 of "i7" was taken for an amount, and is none.
            is_a_code = (
                not mention.senses
                and message.words.at(word.start).isalpha()
                and (len(word) > 1 or not span.is_used)
            )
            is_spare = is_a_code or (is_stated and not span.is_used)
            if mention.naming or mention.is_a("name") or not is_spare:
                return False
    return True


def _as_one(message: Message, phrases: list[TextPhrase]) -> list[TextPhrase]:
    """ "No olive oil" refuses one thing that the shop has, and neither olives nor all oil."""
    finder, start, end = message.finder, phrases[0].start, phrases[-1].end
    text = " ".join(phrase.text for phrase in phrases)
    # Without commas, "no almonds cashews" is still a list.
    is_a_list = all(is_allergen(phrase.text) for phrase in phrases)
    if len(phrases) < 2 or is_a_list or not (finder and finder.search.knows(text)):
        return phrases
    return [TextPhrase(start, end, text, finder.search.best_place(text))]


def _head_of(phrases: list[TextPhrase]) -> TextPhrase | None:
    """A model's number may follow the thing. Whoever is "left handed" seeks no such thing."""
    last = phrases[-1]
    if last.text.isdigit() and len(phrases) > 1 and phrases[-2].place >= Place.HEAD:
        last = phrases[-2]
    is_a_noun = last.text[0].isalpha() and last.text.replace("-", " ") not in SET_PHRASES
    return last if is_a_noun else None


class WordRun:
    def __init__(
        self, message: Message, phrases: list[TextPhrase], clause: Clause, has_a_thing: bool
    ) -> None:
        """`has_a_thing` says whether the message has named the thing that it seeks already."""
        self._message, self.phrases, self._clause = message, phrases, clause
        self._before = message.words.texts[clause.start : phrases[0].start]
        self._lead_in, is_searching = self._governing_word(), clause.act in SEARCHING
        # The tagger's word counts only if the clause has one that can refuse.
        is_against = any(self.role_of(phrase) in AGAINST for phrase in phrases)
        is_against &= not (NEGATIONS | TURNING_DOWN).isdisjoint(self._before)
        self.is_refused = is_against or is_negated(message, phrases[0].start)
        if self.is_refused:
            self.phrases = phrases = _as_one(message, phrases)
        may_be_the_thing = is_searching and not (has_a_thing or self._lead_in or self.is_refused)
        #: In "kids bike helmet", as in most English, the last word says what the thing is.
        self.head = _head_of(phrases) if may_be_the_thing else None
        self._is_a_detail = is_searching and has_a_thing and self._lead_in in LEADING_A_DETAIL

    def span_of(self, phrase: TextPhrase) -> Span | None:
        return self._message.span_at(phrase.start) or self._message.span_at(phrase.end - 1)

    def role_of(self, phrase: TextPhrase) -> Role:
        span = self.span_of(phrase)
        return span.label.role if span else Role.IRRELEVANT

    def is_no_search(self, phrase: TextPhrase) -> bool:
        """An item that is pointed at is not searched for, nor is a number that counts something."""
        if phrase.text.isdigit():
            return not any(other.place and other is not phrase for other in self.phrases)
        span, is_denied = self.span_of(phrase), not NEGATIONS.isdisjoint(self._before)
        is_pointing = bool(span and (span.label.role is Role.ITEM or span.is_used))
        is_pointing |= is_denied and not self.is_refused
        if self._is_asked_about(phrase):
            return True
        return is_pointing and self._message.lexicon.is_one_name(phrase.text)

    def _is_asked_about(self, phrase: TextPhrase) -> bool:
        """During a search among things of one kind, a whole name and a "?" point at an item."""
        message = self._message
        is_asked = message.words.at(phrase.end) == "?" and not {"a", "an", "any"} & {*self._before}
        is_midway = not (message.search.is_empty or message.definition.kind)
        return is_asked and is_midway and bool(message.lexicon.names.called_in_full(phrase.text))

    def is_meant(self, phrase: TextPhrase) -> bool:
        """Where the tagger saw no wish, the word's place in the items' texts must vouch for it."""
        if self._is_a_detail or self.role_of(phrase) not in (Role.IRRELEVANT, Role.ITEM):
            return True
        is_beside_the_point = self._lead_in in POSSESSIVES and not (
            self._message.definition.kind or self.is_served()
        )
        if phrase.place and self._clause.act in (Act.WISH, Act.SEARCH) and not is_beside_the_point:
            return True
        least = Place.TAGS if self._clause.act in SEARCHING else Place.NAME
        return phrase.place >= least and self._lead_in not in POSSESSIVES

    def thing_not_sold(self) -> TextPhrase | None:
        """Returns the kayak of an opening "do you have a kayak?", if no item has such a word."""
        message, start, end = self._message, self.phrases[0].start, self.phrases[-1].end
        if not (
            message.finder and message.finder.search.has_many_kinds and message.search.is_empty
        ):
            return None
        is_a_noun = not start or message.words.at(start - 1) in _BEFORE_A_THING
        is_a_noun &= message.words.at(end) not in ("one", "ones", "thing", "things", "stuff")
        if not is_a_noun or any(one.place or stem(one.text) in NO_THINGS for one in self.phrases):
            return None
        return TextPhrase(start, end, message.finder.text(start, end), Place.NOWHERE)

    def _measures(self, at: int) -> bool:
        """ "A bag of" and "1 kg of" only lead up to the thing."""
        mention = self._message.mention_at(at)
        return bool(mention and (mention.is_absorbed or mention.amount)) or is_unit(
            self._message.words.at(at)
        )

    def is_served(self) -> bool:
        """In "something for my bike" and "to clean my jacket", they have that thing already."""
        texts = self._message.words.texts
        is_theirs = self._lead_in in POSSESSIVES and REPLACING.isdisjoint(texts)
        return is_theirs and (self._before[-2:-1] == ["for"] or self._before[-3:-2] == ["to"])

    def _governing_word(self) -> str:
        """Returns the preposition or the possessive that governs the run, or "" if none does."""
        words, first = self._message.words, self._clause.start
        # The tagger may cut a wish in two before its last word: "for a single | bed".
        if first and self._clause.end == first + 1 and words.at(first - 1).isalnum():
            first = self._message.clause_at(first - 1).start
        for at in range(self.phrases[0].start - 1, first - 1, -1):
            word, before = words.at(at), words.at(at - 1)
            if f"{before} {word}" in SEEKING or (word == "of" and self._measures(at - 1)):
                break
            opens_a_question = word == "which" and (
                at == self._clause.start or not before.isalnum()
            )
            if word == "your" or opens_a_question:
                break
            if word in LEADING_A_DETAIL or word in POSSESSIVES:
                return word
            # The article begins a new part in "for my son a bike", but not in "with a hood".
            opens = word in ("a", "an") and before not in (*LEADING_A_DETAIL, "and", "or")
            if opens or not word.isalnum() or (word in CHATTER and word not in _WITHIN_A_PART):
                break
        return ""
