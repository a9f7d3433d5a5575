"""These functions draw the screens of `TaskDialog`."""

from dialogs.core import item_names
from dialogs.core.screens import Button, Screen, SmallPrint, cancel, in_rows
from dialogs.tasks import reason_screens
from dialogs.tasks.state import DisputeCheck, DontKnow, Task, TaskState
from dialogs.tasks.step_types.vote import VoteStep
from domain.community.tasks.profile import Profile
from domain.community.tasks.push_schedule import FREQUENCIES
from domain.learning.snapshot import Snapshot


def task_screen(snapshot: Snapshot, state: TaskState, task: Task, profile: Profile) -> Screen:
    """Draws the current step's prompt, with the buttons that every step has."""
    prompt, definition = task.step.prompt(snapshot, task), snapshot.definition
    text, rows, blocks = prompt.text, [*prompt.answers], [*prompt.blocks]
    items = (
        f"these {definition.plural}" if prompt.names_several_items else f"this {definition.noun}"
    )
    # Only a series of like steps is numbered, since a follow-up was not announced at the start.
    if len(task.steps) > 1 and len(set(map(type, task.steps))) == 1:
        text += f" ({task.at + 1} of {len(task.steps)})"
    placeholder = prompt.placeholder
    if isinstance(task.step, VoteStep):
        notes, buttons = reason_screens.below_question(state, task)
        blocks += notes
        rows += [*reason_screens.use_rows(state, profile, task.step.item), *buttons]
        placeholder = placeholder or reason_screens.PLACEHOLDER
    if task.origin == "push" and not state.undo:
        text = f"Have you got a few seconds for shoppers?\n{text}"
        blocks.append(SmallPrint("/stop ends these messages."))
    rows += [[Button(f"I don't know {items}", DontKnow(), "navigate")]]
    rows += _correction_rows(state, snapshot)
    if state.undo and state.undo.unknown:
        rows.append([Button(f"Say which {definition.plural} I know", "/know")])
    stop = Button("Stop", "/stop" if task.origin == "push" else "/cancel", "navigate")
    rows.append([Button("Skip", "/skip", "navigate"), stop])
    if task.origin == "push" and state.offers_settings:
        blocks.append(SmallPrint("You can still choose below how often I ask, and when."))
        rows += in_rows((Button(label, f"/pushes {label}") for label in FREQUENCIES), most=2)
        rows.append([Button("Quiet hours", "/pushes quiet"), Button("Time zone", "/pushes zone")])
    return Screen("task", _with_confirmation(state, text), blocks, rows, placeholder)


def thanks_screen(state: TaskState, is_guest: bool, profile: Profile) -> Screen:
    onward = Button("Another question", "/task", "continue")
    if state.undo and state.undo.task.origin in ("detail", "flow"):
        onward = Button("Back to my search", "/resume", "continue")
    rows = [
        [onward],
        *reason_screens.thanks_rows(state, profile),
        *_correction_rows(state),
        _exit_buttons(),
    ]
    if state.undo and state.undo.task.origin == "push":
        rows.insert(-1, [Button("How often I ask", "/pushes")])
    if is_guest:
        text = "Thank you. Pass a short check against bots, and it is kept for others to confirm."
        rows.insert(0, [Button("Keep my answer", "/verify /resume")])
        return Screen("menu", _with_confirmation(state, text), buttons=rows)
    text = _with_confirmation(state, "Thank you. That helps the next shopper.")
    placeholder = reason_screens.PLACEHOLDER if reason_screens.after_score(state) else ""
    return Screen("menu", text, [], rows, placeholder)


def nothing_screen(snapshot: Snapshot, state: TaskState) -> Screen:
    text = (
        "I have no question for you right now: the rest are settled, with other people, "
        "or ones that you have had."
    )
    rows = [
        [Button("Tell me when there is one", "/subscribe")],
        *_correction_rows(state),
        _exit_buttons(),
    ]
    if not snapshot.knowledge:
        text, rows = "This advisor goes by specifications alone, so it has no questions.", rows[-1:]
    return Screen("menu", _with_confirmation(state, text), buttons=rows)


def naming_screen(snapshot: Snapshot, candidates: list[int]) -> Screen:
    buttons = [
        Button(item_names.name_of(snapshot, i), f"/review #{i}", "answer") for i in candidates
    ]
    text = f"Which {snapshot.definition.noun} would you like to review? Type its name."
    rows = [*in_rows(buttons), [cancel()]]
    return Screen("input", text, buttons=rows, placeholder="Its name")


def _with_confirmation(state: TaskState, text: str) -> str:
    said = (state.undo.confirmation, state.undo.reason_outcome) if state.undo else ()
    confirmation = ". ".join(filter(None, said))
    return f"{confirmation}.\n\n{text}" if confirmation else text


def _correction_rows(state: TaskState, snapshot: Snapshot | None = None) -> list[list[Button]]:
    buttons = [Button("Undo", "/back", "navigate")] if state.undo else []
    buttons += reason_screens.after_score(state, snapshot)
    if state.disputable is not None:
        buttons.append(Button("The catalogue is wrong", DisputeCheck(state.disputable)))
    return in_rows(buttons)


def _exit_buttons() -> list[Button]:
    return [Button("My points", "/me"), Button("Start screen", "/start", "navigate")]
