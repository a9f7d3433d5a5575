"""These functions draw the parts of a score's screens that ask why, and about first-hand use."""

from dialogs.core.item_names import name_of
from dialogs.core.screens import Block, Button, Card, Screen, SmallPrint, back
from dialogs.tasks import questions, reasons
from dialogs.tasks.state import DropReason, SayWhy, Task, TaskState, TellUse
from dialogs.tasks.step_types.vote import VoteStep
from domain.community.tasks.profile import Profile
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic

PLACEHOLDER = "Say why, if you like"


def use_rows(state: TaskState, profile: Profile, item: int) -> list[list[Button]]:
    """Asks until the person has said it. They can correct that while the screen is the same."""
    said = profile.has_used(item)
    if said is not None and state.use_told != item:
        return []
    labels = {True: "I have used it", False: "I have not"}
    return [[Button(t, TellUse(item, one), selected=said is one) for one, t in labels.items()]]


def below_question(state: TaskState, task: Task) -> tuple[list[Block], list[list[Button]]]:
    """Shows the line that waits for this score, or else says that one can be typed."""
    assert isinstance(task.step, VoteStep)
    draft = state.drafts.get(reasons.draft_key(task.step))
    if not draft:
        return [] if state.undo else [SmallPrint("You can type a line of why before you tap.")], []
    note = SmallPrint("Now tap your answer. Shoppers will see the line, but not who wrote it.")
    return [Card("Your reason", text=draft), note], [
        _drop_buttons(may_search=task.origin != "form")
    ]


def after_score(state: TaskState, snapshot: Snapshot | None = None) -> list[Button]:
    """A line that was typed after a score may be meant for that, and not for the next question.

    Beside another question, the snapshot is given so that the button can name what was scored.
    """
    if not (state.undo and (scored := reasons.scored_step(state.undo))) or state.undo.reason:
        return []
    step = state.task.step if state.task else None
    has_draft = isinstance(step, VoteStep) and reasons.draft_key(step) in state.drafts
    label = "Say why"
    if snapshot and scored.item in snapshot.catalogue.positions:
        is_same_item = isinstance(step, VoteStep) and step.item == scored.item
        topic = Topic.from_key(scored.topic)
        if is_same_item and topic.attribute in snapshot.definition.user_attributes:
            label += f": {topic.label(snapshot.definition)}"
        else:
            label += f": {name_of(snapshot, scored.item)}"
    return [Button("That was for my last answer" if has_draft else label, SayWhy())]


def thanks_rows(state: TaskState, profile: Profile) -> list[list[Button]]:
    if not (state.undo and (step := reasons.scored_step(state.undo))):
        return []
    drop = [_drop_buttons(may_search=True)] if state.undo.reason else []
    return [*use_rows(state, profile, step.item), *drop]


def why_screen(snapshot: Snapshot, step: VoteStep) -> Screen:
    asked = Card(
        name_of(snapshot, step.item), text=questions.ask_text(snapshot, step.item, step.topic)
    )
    note = SmallPrint("Shoppers will see the line, but not who wrote it.")
    text = "Why did you answer as you did? Type one line."
    return Screen("input", text, [asked, note], [[back()]], "Your reason")


def _drop_buttons(may_search: bool) -> list[Button]:
    search = [Button("I meant to search", DropReason(as_search=True))] if may_search else []
    return [Button("Drop my reason", DropReason()), *search]
