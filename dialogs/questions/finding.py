"""These functions find a stored question by its id, or by another wording of it."""

from collections.abc import Sequence
from typing import NamedTuple

from dialogs.core.turn import Turn
from domain.community.questions.threads import CrowdQuestion
from domain.language.meaning.paraphrases import RELATED, SAME, SIMILAR, NamedQuestion, likeness
from domain.store.community import questions

MOST_ITEMS = 3


class QuestionMatch(NamedTuple):
    question: CrowdQuestion
    likeness: float
    is_readable: bool

    @property
    def is_same(self) -> bool:
        return self.likeness >= SAME

    @property
    def has_answers(self) -> bool:
        return self.is_readable and self.question.answers > 0

    @property
    def is_answered(self) -> bool:
        """Tells whether it is near enough to show its answers, and not only its wording."""
        return self.has_answers and self.likeness >= SIMILAR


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

    The nearest of the same questions goes first. Of similar ones, those with answers do.
    """
    catalogue, matches = turn.snapshot.catalogue, []
    for item in items[:MOST_ITEMS]:
        subject = asked.subject(item, catalogue)
        for stored in about_item(turn, catalogue.items[item].id):
            match = QuestionMatch(
                stored, likeness(subject, stored.subject), is_readable(turn, stored)
            )
            if match.is_same or (match.likeness >= RELATED and match.has_answers):
                matches.append(match)
    return max(
        matches,
        key=lambda one: (
            one.is_same and one.is_readable,
            one.likeness if one.is_same and one.is_readable else 0,
            one.is_answered,
            one.is_same,
            one.likeness,
        ),
        default=None,
    )
