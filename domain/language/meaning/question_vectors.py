"""This module gives a question a vector, which is near those of its other wordings.

The vector is a weighted sum over the question's terms, which are its words and pairs of words.
Each term has its word's general vector, and what training/question_vectors.py has learned for it.
"""

import math
from functools import cache, lru_cache
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from domain.language.rules.english import DATA
from domain.language.rules.vectors import word_vector
from domain.language.rules.words import root

Matrix = NDArray[np.float32]

WEIGHTS = DATA / "question_vectors.npz"
MOST_WORDS = 60
#: The learned vectors are stored as small integers, which are this many times too large.
SCALE = 64
#: This share of two questions' nearness comes from the terms that only one of them has.
_DIFFERENCE = 0.4


class Terms(NamedTuple):
    """These are a question's terms, with a general vector for each. A pair's is zero."""

    names: list[str]
    general: Matrix


def terms_of(subject: str) -> Terms:
    words = [word for word in subject.split() if word.isalnum()][:MOST_WORDS] or [""]
    roots = list(map(root, words))
    pairs = [f"{first}+{second}" for first, second in pairwise(roots)]
    spelled = [word if word.isalpha() else "" for word in words] + [""] * len(pairs)
    return Terms(roots + pairs, np.array(list(map(word_vector, spelled))))


class QuestionEncoder:
    def __init__(self, path: Path) -> None:
        with np.load(path) as stored:
            names = stored["terms"].tobytes().decode().split()
            #: Row 0 is zero, and stands for every term that was not learned.
            self._rows = {name: row for row, name in enumerate(names, 1)}
            self._learned, self._projection = stored["learned"], stored["projection"]

    def weighted_terms(self, subject: str) -> Matrix:
        """Returns a row for each term. Its last learned component says how much it counts."""
        names, general = terms_of(subject)
        learned = self._learned[[self._rows.get(name, 0) for name in names]] / np.float32(SCALE)
        terms = general @ self._projection + learned
        weighted: Matrix = (1 + np.tanh(terms[:, -1:])) * terms[:, :-1]
        return weighted

    def encode(self, subject: str) -> Matrix:
        """Returns a unit vector."""
        total: Matrix = self.weighted_terms(subject).sum(axis=0)
        return total / max(np.linalg.norm(total), np.float32(1e-6))


@cache
def _encoder() -> QuestionEncoder:
    return QuestionEncoder(WEIGHTS)


@lru_cache(maxsize=4_096)
def _weighted_terms(subject: str) -> tuple[list[str], Matrix]:
    return terms_of(subject).names, _encoder().weighted_terms(subject)


def nearness(subject: str, other: str) -> float:
    """Returns the cosine of two questions, mixed with that of the terms in which they differ.

    A strong word that both have, such as "overheat", would hide that the rest is unlike.
    """
    (names, terms), (other_names, other_terms) = map(_weighted_terms, (subject, other))
    whole = _cosine(terms, other_terms)
    own = terms[[name not in other_names for name in names]]
    others = other_terms[[name not in names for name in other_names]]
    rest = _cosine(own, others) if len(own) and len(others) else whole
    return (1 - _DIFFERENCE) * whole + _DIFFERENCE * rest


def _cosine(terms: Matrix, others: Matrix) -> float:
    first, second = terms.sum(axis=0), others.sum(axis=0)
    return float(first @ second) / max(math.sqrt((first @ first) * (second @ second)), 1e-6)
