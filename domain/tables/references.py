"""Cells that name a person or an item."""

from collections.abc import Callable
from functools import cache, partial
from itertools import islice

from rapidfuzz import process

from domain.catalogue import Catalogue
from domain.errors import InputError
from domain.tables.item_cells import LONGEST_NAME, no_longer_than
from domain.tables.merging import name_key


def read_person(text: str) -> str:
    return no_longer_than(LONGEST_NAME, text)


def item_reader(catalogue: Catalogue) -> Callable[[str], int]:
    """Reads an item's name, and gives its id."""
    return cache(partial(_read_item, ids={name_key(i.name): i.id for i in catalogue.items}))


def _read_item(text: str, ids: dict[str, int]) -> int:
    if name_key(text) in ids:
        return ids[name_key(text)]
    close = process.extractOne(name_key(text), list(islice(ids, 5_000)), score_cutoff=88)
    advice = f"Did you mean {close[0]!r}?" if close else "Import the items first."
    raise InputError(f"there is no item {text!r}. {advice}")
