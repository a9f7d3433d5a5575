"""This module reads a definition from TOML, and checks every reference in it."""

import re
import tomllib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from typing import Any

from pydantic import ValidationError

from domain.catalogue.budget_sections import Budget, Companion
from domain.catalogue.criteria_syntax import read_condition, read_value
from domain.catalogue.definition import BY_VALUE, Definition, Mode, ProductAttribute, fold
from domain.catalogue.definition_limits import check_keys
from domain.catalogue.removed_parts import RemovedParts, drop_displaced
from domain.errors import InputError, suggest
from domain.text.currencies import currency_of
from domain.text.wording import plural_of

DIRECTION_WORDS = ("low", "high", "lower", "higher")
LONGEST_LINK = 1_000
_LINK_TEMPLATE = re.compile(r'https?://[\w.-]+(:\d+)?[/?][^\s{}<>"]*\{\}[^\s{}<>"]*')


@lru_cache(maxsize=16)
def read_definition(text: str) -> Definition:
    """Reads and checks a definition, or raises `InputError` with the place of the fault.

    Every refit loads the same text again, so the result is cached. Nothing may change it.
    """
    try:
        definition = Definition.model_validate(_with_defaults(_in_use(_parsed(text))))
    except ValidationError as error:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        raise InputError("The definition cannot be used.\n" + "\n".join(faults)) from error
    _check_attributes(definition)
    _check_references(definition)
    _check_reading(definition)
    return definition


def _parsed(text: str) -> dict[str, Any]:
    check_keys(text)
    try:
        return tomllib.loads(text)
    except RecursionError as error:
        raise InputError("The definition's lists or tables are nested too deeply.") from error
    except ValueError as error:  # A number with thousands of digits is no TOMLDecodeError.
        raise InputError(f"The definition is not valid TOML: {error}.") from error


def _in_use(raw: dict[str, Any]) -> dict[str, Any]:
    if raw.get("removed"):
        with suppress(AttributeError, TypeError):  # Validation names the table of a wrong shape.
            drop_displaced(raw)
            RemovedParts(raw).leave_out()
    return raw


def _with_defaults(raw: dict[str, Any]) -> dict[str, Any]:
    """Fills in the defaults that depend on other fields."""
    raw.setdefault("title", raw.get("key"))
    if "noun" in raw:
        raw.setdefault("plural", plural_of(str(raw["noun"])))
    for key, attribute in [*_tables(raw, "user_attributes"), *_tables(raw, "product_attributes")]:
        attribute["key"] = key
        label = attribute.setdefault("label", key.replace("_", " ").capitalize())
        attribute.setdefault("question", f"{label}?")
    for key, attribute in _tables(raw, "product_attributes"):
        is_listed = attribute.get("type") in ("enum", "text")
        attribute["open"] = is_listed and not attribute.get("values")
        is_money = key == "price" or currency_of(str(attribute.get("unit", "")))
        if is_money and attribute.get("type") == "number":
            raw.setdefault("budget", {"attribute": key})
    return raw


def _tables(raw: dict[str, Any], section: str) -> list[tuple[str, dict[str, Any]]]:
    tables = raw.get(section)
    if not isinstance(tables, dict):
        return []
    return [(key, table) for key, table in tables.items() if isinstance(table, dict)]


@contextmanager
def _reporting_place(place: str) -> Iterator[None]:
    """Adds the place in the definition to any `InputError` that is raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"The definition cannot be used.\n{place}: {error}") from error


def _require(names: Iterable[str], known: Iterable[str], what: str) -> None:
    known = dict.fromkeys(known)
    for name in names:
        if name not in known:
            raise InputError(f"{name} is not {what}. {suggest(name, known)}")


def _check_attributes(definition: Definition) -> None:
    for key, attribute in definition.declared_attributes.items():
        with _reporting_place(key):
            if len({fold(value) for value in attribute.values}) < len(attribute.values):
                raise InputError("two of its values are spelled alike.")
            values: Iterable[str] = attribute.values
            if isinstance(attribute, ProductAttribute):
                if key == "name":
                    raise InputError("name is the item's own column, so choose another key.")
                if attribute.open and attribute.type == "enum" and attribute.has_scale:
                    raise InputError("list its values, because their order is the scale.")
                fixed = {"number": DIRECTION_WORDS, "boolean": ("yes", "no")}
                values = fixed.get(attribute.type, values)
            if values:
                worded = [value for field in BY_VALUE for value in getattr(attribute, field)]
                _require(worded, values, "one of its values")
            for answer in attribute.answers:
                for wish in answer.wishes:
                    read_condition(wish, definition)


def _check_references(definition: Definition) -> None:
    with _reporting_place("questions"):
        _require(definition.questions, definition.declared_attributes, "an attribute")
    if definition.beginner:
        with _reporting_place("beginner"):
            read_condition(definition.beginner, definition)
    with _reporting_place("variety"):
        _require(definition.variety or [], definition.product_attributes, "a product attribute")
    with _reporting_place("checks"):
        enums = [key for key, a in definition.product_attributes.items() if a.type == "enum"]
        _require(definition.checks or [], enums, "an enum attribute")
    for key, attribute in definition.user_attributes.items():
        with _reporting_place(f"{key}.ranks_beside"):
            for condition in attribute.ranks_beside:
                _check_condition(condition, definition)
        with _reporting_place(f"{key}.modes"):
            _require(attribute.modes, attribute.values, "one of its values")
        for value, mode in attribute.modes.items():
            with _reporting_place(f"{key}.modes.{value}"):
                _check_mode(mode, definition)
                _require(mode.gives_way_to, attribute.values, "one of its values")
    if definition.all_round:
        with _reporting_place("all_round"):
            _check_mode(definition.all_round, definition)
            products = definition.product_attributes.items()
            ordered = [key for key, one in products if one.type == "enum" and one.has_scale]
            _require(filter(None, [definition.all_round.rank]), ordered, "an ordered enum")
            scales = [key for key, one in products if one.has_scale]
            _require(definition.all_round.kept, scales, "a number or an ordered enum")
            scales += [key for key, one in products if one.type == "boolean"]
            _require(definition.all_round.matched, scales, "a number, an ordered enum or a boolean")
            listed = [key for key, one in products if one.type == "enum"]
            _require(definition.all_round.familiar, listed, "an enum attribute")
            for sign in (sign for signs in definition.all_round.outdated for sign in signs):
                _require(
                    [read_condition(sign, definition).attribute],
                    definition.product_attributes,
                    "a product attribute",
                )
    if definition.budget:
        with _reporting_place("budget"):
            _check_budget(definition.budget, definition)
    if definition.companion:
        with _reporting_place("companion"):
            _check_companion(definition.companion, definition)
    with _reporting_place("vocabulary.needs"):
        for need in definition.vocabulary.needs:
            check = read_condition if need.beside else _check_condition
            context = {*need.beside, *need.unless} - definition.attributes.keys()
            for wish in [*need.wishes, *context]:
                check(wish, definition)
    with _reporting_place("vocabulary.concerns"):
        for concern in definition.vocabulary.concerns:
            for fact in set(concern.facts) - definition.attributes.keys():
                _check_condition(fact, definition)
    with _reporting_place("rules"):
        for rule in definition.rules:
            for wish in rule.wishes:
                read_condition(wish, definition)


def _check_reading(definition: Definition) -> None:
    """Checks the fields that say how a shop's file becomes items."""
    products = definition.product_attributes
    enums = [key for key, attribute in products.items() if attribute.type == "enum"]
    numbers = [key for key, attribute in products.items() if attribute.type == "number"]
    with _reporting_place("kind"):
        _require(filter(None, [definition.kind]), enums, "an enum attribute")
    with _reporting_place("variants_share"):
        _require(definition.variants_share[:1], ["id", "name"], "id or name")
        _require(definition.variants_share[1:], products, "a product attribute")
    if definition.link_template:
        with _reporting_place("link_template"):
            check_link_template(definition.link_template)
    for key, attribute in products.items():
        with _reporting_place(key):
            _require(filter(None, [attribute.up_to]), numbers, "a number attribute")
            if attribute.multiple and key not in enums:
                raise InputError("only an enum can have multiple values.")
            if (attribute.extract or attribute.up_to) and key not in numbers:
                raise InputError("only a number can have extract or up_to.")


def check_link_template(address: str) -> None:
    """The handle may not be part of the host, since then a file could send shoppers anywhere."""
    if len(address) > LONGEST_LINK or not _LINK_TEMPLATE.fullmatch(address):
        raise InputError(
            "That is not an address such as https://shop.example/products/{}, "
            "where {} stands for a product's handle."
        )


def _check_mode(mode: Mode, definition: Definition) -> None:
    for caveat in mode.caveats:
        _check_condition(caveat.when, definition)
    for feature in mode.features:
        _check_condition(feature.when, definition)
        _check_condition(feature.want, definition)
        if feature.poor is not None:
            criterion = read_condition(feature.want, definition)
            if criterion.op not in ("<=", ">="):
                raise InputError(f"poor goes with <= or >=, not with {feature.want}.")
            read_value(
                definition.attributes[criterion.attribute], str(feature.poor), known_only=False
            )


def _check_condition(condition: str | None, definition: Definition) -> None:
    if condition is not None:
        key = read_condition(condition, definition).attribute
        _require([key], definition.product_attributes, "a product attribute")


def _check_budget(budget: Budget, definition: Definition) -> None:
    products = definition.product_attributes
    numbers = [key for key, attribute in products.items() if attribute.type == "number"]
    _require([budget.attribute], numbers, "a number attribute")
    if today := budget.today:
        _require(filter(None, [today.new, today.used]), numbers, "a number attribute")
    if budget.second_hand:
        _check_condition(budget.second_hand.when, definition)
        _require(filter(None, [budget.second_hand.year]), numbers, "a number attribute")
    if bundle := budget.bundle:
        _check_condition(bundle.needed_when, definition)
        _require(filter(None, [bundle.price]), numbers, "a number attribute")
        if bundle.allowance_by:
            _require([bundle.allowance_by], products, "a product attribute")
            _require(bundle.allowances, products[bundle.allowance_by].values, "a listed value")


def _check_companion(companion: Companion, definition: Definition) -> None:
    """Checks what concerns these items. The other advisor may not exist yet."""
    if not (definition.budget and definition.budget.bundle):
        raise InputError("add [budget.bundle], which says which items need a companion.")
    if companion.advisor == definition.key or definition.companion_of:
        raise InputError("companions come from another advisor, which has none of its own.")
    products = definition.product_attributes
    numbers = [key for key, attribute in products.items() if attribute.type == "number"]
    listed = [key for key, attribute in products.items() if attribute.type in ("enum", "text")]
    _require(filter(None, [companion.fitting, companion.bundled]), listed, "an enum or a text")
    if companion.adapters and not companion.fitting:
        raise InputError("adapters need a fitting.")
    if companion.series and not companion.fitting:
        raise InputError("a series needs a fitting.")
    factors = filter(None, (supply.times for supply in companion.supplies.values()))
    _require(factors, numbers, "a number attribute")
    closed = [key for key, attribute in products.items() if not attribute.open]
    _require([*companion.supplies, *companion.shared], closed, "an attribute with fixed values")
    worked_out = (key for key, supply in companion.supplies.items() if supply.times or supply.over)
    _require(worked_out, numbers, "a number attribute")
    if definition.budget.attribute in companion.supplies:
        raise InputError("prices are added up, so the price cannot be supplied.")
    for misfit in companion.misfits:
        for condition in misfit.item_conditions:
            _check_condition(condition, definition)
    wishes = (*companion.usual, *companion.unlimited)
    wished = (read_condition(wish, definition).attribute for wish in wishes)
    _require(wished, companion.supplies, "a supplied attribute")
