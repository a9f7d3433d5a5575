"""A child's age goes by a column of ages, by the items' texts, by sizes, or else by "kids"."""

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from domain.catalogue.definition import WORDS, fold
from domain.catalogue.items import Catalogue
from domain.catalogue.variants import rows_known
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch, rows_meeting
from domain.language.meaning.headcounts import numbers_in
from domain.language.meaning.shop_words import rows_named
from domain.language.rules.cues import KIT_CUES
from domain.language.rules.english import CHATTER, POSSESSIVES
from domain.language.rules.mentions import Amount, Mention, Sense
from domain.language.rules.shop_cues import (
    AGE_UNITS,
    BEFORE_AN_AGE,
    CHILDREN,
    LASTING,
    LIFE_STAGES,
    OLD,
    PETS,
    YOUNG_PETS,
)
from domain.language.rules.words import split
from domain.language.tagging.labelling import WISHFUL, Label
from domain.language.tagging.labels import Act, Role, Side
from domain.language.tagging.message import Message
from domain.numeric.arrays import Mask
from domain.text.stated_ranges import OLDEST_CHILD, age_phrase, words_suiting
from domain.text.terms import life_stages, word_list

#: A child grows into a size for half its age more, up to this many months.
MOST_MONTHS_AHEAD = 12
MOST_AGES, _OLDEST = 4, 120 * 12
_AFTER_A_PERSON = CHATTER | CHILDREN
_SIZE = re.compile(r"([a-z]*) ?(\d\d?)(?: ?[-–/] ?(\d\d?))? ?([a-z]*)")


class TypedAge(NamedTuple):
    places: range
    months: float
    phrase: str
    #: This is false for "12 year old whisky" and "for 6 months", which may be about no one.
    is_a_persons: bool


def read_ages(message: Message, search: WordSearch) -> None:
    """A number says more than "baby", so that counts only without one."""
    ages = [*islice(_in_numbers(message), MOST_AGES)]
    for age in ages or [*islice(_in_words(message, search), MOST_AGES)]:
        before = message.words.texts[: age.places.start][-3:]
        if age.places.start in message.aside:
            continue
        if "not for" in " ".join(before):
            message.put(Mention(age.places.start, age.places.stop), Label(Role.REFUSE))
        else:
            _take(message, age, search)


def _in_numbers(message: Message) -> Iterator[TypedAge]:
    words = message.words
    for mention in numbers_in(message):
        if not mention.amount or any(unit.currency for unit in mention.amount.units):
            continue
        start, stop = mention.start, mention.end
        if words.at(start - 1) in ("under", "over") and words.at(stop) == "s":
            months: float = round(
                12 * (mention.amount.numbers[0] - (words.at(start - 1) == "under"))
            )
            if 0 <= months <= OLDEST_CHILD:
                yield TypedAge(range(start - 1, stop + 1), months, age_phrase(months), False)
            continue
        at = next((at for at in range(start, stop + 1) if words.at(at) in AGE_UNITS), None)
        if at is None and mention.amount.units:
            continue
        stop = max(stop, 0 if at is None else at + 1)
        stop += words.at(stop) in OLD
        is_old = not OLD.isdisjoint(words.texts[start:stop])
        before, second = words.at(start - 1), words.at(start - 2)
        is_named = before in BEFORE_AN_AGE
        is_told = before in ("is", "turning", "turns") and second in CHILDREN
        is_theirs = before in POSSESSIVES or ("for" in (before, second) and second not in LASTING)
        following = words.at(stop)
        is_theirs |= is_old and (not following.isalpha() or following in _AFTER_A_PERSON)
        # "My bike is 5 years old" is about no one, and "a 5 year old" is someone.
        is_theirs &= (
            words.at(stop - 2) not in ("years", "months", "weeks") or not is_old or before == "for"
        )
        each = 12 if at is None else AGE_UNITS[words.at(at)]
        months = round(mention.amount.numbers[0] * each, 0 if each >= 1 else 2)
        is_a_size = bool(mention.senses) and not is_old
        if (is_named or is_told or at is not None) and months < _OLDEST and not is_a_size:
            places = range(start - is_named - 2 * is_told, stop)
            is_a_persons = is_named or is_told or (is_old and is_theirs)
            if is_a_persons or is_theirs or (is_old and before not in KIT_CUES["asking"]):
                yield TypedAge(places, months, age_phrase(months), is_a_persons)


def _in_words(message: Message, search: WordSearch) -> Iterator[TypedAge]:
    """Neither a baby doll nor baby blue paint is for a baby."""
    for at, word in enumerate(message.words.texts):
        if stage := LIFE_STAGES.get(word):
            mention, following = message.mention_at(at), message.words.at(at + 1)
            is_a_name = following.isalpha() and search.knows(f"{word} {following}")
            if word == "baby" and following.isalpha() and following not in _AFTER_A_PERSON:
                is_a_name |= not search.is_a_thing(following)
            if not (is_a_name or (mention and (mention.senses or mention.naming))):
                yield TypedAge(range(at, at + 1), life_stages()[stage][1], f"for a {stage}", False)


def _take(message: Message, age: TypedAge, search: WordSearch) -> None:
    start, stop, catalogue = age.places.start, age.places.stop, message.catalogue
    span, sought = message.span_at(stop - 1), rows_named(message, search, age.places)
    role = span.label.role if span else Role.WANT
    is_wishful = message.clause_at(start).act in WISHFUL
    if role is Role.DROP or (not age.is_a_persons and role in (Role.REFUSE, Role.DISLIKE)):
        return
    said = " ".join(message.words.texts[start:stop])
    if not age.is_a_persons and " " in said and search.best_place(said) >= Place.REST_OF_NAME:
        return
    label = Label(Role.WANT if is_wishful else Role.ASK, side=Side.ABOUT)
    for unit in message.lexicon.units.longest(split("years"), 0)[1]:
        named = set(fold(catalogue.columns[unit.attribute].attribute.label).split())
        if "age" in named and (known := rows_known(catalogue, unit.attribute)[sought]).any():
            if not (unit.up_to or named & {"min", "minimum", "from"}):
                return
            # A blank cell says nothing against an item for someone who is no longer a child.
            if age.months <= OLDEST_CHILD or known.all():
                # A limit of nought would be taken for no limit.
                amount = Amount((max(round(age.months / 12, 1), 0.1),), (unit,))
                years = Mention(start, stop, amount=amount)
                _put(message, years, label._replace(side=Side.PLAIN if unit.up_to else Side.MAX))
                return
    is_a_childs = age.is_a_persons and PETS.isdisjoint(
        message.words.stems[max(start - 2, 0) : stop + 1]
    )
    senses = _sizes_for_age(catalogue, int(age.months), sought) if is_a_childs else ()
    if search.ranges["age"].place[sought if is_wishful else slice(None)].any():
        senses += (Sense(WORDS, "value", age.phrase, weak=True),)
    elif is_a_childs:
        known_words = filter(search.knows, words_suiting(age.phrase))
        senses += tuple(Sense(WORDS, "value", word, weak=True) for word in known_words)
    if senses or age.is_a_persons:
        # Where the shop states no ages, "puppy" says all that can be used of "10 week old".
        is_implied = not senses and message.words.at(stop) in YOUNG_PETS
        _put(message, Mention(start, stop, senses, is_absorbed=is_implied), label)


def _put(message: Message, age: Mention, label: Label) -> None:
    """The tagger takes "my son is 2" for background."""
    clause = message.clause_at(age.start)
    if clause.act is Act.ASIDE:
        message.recast(range(clause.start, clause.end), Act.WISH)
    message.put(age, label)


def _sizes_for_age(catalogue: Catalogue, months: int, among: Mask) -> tuple[Sense, ...]:
    """Returns the sizes of these rows that take in the age, or else the next ones up."""
    sizes = catalogue.index(_sizes_by_age)
    for age in (months, months + min(months // 2 + 1, MOST_MONTHS_AHEAD)):
        found = tuple(
            size
            for size, ages in sizes
            if age in ages and (rows_meeting(catalogue, size.attribute, size.value) & among).any()
        )
        if found:
            return found
    return ()


def _sizes_by_age(catalogue: Catalogue) -> list[tuple[Sense, range]]:
    return [
        (Sense(key, "value", value, weak=True), ages)
        for key, attribute in catalogue.definition.shown_attributes.items()
        if attribute.type == "enum" and _is_a_size(attribute.label)
        for value in attribute.values
        for ages in _ages_in(value)
    ]


def _is_a_size(label: str) -> bool:
    """Under another label, "6 years" may be a guarantee."""
    return not set(word_list("size_labels")).isdisjoint(label.casefold().split())


def _ages_in(value: str) -> Iterator[range]:
    """Yields the months that a size is for. A baby of six months has outgrown "3-6 months"."""
    if not (size := _SIZE.fullmatch(value.casefold())):
        return
    mark, first, last = size[4] or size[1], int(size[2]), int(size[3] or size[2])
    if mark in word_list("age_marks"):
        yield range(12 * first, 12 * (last + 1))
    elif mark in word_list("month_marks"):
        yield range(first, max(last, first + 1))
