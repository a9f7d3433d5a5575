"""`TaskDialog` leads a person through micro-tasks, the full form and the rating flow."""

import math
from typing import ClassVar

from dialogs.core.contributor import CurrentContributor
from dialogs.core.dialog import Dialog
from dialogs.core.item_names import items_called
from dialogs.core.screens import Button, Screen
from dialogs.core.turn import Turn
from dialogs.questions import answering
from dialogs.tasks import forms, reason_screens, reasons, recording, screens, typed_answers
from dialogs.tasks.assigning import TaskRequest
from dialogs.tasks.state import (
    ENGAGED_SECONDS,
    DisputeCheck,
    DontKnow,
    DropReason,
    GiveAnswer,
    SayWhy,
    Task,
    TaskAction,
    TaskState,
    TellUse,
    Undo,
    state_type,
)
from dialogs.tasks.step_types.base import StepAnswer, TaskStep
from dialogs.tasks.step_types.check import CheckStep, dispute_check
from dialogs.tasks.step_types.fact import FactStep, next_fact
from dialogs.tasks.step_types.pick import PickStep
from dialogs.tasks.step_types.rating import RatingStep
from dialogs.tasks.step_types.shopper_question import (
    OpinionStep,
    QuestionStep,
    ReasonStep,
    step_for,
)
from dialogs.tasks.step_types.vote import VoteStep
from dialogs.trust.verification import VerificationDialog
from domain.community import points
from domain.community.questions.routing import KNOWS
from domain.community.tasks.answers import should_challenge
from domain.community.tasks.item_to_rate import FLOW_LENGTH, prepare_rating
from domain.community.tasks.routing import SAME_ITEM_RUN, TASK_LEASE_SECONDS
from domain.community.tasks.stopping import prepare_stopping
from domain.community.trust.integrity import HASTY_SECONDS, SAME_ANSWER_RUN
from domain.learning.snapshot import Snapshot
from domain.store.tasks import assignments
from domain.store.trust import integrity
from domain.text.wording import spelled


class TaskDialog(Dialog[TaskState]):
    name = "contribute"  # Conversations store this name, so it stays.
    #: These are asked for a task in this order, and the first that has one gives it.
    step_types: ClassVar[list[type[TaskStep]]] = [
        *(QuestionStep, OpinionStep, ReasonStep, FactStep),
        *(RatingStep, CheckStep, PickStep, VoteStep),
    ]
    State = state_type(step_types)
    per_recommender = True
    Action = TaskAction
    commands: ClassVar = {
        "task": "Answer a quick question",
        "review": "Review one that you know",
        "rate": f"Rate {spelled(FLOW_LENGTH)}, for shoppers with your taste",
    }

    def __init__(self, turn: Turn, state: TaskState) -> None:
        super().__init__(turn, state.valid_in(turn.snapshot.definition))
        self.contributor = turn.cached(CurrentContributor)

    @classmethod
    def prepare(cls, snapshot: Snapshot) -> None:
        prepare_rating(snapshot)
        prepare_stopping()

    def screen(self) -> Screen:
        snapshot, state = self.turn.snapshot, self.state
        profile = self.contributor.participation.profile
        if state.view == "why" and (step := reasons.scored_step(state.undo)):
            return reason_screens.why_screen(snapshot, step)
        if state.view == "task" and state.task:
            return screens.task_screen(snapshot, state, state.task, profile)
        if state.view == "naming":
            return screens.naming_screen(snapshot, state.candidates)
        if state.view == "thanks":
            return screens.thanks_screen(state, self.contributor.is_guest, profile)
        return screens.nothing_screen(snapshot, state)

    def entries(self) -> list[Button]:
        turn = self.turn
        has_tasks = turn.snapshot.knowledge or answering.open_questions(turn) or next_fact(turn)
        command = "/task" if has_tasks else "/rate"
        resume = forms.resume_buttons(self.turn.snapshot, self.state)
        return [Button("Help other shoppers", command), *resume]

    def help(self) -> str:
        return (
            "Answer from what you know, and say so when you do not. A new score or choice earns a "
            f"point at once, and {points.FOR_AGREEING} more when others turn out to agree. "
            "Picking the best of several earns through the score that follows. "
            "Type a line of why before you tap, and shoppers see it with your score."
        )

    @property
    def is_in_form(self) -> bool:
        """Tells whether the screen is a question of a review or rating that the person opened."""
        task = self.state.task if self.state.view == "task" else None
        return task is not None and task.origin not in ("asked", "push")

    @property
    def awaits_tap_on_push(self) -> bool:
        """Tells whether the screen is a push, or the thanks for one, and asks for no words."""
        state = self.state
        if state.view == "task" and state.task:
            return state.task.origin == "push" and not state.task.step.takes_any_text
        return state.view == "thanks" and bool(state.undo and state.undo.task.origin == "push")

    def is_engaged(self, idle_seconds: float) -> bool:
        return self.state.view in ("task", "naming") and idle_seconds < ENGAGED_SECONDS

    def command(self, name: str, argument: str) -> None:
        if self.contributor.refuse_if_banned():
            return
        if self.contributor.record.needs_captcha_to_begin(is_rating=name == "rate"):
            self.turn.open(VerificationDialog).require(then=f"/{name} {argument[:80]}")
            return
        self.turn.enter(TaskDialog)
        self.close_undo()
        task = self.state.task
        if name == "review":
            self._review(argument)
        elif name == "rate":
            self._rate(argument)
        elif task and self._may_resume(task):
            self.state.view = "task"
        else:
            self._drop_task()
            self._show_next_task()

    def push(self, task: Task, offers_settings: bool) -> None:
        """Shows a task that the person did not ask for, in place of any that they had."""
        self.turn.enter(TaskDialog)
        self.close_undo()
        self._drop_task(was_ignored=True)
        self.state.offers_settings = offers_settings
        self._present(task)

    def press(self, action: TaskAction) -> None:
        if isinstance(action, DisputeCheck):
            self.state.disputable = None
            dispute_check(self.turn, action.check)
        elif isinstance(action, TellUse | SayWhy | DropReason):
            reasons.press(self.turn, self.state, action)
        elif (task := self.state.task) is None:
            self.turn.notify("The questions have just been changed, so that one is gone.")
        elif isinstance(action, GiveAnswer) and not task.step.takes(
            action.answer, self.turn.snapshot
        ):
            self.turn.notify("The answers have just been changed. Please choose again.")
        elif self.contributor.refuse_if_banned():
            self.cancel()
        else:
            self.close_undo()
            if isinstance(action, DontKnow):
                self._advance(recording.record_unknown(self.turn, task), to_the_end=True)
            else:
                self._answer(task, action.answer)

    def handle_text(self, text: str) -> None:
        if self.state.view == "naming":
            self._review(text)
        else:
            typed_answers.handle(self, " ".join(text.split()))

    def back(self) -> None:
        state, undo = self.state, self.state.undo
        if state.view == "why":
            reasons.leave_why(state)
            return
        if undo is None:
            self.cancel()
            return
        if undo.reason and (step := reasons.scored_step(undo)):
            reasons.keep_draft(state, step, undo.reason)
        recording.take_back(self.turn, undo)
        if state.task and state.task.at == 0 and state.task.steps != undo.task.steps:
            state.waiting = state.task
        state.undo = None
        self._present(undo.task)
        # The question has been read already, so a quick second tap is no haste.
        undo.task.shown_at -= HASTY_SECONDS

    def skip(self) -> None:
        task = self.state.task
        if task and self.state.view == "task":
            self.close_undo()
            self._advance(recording.record_skip(self.turn, task))
        else:
            super().skip()

    def cancel(self) -> None:
        self.close_undo()
        if self.state.task:
            recording.note_response(self.turn)
        self._drop_task()
        self.turn.go_home()

    def forget_items(self) -> None:
        self._drop_task()
        self.state.undo, self.state.candidates, self.state.view = None, [], "thanks"

    def close_undo(self) -> None:
        """Makes the last tap final. Only then is a check's result told, so it cannot be retaken."""
        reasons.leave_why(self.state)
        undo, self.state.undo, self.state.use_told = self.state.undo, None, None
        if undo:
            self.state.disputable = undo.task.step.make_final(self.turn, undo)

    def _may_resume(self, task: Task) -> bool:
        """A task that is still leased is shown again, unless shoppers wait for an answer."""
        if task.step.must_resume:
            return True
        is_leased = bool(task.leases) and self.turn.now - task.shown_at < TASK_LEASE_SECONDS
        turn = self.turn
        return is_leased and not (
            task.at == 0 and (answering.open_questions(turn) or next_fact(turn))
        )

    def _answer(self, task: Task, answer: StepAnswer) -> None:
        seconds: float | None = round(max(self.turn.now - task.shown_at, 0), 2)
        if task.origin == "push" and task.at == 0 and seconds and seconds >= HASTY_SECONDS:
            seconds = None  # Nobody knows when a push was opened.
        self.state.recent = [*self.state.recent[1 - SAME_ANSWER_RUN :], (seconds, str(answer))]
        undo = recording.record_answer(self.turn, task, answer, seconds)
        reasons.attach_draft(self.turn, self.state, undo)
        self._advance(undo)

    def _advance(self, undo: Undo, to_the_end: bool = False) -> None:
        state, task = self.state, self.state.task
        assert task
        state.undo = undo
        recording.note_response(self.turn)
        if task.at + 1 < len(task.steps) and not to_the_end:
            task.at += 1
            self._present(task)
        else:
            self._finish(task, undo)

    def _finish(self, task: Task, undo: Undo) -> None:
        """Ends the task, and goes on to a CAPTCHA, the next task or the thanks."""
        turn, state = self.turn, self.state
        assignments.release(turn.connection, task.leases)
        state.task, state.view = None, "thanks"
        state.last_items = [*state.last_items[1 - SAME_ITEM_RUN :], task.steps[0].item]
        self._challenge_if_bot_like(after_a_check=undo.check_id is not None)
        is_rating = task.origin in ("detail", "flow")
        if task.origin == "flow" and task.new_answers < FLOW_LENGTH:
            self._show_next_rating(task.new_answers)
        # A guest may go on rating, and is offered the CAPTCHA once.
        if self.contributor.record.needs_captcha_to_go_on(
            is_rating, has_rated=bool(undo.rating_id), was_offered=state.offered_captcha
        ):
            state.offered_captcha = True
            then = "/rate" if state.task else "/resume" if is_rating else "/task"
            turn.open(VerificationDialog).require(then, otherwise=then if is_rating else "/start")
        elif not is_rating and (task.origin == "asked" or state.waiting):
            self._show_next_task()
        elif task.origin == "push" and (question := answering.next_question(turn, KNOWS)):
            # It would otherwise wait for the next push, though the person is here now.
            self._present(Task([step_for(turn, question)], "push"))

    def _show_next_task(self) -> None:
        task, self.state.waiting = self.state.waiting, None
        task = task or self._new_task()
        if task:
            self._present(task)
        else:
            self.state.view = "nothing"

    def _new_task(self) -> Task | None:
        request = TaskRequest(self.turn, self.state)
        return next(filter(None, (step_type.offer(request) for step_type in self.step_types)), None)

    def _present(self, task: Task) -> None:
        self.state.task, self.state.view, task.shown_at = task, "task", self.turn.now
        for item, key in task.step.profile_keys():
            self.contributor.profile.mark_asked(item, key)

    def _drop_task(self, was_ignored: bool = False) -> None:
        forms.keep_place(self.state)
        for task in filter(None, (self.state.task, self.state.waiting)):
            assignments.release(self.turn.connection, task.leases)
            if not was_ignored:
                task.step.put_off(self.turn)
        self.state.task = self.state.waiting = None

    def _challenge_if_bot_like(self, after_a_check: bool) -> None:
        record = self.contributor.record
        if should_challenge(record.role, record.integrity, self.state.recent, after_a_check):
            record.challenged, self.state.recent = True, []
            integrity.reassess(self.turn.connection, record)

    def _review(self, name: str) -> None:
        """Opens the full form for the named item, or asks which item is meant."""
        snapshot, profile = self.turn.snapshot, self.contributor.profile
        matches, self.state.candidates = items_called(self.turn, name) if name else ([], [])
        if not snapshot.knowledge:
            self.state.view = "nothing"
        elif not name and self.state.task and self.state.task.origin == "form":
            self.turn.notify("Here is your open review. /review with a name begins another.")
            self._present(self.state.task)
        elif matches:
            self._drop_task()
            if profile.follow_ups.pop(matches[0], math.inf) <= self.turn.now:
                self.contributor.tell_use(matches[0], True)  # They bought it some weeks ago.
            profile.self_chosen.add(matches[0])
            self._present(forms.open_form(snapshot, self.state, matches[0]))
        else:
            self.state.view = "naming"
            known = sorted(profile.known & snapshot.catalogue.positions.keys())
            offered = dict.fromkeys([*forms.unfinished(snapshot, self.state), *known])
            self.state.candidates = self.state.candidates or list(offered)[:6]

    def _rate(self, name: str) -> None:
        """Asks for a rating of the named item, or else starts or resumes the rating flow."""
        task = self.state.task
        if name and (named := items_called(self.turn, name)[0]):
            self._drop_task()
            self.contributor.profile.self_chosen.add(named[0])
            self._present(Task([RatingStep(named[0])], "detail"))
        elif task and task.origin == "flow":
            self._present(task)
        else:
            self._drop_task()
            self.state.view = "nothing"
            self._show_next_rating(0)

    def _show_next_rating(self, rated_so_far: int) -> None:
        task, self.state.waiting = self.state.waiting, None
        if task := task or RatingStep.next_in_flow(self.turn):
            task.new_answers = rated_so_far
            self._present(task)
