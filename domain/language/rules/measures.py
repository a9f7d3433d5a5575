"""This module picks the units and currencies that go with a catalogue's numbers."""

from collections.abc import Iterator

from domain.catalogue.definition import Definition, ProductAttribute, fold
from domain.catalogue.items import Catalogue, Column
from domain.language.rules.english import AGES, HEADCOUNTS, PEOPLE
from domain.language.rules.mentions import Unit
from domain.language.rules.phrases import spelled_out
from domain.text.currencies import CURRENCIES, SHARED_SIGNS
from domain.text.units import UNITS, unit_named

#: A plain `$` may be any of these. The first is meant unless the shopper or the shop uses another.
DOLLARS = (*SHARED_SIGNS["$"], "SGD", "HKD", "MXN")
#: A message converts only between units that measure the same sort of thing. Otherwise
#: "a 1 inch sensor" would be a length in mm, and "5 miles away" a height in cm.
_FAMILIES = tuple(
    [unit for unit in UNITS if unit in map(unit_named, names.split())]
    for names in ("g kg oz lb", "cm inch m", "km mile", "ml cl l", "minute hour", "gb tb", "w kw")
)


def units_of(catalogue: Catalogue) -> Iterator[tuple[str, Unit]]:
    for key, column in catalogue.columns.items():
        attribute = column.attribute
        if attribute.type == "number" and not (attribute.currency or attribute.internal):
            own = {attribute.unit: 1.0} | _related(attribute.unit or _implied_unit(column))
            own |= _other_small_lengths(attribute, catalogue.definition)
            own |= dict.fromkeys(_counted_in(attribute, catalogue.definition), 1.0)
            for name, factor in (own | attribute.units).items():
                yield name, Unit(key, factor, up_to=attribute.up_to)
    if budget := catalogue.definition.budget:
        yield from _currencies(catalogue.columns[budget.attribute].attribute, catalogue.definition)


def _counted_in(attribute: ProductAttribute, definition: Definition) -> list[str]:
    """Returns the words after a number that has no unit: "5 players", "a 7 year old"."""
    words = fold(attribute.label).split()
    if " ".join(words) in HEADCOUNTS or attribute.unit in PEOPLE:
        return sorted(PEOPLE)
    if attribute.unit:
        return []
    if "age" in words:
        return sorted(AGES)
    upper = definition.product_attributes.get(attribute.up_to or "")
    shared = " ".join(word for word in words if upper and word in fold(upper.label).split())
    are_people = shared in HEADCOUNTS or shared == "players"
    return [shared, *sorted(PEOPLE if are_people else ())] if shared else []


def _related(unit: str) -> dict[str, float]:
    own = unit_named(fold(unit))
    for family in _FAMILIES:
        if own and own in family:
            return {
                name: other.factor_into(own) for other in family for name in other.message_spellings
            }
    return {}


def _other_small_lengths(attribute: ProductAttribute, definition: Definition) -> dict[str, float]:
    """A shop's sizes may be asked for in mm or cm, unless another attribute is in that unit."""
    own, small = unit_named(attribute.unit), [unit_named("mm"), unit_named("cm")]
    if not (own and own in small and definition.word_attributes):
        return {}
    taken = {unit_named(one.unit) for one in definition.product_attributes.values()}
    free = (other for other in small if other and other not in taken)
    return {name: other.factor_into(own) for other in free for name in other.message_spellings}


def _implied_unit(column: Column) -> str:
    """Bare weights in the hundreds are grams, and bare times that go past a day's hours minutes.

    Smaller weights could be kilograms or pounds, and smaller times hours.
    """
    if column.attribute.key == "weight":
        return "g" if column.least >= 100 else ""
    is_a_time = fold(column.attribute.label).endswith(("time", "duration"))
    return "minute" if is_a_time and column.most > 24 else ""


def money_in(code: str, definition: Definition) -> Unit:
    """Returns the unit for a budget in this currency."""
    assert definition.budget
    budget = definition.product_attributes[definition.budget.attribute]
    rate = definition.exchange_rates.get(code)
    # A budget that names no currency is in whichever one the shopper uses.
    is_own = code == budget.currency or (budget.currency is None and rate is None)
    return Unit(budget.key, 1.0 if is_own else rate, code)


def _currencies(budget: ProductAttribute, definition: Definition) -> Iterator[tuple[str, Unit]]:
    spellings = {currency.code: currency.message_spellings for currency in CURRENCIES}
    for code in sorted(spellings.keys() | definition.exchange_rates.keys()):
        for name in spelled_out(spellings[code]) if code in spellings else [code]:
            yield name, money_in(code, definition)
    for name in ("$", "dollar", "doller", "buck"):
        yield from ((name, money_in(code, definition)) for code in DOLLARS)
    for name, factor in budget.units.items():
        yield name, Unit(budget.key, factor)
