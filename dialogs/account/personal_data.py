"""This dialog lets a person link their chats, download their data, and delete it."""

import re
from typing import ClassVar, Literal

from msgspec import Struct

from dialogs.core.conversation import Conversation
from dialogs.core.dialog import Dialog, Tagged
from dialogs.core.screens import (
    Attachment,
    Button,
    Copyable,
    Screen,
    SmallPrint,
    back,
    read_screens,
    write_screens,
)
from dialogs.core.stored_state import read_stored
from dialogs.core.turn import Turn
from domain.community.lifetimes import TURNS_KEPT_SECONDS
from domain.search.saving import MOST_SAVED
from domain.store.account import deletions, drafts, personal_data, unlinking
from domain.store.conversations import conversations, history_cap
from domain.store.people import codes, contributors
from domain.store.shop import saved_searches
from domain.text.wording import duration

#: Linking carries this many of the other chat's latest turns over.
LINKED_TURNS_KEPT = 200
_CODE = re.compile(r"[0-9a-fA-F]{24}")
_ABOUT_OWN_DATA = re.compile(
    r"(please |how (do|can) i |i want to )?(delete|erase|remove|download|export) (all )?my"
    r" (data|account)( please)?[.!?]*",
    re.IGNORECASE,
)


class DataAction(Tagged, tag="Do"):
    what: Literal["code", "link", "unlink", "download", "ask", "delete"]


class DataState(Struct, omit_defaults=True):
    view: Literal["menu", "linking", "deleting", "deleted"] = "menu"
    #: A typed code is held here until the person has confirmed it.
    code: str = ""


class PersonalDataDialog(Dialog[DataState]):
    name = "data"
    State = DataState
    Action = DataAction
    commands: ClassVar = {"data": "Link your chats, or download or delete your data", "link": ""}
    needs_recommender = False

    @classmethod
    def command_in(cls, turn: Turn, text: str) -> str | None:
        """Recognises a request about one's data, and a link code without its command."""
        if _ABOUT_OWN_DATA.fullmatch(text.strip()):
            return "/data"
        code = _CODE.search(text)
        if code and codes.person_of(turn.connection, "link", code[0], turn.now):
            return f"/link {code[0]}"
        return None

    def screen(self) -> Screen:
        keep = Button("No", "/data", "navigate")
        if self.state.view == "deleted":
            text = "Everything is deleted, and the advice is being worked out again without it."
            return Screen("menu", text, [], [[Button("Start afresh", "/start", "continue")]])
        if self.state.view == "deleting":
            text = (
                "Delete your conversations, searches, answers, ratings, posts and points, in every "
                "linked chat? That cannot be undone. Advisors that you never published go too. "
                "Others stay, without an owner."
            )
            return Screen(
                "question", text, [], [[keep, Button("Delete everything", DataAction("delete"))]]
            )
        if self.state.view == "linking":
            text = "Did you get this code yourself? Whoever made it gets all that you have here."
            if self._would_bring_a_ban():
                text += " The other chat is banned from an advisor, and this one would be too."
            return Screen(
                "question", text, [], [[keep, Button("Yes, link them", DataAction("link"))]]
            )
        rows = [
            [
                Button("Link another chat", DataAction("code")),
                Button("Unlink others", DataAction("unlink")),
            ],
            [Button("Download my data", DataAction("download"))],
            [Button("Delete my data", DataAction("ask"))],
            [back()],
        ]
        return Screen(
            "menu",
            "Your data.",
            [SmallPrint(f"What is said in a chat is kept for {duration(TURNS_KEPT_SECONDS)}.")],
            rows,
        )

    def help(self) -> str:
        return "Linked chats share one history and one score."

    def command(self, name: str, argument: str) -> None:
        self.turn.enter(PersonalDataDialog)
        self.state = (
            DataState("linking", argument[:60]) if name == "link" and argument else DataState()
        )

    def handle_text(self, text: str) -> None:
        self.turn.go_home()
        self.turn.active.handle_text(text)

    def press(self, action: DataAction) -> None:
        turn, typed, self.state = self.turn, self.state.code, DataState()
        if action.what == "code":
            code = codes.issue(turn.connection, "link", turn.person, turn.now)
            text = f"Show this to nobody, and send it in your other chat soon: /link {code}"
            turn.notices.append(Screen("notice", text, [Copyable("Link code", f"/link {code}")]))
        elif action.what == "link":
            self._link(codes.redeem(turn.connection, "link", typed, turn.now))
        elif action.what == "unlink":
            others = unlinking.unlink_others(turn.connection, turn.person, turn.address)
            chats = "Your other chats start afresh." if others else "No other chat is linked."
            turn.notify(f"{chats} Any codes and dashboard sign-ins of yours have ended.")
        elif action.what == "download":
            text = "This is what is stored about you."
            turn.notices.append(Screen("notice", text, [Attachment("my-data.json", "person")]))
        elif action.what == "ask":
            self.state.view = "deleting"
        else:
            self._delete()

    def _would_bring_a_ban(self) -> bool:
        turn = self.turn
        other = codes.person_of(turn.connection, "link", self.state.code, turn.now)
        if other is None or other == turn.person:
            return False
        return contributors.is_banned_anywhere(turn.connection, other)

    def _delete(self) -> None:
        """Begins the deletion, and ends the turn as the new person who has this chat now."""
        turn = self.turn
        if drafts.is_draft_of(turn.connection, turn.conversation.recommender, turn.person):
            turn.conversation.recommender = ""  # The next turn picks the default.
        successor = deletions.begin(turn.connection, turn.person, turn.address, turn.now)
        fresh = successor and conversations.lock_and_load(turn.connection, successor, "")
        assert fresh
        turn.person, turn.opened = fresh.person, {self.name: self}
        turn.conversation.seq = max(turn.conversation.seq, fresh.seq)
        turn.conversation.states.clear()
        here = turn.conversation.recommender
        turn.conversation.followed_links = (
            (here,) if here in turn.conversation.followed_links else ()
        )
        self.state.view = "deleted"

    def _link(self, other: int | None) -> None:
        turn = self.turn
        if other is None:
            turn.notify("That code is not valid here. Get one under /data in your other chat.")
            return
        if other == turn.person:
            turn.notify("That code is from this chat, or from one that is linked to it already.")
            return
        opened = conversations.lock_and_load(turn.connection, other, "")
        theirs, _ = read_stored(opened.state if opened else "{}", Conversation)
        if (their_dialog := turn.dialogs.get(theirs.active)) and their_dialog.is_live:
            turn.notify(
                "Your other chat is in the middle of something. Finish it, and get a new code."
            )
            return
        turn.conversation.seq = max(turn.conversation.seq, theirs.seq, opened.seq if opened else 0)
        _append_history(turn, other)
        for kind in turn.dialogs.values():
            kind.merge_states(turn.conversation, theirs)
        had_two_names = all(
            contributors.load(turn.connection, person).name for person in (turn.person, other)
        )
        personal_data.merge(turn.connection, turn.person, other)
        history_cap.cut(turn.connection, turn.person)
        conversations.note_use(turn.connection, turn.address, turn.now)
        turn.notify("Linked. Both chats now share one history and one score.")
        if had_two_names:
            name = contributors.load(turn.connection, turn.person).name
            turn.notify(f"Of your two names, you keep {name}. /name chooses another.")
        if saved_searches.trim(turn.connection, turn.person):
            turn.notify(f"Of your saved searches, I have kept the latest {MOST_SAVED}.")


def _append_history(turn: Turn, other: int) -> None:
    """Renumbers the other person's history to follow both, as screen numbers must rise."""
    conversation, moved = turn.conversation, {}
    history = conversations.pop_turns(turn.connection, other, LINKED_TURNS_KEPT)
    for event, exchange in history.items():
        screens = read_screens(exchange.screens, exchange.seq)
        for screen in screens:
            screen.seq = conversation.seq = conversation.seq + 1
        moved[event] = exchange._replace(screens=write_screens(screens), seq=conversation.seq)
    conversations.add_turns(turn.connection, other, moved)
