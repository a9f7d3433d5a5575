"""This dialog shows a contributor's points, trust and impact, and the leaderboard."""

from typing import ClassVar, Literal

from msgspec import Struct

from dialogs.account.impact import changes_by
from dialogs.core.authors import name_status
from dialogs.core.contributor import CurrentContributor
from dialogs.core.dialog import Dialog
from dialogs.core.leaderboards import leaderboard_rows
from dialogs.core.screens import Block, Button, Card, Screen, SmallPrint, Table, back, in_rows
from dialogs.tasks import forms
from dialogs.tasks.dialog import TaskDialog
from domain.community.names import name_key, read_name
from domain.community.quotes import Quote
from domain.community.trust.explanations import (
    BANNED_NOTE,
    note_for_newcomer,
    summary_for_established,
)
from domain.durations import MINUTE
from domain.errors import InputError
from domain.store.community import feedback, news
from domain.store.people import contributors, public_names

LEADERS_SHOWN = 10


class ProfileState(Struct, omit_defaults=True):
    view: Literal["me", "top", "name"] = "me"
    #: This is the command to go on with once a name is chosen.
    then: str = "/top"


class ProfileDialog(Dialog[ProfileState]):
    name = "me"
    State = ProfileState
    commands: ClassVar = {
        "me": "Your points, and what your answers changed",
        "top": "The leaderboard",
        "name": "",
    }

    def screen(self) -> Screen:
        if self.state.view == "name":
            text = "Which name shall others see? It need not be your real one."
            return Screen("input", text, [], [[back()]], "A name")
        return self._leaderboard_screen() if self.state.view == "top" else self._profile_screen()

    def help(self) -> str:
        return "Points come mostly from answers that others turn out to agree with."

    def is_engaged(self, idle_seconds: float) -> bool:
        return self.state.view == "name" and idle_seconds < 2 * MINUTE

    def command(self, name: str, argument: str) -> None:
        # The points would give away whether a check was right while it can still be retaken.
        self.turn.open(TaskDialog).close_undo()
        self.turn.enter(ProfileDialog)
        self.state = ProfileState("me" if name == "me" else "top" if name == "top" else "name")
        if name == "name" and argument[:1] == "/":
            self.state.then = argument
        elif name == "name" and argument:
            self.handle_text(argument)

    def handle_text(self, text: str) -> None:
        turn = self.turn
        if self.state.view != "name":
            turn.main_dialog.begin_with(text)
            return
        try:
            name = read_name(text)
        except InputError as error:
            turn.notify(str(error))
            return
        bearer = contributors.person_with_name(turn.connection, name_key(name))
        if bearer is not None and bearer != turn.person:
            if public_names.places_shown(turn.connection, bearer):
                turn.quote_typed(Quote(bearer, text, "name"))
                turn.notify("Someone has that name already. Please choose another.")
                return
            contributors.release_name(turn.connection, bearer)
        record = turn.cached(CurrentContributor).record
        record.take_name(name)
        contributors.save(turn.connection, record)
        public_names.approve_where_vouched(turn.connection, turn.person, name)
        if status := name_status(turn):
            news.ask_for_review(turn.connection, turn.snapshot.id, turn.person, turn.now)
        turn.notify(f"You are {name}. {status}".strip())
        self.state.view = "me"
        turn.command(self.state.then)

    def back(self) -> None:
        if self.state.view == "me":
            self.turn.go_home()
        self.state.view = "me"

    def _profile_screen(self) -> Screen:
        turn, contributor = self.turn, self.turn.cached(CurrentContributor)
        record, participation = contributor.record, contributor.participation
        answers = sum(map(len, participation.profile.rewarded.values()))
        standing, note = self._standing()
        rows = [
            ["Points", f"{max(participation.points, 0):,}"],
            ["Answers", f"{answers:,}"],
            ["Standing", standing],
        ]
        if helped := feedback.shoppers_helped(turn.connection, turn.snapshot.id, turn.person):
            rows.append(["Shoppers helped", f"{helped:,}"])
        if participation.judged:
            rows.append(
                [
                    "Others agree",
                    f"with {participation.agreed:,} of {participation.judged:,} judged so far",
                ]
            )
        if status := name_status(turn):
            rows.append(["Name", status])
        elif (
            record.name
            and participation.points > 0
            and not (contributor.is_guest or contributor.is_banned)
        ):
            place = contributors.leaderboard_place(
                turn.connection, turn.snapshot.id, participation.points
            )
            rows.append(["Leaderboard", f"number {place:,}"])
        blocks: list[Block] = [Table(rows)]
        if note:
            blocks.append(SmallPrint(note))
        if not note and (changed := changes_by(turn)):
            blocks.append(Card("What your answers changed", points=changed))
        elif not answers and not contributor.is_banned:
            blocks.append(
                SmallPrint("Once you answer, you will see here what it changed for shoppers.")
            )
        buttons = [
            *forms.resume_buttons(turn.snapshot, turn.open(TaskDialog).state),
            Button("Leaderboard", "/top"),
            Button("What I know", "/know"),
            Button("Send me questions", "/subscribe"),
        ]
        if record.role == "admin":
            buttons += [
                Button("Why tasks were routed", "/routing"),
                Button("Disputed checks", "/checks"),
            ]
        last = [back()]
        if not contributor.is_banned:
            last.append(Button("Answer a question", "/task", "continue"))
        title = f"{turn.snapshot.definition.title}: {record.name or 'your record'}"
        return Screen("menu", title, blocks, [*in_rows(buttons), last])

    def _standing(self) -> tuple[str, str]:
        """Returns a few words for the table, and a note if the answers do not count in full yet."""
        turn, contributor = self.turn, self.turn.cached(CurrentContributor)
        record, participation = contributor.record, contributor.participation
        if contributor.is_banned:
            return "Banned", BANNED_NOTE
        if record.is_guest or not contributor.standing.is_established:
            note = note_for_newcomer(record.is_guest, participation.progress)
            return "Guest" if record.is_guest else "Newcomer", note
        reliability = turn.snapshot.vote_model.reliability(turn.person)
        return summary_for_established(record.integrity, reliability, participation.judged), ""

    def _leaderboard_screen(self) -> Screen:
        turn, contributor = self.turn, self.turn.cached(CurrentContributor)
        leaders = contributors.leaders(turn.connection, turn.snapshot.id, LEADERS_SHOWN)
        rows = leaderboard_rows(turn, leaders)
        blocks: list[Block] = [Table(rows)] if rows else []
        if not contributor.record.name:
            blocks.append(SmallPrint("Only people who have chosen a name are listed."))
        elif status := name_status(turn):
            blocks.append(SmallPrint(status))
        naming = Button("Change my name" if contributor.record.name else "Choose a name", "/name")
        text = "The leaderboard" if rows else "Nobody is on the leaderboard yet."
        return Screen("menu", text, blocks, [[naming], [back()]])
