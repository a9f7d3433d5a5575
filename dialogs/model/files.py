"""From an uploaded file to a new advisor, or to a newer catalogue."""

from typing import ClassVar, Literal

import msgspec
from msgspec import Struct

from dialogs.events import Signal, Upload
from dialogs.model import access, columns, uploading
from dialogs.model.columns import Accept, Correct, Look, Page
from dialogs.model.editor import Editor
from dialogs.model.uploading import Use
from dialogs.screens import Screen
from dialogs.turn import Dialog
from domain.errors import InputError
from domain.modelling import orders
from domain.modelling.editing import LONGEST_LABEL, recommender_key
from domain.modelling.orders import Order, Outcome
from domain.modelling.proposal import Proposal
from domain.store import jobs
from domain.store.jobs import Job
from domain.wording import plural_of, sentence_start, singular_of


class FilesState(Struct, omit_defaults=True):
    view: Literal["upload", "purpose", "working", "noun", "columns", "preview"] = "upload"
    #: The key of the advisor that is being updated, or None for a new one.
    updating: str | None = None
    job: int | None = None
    file_name: str = ""
    order: Order | None = None
    outcome: Outcome | None = None
    proposal: Proposal | None = None
    noun: str = ""
    looking_at: Page | Look = msgspec.field(default_factory=lambda: Page(0))


class Files(Dialog[FilesState]):
    name = "files"
    State = FilesState
    Action = Page | Look | Correct | Accept | Use
    commands: ClassVar = {"new": "Make an advisor from your spreadsheet", "update": ""}
    needs_recommender = False
    is_live = True

    def screen(self) -> Screen:
        state, look = self.state, self.state.looking_at
        if state.view == "columns" and state.proposal:
            if isinstance(look, Look):
                return columns.one_column(state.proposal.columns[look.column], look)
            return columns.overview(state.proposal, state.noun, look)
        if state.view == "noun":
            return uploading.noun()
        if state.view == "working":
            return uploading.working(state.file_name)
        if state.view == "purpose":
            return uploading.purpose(state.file_name, access.listing_of(self.turn).title)
        if state.view == "preview" and state.outcome:
            return uploading.preview(state.outcome)
        return uploading.request(is_update=bool(state.updating))

    def help(self) -> str:
        return (
            "Send a spreadsheet with one row for each item. I propose the rest, and you correct it."
        )

    def is_engaged(self, idle_seconds: float) -> bool:
        return idle_seconds < 30 * 60

    def command(self, name: str, argument: str) -> None:
        turn = self.turn
        if name == "update" and access.refuses_to_manage(turn):
            return
        if name == "new" and (refusal := access.refusal_to_create(turn)):
            turn.notify(refusal)
            return
        turn.enter(Files)
        # Someone who only looked elsewhere finds their corrections again.
        if name == "update" or self.state.view not in ("noun", "columns"):
            self.state = FilesState(
                updating=turn.conversation.recommender if name == "update" else None
            )

    def receive(self, upload: Upload) -> bool:
        turn = self.turn
        was_asked = turn.active is self and self.state.view == "upload"
        refusal, manages = access.refusal_to_create(turn), access.may_manage(turn)
        if refusal and not manages:
            turn.notify(f"I take files only for making an advisor. {refusal}")
            return True
        updating = self.state.updating
        if not was_asked:  # Someone who may make no advisor can only mean to update this one.
            updating = turn.conversation.recommender if refusal else None
        name = " ".join(upload.name.split())[-80:] or "the file"
        job = jobs.add(turn.connection, Job(turn.person, name, upload.data, None), turn.now)
        turn.enter(Files)
        self.state = FilesState("purpose", updating, job, name)
        if was_asked or refusal or not manages:
            self._begin()
        return True

    def press(self, action: Page | Look | Correct | Accept | Use) -> None:
        state = self.state
        match action:
            case Use(as_new):
                state.updating = None if as_new else self.turn.conversation.recommender
                self._begin()
            case Correct(field, value):
                self._correct(**{field: value})
            case Accept() if state.updating:
                self._order(orders.Update(state.updating, dry_run=False))
            case Accept():
                self._create()
            case _:
                state.looking_at = action

    def hear(self, text: str) -> None:
        state, look = self.state, self.state.looking_at
        field = look.field if isinstance(look, Look) else None
        if state.view == "noun" and 0 < len(text) <= LONGEST_LABEL // 2:
            typed = " ".join(text.split()).lower().removeprefix("a ").removeprefix("an ")
            state.noun, state.view = singular_of(typed), "columns"
        elif state.view == "columns" and field in ("unit", "question"):
            self._correct(**{field: text})
        else:
            hints = {
                "upload": "Please send a file.",
                "noun": "A word or two will do.",
                "working": "One moment.",
            }
            self.turn.notify(hints.get(state.view, "Please tap a button."))

    def back(self) -> None:
        look = self.state.looking_at
        if self.state.view == "columns" and isinstance(look, Look):
            self.state.looking_at = (
                Look(look.column) if look.field else Page(look.column // columns.PAGE)
            )
        elif self.state.view == "columns":
            self.state.view = "noun"
        else:
            self.cancel()

    def cancel(self) -> None:
        self.state = FilesState()
        self.turn.go_home()

    def signal(self, signal: Signal) -> bool:
        turn, state = self.turn, self.state
        stored = (
            jobs.result(turn.connection, signal.argument) if signal.argument == state.job else None
        )
        if stored is None:
            return False
        outcome = msgspec.json.decode(stored, type=Outcome)
        turn.enter(Files)
        if outcome.error:
            turn.notify(outcome.error)
            state.view = "columns" if state.proposal else "upload"
        elif outcome.proposal:
            state.proposal, state.view = outcome.proposal, "noun"
        elif isinstance(state.order, orders.Update) and state.order.dry_run and outcome.is_change:
            state.outcome, state.view = outcome, "preview"
        else:
            self._conclude(outcome)
        return True

    def _conclude(self, outcome: Outcome) -> None:
        turn, order = self.turn, self.state.order
        summary = "\n".join(heading for heading, _ in outcome.report)
        if isinstance(order, orders.Update) and order.dry_run:
            turn.notify(f"That file changes nothing.\n{summary}".strip())
        else:
            turn.notify(f"Done.\n{summary}".strip())
        turn.conversation.recommender, self.state = outcome.key, FilesState()
        turn.open(Editor).begin(
            guided=isinstance(order, orders.Create) and order.definition is not None
        )

    def _begin(self) -> None:
        if self.state.updating:
            self._order(orders.Update(self.state.updating, dry_run=True))
        elif refusal := access.refusal_to_create(self.turn):
            self.turn.notify(refusal)
        elif orders.is_definition(self.state.file_name):
            self._order(orders.Create(None))
        else:
            self._order(orders.Propose())

    def _create(self) -> None:
        assert self.state.proposal
        noun = self.state.noun
        title = sentence_start(plural_of(noun))
        key = recommender_key(title, self.turn.shelf.listings)
        try:
            self._order(orders.Create(self.state.proposal.definition(key, title, noun)))
        except InputError as error:
            self.turn.notify(str(error))

    def _order(self, order: Order) -> None:
        turn, state = self.turn, self.state
        updated = turn.shelf.listings[order.key] if isinstance(order, orders.Update) else None
        encoded = msgspec.json.encode(order).decode()
        if updated and not access.may_manage(turn, updated):
            self.cancel()
        elif state.job and jobs.order(turn.connection, state.job, encoded):
            state.order, state.view = order, "working"
        else:
            turn.notify("I keep a file for a day only. Please send it again.")
            self.state = FilesState(updating=state.updating)

    def _correct(self, **change: object) -> None:
        proposal, look = self.state.proposal, self.state.looking_at
        assert proposal
        assert isinstance(look, Look)
        try:
            corrected = proposal.columns[look.column].corrected(**change)  # type: ignore[arg-type]
            self.state.proposal = proposal.with_column(look.column, corrected)
        except InputError as error:
            self.turn.notify(str(error))
        else:
            self.state.looking_at = Look(look.column)
