"""This is the table of units of measurement, with their spellings and their exact sizes."""

from fractions import Fraction
from typing import NamedTuple

from domain.text.currencies import currency_of


class UnitOfMeasure(NamedTuple):
    """A unit converts into the others of its quantity. Spaces separate its spellings."""

    quantity: str
    #: The size is a decimal in a string, because a float would not hold it exactly.
    size: str
    spellings: str
    #: In a sentence these are something else, as `in` is.
    only_in_files: str = ""
    #: In a shop's file these may be something else, as `pound` may be a price.
    only_in_messages: str = ""

    @property
    def file_spellings(self) -> list[str]:
        """A cell or a heading may use these, which include the plurals."""
        names = f"{self.spellings} {self.only_in_files}".split()
        return names + [f"{name}s" for name in names if len(name) > 2]

    @property
    def message_spellings(self) -> list[str]:
        """A message may use these. The message reader finds the plurals by itself."""
        return f"{self.spellings} {self.only_in_messages}".split()

    def factor_into(self, other: "UnitOfMeasure") -> float:
        return float(Fraction(self.size) / Fraction(other.size))


#: Gallons and tons are left out, because they come in several sizes.
UNITS = (
    UnitOfMeasure("mass", "0.001", "mg milligram"),
    UnitOfMeasure("mass", "1", "g gr gram gramme", only_in_messages="gm"),
    UnitOfMeasure("mass", "1000", "kg kgs kilo kilogram"),
    UnitOfMeasure("mass", "28.349523125", "oz ounce"),
    UnitOfMeasure("mass", "453.59237", "lb lbs", only_in_messages="pound"),
    UnitOfMeasure("length", "0.001", "mm millimetre millimeter"),
    UnitOfMeasure("length", "0.01", "cm centimetre centimeter"),
    UnitOfMeasure("length", "1", "m metre meter"),
    UnitOfMeasure("length", "1000", "km kilometre kilometer"),
    UnitOfMeasure("length", "0.0254", "inch inches", only_in_files='in " ″'),
    UnitOfMeasure("length", "0.3048", "ft foot feet"),
    UnitOfMeasure("length", "1609.344", "mi mile"),
    UnitOfMeasure("volume", "1", "ml millilitre milliliter"),
    UnitOfMeasure("volume", "10", "cl"),
    UnitOfMeasure("volume", "100", "dl"),
    UnitOfMeasure("volume", "1000", "l litre liter"),
    UnitOfMeasure("time", "0.001", "ms"),
    UnitOfMeasure("time", "1", "s sec second"),
    UnitOfMeasure("time", "60", "minute", only_in_files="min", only_in_messages="mins"),
    UnitOfMeasure("time", "3600", "h hr hrs hour"),
    UnitOfMeasure("time", "86400", "day"),
    # Months differ in length, so they convert only into years.
    UnitOfMeasure("calendar", "1", "", only_in_files="months"),
    UnitOfMeasure("calendar", "12", "", only_in_files="years yrs"),
    UnitOfMeasure("speed", "1", "km/h kph"),
    UnitOfMeasure("speed", "1.609344", "mph"),
    UnitOfMeasure("power", "1", "w watt"),
    UnitOfMeasure("power", "1000", "kw kilowatt"),
    UnitOfMeasure("energy", "1", "wh"),
    UnitOfMeasure("energy", "1000", "kwh"),
    UnitOfMeasure("charge", "1", "mah"),
    UnitOfMeasure("charge", "1000", "ah"),
    UnitOfMeasure("frequency", "1", "hz"),
    UnitOfMeasure("frequency", "1e3", "khz"),
    UnitOfMeasure("frequency", "1e6", "mhz"),
    UnitOfMeasure("frequency", "1e9", "ghz"),
    UnitOfMeasure("share", "1", "% percent"),
    UnitOfMeasure("loudness", "1", "db dba decibel"),
    UnitOfMeasure("light", "1", "lm lumen"),
    UnitOfMeasure("voltage", "1", "volt", only_in_files="v"),
    UnitOfMeasure("pressure", "1", "pa"),
    UnitOfMeasure("pressure", "1000", "kpa"),
    UnitOfMeasure("pressure", "6894.757", "psi"),
    UnitOfMeasure("rotation", "1", "rpm"),
    UnitOfMeasure("food energy", "1", "kcal"),
    UnitOfMeasure("paper weight", "1", "gsm"),
    UnitOfMeasure("area", "1", "sqm m2 m²"),
    UnitOfMeasure("area", "0.09290304", "sqft ft2 ft²"),
    # A file's terabyte may be 1,000 or 1,024 gigabytes. For a wish, either is near enough.
    UnitOfMeasure("storage", "1", "", only_in_messages="gb gig gigabyte"),
    UnitOfMeasure("storage", "1000", "", only_in_messages="tb terabyte"),
)
_IN_FILES = {name: unit for unit in UNITS for name in unit.file_spellings}
_ANYWHERE = _IN_FILES | {name: unit for unit in UNITS for name in unit.message_spellings}
#: Headings such as `noise_db` have lost these symbols' capitals.
_SYMBOLS = "dB dBA W kW Wh kWh mAh Ah Hz kHz MHz GHz V Pa kPa"


def as_printed(unit: str) -> str:
    return next((symbol for symbol in _SYMBOLS.split() if symbol.lower() == unit), unit)


def unit_named(name: str) -> UnitOfMeasure | None:
    """Finds the unit for a name that is known to be one, such as an attribute's `unit`."""
    name = name.casefold()
    return _ANYWHERE.get(name) or _ANYWHERE.get(name.removesuffix("s"))


def is_unit(text: str) -> bool:
    """Tells whether this text from a file is a unit or a currency."""
    return _unit_in_file(text) is not None or currency_of(text) is not None


def factor_between(unit: str, wanted: str) -> float | None:
    """Gives the factor from a file's unit into the wanted one, if the conversion is certain."""
    given, own = _unit_in_file(unit), _unit_in_file(wanted)
    return given.factor_into(own) if given and own and given.quantity == own.quantity else None


def _unit_in_file(text: str) -> UnitOfMeasure | None:
    return _IN_FILES.get(text.casefold().removesuffix("."))
