"""These rules say which of an item's values people may supply. The owner's own always win."""

import calendar
import re
from collections.abc import Iterable, Mapping
from datetime import UTC, datetime
from typing import TYPE_CHECKING, NamedTuple

from domain.catalogue.criteria import Value
from domain.catalogue.definition import Definition
from domain.durations import DAY
from domain.text.terms import heads_allergens, is_avoided, word_list, words_in

if TYPE_CHECKING:  # A catalogue applies these rules.
    from domain.catalogue.items import Item

STALE_PRICE_SECONDS = 183 * DAY
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_abbr) if name}
_YEAR = re.compile(r"\b(20[0-9]{2})(?:-(0[1-9]|1[0-2]))?\b")


class CrowdFact(NamedTuple):
    """People agree on this value for an item's attribute."""

    item_id: int
    attribute: str
    #: The fact holds for as long as `gap_in` gives this.
    replaces: str
    value: Value
    people: int
    agreed_at: float


def market_price_keys(definition: Definition) -> list[str]:
    """Returns the attributes that estimate what others charge. Any other price is a shop's own."""
    budget = definition.budget
    if not (budget and budget.today and budget.today.estimated):
        return []
    keys = (budget.today.new, budget.today.used, budget.bundle and budget.bundle.price)
    return [key for key in keys if key]


def prices_set_at(definition: Definition) -> float | None:
    """Returns the start of the last month that the prices' date can mean, if it names a year."""
    today = definition.budget and definition.budget.today
    if not (today and (found := _YEAR.search(today.date))):
        return None
    named = [_MONTHS[word[:3]] for word in words_in(today.date) if word[:3] in _MONTHS]
    month = int(found[2] or max(named, default=12))
    return datetime(int(found[1]), month, 1, tzinfo=UTC).timestamp()


def gap_in(item: "Item", key: str, definition: Definition) -> str | None:
    """Names what people's value would stand in for, or returns None if they may not give one.

    That is "" for an unknown specification, and an estimate's date and amount for a price. So any
    new value or date from the owner ends what people have said.
    """
    attribute = definition.product_attributes.get(key)
    if attribute is None or any(key in variant.specs for variant in item.variants):
        return None
    if key in market_price_keys(definition):
        assert definition.budget
        assert definition.budget.today
        return f"{definition.budget.today.date} {item.specs[key]}" if key in item.specs else None
    if key in item.specs or key not in definition.shown_attributes:
        return None
    words = words_in(attribute.label)
    is_shops = (
        attribute.currency or definition.is_budget(key) or {*words} & {*word_list("shop_terms")}
    )
    # Free text would need a review, and nobody's health may rest on strangers' word.
    is_closed = attribute.type != "text" and not attribute.multiple
    is_grave = heads_allergens(attribute.label) or any(map(is_avoided, words))
    return "" if is_closed and not (is_shops or is_grave) else None


def in_force(
    facts: Iterable[CrowdFact], items: Mapping[int, "Item"], definition: Definition
) -> dict[int, dict[str, CrowdFact]]:
    """Returns the facts that still fill a gap, by item id and attribute."""
    kept: dict[int, dict[str, CrowdFact]] = {}
    for fact in facts:
        item, key = items.get(fact.item_id), fact.attribute
        if item and gap_in(item, key, definition) == fact.replaces:
            attribute = definition.product_attributes[key]
            is_listed = attribute.type != "enum" or fact.value in attribute.positions
            if is_listed and attribute.admits(fact.value):
                kept.setdefault(item.id, {})[key] = fact
    return kept
