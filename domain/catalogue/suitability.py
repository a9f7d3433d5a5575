"""This module scores how well an item's specifications suit a mode.

This is Featuristic's Gower similarity (Naveed and Ziegler 2020) with three additions: features are
weighed, an essential feature cannot be made up for by the others, and an item of which little is
known is drawn toward the middle.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, reduce

import numpy as np
from numpy.typing import NDArray

from domain.catalogue.criteria import DIRECTIONS, USUAL_IMPORTANCE, Criterion
from domain.catalogue.criteria_syntax import read_condition, read_value
from domain.catalogue.definition import Definition, Feature, Mode
from domain.catalogue.items import Catalogue, Column
from domain.catalogue.prices import Prices
from domain.numeric.arrays import Floats, Mask

#: This share of an item's suitability remains when it wholly lacks an essential feature.
WITHOUT_AN_ESSENTIAL = 0.35
#: An item lacks a feature if its similarity to it is below this.
LACKING_BELOW = 0.3


@dataclass(frozen=True)
class FeatureMatch:
    """A feature match tells how well each item meets one feature of a mode."""

    feature: Feature
    criterion: Criterion
    #: This is the value at which the similarity is 0, unless that is the end of the column.
    poor: float | None
    column: Column
    applies: Mask

    @property
    def weight(self) -> int:
        return self.criterion.importance or USUAL_IMPORTANCE

    @cached_property
    def similarity(self) -> NDArray[np.float16]:
        """This is NaN where the value is unknown or the feature does not apply."""
        rounded = similarity(self.column, self.criterion, self.poor).astype(np.float16)
        return np.where(self.applies & self.column.known, rounded, np.float16(np.nan))

    @cached_property
    def is_lacking(self) -> Mask:
        return self.similarity < LACKING_BELOW


@dataclass(frozen=True, eq=False)
class Suitability:
    """This holds each item's score for one mode, from 0 to 1, and what the score rests on."""

    mode: Mode
    score: Floats
    #: This is the share of the applicable features, by weight, whose values are known.
    coverage: Floats
    features: list[FeatureMatch]
    caveats: list[tuple[str, Mask]]

    @cached_property
    def lacks_an_essential(self) -> Mask:
        lacking = np.zeros(len(self.score), bool)
        for match in self.features:
            if match.feature.essential:
                lacking |= match.is_lacking
        return lacking


def suitability(mode: Mode, catalogue: Catalogue, prices: Prices | None) -> Suitability:
    """Judges the items by themselves. What a companion would supply does not count yet."""
    definition, matches = catalogue.definition, []
    for feature in mode.features:
        criterion = read_condition(feature.want, definition)
        column = catalogue.columns[criterion.attribute]
        if prices and column is prices.listed:
            column = prices.usual.complete
        poor = None
        if feature.poor is not None:
            poor = column.encode(read_value(column.attribute, str(feature.poor), known_only=False))
        applies = catalogue.where(feature.when)
        matches.append(FeatureMatch(feature, criterion, poor, column, applies))
        matches[-1].similarity  # noqa: B018 - It is worked out now, so that no turn has to.
    caveats = [(caveat.text, catalogue.where(caveat.when)) for caveat in mode.caveats]
    incomplete = prices.incomplete if prices else np.zeros(catalogue.size, bool)
    return judged(mode, matches, definition, incomplete, caveats)


def judged(
    mode: Mode,
    matches: Sequence[FeatureMatch],
    definition: Definition,
    incomplete: Mask,
    caveats: list[tuple[str, Mask]],
) -> Suitability:
    """Scores the features on their columns. `incomplete` marks the items that have no companion."""
    size = len(incomplete)
    earned, essentials = np.zeros(size), np.ones(size)
    known, applicable = np.zeros((2, size), np.int16)
    for match in matches:
        weight, counts = np.int16(match.weight), match.applies & match.column.known
        applies = match.applies
        if definition.is_supplied(match.criterion.attribute):
            applies = counts | applies & ~incomplete
        similar, weights = similarity(match.column, match.criterion, match.poor), weight * counts
        if match.feature.essential:
            essentials *= 1 - (1 - WITHOUT_AN_ESSENTIAL) * (1 - similar) * counts
        similar *= weights
        earned += similar
        known += weights
        applicable += weight * applies
    coverage = known / np.maximum(applicable, 1)
    gower = earned / np.maximum(known, 1)
    score = (coverage * gower + (1 - coverage) * 0.5) * essentials
    return Suitability(mode, score, coverage, list(matches), caveats)


def similarity(column: Column, criterion: Criterion, poor: float | None = None) -> Floats:
    """Returns 1 inside the wanted range, falling evenly to 0 at `poor` or at the column's end.

    An unknown value gets 0.
    """
    if criterion.op == "!=" or (criterion.op == "=" and column.attribute.type != "number"):
        return column.satisfies(criterion).astype(float)
    wanted = column.encode(criterion.value)
    is_amount = criterion.op == "=" and criterion.value not in DIRECTIONS
    is_ceiling = criterion.op == "<=" or criterion.value == "low"
    slopes = []
    if is_amount or is_ceiling:
        room = (column.most if poor is None else poor) - wanted
        slopes.append(_slope(column.numbers - wanted, room))
    if is_amount or not is_ceiling:
        room = wanted - (column.least if poor is None else poor)
        slopes.append(_slope(wanted - column.numbers, room))
    return reduce(np.minimum, slopes)


def _slope(excess: Floats, room: float) -> Floats:
    """Overwrites `excess`, since making new arrays would take longer than the arithmetic."""
    if room <= 0:
        return (excess <= 0).astype(float)
    excess /= -room
    excess += 1
    return np.minimum(np.fmax(excess, 0, out=excess), 1, out=excess)
