"""A `Turn` is everything that handling one event needs."""

import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, NamedTuple, TypeVar, cast

import msgspec
from msgspec import Struct

from dialogs.core.conversation import Conversation
from dialogs.core.dialog import Dialog, MainDialog
from dialogs.core.events import Address, Signal
from dialogs.core.screens import Button, Screen
from dialogs.core.stored_state import read_stored
from domain.community import permissions
from domain.community.contributors import Role
from domain.community.quotes import Quote, reference_to
from domain.durations import MINUTE
from domain.learning.snapshot import Snapshot
from domain.store.catalogue.recommenders import RecommenderHeader
from domain.store.conversations import quotes, signals
from domain.store.conversations.signals import PendingSignal
from domain.store.db.database import Connection
from domain.store.people import contributors
from domain.store.snapshots import SnapshotCache

#: A signal with this due time is handled straight after the turn, ahead of any that are waiting.
IMMEDIATELY = 0.0
MOST_LINKS_REMEMBERED = 20
#: For this long, someone who has been asked something is taken to be thinking about it.
CHOOSING_SECONDS = 30 * MINUTE
#: An embedded chat lacks the first commands, and once its recommender is closed has only the rest.
LEAVING_COMMANDS, COMMANDS_IF_CLOSED = ("advisors", "new", "claim"), ("start", "data", "link")

T = TypeVar("T")
D = TypeVar("D", bound=Dialog[Any])


class TypedQuote(NamedTuple):
    """What the person has typed ends in this text, which is another person's name or words."""

    text: str
    reference: str


@dataclass
class Turn:
    """A turn gives dialogs the transaction, the person, their conversation and the snapshots."""

    connection: Connection
    snapshots: SnapshotCache
    dialogs: Mapping[str, type[Dialog[Any]]]
    person: int
    address: Address
    conversation: Conversation
    now: float
    random: Random
    #: This tells whether a push would reach the person now.
    is_reachable: bool
    #: These are the installation's public addresses, by the name of the channel.
    links: Mapping[str, str]
    #: This is the lowest role that may make a recommender.
    creators: Role
    #: Unless this is set, the person has given no stars, and no query need look for them.
    has_rated: bool
    notices: list[Screen] = field(default_factory=list)
    opened: dict[str, Dialog[Any]] = field(default_factory=dict)
    #: These are called after the screen is drawn, and before the dialogs' states are stored.
    at_the_end: list[Callable[[], object]] = field(default_factory=list)
    #: This is set once a signal has been raised for IMMEDIATELY.
    is_urgent: bool = False
    #: This is cleared if the reply only says that the text was not understood, or asks about it.
    understood: bool = True
    #: A dialog sets this if it has changed nothing on its long screen, to spare drawing that again.
    #: After a signal it makes the notices go alone, whatever the screen is.
    leaves_screen_alone: bool = False
    #: For one reply, this is shown in place of the active dialog's screen, which keeps its state
    #: and gets what is typed. Its buttons, like those in `offered`, carry only commands.
    aside: Screen | None = None
    #: For one reply, these rows of buttons are added to the active dialog's screen.
    offered: list[list[Button]] = field(default_factory=list)
    typed_quote: TypedQuote | None = None
    #: This turn has read the texts of the quotes with these keys already.
    quoted: dict[str, str] = field(default_factory=dict)
    #: This is the best known address of the server's pages. It ends in a slash.
    site: str = ""
    #: This is the time zone that the person's device has named, which may be no real one.
    zone: str = ""
    _cache: dict[object, Any] = field(default_factory=dict)

    @property
    def snapshot(self) -> Snapshot:
        return self.cached(_snapshot)

    def key_of(self, recommender: int) -> str:
        return {header.id: key for key, header in self.snapshots.headers.items()}[recommender]

    def switch_to(self, recommender: int) -> None:
        self.conversation.recommender = self.key_of(recommender)

    @contextmanager
    def visiting(self, recommender: int) -> Iterator[None]:
        """Puts the conversation in the recommender for the length of the block."""
        was_in = self.conversation.recommender
        self.switch_to(recommender)
        try:
            yield
        finally:
            self.conversation.recommender = was_in

    def cached(self, make: Callable[["Turn"], T]) -> T:
        """Returns `make(turn)`, which is called once for each turn and recommender."""
        key = (make, self.conversation.recommender)
        if key not in self._cache:
            self._cache[key] = make(self)
        return cast(T, self._cache[key])

    @cached_property
    def role(self) -> Role:
        return contributors.role_of(self.connection, self.person)

    def may_use(self, key: str) -> bool:
        """Tells whether the recommender is listed, or else open to the person in another way."""
        if (header := self.snapshots.headers.get(key)) is None or not self._is_in_reach(key):
            return False
        by_link = key in self.conversation.followed_links or key == self.conversation.embedded_in
        # The role costs a query, so an ordinary turn does not ask for it.
        return permissions.is_open(header, by_link) or permissions.may_manage(
            header, self.person, self.role
        )

    def _is_in_reach(self, key: str) -> bool:
        """An embedded chat reaches only its own recommender, and that one's partner in kits."""
        own = self.conversation.embedded_in
        if not own or key == own:
            return True
        return (
            self.may_use(own)
            and key == self.snapshots.get(self.connection, own, self.person).definition.partner_key
        )

    def note_link_to(self, key: str) -> None:
        """Lets the person use a published recommender whether or not it is listed."""
        others = [one for one in self.conversation.followed_links if one != key]
        self.conversation.followed_links = (*others, key)[-MOST_LINKS_REMEMBERED:]

    def may_use_id(self, recommender: int) -> bool:
        headers = self.snapshots.headers
        return any(one.id == recommender and self.may_use(key) for key, one in headers.items())

    @property
    def listed_recommenders(self) -> dict[str, RecommenderHeader]:
        """These may be offered to the person: the listed ones, and any that they manage."""
        if self.conversation.embedded_in:
            here = self.conversation.recommender
            return {here: self.snapshots.headers[here]} if self.has_recommender else {}
        return {
            key: one
            for key, one in self.snapshots.headers.items()
            if one.is_listed or permissions.may_manage(one, self.person, self.role)
        }

    @property
    def has_recommender(self) -> bool:
        return self.may_use(self.conversation.recommender)

    def is_engaged(self) -> bool:
        """Tells whether the person is in the middle of something that a push must not interrupt."""
        idle_seconds = self.now - self.conversation.last_event_at
        is_choosing = self.conversation.awaits_choice and idle_seconds < CHOOSING_SECONDS
        return is_choosing or self.active.is_engaged(idle_seconds)

    def raise_signal(self, person: int, signal: Signal, due_at: float) -> None:
        """Stores a signal, which is handled as that person's own turn when it is due."""
        pending = PendingSignal(person, signal.dialog, signal.name, signal.argument, due_at)
        signals.add(self.connection, [pending])
        self.is_urgent |= due_at == IMMEDIATELY

    def has_command(self, name: str) -> bool:
        if not self.conversation.embedded_in:
            return True
        return name not in LEAVING_COMMANDS if self.has_recommender else name in COMMANDS_IF_CLOSED

    def command(self, text: str) -> bool:
        """Runs the command in the dialog that has it, and returns False if none does."""
        name, _, argument = text.removeprefix("/").partition(" ")
        for kind in self.dialogs.values():
            if name in kind.commands and self.has_command(name):
                if kind.needs_recommender and not self.has_recommender:
                    self.notify("That needs an advisor, and none is published at the moment.")
                else:
                    self.open(kind).command(name, argument.strip())
                return True
        return False

    @property
    def active(self) -> Dialog[Any]:
        return self.open(self.dialogs[self.conversation.active])

    @property
    def main_dialog(self) -> MainDialog[Any]:
        """Other dialogs hand text to this one when they have no use for it."""
        return self.open(next(k for k in self.dialogs.values() if issubclass(k, MainDialog)))

    def open(self, kind: type[D]) -> D:
        """Returns the dialog with this person's state. Its changes are stored with the turn."""
        key = self._key(kind)
        if key not in self.opened:
            state, is_whole = self._read_state(kind)
            self.conversation.has_lost_place |= not is_whole
            self.opened[key] = kind(self, state if is_whole else kind.recover(state))
        dialog = self.opened[key]
        assert isinstance(dialog, kind)
        return dialog

    def can_read(self, kind: type[Dialog[Any]]) -> bool:
        """Tells whether the dialog's stored state can be read as a whole."""
        return self._read_state(kind)[1]

    def _read_state(self, kind: type[Dialog[Any]]) -> tuple[Struct, bool]:
        return read_stored(self.conversation.states.get(self._key(kind), b"{}"), kind.State)

    def state_checksum(self, dialog: str, recommender: str) -> int:
        """Recognises a dialog's state as it is now, without opening the dialog."""
        key = self._key(self.dialogs[dialog], recommender) if dialog in self.dialogs else ""
        state = self.opened[key].state if key in self.opened else self.conversation.states.get(key)
        return zlib.crc32(msgspec.json.encode(state))

    def _key(self, kind: type[Dialog[Any]], recommender: str = "") -> str:
        recommender = recommender or self.conversation.recommender
        return f"{kind.name} {recommender}" if kind.per_recommender else kind.name

    def enter(self, kind: type[D]) -> D:
        """Opens the dialog, and makes it the one whose screen is shown."""
        if self.conversation.active != kind.name:
            self.active.leave()
            self.conversation.active = kind.name
        return self.open(kind)

    def go_home(self) -> None:
        self.enter(next(iter(self.dialogs.values())))

    def quote(self, quote: Quote, key: str | None = None) -> str:
        """Returns a short reference that shows as the quote, anywhere on a screen or a button.

        It is the only way to show another person's name or words. Cut a text before quoting it.
        A `key` that was selected with `quotes.current_key` spares the queries.
        """
        if key:
            self.quoted[key] = quote.text
            return reference_to(key, quote.kind)
        return quotes.reference(self.connection, quote, self.now)

    def quote_typed(self, quote: Quote) -> str:
        """Quotes the end of what the person typed, so that their history has only a reference."""
        self.typed_quote = TypedQuote(quote.text, self.quote(quote))
        return self.typed_quote.reference

    def notify(self, text: str) -> None:
        """Adds a short notice. The current screen follows it, unless it is long and unchanged."""
        self.notices.append(Screen("notice", text))

    def not_understood(self, text: str) -> None:
        """Adds a notice that says that the person's message was not understood."""
        self.understood = False
        self.notify(text)

    def close(self) -> None:
        """Breaks reference cycles, which would keep the snapshot alive until a full collection."""
        for references in (self.opened, self.at_the_end, self._cache):
            references.clear()


def _snapshot(turn: Turn) -> Snapshot:
    return turn.snapshots.get(turn.connection, turn.conversation.recommender, turn.person)
