"""A pick step asks which of a few items is best on a topic."""

from dialogs.core.contributor import CurrentContributor
from dialogs.core.item_names import name_of
from dialogs.core.screens import Button
from dialogs.core.turn import Turn
from dialogs.tasks import questions
from dialogs.tasks.assigning import TaskRequest
from dialogs.tasks.state import GiveAnswer, Task, Undo
from dialogs.tasks.step_types.base import StepAnswer, StepPrompt, TaskStep
from dialogs.tasks.step_types.vote import VoteStep
from domain.catalogue.definition import Definition
from domain.community.tasks.profile import Profile
from domain.community.tasks.shapes import rival_cells
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic, topics_of
from domain.store.learning import votes


class PickStep(TaskStep, tag="Pick"):
    """The person picks the routed item or one of its rivals, and then scores the winner."""

    topic: str
    #: These are the ids of the item and its rivals, in the order in which they are shown.
    among: tuple[int, ...]

    @classmethod
    def offer(cls, request: TaskRequest) -> Task | None:
        if (offer := request.best_cell) is None or request.shape != "pick":
            return None
        rivals = request.with_room(rival_cells(offer, request.agenda, request.profile))
        if not rivals:
            return None
        cells, leases = request.lease(offer, rivals)
        among = request.turn.random.sample([item for item, _ in cells], len(cells))
        return Task([cls(*cells[0], tuple(among))], leases=leases)

    def prompt(self, snapshot: Snapshot, task: Task) -> StepPrompt:
        rows = [[Button(name_of(snapshot, i), GiveAnswer(i), "answer")] for i in self.among]
        return StepPrompt(questions.pick_text(snapshot, self.topic), rows, names_several_items=True)

    def profile_keys(self) -> list[tuple[int, str]]:
        return [(item, self.topic) for item in self.among]

    def applies_in(self, definition: Definition) -> bool:
        return Topic.from_key(self.topic) in topics_of(definition)

    def read_answer(self, text: str) -> StepAnswer:
        return None

    def record(
        self, turn: Turn, task: Task, answer: StepAnswer, seconds: float | None, undo: Undo
    ) -> None:
        assert isinstance(answer, int)
        contributor, topic = turn.cached(CurrentContributor), Topic.from_key(self.topic)
        undo.row_ids = contributor.add_pick(topic, answer, self.among, "task")
        task.steps = [*task.steps, VoteStep(answer, self.topic)]
        undo.confirmation = "Noted as the best of them"

    def unknown_items(self, profile: Profile) -> list[int]:
        return profile.unfamiliar(self.among)

    def take_back(self, turn: Turn, undo: Undo) -> None:
        if undo.row_ids:
            votes.take_back_pick(turn.connection, undo.row_ids)
