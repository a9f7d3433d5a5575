"""The router matches open cells to a person by importance, ability and interest.

PeopleViews (section 5) names these three and gives no formulas. docs/knowledge.md outlines ours.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from msgspec import Struct

from domain.catalogue.items import Catalogue
from domain.community.tasks.agenda import Agenda
from domain.community.tasks.profile import Activity, Profile, described_by
from domain.durations import DAY, HOUR, MINUTE
from domain.numeric.arrays import Floats, Ints

#: Someone with no history has this ability and interest, and so competes on equal terms.
NEUTRAL = 0.5
#: A person's qualification is this share ability, and the rest interest. Their ability is this
#: share skill on the item, and the rest skill on the topic.
ABILITY_SHARE, ITEM_SHARE = 0.75, 2 / 3
#: A person has this skill on an item that they have answered about, and on one they say they know.
FAMILIAR_SKILL, KNOWN_SKILL = 0.7, 1.0
#: Skill and activity count half-way at about this many tasks.
HALF_WAY = 3.0
#: People know few items, so knowing this one counts for more than any likeness between items.
KNOWN_ITEM_BOOST = 3.0
#: After this many tasks in a row on one item, it is avoided: its cells keep this share of a score.
SAME_ITEM_RUN, AVOIDED_SHARE = 3, 1e-3
#: The router looks first at a pool of this many cells, with at least this many of each topic.
POOL_CELLS, LEAST_POOL_CELLS = 512, 32
#: A task's cells are leased to its person for this long, and a pushed one's for longer.
TASK_LEASE_SECONDS = 10 * MINUTE
PUSH_LEASE_SECONDS = HOUR


class RoutingReason(Struct, array_like=True):
    """These figures say why a task went to a person. They are stored with its assignment."""

    importance: float
    uncertainty: float
    demand: float
    age_days: float
    is_new_item: bool
    ability: float
    interest: float


class Offer(NamedTuple):
    """The router proposes a cell, as its item's position and its topic's row in the agenda."""

    item: int
    row: int
    ability: float
    interest: float


class _Candidates(NamedTuple):
    """These are some cells of each topic. The last two axes are topics by candidates."""

    items: Ints
    importance: Floats
    codes: Ints


class Router:
    """A router ranks each topic's most important cells, and those of the items a person knows."""

    def __init__(
        self,
        agenda: Agenda,
        now: float,
        lease_counts: Mapping[tuple[int, str], int] | None = None,
        established: bool = True,
    ) -> None:
        """Routes either established people or newcomers.

        `lease_counts` counts the leases that are out, by item id and topic.
        """
        self.agenda = agenda
        self.now = now
        self.established = established
        self.catalogue = agenda.snapshot.catalogue
        self._descriptions = self.catalogue.index(_Descriptions)
        self._given: Counter[tuple[int, int]] = Counter()
        self._unleased = agenda.importance_for(established)
        self._importance = self._unleased.copy()
        for (id, topic), leases in (lease_counts or {}).items():
            if id in self.catalogue.positions and topic in agenda.rows:
                self._count_leases(agenda.rows[topic], self.catalogue.positions[id], leases)
        self._width = min(
            max(POOL_CELLS // max(len(agenda.rows), 1), LEAST_POOL_CELLS), agenda.size
        )
        self._pool = self._candidates(_largest(self._importance, self._width))
        self._given_in_row = [0] * len(agenda.rows)

    def offers(self, profile: Profile, avoided: int | None = None) -> Iterator[Offer]:
        """Yields the cells that the person may be asked, best first and the `avoided` item last."""
        agenda, positions = self.agenda, self.catalogue.positions
        acquainted = dict.fromkeys(profile.familiar, FAMILIAR_SKILL) | dict.fromkeys(
            profile.known, KNOWN_SKILL
        )
        known = {positions[id]: level for id, level in acquainted.items() if id in positions}
        own, own_skills = list(known), np.array([*known.values()])
        skills, topic_skills, interests = self._levels(profile)
        # Qualification is linear in the item's skill, so the topic's part is worked out once.
        of_topic = ABILITY_SHARE * (1 - ITEM_SHARE) * topic_skills + (1 - ABILITY_SHARE) * interests

        def qualified(item_skills: Floats) -> Floats:
            return np.square(ABILITY_SHARE * ITEM_SHARE * item_skills + of_topic[:, None])

        seen = set()
        for items, importance, codes in self._stages():
            item_skills = skills.take(codes).sum(axis=0) / len(codes)
            own_scores = self._importance.take(own, axis=1) * qualified(own_skills)
            scores = np.concatenate(
                (KNOWN_ITEM_BOOST * own_scores, importance * qualified(item_skills)), axis=1
            )
            if avoided is not None:
                scores[:, len(own) :][items == avoided] *= AVOIDED_SHARE
                scores[:, : len(own)][:, np.equal(own, avoided)] *= AVOIDED_SHARE
            for at in _descending(scores.ravel()):
                row, column = divmod(at, scores.shape[1])
                item = own[column] if column < len(own) else items.item(row, column - len(own))
                id, topic = self.catalogue.items[item].id, agenda.keys[row]
                if profile.may_be_asked(id, topic) and (row, item) not in seen:
                    seen.add((row, item))
                    skill = known.get(item) or item_skills.item(row, column - len(own))
                    ability = ITEM_SHARE * skill + (1 - ITEM_SHARE) * topic_skills.item(row)
                    yield Offer(item, row, ability, interests.item(row))

    def give(self, offer: Offer) -> None:
        """Counts the offer as leased, which makes its cell less important for the next person."""
        row, (items, importance, codes) = offer.row, self._pool
        self._count_leases(row, offer.item, 1)
        self._given_in_row[row] += 1
        if self._given_in_row[row] % (LEAST_POOL_CELLS // 2) == 0:
            items[row] = _largest(self._importance[row], self._width)
            codes[:, row] = self._descriptions.codes[:, items[row]]
        importance[row] = self._importance[row].take(items[row])

    def reason(self, offer: Offer) -> RoutingReason:
        agenda, cell = self.agenda, (offer.row, offer.item)
        return RoutingReason(
            importance=round(self._unleased.item(cell), 2),
            uncertainty=round(agenda.uncertainty.item(cell), 2),
            demand=round(agenda.demand.item(cell), 2),
            age_days=round(agenda.age.item(cell) / DAY, 1),
            is_new_item=agenda.is_new.item(offer.item),
            ability=round(offer.ability, 2),
            interest=round(offer.interest, 2),
        )

    def _count_leases(self, row: int, item: int, leases: int) -> None:
        given = self._given[row, item] = self._given[row, item] + leases
        has_room = given < self.agenda.wanted.item(row, item)
        self._importance[row, item] = has_room * self._unleased.item(row, item) / (1 + given)

    def _stages(self) -> Iterator[_Candidates]:
        """Yields the pool, and then all cells for someone who may be asked nothing in the pool."""
        yield self._pool
        if self._width < self.agenda.size:
            yield self._candidates(np.indices(self._importance.shape)[1])

    def _candidates(self, items: Ints) -> _Candidates:
        importance = np.take_along_axis(self._importance, items, axis=1)
        return _Candidates(items, importance, self._descriptions.codes.take(items, axis=1))

    def _levels(self, profile: Profile) -> tuple[Floats, Floats, Floats]:
        """Returns skill by description and by topic, and interest by topic."""
        topics, decay = self.agenda.keys, profile.decay(self.now)
        amounts = [profile.skills.get(name, 0.0) for name in (*topics, *self._descriptions.names)]
        amounts[:0] = [profile.activity.get(topic, 0.0) * decay for topic in topics]
        levels = _level(np.array(amounts))
        interests, topic_skills = levels[: len(topics)], levels[len(topics) : 2 * len(topics)]
        for topic in profile.liked_topics & self.agenda.rows.keys():
            topic_skills[self.agenda.rows[topic]] = interests[self.agenda.rows[topic]] = KNOWN_SKILL
        return levels[2 * len(topics) :], topic_skills, interests


def overused_item(last_items: Sequence[int]) -> int | None:
    """Returns the item that the person's last few tasks were all about, if there is one."""
    run = last_items[-SAME_ITEM_RUN:]
    return run[0] if len(run) == SAME_ITEM_RUN and len(set(run)) == 1 else None


def lease_until(is_established: bool, deadline: float) -> float:
    """Returns 0 for a newcomer, or many identities could keep every question from other people."""
    return deadline if is_established else 0.0


def push_priority(people: Iterable[Activity], trust: Floats, now: float) -> Floats:
    """Returns each person's priority in a push round, where the trusted and active go first."""
    lately = [sum(person.activity.values()) * person.decay(now) for person in people]
    return trust * _level(np.array(lately))


def _level(amounts: Floats) -> Floats:
    """Maps sums of skill or activity into the range from 0 to 1, with none at `NEUTRAL`."""
    return NEUTRAL + 0.9 * NEUTRAL * np.tanh(amounts / (2 * HALF_WAY))


def _largest(importance: Floats, most: int) -> Ints:
    """Returns the positions of the `most` largest along the last axis, in ascending order."""
    size = importance.shape[-1]
    # Many cells tie. Telling them apart is quicker, and spreads the pool over the catalogue.
    order = importance * _tie_breakers(size)
    return np.sort(np.argpartition(order, min(most, size - 1))[..., :most])


@lru_cache(8)
def _tie_breakers(size: int) -> Floats:
    return np.random.default_rng(0).uniform(-1 - 1e-9, -1, size)


def _descending(scores: Floats) -> Iterator[int]:
    """Yields the positive scores' positions, best first. A few usually do, so it sorts late."""
    for _ in range(min(8, len(scores))):
        best = int(scores.argmax())
        if scores[best] <= 0:
            return
        scores[best] = 0
        yield best
    yield from np.argsort(-scores, kind="stable")[: np.count_nonzero(scores)].tolist()


class _Descriptions:
    """This holds each item's descriptions as places in `names`, whose last stands for unknown."""

    def __init__(self, catalogue: Catalogue) -> None:
        self.names: list[str] = []
        columns = []
        for key in described_by(catalogue):
            column, first = catalogue.columns[key], len(self.names)
            self.names += [f"{key}:{value}" for value in column.attribute.values]
            columns.append(np.where(column.known, column.numbers + first, -1))
        self.names.append("")
        #: This array is attributes by items.
        self.codes: Ints = np.array(columns or [np.full(catalogue.size, -1)], np.intp)
