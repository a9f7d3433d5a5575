"""This module reads what a product must be free of: "no nuts", "gluten free", "a soy allergy"."""

from collections.abc import Iterator, Sequence
from itertools import islice, takewhile
from typing import NamedTuple

from domain.catalogue.criteria import Criterion
from domain.catalogue.definition import WORDS
from domain.catalogue.word_search import WordSearch, columns_by_row, rows_meeting
from domain.language.rules.english import (
    ALLERGIES,
    AVOIDING_AFTER,
    AVOIDING_BEFORE,
    CHATTER,
    NEGATIONS,
    NO_ALLERGENS,
    REFUSALS,
    SOFTENING,
    TURNING_DOWN,
)
from domain.language.rules.mentions import Mention, Sense
from domain.language.rules.shop_cues import CONDITIONS, DIETS, cues_in
from domain.language.rules.words import Words, split
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.numeric.arrays import Mask
from domain.search.wishes import Wish
from domain.text.terms import is_allergen, is_avoided, sources_of, stem, terms_of, word_list

MOST_AVOIDED = 6
CHECK_THE_LABEL = "I go only by what the shop's texts mention, so please check the label."
_LONGEST_CUE = 3
_IN_A_LIST = frozenset({",", "and", "or", "nor", "/", "&"})
_LONGEST_WAIVER = 4
_LONGEST_DENIAL = 2


class Avoidance(NamedTuple):
    """The words at these places say that something is avoided. A `cue` before them may be why."""

    places: range
    avoided: str
    cue: range | None
    #: "Not allergic to nuts" and "it doesn't have to be nut free" refuse nothing.
    is_waived: bool = False


def refuse_what_is_avoided(message: Message, search: WordSearch) -> None:
    """The tagger cannot know that "allergic to nuts" refuses what it names."""
    refusals = [one for one in avoidances(message.words) if one.places.start not in message.aside]
    for places, avoided, cue, _ in refusals:
        if _refuse(message, places, avoided, search) and cue:
            message.put(Mention(cue.start, cue.stop, is_absorbed=True), Label(Role.IRRELEVANT))
    for places, _ in _conditions(message.words):
        # Someone who is not coeliac has nothing against what suits coeliacs.
        if _is_denied(message.words, places.start) and places.start not in message.aside:
            message.put(
                Mention(places.start, places.stop, is_absorbed=True), Label(Role.IRRELEVANT)
            )
    for places, _, cue, _ in filter(lambda one: one.is_waived, _stated(message.words)):
        _waive(message, places, cue)
    _refuse_listed_allergens(message, search)
    if refusals:
        _want_the_kinds(message, {one.places.stop for one in refusals})
    else:
        _reopen_refusals(message)


def _refuse_listed_allergens(message: Message, search: WordSearch) -> None:
    """Refusing only the column's value Almonds would let "May contain nuts" through."""
    for span in (one for one in message.spans if one.label.role is Role.REFUSE):
        for mention in (one for one in span.mentions if one.is_a("value")):
            value = str(mention.senses[0].value).lower()
            if mention.senses[0].attribute in search.allergen_keys and is_allergen(value):
                mention.senses = (Sense(WORDS, "value", value),)


def _waive(message: Message, places: range, cue: range | None) -> None:
    """It is no wish for the thing either, and matters only if it takes an earlier one back."""
    said = tuple(message.words.stems[places.start : places.start + 1])
    is_wished = any(terms_of(str(wish.value))[:1] == said for wish in message.search.wishes)
    if not (is_wished or says_more(message, places.start) or places.start in message.aside):
        start = cue.start if cue else places.start
        message.put(Mention(start, places.stop, is_absorbed=True), Label(Role.IRRELEVANT))


def avoidances(words: Words) -> Iterator[Avoidance]:
    return (one for one in _stated(words) if not one.is_waived)


def _stated(words: Words) -> Iterator[Avoidance]:
    for listed in islice(_lists(words), MOST_AVOIDED):
        texts, first, last = words.texts, listed[0], listed[-1]
        cue = _cue_before(texts[:first])
        has_a_suffix = words.at(_end_of(words, last)) in AVOIDING_AFTER
        if has_a_suffix and not cue and texts[last - 1] == ",":
            listed = [last]  # In "with eggs, gluten free" the comma parts two wishes.
        is_waived = _is_negated(texts[: listed[0] - cue], 1 if cue else _LONGEST_WAIVER)
        if cue or has_a_suffix:
            for at in listed[:MOST_AVOIDED]:
                places = range(at, _end_of(words, at) + (has_a_suffix and at == last))
                yield Avoidance(
                    places, texts[at], range(first - cue, first) if at == first else None, is_waived
                )
    for places, condition in _conditions(words):
        if not _is_denied(words, places.start):
            yield Avoidance(places, CONDITIONS[condition], None)


def _conditions(words: Words) -> Iterator[tuple[range, str]]:
    return islice(cues_in(words, range(len(words.texts)), CONDITIONS), MOST_AVOIDED)


def _is_denied(words: Words, condition: int) -> bool:
    """In "no nuts coeliac" the negation belongs to the nuts."""
    reach = _LONGEST_DENIAL if words.at(condition - 1) in CHATTER else 1
    return _is_negated(words.texts[:condition], reach)


def _end_of(words: Words, at: int) -> int:
    """Sesame oil is one thing, which is avoided for its sesame."""
    return at + 1 + (" ".join(words.stems[at : at + 2]) in word_list("made_of_avoided"))


def _lists(words: Words) -> Iterator[list[int]]:
    """Yields the places of each list of things that people avoid: "nuts, eggs and soy"."""
    listed: list[int] = []
    for at, word in enumerate(words.texts):
        end = _end_of(words, listed[-1]) if listed else 0
        if at >= end and word.isalpha() and (is_avoided(word) or _is_an_allergen(words, at)):
            if listed and not _IN_A_LIST.issuperset(words.texts[end:at]):
                yield listed
                listed = []
            listed.append(at)
    if listed:
        yield listed


def _is_an_allergen(words: Words, at: int) -> bool:
    """People can be allergic to anything."""
    is_named = words.at(at + 1) in ALLERGIES or (
        words.at(at - 1) == "to" and words.at(at - 2) in ALLERGIES
    )
    return is_named and words.at(at) not in CHATTER and words.at(at) not in NO_ALLERGENS


def _refuse(message: Message, places: range, avoided: str, search: WordSearch) -> bool:
    """What no item mentions gets no sense, so that the shopper is told that it went unused."""
    if says_more(message, places.start):
        return False
    clause = message.clause_at(places.start)
    if clause.act not in (Act.WISH, Act.SEARCH):
        message.recast(range(clause.start, clause.end), Act.WISH)
    if senses := _column_for_absence(message, avoided):
        message.put(Mention(places.start, places.stop, senses), Label(Role.WANT))
        return True
    is_known = any(map(search.knows, (avoided, *sources_of(avoided)))) or _free_of(avoided, search)
    senses = (Sense(WORDS, "value", avoided),) if is_known or search.is_listed(avoided) else ()
    message.put(Mention(places.start, places.stop, senses), Label(Role.REFUSE))
    return True


def _column_for_absence(message: Message, avoided: str) -> tuple[Sense, ...]:
    """A column of yes and no that is headed "Gluten free" also serves "no gluten"."""
    end, senses = message.lexicon.phrases.longest(split(f"{stem(avoided)} free"), 0)
    return tuple(sense for sense in senses if end == 2 and sense.value is True)[:1]


def _reopen_refusals(message: Message) -> None:
    """Nuts were refused as a word, so "nuts are fine" must be about that, not about a column."""
    earlier = (w for w in message.search.wishes if (w.attribute, w.op) == (WORDS, "!="))
    refused = {terms_of(str(wish.value)) for wish in earlier if is_avoided(str(wish.value))}
    for mention in message.mentions if refused else ():
        if tuple(message.words.stems[mention.start : mention.end]) in refused:
            mention.senses = ()


def _want_the_kinds(message: Message, ends_of_refusals: set[int]) -> None:
    """Beside what is avoided, the tagger often takes the kind for refused or optional too."""
    texts = message.words.texts
    for mention in filter(message.is_a_kind, message.mentions):
        clause, span = message.clause_at(mention.start), message.span_at(mention.start)
        before = set(texts[max(clause.start, mention.start - _LONGEST_DENIAL) : mention.start])
        is_refused = _is_negated(texts[: mention.start], _LONGEST_DENIAL)
        is_refused |= bool(before & (TURNING_DOWN | SOFTENING) - {"free", "any", "but"})
        is_refused |= bool(_cue_before(texts[: mention.start]))
        is_refused &= mention.start not in ends_of_refusals  # "A no nuts cake" is a cake.
        is_another = message.search.wishes and span and span.label.role is Role.ACCEPT
        if not (is_refused or is_another or mention.start in message.aside):
            if clause.act not in (Act.WISH, Act.SEARCH):
                message.recast(range(clause.start, clause.end), Act.WISH)
            message.put(mention, Label(Role.WANT))


def unmet_avoidances(message: Message) -> Iterator[Mention]:
    """Yields what is avoided and that the shop says nothing of."""
    for one in avoidances(message.words):
        span, mention = message.span_at(one.places.start), message.mention_at(one.places.start)
        is_refused = span and span.label.role is Role.REFUSE and not span.is_used
        if is_refused and mention and not (mention.senses or mention.naming):
            yield mention


def refused_by_diet(message: Message, wishes: Sequence[Wish]) -> Iterator[Wish]:
    """Where a vegetarian has only a column Vegan to go by, the rest must have no meat in it."""
    catalogue = message.catalogue
    for mention in (one for one in message.mentions if one.senses and one.senses[0].weak):
        key, diet = mention.senses[0].attribute, DIETS.get(message.words.at(mention.start))
        if diet and any((wish.attribute, wish.value) == (key, True) for wish in wishes):
            marked = rows_meeting(catalogue, key, True)
            for avoided in diet.split(", "):
                refusal = Criterion(WORDS, "!=", (avoided,))
                having = ~catalogue.index(columns_by_row)[WORDS].satisfies(refusal)
                # The words mislead in a shop that sells vegan bacon.
                if having.any() and not (having & marked).any():
                    yield Wish(WORDS, "!=", avoided, must=True)


def assurances(
    wishes: Sequence[Wish], message: Message, search: WordSearch, sought: Mask | None
) -> Iterator[Wish]:
    """Items that say "nut free" come first. If that was typed and some do, only they are left.

    So it is for "no caffeine", since a tea that is silent about caffeine most likely has some.
    """
    is_typed = "free" in message.words.texts
    is_narrowed = sought is not None or any(w.op == "=" for w in wishes)
    for wish in (w for w in wishes if (w.attribute, w.op) == (WORDS, "!=")):
        if free := _free_of(str(wish.value), search):
            rows = rows_meeting(message.catalogue, WORDS, free)
            is_offered = sought is None or bool((rows & sought).any())
            is_unsaid = stem(str(wish.value)) in word_list("seldom_mentioned")
            is_unsaid &= is_narrowed and wish.must and not search.is_listed(str(wish.value))
            yield Wish(WORDS, "=", free, must=(is_typed or is_unsaid) and is_offered)


def says_more(message: Message, at: int) -> bool:
    """A column such as "Gluten free" knows better than the texts, and so does an item's name.

    A list of allergens does not, since it may call nuts "Almonds".
    """
    if not (mention := message.mention_at(at)):
        return False
    is_a_name = mention.naming is not None and mention.end - mention.start > 2
    columns = message.catalogue.columns
    return is_a_name or any(
        not (sense.attribute in columns and columns[sense.attribute].attribute.open)
        for sense in mention.senses
        if sense.attribute != WORDS and not sense.weak
    )


def _is_negated(before: list[str], reach: int) -> bool:
    """A negation reaches over only so many words, and never over an "and" or a comma."""
    near = takewhile(lambda word: word not in (*_IN_A_LIST, ".", "but"), reversed(before[-reach:]))
    return not NEGATIONS.isdisjoint(near)


def _cue_before(words: list[str]) -> int:
    """Returns how many of the last words refuse what follows them."""
    lengths = range(min(_LONGEST_CUE, len(words)), 0, -1)
    return next((n for n in lengths if " ".join(words[-n:]) in AVOIDING_BEFORE | REFUSALS), 0)


def _free_of(word: str, search: WordSearch) -> str | None:
    """Returns "nut free" for "nuts", if some items are said to be so."""
    return next(filter(search.knows, (f"{stem(word)} free", f"{word} free")), None)
