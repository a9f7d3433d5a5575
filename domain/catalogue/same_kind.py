"""What a shop files beside the sought thing may be that thing under another name."""

import numpy as np

from domain.catalogue.criteria import Criterion
from domain.catalogue.definition import LIST_MARK
from domain.catalogue.items import Catalogue
from domain.numeric.arrays import Mask

_MOST_LOOKED_AT = 20


def of_the_same_kind(catalogue: Catalogue, items: Mask) -> Mask:
    """Marks the items that share their narrowest category with one of these."""
    key = catalogue.definition.kind or ""
    cells = (catalogue.items[at].specs.get(key) for at in np.flatnonzero(items)[:_MOST_LOOKED_AT])
    kinds = {str(cell).strip(LIST_MARK).rpartition(LIST_MARK)[2] for cell in cells if cell}
    if not kinds:
        return np.zeros_like(items)
    return catalogue.columns[key].satisfies(Criterion(key, "=", tuple(kinds)))
