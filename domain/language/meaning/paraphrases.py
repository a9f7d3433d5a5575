"""This module tells whether two questions about one item ask the same, and what an answer says.

A question becomes a few weighted notions. data/question_words.toml has the phrases for each, and
any other word is a notion of its own, which is compared by its vector.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.catalogue.items import Catalogue
from domain.language.rules.english import PhraseFile, phrases_of
from domain.language.rules.mentions import Naming
from domain.language.rules.scanning import scan
from domain.language.rules.vectors import is_common, is_english, word_vector
from domain.language.rules.words import root, split
from domain.text.terms import stem

#: From the first likeness two questions are taken to be the same, and from the second they may be.
#: From the third, one is worth mentioning to someone who asks the other.
SAME, SIMILAR, RELATED = 0.8, 0.56, 0.25
#: A notion has the weight of its table. Other words weigh less the commoner they are.
_WEIGHTS = {"subjects": 1.0, "circumstances": 0.7, "respects": 0.2}
_RARE_WORD, _HINT, _COMMON_WORD, _OTHER_ITEM = 0.35, 0.2, 0.2, 1.0
#: Words begin to count as alike at the first cosine, and count in full from the second.
_AKIN, _SYNONYMOUS = 0.45, 0.7
#: A notion that only one question has costs the first share of its weight. If each question has
#: one that the other lacks, the lighter costs the second share more, as they then differ outright.
_ADDED, _EXCHANGED = 0.42, 1.5
#: A subject that only one question has costs this many times more. So much of an exchange is free.
_ADDED_SUBJECT, _FREE_EXCHANGE = 2.0, 0.1
#: Near notions are this alike, and an implied one that is left out costs this share.
_NEAR, _IMPLIED_SHARE = 0.65, 0.25
_LONGEST_PHRASE, _MOST_NOTIONS = 5, 16
_POSSESSIVE = re.compile(r"(?<=\w)['’]s\b", re.IGNORECASE)
_ARTICLES = frozenset({"a", "an", "the", "my", "your"})

_FILE, _LINKS = PhraseFile("question_words.toml"), PhraseFile("question_links.toml")
_OPEN = _FILE.listed("open")
_ASKING = _FILE.listed("asking") | _OPEN
_NEAR_PAIRS = {frozenset(pair.split()) for pair in _FILE.listed("near")}
_IMPLIED = {name: phrases_of(text) for name, text in _LINKS.tables["implied"].items()}
_SMALL = _FILE.listed("small")
_STANCES: dict[str, Literal["yes", "no", ""]] = {
    **dict.fromkeys(_FILE.listed("yes"), "yes"),
    **dict.fromkeys(_FILE.listed("no"), "no"),
    **dict.fromkeys(_FILE.listed("undecided"), ""),
}


class _Notion(NamedTuple):
    name: str
    weight: float
    #: This is the table that lists it, if one does.
    table: str = ""
    #: These are the notions that an ambiguous word may stand for.
    hints: frozenset[str] = frozenset()


class NamedQuestion(NamedTuple):
    """This is a question's words, and the names in it with their places."""

    words: list[str]
    names: list[tuple[range, Naming]]

    def subject(self, item: int, catalogue: Catalogue) -> str:
        """Returns the words without the item's name. Another item's name becomes its id."""
        words = list(self.words)
        for places, naming in reversed(self.names):
            is_other = naming.fit == "exact" and item not in naming.items
            other = [f"#{catalogue.items[naming.items[0]].id}"] if is_other else []
            words[places.start : places.stop] = other
        # The maker may stand apart from the model.
        own = {*split(catalogue.items[item].name).texts[:1], catalogue.definition.noun}
        return " ".join(word for word in words if word not in own)


def named_question(text: str, catalogue: Catalogue) -> NamedQuestion:
    words, mentions = scan(_POSSESSIVE.sub("", text), catalogue)
    names = [(range(one.start, one.end), one.naming) for one in mentions if one.naming]
    return NamedQuestion(words.texts, names)


def has_subject(question: NamedQuestion) -> bool:
    """Tells whether a question says more than a name and small words."""
    named = {at for places, _ in question.names for at in places}
    return bool(_notions(" ".join(w for at, w in enumerate(question.words) if at not in named)))


def is_question(text: str) -> bool:
    words = split(text).texts
    return "?" in words or not _ASKING.isdisjoint([*words[:1], " ".join(words[:2])])


def stance_of(question: str, answer: str) -> Literal["yes", "no", ""]:
    """Returns the yes or no with which an answer begins, if the question can have one."""
    asked, words = split(question).texts, split(answer).texts
    if not _OPEN.isdisjoint(asked[:1]):
        return ""
    openings = (" ".join(words[:length]) for length in range(_LONGEST_PHRASE, 0, -1))
    return next((_STANCES[one] for one in openings if one in _STANCES), "")


def say_the_same(answer: str, other: str) -> bool:
    """Tells whether two answers have the same words, but for their order and small words."""
    first, second = (
        {root(word) for word in split(text).texts if word.isalnum() and word not in _SMALL}
        for text in (answer, other)
    )
    return first == second


def gist(subject: str) -> frozenset[str]:
    """Returns a question's main notions, by which questions about different items are grouped."""
    notions = _notions(subject)
    main = [one for one in notions if one.weight > _RARE_WORD] or notions
    return frozenset(one.name for one in main)


def likeness(subject: str, other: str) -> float:
    """Returns how nearly two subjects ask the same, from 0 to 1."""
    ours, theirs = _notions(subject), _notions(other)
    if not (ours and theirs):
        return float(subject.strip("? ") == other.strip("? "))
    sides = _found_in(ours, theirs), _found_in(theirs, ours)
    shared = sum(one.weight * found for side in sides for one, found in side) / 2
    lacking = [{one: one.weight * (1 - found) for one, found in side} for side in sides]
    common = (one.name for side in sides for one, found in side if found == 1)
    implied = {name for one in common for name in _IMPLIED.get(one, ())}
    added = sum(
        weight * (_IMPLIED_SHARE if one.name in implied else _ADDED_SUBJECT if weight == 1 else 1)
        for side in lacking
        for one, weight in side.items()
    )
    exchanged = max(min(max(side.values()) for side in lacking) - _FREE_EXCHANGE, 0)
    return shared / (shared + _ADDED * added + _EXCHANGED * exchanged)


def _found_in(ours: Sequence[_Notion], theirs: Sequence[_Notion]) -> list[tuple[_Notion, float]]:
    """Pairs each of our notions with how nearly they have it.

    A word that both questions have, or that bears out a notion of its own question, means
    nothing else.
    """
    names, their_names = {one.name for one in ours}, {one.name for one in theirs}
    spent = {
        one.name
        for one in theirs
        if one.name in names or (one.hints & their_names and not one.table)
    }
    found = []
    for one in ours:
        others = (o for o in theirs if o.name == one.name or not (one.table and o.name in spent))
        found.append((one, max((_alike(one, other) for other in others), default=0.0)))
    return found


@lru_cache(maxsize=4096)
def _notions(subject: str) -> tuple[_Notion, ...]:
    words = [w for w in subject.split() if w not in _ARTICLES and w[-1].isalnum()]
    found = {one.name: one for one in _notions_in(words)}.values()
    return tuple(sorted(found, key=lambda one: -one.weight)[:_MOST_NOTIONS])


def _notions_in(words: Sequence[str]) -> Iterator[_Notion]:
    phrases, roots, at = _phrases(), _roots(words), 0
    while at < len(words):
        ends = range(min(at + _LONGEST_PHRASE, len(words)), at, -1)
        keys = (key for end in ends for key in (tuple(words[at:end]), roots[at:end]))
        if key := next((key for key in keys if key in phrases), ()):
            yield from phrases[key]
        elif (word := words[at]).startswith("#"):
            yield _Notion(word, _OTHER_ITEM)
        elif len(word) > 1:
            is_light = is_common(word) or is_common(root(word)) or not word.isalpha()
            yield _Notion(word, _COMMON_WORD if is_light else _RARE_WORD)
        at += len(key) or 1


@lru_cache(maxsize=16384)
def _alike(one: _Notion, other: _Notion) -> float:
    if one.name == other.name:
        return 1.0
    is_hinted = one.name in other.hints or other.name in one.hints
    if one.table and other.table:
        return _NEAR * (is_hinted or frozenset((one.name, other.name)) in _NEAR_PAIRS)
    if is_hinted or one.hints & other.hints:
        return 1.0 if is_hinted else _NEAR
    if (one.hints and other.table) or (other.hints and one.table):
        return 0.0  # An ambiguous word's vector mixes its senses.
    if not (one.table or other.table) and _roots([one.name]) == _roots([other.name]):
        return 1.0
    cosine = float((_vectors(one) @ _vectors(other).T).max())
    return min(max((cosine - _AKIN) / (_SYNONYMOUS - _AKIN), 0), 1)


@lru_cache(maxsize=2048)
def _vectors(notion: _Notion) -> NDArray[np.float32]:
    """Returns a unit vector for each of the notion's words that the table has whole."""
    words = phrases_of(_FILE.tables[notion.table][notion.name]) if notion.table else [notion.name]
    rows = np.array([word_vector(word) for word in words if is_english(word)] or [word_vector("")])
    units: NDArray[np.float32] = rows / np.maximum(
        np.linalg.norm(rows, axis=1, keepdims=True), 1e-6
    )
    return units


@cache
def _phrases() -> dict[tuple[str, ...], list[_Notion]]:
    """Returns the notions of each phrase, as listed and by its roots. An ignored one has none."""
    listed: dict[tuple[str, ...], list[_Notion]] = {}
    for table, weight in _WEIGHTS.items():
        for name, text in _FILE.tables[table].items():
            for phrase in phrases_of(text):
                listed.setdefault(_words(phrase), []).append(_Notion(name, weight, table))
    hinted: defaultdict[tuple[str, ...], set[str]] = defaultdict(set)
    for name, text in _LINKS.tables["hints"].items():
        for phrase in phrases_of(text):
            hinted[_words(phrase)].add(name)
    for words, names in hinted.items():
        plain = listed.get(words) or [_Notion(" ".join(words), _HINT)]
        listed[words] = [one._replace(hints=frozenset(names)) for one in plain]
    listed |= {_words(phrase): [] for phrase in _FILE.listed("ignored")}
    return {_roots(words): notions for words, notions in reversed(listed.items())} | listed


def _words(phrase: str) -> tuple[str, ...]:
    return tuple(word for word in split(phrase).texts if word not in _ARTICLES)


def _roots(words: Sequence[str]) -> tuple[str, ...]:
    """The mark keeps a root apart from a listed word, as "glass" from the root of "glasses"."""
    return tuple(f"{root(stem(word))}-" for word in words)
