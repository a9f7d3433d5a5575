"""The manager runs each event as one transaction."""

import logging
import math
import time
import zlib
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from random import Random, SystemRandom
from typing import Any, TypeVar

import msgspec
from msgspec import Raw

from dialogs.core import dispatch
from dialogs.core.conversation import Conversation
from dialogs.core.dialog import Dialog
from dialogs.core.events import Address, Event, Reply, Signal, Text
from dialogs.core.screens import Button, Screen, read_screens, write_screens
from dialogs.core.stored_state import read_stored
from dialogs.core.turn import IMMEDIATELY, Turn
from domain.catalogue.items import MissingItem
from domain.community import permissions
from domain.community.contributors import Role
from domain.learning.snapshot import Snapshot
from domain.store.catalogue import recommenders
from domain.store.conversations import conversations, numbering, outbox, quotes, signals
from domain.store.conversations.conversations import FOREVER, Exchange, LockedConversation
from domain.store.db.database import LOCK_TIMEOUT_SECONDS, Busy, Connection, Database
from domain.store.db.outages import is_outage
from domain.store.people import contributors
from domain.store.snapshots import NotLoaded, SnapshotCache, StaleSnapshot

log = logging.getLogger(__name__)

T = TypeVar("T")

_encode = msgspec.json.Encoder().encode
_Respond = Callable[[Turn, Event], tuple[str | None, list[Screen]]]
#: A turn raises one or two such signals. The rest are left over from a crash, and can wait.
MOST_URGENT_SIGNALS = 4
#: This allows for the small rows that a turn may add, such as a vote, a miss or an assignment.
OTHER_ROWS_BYTES = 512
DEFAULT_ADDRESS = "http://127.0.0.1:8080/"
ANSWERED_LONG_AGO = "I answered that a while ago, and no longer have my reply."


class DialogFailed(Exception):
    """A dialog raised an error, which is the cause of this one."""


class Manager:
    """The manager takes turns: it loads a conversation, runs a dialog, and stores the result."""

    def __init__(
        self,
        database: Database,
        dialogs: Sequence[type[Dialog[Any]]],
        recommender: str,
        clock: Callable[[], float] = time.time,
        random: Random | None = None,
    ) -> None:
        """A conversation starts in the first of the dialogs, with the given recommender."""
        _validate(dialogs)
        self.database = database
        self.snapshots = SnapshotCache(database, self._prepare)
        self.dialogs = {kind.name: kind for kind in dialogs}
        self.recommender = recommender
        self.clock = clock
        self.random = random or SystemRandom()
        #: These are the installation's public addresses, by the name of the channel.
        self.links: dict[str, str] = {}
        #: Without a public address, the server is reached at this one.
        self.local_address = DEFAULT_ADDRESS
        #: This is the lowest role that may make a recommender.
        self.creators: Role = "invited"
        self.commands = dispatch.menu(dialogs)

    def handle(self, event: Event) -> Reply:
        """Takes the turn, and blocks while it waits for a lock or a snapshot."""
        began = time.monotonic()
        # What has been loaded is held, or a turn's second load could push out its first.
        held: list[object] = []
        while True:
            try:
                return self.attempt(event, blocking=True)
            except StaleSnapshot as stale:
                if isinstance(stale, NotLoaded):
                    held.append(stale.entry)
                stale.catch_up()
            except Busy:  # A deadlock is broken at once, and worth another try.
                if time.monotonic() - began >= LOCK_TIMEOUT_SECONDS:
                    raise

    def attempt(self, event: Event, blocking: bool = False) -> Reply:
        """Takes the turn, or raises `StaleSnapshot` or `Busy` having changed nothing."""
        try:
            try:
                return self._transact(event, blocking, self._respond)
            except DialogFailed as failure:
                if not isinstance(failure.__cause__, MissingItem):
                    raise
            return self._transact(event, blocking, partial(self._respond, lacks_item=True))
        except DialogFailed as failure:
            # The event is recorded all the same, or it would block those behind it for ever.
            apology = self._transact(event, blocking, self._apologise)
            # An apology that meets a lock has the turn tried again, so only this point comes once.
            log.error("A dialog failed", exc_info=failure.__cause__)
            return apology

    def attempt_together(self, events: Sequence[Event]) -> list[list[Reply]]:
        """Takes turns in one transaction, and returns a list of replies for each event.

        A list has the event's own reply, and then those to the urgent signals that it raised. The
        method may stop before the last event. If it raises, nothing was changed.
        """
        taken: list[list[Reply]] = []
        with self.database.write(blocking=False) as connection:

            def is_unchanged() -> bool:
                """Guards the snapshots, which must not take in votes that may be rolled back."""
                return recommenders.headers(connection) == self.snapshots.headers

            for event in events:
                if taken and not is_unchanged():
                    break
                taken.append(replies := [self._take(connection, event, self._respond)])
                if replies[0].is_urgent:
                    replies += [
                        self._take(connection, signal, self._respond)
                        for signal in signals_due(connection, IMMEDIATELY, MOST_URGENT_SIGNALS)
                        if is_unchanged()
                    ]
        return taken

    def history(
        self,
        address: Address,
        after: int = 0,
        most: int = 30,
        most_bytes: float = math.inf,
        before: int | None = None,
    ) -> list[Exchange]:
        """Returns the latest exchanges. A numbered notice replaces any unreadable reply."""
        with self.database.read() as connection:
            stored = conversations.history(connection, address, after, most, most_bytes, before)
        return [
            one._replace(screens=write_screens(read_screens(one.screens, one.seq)))
            for one in stored
        ]

    def inspect(self, address: Address, read: Callable[[Turn], T]) -> T | None:
        """Returns what `read` finds in a turn that is not stored, or None for an unknown chat.

        It takes no lock. Like a real turn, it may raise `StaleSnapshot`.
        """
        with self.database.read() as connection:
            stored = conversations.load(connection, address)
            if stored is None:
                return None
            with closing(self._open_turn(connection, stored, self.clock())) as turn:
                return read(turn)

    def act_as(self, connection: Connection, address: Address, act: Callable[[Turn], T]) -> T:
        """Runs `act` in a person's turn that neither sends a screen nor changes their dialogs."""
        now = self.clock()
        locked = self._lock_conversation(connection, Event(address, "", Text("")), now)
        with closing(self._open_turn(connection, locked, now)) as turn:
            result = act(turn)
            for finish in turn.at_the_end:
                finish()
        return result

    def starts_after(self, address: Address) -> int:
        """Returns a number that changes when the chat is unlinked or deleted. See docs/api.md."""
        with self.database.read() as connection:
            return numbering.starts_after(connection, address.channel, address.key)

    def expects_files(self, who: Address | int) -> bool:
        """Tells whether the person has any use for a file. A channel reads nobody else's."""
        with self.database.read() as connection:
            person = conversations.person_at(connection, who) if isinstance(who, Address) else who
            if person is None:
                return False
            role = contributors.role_of(connection, person)
            existing = recommenders.headers(connection).values()
        return permissions.may_send_files(existing, person, role, self.creators)

    def _prepare(self, snapshot: Snapshot) -> None:
        for kind in self.dialogs.values():
            kind.prepare(snapshot)

    def _transact(self, event: Event, blocking: bool, respond: _Respond) -> Reply:
        with self.database.write(blocking) as connection:
            return self._take(connection, event, respond)

    def _take(self, connection: Connection, event: Event, respond: _Respond) -> Reply:
        """Takes one turn inside the caller's transaction."""
        now = self.clock()
        locked = self._lock_conversation(connection, event, now)
        if isinstance(event.body, Signal) and event.body.stored is not None:
            signals.remove(connection, event.body.stored)
        if locked.earlier_reply is not None:
            earlier = quotes.in_json(connection, locked.earlier_reply)
            screens = read_screens(earlier, locked.earlier_reply_seq)
            if not (screens or isinstance(event.body, Signal)):
                screens = [Screen("notice", ANSWERED_LONG_AGO, seq=locked.earlier_reply_seq)]
            return Reply(locked.address, screens, repeated=True)
        turn = self._open_turn(connection, locked, now)
        conversation = turn.conversation
        if isinstance(event.who, Address):
            _note_address(connection, conversation, event.who, now)
            conversation.embedded_in = event.embedded_in
        turn.site = self.links.get("the web") or event.site or self.local_address
        turn.zone = event.zone
        with closing(turn):
            said, screens = respond(turn, event)
        written = write_screens(screens)
        state = _encode(conversation).decode()
        exchange = Exchange(said, written, now, conversation.seq)
        stored = conversations.save(connection, turn.person, event.id, state, exchange)
        # The id is stored twice, in the row and in its index.
        stored += OTHER_ROWS_BYTES + 2 * len(event.id) + max(0, len(state) - len(locked.state))
        shown = quotes.in_json(connection, written, turn.quoted)
        screens = screens if shown == written else read_screens(shown)
        said = said and quotes.in_text(connection, said)
        reply = Reply(locked.address, screens, said, is_urgent=turn.is_urgent, stored_bytes=stored)
        if not (locked.address.queued and screens):
            return reply
        is_push = isinstance(event.body, Signal) and not self.dialogs[event.body.dialog].is_live
        if not isinstance(event.body, Signal) and locked.reachable_until < FOREVER:
            conversations.set_reachable(connection, locked.address, FOREVER)
        message = outbox.add(
            connection, turn.person, locked.address, written, event.context, is_push, now
        )
        return reply._replace(outbox_message=message._replace(screens=shown))

    def _open_turn(self, connection: Connection, stored: LockedConversation, now: float) -> Turn:
        return Turn(
            connection,
            self.snapshots,
            self.dialogs,
            stored.person,
            stored.address,
            self._read_conversation(connection, stored),
            now,
            self.random,
            stored.reachable_until > now,
            self.links,
            self.creators,
            stored.has_rated,
        )

    def _lock_conversation(
        self, connection: Connection, event: Event, now: float
    ) -> LockedConversation:
        locked = conversations.lock_and_load(connection, event.who, event.id, now)
        if locked is None and isinstance(event.who, Address):
            conversations.create_person(connection, event.who, now, event.network)
            locked = conversations.lock_and_load(connection, event.who, event.id, now)
        if locked is None:
            raise LookupError(f"Person {event.who} has no conversation.")
        return locked

    def _read_conversation(
        self, connection: Connection, locked: LockedConversation
    ) -> Conversation:
        """Decodes the conversation, and resets whatever in it is unreadable or no longer exists."""
        conversation, is_whole = read_stored(locked.state, Conversation)
        conversation.seq = max(conversation.seq, locked.seq)
        self.snapshots.sync(connection, locked.version_sum)
        if not conversation.recommender:
            headers = self.snapshots.headers
            conversation.recommender = (
                self.recommender if self.recommender in headers else next(iter(headers))
            )
        home = next(iter(self.dialogs))
        conversation.active = conversation.active or home
        if not is_whole or conversation.active not in self.dialogs:
            conversation.active, conversation.has_lost_place = home, True
            conversation.forget_buttons()
        return conversation

    def _respond(
        self, turn: Turn, event: Event, lacks_item: bool = False
    ) -> tuple[str | None, list[Screen]]:
        """`lacks_item` says that a first try has met an item that is no longer in the catalogue."""
        try:
            respond = dispatch.respond_without_item if lacks_item else dispatch.respond
            response = respond(turn, event.body)
            for finish in turn.at_the_end:
                finish()
            for name, dialog in turn.opened.items():
                turn.conversation.states[name] = Raw(_encode(dialog.state))
        except StaleSnapshot:
            raise
        except Exception as error:
            if is_outage(error):  # The dialog is not at fault, so the event stays unhandled.
                raise
            raise DialogFailed from error
        return response

    def _apologise(self, turn: Turn, event: Event) -> tuple[str | None, list[Screen]]:
        if isinstance(event.body, Signal):
            return None, []
        # `go_home` is avoided, because it would run the failing dialog again.
        turn.conversation.active = next(iter(self.dialogs))
        text = "Something went wrong on my side, and that step was not saved. Sorry."
        screen = Screen(
            "error", text, buttons=[[Button("Back to the start", "/start", "continue")]]
        )
        return None, dispatch.number_screens(turn.conversation, [screen])


def _validate(dialogs: Sequence[type[Dialog[Any]]]) -> None:
    """Raises `TypeError` for a mistake in the dialogs that would otherwise show only in a chat."""
    owners: dict[str, type[Dialog[Any]]] = {}
    for kind in dialogs:
        for taken in (f"the name {kind.name}", *(f"the command /{c}" for c in kind.commands)):
            if taken in owners:
                raise TypeError(f"{owners[taken].__name__} and {kind.__name__} both have {taken}.")
            owners[taken] = kind
        try:
            kind.State()
        except TypeError as error:
            message = f"Every field of {kind.__name__}.State needs a default: {error}"
            raise TypeError(message) from error


def signals_due(connection: Connection, by: float, most: int) -> list[Event]:
    """Returns due signals as events, whose ids make each happen once in any number of processes."""
    return [
        Event(person, f"signal-{id}", Signal(dialog, name, argument, id))
        for id, (person, dialog, name, argument, _) in signals.due(connection, by, most).items()
    ]


def _note_address(
    connection: Connection, conversation: Conversation, address: Address, now: float
) -> None:
    """Notes a change of chat, since pushes go to the linked chat that the person last used."""
    checksum = zlib.crc32(f"{address.channel} {address.key}".encode())
    if conversation.address_checksum not in (0, checksum):
        conversations.note_use(connection, address, now)
        conversation.repeat_screen()  # This chat may never have been sent the current screen.
    conversation.address_checksum = checksum
