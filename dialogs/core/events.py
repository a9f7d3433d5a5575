"""A channel or the scheduler hands the manager an `Event`, and gets a `Reply` back."""

from typing import NamedTuple

from dialogs.core.screens import Screen
from domain.language.rules.words import LONGEST_TEXT
from domain.store.conversations.conversations import Address
from domain.store.conversations.outbox import OutboxMessage

__all__ = [
    "LARGEST_UPLOAD",
    "LONGEST_TEXT",
    "Address",
    "Body",
    "Event",
    "Press",
    "Reply",
    "Signal",
    "Text",
    "Unreadable",
    "Upload",
]

LARGEST_UPLOAD = 20 * 2**20


class Text(NamedTuple):
    text: str
    #: A channel in which messages can be edited gives each a number. Later ones are higher.
    message: int = 0
    is_edit: bool = False


class Press(NamedTuple):
    button: str


class Upload(NamedTuple):
    name: str
    data: bytes


class Unreadable(NamedTuple):
    """The person sent something that no dialog can read, such as a sticker or a voice note."""

    what: str


class Signal(NamedTuple):
    """A signal tells one dialog that time has passed, or that something has happened."""

    dialog: str
    name: str
    argument: int = 0
    #: This is the id of the signal's row, which is removed in the turn that handles it.
    stored: int | None = None


Body = Text | Press | Upload | Unreadable | Signal


class Event(NamedTuple):
    """An event is one input to a person's conversation."""

    #: This is the chat that the event came from, or for a signal the person's id.
    who: Address | int
    #: The id is unique for the person. An event whose id was seen has no second effect.
    id: str
    body: Body
    #: The channel may note anything here, and gets it back with the reply in the outbox.
    context: str | None = None
    #: This is the bucket of the sender's network, where the channel knows it.
    network: int | None = None
    #: This is the key of the recommender to which a chat on its owner's own site is confined.
    embedded_in: str = ""
    #: A browser has reached the server at this address, which ends in a slash.
    site: str = ""
    #: This is the time zone that the sender's device has named, which may be no real one.
    zone: str = ""


class Reply(NamedTuple):
    """A reply holds the screens that answer one event, and the address that they go to."""

    address: Address
    #: The last is the current screen, unless all are notices. A signal or an edit may get none.
    screens: list[Screen]
    #: This is what the person typed, or the label that they pressed.
    said: str | None = None
    #: This is the outbox row that the turn added for a queued address.
    outbox_message: OutboxMessage | None = None
    #: This is set if the event was handled before, so that the reply is the stored one.
    repeated: bool = False
    #: This is set if the turn has raised a signal that someone is waiting for.
    is_urgent: bool = False
    #: This is about how much the turn has added to the database, not counting an uploaded file.
    stored_bytes: int = 0

    @property
    def understood(self) -> bool:
        """Returns False if the reply only says that the text was not understood, or asks back."""
        return all(screen.understood for screen in self.screens)
