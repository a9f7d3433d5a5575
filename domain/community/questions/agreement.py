"""This module sorts a question's answers into those that say the same."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from domain.community.questions.threads import CrowdAnswer


class Agreement(NamedTuple):
    """These answers say the same. The most helpful is first."""

    answers: list[CrowdAnswer]

    @property
    def people(self) -> int:
        return len({answer.source for answer in self.answers})

    @property
    def latest_at(self) -> float:
        return max(answer.at for answer in self.answers)


def agreements(
    answers: Sequence[CrowdAnswer], are_alike: Callable[[str, str], bool]
) -> list[Agreement]:
    """Groups answers by their pick, their yes or no, or else their words, the largest first."""

    def agree(one: CrowdAnswer, other: CrowdAnswer) -> bool:
        if one.item_id or other.item_id:
            return one.item_id == other.item_id
        if one.stance or other.stance:
            return one.stance == other.stance
        return are_alike(one.text, other.text)

    groups: list[Agreement] = []
    for answer in sorted(
        answers, key=lambda one: (one.unhelpful - one.helped, not one.text, -one.at)
    ):
        if same := next((group for group in groups if agree(group.answers[0], answer)), None):
            same.answers.append(answer)
        else:
            groups.append(Agreement([answer]))
    return sorted(groups, key=lambda group: -group.people)
