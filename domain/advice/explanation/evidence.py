"""This words the evidence for a score on a user attribute: features, and people's votes."""

import re
from collections.abc import Iterable

from domain.advice.explanation.prices import money
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import phrasing
from domain.catalogue.criteria import Criterion
from domain.catalogue.suitability import FeatureMatch, Suitability
from domain.learning.votes.knowledge import AttributeKnowledge
from domain.search.wishes import shoppers_currency
from domain.text.wording import counted, percent

SPECIFICATIONS, NO_VOTES_YET = "from specifications", "no votes yet"
STRENGTH_FROM, WEAKNESS_BELOW = 0.75, 0.5
#: Votes overrule the specifications when they move the score this far.
OVERRULING_SHIFT = 0.15
CLOSE_AGREEMENT, DISAGREEMENT = 0.15, 0.28


def leading_mode(
    knowledge: AttributeKnowledge, criterion: Criterion, item: int
) -> Suitability | None:
    """Returns the mode that the item suits best, among those that a criterion accepts."""
    return _leading((knowledge.modes[value] for value in knowledge.accepted(criterion)), item)


def offered_mode(shortlist: Shortlist, criterion: Criterion, item: int) -> Suitability | None:
    """Returns the leading mode for the item as it is offered, with any companion."""
    knowledge = shortlist.snapshot.knowledge[criterion.attribute]
    modes = (knowledge.modes[value] for value in knowledge.accepted(criterion))
    return _leading([mode and shortlist.rejudged(mode) for mode in modes], item)


def _leading(modes: Iterable[Suitability | None], item: int) -> Suitability | None:
    covering = [mode for mode in modes if mode and mode.coverage[item] > 0]
    return max(covering, key=lambda mode: mode.score.item(item), default=None)


def feature_fact(match: FeatureMatch, item: int, shortlist: Shortlist | None = None) -> str:
    """With a shortlist, a price is given in the shopper's currency."""
    column = match.column
    if shortlist and column.known[item]:
        definition = shortlist.snapshot.definition
        if definition.is_budget(column.attribute.key) and shoppers_currency(
            shortlist.search, definition
        ):
            return money(shortlist, column.numbers.item(item))
    mark = shortlist.snapshot.catalogue.mark(item, column.attribute.key) if shortlist else ""
    return phrasing.fact(column.attribute, column.at(item)) + mark


def weaknesses(mode: Suitability, item: int) -> list[FeatureMatch]:
    """Returns the features that the item lacks, the costliest first."""
    lacking = [match for match in mode.features if match.similarity[item] < WEAKNESS_BELOW]
    return sorted(
        lacking, key=lambda match: -_feature_weight(match) * (1 - float(match.similarity[item]))
    )


def mode_facts(mode: Suitability, item: int, shortlist: Shortlist) -> str:
    """Returns the main facts for a mode, such as `15 frames a second, but no viewfinder`."""
    strong = [match for match in mode.features if match.similarity[item] >= STRENGTH_FROM]
    strong.sort(key=lambda match: -match.weight * float(match.similarity[item]))
    lacking = weaknesses(mode, item)
    cons = list(dict.fromkeys(feature_fact(match, item, shortlist) for match in lacking))
    pros: list[str] = []
    for fact in (feature_fact(match, item, shortlist) for match in strong):
        if fact not in cons and fact not in pros:
            pros.append(fact)
        if len(pros) == (1 if cons else 2):
            break
    if pros and cons:
        return f"{pros[0]}, but {as_shortfall(lacking[0], cons[0])}"
    return ", ".join((pros or cons)[:2])


def as_shortfall(match: FeatureMatch, fact: str) -> str:
    """Adds "only" to an amount, because a novice cannot tell that `24 MP` is too few."""
    is_too_little = match.column.attribute.metric == "MIB" and match.criterion.op != "<="
    return f"only {fact}" if is_too_little and re.match(r"\d|up to ", fact) else fact


def deciding_feature(mode: Suitability, better: int, worse: int) -> FeatureMatch | None:
    """Returns the feature on which one item gains most on another."""
    gains = [
        (
            _feature_weight(match)
            * (float(match.similarity[better]) - float(match.similarity[worse])),
            at,
        )
        for at, match in enumerate(mode.features)
    ]
    _, at = max((gain for gain in gains if gain[0] > 0), default=(0, None))
    return None if at is None else mode.features[at]


def vote_basis(
    knowledge: AttributeKnowledge, criterion: Criterion, item: int, has_mode: bool
) -> str | None:
    """Says what a score rests on, or returns None if it rests on nothing."""
    estimate = knowledge.estimate(criterion)
    votes, picks = int(estimate.votes[item]), int(estimate.picks[item])
    newcomers = _newcomers_on(knowledge, criterion, item)
    if not votes and not picks:
        return f"{SPECIFICATIONS}, {newcomers or NO_VOTES_YET}" if has_mode else None
    parts = []
    vote_mean = estimate.vote_mean.item(item)
    if votes and knowledge.attribute.choice == "single":
        parts.append(f"{percent(vote_mean)} of {counted(votes, 'vote')} say so")
    elif votes:
        parts.append(f"{counted(votes, 'vote')} averaging {percent(vote_mean)}")
        if votes > 2 and estimate.spread[item] <= CLOSE_AGREEMENT:
            parts.append("in close agreement")
        elif votes > 1 and estimate.spread[item] >= DISAGREEMENT:
            parts.append("opinions differ")
    if picks:
        parts.append(f"votes in {counted(picks, 'comparison')}")
    if has_mode:
        prior = estimate.prior.item(item)
        overruled = abs(estimate.score.item(item) - prior) >= OVERRULING_SHIFT
        alone = percent(prior)
        parts.append(
            f"overruling the specifications' {alone}"
            if overruled
            else f"specifications say {alone}"
        )
    return ", ".join(filter(None, [*parts, newcomers]))


def _newcomers_on(knowledge: AttributeKnowledge, criterion: Criterion, item: int) -> str:
    """Counts each network once, so that nobody can make an item look much discussed."""
    sums = knowledge.newcomers
    count = sums.networks_on(item, knowledge.accepted(criterion)) if sums else 0
    return f"{counted(count, 'vote')} not yet confirmed" if count else ""


def _feature_weight(match: FeatureMatch) -> float:
    return match.weight * (2 if match.feature.essential else 1)
