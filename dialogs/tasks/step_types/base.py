"""`TaskStep` sets out what a type of task has to provide."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple

from dialogs.core.dialog import Tagged
from dialogs.core.screens import Block, Button
from dialogs.core.turn import Turn
from domain.catalogue.definition import Definition
from domain.community.tasks.profile import Profile
from domain.learning.snapshot import Snapshot

if TYPE_CHECKING:  # These hold steps themselves.
    from dialogs.tasks.assigning import TaskRequest
    from dialogs.tasks.state import Task, Undo

#: An answer is a score, a number of stars, an attribute's value, an item's id, or yes or no.
StepAnswer = float | str | int | bool | None


class StepPrompt(NamedTuple):
    """This is a step's own part of the screen. The dialog adds Skip, Stop and Undo."""

    text: str
    #: These rows of buttons each carry a `GiveAnswer`.
    answers: list[list[Button]]
    blocks: Sequence[Block] = ()
    placeholder: str = ""
    names_several_items: bool = False


class TaskStep(Tagged):
    """A step is one question about an item. It is stored as its tag and then its fields."""

    #: If this is set, whatever is typed is the answer, in the person's own words.
    takes_any_text: ClassVar[bool] = False

    item: int

    @classmethod
    @abstractmethod
    def offer(cls, request: "TaskRequest") -> "Task | None":
        """Returns a task of this type if one is due, or None to let the next type try."""

    @abstractmethod
    def prompt(self, snapshot: Snapshot, task: "Task") -> StepPrompt:
        """Returns the question and its buttons."""

    @abstractmethod
    def profile_keys(self) -> list[tuple[int, str]]:
        """Returns the item ids and keys that the profile marks as asked when the step is shown."""

    @abstractmethod
    def read_answer(self, text: str) -> StepAnswer:
        """Returns the answer that the lower-case text gives, or None if it gives none."""

    @abstractmethod
    def record(
        self, turn: Turn, task: "Task", answer: StepAnswer, seconds: float | None, undo: "Undo"
    ) -> None:
        """Stores the answer, and notes in `undo` what to confirm and what to take back."""

    @abstractmethod
    def unknown_items(self, profile: Profile) -> list[int]:
        """Returns the ids of the items that "I don't know" rules out for the person."""

    @abstractmethod
    def take_back(self, turn: Turn, undo: "Undo") -> None:
        """Reverses what `undo` notes. After a skip or "I don't know" it may note nothing."""

    # The rest are extras, which do nothing unless a type asks for them.

    @property
    def must_resume(self) -> bool:
        """Tells whether /task shows the step again, because dropping it would lose something."""
        return False

    def applies_in(self, definition: Definition) -> bool:
        """Tells whether the step can still be asked after the definition has changed."""
        return False

    def takes(self, answer: StepAnswer, snapshot: Snapshot) -> bool:
        """Tells whether an answer from a button is still one of the step's."""
        return True

    def record_no_answer(self, turn: Turn, undo: "Undo") -> None:
        """Stores that the person skipped the step, or did not know its item."""

    def put_off(self, turn: Turn) -> None:
        """Runs when the person leaves the step without dealing with it."""

    def record_free_text(self, turn: Turn, text: str) -> bool:
        """Stores text that is none of the answers, and returns whether it had a use for it."""
        return False

    def make_final(self, turn: Turn, undo: "Undo") -> int | None:
        """Runs once the answer can no longer be undone. Returns the id of a check to dispute."""
        return None
