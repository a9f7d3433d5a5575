"""This module puts an attribute's value into words, for a table or for a sentence."""

import re

from domain.catalogue.criteria import Value
from domain.catalogue.definition import Attribute, ProductAttribute, UserAttribute
from domain.text.terms import stem
from domain.text.wording import is_quality, mid_sentence, money, number

#: These values read as adjectives, and so stand before their attribute's label.
_GRADES = frozenset({"low", "medium", "high", "small", "large", "light", "dark", "bright"})
#: "Years" is a plural, and "kbps" is not.
_PLURAL_WORD = re.compile(r"[a-z]*[aeiou][a-z]+s")


def show(attribute: Attribute, value: Value | None) -> str:
    """Returns the value alone, as in a table: `450 g`, `APS-C`, `Yes`."""
    if value is None:
        return "Unknown"
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(attribute, UserAttribute):
        return attribute.value_label(str(value))
    if isinstance(value, str):
        return ", ".join(map(attribute.value_label, attribute.split(value)))
    if attribute.format:
        return attribute.format.format(number(value, grouped=abs(value) >= 10_000))
    if attribute.currency:
        return money(value, attribute.currency)
    is_singular = value == 1 and _PLURAL_WORD.fullmatch(attribute.unit)
    return f"{number(value)} {stem(attribute.unit) if is_singular else attribute.unit}".rstrip()


def fact(attribute: ProductAttribute, value: Value | None) -> str:
    """Returns the value so that it can stand in a sentence: `weighs 450 g`, `no viewfinder`."""
    label = mid_sentence(attribute.label)
    if value is None:
        return f"{label} unknown"
    if isinstance(value, bool):
        own = attribute.labels.get("yes" if value else "no")
        return mid_sentence(own) if own else label if value else _lacking(label)
    if value == attribute.none_at:
        return _lacking(label)
    shown = show(attribute, value)
    if not attribute.phrase:
        return _with_label(attribute, shown)
    starts_with_value = attribute.phrase.startswith("{}")
    return attribute.phrase.format(mid_sentence(shown) if starts_with_value else shown)


def named_value(attribute: ProductAttribute, value: Value) -> str:
    """Returns the value, with its attribute's label if it means little alone, as `B` or `8` do."""
    shown = show(attribute, value)
    is_a_name = attribute.phrase or (attribute.type == "enum" and len(shown) > 3)
    return shown if is_a_name and shown.lower() not in _GRADES else _with_label(attribute, shown)


def _lacking(label: str) -> str:
    """Negates a label: `no viewfinder`, but `not safe for pets`."""
    return f"{'not' if is_quality(label) else 'no'} {label}"


def _with_label(attribute: ProductAttribute, shown: str) -> str:
    """Joins the value and the label in their natural order: `low light`, but `size XL`."""
    label = mid_sentence(attribute.label)
    return f"{shown.lower()} {label}" if shown.lower() in _GRADES else f"{label} {shown}"
