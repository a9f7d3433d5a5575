"""A source gives groups their questions of the day, and stores what the answers teach."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, Protocol

from dialogs.core.contributor import CurrentContributor
from dialogs.core.item_names import name_of
from dialogs.core.turn import Turn
from dialogs.groups.turn import GroupTurn
from dialogs.questions import answering, finding
from dialogs.tasks import questions, recording
from dialogs.tasks.state import Task, Undo
from dialogs.tasks.step_types.shopper_question import QuestionStep
from dialogs.tasks.step_types.vote import VoteStep
from domain.community.questions import routing
from domain.community.questions.threads import CrowdQuestion
from domain.community.questions.yes_or_no import YES_OR_NO, is_yes_or_no
from domain.community.quotes import Quote
from domain.community.tasks.profile import Profile
from domain.community.tasks.routing import Router
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import topics_of
from domain.store.community import questions as crowd_questions
from domain.store.community.forum import NOBODY
from domain.store.db.database import Connection
from domain.store.groups.questions import MemberAnswer
from domain.store.learning import votes

#: While there are others, an item and a topic come again only after this many questions.
RESTING_ITEMS, RESTING_TOPICS = 14, 3
MOST_OFFERS_SEEN = 500


class DailyPrompt(NamedTuple):
    text: str
    #: Each of these is a button. They are stored, so none may be a person's words.
    labels: list[str]
    #: These words of a person follow the text.
    quote: Quote | None = None


class QuestionSource(Protocol):
    """A source names each of its questions by a subject, which is a short text of its choice."""

    def choose(self, turn: GroupTurn, snapshot: Snapshot, asked: Sequence[str]) -> str | None:
        """Returns a subject, or None if it has none. `asked` has earlier ones, the latest first."""

    def prompt(
        self, connection: Connection, snapshot: Snapshot, subject: str
    ) -> DailyPrompt | None:
        """Returns the question, or None if it no longer exists."""

    def record(
        self, turn: Turn, subject: str, label: str, earlier: MemberAnswer | None
    ) -> int | None:
        """Stores a member's answer in place of any earlier one. Returns its vote's id, if any."""


class OpenTasks:
    """This asks about the cell that the router would give to someone it knows nothing of."""

    def choose(self, turn: GroupTurn, snapshot: Snapshot, asked: Sequence[str]) -> str | None:
        if not snapshot.knowledge:
            return None
        steps, profile = list(map(_step, asked)), Profile()
        for step in steps:
            profile.mark_asked(step.item, step.topic)
        agenda = turn.manager.snapshots.agenda(turn.connection, snapshot, turn.now)
        router = Router(agenda, turn.now)
        items = {step.item for step in steps[:RESTING_ITEMS]}
        topics = {step.topic for step in steps[:RESTING_TOPICS]}
        cells = [
            (snapshot.items[offer.item].id, agenda.keys[offer.row])
            for offer in islice(router.offers(profile), MOST_OFFERS_SEEN)
        ]
        best = min(cells, key=lambda cell: (cell[0] in items, cell[1] in topics), default=None)
        return f"{best[0]} {best[1]}" if best else None

    def prompt(
        self, connection: Connection, snapshot: Snapshot, subject: str
    ) -> DailyPrompt | None:
        step = _step(subject)
        is_a_topic = any(topic.key == step.topic for topic in topics_of(snapshot.definition))
        if not (is_a_topic and step.item in snapshot.catalogue.positions):
            return None
        text = questions.ask_text(snapshot, step.item, step.topic)
        return DailyPrompt(text, list(_answers(snapshot, step)))

    def record(
        self, turn: Turn, subject: str, label: str, earlier: MemberAnswer | None
    ) -> int | None:
        step = _step(subject)
        answer = _answers(turn.snapshot, step)[label]
        if earlier is None:
            # Nobody knows when a member began to read, so the answer has no time.
            return recording.record_answer(turn, Task([step], "push"), answer, None).vote_id
        if earlier.vote_id is not None:
            votes.take_back(turn.connection, earlier.vote_id)
        return turn.cached(CurrentContributor).add_vote(step.item, step.topic, answer, None, "task")


class ShoppersQuestions:
    """This puts a shopper's public yes-or-no question. A tap is an answer like any typed one."""

    def choose(self, turn: GroupTurn, snapshot: Snapshot, asked: Sequence[str]) -> str | None:
        found = crowd_questions.open_to(turn.connection, snapshot.id, NOBODY, turn.now)
        fitting = [
            one
            for one in routing.with_room(found, snapshot.catalogue)
            if str(one.id) not in asked and _takes_yes_or_no(one)
        ]
        best = max(fitting, key=lambda one: routing.importance(one, turn.now), default=None)
        return str(best.id) if best else None

    def prompt(
        self, connection: Connection, snapshot: Snapshot, subject: str
    ) -> DailyPrompt | None:
        # The time only counts leases, which play no part here.
        found = crowd_questions.find(connection, snapshot.id, NOBODY, int(subject), now=0)
        if not (found and found.is_public and _takes_yes_or_no(found)):
            return None
        if found.items[0] not in snapshot.catalogue.positions:
            return None
        text = f"A shopper asks about the {name_of(snapshot, found.items[0])}:"
        return DailyPrompt(text, list(YES_OR_NO), Quote(found.author, found.text))

    def record(
        self, turn: Turn, subject: str, label: str, earlier: MemberAnswer | None
    ) -> int | None:
        question = finding.question_by_id(turn, int(subject))
        assert question
        if answering.answer_with_tap(turn, question, label):
            step = QuestionStep(question.items[0], question.id)
            task = Task([step], "push")
            recording.reward(turn, task, Undo(task), step.reward_key)
        return None


#: The first of these that has a question gives it. Questions store the names, so they never change.
SOURCES: dict[str, QuestionSource] = {"shopper": ShoppersQuestions(), "task": OpenTasks()}


def _takes_yes_or_no(question: CrowdQuestion) -> bool:
    return not question.is_shortlist and is_yes_or_no(question.text)


def _step(subject: str) -> VoteStep:
    item, _, topic = subject.partition(" ")
    return VoteStep(int(item), topic)


def _answers(snapshot: Snapshot, step: VoteStep) -> dict[str, float | str]:
    """Returns the answers by their labels. A score has its word, so that it needs no legend."""
    return {
        label if isinstance(answer, str) else questions.SCORES[answer]: answer
        for answer, label in questions.answer_labels(snapshot, step.topic).items()
    }
