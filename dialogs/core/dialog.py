"""A `Dialog` handles the events of one feature, and draws its screens."""

from abc import ABC, abstractmethod
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from msgspec import Struct

from dialogs.core.conversation import Conversation
from dialogs.core.events import Signal, Upload
from dialogs.core.screens import Button, Screen
from domain.learning.snapshot import Snapshot
from domain.search.wishes import Search

if TYPE_CHECKING:  # A turn holds dialogs itself.
    from dialogs.core.turn import Turn

S = TypeVar("S", bound=Struct)


class Tagged(Struct, array_like=True):
    """This is the base of views and actions, which are stored as their `tag` and their fields."""


class Dialog(ABC, Generic[S]):
    """A dialog is one feature's part of the conversation.

    Events change its state, and `screen` draws that state. It runs inside the turn's transaction,
    so nothing in it may be slow.
    """

    #: Conversations and signals store this name, so it never changes. That is why some, such as
    #: "gate", "contribute" and "files", differ from the names of their classes.
    name: ClassVar[str]
    #: Every field needs a default, because a person's first state is made without arguments.
    State: ClassVar[type[Struct]]
    #: If this is set, the dialog has a separate state in each recommender.
    per_recommender: ClassVar[bool] = False
    #: If this is set, the person waits for the dialog's signals, so they do not count as pushes.
    is_live: ClassVar[bool] = False
    #: If this is set, the dialog is closed to a person who has no recommender that they may use.
    needs_recommender: ClassVar[bool] = True
    #: This is the union of the `Tagged` classes on the dialog's buttons. A command needs none.
    Action: ClassVar[Any] = None
    #: Each command, without its slash, has a line for the menu. An empty line keeps it unlisted.
    commands: ClassVar[dict[str, str]] = {}

    def __init__(self, turn: "Turn", state: S) -> None:
        self.turn = turn
        self.state = state

    @classmethod
    def prepare(cls, snapshot: Snapshot) -> None:
        """Builds the dialog's indexes, when a snapshot is loaded and outside any turn."""

    @classmethod
    def recover(cls, readable: S) -> S:
        """Returns the state to go on with when only some fields of the stored one could be read.

        Fields depend on each other, so a dialog keeps only those that it knows to stand alone.
        """
        return type(readable)()

    @classmethod
    def merge_states(cls, ours: Conversation, theirs: Conversation) -> None:
        """Copies into `ours` what is worth keeping of `theirs`, when two chats are linked."""

    @classmethod
    def command_in(cls, turn: "Turn", text: str) -> str | None:
        """Returns the dialog's command that typed text stands for, on whatever screen."""
        return None

    @abstractmethod
    def screen(self) -> Screen:
        """Draws the current state."""

    @abstractmethod
    def command(self, name: str, argument: str) -> None:
        """Handles one of the dialog's `commands`."""

    def press(self, action: Any) -> None:
        """Handles the action of a button that the person has pressed."""
        raise NotImplementedError(f"Every button of {self.name} should be a command.")

    def note_earlier(self, screen: Screen) -> None:
        """May say what has changed since this screen, before a lasting button of it is handled."""

    def handle_text(self, text: str) -> None:
        """Handles typed text that is neither a command nor the label of a button.

        A dialog that has no use for the text leaves it to this method, which offers it to the shop.
        """
        if not self.turn.main_dialog.take_over(text):
            self.turn.not_understood("Please tap a button.")

    @abstractmethod
    def help(self) -> str:
        """Returns a text that says what can be done on the current screen."""

    def entries(self) -> list[Button]:
        """Returns the dialog's buttons for the start screen. Their actions are commands."""
        return []

    def is_engaged(self, idle_seconds: float) -> bool:
        """Tells whether a push must wait, while this is the active dialog."""
        return False

    def receive(self, upload: Upload) -> bool:
        """Handles a file, or returns False so that the next dialog is offered it."""
        return False

    def forget_items(self) -> None:
        """Drops what the state holds about particular items, since one of them is gone."""

    def leave(self) -> None:
        """Tidies up just before another dialog becomes the active one."""

    def back(self) -> None:
        self.turn.go_home()

    def undo(self) -> None:
        """Takes back the last change, which for most dialogs is to go one step back."""
        self.back()

    def skip(self) -> None:
        self.turn.notify("There is no question to skip here.")

    def cancel(self) -> None:
        self.turn.go_home()

    def signal(self, signal: Signal) -> bool:
        """Handles a signal, and returns whether the person is to be shown the current screen."""
        return False


class ItemsMeant(NamedTuple):
    """These are the catalogue positions of the items that a question is about."""

    items: tuple[int, ...] = ()
    #: It could be about any of these instead.
    candidates: tuple[int, ...] = ()
    #: This tells the person why a name or a place picks out nothing.
    problem: str = ""


class MainDialog(Dialog[S]):
    """This is the interface by which other dialogs reach the shop without importing it."""

    @abstractmethod
    def begin_with(self, text: str) -> None:
        """Answers text that was typed where nothing was asked, such as on the start screen."""

    @abstractmethod
    def take_over(self, text: str) -> bool:
        """Answers text that was typed in another dialog, and says whether it was meant for this."""

    @abstractmethod
    def place(self) -> Struct:
        """Returns where the shopper is, as a small value that is never changed."""

    @abstractmethod
    def return_to(self, place: Any) -> None:
        """Takes back the last message, given the stored form of the `place` before it."""

    @abstractmethod
    def effect(self) -> Struct | None:
        """Returns what the text of this turn has added to the search, if anything."""

    @abstractmethod
    def correct(self, effect: Any, text: str) -> None:
        """Puts the text in place of an earlier one, given the stored form of that one's effect."""

    @abstractmethod
    def open_item(self, item: str) -> None:
        """Shows the item that a link names by the owner's id for it."""

    @abstractmethod
    def items_meant(self, question: str) -> ItemsMeant:
        """Returns the items that a question names, or else points at on the shopper's screen."""

    @abstractmethod
    def items_in_view(self) -> tuple[tuple[int, ...], Search]:
        """Returns the positions of the items that the shopper is weighing up, and their search."""
