"""This module answers what a group asks: a search, its leaderboard, help, or its settings."""

import zlib
from typing import NamedTuple

from msgspec.structs import replace

from dialogs.core.dispatch import printable_text
from dialogs.core.events import Address
from dialogs.core.manager import Manager
from dialogs.core.screens import Button, Screen
from dialogs.groups import daily, settings
from dialogs.groups.chatter import Calling, is_about_the_bot
from dialogs.groups.compact import compact_screen
from dialogs.groups.searching import (
    NO_EARLIER_ANSWER,
    among_companions,
    read_command,
    read_public,
    with_items_shown,
)
from dialogs.groups.turn import GroupTurn
from dialogs.sharing import codes
from domain.learning.snapshot import Snapshot
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.search.wishes import Search
from domain.store.db.database import Connection
from domain.store.groups import chats
from domain.text import wording
from domain.text.links import CHECK_LINK

MEMBERS_COMMANDS = {
    "find": "Say what you need, and get three picks",
    "top": "This group's leaderboard",
    "help": "What I do in a group",
}
ADMINS_COMMANDS = {"settings": "Choose the advisor and the question of the day"}
_KNOWN = {*MEMBERS_COMMANDS, *settings.COMMANDS, "start"}
GO_ON = "Go on in private"
BUSY = (
    "Too many are asking at once, so I have skipped this message and may skip the next few."
    " Please ask again in a minute, or in private."
)
TOO_MANY_OF_YOURS = (
    "You have asked a lot at once, so I have skipped this message and may skip your next few."
    " Please ask again in a minute, or in private."
)
TAP_TO_ANSWER = "To answer the question of the day, tap a button under it. Typing does not count."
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
    #: This names the question of the day to which the member has typed a reply.
    replies_to_question: str = ""

    @property
    def calling(self) -> Calling:
        if self.command or self.is_surely_for_us:
            return "direct"
        return "reply" if self.replies_to else "passing"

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


def say_skipped(
    manager: Manager, connection: Connection, event: GroupEvent, private: str, reason: str
) -> None:
    now = manager.clock()
    turn = GroupTurn(
        manager, connection, chats.hear_from(connection, event.group, now), now, private
    )
    if header := turn.header:
        turn.post(_with_link(turn, reason, header.key), event.context)


def _reply(turn: GroupTurn, event: GroupEvent) -> Screen | None:
    if question := event.replies_to_question:
        # Members may go on to discuss the question, so only the first of them is told.
        is_first = chats.note_event(turn.connection, turn.group.id, f"hint-{question}", 0, turn.now)
        return Screen("notice", TAP_TO_ANSWER) if is_first else None
    if event.command in settings.COMMANDS:
        return (
            Screen("notice", settings.refusal(event.is_from_admin))
            if event.is_surely_for_us
            else None
        )
    if not event.command and event.is_surely_for_us and is_about_the_bot(event.text):
        return None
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
    asked, earlier = _replied_to(turn, snapshot, event.replies_to, event.text)
    if event.command:
        answer = read_command(snapshot, event.text, turn.open_snapshot, earlier, asked)
    else:
        answer = read_public(asked, event.text, turn.open_snapshot, earlier, event.calling)
    if answer is None:
        text = f"I did not find a wish in that. {_how_to_ask(snapshot)}"
        is_asked = event.command or event.is_surely_for_us
        return _with_link(turn, text, snapshot.definition.key) if is_asked else None
    answer = among_companions(answer, turn.open_snapshot)
    answered = answer.context.snapshot
    search = sharing.with_known_words(answer.shared.search, answered.catalogue)
    shared = replace(with_items_shown(answer), search=search)
    code = codes.code_for(turn.connection, answered, shared, turn.now)
    screen = compact_screen(answer)
    screen.buttons.append([Button(GO_ON, url=turn.link(code))])
    return screen


def _replied_to(
    turn: GroupTurn, snapshot: Snapshot, code: str, text: str
) -> tuple[Snapshot, SharedSearch]:
    """Returns the earlier answer's place, which is in the group's recommender or in its partner."""
    partner = snapshot.definition.partner_key
    is_partners = partner and sharing.is_code(code) and sharing.key_in(code, [partner])
    if is_partners and wording.with_article(snapshot.definition.noun) in text.lower():
        return snapshot, NO_EARLIER_ANSWER  # Asking for an item leads back from its companions.
    asked = (turn.open_snapshot(partner) if partner and is_partners else None) or snapshot
    if not (found := codes.search_in(turn.connection, asked, code)):
        return snapshot, NO_EARLIER_ANSWER
    search = sharing.opened_by(found.search, Search(gear=found.search.gear), asked.catalogue)
    return asked, replace(found, search=search)


def _help(snapshot: Snapshot) -> str:
    return (
        f"I help to choose among {snapshot.definition.plural}, and speak only when asked."
        f" {_how_to_ask(snapshot)} Reply to my answer to change it, or to ask about it."
        " Reply /find to someone's question, and I answer that.\n\n"
        "/top shows the leaderboard. Under /settings, an admin chooses the advisor and turns on a"
        " question of the day. A newcomer's answers to it count after /verify, in private."
    )


def _how_to_ask(snapshot: Snapshot) -> str:
    example = snapshot.definition.example
    return f"Send /find with what you need{f', such as “/find {example}”' if example else ''}."


def _with_link(turn: GroupTurn, text: str, payload: str) -> Screen:
    return Screen("notice", text, buttons=[[Button(GO_ON, url=turn.link(payload))]])
