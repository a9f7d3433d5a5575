"""The units whose conversion is certain. Gallons, tons and gigabytes come in several sizes."""

import re

from domain.currencies import currency_of

_SIZES: dict[str, dict[str, float]] = {
    "mass": {
        "mg milligram": 0.001,
        "g gr gram gramme": 1,
        "kg kgs kilo kilogram": 1000,
        "oz ounce": 28.349523125,
        "lb lbs": 453.59237,
    },
    "length": {
        "mm millimetre millimeter": 0.001,
        "cm centimetre centimeter": 0.01,
        "m metre meter": 1,
        "km kilometre kilometer": 1000,
        'in inch inches " ″': 0.0254,
        "ft foot feet": 0.3048,
        "mi mile": 1609.344,
    },
    "volume": {"ml millilitre milliliter": 1, "cl": 10, "dl": 100, "l litre liter": 1000},
    "time": {"ms": 0.001, "s sec second": 1, "min minute": 60, "h hr hrs hour": 3600, "day": 86400},
    "speed": {"km/h kph": 1, "mph": 1.609344},
    "power": {"w watt": 1, "kw kilowatt": 1000},
    "energy": {"wh": 1, "kwh": 1000},
    "charge": {"mah": 1, "ah": 1000},
    "frequency": {"hz": 1, "khz": 1e3, "mhz": 1e6, "ghz": 1e9},
    "share": {"% percent": 1},
}
_UNITS = {
    name + ending: (kind, size)
    for kind, sizes in _SIZES.items()
    for names, size in sizes.items()
    for name in names.split()
    for ending in (("", "s") if len(name) > 2 else ("",))
}
_BRACKETED = re.compile(r"(.+?) ?[(\[（](?:in )?([^()\[\]\d]{1,12})[)\]）]")
#: Short or plural, as in (dB), (l/min) and (lumens), but not (maximum).
_LIKE_A_UNIT = re.compile(r"(?!(max|net|new|old|raw|avg)$)(\S{1,3}|\S+/\S+|[a-z]+s)", re.IGNORECASE)
_TRAILING = re.compile(r"(.+?)(?:,? in |, | / |[ _])(\S{1,12})")


def is_unit(text: str) -> bool:
    return _measure(text) is not None or currency_of(text) is not None


def factor_between(unit: str, wanted: str) -> float | None:
    given, own = _measure(unit), _measure(wanted)
    return given[1] / own[1] if given and own and given[0] == own[0] else None


def split_heading(heading: str) -> tuple[str, str]:
    """`Weight (g)`, `weight_g` and `Weight in g` are a label and a unit. Most have no unit."""
    heading = " ".join(heading.split())
    match = _BRACKETED.fullmatch(heading)
    if match and (is_unit(match[2]) or _LIKE_A_UNIT.fullmatch(match[2])):
        return match[1], match[2]
    match = _TRAILING.fullmatch(heading)
    # "Built in" and "Price min" end in words that only look like units.
    if match and is_unit(match[2]) and match[2].casefold() not in ("in", "min", "day", "second"):
        return match[1], match[2]
    return heading, ""


def _measure(unit: str) -> tuple[str, float] | None:
    return _UNITS.get(unit.casefold().removesuffix("."))
