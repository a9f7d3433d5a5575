"""This answer says whether an amount that a companion supplies, such as f/4, will do for a use."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from domain.advice.answers.sentences import answer, the
from domain.advice.answers.topics import Enquiry
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.safeguards import use_name, wished_mode
from domain.catalogue import phrasing
from domain.catalogue.criteria import USUAL_IMPORTANCE, Criterion
from domain.text.wording import mid_sentence

_VERDICTS = ("yes", "just about", "it will do, but it is not ideal", "not really")


class _Requirement(NamedTuple):
    bound: Criterion
    weight: float
    is_essential: bool
    purpose: str = "that"
    why: str = ""
    #: A use's feature is wholly lacking at this amount.
    poor: float | None = None
    #: The shopper's own circumstances call for it, which says more than a whole use does.
    is_stated: bool = False

    def rules_out(self, amount: float) -> bool:
        if self.poor is None:
            return self.is_essential
        return self.is_essential and abs(amount - float(self.bound.value)) > abs(amount - self.poor)


def is_enough(
    ranking: Ranking,
    amounts: Sequence[Sequence[Enquiry]],
    topics: Sequence[Enquiry],
    item: int | None,
) -> str:
    """Each amount comes with every attribute that it may be of. The worst verdict is given."""
    needed = _requirements(ranking, topics, item)
    if verdicts := list(filter(None, (_judged(ranking, one, needed, item) for one in amounts))):
        worst, *reasons = max(verdicts, key=lambda verdict: verdict[0])
        return answer(_VERDICTS[worst], *reasons)
    if _uses(ranking, topics):
        return answer("that use asks for no particular amount")
    return answer("that depends on what it is for, so tell me that first")


def _judged(
    ranking: Ranking, senses: Sequence[Enquiry], needed: list[_Requirement], item: int | None
) -> tuple[int, str, str] | None:
    """Returns the place of the verdict, what the amount is on the item, and what is wanted."""
    offered = {sense.attribute: float(sense.value or 0) for sense in senses}
    if not (found := [one for one in needed if one.bound.attribute in offered]):
        return None
    found = [one for one in found if one.is_stated] or found
    weights: Counter[str] = Counter()
    for one in found:
        weights[one.bound.attribute] += int(one.weight)
    key = weights.most_common(1)[0][0]
    found = [one for one in found if one.bound.attribute == key]
    found = [one for one in found if one.is_essential or one.weight >= USUAL_IMPORTANCE] or found
    assert ranking.snapshot.pairings
    supply = ranking.snapshot.pairings.rules.supplies[key]
    attribute, amount = ranking.snapshot.definition.product_attributes[key], offered[key]
    conversion = ""
    if supply.times and item is not None:
        factor = ranking.snapshot.column(supply.times).numbers.item(item)
        if factor > 0 and factor != 1:
            amount = float(round(amount * factor))
            conversion = f"on {the(ranking, item)} it counts as {phrasing.show(attribute, amount)}"
    missed = [one for one in found if _shortfall(one.bound, amount) > 1]
    deciding = max(missed or found, key=lambda one: (one.is_essential, one.weight))
    if not missed:
        verdict = 0
    elif _shortfall(deciding.bound, amount) <= (supply.step or 1):
        verdict = 1
    else:
        verdict = 3 if deciding.rules_out(amount) else 2
    wanted = phrasing.show(attribute, deciding.bound.value)
    side = "or more" if deciding.bound.op == ">=" else "or lower"
    reason = f": {mid_sentence(deciding.why)}" if deciding.why else ""
    return verdict, conversion, f"for {deciding.purpose} I look for {wanted} {side}{reason}"


def _shortfall(bound: Criterion, amount: float) -> float:
    """Returns the factor by which an amount misses a bound, which is at most 1 if it meets it."""
    pair = float(bound.value), amount
    more, less = pair if bound.op == ">=" else pair[::-1]
    return more / less if less > 0 else float("inf")


def _uses(ranking: Ranking, topics: Sequence[Enquiry]) -> list[Criterion]:
    """Returns the uses that the question names, or else those of the search."""
    attributes = ranking.snapshot.definition.user_attributes
    for wishes in ([topic.criterion for topic in topics], ranking.shortlist.criteria):
        uses = [one for one in wishes if one.op == "=" and one.attribute in attributes]
        if uses := [one for one in uses if one.value in attributes[one.attribute].modes]:
            return uses
    return []


def _requirements(
    ranking: Ranking, topics: Sequence[Enquiry], item: int | None
) -> list[_Requirement]:
    """A question that names no circumstances is about those of the search."""
    wishes = [topic.criterion for topic in topics] or ranking.shortlist.criteria
    stated = [
        _Requirement(wish, USUAL_IMPORTANCE, is_essential=True, is_stated=True)
        for wish in filter(_is_a_bound, wishes)
    ]
    return stated + [
        _Requirement(
            match.criterion,
            match.weight,
            match.feature.essential,
            use_name(ranking.shortlist, use),
            match.feature.why,
            match.poor,
        )
        for use in _uses(ranking, topics)
        for match in wished_mode(ranking.shortlist, use).features
        if _is_a_bound(match.criterion)
        if item is None or match.applies[item]
    ]


def _is_a_bound(criterion: Criterion) -> bool:
    return criterion.op in ("<=", ">=") and isinstance(criterion.value, float)
