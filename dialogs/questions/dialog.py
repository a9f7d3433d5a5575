"""`QuestionDialog` takes a shopper's question for the crowd, and what they say of its answers."""

import re
from typing import ClassVar

from msgspec import Struct

from dialogs.core.dialog import Dialog, MainDialog
from dialogs.core.events import Signal
from dialogs.core.item_names import MOST_CANDIDATES, items_called, name_of
from dialogs.core.screens import Button, Screen, SmallPrint
from dialogs.questions import answering, asking, finding, quoted_reasons, screens
from domain.community.questions.threads import LONGEST_QUESTION, CrowdQuestion
from domain.durations import MINUTE
from domain.language.meaning.paraphrases import has_subject, likeness, named_question
from domain.learning.snapshot import Snapshot
from domain.store.community import news, questions
from domain.text.wording import listed

LONGEST_SHORTLIST = 4
#: Buttons put the item's id before a question, and then the id of a question that it is not.
_ASKED = re.compile(r"(?:#([0-9]{1,9})(?: ~([0-9]{1,9}))?(?: |$))?(.*)")
_ABOUT_ONE = re.compile(r"([0-9]{1,9})(?: (\w+))?(?: ([0-9]{1,9}))?")


class QuestionState(Struct, omit_defaults=True):
    """The dialog is on screen only while it lacks the question, or the item that it is about."""

    text: str = ""
    item: int | None = None
    candidates: list[int] = []
    came_from_shop: bool = False


class QuestionDialog(Dialog[QuestionState]):
    name = asking.DIALOG
    State = QuestionState
    per_recommender = True
    commands: ClassVar = {
        "ask": "Ask people who own it",
        "questions": "Your questions, and their answers",
        "opinion": "Get a second opinion on your shortlist",
        "question": "",
        "reason": "",
    }

    @classmethod
    def prepare(cls, snapshot: Snapshot) -> None:
        likeness("hello", "there")  # This loads the questions' vectors.

    def screen(self) -> Screen:
        if self.state.text:
            return screens.which_item(self.turn, self.state.text, self.state.candidates)
        return screens.which_question(self.turn, self.state.item)

    def help(self) -> str:
        return "I pass your question to people who know the item, without saying who asked."

    def is_engaged(self, idle_seconds: float) -> bool:
        return idle_seconds < 10 * MINUTE

    def command(self, name: str, argument: str) -> None:
        argument = " ".join(argument.split())
        if name == "ask":
            item, unlike, text = _ASKED.findall(argument)[0]
            self._ask(text, int(item) if item else None, int(unlike) if unlike else None)
        elif name == "opinion":
            self._second_opinion(is_confirmed=argument == "send")
        elif name == "reason":
            quoted_reasons.take_feedback(self.turn, argument)
        elif name == "questions":
            self._list(argument)
        elif found := _ABOUT_ONE.fullmatch(argument):
            self._act_on(int(found[1]), found[2] or "", int(found[3] or 0))
        elif argument != "back":
            self._list("")

    def handle_text(self, text: str) -> None:
        state = self.state
        if not state.text:
            self._ask(" ".join(text.split()), state.item)
            return
        named, candidates = items_called(self.turn, text)
        if named:
            self._ask(state.text, named[0])
        state.candidates = candidates or state.candidates

    def back(self) -> None:
        if self.turn.active is self and self.state.came_from_shop:
            self.turn.enter(type(self.turn.main_dialog))
        elif self.turn.active is self:
            self.turn.go_home()

    def leave(self) -> None:
        self.state = QuestionState()

    def forget_items(self) -> None:
        self.state.item, self.state.candidates = None, []

    def signal(self, signal: Signal) -> bool:
        """Tells an asker who has waited long that there is no answer, and the owner too."""
        turn, recommender = self.turn, int(signal.name.removeprefix("unanswered "))
        here = (turn.connection, recommender)
        found = questions.find(*here, turn.person, signal.argument, turn.now)
        if found and found.is_readers and not found.answers:
            news.tell(
                turn.connection, turn.person, recommender, "question_unanswered", found.id, turn.now
            )
            news.tell_owner(*here, "questions_wait", 0, turn.now, turn.person)
        return False

    def _ask(self, text: str, item: int | None, unlike: int | None = None) -> None:
        turn, snapshot = self.turn, self.turn.snapshot
        if item is not None and item not in snapshot.catalogue.positions:
            turn.notify(f"That {snapshot.definition.noun} is not in the catalogue.")
            item = None
        if len(text) > LONGEST_QUESTION:
            turn.not_understood(f"Please keep a question to {LONGEST_QUESTION} characters.")
            self._wait_for(item=item)
            return
        candidates: list[int] = []
        if item is None:
            meant = turn.main_dialog.items_meant(text)
            ids = [snapshot.items[at].id for at in meant.items or meant.candidates]
            item, candidates = (ids[0], []) if len(meant.items) == 1 else (None, ids)
            if meant.problem:
                turn.notify(meant.problem)
        if not has_subject(named_question(text, snapshot.catalogue)) and len(text.split()) < 4:
            self._wait_for(item=item)
        elif item is None:
            self._wait_for(text, candidates=candidates[:MOST_CANDIDATES])
        else:
            self.back()
            asking.ask(turn, item, text, unlike)

    def _wait_for(
        self, text: str = "", item: int | None = None, candidates: list[int] | None = None
    ) -> None:
        active = self.turn.active
        from_shop = self.state.came_from_shop if active is self else isinstance(active, MainDialog)
        self.turn.enter(QuestionDialog)
        self.state = QuestionState(text, item, candidates or [], from_shop)

    def _second_opinion(self, is_confirmed: bool) -> None:
        turn = self.turn
        items, search = turn.main_dialog.items_in_view()
        ids = [turn.snapshot.items[at].id for at in items[:LONGEST_SHORTLIST]]
        if len(ids) < 2:
            turn.notify(
                "A second opinion needs a list of results or a comparison. /find starts one."
            )
        elif is_confirmed:
            asking.ask_for_opinion(turn, ids, search)
        else:
            names = listed([name_of(turn.snapshot, id) for id in ids], "or")
            text = (
                f"Shall I ask people which they would take: the {names}?\n"
                f"They will see these wishes: {asking.shared_wishes(turn, search)}."
            )
            note = SmallPrint("They see neither what you typed nor who you are.")
            rows = [[screens.way_back(), Button("Ask them", "/opinion send", "continue")]]
            screens.show(turn, Screen("menu", text, [note], rows))

    def _list(self, name: str) -> None:
        """Lists what has been asked about the named item, or else the person's own questions."""
        turn = self.turn
        if name and (named := items_called(turn, name)[0]):
            found = [
                one for one in finding.about_item(turn, named[0]) if finding.is_readable(turn, one)
            ]
            if not found:
                self._wait_for(item=named[0])
                return
            text, command = (
                f"Questions about the {name_of(turn.snapshot, named[0])}.",
                f"/ask #{named[0]}",
            )
        else:
            own = questions.asked_by(turn.connection, turn.snapshot.id, turn.person, turn.now)
            found = [q for q in own if finding.is_listed(turn, q) and finding.is_readable(turn, q)]
            text, command = "Your questions." if found else "You have asked nothing yet.", "/ask"
        onward = Button("Ask a question", command, "continue")
        screens.show(turn, screens.question_list(turn, text, found, onward))

    def _act_on(self, id: int, verb: str, answer_id: int) -> None:
        turn = self.turn
        if verb in ("flag", "reject"):
            answering.report_question(turn, id)
            turn.notify("Thank you. The owner will look at that question.")
            if verb == "reject":  # This button is on a task.
                turn.active.skip()
        elif (question := finding.readable_question(turn, id)) is None:
            turn.notify("That question is no longer there.")
        elif verb == "withdraw":
            questions.leave(turn.connection, turn.snapshot.id, id, turn.person)
            turn.notify("I have withdrawn your question.")
        elif verb == "join":
            asking.wait_too(turn, question)
        elif verb:
            self._take_feedback(question, verb, answer_id)
        else:
            asking.show_question(turn, question)

    def _take_feedback(self, question: CrowdQuestion, verb: str, answer_id: int) -> None:
        turn, groups = self.turn, answering.grouped_answers(self.turn, question)
        answers = [one for group in groups for one in group.answers]
        named = next((one for one in answers if one.id == answer_id), None)
        if verb == "unhelpful":
            answering.mark_unhelpful(turn, answers)
            more = " I am still asking others." if question.room + question.leases > 0 else ""
            turn.notify(f"Sorry about that.{more} /ask puts a more exact question.")
        elif verb == "report" and not answer_id:
            screens.show(turn, screens.what_to_report(turn, question, answers))
        elif named is None:
            turn.notify("That answer is no longer there.")
        elif verb == "report":
            answering.report_answer(turn, named)
            turn.notify("Thank you. You will not see that answer again, and the owner is told.")
        else:
            answering.mark_helpful(turn, next(g.answers for g in groups if named in g.answers))
            asking.count_as_asker(turn, question)
            turn.notify("Thank you. I will tell whoever wrote it that it helped.")
