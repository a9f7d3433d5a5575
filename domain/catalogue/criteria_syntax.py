"""This module reads the written form of a criterion: `price<=800@5`, `brand=canon|nikon?`."""

import re
from typing import cast

from domain.catalogue.criteria import DIRECTIONS, Criterion, Op, Value, can_be_must
from domain.catalogue.definition import Attribute, Definition, ProductAttribute, fold
from domain.catalogue.values import read_boolean, read_listed, read_number
from domain.errors import InputError, suggest

_CRITERION = re.compile(
    r"\s*(?P<attribute>\w+)\s*(?P<op>!=|<=|>=|==?)\s*(?P<value>[^\s<>=@?].*?)\s*"
    r"(?P<early>\?)?(?:@(?P<importance>[^@?]*))?(?P<soft>\?)?\s*"
)
LONGEST_CRITERION = 300


def read_criterion(text: str, definition: Definition, *, known_only: bool = True) -> Criterion:
    """Reads a criterion, in which `@5` is the importance and `?` marks a preference."""
    match = _CRITERION.fullmatch(text) if len(text) <= LONGEST_CRITERION else None
    if not match:
        raise InputError(
            f"{text[:60]!r} is not a wish. Write an attribute, one of = != <= >=, and a value, "
            "then optionally @1 to @5 for importance and ? for a preference."
        )
    attribute = find_attribute(match["attribute"], definition)
    op = cast(Op, match["op"].replace("==", "="))
    importance = match["importance"]
    if importance is not None and importance.strip() not in tuple("12345"):
        raise InputError(f"The importance in {text!r} must be from @1 to @5.")
    has_scale = (
        attribute.has_scale if isinstance(attribute, ProductAttribute) else attribute.ordered
    )
    if op in ("<=", ">=") and not has_scale:
        raise InputError(f"The values of {attribute.key} have no order, so use = or !=.")
    any_of = op == "=" and isinstance(attribute, ProductAttribute)
    values = tuple(
        read_value(attribute, typed.strip(), known_only=known_only)
        for typed in (match["value"].split("|") if any_of else [match["value"]])
    )
    if op != "=" and not can_be_must(attribute, "=") and values[0] in DIRECTIONS:
        raise InputError(f"A direction goes with =, as in {attribute.key}={values[0]}.")
    must = can_be_must(attribute, op) and not (match["soft"] or match["early"])
    return Criterion(attribute.key, op, values, must, int(importance) if importance else None)


def read_condition(text: str, definition: Definition) -> Criterion:
    """Reads a criterion from the definition, which may name a value that no item has yet."""
    if text not in (read := definition.conditions_read):
        read[text] = read_criterion(text, definition, known_only=False)
    return cast(Criterion, read[text])


def find_attribute(typed: str, definition: Definition) -> Attribute:
    if typed in definition.attributes:
        return definition.attributes[typed]
    for attribute in definition.attributes.values():
        if fold(typed) == fold(attribute.key):
            return attribute
    raise InputError(
        f"There is no attribute {typed!r}. {suggest(typed, definition.declared_attributes)}"
    )


def read_value(attribute: Attribute, typed: str, *, known_only: bool = True) -> Value:
    """Reads a value of the attribute. Without `known_only`, an open attribute takes any value."""
    if isinstance(attribute, ProductAttribute):
        if attribute.type == "number":
            return typed.lower() if typed.lower() in DIRECTIONS else read_number(typed, attribute)
        if attribute.type == "boolean":
            return read_boolean(typed)
        if attribute.type == "text" or (attribute.open and not known_only):
            return attribute.spellings.get(fold(typed), typed)
    return read_listed(typed, attribute)
