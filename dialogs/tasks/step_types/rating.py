"""A rating step asks for a person's stars for an item."""

import re

from dialogs.core.contributor import CurrentContributor
from dialogs.core.item_names import name_of
from dialogs.core.screens import Button, Scale
from dialogs.core.turn import Turn
from dialogs.tasks import recording
from dialogs.tasks.assigning import TaskRequest
from dialogs.tasks.state import GiveAnswer, Task, Undo
from dialogs.tasks.step_types.base import StepAnswer, StepPrompt, TaskStep
from domain.catalogue.definition import Definition
from domain.community.tasks.item_to_rate import (
    FLOW_LENGTH,
    RATING_KEY,
    due_for_rating,
    next_to_rate,
)
from domain.community.tasks.profile import Profile
from domain.learning.snapshot import Snapshot
from domain.store.learning import ratings
from domain.text import wording

STAR_WORDS = ["Not at all", "Not much", "It will do", "I like it", "I love it"]
_TYPED_STARS = re.compile(r"([1-5])( stars?)?")


class RatingStep(TaskStep, tag="Stars"):
    """The person says how they like the item, from one star to five."""

    @classmethod
    def offer(cls, request: TaskRequest) -> Task | None:
        item = due_for_rating(request.profile, request.turn.random)
        is_listed = item in request.turn.snapshot.catalogue.positions
        return Task([cls(item)]) if item is not None and is_listed else None

    @classmethod
    def next_in_flow(cls, turn: Turn) -> Task | None:
        item = next_to_rate(turn.snapshot, turn.cached(CurrentContributor).profile, turn.random)
        return None if item is None else Task([cls(item)], "flow")

    def prompt(self, snapshot: Snapshot, task: Task) -> StepPrompt:
        text = f"How do you like the {name_of(snapshot, self.item)}?"
        text += f" ({task.new_answers + 1} of {FLOW_LENGTH})" if task.origin == "flow" else ""
        row = [Button(f"{stars} ★", GiveAnswer(float(stars)), "answer") for stars in range(1, 6)]
        return StepPrompt(text, [row], [Scale("Your own liking", STAR_WORDS)])

    def profile_keys(self) -> list[tuple[int, str]]:
        return [(self.item, RATING_KEY)]

    def applies_in(self, definition: Definition) -> bool:
        return True

    def read_answer(self, text: str) -> StepAnswer:
        stars = _TYPED_STARS.fullmatch(text)
        return float(stars[1]) if stars else None

    def record(
        self, turn: Turn, task: Task, answer: StepAnswer, seconds: float | None, undo: Undo
    ) -> None:
        assert isinstance(answer, float)
        contributor = turn.cached(CurrentContributor)
        person, self_chosen = (
            contributor.record.person_id,
            contributor.profile.has_chosen(self.item),
        )
        undo.rating_id = ratings.add(
            turn.connection, turn.snapshot.id, person, self.item, answer, turn.now, self_chosen
        )
        turn.has_rated = True
        undo.confirmation = f"Noted: {wording.counted(int(answer), 'star')}"
        recording.reward(turn, task, undo, RATING_KEY)

    def unknown_items(self, profile: Profile) -> list[int]:
        return [self.item]

    def take_back(self, turn: Turn, undo: Undo) -> None:
        if undo.rating_id is not None:
            ratings.take_back(turn.connection, undo.rating_id)
        recording.take_back_reward(turn, undo, RATING_KEY)
