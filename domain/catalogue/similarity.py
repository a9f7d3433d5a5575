"""This module measures how similar items are, by their specifications."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from domain.catalogue.items import Catalogue
from domain.numeric.arrays import Floats, Ints

#: Items stop being near copies when this share of the compared attributes differs wholly.
NEAR_COPY_WITHIN = 0.2
#: This stands for an unknown value. Unlike NaN it equals itself, and it is far from all others.
_UNKNOWN = -1e9


def near_copies(catalogue: Catalogue, items: Ints, others: Ints) -> NDArray[np.float32]:
    """Returns a matrix of items by others, from 1 for a copy to 0 for a real alternative."""
    profile = catalogue.index(_defining_profile)
    theirs = profile.take(others, axis=1)
    # The items lie along the last axis, since NumPy is slow on many short rows.
    gaps = profile.take(items, axis=1)[:, None, :] - theirs[:, :, None]
    gaps *= gaps
    distance = np.minimum(gaps, 1, out=gaps).sum(axis=0).T
    known = (theirs != _UNKNOWN).sum(axis=0, dtype=np.float32)
    copies: NDArray[np.float32] = np.maximum(known - distance / NEAR_COPY_WITHIN, 0)
    copies /= np.maximum(known, 1)
    return copies


def similarity_to_item(catalogue: Catalogue, item: int) -> Floats:
    """Returns every item's similarity to this one. The `variety` attributes make up half of it."""
    halves = []
    for profile in (catalogue.index(_defining_profile), catalogue.index(_whole_profile)):
        gaps = profile[profile[:, item] != _UNKNOWN]
        gaps -= gaps[:, [item]]
        np.minimum(np.abs(gaps, out=gaps), 1, out=gaps)
        halves.append(1 - gaps.sum(axis=0, dtype=float) / max(len(gaps), 1))
    alike: Floats = np.mean(halves, axis=0)
    return alike


def prepare_similarity(catalogue: Catalogue) -> None:
    """Builds what `near_copies` and `similarity_to_item` need, so that no turn has to."""
    catalogue.index(_defining_profile)
    catalogue.index(_whole_profile)


def _defining_profile(catalogue: Catalogue) -> NDArray[np.float32]:
    keys = catalogue.definition.variety
    return _profile(catalogue, catalogue.columns if keys is None else keys)


def _whole_profile(catalogue: Catalogue) -> NDArray[np.float32]:
    return _profile(catalogue, catalogue.columns)


def _profile(catalogue: Catalogue, keys: Iterable[str]) -> NDArray[np.float32]:
    """Returns a matrix of attributes by items, in which a gap of 1 or more means "different"."""
    columns = [catalogue.columns[key] for key in keys]
    rows = [
        column.standardised if column.attribute.type == "number" else column.numbers
        for column in columns
        if column.attribute.type != "text"
    ]
    return np.nan_to_num(np.array(rows, np.float32), nan=_UNKNOWN).reshape(
        len(rows), catalogue.size
    )
