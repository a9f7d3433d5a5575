"""A vote step asks for one person's judgement of one cell."""

import re

from dialogs.core.contributor import CurrentContributor
from dialogs.core.screens import Button, in_rows
from dialogs.core.turn import Turn
from dialogs.tasks import questions, recording
from dialogs.tasks.assigning import TaskRequest
from dialogs.tasks.state import GiveAnswer, Task, Undo
from dialogs.tasks.step_types.base import StepAnswer, StepPrompt, TaskStep
from domain.authoring.editing import key_of
from domain.catalogue import phrasing
from domain.catalogue.definition import Definition, fold
from domain.community.tasks.answers import likely_quality, read_own_words
from domain.community.tasks.profile import Profile
from domain.community.tasks.shapes import series_cells
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic, topics_of
from domain.store.authoring import typed_words
from domain.store.learning import votes
from domain.text import wording

_PERCENT = re.compile(r"(100|[0-9]{1,2}) ?%?")
#: A score can be typed as its word, or as its place on the scale.
_TYPED_SCORES = {word.lower(): score for score, word in questions.SCORES.items()} | {
    str(place): score for place, score in enumerate(questions.SCORES, 1)
}


class VoteStep(TaskStep, tag="Ask"):
    """The person scores the item on one value, or names its value of a single-choice attribute."""

    topic: str

    @classmethod
    def offer(cls, request: TaskRequest) -> Task | None:
        """Asks about the routed cell, alone or as the first of a series on its item."""
        if (offer := request.best_cell) is None:
            return None
        is_series = request.shape == "series"
        further = series_cells(offer, request.agenda, request.profile) if is_series else []
        cells, leases = request.lease(offer, request.with_room(further))
        return Task([cls(item, topic) for item, topic in cells], leases=leases)

    @classmethod
    def form(cls, definition: Definition, item_id: int) -> Task:
        """Returns the task that asks about every topic for one item."""
        return Task([cls(item_id, topic.key) for topic in topics_of(definition)], "form")

    def prompt(self, snapshot: Snapshot, task: Task) -> StepPrompt:
        topic = Topic.from_key(self.topic)
        text = questions.ask_text(snapshot, self.item, self.topic)
        labels = questions.answer_labels(snapshot, self.topic)
        buttons = [Button(label, GiveAnswer(answer), "answer") for answer, label in labels.items()]
        is_open = snapshot.definition.user_attributes[topic.attribute].open
        placeholder = "Or type another word that fits it" if is_open else ""
        if topic.value is None:
            return StepPrompt(text, in_rows(buttons), placeholder=placeholder)
        return StepPrompt(text, [buttons], [questions.score_scale()], placeholder)

    def profile_keys(self) -> list[tuple[int, str]]:
        return [(self.item, self.topic)]

    def applies_in(self, definition: Definition) -> bool:
        return Topic.from_key(self.topic) in topics_of(definition)

    def takes(self, answer: StepAnswer, snapshot: Snapshot) -> bool:
        is_a_score = Topic.from_key(self.topic).value is not None
        return is_a_score or answer in questions.answer_labels(snapshot, self.topic)

    def read_answer(self, text: str) -> StepAnswer:
        if Topic.from_key(self.topic).value is None:
            return None
        if text in _TYPED_SCORES:
            return _TYPED_SCORES[text]
        percent = _PERCENT.fullmatch(text)
        return int(percent[1]) / 100 if percent else None

    def record(
        self, turn: Turn, task: Task, answer: StepAnswer, seconds: float | None, undo: Undo
    ) -> None:
        assert answer is not None
        contributor, snapshot = turn.cached(CurrentContributor), turn.snapshot
        key, value = Topic.from_key(self.topic)
        item = snapshot.catalogue.positions[self.item]
        cell = snapshot.knowledge[key].cell_of(item, value or str(answer))
        undo.skill = likely_quality(answer, cell.vote_mean.item(), cell.evidence.item())
        descriptions = [*recording.item_descriptions(snapshot, self.item), self.topic]
        contributor.profile.learn(descriptions, undo.skill)
        source = "form" if task.origin == "form" else "task"
        undo.vote_id = contributor.add_vote(self.item, self.topic, answer, seconds, source)
        if isinstance(answer, str):
            label = phrasing.show(snapshot.definition.user_attributes[key], answer)
        else:
            label = wording.percent(answer)
        undo.confirmation = f"Noted: {wording.mid_sentence(label)}"
        recording.reward(turn, task, undo, self.topic)

    def unknown_items(self, profile: Profile) -> list[int]:
        return [self.item]

    def take_back(self, turn: Turn, undo: Undo) -> None:
        if not undo.unknown:  # Not knowing an item has left the skill on the topic as it was.
            turn.cached(CurrentContributor).profile.learn([self.topic], -undo.skill)
        if undo.vote_id is not None:
            votes.take_back(turn.connection, undo.vote_id)
        recording.take_back_reward(turn, undo, self.topic)

    def record_free_text(self, turn: Turn, text: str) -> bool:
        """Takes a word for an open attribute as a vote. One that others share becomes a value."""
        attribute = turn.snapshot.definition.user_attributes[Topic.from_key(self.topic).attribute]
        words = read_own_words(text) if attribute.open else None
        if words is None:
            return False
        value = attribute.spellings.get(fold(words), key_of(words))
        topic = Topic(attribute.key, value)
        contributor = turn.cached(CurrentContributor)
        contributor.add_vote(self.item, topic.key, 1.0, None, "task")
        turn.notify(f"Noted: “{words}”.")
        if value not in attribute.values:
            here = (turn.connection, turn.snapshot.id)
            typed_words.add(*here, turn.person, topic, words)
            if contributor.standing.is_established:
                typed_words.make_values(*here, typed_words.shared(*here, only=topic), turn.now)
        return True
