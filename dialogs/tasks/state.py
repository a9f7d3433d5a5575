"""These structs store where a contributor is in their tasks, and what the buttons do."""

import inspect
from collections.abc import Sequence
from functools import reduce
from operator import or_
from typing import Any, Literal

from msgspec import Struct, defstruct, field

from dialogs.core.dialog import Tagged
from dialogs.tasks.step_types.base import StepAnswer, TaskStep
from domain.catalogue.definition import Definition
from domain.durations import MINUTE

#: For this long after a tap, the person is taken to be in the middle of their tasks.
ENGAGED_SECONDS = 5 * MINUTE


class Task(Struct, omit_defaults=True):
    """A task is a run of steps, with the person's progress through them."""

    steps: Sequence[TaskStep]
    #: The person asked for it, got it as a push, or opened the full form. A rating may also come
    #: from an item's detail, or from the flow that asks for ten.
    origin: Literal["asked", "push", "form", "detail", "flow"] = "asked"
    #: These are the position of the step that is on the screen, and when it got there.
    at: int = 0
    shown_at: float = 0.0
    leases: list[int] = []
    #: This many of its answers were the person's first on their question.
    new_answers: int = 0

    @property
    def step(self) -> TaskStep:
        return self.steps[self.at]


class Undo(Struct, omit_defaults=True):
    """This notes what the last tap did, so that it can be taken back."""

    #: This is the task as it was before the tap.
    task: Task
    #: This text opens the next screen, as in "Noted: 75%, +1 point".
    confirmation: str = field(default="", name="said")
    points: int = 0
    #: This was added to the person's skills on the descriptions of the step's item.
    skill: float = 0.0
    vote_id: int | None = field(default=None, name="evaluation")
    rating_id: int | None = field(default=None, name="rating")
    #: It is true if the answer was the person's first on its question, and so was rewarded.
    was_first: bool = False
    #: Any type of step may keep here the ids of the rows that it has stored.
    row_ids: list[int] = field(default_factory=list, name="picks")
    check_id: int | None = field(default=None, name="check")
    #: These are the items that the person said they do not know.
    unknown: list[int] = []
    #: This is the line of why that went with the vote, and a sentence on what becomes of it.
    reason: str = ""
    reason_outcome: str = ""


class TaskState(Struct, omit_defaults=True):
    #: This was the definition's checksum when the state was last used.
    definition_checksum: int = field(default=0, name="shape")
    view: Literal["task", "thanks", "nothing", "naming", "why"] = "nothing"
    task: Task | None = None
    #: This task had already followed when the person took an answer back.
    waiting: Task | None = None
    undo: Undo | None = None
    #: These items fit a name that was typed for the form.
    candidates: list[int] = []
    offered_captcha: bool = False
    #: These are the seconds taken and the answer given, for the last few steps.
    recent: list[tuple[float | None, str]] = []
    #: These are the items of the last few tasks.
    last_items: list[int] = []
    tasks_since_check: int = 0
    #: This is the id of a failed check whose result has just been told.
    disputable: int | None = None
    #: Each item id whose form was left half done has its `at` and `new_answers`.
    left_forms: dict[int, tuple[int, int]] = {}
    #: The push on the screen came while its settings were open, and so shows them too.
    offers_settings: bool = False
    #: These lines of why wait for their scores, by an item's id and a topic's key.
    drafts: dict[str, str] = {}
    #: On this screen, the person has said whether they have used the item with this id.
    use_told: int | None = None

    def valid_in(self, definition: Definition) -> "TaskState":
        """After a change of the definition, only a task whose steps all still apply is kept."""
        if self.definition_checksum == definition.checksum:
            return self
        task = self.task if self.view == "task" else None
        if task and all(step.applies_in(definition) for step in task.steps):
            return TaskState(definition.checksum, "task", task)
        return TaskState(definition.checksum, "thanks")


def state_type(step_types: Sequence[type[TaskStep]]) -> type[Struct]:
    """Returns the subclass of `TaskState` that can read stored steps of these types.

    msgspec picks a class by its tag only from a union, so every field that holds steps gets one.
    """
    for step_type in step_types:
        # A struct cannot be an ABC, so Python itself would not notice a missing method.
        if missing := [name for name, _ in inspect.getmembers(step_type, _is_abstract)]:
            raise TypeError(f"{step_type.__name__} must define {', '.join(missing)}.")
    any_step: Any = reduce(or_, step_types)
    task = defstruct("StoredTask", [("steps", Sequence[any_step])], bases=(Task,))
    undo = defstruct("StoredUndo", [("task", task)], bases=(Undo,))
    fields: list[Any] = [
        ("task", task | None, None),
        ("waiting", task | None, None),
        ("undo", undo | None, None),
    ]
    return defstruct("StoredTaskState", fields, bases=(TaskState,))


def _is_abstract(member: object) -> bool:
    return getattr(member, "__isabstractmethod__", False)


class GiveAnswer(Tagged, tag="Give"):
    answer: StepAnswer


class DontKnow(Tagged, tag="DontKnow"):
    pass


class DisputeCheck(Tagged, tag="Dispute"):
    check: int


class TellUse(Tagged, tag="TellUse"):
    item: int
    has_used: bool


class SayWhy(Tagged, tag="SayWhy"):
    pass


class DropReason(Tagged, tag="DropReason"):
    as_search: bool = False


TaskAction = GiveAnswer | DontKnow | DisputeCheck | TellUse | SayWhy | DropReason
