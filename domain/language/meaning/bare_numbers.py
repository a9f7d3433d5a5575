"""This module works out which attribute a number without a unit is about."""

from collections.abc import Iterable

from domain.catalogue.items import Column
from domain.language.rules.english import (
    BEING_OF_AGE,
    COMPARISONS,
    CORRECTIONS,
    FILLERS,
    HEDGES,
    MEASURES,
)
from domain.language.rules.measures import money_in
from domain.language.rules.mentions import Mention, Unit
from domain.language.tagging.labelling import Span
from domain.language.tagging.labels import Side
from domain.language.tagging.message import Message
from domain.text.units import unit_named

#: A number may lie this far outside the catalogue's range, with and without words to vouch for it.
WIDE_MARGIN, NARROW_MARGIN = 10, 2
#: The ends of a budget are closer together than this, and those of "70-300" are not.
_WIDEST_BUDGET = 3
MOST_UNITS, _OLDEST = 4, 110


class BareNumber:
    """This finds what a number without a unit is about, from the surest evidence to the weakest."""

    def __init__(
        self, message: Message, span: Span, mention: Mention, currency: str | None
    ) -> None:
        assert mention.amount
        self._message, self._span, self._mention, self._currency = message, span, mention, currency
        self._numbers, self._side = mention.amount.numbers, span.label.side
        self._columns = message.catalogue.columns
        self._is_correction = not CORRECTIONS.isdisjoint(message.words.texts)
        self._budget = self._as_budget()

    def units(self, named: str | None) -> list[Unit]:
        """`named` is the attribute whose name stands beside the number."""
        message, end, number = self._message, self._mention.end, self._numbers[-1]
        has_other_unit = message.words.at(end) != "min" and _is_a_measure(message, end)
        if named and message.definition.is_budget(named) and not has_other_unit:
            return _in_a_likely_currency(message, self._unit(named), number)
        if named and not (has_other_unit and self._columns[named].attribute.unit):
            return self._fitting([named], WIDE_MARGIN)
        if has_other_unit or _counts_something(message, self._span, self._mention):
            return []
        if number <= _OLDEST and _is_an_age(message, self._mention):
            return []
        if 2000 < number < 2040 or (number == 2000 and self._side in (Side.ABOVE, Side.BELOW)):
            years = [Unit(key, 1.0) for key, one in self._columns.items() if holds_years(one)]
            if years or number % 10:
                return years[:1]
        return (
            self._spoken_of()
            or self._as_answer()
            or self._as_the_amount_before()
            or self._as_money()
            or self._by_its_size()
        )

    def _as_budget(self) -> list[Unit]:
        """Returns the budget's unit, unless the message shows that the number is no money."""
        message, numbers = self._message, self._numbers
        is_too_wide = len(numbers) > 1 and numbers[1] > _WIDEST_BUDGET * numbers[0]
        units = (unit for other in message.mentions if other.amount for unit in other.amount.units)
        is_elsewhere = self._side is Side.PLAIN and any(unit.currency for unit in units)
        budget = message.definition.budget
        if not budget or is_elsewhere or (is_too_wide and not is_alone(message, self._span)):
            return []
        return [self._unit(budget.attribute)]

    def _spoken_of(self) -> list[Unit]:
        """A floor is seldom on the price, so any number that the message names comes first."""
        if self._side not in (Side.MIN, Side.ABOVE) or is_alone(self._message, self._span):
            return []
        keys = (other.senses[0].attribute for other in self._message.mentions if other.senses)
        return self._fitting(dict.fromkeys(keys), 1)

    def _as_answer(self) -> list[Unit]:
        answers = self._fitting([self._message.asked or ""], NARROW_MARGIN)
        if not answers or answers == self._budget:
            return []
        rivals = [u for u in self._budget if self._is_correction and self._fits(u, NARROW_MARGIN)]
        return rivals + answers

    def _as_the_amount_before(self) -> list[Unit]:
        earlier = _earlier_unit(self._message, self._mention)
        is_money = not self._is_correction and any(self._fits(unit, 1) for unit in self._budget)
        return [earlier] if earlier and self._fits(earlier, 1) and not is_money else []

    def _as_money(self) -> list[Unit]:
        message, number = self._message, self._numbers[-1]
        for unit in self._budget:
            margin = WIDE_MARGIN if self._side is Side.MAX else NARROW_MARGIN
            is_asked = message.asked == unit.attribute
            floor = 0 if is_asked else self._columns[unit.attribute].least / margin
            if number * (unit.factor or 1) >= floor or self._fits(unit, 1):
                return _in_a_likely_currency(message, unit, number)
        return []

    def _by_its_size(self) -> list[Unit]:
        """Returns the attributes in whose range the number lies, for the shopper to choose from."""
        holding = [Unit(unit.attribute, 1.0) for unit in self._fitting(self._columns, 1)]
        if self._side is not Side.PLAIN and len(holding) != 1:
            return holding[: MOST_UNITS - 1] + self._budget
        is_a_choice = len(holding) > 1 or not self._budget
        return holding if is_a_choice and is_alone(self._message, self._span) else []

    def _fitting(self, keys: Iterable[str], margin: float) -> list[Unit]:
        columns = filter(None, map(self._columns.get, keys))
        units = (self._unit(one.attribute.key) for one in columns if one.attribute.type == "number")
        return [unit for unit in units if self._fits(unit, margin)]

    def _unit(self, key: str) -> Unit:
        definition = self._message.definition
        is_money = self._currency and definition.is_budget(key)
        return money_in(str(self._currency), definition) if is_money else Unit(key, 1.0)

    def _fits(self, unit: Unit, margin: float) -> bool:
        number = self._numbers[-1] * (unit.factor or 1)
        is_change = self._side in (Side.UP, Side.DOWN)
        return is_change or is_near(self._columns[unit.attribute], number, margin)


def _in_a_likely_currency(message: Message, unit: Unit, number: float) -> list[Unit]:
    """Where a budget is far above every price, it may be in rupees or yen, so these are offered."""
    column, definition = message.catalogue.columns[unit.attribute], message.definition
    if unit.currency or number <= NARROW_MARGIN * column.most or not column.most:
        return [unit]
    others = (money_in(code, definition) for code in definition.exchange_rates)
    return [
        unit,
        *(
            o
            for o in others
            if is_near(column, number * (o.factor or 1), 1) and (o.factor or 1) < 0.1
        ),
    ]


def _earlier_unit(message: Message, mention: Mention) -> Unit | None:
    """Returns the unit of the amount before, as in "30 MP, actually 24", unless that is money."""
    before = (message.mention_at(at) for at in range(mention.start - 1, mention.start - 6, -1))
    units = next((other.amount.units for other in before if other and other.amount), ())
    is_plain = len(units) == 1 and not message.definition.is_budget(units[0].attribute)
    return units[0] if is_plain else None


def _is_a_measure(message: Message, at: int) -> bool:
    word = message.words.at(at)
    if not word or word in FILLERS - MEASURES:
        return False
    return message.words.stems[at] in MEASURES or unit_named(word) is not None


def _counts_something(message: Message, span: Span, mention: Mention) -> bool:
    """As in "2 card slots" and "size 10", where the catalogue has no such number."""
    others = [other for other in span.mentions if other is not mention and other.senses]
    others = [other for other in others if not (other.is_a("second_hand") or other.is_a("bare"))]
    is_a_code = message.words.continues(mention.end) and message.words.at(mention.end) != "ish"
    is_a_code |= message.words.at(mention.start - 1) == "size"
    return (
        is_a_code or bool(others) or not (COMPARISONS | HEDGES).issuperset(message.own_words(span))
    )


def _is_an_age(message: Message, mention: Mention) -> bool:
    """As in "he's only 12" and "she turns 9"."""
    before = message.words.texts[max(0, mention.start - 3) : mention.start]
    lead = " ".join(word for word in before if word not in ("only", "just", "nearly", "almost"))
    return f" {lead}".endswith(tuple(f" {opening}" for opening in BEING_OF_AGE))


def is_alone(message: Message, span: Span) -> bool:
    """Tells whether the message says little but this span."""
    return len(message.spans) == 1 and len(message.words.texts) <= span.end - span.start + 3


def is_near(column: Column, number: float, margin: float) -> bool:
    unfilled = column.least == column.most == 0
    return number > 0 and (unfilled or column.least / margin <= number <= column.most * margin)


def holds_years(column: Column) -> bool:
    starts_lately = column.least > 1900 or "year" in column.attribute.label.casefold()
    return not column.attribute.unit and starts_lately and 1900 < column.most < 2100
