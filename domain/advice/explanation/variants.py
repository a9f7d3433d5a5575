"""These sentences say in which variant an item is offered, and which others there are."""

import numpy as np

from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import phrasing
from domain.catalogue.criteria import Criterion, Value
from domain.catalogue.definition import ProductAttribute
from domain.catalogue.variants import VariantTable
from domain.text.wording import counted, mid_sentence, sentence_start

MOST_NAMED, MOST_ALTERNATIVES = 4, 12


def specifications(shortlist: Shortlist, item: int) -> dict[str, Value]:
    """Returns what is known of an item, in the variant that is offered."""
    facts = shortlist.snapshot.items[item]
    supplied = shortlist.snapshot.catalogue.crowd_facts.get(facts.id, {})
    return (
        facts.specs
        | {k: fact.value for k, fact in supplied.items()}
        | shortlist.variant(item).specs
    )


def picture_of(shortlist: Shortlist, item: int) -> str | None:
    return shortlist.variant(item).picture or shortlist.snapshot.items[item].picture


def variant_line(shortlist: Shortlist, item: int) -> str:
    """Returns a line like `Size L, colour Blue (1 of 6 variants)`, or "" if there is no choice."""
    facts, own = shortlist.snapshot.items[item], specifications(shortlist, item)
    named = [
        f"{mid_sentence(attribute.label)} {phrasing.show(attribute, own[attribute.key])}"
        for attribute in _differing(shortlist, item)
        if attribute.key in own
    ]
    line, in_stock = ", ".join(named[:MOST_NAMED]), len(facts.offered_variants(None))
    among = f" (1 of {counted(in_stock, 'variant')})" if line and in_stock > 1 else ""
    return sentence_start(line + among)


def other_variants(shortlist: Shortlist, item: int) -> list[str]:
    """Returns a line for each attribute in which the variants in stock differ."""
    offered = ((one, values_on_offer(shortlist, item, one)) for one in _differing(shortlist, item))
    return [f"{attribute.label}: {values}" for attribute, values in offered if values][:MOST_NAMED]


def values_on_offer(shortlist: Shortlist, item: int, attribute: ProductAttribute) -> str:
    """Lists an attribute's values among an item's variants, or returns "" if there is no choice."""
    facts = shortlist.snapshot.items[item]
    in_stock = (facts.specs | one.specs for one in facts.variants if one.available is not False)
    values = list(dict.fromkeys(own[attribute.key] for own in in_stock if attribute.key in own))
    shown = [phrasing.show(attribute, value) for value in values[:MOST_ALTERNATIVES]]
    return " · ".join(shown + ["…"] * (len(values) > len(shown))) if len(values) > 1 else ""


def cheapest_row_with(shortlist: Shortlist, item: int, criteria: list[Criterion]) -> int | None:
    """Returns the row of an item's cheapest variant on offer that meets all the criteria."""
    rows = shortlist.snapshot.catalogue.index(VariantTable).rows_of(item)
    meets = [shortlist.varying[one.attribute].satisfies(one, rows) for one in criteria]
    found = np.flatnonzero(np.logical_and.reduce(meets))
    return int(rows.start + found[0]) if len(found) else None


def _differing(shortlist: Shortlist, item: int) -> list[ProductAttribute]:
    """Returns the attributes that tell an item's variants apart, the wished ones first."""
    definition, variants = shortlist.snapshot.definition, shortlist.snapshot.items[item].variants
    wished = {criterion.attribute for criterion in shortlist.criteria}
    found = [
        attribute
        for key, attribute in (definition.shown_attributes.items() if variants else ())
        if len({one.specs.get(key) for one in variants}) > 1 and not definition.is_budget(key)
    ]
    return sorted(found, key=lambda one: (one.key not in wished, one.type != "enum"))
