"""This module tells whether two questions about one item ask the same, and what an answer says."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

import numpy as np

from domain.catalogue.items import Catalogue
from domain.language.meaning.question_vectors import foreign_share, question_vector
from domain.language.rules.english import CHATTER, PhraseFile
from domain.language.rules.mentions import Naming
from domain.language.rules.scanning import scan
from domain.language.rules.words import root, split

#: From the first likeness two questions are taken to be the same, and from the second they may be.
#: From the third, one is worth mentioning to someone who asks the other.
SAME, SIMILAR, RELATED = 0.72, 0.51, 0.25
_MOST_FOREIGN, _LONGEST_OPENING = 0.25, 5

_FILE = PhraseFile("question_words.toml")
_OPEN = _FILE.listed("open")
_ASKING = _FILE.listed("asking") | _OPEN
_SMALL = _FILE.listed("small")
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
    openings = (" ".join(words[:length]) for length in range(_LONGEST_OPENING, 0, -1))
    return next((_STANCES[one] for one in openings if one in _STANCES), "")


def say_the_same(answer: str, other: str) -> bool:
    """Tells whether two answers have the same words, but for their order and small words."""
    first, second = (
        {root(word) for word in split(text).texts if word.isalnum() and word not in _SMALL}
        for text in (answer, other)
    )
    return first == second


def likeness(subject: str, other: str) -> float:
    """Returns how nearly two subjects ask the same. It is 1 for the same words."""
    if subject.strip("? ") == other.strip("? "):
        return 1.0
    cosine = float(question_vector(subject) @ question_vector(other))
    if _other_items(subject) != _other_items(other):
        return min(cosine, RELATED)
    # One strong word, such as "menu", can outweigh the words that make it another question.
    pairs = (subject, other), (other, subject)
    if cosine >= SAME and any(foreign_share(*pair) > _MOST_FOREIGN for pair in pairs):
        return SIMILAR + (SAME - SIMILAR) * cosine
    return cosine


def first_of_its_kind(subjects: Sequence[str]) -> list[int]:
    """Returns for each subject the place of the first one that asks the same, which may be it."""
    if not subjects:
        return []
    vectors = np.array(list(map(question_vector, subjects)))
    are_same = (vectors @ vectors.T >= SAME) | np.eye(len(subjects), dtype=bool)
    firsts: list[int] = []
    for at, earliest in enumerate(are_same.argmax(axis=1).tolist()):
        firsts.append(at if earliest == at else firsts[earliest])
    return firsts


def _other_items(subject: str) -> set[str]:
    return {word for word in subject.split() if word.startswith("#") and word != "#"}
