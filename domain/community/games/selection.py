"""Chooses a match's questions of opinion from the agenda of the micro-tasks."""

from collections.abc import Sequence
from random import Random

import numpy as np

from domain.community.games.parts import parts_of
from domain.community.games.questions import NONE_OF_THEM, STEPS, GameQuestion
from domain.community.tasks.agenda import Agenda
from domain.community.tasks.profile import Profile
from domain.numeric.arrays import Floats, Ints, Mask, to_mask

#: A match draws on this many items that need votes, and as many again that have some.
POOL_SIZE = 20
#: An item is this much likelier for each player who says they know it, or has voted on it.
KNOWN_ITEM_FACTOR, FAMILIAR_ITEM_FACTOR = 20.0, 4.0
#: A cell that has its first votes is likelier, so that cells get settled and not merely touched.
STARTED_CELL_FACTOR = 6.0
#: Each question on an item or a topic multiplies its chance by this.
REPEAT_FACTOR = 0.15
#: This is the evidence of about three people, who are enough for a majority.
MAJORITY_EVIDENCE = 2.2
PICK_OPTIONS, STRENGTH_OPTIONS = 3, 3
#: People can agree on an item's strength if its score leads the others on offer by this much.
CLEAR_LEAD = 0.1


class QuestionSelector:
    """Draws the opinions of one match, and none that a player has had before.

    It first draws a small pool of items. Its arrays have a row for each topic and a column for each
    item of that pool. Each method that makes a question returns None if it finds none.
    """

    def __init__(
        self, agenda: Agenda, part: str, profiles: Sequence[Profile], random: Random
    ) -> None:
        self._agenda, self._profiles, self._random = agenda, profiles, random
        self._catalogue = catalogue = agenda.snapshot.catalogue
        self._generator = np.random.default_rng(random.getrandbits(64))
        self._part = part if part in catalogue.index(parts_of) else ""
        self._kinds_asked: list[str] = []

        item_weights = self._item_weights()
        needing_votes = self._draw(item_weights * (agenda.importance.sum(axis=0) + 0.01), POOL_SIZE)
        having_votes = self._draw(
            item_weights * np.minimum(agenda.evidence, MAJORITY_EVIDENCE).sum(axis=0) ** 2,
            POOL_SIZE,
        )
        self._pool: Ints = np.unique(np.array(needing_votes + having_votes, np.intp))
        self._ids = [catalogue.items[item].id for item in self._pool.tolist()]
        self._item_chance = item_weights[self._pool]
        self._topic_chance = np.ones(len(agenda.topics))
        self._evidence = agenda.evidence[:, self._pool]
        self._need = agenda.importance[:, self._pool] * np.where(
            self._evidence > 0, STARTED_CELL_FACTOR, 1
        )
        self._is_scored = np.array([topic.value is not None for topic in agenda.topics], bool)
        self._is_askable: Mask = np.ones(self._need.shape, bool)
        for row, topic in enumerate(agenda.topics):
            for profile in profiles:
                if asked := profile.asked.get(topic.key):
                    self._is_askable[row] &= [id not in asked for id in self._ids]

    def for_two(self) -> GameQuestion | None:
        """Returns a question that needs votes, of a kind that the match has had least."""
        makers = {"score": self._score, "choice": self._choice, "strength": self._strength}
        kinds = sorted(self._random.sample(list(makers), len(makers)), key=self._kinds_asked.count)
        if len(self._kinds_asked) >= len(makers):  # Only a match that lacks requests gets here.
            makers["pick"] = self._pick
            kinds.insert(0 if "pick" not in self._kinds_asked else len(kinds), "pick")
        made = (makers[kind](self._need) for kind in kinds)
        return self._taken(next(filter(None, made), None) or self._with_majority())

    def for_one(self) -> GameQuestion | None:
        """Returns a question that the crowd or the advisor can score at once."""
        judged = (self._need + 0.01) * self._can_be_judged()
        if self._kinds_asked:
            return self._taken(self._with_majority() or self._question_from(judged))
        return self._taken(self._strength(judged) or self._with_majority() or self._score(judged))

    def _taken(self, question: GameQuestion | None) -> GameQuestion | None:
        """Makes sure that the question is not drawn again, and its like less often."""
        if question is None:
            return None
        self._kinds_asked.append(question.kind)
        for id, topic in question.cells:
            if (row := self._agenda.rows.get(topic)) is not None:
                self._is_askable[row, self._ids.index(id)] = False
                self._topic_chance[row] *= REPEAT_FACTOR
        self._item_chance[[self._ids.index(id) for id in question.items]] *= REPEAT_FACTOR
        return question

    def _score(self, wanted: Floats) -> GameQuestion | None:
        return self._question_from(wanted * self._is_scored[:, None])

    def _choice(self, wanted: Floats) -> GameQuestion | None:
        return self._question_from(wanted * ~self._is_scored[:, None])

    def _with_majority(self) -> GameQuestion | None:
        return self._question_from((self._evidence >= MAJORITY_EVIDENCE).astype(float))

    def _can_be_judged(self) -> Mask:
        """Marks the scores on which the specifications or some votes have something to say."""
        covered: Mask = (self._evidence > 0) & self._is_scored[:, None]
        for row in np.flatnonzero(self._is_scored).tolist():
            topic = self._agenda.topics[row]
            knowledge = self._agenda.snapshot.knowledge[topic.attribute]
            if mode := knowledge.modes[knowledge.attribute.positions[str(topic.value)]]:
                covered[row] |= mode.coverage[self._pool] > 0
        return covered

    def _question_from(self, wanted: Floats) -> GameQuestion | None:
        """Draws a cell by these weights, and asks for its score or its single choice."""
        if not (cell := self._draw_cell(wanted)):
            return None
        topic, id = self._agenda.topics[cell[0]], self._ids[cell[1]]
        if topic.value is not None:
            return GameQuestion("score", (id,), topic.key, STEPS)
        values = self._catalogue.definition.user_attributes[topic.attribute].values
        return GameQuestion("choice", (id,), topic.key, tuple(values)) if len(values) > 1 else None

    def _strength(self, wanted: Floats) -> GameQuestion | None:
        if not (cell := self._draw_cell(wanted * self._is_scored[:, None])):
            return None
        topics, place = self._agenda.topics, cell[1]
        attribute = topics[cell[0]].attribute
        siblings = np.array([topic.attribute == attribute for topic in topics])
        chances = siblings * self._is_askable[:, place] * (wanted[:, place] + 0.01)
        rows = self._with_a_clear_best(self._draw(chances, 2 * STRENGTH_OPTIONS), place)
        if len(rows) < 2:
            return None
        options = (*(str(topics[row].value) for row in rows), NONE_OF_THEM)
        return GameQuestion("strength", (self._ids[place],), attribute, options)

    def _with_a_clear_best(self, rows: list[int], place: int) -> list[int]:
        """Keeps the use that the item suits best and some that it suits less, if there are any."""
        knowledge, item = self._agenda.snapshot.knowledge, self._pool.item(place)
        scores = {
            row: knowledge[topic.attribute].cell_of(item, str(topic.value)).score.item()
            for row in rows
            for topic in [self._agenda.topics[row]]
        }
        best = sorted(rows, key=scores.__getitem__)[-1:]
        clear = best + [row for row in rows if scores[row] <= scores[best[0]] - CLEAR_LEAD]
        return (clear if len(clear) > 1 else rows)[:STRENGTH_OPTIONS]

    def _pick(self, wanted: Floats) -> GameQuestion | None:
        if not (cell := self._draw_cell(wanted * self._is_scored[:, None])):
            return None
        rivals = self._item_chance * self._is_askable[cell[0]]
        rivals[cell[1]] = 0
        ids = tuple(self._ids[at] for at in [cell[1], *self._draw(rivals, PICK_OPTIONS - 1)])
        topic = self._agenda.topics[cell[0]].key
        return GameQuestion("pick", ids, topic, ids) if len(ids) > 1 else None

    def _draw_cell(self, wanted: Floats) -> tuple[int, int] | None:
        chances = wanted * self._is_askable * self._item_chance * self._topic_chance[:, None]
        drawn = self._draw(chances.ravel(), 1)
        return divmod(drawn[0], len(self._ids)) if drawn else None

    def _item_weights(self) -> Floats:
        """Weighs each available item of the part by how well the players know it."""
        catalogue = self._catalogue
        item_weights: Floats = to_mask(catalogue.available, catalogue.size).astype(float)
        if self._part:
            item_weights *= catalogue.index(parts_of)[self._part].items
        for profile in self._profiles:
            factors = dict.fromkeys(profile.familiar, FAMILIAR_ITEM_FACTOR)
            factors |= dict.fromkeys(profile.known, KNOWN_ITEM_FACTOR) | dict.fromkeys(
                profile.unknown, 0.0
            )
            for id in factors.keys() & catalogue.positions.keys():
                item_weights[catalogue.positions[id]] *= factors[id]
        return item_weights

    def _draw(self, chances: Floats, most: int) -> list[int]:
        """Draws up to `most` positions without repeats, in proportion to their chances."""
        possible = np.flatnonzero(chances)
        arrivals = self._generator.exponential(size=len(possible)) / chances[possible]
        first = np.argpartition(arrivals, most)[:most] if most < len(possible) else slice(None)
        drawn: list[int] = possible[first][np.argsort(arrivals[first])].tolist()
        return drawn
