"""These steps put a shopper's question or shortlist to a contributor, who answers in words."""

from typing import ClassVar

from dialogs.core.item_names import name_of
from dialogs.core.screens import Block, Button, Card, SmallPrint
from dialogs.core.turn import Turn
from dialogs.questions import answering, finding, wording
from dialogs.tasks import recording
from dialogs.tasks.assigning import TaskRequest
from dialogs.tasks.state import DropReason, GiveAnswer, Task, Undo
from dialogs.tasks.step_types.base import StepAnswer, StepPrompt, TaskStep
from domain.catalogue.definition import Definition
from domain.community.questions.threads import CrowdQuestion
from domain.community.tasks.profile import Profile
from domain.learning.snapshot import Snapshot
from domain.store.community import question_answers, question_offers

_SHOWN_TO = SmallPrint("Shoppers will see what you write, but not who wrote it.")
_SHOWN_TO_THE_ASKER = SmallPrint("The shopper will see what you write, but not who wrote it.")


class QuestionStep(TaskStep, tag="ShopperQuestion"):
    """The person types the answer to a shopper's question about one item."""

    takes_any_text: ClassVar[bool] = True

    question: int
    #: This is the reference to the question's text, or to the wishes of a second opinion.
    words: str = ""
    askers: int = 1

    @classmethod
    def offer(cls, request: TaskRequest) -> Task | None:
        question = answering.next_question(request.turn)
        return Task([step_for(request.turn, question)]) if question else None

    def prompt(self, snapshot: Snapshot, task: Task) -> StepPrompt:
        who = f"{self.askers:,} shoppers ask" if self.askers > 1 else "A shopper asks"
        text = (
            f"{who} about the {name_of(snapshot, self.item)}:\n“{self.words}”\n"
            "If you know, type your answer."
        )
        report = Button("Report this question", f"/question {self.question} reject", "navigate")
        return StepPrompt(text, [[report]], [_SHOWN_TO], "Your answer")

    def profile_keys(self) -> list[tuple[int, str]]:
        return []

    def applies_in(self, definition: Definition) -> bool:
        return True

    def read_answer(self, text: str) -> StepAnswer:
        return None

    def record(
        self, turn: Turn, task: Task, answer: StepAnswer, seconds: float | None, undo: Undo
    ) -> None:
        if self._store(turn, str(answer), undo):
            recording.reward(turn, task, undo, self.reward_key)

    def record_no_answer(self, turn: Turn, undo: Undo) -> None:
        question_offers.release(turn.connection, self.question, turn.person)

    def put_off(self, turn: Turn) -> None:
        question_offers.withdraw(turn.connection, self.question, turn.person)

    def unknown_items(self, profile: Profile) -> list[int]:
        return [self.item]

    def take_back(self, turn: Turn, undo: Undo) -> None:
        if undo.row_ids:
            here = (turn.connection, turn.snapshot.id)
            question_answers.retract(*here, self.question, turn.person, turn.now)
        recording.take_back_reward(turn, undo, self.reward_key)

    @property
    def reward_key(self) -> str:
        return f"question {self.question}"

    def _store(self, turn: Turn, text: str, undo: Undo) -> bool:
        question = finding.question_by_id(turn, self.question)
        if question is None:
            undo.confirmation = "That question has just been withdrawn"
            return False
        id, status = answering.answer(
            turn, question, text, self.item if question.is_shortlist else None
        )
        undo.row_ids = [id]
        is_public = status == "public"
        undo.confirmation = "Answer sent" if is_public else "It is sent once the owner has read it"
        return True


class OpinionStep(QuestionStep, tag="SecondOpinion"):
    """The person picks one of a shopper's shortlist, and then says why."""

    takes_any_text: ClassVar[bool] = False

    among: tuple[int, ...] = ()
    #: This reason was typed before the pick.
    draft: str = ""

    @property
    def must_resume(self) -> bool:
        return bool(self.draft)

    @classmethod
    def offer(cls, request: TaskRequest) -> Task | None:
        return None  # `QuestionStep` offers both kinds, since they compete for the same people.

    def prompt(self, snapshot: Snapshot, task: Task) -> StepPrompt:
        rows = [[Button(name_of(snapshot, id), GiveAnswer(id), "answer")] for id in self.among]
        text = (
            f"A shopper asks for a second opinion, and wants: {self.words}.\nWhich would you take?"
        )
        blocks: list[Block] = []
        if self.draft:
            text += " Tap it, and your reason goes with it."
            blocks = [Card("Your reason", text=self.draft), _SHOWN_TO_THE_ASKER]
            rows.append([Button("Drop my reason", DropReason())])
        return StepPrompt(text, rows, blocks, names_several_items=True)

    def record(
        self, turn: Turn, task: Task, answer: StepAnswer, seconds: float | None, undo: Undo
    ) -> None:
        assert isinstance(answer, int)
        reason = ReasonStep(answer, self.question, self.words)
        if self.draft:
            reason.record(turn, task, self.draft, seconds, undo)
        else:
            task.steps = [*task.steps, reason]

    def unknown_items(self, profile: Profile) -> list[int]:
        return profile.unfamiliar(self.among)


class ReasonStep(QuestionStep, tag="OpinionReason"):
    """The person says why they have picked the item."""

    @classmethod
    def offer(cls, request: TaskRequest) -> Task | None:
        return None

    def prompt(self, snapshot: Snapshot, task: Task) -> StepPrompt:
        text = f"Why the {name_of(snapshot, self.item)}? Type a line for the shopper."
        return StepPrompt(text, [], [_SHOWN_TO_THE_ASKER], "Your reason")

    def record_no_answer(self, turn: Turn, undo: Undo) -> None:
        """A skip passes the bare pick on, unless it would need a review, which has no text."""
        super().record_no_answer(turn, undo)
        if not undo.unknown and answering.status_of_new_text(turn) == "public":
            self._store(turn, "", undo)


def step_for(turn: Turn, question: CrowdQuestion) -> QuestionStep:
    shown = (question.items[0], question.id, wording.words_of(turn, question), question.askers)
    return OpinionStep(*shown, question.items) if question.is_shortlist else QuestionStep(*shown)
