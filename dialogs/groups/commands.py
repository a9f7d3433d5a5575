"""This module answers what a group asks: a search, its leaderboard, help, or its settings."""

import zlib
from typing import NamedTuple

from dialogs.core.dispatch import printable_text
from dialogs.core.events import Address
from dialogs.core.manager import Manager
from dialogs.core.screens import Button, Screen
from dialogs.groups import daily, settings
from dialogs.groups.searching import compact_screen, read_public
from dialogs.groups.turn import GroupTurn
from dialogs.sharing import codes
from domain.learning.snapshot import Snapshot
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.search.wishes import Search
from domain.store.db.database import Connection
from domain.store.groups import chats
from domain.text.links import CHECK_LINK

MEMBERS_COMMANDS = {
    "find": "Say what you need, and get three picks",
    "top": "This group's leaderboard",
    "help": "What I do in a group",
}
ADMINS_COMMANDS = {"settings": "Choose the advisor and the question of the day"}
_KNOWN = {*MEMBERS_COMMANDS, *settings.COMMANDS, "start"}
GO_ON = "Go on in private"
NO_ADVISOR = "This group's advisor is closed. An admin can choose another under /settings."


class GroupEvent(NamedTuple):
    """A member has addressed the bot. The event does not say who they are."""

    group: Address
    #: The id stays the same when a message is edited. With the same text it has no second effect.
    id: str
    #: This is a command without its slash, or nothing for a mention or a reply.
    command: str
    text: str
    #: The channel may note anything here, and gets it back with the reply in the outbox.
    context: str
    #: The channel gets this back with the questions of the day, if the event turns them on.
    place: str
    #: This is cleared if the words may be meant for others, as with a reply or an unnamed command.
    is_surely_for_us: bool = True
    #: This is the code of the search in the answer that the member replies to.
    replies_to: str = ""
    #: The channel sets this after checking, for an event that `needs_admin`. None means no answer.
    is_from_admin: bool | None = False

    @property
    def needs_admin(self) -> bool:
        return self.command in settings.COMMANDS or (self.command == "start" and bool(self.text))

    @property
    def is_for_others(self) -> bool:
        return bool(self.command) and self.command not in _KNOWN and not self.is_surely_for_us


def respond(manager: Manager, connection: Connection, event: GroupEvent, private: str) -> bool:
    """Takes the group's turn, and tells whether it has replied. `private` opens a private chat."""
    now, text = manager.clock(), printable_text(event.text)
    group = chats.hear_from(connection, event.group, now)
    checksum = zlib.crc32(f"{event.command} {text}".encode()) >> 1
    if not chats.note_event(connection, group.id, event.id, checksum, now):
        return False
    turn = GroupTurn(manager, connection, group, now, private)
    if event.needs_admin and event.is_from_admin:
        settings.change(turn, event.command, text, event.context, event.place)
        return True
    if screen := _reply(turn, event._replace(text=text)):
        turn.post(screen, event.context)
    return screen is not None


def _reply(turn: GroupTurn, event: GroupEvent) -> Screen | None:
    if event.command in settings.COMMANDS:
        return (
            Screen("notice", settings.refusal(event.is_from_admin))
            if event.is_surely_for_us
            else None
        )
    if (header := turn.header) is None:
        is_asked = event.command or event.is_surely_for_us
        return Screen("notice", NO_ADVISOR) if is_asked else None
    snapshot = turn.snapshot_of(header)
    if event.command == "top":
        blocks = daily.leaderboard(turn, header.id)
        nobody = "Nobody has points here yet. They come with the result of a question of the day."
        return Screen("notice", "" if blocks else nobody, blocks)
    if event.command in ("", "find") and event.text:
        return _search(turn, snapshot, event)
    if event.command in ("", *_KNOWN):
        return _with_link(turn, _help(snapshot), header.key)
    payload = CHECK_LINK if event.command == "verify" else header.key
    return _with_link(turn, "That works only in a private chat with me.", payload)


def _search(turn: GroupTurn, snapshot: Snapshot, event: GroupEvent) -> Screen | None:
    """Answers from the words and from the answer that they reply to, and from nothing else."""
    catalogue, earlier = snapshot.catalogue, SharedSearch(Search())
    if not event.command and (
        found := codes.search_in(turn.connection, snapshot, event.replies_to)
    ):
        earlier = SharedSearch(sharing.opened_by(found.search, Search(), catalogue), found.items)
    answer = read_public(snapshot, event.text, earlier)
    if answer is None:
        text = f"I did not find a wish in that. {_how_to_ask(snapshot)}"
        is_asked = event.command or event.is_surely_for_us
        return _with_link(turn, text, snapshot.definition.key) if is_asked else None
    shared = SharedSearch(sharing.with_known_words(answer.context.search, catalogue), answer.items)
    code = codes.code_for(turn.connection, snapshot, shared, turn.now)
    screen = compact_screen(answer)
    screen.buttons = [[Button(GO_ON, url=turn.link(code))]]
    return screen


def _help(snapshot: Snapshot) -> str:
    return (
        f"I help to choose among {snapshot.definition.plural}, and speak only when asked."
        f" {_how_to_ask(snapshot)} Reply to my answer to change it, or to ask about it.\n\n"
        "/top shows the leaderboard. Under /settings, an admin chooses the advisor and turns on a"
        " question of the day."
    )


def _how_to_ask(snapshot: Snapshot) -> str:
    example = snapshot.definition.example
    return f"Send /find with what you need{f', such as “/find {example}”' if example else ''}."


def _with_link(turn: GroupTurn, text: str, payload: str) -> Screen:
    return Screen("notice", text, buttons=[[Button(GO_ON, url=turn.link(payload))]])
