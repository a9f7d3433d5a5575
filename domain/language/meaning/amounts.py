"""This module works out which attribute a number is about, and the wishes that it makes."""

from domain.catalogue.criteria import Op, usual_op
from domain.catalogue.items import Column
from domain.language.meaning.bare_numbers import (
    NARROW_MARGIN,
    WIDE_MARGIN,
    BareNumber,
    holds_years,
    is_alone,
    is_near,
)
from domain.language.meaning.money import as_typed, money_wish
from domain.language.rules.english import (
    CAPPING,
    COMPARISONS,
    DEMANDING,
    FILLERS,
    MEASURES,
    RATES,
)
from domain.language.rules.measures import DOLLARS
from domain.language.rules.mentions import Amount, Mention, Unit
from domain.language.tagging.labelling import Span
from domain.language.tagging.labels import BOUNDS, Role, Side
from domain.language.tagging.message import Message
from domain.search.wishes import Wish

_BEFORE_AN_AMOUNT = FILLERS | COMPARISONS
#: From here on, the fraction of a converted amount is noise.
_WHOLE_FROM = 20
_LARGEST_COUNT = 12


def units_for(message: Message, span: Span, mention: Mention, currency: str | None) -> list[Unit]:
    """Returns what the amount may be about. Several answers are a doubt, and none is no wish."""
    assert mention.amount
    amount, named = mention.amount, _named_beside(message, mention)
    key = named.senses[0].attribute if named else None
    if ranges := [unit for unit in amount.units if unit.up_to and key in (None, unit.attribute)]:
        units = ranges
    elif amount.units:
        units = _among_its_units(message, span, amount, key, currency)
    else:
        units = BareNumber(message, span, mention, currency).units(key)
    units = [unit for unit in units if not _is_a_habit(message, mention, unit)]
    if named and any(unit.attribute == key for unit in units):
        beside = message.span_at(named.start)
        assert beside
        beside.is_used = True
    return units


def bounds(message: Message, mention: Mention, side: Side, unit: Unit) -> tuple[Wish, ...]:
    """Returns the wishes that an amount makes, if it is in this unit."""
    assert unit.factor
    amount = mention.amount
    assert amount
    if unit.up_to:
        return _within_range(amount, side, unit)
    column, number = message.catalogue.columns[unit.attribute], amount.numbers[-1]
    is_budget = message.definition.is_budget(unit.attribute)
    ends: list[tuple[Op, float]]
    is_firm = True
    if side in (Side.UP, Side.DOWN):
        if not (limit := limit_in_force(message, unit.attribute)):
            return ()
        is_firm = limit.must
        # The sum is exact where the limit was typed in the same currency.
        is_alike = limit.said and limit.said.currency == unit.currency
        was = as_typed(limit) if is_alike else float(limit.value) / unit.factor
        ends = [(limit.op, round(was + (number if side is Side.UP else -number), 2))]
    elif len(amount.numbers) > 1 and not _moves_the_limit(message, amount, unit):
        ends = [(">=", amount.numbers[0]), ("<=", number)]
    elif op := BOUNDS.get(side):
        is_up_to = message.words.texts[max(0, mention.start - 2) : mention.start] == ["up", "to"]
        if is_up_to and column.attribute.metric == "MIB" and not holds_years(column):
            op = ">="  # Where more is better, "it goes up to 8000" is what it must be capable of.
        step = (side is Side.ABOVE) - (side is Side.BELOW)
        ends = [(op, number + step * holds_years(column))]
    elif is_budget:
        ends = [("<=", number)]
    else:
        ends = [("=" if side is Side.ABOUT else usual_op(column.attribute), number)]
    is_exact = amount.is_exact or (
        side is Side.PLAIN and _is_a_demanded_count(message, mention, column)
    )
    typed = [
        Wish(unit.attribute, op, end, must=is_firm and (op != "=" or is_exact))
        for op, end in ends
        if end > 0
    ]
    if is_budget:
        return tuple(money_wish(wish, unit, message.definition) for wish in typed)
    return tuple(
        Wish(wish.attribute, wish.op, _converted(float(wish.value), unit.factor), wish.must)
        for wish in typed
    )


def _is_a_demanded_count(message: Message, mention: Mention, column: Column) -> bool:
    """Three is not nearly four where a column holds only small whole numbers."""
    if column.most > _LARGEST_COUNT or (column.numbers[column.known] % 1).any():
        return False
    clause = message.clause_at(mention.start)
    return not DEMANDING.isdisjoint(message.words.texts[clause.start : clause.end])


def side_for(message: Message, span: Span, unit: Unit) -> Side:
    """ "I commute 15 miles" is the most that they need, and so the least that an item must do."""
    is_capped = not CAPPING.isdisjoint(message.words.texts[span.clause.start : span.clause.end])
    is_more_better = message.catalogue.columns[unit.attribute].attribute.metric == "MIB"
    is_a_need = span.label.side is Side.MAX and is_more_better and not is_capped
    return Side.MIN if is_a_need else span.label.side


def _within_range(amount: Amount, side: Side, unit: Unit) -> tuple[Wish, ...]:
    """ "For 5 players" asks for items whose range takes in 5, and "2 to 4" for both ends."""
    assert unit.factor
    assert unit.up_to
    least, most = (_converted(amount.numbers[end], unit.factor) for end in (0, -1))
    low, high = Wish(unit.attribute, "<=", least), Wish(unit.up_to, ">=", most)
    return (high,) if BOUNDS.get(side) == ">=" else (low, high)


def limit_in_force(message: Message, key: str) -> Wish | None:
    """Returns the bound that "200 more" starts from, which is the ceiling if there is one."""
    limits = [w for w in message.search.wishes if w.attribute == key and isinstance(w.value, float)]
    return max(limits, key=lambda wish: (wish.op == "<=", wish.must), default=None)


def _moves_the_limit(message: Message, amount: Amount, unit: Unit) -> bool:
    """ "From 1000 to 1500" is no range if 1000 is the ceiling so far."""
    limit = limit_in_force(message, unit.attribute)
    return bool(limit and as_typed(limit) == amount.numbers[0] and "from" in message.words.texts)


def _is_a_habit(message: Message, mention: Mention, unit: Unit) -> bool:
    """ "6 a day" on coffee is no budget for a machine, though "150 a night" is one for a room."""
    assert mention.amount
    is_a_rate = " ".join(message.words.texts[mention.end : mention.end + 2]) in RATES
    least = message.catalogue.columns[unit.attribute].least
    is_too_low = mention.amount.numbers[-1] * (unit.factor or 1) < least / NARROW_MARGIN
    return is_a_rate and is_too_low and message.definition.is_budget(unit.attribute)


def _converted(number: float, factor: float) -> float:
    value = number * factor
    return value if factor == 1 else float(round(value, 0 if value >= _WHOLE_FROM else 3))


def _named_beside(message: Message, mention: Mention) -> Mention | None:
    """Finds what names the amount's attribute: "iso 6400", "16 GB of RAM", "lighter than 500"."""
    words, amount = message.words.texts, mention.amount
    for other in message.neighbours(mention, _BEFORE_AN_AMOUNT | MEASURES):
        column = message.catalogue.columns.get(other.senses[0].attribute if other.senses else "")
        if not (column and column.attribute.type == "number"):
            continue
        before, after = words[other.end : mention.start], words[mention.end : other.start]
        # In "quiet under 400" the adjective is a wish of its own, and the number a budget.
        is_a_name = other.is_a("name") or "than" in before or bool(amount and amount.units)
        # In "16 GB RAM under 900" the name belongs to the amount before it.
        earlier = message.mention_at(other.start - 1 - (message.words.at(other.start - 1) == "of"))
        units = (
            earlier.amount.units if earlier and earlier.amount and earlier is not mention else ()
        )
        is_a_name &= all(unit.attribute != column.attribute.key for unit in units)
        if is_a_name and (FILLERS | MEASURES).issuperset(after):
            return other
    return None


def _among_its_units(
    message: Message, span: Span, amount: Amount, named: str | None, currency: str | None
) -> list[Unit]:
    """Two pounds is a weight, and 800 pounds is money."""
    definition, columns = message.definition, message.catalogue.columns
    units = [unit for unit in amount.units if not unit.currency]
    if money := [unit for unit in amount.units if unit.currency]:
        own = definition.product_attributes[money[0].attribute].currency
        usual = (
            unit for code in (currency, own, DOLLARS[0]) for unit in money if unit.currency == code
        )
        units += (
            [first] if (first := next(usual, None)) else [u for u in money if u.factor] or money
        )
    if all(definition.is_budget(unit.attribute) for unit in units):
        return units
    if hinted := [unit for unit in units if unit.attribute == named]:
        return hinted
    for margin in (1, WIDE_MARGIN):
        number = amount.numbers[-1]
        near = [u for u in units if is_near(columns[u.attribute], number * (u.factor or 1), margin)]
        if near:
            break
    if answers := [unit for unit in near if unit.attribute == message.asked]:
        return answers
    # A figure that few items have is seldom what a bare "400 mm" speaks of.
    is_rare = any(
        columns[unit.attribute].known.mean() < 0.5 for unit in near if message.catalogue.size
    )
    is_clear = span.label.side is not Side.PLAIN or span.label.role is Role.DROP
    if is_clear or (len(near) == 1 and not is_rare):
        return near
    return near if len(near) > 1 and is_alone(message, span) else []
