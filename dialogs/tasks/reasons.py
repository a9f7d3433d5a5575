"""These functions take the line of why for a score, and whether its author has used the item.

A line that is typed below a question is a draft until the score is given.
"""

import re

from dialogs.core.contributor import CurrentContributor
from dialogs.core.long_messages import read_message
from dialogs.core.turn import Turn
from dialogs.questions import answering
from dialogs.tasks.state import DropReason, SayWhy, Task, TaskState, TellUse, Undo
from dialogs.tasks.step_types.base import StepAnswer
from dialogs.tasks.step_types.shopper_question import OpinionStep
from dialogs.tasks.step_types.vote import VoteStep
from domain.catalogue.criteria import Criterion
from domain.community.reasons.quoting import MOST_REASONS_A_DAY, refusal_of_reason, wished_topics
from domain.community.reasons.typed_text import is_search
from domain.durations import DAY
from domain.language.reader import read
from domain.language.tagging.labels import Act
from domain.learning.votes.topics import Topic
from domain.store.community import news, reasons
from domain.store.learning import votes
from domain.text.wording import mid_sentence

MOST_DRAFTS, LONGEST_COURTESY = 20, 5
_COURTESIES = {Act.HELLO, Act.THANKS, Act.BYE, Act.OK, Act.LATER, Act.ANY, Act.HELP}
_SCORE_THEN_WORDS = re.compile(r"([\w -]{1,12}?%?)(?:[,:;.!]| [-–—]) +(.+)")


def scored_step(undo: Undo | None) -> VoteStep | None:
    """Returns the step that the last tap has scored, if it scored one."""
    step = undo.task.step if undo and undo.vote_id is not None else None
    return step if isinstance(step, VoteStep) else None


def draft_key(step: VoteStep) -> str:
    return f"{step.item} {step.topic}"


def reads_as_search(turn: Turn, text: str) -> bool:
    reading = read_message(turn, text, turn.snapshot.catalogue)
    return is_search(text, reading.wishes, not reading.ignored, turn.snapshot.definition)


def is_courtesy(turn: Turn, text: str) -> bool:
    """Tells whether the text only greets, thanks or agrees, which no shopper should be quoted."""
    if len(text.split()) > LONGEST_COURTESY:
        return False
    acts = {request.act for request in read(text, turn.snapshot.catalogue).requests}
    return bool(acts) and acts <= _COURTESIES


def split_score(step: VoteStep, text: str) -> tuple[StepAnswer, str]:
    """Reads "75%, locks on fast" as a score and a line. A score in words stays in its line."""
    found = _SCORE_THEN_WORDS.fullmatch(text)
    if not found or (answer := step.read_answer(found[1].lower())) is None:
        return None, text
    return answer, found[2] if found[1][0].isdigit() else text


def refuse(turn: Turn, text: str) -> bool:
    """Returns True, and tells the person why, if the text cannot be their reason."""
    refusal = refusal_of_reason(text)
    if reasons.count_since(turn.connection, turn.person, turn.now - DAY) >= MOST_REASONS_A_DAY:
        refusal = f"{MOST_REASONS_A_DAY} reasons a day are the most. Your scores still count."
    if refusal:
        turn.not_understood(refusal)
    return bool(refusal)


def keep_draft(state: TaskState, step: VoteStep, text: str) -> None:
    state.drafts.pop(draft_key(step), None)
    state.drafts = dict([*state.drafts.items(), (draft_key(step), text)][-MOST_DRAFTS:])


def take_remark(turn: Turn, state: TaskState, task: Task, text: str) -> None:
    """Keeps a line for the question on the screen, or in a form for the topic that it names."""
    assert isinstance(task.step, VoteStep)
    step = _step_named(turn, task.step, text) if task.origin == "form" else task.step
    topic = Topic.from_key(step.topic)
    about = mid_sentence(topic.label(turn.snapshot.definition))
    is_behind = step in task.steps[: task.at]
    vote = is_behind and votes.latest_on(turn.connection, turn.person, step.item, topic)
    if vote and (outcome := _store(turn, step, vote, text)):
        turn.notify(f"I take that as your reason on {about}. {outcome}.")
    elif is_behind:
        keep_draft(state, task.step, text)
    else:
        keep_draft(state, step, text)
        if step != task.step:
            turn.notify(f"I will keep that as your reason on {about}, which comes later.")


def press(turn: Turn, state: TaskState, action: TellUse | SayWhy | DropReason) -> None:
    step = state.task.step if state.task and state.view == "task" else None
    if isinstance(action, TellUse):
        turn.cached(CurrentContributor).tell_use(action.item, action.has_used)
        state.use_told = action.item
    elif isinstance(action, SayWhy):
        if state.undo and scored_step(state.undo):
            if isinstance(step, VoteStep) and draft_key(step) in state.drafts:
                attach(turn, state.undo, state.drafts.pop(draft_key(step)))
            else:
                state.view = "why"
    elif isinstance(step, OpinionStep):
        step.draft = ""
    else:
        if isinstance(step, VoteStep):
            text = state.drafts.pop(draft_key(step), "")
        else:
            text = _detach(turn, state.undo) if state.undo else ""
        if action.as_search and text:
            turn.main_dialog.begin_with(text)


def leave_why(state: TaskState) -> None:
    if state.view == "why":
        state.view = "task" if state.task else "thanks"


def attach_draft(turn: Turn, state: TaskState, undo: Undo) -> None:
    if (step := scored_step(undo)) and (text := state.drafts.pop(draft_key(step), "")):
        attach(turn, undo, text)


def attach(turn: Turn, undo: Undo, text: str) -> None:
    """Stores the line with the vote that the last tap gave."""
    step = scored_step(undo)
    assert step
    assert undo.vote_id is not None
    undo.reason_outcome = _store(turn, step, undo.vote_id, text)
    undo.reason = text if undo.reason_outcome else ""


def _detach(turn: Turn, undo: Undo) -> str:
    """Removes the line of the last vote, and returns it."""
    if undo.vote_id is not None:
        reasons.remove_of_vote(turn.connection, turn.person, undo.vote_id)
    text, undo.reason, undo.reason_outcome = undo.reason, "", ""
    return text


def _store(turn: Turn, step: VoteStep, vote: int, text: str) -> str:
    """Returns a sentence on what becomes of the line, or nothing if its vote is gone."""
    connection, status = turn.connection, answering.status_of_new_text(turn)
    if not reasons.add(connection, turn.person, vote, step.topic, text, status, turn.now):
        return ""
    turn.cached(CurrentContributor).profile.explained.add(step.item)
    if status == "public":
        return "Shoppers can see your reason, without your name"
    news.ask_for_review(connection, turn.snapshot.id, turn.person, turn.now)
    return "Shoppers see your reason once the owner has read it"


def _step_named(turn: Turn, step: VoteStep, text: str) -> VoteStep:
    snapshot = turn.snapshot
    reading = read(text, snapshot.catalogue)
    named = [Criterion(w.attribute, "=", (w.value,)) for w in reading.wishes]
    named += [one.criterion for r in reading.requests for one in r.topics if one.value is not None]
    topics = list(wished_topics(named, snapshot))
    return VoteStep(step.item, topics[0]) if topics and step.topic not in topics else step
