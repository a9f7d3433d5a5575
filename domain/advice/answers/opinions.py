"""This module words how well an item suits a user attribute, and what that rests on."""

from collections.abc import Iterable, Sequence

from domain.advice.explanation.claims import FAIR_FIT, GOOD_FIT
from domain.advice.explanation.evidence import leading_mode, mode_facts, offered_mode
from domain.advice.ranking.default import user_attribute_fit
from domain.advice.ranking.ranking import Ranking
from domain.catalogue.criteria import Criterion
from domain.learning.snapshot import Snapshot
from domain.search.descriptions import describe
from domain.text.wording import counted, listed, mid_sentence

MOST_BEST_VALUES = 3


def purpose(snapshot: Snapshot, criterion: Criterion) -> str:
    """Names what an item is judged for: `sport`, or `ease of use` for any of its better grades."""
    knowledge = snapshot.knowledge.get(criterion.attribute)
    if knowledge and knowledge.attribute.ordered and criterion.op in ("=", ">="):
        return mid_sentence(knowledge.attribute.label)
    return mid_sentence(describe(criterion, snapshot.definition))


def vote_count(snapshot: Snapshot, criterion: Criterion, items: Sequence[int]) -> int:
    estimate = snapshot.knowledge[criterion.attribute].estimate(criterion)
    return sum(int(estimate.votes[item] + estimate.picks[item]) for item in items)


def known_fit(snapshot: Snapshot, criterion: Criterion, item: int) -> float | None:
    """Returns how well the item suits the criterion, or None if no vote or specification tells."""
    knowledge = snapshot.knowledge[criterion.attribute]
    if leading_mode(knowledge, criterion, item) or vote_count(snapshot, criterion, [item]):
        return user_attribute_fit(knowledge, criterion).item(item)
    return None


def offered_fit(ranking: Ranking, criterion: Criterion, item: int) -> float | None:
    """Returns the fit of the item together with the companion that it is offered with."""
    snapshot, shortlist = ranking.snapshot, ranking.shortlist
    if offered_mode(shortlist, criterion, item) or vote_count(snapshot, criterion, [item]):
        fit = user_attribute_fit(snapshot.knowledge[criterion.attribute], criterion)
        return shortlist.as_offered(criterion, fit).item(item)
    return None


def opinion(ranking: Ranking, criterion: Criterion, item: int) -> str:
    """Returns a grade with its main facts: `fair for sport (15 frames a second, but …)`."""
    snapshot = ranking.snapshot
    fit, use = offered_fit(ranking, criterion, item), purpose(snapshot, criterion)
    if fit is None and snapshot.knowledge[criterion.attribute].attribute.choice == "single":
        return _unrated(snapshot, criterion.attribute)
    if fit is None:
        return f"nobody has rated it for {use} yet"
    grade = "good" if fit >= GOOD_FIT else "fair" if fit >= FAIR_FIT else "weak"
    knowledge = snapshot.knowledge[criterion.attribute]
    mode = offered_mode(ranking.shortlist, criterion, item)
    facts = mode_facts(mode, item, ranking.shortlist) if mode and criterion.op != "!=" else ""
    text = f"{grade} {'on' if knowledge.attribute.ordered else 'for'} {use}"
    return f"{text} ({facts})" if facts else text


def _unrated(snapshot: Snapshot, key: str) -> str:
    return f"I have no data on “{snapshot.knowledge[key].attribute.label}” until people rate it"


def each_value(snapshot: Snapshot, key: str) -> list[Criterion]:
    return [Criterion(key, "=", (value,)) for value in snapshot.knowledge[key].attribute.values]


def best_values(snapshot: Snapshot, key: str, item: int) -> str:
    """Words the values that the item suits best, or the likeliest one of a single choice."""
    knowledge = snapshot.knowledge[key]
    attribute, label = knowledge.attribute, mid_sentence(knowledge.attribute.label)
    scores = {
        mid_sentence(attribute.value_label(value)): knowledge.cell_of(item, value).score.item()
        for value, criterion in zip(attribute.values, each_value(snapshot, key), strict=True)
        if known_fit(snapshot, criterion, item) is not None
    }
    if not scores:
        return _unrated(snapshot, key)
    best = sorted(scores, key=scores.__getitem__, reverse=True)
    if attribute.choice == "single":
        return f"{label} {best[0]}"
    if good := [value for value in best[:MOST_BEST_VALUES] if scores[value] >= GOOD_FIT]:
        return f"best for {listed(good)}"
    return f"at its best for {best[0]}, without standing out"


def basis(snapshot: Snapshot, criteria: Iterable[Criterion], items: Sequence[int]) -> str:
    """Says what opinions on the items rest on, or returns "" if the criteria ask for none."""
    votes: dict[object, int] = {}
    has_modes = False
    for criterion in criteria:
        if knowledge := snapshot.knowledge.get(criterion.attribute):
            has_modes |= any(leading_mode(knowledge, criterion, item) for item in items)
            # A vote on a single choice counts for each of its values, but is only one vote.
            cell = criterion.attribute if knowledge.attribute.choice == "single" else criterion
            votes[cell] = vote_count(snapshot, criterion, items)
    sources = ["specifications"] if has_modes else []
    if total := sum(votes.values()):
        sources.append(counted(total, "vote"))
    return f"going by {listed(sources)}" if sources else ""
