"""This module works out what typed text means during tasks: an answer, a reason or a search."""

from dialogs.core.contributor import CurrentContributor
from dialogs.core.dialog import Dialog
from dialogs.core.long_messages import read_message
from dialogs.core.turn import Turn
from dialogs.questions import answering
from dialogs.tasks import reasons
from dialogs.tasks.state import ENGAGED_SECONDS, DontKnow, GiveAnswer, Task, TaskState, TellUse
from dialogs.tasks.step_types.fact import FactStep
from dialogs.tasks.step_types.shopper_question import OpinionStep
from dialogs.tasks.step_types.vote import VoteStep
from domain.community.reasons.typed_text import is_no_answer, is_surely_a_search, use_told_in
from domain.errors import InputError
from domain.language.meaning.paraphrases import stance_of

_TAP_ONE = "Please tap one of the answers. /find starts a search instead."


def handle(dialog: Dialog[TaskState], text: str) -> None:
    turn, state = dialog.turn, dialog.state
    task = state.task if state.view == "task" else None
    is_taken = _answer(dialog, task, text) if task else _explain_last_score(dialog, text)
    if not (is_taken or turn.main_dialog.take_over(text)):
        turn.not_understood(_TAP_ONE)


def _answer(dialog: Dialog[TaskState], task: Task, text: str) -> bool:
    """Returns whether the text was meant for the step on the screen."""
    turn, step, typed = dialog.turn, task.step, text.lower().rstrip(".!")
    has_not_used = use_told_in(text) is False
    does_not_know = is_no_answer(text) and not (has_not_used and isinstance(step, VoteStep))
    if step.takes_any_text:
        if has_not_used:
            dialog.press(DontKnow())
        elif does_not_know:
            dialog.skip()  # They may well know the item, and only not this about it.
        elif _is_a_search(turn, text):
            return False
        elif refusal := answering.refusal_to_answer(turn, text):
            turn.not_understood(refusal)
        else:
            dialog.press(GiveAnswer(text))
    elif does_not_know:
        dialog.press(DontKnow())
    elif isinstance(step, FactStep):
        return _give_fact(dialog, step, text)
    elif isinstance(step, OpinionStep):
        return _explain_opinion(turn, step, text)
    elif (answer := step.read_answer(typed)) is not None:
        dialog.press(GiveAnswer(answer))
    elif not step.record_free_text(turn, text):
        return isinstance(step, VoteStep) and _explain(dialog, task, step, text)
    return True


def _is_a_search(turn: Turn, text: str) -> bool:
    """What opens with a yes or a no is an answer, whatever follows."""
    wishes = () if stance_of("", text) else read_message(turn, text, turn.snapshot.catalogue).wishes
    return is_surely_a_search(text, wishes, turn.snapshot.definition)


def _give_fact(dialog: Dialog[TaskState], step: FactStep, text: str) -> bool:
    try:
        dialog.press(GiveAnswer(step.read_value(dialog.turn.snapshot, text)))
    except InputError as error:
        if len(text.split()) > 2 and reasons.reads_as_search(dialog.turn, text):
            return False
        dialog.turn.not_understood(str(error))
    return True


def _explain_opinion(turn: Turn, step: OpinionStep, text: str) -> bool:
    """Keeps the words until an item is tapped, since they may well name several."""
    if _is_a_search(turn, text):
        return False
    if reasons.is_courtesy(turn, text):
        turn.not_understood(_TAP_ONE)
    elif refusal := answering.refusal_to_answer(turn, text):
        turn.not_understood(refusal)
    else:
        step.draft = text
    return True


def _explain(dialog: Dialog[TaskState], task: Task, step: VoteStep, text: str) -> bool:
    """In a form, all words are a remark on the item. Elsewhere they may begin a search."""
    turn = dialog.turn
    if (has_used := use_told_in(text)) is not None:
        dialog.press(TellUse(step.item, has_used))
        return True
    score, line = reasons.split_score(step, text)
    if score is None and reasons.is_courtesy(turn, text):
        turn.not_understood(_TAP_ONE)
        return True
    if score is None and task.origin != "form" and reasons.reads_as_search(turn, text):
        return False
    if turn.cached(CurrentContributor).refuse_if_banned() or reasons.refuse(turn, line):
        return True
    if score is None:
        reasons.take_remark(turn, dialog.state, task, line)
    else:
        reasons.keep_draft(dialog.state, step, line)
        dialog.press(GiveAnswer(score))
    return True


def _explain_last_score(dialog: Dialog[TaskState], text: str) -> bool:
    """Takes the line that was asked for, or one that follows a score at once."""
    turn, state = dialog.turn, dialog.state
    if not (state.undo and (step := reasons.scored_step(state.undo))):
        return False
    if (has_used := use_told_in(text)) is not None:
        dialog.press(TellUse(step.item, has_used))
        return True
    if reasons.is_courtesy(turn, text):
        reasons.leave_why(state)
        return True
    is_late = turn.now - turn.conversation.last_event_at > ENGAGED_SECONDS
    is_unasked = state.view != "thanks" or state.undo.reason or is_late
    if state.view != "why" and (is_unasked or reasons.reads_as_search(turn, text)):
        return False
    if not (turn.cached(CurrentContributor).refuse_if_banned() or reasons.refuse(turn, text)):
        reasons.attach(turn, state.undo, text)
        reasons.leave_why(state)
    return True
