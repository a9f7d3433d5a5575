"""In this dialog an owner approves or removes newcomers' names and posts, one at a time."""

from typing import ClassVar

from dialogs.community.review_queue import ReviewQueueDialog
from dialogs.core import permissions
from dialogs.core.authors import author_label
from dialogs.core.dialog import Tagged
from dialogs.core.screens import Button, Card, Screen, back
from dialogs.questions import finding, wording
from domain.community.quotes import Quote
from domain.community.reasons.quoting import reason_subject
from domain.store.community import reasons, text_review
from domain.store.community.text_review import TextKind, WaitingText
from domain.store.conversations import quotes


class DecideText(Tagged, tag="DecideText"):
    kind: TextKind
    #: This is a post's id, or None for a name.
    post: int | None
    #: This is the reference to the text as the owner saw it.
    text: str
    approve: bool


class TextReviewDialog(ReviewQueueDialog):
    name = "posts"
    Action = DecideText
    commands: ClassVar = {"posts": ""}

    def screen(self) -> Screen:
        turn = self.turn
        text, count = self.current(text_review.count, text_review.waiting)
        if text is None:
            return Screen("menu", "No name or post is waiting.", [], [[back("/manage")]])
        words = turn.quote(Quote(text.person_id, text.text))
        post = None if text.kind == "name" else text.id
        may_approve = text_review.may_approve(turn.connection, turn.snapshot.id, turn.person)
        verdicts = [
            Button(label, DecideText(text.kind, post, words, approve), "answer")
            for label, approve in (("Approve", True), ("Remove", False))
            if may_approve or not approve
        ]
        author = author_label(turn, text.person_id, text.author)
        card = Card(author, self._context_of(text), words if post else "")
        reported = "A reader has reported it. " if text.is_reported else ""
        question = f"{reported}May others see this {text.kind}? ({count:,} waiting)"
        if not may_approve:
            question += " You were not invited, so only an admin can approve it."
        return Screen("question", question, [card], [verdicts, self.navigation()])

    def help(self) -> str:
        return "Until you approve a newcomer's name or post, only they can see it."

    def press(self, action: DecideText) -> None:
        turn = self.turn
        if permissions.refuse_unless_manager(turn):
            return
        here = (turn.connection, turn.snapshot.id)
        if action.approve and not text_review.may_approve(*here, turn.person):
            turn.notify("Only an admin can approve that.")
        elif text := self._still_waiting(action):
            text_review.decide(*here, text, action.approve, turn.now)
            turn.notify(f"The {text.kind} is {'approved' if action.approve else 'removed'}.")
        else:
            turn.notify("That has been changed or dealt with since you saw it.")

    def _context_of(self, text: WaitingText) -> str:
        """Says what a question or a reason is about, or what an answer replies to."""
        if text.kind == "reason":
            return reason_subject(
                self.turn.snapshot, *reasons.cell_of(self.turn.connection, text.id)
            )
        question = finding.question_by_id(self.turn, text.question) if text.question else None
        if question is None:
            return ""
        about = wording.items_of(self.turn, question)
        return (
            f"{about}: {wording.words_of(self.turn, question)}" if text.kind == "answer" else about
        )

    def _still_waiting(self, action: DecideText) -> WaitingText | None:
        connection, recommender = self.turn.connection, self.turn.snapshot.id
        if not (quote := quotes.behind(connection, action.text)):
            return None
        seen = WaitingText(action.kind, action.post or quote.author, quote.author, quote.text)
        return text_review.find(connection, recommender, seen.kind, seen.id, seen.fingerprint)
