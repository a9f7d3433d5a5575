"""This module gives a question a vector, which is near those of its other wordings.

The vector is a weighted sum over the question's terms, which are its words and pairs of words.
Each term has its word's general vector, and what training/question_vectors.py has learned for it.
"""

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

    def encode(self, subject: str) -> Matrix:
        """Returns a unit vector. A term's last component says how much the term counts."""
        names, general = terms_of(subject)
        learned = self._learned[[self._rows.get(name, 0) for name in names]] / np.float32(SCALE)
        terms = general @ self._projection + learned
        total: Matrix = (1 + np.tanh(terms[:, -1])) @ terms[:, :-1]
        return total / max(np.linalg.norm(total), np.float32(1e-6))


@cache
def _encoder() -> QuestionEncoder:
    return QuestionEncoder(WEIGHTS)


@lru_cache(maxsize=4_096)
def question_vector(subject: str) -> Matrix:
    return _encoder().encode(subject)
