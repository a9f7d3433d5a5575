"""This module finds what shoppers keep asking, about whichever item."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterable
from typing import NamedTuple

from domain.community.questions.threads import CrowdQuestion


class FrequentQuestion(NamedTuple):
    """These ask the same about one item or several. The most asked is first."""

    questions: list[CrowdQuestion]

    @property
    def askers(self) -> int:
        return sum(question.askers for question in self.questions)

    @property
    def ids(self) -> list[int]:
        return [question.id for question in self.questions]


def frequent_questions(
    questions: Iterable[CrowdQuestion], gist: Callable[[str], Hashable]
) -> list[FrequentQuestion]:
    """Groups questions by their gist, the most asked first, without those that are attributes."""
    groups = defaultdict(list)
    for question in sorted(questions, key=lambda one: -one.askers):
        groups[gist(question.subject) or question.id].append(question)
    left = (group for group in groups.values() if not any(one.attribute for one in group))
    return sorted(map(FrequentQuestion, left), key=lambda one: -one.askers)
