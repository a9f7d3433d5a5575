"""These functions find a stored question by its id, or by another wording of it."""

from collections.abc import Sequence
from typing import NamedTuple

from dialogs.core.turn import Turn
from domain.community.questions.threads import CrowdQuestion
from domain.language.meaning.paraphrases import (
    RELATED,
    SIMILAR,
    NamedQuestion,
    ask_the_same,
    likeness,
)
from domain.store.community import questions

MOST_ITEMS = 3


class QuestionMatch(NamedTuple):
    question: CrowdQuestion
    likeness: float
    is_same: bool
    is_readable: bool

    @property
    def is_similar(self) -> bool:
        """Tells whether it is near enough to be shown, and not only to be named on a button."""
        return self.is_readable and self.likeness >= SIMILAR

    @property
    def has_answers(self) -> bool:
        return self.is_readable and self.question.answers > 0

    @property
    def is_answered(self) -> bool:
        return self.has_answers and self.is_similar


def question_by_id(turn: Turn, id: int) -> CrowdQuestion | None:
    """Returns the question, whoever may read it, unless one of its items is no longer listed."""
    found = questions.find(turn.connection, turn.snapshot.id, turn.person, id, turn.now)
    return found if found and is_listed(turn, found) else None


def readable_question(turn: Turn, id: int) -> CrowdQuestion | None:
    """Returns the question if the person may open it. A second opinion is only its asker's."""
    found = question_by_id(turn, id)
    if found and (found.is_readers if found.is_shortlist else is_readable(turn, found)):
        return found
    return None


def is_readable(turn: Turn, question: CrowdQuestion) -> bool:
    return question.is_public or question.author == turn.person


def is_listed(turn: Turn, question: CrowdQuestion) -> bool:
    return all(id in turn.snapshot.catalogue.positions for id in question.items)


def about_item(turn: Turn, item_id: int) -> list[CrowdQuestion]:
    return questions.about_item(turn.connection, turn.snapshot.id, turn.person, item_id, turn.now)


def best_match(turn: Turn, asked: NamedQuestion, items: Sequence[int]) -> QuestionMatch | None:
    """Returns the nearest stored question about the items at these positions, if any is near.

    The same question goes first. Of similar ones, those with answers do.
    """
    catalogue, matches = turn.snapshot.catalogue, []
    for item in items[:MOST_ITEMS]:
        subject = asked.subject(item, catalogue)
        for stored in about_item(turn, catalogue.items[item].id):
            near = likeness(subject, stored.subject), ask_the_same(subject, stored.subject)
            match = QuestionMatch(stored, *near, is_readable(turn, stored))
            is_related = match.likeness >= RELATED and match.has_answers
            if match.is_same or match.is_similar or is_related:
                matches.append(match)
    return max(
        matches,
        key=lambda one: (
            one.is_same and one.is_readable,
            one.is_answered,
            one.is_same,
            one.likeness,
        ),
        default=None,
    )
