"""All that is known about one user attribute, under every method."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np

from domain.arrays import Floats, Ints
from domain.catalogue import Catalogue
from domain.definition.schema import UserAttribute
from domain.knowledge import published
from domain.knowledge.answers import Answers, Picks
from domain.knowledge.belief import Estimate, Prior, Usual, Votes
from domain.knowledge.busy import BusyItems
from domain.knowledge.choice_belief import ChoiceBelief
from domain.knowledge.columns import patched, taken
from domain.knowledge.comparisons import Nudges
from domain.knowledge.crowd import Crowd, Evidence
from domain.knowledge.evidence import AnswerModel, Hearing
from domain.knowledge.grouping import distinct, find
from domain.knowledge.score_belief import ScoreBelief, standing
from domain.knowledge.suitability import Suitability, suitability
from domain.knowledge.trust import Trust
from domain.pricing import Prices
from domain.wishes import Criterion

Belief = ScoreBelief | ChoiceBelief
#: By item, the values whose answers are weighed again.
Weighed = Mapping[int, tuple[str, ...]]


@dataclass(frozen=True)
class Grounds:
    """What answers are judged by. It holds from one fit to the next."""

    attribute: UserAttribute
    modes: list[Suitability | None]
    catalogue: Catalogue
    model: AnswerModel
    trust: Trust
    fitted: Evidence | None

    def prior_given(self, usual: Usual) -> Prior:
        single, worth = self.attribute.choice == "single", self.catalogue.definition.prior_votes
        return Prior.of(self.modes, self.catalogue.size, worth, single, usual)

    @cached_property
    def prior(self) -> Prior:
        return self.prior_given(self.model.usual)

    @cached_property
    def standings(self) -> Floats:
        if not self.fitted:
            return self.prior.mean
        voted = standing(self.prior[self.fitted.items], self.model.usual, self.fitted.votes)
        return patched(self.prior.mean, self.fitted.items, voted)

    def weigh(self, items: Ints, answers: Answers, picks: Picks) -> Evidence:
        single = self.attribute.choice == "single"
        answers = answers.where(find(items, answers.item)[1]).current(single)
        answers = self.model.pace.applied_to(answers)
        hearing = Hearing(self.attribute, items, answers, self.prior[items], self.model, self.trust)
        nudges = Nudges.none(hearing.shape)
        if picks and not single:
            nudges = Nudges.of(items, picks, self.trust, self.standings)
        return Evidence(items, hearing.tally(), hearing.votes(), nudges)

    def believe(self, prior: Prior, votes: Votes, nudges: Nudges) -> Belief:
        usual, population = self.model.usual, len(self.trust.people)
        if self.attribute.choice == "single":
            return ChoiceBelief.of(prior, usual, votes, population, self.attribute.ordered)
        return ScoreBelief.of(prior, usual, votes, nudges, population)


@dataclass(frozen=True)
class AttributeKnowledge:
    attribute: UserAttribute
    modes: list[Suitability | None]
    grounds: Grounds
    tally: published.Tally
    belief: Belief
    busy: BusyItems

    @staticmethod
    def of(
        attribute: UserAttribute, catalogue: Catalogue, prices: Prices | None, crowd: Crowd
    ) -> "AttributeKnowledge":
        modes = [
            suitability(attribute.modes[value], catalogue, prices)
            if value in attribute.modes
            else None
            for value in attribute.values
        ]
        return AttributeKnowledge.fitted(attribute, modes, catalogue, crowd)

    @staticmethod
    def fitted(
        attribute: UserAttribute,
        modes: list[Suitability | None],
        catalogue: Catalogue,
        crowd: Crowd,
    ) -> "AttributeKnowledge":
        learned = crowd.attributes.get(attribute.key)
        model = learned.model if learned else AnswerModel.untaught(attribute)
        fitted = learned.evidence if learned else None
        grounds = Grounds(attribute, modes, catalogue, model, crowd.trust, fitted)
        shape = (len(modes), catalogue.size)
        tally = published.Tally(np.zeros(shape), np.zeros(shape), np.zeros(catalogue.size))
        belief = grounds.believe(grounds.prior, Votes.none(shape), Nudges.none(shape))
        busy = BusyItems.of(fitted, attribute.choice == "single")
        unasked = AttributeKnowledge(attribute, modes, grounds, tally, belief, busy)
        return unasked._told(fitted) if fitted else unasked

    def values_to_weigh(self, item: int, changed: Collection[str | None]) -> tuple[str, ...]:
        """Those whose answers are needed, now that these have changed. None stands for any."""
        values, established = self.attribute.values, self.busy.established(item)
        if established is None:
            return tuple(values)
        is_any = None in changed or self.attribute.choice == "single"
        return tuple(v for v in compress(values, ~established) if is_any or v in changed)

    def with_answers(
        self, items: Sequence[int], answers: Answers, picks: Picks, only: Weighed | None = None
    ) -> "AttributeKnowledge":
        """Takes all that was said about the items, or `only` the answers that were asked for."""
        evidence = self._weigh(distinct(np.array(items, np.intp)), answers, picks, only or {})
        return replace(self._told(evidence), busy=self.busy.after(evidence))

    def _weigh(self, items: Ints, answers: Answers, picks: Picks, only: Weighed) -> Evidence:
        heard, values = self.grounds.weigh(items, answers, picks), self.attribute.values
        kept = [
            [value not in only.get(item, values) for item in items.tolist()] for value in values
        ]
        return self.busy.completed(heard, np.array(kept, bool), self.tally)

    def _told(self, evidence: Evidence) -> "AttributeKnowledge":
        items = evidence.items
        belief = self.grounds.believe(self.grounds.prior[items], evidence.votes, evidence.nudges)
        return replace(
            self,
            tally=patched(self.tally, items, evidence.tally),
            belief=patched(self.belief, items, belief),
        )

    @cached_property
    def basic(self) -> Floats:
        return published.basic(self.tally)

    @cached_property
    def beta(self) -> Floats:
        return published.beta(self.tally)

    def accepted(self, criterion: Criterion, *, as_minimum: bool = True) -> list[int]:
        """The positions of the values that a criterion speaks of."""
        position = self.attribute.positions[str(criterion.value)]
        if criterion.op == "<=":
            return list(range(position + 1))
        if criterion.op == ">=" or (criterion.op == "=" and self.attribute.ordered and as_minimum):
            return list(range(position, len(self.attribute.values)))
        return [position]

    def estimate(self, criterion: Criterion) -> Estimate:
        """How well each item has the values that the criterion speaks of, even if it shuns them."""
        return self.belief.estimate(self.accepted(criterion))

    def cell(self, value_position: int) -> Estimate:
        """How well each item has exactly this value."""
        return self.belief.estimate([value_position])

    def cell_of(self, item: int, value: str) -> Estimate:
        """The same for one item, which is all that its arrays hold."""
        return self.belief_of(item).estimate([self.attribute.positions[value]])

    def belief_of(self, item: int) -> Belief:
        return taken(self.belief, slice(item, item + 1))

    def belief_given(self, item: int, answers: Answers, picks: Picks, only: Weighed) -> Belief:
        """What would be believed of one item, if these were all that had been said about it."""
        heard = self._weigh(np.array([item]), answers, picks, only)
        return self.grounds.believe(self.grounds.prior[heard.items], heard.votes, heard.nudges)
