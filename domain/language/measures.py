"""Units and currencies in English, and the adjectives that go with what they measure."""

from collections.abc import Iterator

from domain.catalogue import Catalogue, Column
from domain.currencies import CODES
from domain.definition.schema import Definition, ProductAttribute, fold
from domain.language.english import word_list
from domain.language.mentions import Unit
from domain.language.phrases import spelled_out

#: What a number may count, other than things whose names end in s.
MEASURES = frozenset(
    word_list(
        """year yr yo month week day hour hr minute second mile km m ft feet foot inch mm cm g kg
        lb oz gb tb percent % people time x p bit k"""
    )
)

_MASS = {
    "g|gram|gramme|gr|gm": 1.0,
    "kg|kgs|kilo|kilogram": 1000.0,
    "oz|ounce": 28.3495,
    "lb|lbs|pound": 453.592,
}
#: The units that convert into each other, each with its size.
_FAMILIES = (
    _MASS,
    {"cm|centimetre|centimeter": 1.0, "inch|inches": 2.54, "m|metre|meter": 100.0},
    {"km|kilometre|kilometer": 1.0, "mile|mi": 1.609},
    {"ml|millilitre|milliliter": 1.0, "l|litre|liter": 1000.0},
    {"minute|mins": 1.0, "h|hr|hrs|hour": 60.0},
    {"gb|gig|gigabyte": 1.0, "tb|terabyte": 1000.0},
)

#: By the name of a number attribute, the words for its ends and for steps along it.
ADJECTIVES = {
    "weight": {
        "low": "light|lightweight",
        "high": "heavy",
        "lower": "lighter",
        "higher": "heavier",
    },
    "size": {"low": "small", "high": "big|large", "lower": "smaller", "higher": "bigger|larger"},
    "height": {
        "low": "short|small",
        "high": "tall",
        "lower": "shorter|smaller",
        "higher": "taller",
    },
    "length": {"low": "short", "high": "long", "lower": "shorter", "higher": "longer"},
    "width": {"low": "narrow|slim", "high": "wide", "lower": "narrower", "higher": "wider"},
    "speed": {"low": "slow", "high": "fast|quick", "lower": "slower", "higher": "faster|quicker"},
    "noise": {"low": "quiet|silent", "high": "loud|noisy", "lower": "quieter", "higher": "louder"},
    "year": {"high": "recent|newest", "lower": "older", "higher": "newer"},
}

#: Where one of these is the currency, a plain "$" means it.
_DOLLARS = ("USD", "CAD", "AUD", "NZD")
_CURRENCY_NAMES = {
    "USD": "us|american dollar, us$",
    "GBP": "£, pound, quid, pound| sterling, british pound",
    "EUR": "€, euro",
    "JPY": "¥, japanese| yen",
    "INR": "₹, indian| rupee, rs",
    "CHF": "swiss| franc",
    "CAD": "canadian dollar|, c$, ca$, cdn",
    "AUD": "australian|aussie|aus dollar|, a$, au$",
    "NZD": "nz$, nz|kiwi dollar|, new zealand dollar",
    "SGD": "s$, singapore dollar",
    "HKD": "hk$, hk dollar, hong kong dollar",
    "CNY": "yuan, rmb",
    "KRW": "₩, korean| won",
    "PLN": "zloty, zlotys, zl, zł",
    "CZK": "koruna, kc, czech crown",
    "HUF": "forint",
    "BRL": "reais, r$",
    "MXN": "mexican| peso, mx$",
    "PHP": "philippine| peso, ₱",
    "ZAR": "rand",
    "AED": "dirham, dhs",
    "ILS": "shekel, nis, ₪",
    "THB": "baht, ฿",
    "MYR": "ringgit, rm",
    "IDR": "rupiah, rp",
    "NGN": "naira, ₦",
    "SEK": "kr, swedish| kronor|krona",
    "NOK": "kr, norwegian| kroner",
    "DKK": "kr, danish| kroner",
}


def units_of(catalogue: Catalogue) -> Iterator[tuple[str, Unit]]:
    for key, column in catalogue.columns.items():
        attribute = column.attribute
        if attribute.type == "number" and not attribute.currency:
            own = {attribute.unit: 1.0} | _related(attribute.unit or _implied_unit(column))
            for name, factor in (own | attribute.units).items():
                yield name, Unit(key, factor)
    if budget := catalogue.definition.budget:
        yield from _currencies(catalogue.columns[budget.attribute].attribute, catalogue.definition)


def _related(unit: str) -> dict[str, float]:
    for family in _FAMILIES:
        sizes = {name: size for names, size in family.items() for name in names.split("|")}
        if own := sizes.get(fold(unit)) or sizes.get(fold(unit).removesuffix("s")):
            return {name: size / own for name, size in sizes.items()}
    return {}


def _implied_unit(column: Column) -> str:
    """Bare weights in the hundreds are grams. Smaller ones could be kilograms or pounds."""
    return "g" if column.attribute.key == "weight" and column.least >= 100 else ""


def _currencies(budget: ProductAttribute, definition: Definition) -> Iterator[tuple[str, Unit]]:
    for code in sorted(CODES | _CURRENCY_NAMES.keys() | definition.exchange_rates.keys()):
        # A budget that names no currency is in whichever one the shopper uses.
        rate = definition.exchange_rates.get(code)
        is_own = code == budget.currency or (budget.currency is None and rate is None)
        unit = Unit(budget.key, 1.0) if is_own else Unit(budget.key, rate, code)
        for name in (code, *spelled_out(_CURRENCY_NAMES.get(code, "").split(","))):
            yield name, unit
    for name in ("$", "dollar", "doller", "buck"):
        if budget.currency in (*_DOLLARS, None):
            yield name, Unit(budget.key, 1.0)
        else:
            yield name, Unit(budget.key, definition.exchange_rates.get("USD"), "USD")
    for name, factor in budget.units.items():
        yield name, Unit(budget.key, factor)
