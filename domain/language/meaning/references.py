"""This module reads the spans that point at items: names, places, descriptions and pronouns."""

from domain.advice.answers.topics import Enquiry
from domain.catalogue.criteria import DIRECTIONS
from domain.catalogue.items import Catalogue
from domain.language.reading import Pointer
from domain.language.rules.english import (
    GENERIC,
    LITERALLY,
    PLACES,
    PLURAL_PRONOUNS,
    SINGULAR_PRONOUNS,
)
from domain.language.rules.lexicon import Lexicon
from domain.language.rules.mentions import Mention, Naming, Sense
from domain.language.rules.names import MOST_CANDIDATES, NameIndex, key_of
from domain.language.rules.scanning import scan
from domain.language.rules.vectors import is_common, is_english
from domain.language.rules.words import split
from domain.language.tagging.labelling import Span
from domain.language.tagging.message import Message
from domain.text.numbers import SMALL_NUMBERS
from domain.text.terms import stem

LAST_PLACE = 30
_SHORTEST_PART_OF_A_NAME = 4
_ORDINAL_ENDINGS = frozenset({"st", "nd", "rd", "th"})
_LABELS = frozenset({"#", "number", "no", "nr", "num", "option"})


def pointers_in(message: Message, span: Span) -> list[Pointer]:
    """Returns what a span points at, given that it points at something."""
    if namings := [mention.naming for mention in span.mentions if mention.naming]:
        return [_by_name(message, span, naming) for naming in namings]
    words = message.words.texts[span.start : span.end]
    phrase, content = " ".join(words), [word for word in words if word not in ("the", "of", "a")]
    if not content:
        return []
    if phrase in SINGULAR_PRONOUNS:
        return [Pointer()]
    if by_place := _by_place(message, span, content):
        return [by_place]
    traits = [topic_of(sense) for mention in span.mentions for sense in mention.senses[:1]]
    traits = [trait for trait in traits if trait.attribute and trait.value is not None]
    strange = [word for word in message.own_words(span) if not _is_generic(message, word)]
    is_counted = len(words) > 1 and content[-1:] in (["two"], ["three"], ["2"], ["3"])
    has_number = not is_counted and any(mention.amount for mention in span.mentions)
    has_number |= any(map(str.isdecimal, strange))
    if (strange or has_number) and (naming := _guessed(message, span, content)):
        return [_by_name(message, span, naming)]
    # "The Italian place" describes an item, but a maker with a strange word is a model's name.
    has_maker = any(trait.attribute == message.lexicon.maker for trait in traits)
    is_described = bool(traits) or words[0] in SINGULAR_PRONOUNS | PLURAL_PRONOUNS
    is_a_name = has_number or (
        bool(strange) and (has_maker or not is_described or not all(map(is_english, strange)))
    )
    if (prices := _by_price(message, span)) or (traits and not is_a_name):
        return [Pointer(message.quote(span), traits=(*traits, *prices))]
    if is_a_name:
        is_plural = is_counted or not PLURAL_PRONOUNS.isdisjoint(words)
        kept = tuple(trait for trait in traits if trait.value in DIRECTIONS)
        return [Pointer(message.quote(span), fit="unknown", traits=kept, is_plural=is_plural)]
    is_plural = not PLURAL_PRONOUNS.isdisjoint(words) or any(
        word.endswith("s") and _is_the_kind(message, word) for word in words
    )
    return [Pointer(is_plural=is_plural, is_other="other" in words and not is_plural)]


def topic_of(sense: Sense) -> Enquiry:
    if sense.kind == "value":
        return Enquiry(sense.attribute, sense.value)
    if sense.kind in ("direction", "shift"):
        return Enquiry(sense.attribute, str(sense.value).removesuffix("er"))
    return Enquiry(sense.attribute)


def items_named(text: str, catalogue: Catalogue) -> Naming:
    """Finds the items in a text that is known to be a name, with no need for the tagger."""
    names = catalogue.index(Lexicon).names
    if len(whole := names.called_in_full(text)) == 1:
        return Naming(tuple(whole), "exact")
    namings = [mention.naming for mention in scan(text, catalogue)[1] if mention.naming]
    if namings and all(naming.fit == "exact" for naming in namings):
        return Naming(tuple(dict.fromkeys(i for naming in namings for i in naming.items)), "exact")
    inexact = (naming for naming in namings if naming.fit != "exact")
    return next(inexact, None) or as_name(split(text).texts, names) or Naming((), "unknown")


def as_name(words: list[str], names: NameIndex) -> Naming | None:
    """Tries words as a misspelled name, or as the beginning of one."""
    key = key_of("".join(filter(str.isalnum, words)))
    if len(key) < _SHORTEST_PART_OF_A_NAME:
        return None
    items = names.called(key) or names.misspelled(key)
    if not items and words[-1] in names.words:
        items = names.beginning(key)
    fit = Naming(tuple(items[:MOST_CANDIDATES]), "exact" if len(items) == 1 else "partial")
    return fit if items else None


def _by_name(message: Message, span: Span, naming: Naming) -> Pointer:
    said = "" if naming.fit == "exact" else message.quote(span)
    words = message.words.texts[max(0, span.start - 1) : span.end]
    is_literal = not LITERALLY.isdisjoint(words) or words[-1] in ("i", "1")
    return Pointer(said, naming.items, naming.fit, is_literal=is_literal)


def _guessed(message: Message, span: Span, words: list[str]) -> Naming | None:
    names = message.lexicon.names
    if naming := as_name(words, names) or as_name(["the", *words], names):
        return naming
    codes = [word for word in words if word.isdecimal()]
    # "The 6400" may be any maker's, but "the Acme 3" is no other maker's "Q3".
    others = {stem(word) for word in _naming_words(message, words) if len(word) > 1}
    items = [
        item
        for item in (names.numbered(codes[0]) if codes else [])
        if others.issubset(split(message.catalogue.items[item].name).stems)
    ][:MOST_CANDIDATES]
    is_sure = len(items) == 1 and len(words) <= 2
    return Naming(tuple(items), "exact" if is_sure else "partial") if items else None


def _by_place(message: Message, span: Span, words: list[str]) -> Pointer | None:
    """Reads "the second one", "#2", "2nd", "the last" and "the top three"."""
    counts = [int(word) if word.isdecimal() else SMALL_NUMBERS.get(word, 0) for word in words]
    if any(count > LAST_PLACE for count in counts) or any(
        map(_is_more_than_a_number, span.mentions)
    ):
        return None
    for at, word in enumerate(words):
        if place := PLACES.get(word):
            many = counts[at + 1] if at + 1 < len(words) else 0
            if many > 1 and abs(place) == 1:
                places = tuple(sorted(place * step for step in range(1, many + 1)))
                # "The top two" are the list's, whatever is on the screen.
                return Pointer(places=places, is_numbered=word == "top")
            return Pointer(places=tuple(PLACES[each] for each in words if each in PLACES))
    is_labelled = not _LABELS.isdisjoint(words)
    is_ordinal = not _ORDINAL_ENDINGS.isdisjoint(words)
    if not (is_labelled or is_ordinal) and _naming_words(message, words):
        return None  # The number of "Mini 12" is part of a name.
    is_spelled = len(words) == 1 and message.words.at(span.start) != "the"
    numbers = [
        count
        for word, count in zip(words, counts, strict=True)
        if count and (word.isdecimal() or is_labelled or is_spelled)
    ]
    # "These 2" counts items, and "both 1 and 2" points at them.
    if not numbers or not PLURAL_PRONOUNS.isdisjoint(set(words) - SMALL_NUMBERS.keys() - {"both"}):
        return None
    return Pointer(places=tuple(numbers), is_numbered=not is_ordinal)


def _naming_words(message: Message, words: list[str]) -> list[str]:
    """Returns the words beside a number that may be part of a name."""
    rare = (word for word in words if word.isalpha() and not is_common(word))
    plain = _LABELS | SMALL_NUMBERS.keys()
    return [word for word in rare if word not in plain and not _is_generic(message, word)]


def _is_more_than_a_number(mention: Mention) -> bool:
    return bool(mention.amount and mention.amount.units)


def _by_price(message: Message, span: Span) -> list[Enquiry]:
    """Reads "the $999 one"."""
    budget = message.definition.budget
    amounts = [mention.amount for mention in span.mentions if mention.amount]
    if not (budget and amounts and (amounts[0].units or message.words.at(span.end - 1) == "one")):
        return []
    return [Enquiry(budget.attribute, amounts[0].numbers[-1])]


def _is_generic(message: Message, word: str) -> bool:
    """Tells whether a word of a span says nothing about which item is meant."""
    is_pronoun = word in SINGULAR_PRONOUNS or word in PLURAL_PRONOUNS
    return is_pronoun or word in GENERIC or _is_the_kind(message, word)


def _is_the_kind(message: Message, word: str) -> bool:
    """Tells whether this is the word for the items. A bare table has only its title to say so."""
    definition = message.definition
    title = "" if message.finder and message.finder.search.is_a_value(word) else definition.title
    return stem(word) in split(f"{definition.noun} {definition.plural} {title}").stems
