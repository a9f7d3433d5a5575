"""These sentences say what would fit if it were in stock."""

from functools import reduce
from operator import and_

import numpy as np

from domain.advice.explanation.ruled_out import item_names
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Criterion
from domain.catalogue.definition import WORDS
from domain.catalogue.items import Column, column_of
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch
from domain.numeric.arrays import to_bits, to_mask
from domain.search.descriptions import describe
from domain.text import wording

MOST_SOLD_OUT_NAMED = 3
#: Sold-out variants are in no index, so only those of so many items are looked at.
MOST_ITEMS_OPENED = 200


def named_but_sold_out(shortlist: Shortlist, unsaid: list[str]) -> str:
    """Speaks of the items that have the wished words that nothing on the list has."""
    if not unsaid:
        return ""
    catalogue = shortlist.snapshot.catalogue
    search, table = catalogue.index(WordSearch), catalogue.index(VariantTable)
    rows = np.logical_and.reduce([search.hits(one).place > Place.NOWHERE for one in unsaid])
    return sold_out_note(shortlist, to_bits(table.with_any(rows))) if rows.any() else ""


def sold_out_note(shortlist: Shortlist, only: int = -1) -> str:
    """`only` has the items to speak of, as bits."""
    snapshot, which = shortlist.snapshot, ""
    items = _among(shortlist, [only, ~snapshot.catalogue.available, *shortlist.admitted]).tolist()
    if len(items) > MOST_SOLD_OUT_NAMED:
        return f"All {len(items):,} {snapshot.definition.plural} that fit are sold out."
    if not items:
        items, which = _with_a_sold_out_variant(shortlist, only)
    if not items:
        return ""
    names = wording.sentence_start(item_names(snapshot, items, "and"))
    return f"{names} would fit, but {'is' if len(items) == 1 else 'are'} sold out{which}."


def _with_a_sold_out_variant(shortlist: Shortlist, only: int) -> tuple[list[int], str]:
    """Returns the first such items, and the words for the size or colour that they lack."""
    catalogue, definition = shortlist.snapshot.catalogue, shortlist.snapshot.definition
    varying = catalogue.index(VariantTable).columns
    stated = [_as_an_option(must, varying) for must in shortlist.musts]
    musts = [must for must in stated if must.attribute in varying]
    pairs = zip(stated, shortlist.admitted, strict=True)
    others = [admitted for must, admitted in pairs if must not in musts]
    opened = _among(shortlist, [only, *others])[: MOST_ITEMS_OPENED if musts else 0].tolist()
    gone = [(at, v) for at in opened for v in catalogue.items[at].variants if v.available is False]
    specs = [catalogue.items[at].specs | variant.specs for at, variant in gone]
    meets = np.ones(len(gone), bool)
    for must in musts:
        meets &= column_of(varying[must.attribute].attribute, specs).satisfies(must)
    items = list(dict.fromkeys(gone[at][0] for at in np.flatnonzero(meets)))
    options = [describe(m, definition) for m in musts if not definition.is_budget(m.attribute)]
    which = f"in “{' · '.join(options)}”" if options else "at that price"
    return items[:MOST_SOLD_OUT_NAMED], f" {which}"


def _as_an_option(must: Criterion, varying: dict[str, Column]) -> Criterion:
    """A colour that has shades is wished as a word."""
    if (must.attribute, must.op) == (WORDS, "="):
        for key, column in varying.items():
            if value := column.attribute.spellings.get(str(must.value)):
                return Criterion(key, "=", (value,))
    return must


def _among(shortlist: Shortlist, sets: list[int]) -> np.ndarray:
    size = shortlist.snapshot.catalogue.size
    suitable = ((1 << size) - 1) & shortlist.offers.suitable & ~shortlist.words.contradicting
    return np.flatnonzero(to_mask(reduce(and_, sets, suitable), size))
