"""The agenda says which cells to ask about, and how urgently. docs/knowledge.md explains it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from domain.community.tasks.demand import decayed
from domain.community.tasks.need import AnswerNeed, need_of
from domain.durations import MINUTE, WEEK
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic, topics_of
from domain.numeric.arrays import Floats

#: An answer is worth as much as the shoppers that it helps, up to about this many.
DEMAND_WEIGHT, MOST_DEMAND = 5.0, 30.0
#: Importance grows with the root of 1 + age over this.
AGE_SECONDS = WEEK
#: An item that joined the catalogue after the first ones goes first until it has some answers.
NEW_ITEM_BOOST, NEW_ITEM_EVIDENCE = 10.0, 3.0
#: A question that has just been given out steps back, so that the next person gets another.
JUST_GIVEN_SECONDS, JUST_GIVEN_SHARE = 2 * MINUTE, 0.5
#: Established people are asked first about cells on which newcomers' votes await confirmation.
UNCONFIRMED_BOOST = 3.0


@dataclass(frozen=True)
class CellDemand:
    """These arrays, topics by items, hold each cell's demand and how long it has waited."""

    demand: Floats
    demanded_at: Floats
    #: This is when the cell was last given out, or else when its item was added.
    waiting_since: Floats
    #: This is when each item was added.
    added_at: Floats

    @staticmethod
    def none(snapshot: Snapshot, added_at: Floats) -> "CellDemand":
        since = np.tile(added_at, (len(topics_of(snapshot.definition)), 1))
        return CellDemand(np.zeros_like(since), since.copy(), since, added_at)


class Agenda:
    """An agenda holds the importance of every cell at one moment. Its arrays are topics by items.

    An `earlier` agenda saves working out the need of attributes that have not changed since.
    """

    def __init__(
        self,
        snapshot: Snapshot,
        cell_demand: CellDemand,
        now: float,
        earlier: "Agenda | None" = None,
    ) -> None:
        self.snapshot = snapshot
        self.made_at = now
        self.topics: list[Topic] = topics_of(snapshot.definition)
        self.keys = [topic.key for topic in self.topics]
        self.rows = {key: row for row, key in enumerate(self.keys)}
        self.size = snapshot.catalogue.size
        # A vote changes one attribute's knowledge, so the other attributes' needs still hold.
        self._needs: dict[str, AnswerNeed] = {
            key: earlier._needs[key]
            if earlier and earlier.snapshot.knowledge.get(key) is knowledge
            else need_of(knowledge)
            for key, knowledge in snapshot.knowledge.items()
        }
        nothing = [AnswerNeed(*np.zeros((3, 0, self.size)))]
        parts = zip(*nothing, *self._needs.values(), strict=True)
        self.uncertainty, self.wanted, self.evidence = map(np.concatenate, parts)
        self.age = np.maximum(now - cell_demand.waiting_since, 0)
        self.is_new = (cell_demand.added_at > cell_demand.added_at.min(initial=np.inf)) & (
            self.evidence.sum(axis=0) < NEW_ITEM_EVIDENCE
        )
        # Age has no ceiling, so no open cell waits for ever.
        self.importance: Floats = self.uncertainty * np.sqrt(1 + self.age * (1 / AGE_SECONDS))
        self.importance[:, self.is_new] *= NEW_ITEM_BOOST
        was_given = cell_demand.waiting_since > cell_demand.added_at
        self.importance[was_given & (self.age < JUST_GIVEN_SECONDS)] *= JUST_GIVEN_SHARE
        # Shoppers ask about few of the cells, so only those are worked out.
        demanded = np.flatnonzero(cell_demand.demand > 0)
        since_demand = np.maximum(now - cell_demand.demanded_at.take(demanded), 0)
        demand = decayed(cell_demand.demand.take(demanded), since_demand)
        self.demand = np.zeros(self.age.shape)
        self.demand.put(demanded, demand)
        self.importance.put(demanded, self.importance.take(demanded) * _demand_factor(demand))

    def importance_for(self, established: bool) -> Floats:
        """Returns each cell's importance as a question for an established person or a newcomer.

        Other newcomers' votes change nothing for a newcomer. Otherwise scripts could push honest
        ones away from the cells that established people answer next, and so keep them unconfirmed.
        """
        has_newcomers = bool(self.snapshot.vote_model.newcomers)
        return self._with_unconfirmed if established and has_newcomers else self.importance

    @cached_property
    def _with_unconfirmed(self) -> Floats:
        importance = self.importance.copy()
        for key, knowledge in self.snapshot.knowledge.items():
            if sums := knowledge.newcomers:
                rows = np.flatnonzero([topic.attribute == key for topic in self.topics])
                boost = np.where(sums.is_unconfirmed, UNCONFIRMED_BOOST, 1)
                importance[np.ix_(rows, sums.items)] *= boost
        return importance


def _demand_factor(demand: Floats) -> Floats:
    return 1 + DEMAND_WEIGHT * demand / (1 + demand / MOST_DEMAND)
