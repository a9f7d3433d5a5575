"""This module tells whether two questions about one item ask the same, and what an answer says."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

from domain.catalogue.items import Catalogue
from domain.language.meaning.question_vectors import nearness
from domain.language.rules.english import CHATTER, PhraseFile
from domain.language.rules.mentions import Naming
from domain.language.rules.scanning import scan
from domain.language.rules.words import root, split

#: From the first likeness, a question's answers probably serve someone who asks the other, and
#: from the second they may. From the third, it is worth mentioning to them.
CLOSE, SIMILAR, RELATED = 0.55, 0.48, 0.22
_LONGEST_PHRASE = 5

_FILE = PhraseFile("question_words.toml")
_OPEN = _FILE.listed("open")
_ASKING = _FILE.listed("asking") | _OPEN
_SMALL = _FILE.listed("small")
_INTERCHANGEABLE = _FILE.by_phrase("interchangeable")
_UNTELLING = dict.fromkeys(_FILE.listed("untelling"), "")
_STANCES: dict[str, Literal["yes", "no", ""]] = {
    **dict.fromkeys(_FILE.listed("yes"), "yes"),
    **dict.fromkeys(_FILE.listed("no"), "no"),
    **dict.fromkeys(_FILE.listed("undecided"), ""),
}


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
    words, mentions = scan(text, catalogue)
    names = [(range(one.start, one.end), one.naming) for one in mentions if one.naming]
    return NamedQuestion(words.texts, names)


def has_subject(question: NamedQuestion) -> bool:
    """Tells whether a question says more than a name and small words."""
    named = {at for places, _ in question.names for at in places}
    rest = (word for at, word in enumerate(question.words) if at not in named)
    return any(word.isalnum() and word not in CHATTER for word in rest)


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


@lru_cache(maxsize=4_096)
def telling_words(subject: str) -> tuple[str, ...]:
    """Returns what two subjects must share, in this order, to be the same question.

    No vector can decide that, since "loud" is near "quiet" and "filming" is near "charging".
    """
    words = _replaced(_in_usual_words(subject), _UNTELLING).split()
    return tuple(root(word) for word in words if any(map(str.isalnum, word))) or (subject,)


def ask_the_same(subject: str, other: str) -> bool:
    """Tells whether every answer to one is an answer to the other, with the same yes or no."""
    return telling_words(subject) == telling_words(other)


def likeness(subject: str, other: str) -> float:
    """Returns how near two subjects are. It is 1 if they ask the same."""
    if ask_the_same(subject, other):
        return 1.0
    near = nearness(_in_usual_words(subject), _in_usual_words(other))
    return near if _other_items(subject) == _other_items(other) else min(near, RELATED)


def first_of_its_kind(subjects: Sequence[str]) -> list[int]:
    """Returns for each subject the place of the first one that asks the same, which may be it."""
    firsts: dict[tuple[str, ...], int] = {}
    return [firsts.setdefault(telling_words(one), at) for at, one in enumerate(subjects)]


@lru_cache(maxsize=4_096)
def _in_usual_words(subject: str) -> str:
    return _replaced(subject, _INTERCHANGEABLE)


def _replaced(subject: str, table: dict[str, str]) -> str:
    """Replaces the table's phrases from left to right, the longest first."""
    words, found, at = subject.split(), [], 0
    while at < len(words):
        phrases = (" ".join(words[at : at + size]) for size in range(_LONGEST_PHRASE, 0, -1))
        phrase = next((one for one in phrases if one in table), words[at])
        found.append(table.get(phrase, phrase))
        at += len(phrase.split())
    return " ".join(found)


def _other_items(subject: str) -> set[str]:
    return {word for word in subject.split() if word.startswith("#") and word != "#"}
