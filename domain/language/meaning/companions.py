"""This module recognises companions as people name them, and the question which one to get."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, pairwise, takewhile
from typing import NamedTuple

from msgspec.structs import replace

from domain.advice.kits.gear import positions_of
from domain.catalogue.items import Catalogue
from domain.catalogue.pairings import NONE
from domain.language.meaning.references import topic_of
from domain.language.reading import Request
from domain.language.rules.cues import has_a_phrase
from domain.language.rules.english import CHOOSING
from domain.language.rules.phrases import Phrases
from domain.language.rules.words import Words, split
from domain.language.tagging.labels import Act
from domain.language.tagging.message import Message

#: The word for a companion stands at most this far after "which".
_CHOOSING_REACH = 3
#: These acts may be the tagger's reading of "which lens?", as it knows no companions.
_ASKING = (Act.PICK, Act.WHICH, Act.FACT, Act.GENERAL, Act.TERM, Act.EXTRAS, Act.SEARCH)
#: These are in some names, but far more often stand beside one.
NOT_IN_A_NAME = frozenset({"is", "for", "a", "with", "the", "and", "or", "i"})
_MOST_MEANT, _ARTICLE_REACH = 3, 4


class _Name(NamedTuple):
    item: int
    numbers: frozenset[str]
    words: frozenset[str]
    #: These are the ends of a range that follows its size, as in "24-105mm f/4-7.1".
    later_range: frozenset[str]


class CompanionNames:
    """People leave out most of such a name, but keep its first number or range, or a nickname."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._by_size: dict[tuple[str, ...], list[_Name]] = defaultdict(list)
        self._nicknames: Phrases[_Name] = Phrases()
        self._names: list[tuple[tuple[str, ...], _Name]] = []
        for at, item in enumerate(catalogue.items):
            words = split(item.name).texts
            name = _Name(at, _numbers(words), frozenset(words), _later_range(words))
            self._by_size[_size(words)].append(name)
            self._names.append((_size(words), name))
            for phrase in (item.name, *item.aliases):
                self._nicknames.add(phrase, name)
        self.vocabulary = frozenset(word for _, name in self._names for word in name.words)
        #: A name begins with its maker.
        self.makers = [split(item.name).texts[:1] for item in catalogue.items]
        self._makers = frozenset(word for maker in self.makers for word in maker)

    def words_of(self, item: int) -> frozenset[str]:
        return self._names[item][1].words

    def size_of(self, item: int) -> tuple[str, ...]:
        return self._names[item][0]

    def of_the_size_of(self, item: int) -> list[int]:
        return [name.item for name in self._by_size[self.size_of(item)]]

    def called(self, words: Words, places: Sequence[int]) -> list[tuple[int, float]]:
        """Returns the items that some words may name, each with how many of them its name has.

        Half a range counts as half a word, so "f/4" means a constant f/4 before an f/4-7.1.
        """
        typed = [words.texts[at] for at in places]
        numbers = _numbers(typed)
        sized = self._by_size.get(_size(typed), []) if numbers else []
        names = [name for name in sized if numbers <= name.numbers]
        for at in places if not names else ():
            names += self._nicknames.longest(words, at)[1]
        return [
            (
                name.item,
                len(name.words.intersection(typed)) - self.is_half_said(name.item, typed) / 2,
            )
            for name in names
        ]

    def is_half_said(self, item: int, typed: Iterable[str]) -> bool:
        """Tells whether the words have only one end of a range that follows the item's size."""
        return len(self._names[item][1].later_range & _numbers(typed)) == 1

    def meant_by(self, words: Words, places: Sequence[int]) -> list[int]:
        """Returns all that some words may name, but half-said ones only if there are no others."""
        items, typed = (
            [item for item, _ in self.called(words, places)],
            [words.at(at) for at in places],
        )
        return [item for item in items if not self.is_half_said(item, typed)] or items

    def may_be(self, item: int, typed: list[str]) -> bool:
        """A companion of the same size by another maker is another companion."""
        said = self._makers.intersection(typed)
        return not said or not said.isdisjoint(self.words_of(item))

    def has_a_size(self, typed: list[str]) -> bool:
        """Tells whether some name begins with these words' first number or range."""
        return bool(_size(typed)) and _size(typed) in self._by_size


def _is_number(word: str) -> bool:
    return word[-1].isdigit()


def _numbers(words: Iterable[str]) -> frozenset[str]:
    return frozenset(word.removesuffix(".0") for word in words if _is_number(word))


def _later_range(words: list[str]) -> frozenset[str]:
    ranges = (_numbers(words[at - 1 : at + 2]) for at, word in enumerate(words) if word == "–")
    size = _numbers(_size(words))
    return next((ends for ends in ranges if len(ends) == 2 and ends != size), frozenset())


def _size(words: list[str]) -> tuple[str, ...]:
    """Returns the first number among the words, or both ends if it begins a range."""
    start = next((at for at, word in enumerate(words) if _is_number(word)), len(words))
    run = takewhile(lambda word: _is_number(word) or word in ("–", "to"), words[start : start + 3])
    found = list(run)
    return tuple(found[::2]) if len(found) == 3 and not _is_number(found[1]) else tuple(found[:1])


def companion_words(message: Message) -> set[str]:
    """Returns the words for a companion of this advisor's items, such as "lens" and "glass"."""
    rules = message.definition.companion
    if not (rules and message.pairings):
        return set()
    definition = message.pairings.companions.definition
    return set(split(" ".join([definition.noun, definition.plural, *rules.synonyms])).texts)


def series_named(message: Message, places: Sequence[int], fitting: str = "") -> str:
    """Returns the key of the series that some words name. With a fitting, only its own count."""
    assert message.pairings
    pairings, words = message.pairings, message.words
    kept = [at for at in places if not _is_in_an_items_name(message, at)]
    typed = split(" ".join(words.texts[at] for at in kept))
    found = {
        key: one.fitting
        for key, one in pairings.rules.series.items()
        if has_a_phrase(typed, range(len(typed.texts)), tuple(one.synonyms))
    }
    foreign = (key for key, one in found.items() if one not in pairings.item_fittings)
    own = (key for key, one in found.items() if fitting in (one, ""))
    adapted = (k for k, one in found.items() if pairings.adapter_between(fitting, one) is not None)
    return next(chain(foreign, own, adapted), "")


def named_companions(message: Message, part: range) -> tuple[range, tuple[int, ...]]:
    """Finds a name such as "Sony 85 1.8", and the companions that have most of its words."""
    assert message.pairings
    names, texts = message.pairings.companions.index(CompanionNames), message.words.texts
    is_ours = bool(message.definition.companion)
    free = {at for at in part if not (is_ours and _is_in_an_items_name(message, at))}
    free = {at for at in free if texts[at] in names.vocabulary and texts[at] not in NOT_IN_A_NAME}
    stop = 0
    for first in (at for at in sorted(free) if _is_number(texts[at]) and not is_money(message, at)):
        if first < stop:  # Its run of words has been tried.
            continue
        start, stop = first, first
        while start - 1 in free:
            start -= 1
        while stop in free:
            stop += 1
        called = names.called(message.words, range(start, stop))
        called = [one for one in called if names.may_be(one[0], texts[start:stop])]
        most = max((shared for _, shared in called), default=0)
        if most > 1:  # A number by itself names nothing.
            return range(start, stop), tuple({item: 0 for item, n in called if n == most})
    return range(0), ()


def own_companions_in(message: Message, part: range) -> tuple[int, ...]:
    """Returns those of the shopper's companions that are called by their size, or their maker."""
    assert message.pairings
    catalogue = message.pairings.companions
    names = catalogue.index(CompanionNames)
    theirs = positions_of(message.search.gear.partners, catalogue)
    places = [at for at in part if not (_is_in_an_items_name(message, at) or is_money(message, at))]
    typed = [message.words.texts[at] for at in places]
    # "The 50" may be a companion, and "more than 50" is not.
    starts = [at for at, place in enumerate(places) if _is_a_known_one(message, part, place)]
    sizes = {
        _size(typed[at:]) for at in starts if _is_number(typed[at]) and typed[at - 1 : at] != ["–"]
    }
    known = {places[at] for at in starts}
    amounts = (m.amount for m in message.mentions if m.amount and m.start in known)
    sizes |= {tuple(f"{number:g}" for number in amount.numbers) for amount in amounts}
    if sized := tuple(item for item in theirs if names.size_of(item) in sizes):
        return sized
    if any(map(_is_number, typed)):
        return ()
    owned = {b for a, b in pairwise(typed) if a in ("my", "the")}
    return tuple(item for item in theirs if not owned.isdisjoint(names.makers[item]))


def companions_spoken_of(message: Message, part: range, of_any_fitting: bool) -> tuple[int, ...]:
    """Returns the shopper's own companions that the part means, or else one that it names."""
    if own := _in_the_series(message, part, own_companions_in(message, part)):
        return own
    assert message.pairings
    pairings = message.pairings
    named = _in_the_series(message, part, named_companions(message, part)[1])
    own_items = positions_of(message.search.gear.items, message.catalogue)
    fittings = set(pairings.item_fittings[own_items].tolist())
    fitting = [item for item in named if pairings.companion_fittings[item] in fittings]
    return tuple(named if of_any_fitting else fitting[:1] or named[:_MOST_MEANT])


def presumed_fittings(message: Message, part: range) -> tuple[str, ...]:
    """An owner who has named no companions has some for their item, unless they name a maker."""
    pairings, gear = message.pairings, message.search.gear
    assert pairings
    makers = pairings.companions.index(CompanionNames).makers
    after_my = (message.words.at(at + 1) for at in part if message.words.at(at) == "my")
    if gear.partners or gear.fittings or any([word] in makers for word in after_my):
        return ()
    owned = positions_of(gear.items, message.catalogue)[-1:]
    return tuple(str(pairings.item_fittings[at]) for at in owned if pairings.group_of[at] != NONE)


def _in_the_series(message: Message, part: range, some: tuple[int, ...]) -> tuple[int, ...]:
    """Where the part names a series, a companion from outside it is not the one that is meant."""
    pairings = message.pairings
    assert pairings
    if not (series := series_named(message, part)) or not pairings.members_of(series).any():
        return some
    # Series of different fittings may go by the same word.
    keys = (series_named(message, part, pairings.companion_fittings[one]) or series for one in some)
    return tuple(one for one, key in zip(some, keys, strict=True) if pairings.members_of(key)[one])


def _is_a_known_one(message: Message, part: range, at: int) -> bool:
    before = message.words.texts[max(part.start, at - _ARTICLE_REACH) : at]
    return at == part.start or not {"the", "my", "our", "that"}.isdisjoint(before)


def _is_in_an_items_name(message: Message, at: int) -> bool:
    mention = message.mention_at(at)
    return bool(mention and mention.naming and mention.naming.fit == "exact")


def is_money(message: Message, at: int) -> bool:
    mention = message.mention_at(at)
    units = mention.amount.units if mention and mention.amount else ()
    return any(message.definition.is_budget(unit.attribute) for unit in units)


def _is_for_an_item(message: Message, at: int) -> bool:
    following = (message.mention_at(place) for place in range(at + 2, at + 2 + _CHOOSING_REACH))
    return message.words.at(at + 1) == "for" and any(one and one.naming for one in following)


def with_companion_question(message: Message, requests: tuple[Request, ...]) -> tuple[Request, ...]:
    """Reads "which lens?" and "a lens for my a7" as the question what else to buy."""
    words, nouns = message.words.texts, companion_words(message)
    asks = any(
        not CHOOSING.isdisjoint(words[max(0, at - _CHOOSING_REACH) : at])
        or _is_for_an_item(message, at)
        for at, word in enumerate(words)
        if word in nouns
    )
    # "Which camera and lens?" asks for the whole kit.
    if not asks or not set(words).isdisjoint(split(message.definition.noun).texts):
        return requests
    asked = next((one for one in requests if one.act in _ASKING), Request(Act.EXTRAS))
    products = message.definition.product_attributes
    if asked.act is Act.WHICH and any(topic.attribute in products for topic in asked.topics):
        return requests  # In "which zooms the furthest?" the word is no noun.
    pointers = tuple(pointer for pointer in asked.pointers if pointer.fit != "unknown")
    senses = (sense for mention in message.mentions for sense in mention.senses[:1])
    uses = [s for s in senses if s.attribute in message.definition.user_attributes and s.value]
    topics = tuple(dict.fromkeys(map(topic_of, uses)))
    question = replace(
        asked, act=Act.EXTRAS, pointers=pointers, topics=topics, unknown=(), terms=(), owned=()
    )
    question = replace(question, is_of_companions=True)
    return (*(one for one in requests if one.act not in _ASKING), question)
