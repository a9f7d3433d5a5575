"""This module finds what shoppers keep asking, about whichever item."""

from collections import defaultdict
from collections.abc import Callable, Iterable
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
    questions: Iterable[CrowdQuestion], kinds_of: Callable[[list[str]], list[int]]
) -> list[FrequentQuestion]:
    """Groups those that ask the same, the most asked first, without those that are attributes."""
    groups, ordered = defaultdict(list), sorted(questions, key=lambda one: -one.askers)
    for question, kind in zip(ordered, kinds_of([one.subject for one in ordered]), strict=True):
        groups[kind].append(question)
    left = (group for group in groups.values() if not any(one.attribute for one in group))
    return sorted(map(FrequentQuestion, left), key=lambda one: -one.askers)
