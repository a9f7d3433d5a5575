"""This module says which end of an attribute is better, and words where items stand on it."""

from collections.abc import Sequence

import numpy as np

from domain.advice.answers.sentences import all_of, the, without_companion
from domain.advice.explanation.comparison import valued_features
from domain.advice.ranking.ranking import Ranking
from domain.catalogue import phrasing
from domain.catalogue.criteria import Criterion
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.items import Column
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Mask
from domain.text.wording import mid_sentence

#: A unit of up to this many letters is repeated in a comparison, and other shared words are not.
SHORT_UNIT = 3


def better_way(snapshot: Snapshot, key: str) -> int:
    """Returns 1 if more or yes is better, -1 if less or no is, and 0 for a matter of taste."""
    return _better_ways(snapshot)[key]


@cached_until_refit
def _better_ways(snapshot: Snapshot) -> dict[str, int]:
    """Goes by the metric, then by all-round quality, then by what the modes agree on."""
    definition, all_round = snapshot.definition, snapshot.all_round(priced=True)
    asked: dict[str, set[int]] = {key: set() for key in definition.product_attributes}
    for match in valued_features(snapshot):
        criterion = read_condition(match.feature.want, definition)
        asked[criterion.attribute].add(_way_of(criterion))
    for match in all_round.features if all_round else ():
        criterion = read_condition(match.feature.want, definition)
        asked[criterion.attribute] = {_way_of(criterion)}
    by_metric = {"MIB": 1, "LIB": -1}
    return {
        key: by_metric.get(attribute.metric, min(asked[key]) if len(asked[key]) == 1 else 0)
        for key, attribute in definition.product_attributes.items()
    }


def _way_of(criterion: Criterion) -> int:
    if isinstance(criterion.value, bool):
        return 1 if criterion.value == (criterion.op == "=") else -1
    return {">=": 1, "<=": -1}.get(criterion.op, 0)


def versus(column: Column, item: int, other: int) -> str:
    """Words one item's value beside another's: `15 frames a second (vs 6.5)`, `no viewfinder`."""
    attribute = column.attribute
    fact = phrasing.fact(attribute, column.at(item))
    if attribute.type == "boolean":
        return fact
    own, theirs = (phrasing.show(attribute, column.at(one)) for one in (item, other))
    if own not in fact or (attribute.phrase or "").startswith("{}"):
        own, theirs = mid_sentence(own), mid_sentence(theirs)
    words, own_words = theirs.split(), own.split()
    for end in (0, -1) if len(words[-1]) > SHORT_UNIT else (0,):
        while len(words) > 1 and own_words and words[end] == own_words[end]:
            del words[end], own_words[end]
    return f"{fact} (vs {' '.join(words)})"


def spread(snapshot: Snapshot, column: Column) -> str:
    """Says what is usual in the catalogue, against which one item's value can be judged."""
    whole = f"the {snapshot.definition.plural} that I know"
    if column.least == column.most:
        return f"{whole} do not differ in that"
    return f"{whole} {usual_range(column, column.known)}"


def usual_range(column: Column, among: Mask) -> str:
    """Words the known values of some items, to follow a plural: `run from 1 to 9, and 4 is …`."""
    known = column.numbers[column.known & among]
    median = np.partition(known, len(known) // 2).item(len(known) // 2)
    least, middle, most = (
        mid_sentence(phrasing.show(column.attribute, column.decode(number)))
        for number in (known.min().item(), median, known.max().item())
    )
    if least == most:
        return f"come to {least}"
    return f"run from {least} to {most}, and {middle} is typical"


def furthest(column: Column, items: Sequence[int], way: int) -> list[int]:
    """Returns the items whose values are known, first those that lie furthest one way."""
    known = (item for item in items if column.known[item])
    return sorted(known, key=lambda item: -way * column.numbers.item(item))


def leaders(column: Column, items: Sequence[int], way: int) -> list[int]:
    """Returns the item that lies furthest one way, with any that are level with it."""
    ordered = furthest(column, items, way)
    return [item for item in ordered if column.numbers[item] == column.numbers[ordered[0]]]


def lead(ranking: Ranking, column: Column, items: Sequence[int], way: int) -> str:
    """Says which item lies furthest one way and by how much, or returns "" if too few are known."""
    attribute, label = column.attribute, mid_sentence(column.attribute.label)
    ordered = furthest(column, items, way)
    if len(ordered) < 2:
        return ""
    level = leaders(column, ordered, way)
    if len(level) == len(ordered):
        who = all_of(items) if len(level) == len(items) else the(ranking, *level)
        return f"{who} are level on {label}"
    is_, leads = ("are", "lead") if len(level) > 1 else ("is", "leads")
    if comparative := attribute.labels.get("higher" if way > 0 else "lower"):
        claim = f"{is_} {mid_sentence(comparative)}"
    elif ranking.snapshot.definition.is_budget(attribute.key):
        claim = f"{is_} {'dearer' if way > 0 else 'cheaper'}"
    elif way == better_way(ranking.snapshot, attribute.key):
        claim = f"{leads} on {label}"
    else:
        degree = f"{'high' if way > 0 else 'low'}{'est' if len(ordered) > 2 else 'er'}"
        claim = f"{'have' if len(level) > 1 else 'has'} the {degree} {label}"
    text = f"{the(ranking, *level)} {claim}"
    # The gap between two values of a format such as `f/{}` is no such value.
    if attribute.type != "number" or attribute.format:
        return text
    gap = abs(column.numbers.item(ordered[0]) - column.numbers.item(ordered[len(level)]))
    at_least = "at least " if len(ordered) > len(level) + 1 else ""
    alone = without_companion(ranking, column, ordered)
    return f"{text}{alone}, by {at_least}{phrasing.show(attribute, gap)}"
