"""In this dialog an owner sees what shoppers keep asking, and makes an attribute of it."""

from typing import ClassVar

from msgspec import Struct

from dialogs.core import permissions
from dialogs.core.dialog import Dialog
from dialogs.core.screens import Block, Button, Card, Screen, SmallPrint, back
from dialogs.questions import screens, wording
from domain.community.questions.frequent import FrequentQuestion, frequent_questions
from domain.errors import InputError
from domain.language.meaning.paraphrases import first_of_its_kind
from domain.store.authoring import definitions
from domain.store.community import questions
from domain.text.wording import counted


class FrequentState(Struct, omit_defaults=True):
    #: The owner is naming an attribute for the question with this id.
    question: int | None = None


class FrequentQuestionsDialog(Dialog[FrequentState]):
    name = "frequent"
    State = FrequentState
    commands: ClassVar = {"frequent": ""}

    def screen(self) -> Screen:
        plural = self.turn.snapshot.definition.plural
        if chosen := self._chosen():
            text = "What shall the attribute be called? Type something that is true or not."
            note = SmallPrint(
                f"Contributors will judge it for all {plural}, and shoppers can wish for it."
            )
            blocks: list[Block] = [self._card(chosen), note]
            return Screen("input", text, blocks, [[back("/frequent")]], "Such as “Easy to clean”")
        found = self._frequent()[: screens.MOST_LISTED]
        rows = [
            [Button(f"Make an attribute of {at + 1}", f"/frequent {one.ids[0]}", card=at)]
            for at, one in enumerate(found)
        ]
        blocks = [self._card(one, f"{at}. ") for at, one in enumerate(found, 1)]
        text = "What shoppers ask most." if found else "No shopper's question is public yet."
        rows.append([back("/manage"), Button("Answer questions", "/task", "continue")])
        return Screen("menu", text, blocks, rows)

    def help(self) -> str:
        return "An attribute gets an answer for every item, and counts in the ranking."

    def command(self, name: str, argument: str) -> None:
        if not permissions.refuse_unless_manager(self.turn):
            self.turn.enter(FrequentQuestionsDialog)
            self.state.question = (
                int(argument) if argument.isdecimal() and len(argument) < 10 else None
            )

    def handle_text(self, text: str) -> None:
        turn = self.turn
        if (chosen := self._chosen()) is None:
            super().handle_text(text)
            return
        try:
            key = definitions.add_yes_or_no(turn.connection, turn.snapshot.id, text, turn.now)
        except InputError as error:
            turn.notify(f"Nothing was changed. {error}")
            return
        questions.set_attribute(turn.connection, chosen.ids, key)
        self.state.question = None
        turn.notify(f"“{text}” is now an attribute. /manage changes its question and its words.")

    def _frequent(self) -> list[FrequentQuestion]:
        turn = self.turn
        if not permissions.may_manage(turn):
            return []
        return frequent_questions(
            questions.most_asked(turn.connection, turn.snapshot.id, turn.now), first_of_its_kind
        )

    def _chosen(self) -> FrequentQuestion | None:
        id = self.state.question
        return next((one for one in self._frequent() if id in one.ids), None) if id else None

    def _card(self, frequent: FrequentQuestion, number: str = "") -> Card:
        items = self.turn.snapshot.count(len({one.items for one in frequent.questions}))
        answers = counted(sum(one.answers for one in frequent.questions), "answer")
        summary = f"Asked {counted(frequent.askers, 'time')}, about {items} · {answers}"
        return Card(number + wording.words_of(self.turn, frequent.questions[0]), summary)
