"""This module names the columns that a newer file adds or renames, and maps them as chosen.

A mapping is written into the definition, which is how it is remembered.
"""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import tomli_w
from rapidfuzz import fuzz

from domain.authoring.editing import free_key
from domain.authoring.proposal import Proposal
from domain.authoring.proposing import propose
from domain.authoring.updates.reports import LEFT_OUT, NEW_ATTRIBUTE, UnreadColumn, UpdateReport
from domain.catalogue.definition import Definition, fold
from domain.catalogue.items import Catalogue
from domain.errors import InputError, suggest
from domain.files.headings import heading_key, usual
from domain.files.item_cells import BUILT_IN
from domain.files.items import columns_of
from domain.files.reports import FileColumns

#: Two headings that are this alike, out of 100, may be one column's old and new name.
ALIKE = 80
#: The chat and the dashboard offer these built-in fields. The command line takes any.
_FIELDS = {
    "name": "The item's name",
    "id": "The item's id",
    "availability": "Whether it is in stock",
    "sale_price": "Its sale price",
    "list_price": "The price that it is reduced from",
    "description": "Its description",
    "picture": "Its picture",
    "link": "Its link",
    "tags": "Its tags",
}


def targets(definition: Definition) -> dict[str, str]:
    """Returns the attributes and fields that a column can be mapped to, with their labels."""
    labels = {key: attribute.label for key, attribute in definition.product_attributes.items()}
    return labels | {role: label for role, label in _FIELDS.items() if role not in labels}


def unread_columns(
    columns: FileColumns, catalogue: Catalogue, chosen: Mapping[str, str]
) -> list[UnreadColumn]:
    """Returns the columns that the owner can map: the new ones, their choices, and the rest."""
    definition = catalogue.definition
    left_out = set(map(fold, definition.left_out))
    left_out |= {fold(role) for role, heading in definition.columns.items() if not heading}
    # A platform has both a yes or no and a count for its stock, and one of them is enough.
    stock = (c.heading for c in columns.unused if usual(c.heading) == "availability")
    left_out |= set(map(fold, stock)) if "availability" in columns.read else set()
    new = {
        column.heading: column.example
        for column in columns.unused
        if column.example and not (column.is_private or fold(column.heading) in left_out)
    }
    lacking = {t: names for t, names in _headings(catalogue).items() if t not in columns.read}
    found = {
        heading: UnreadColumn(
            heading,
            new.get(heading, ""),
            heading in new,
            is_private,
            _likely(heading, lacking, definition, len(new) == 1) if heading in new else "",
        )
        for heading, _, is_private in columns.unused
    }
    found = {heading: UnreadColumn(heading) for heading in chosen} | found
    return sorted(found.values(), key=lambda column: not column.is_new)


def warnings(columns: Sequence[UnreadColumn], labels: Mapping[str, str]) -> Iterator[str]:
    for column in columns:
        if column.likely:
            yield (
                f"The file lacks “{labels[column.likely]}”, which may now be the column "
                f"“{column.heading}”. Map it, or leave it out."
            )


def described(chosen: Mapping[str, str], labels: dict[str, str]) -> list[str]:
    label_of = UpdateReport(targets=labels).label_of
    return [f"{heading} → {label_of(target)}" for heading, target in chosen.items()]


def report_on_unreadable(
    error: str, data: bytes, catalogue: Catalogue, chosen: Mapping[str, str]
) -> UpdateReport:
    """Names the columns of a file that lacks its names and ids, or whose mapping has failed."""
    try:
        found = columns_of(data, catalogue)
    except InputError:
        return UpdateReport(error)
    if not chosen and ("name" in found.read or found.has_ids):
        return UpdateReport(error)
    columns = unread_columns(found, catalogue, chosen)
    return UpdateReport(error, columns=columns, targets=targets(catalogue.definition))


def with_columns(definition: str, chosen: Mapping[str, str], data: bytes) -> str:
    """Returns the definition's TOML, changed so that it reads these columns of the file."""
    if not chosen:
        return definition
    raw: dict[str, Any] = tomllib.loads(definition)
    attributes = raw.setdefault("product_attributes", {})
    fields, taken = raw.setdefault("columns", {}), dict[str, str]()
    proposal = cache(lambda: propose(data))
    for heading, target in chosen.items():
        if target not in (LEFT_OUT, NEW_ATTRIBUTE) and taken.setdefault(target, heading) != heading:
            raise InputError(f"“{taken[target]}” and “{heading}” cannot both be the same thing.")
        left_out = [other for other in raw.get("left_out", ()) if fold(other) != fold(heading)]
        raw["left_out"] = [*left_out, heading] if target == LEFT_OUT else left_out
        if target == NEW_ATTRIBUTE:
            own = [k for k, a in attributes.items() if fold(a.get("column", "")) == fold(heading)]
            raw["removed"] = [entry for entry in raw.get("removed", ()) if entry not in own]
            if not own:
                key, attribute = _proposed_attribute(proposal(), heading)
                reserved = {"name", *BUILT_IN, *attributes, *raw.get("user_attributes", ())}
                attributes[free_key(key, reserved)] = attribute
        elif target in attributes:
            attributes[target]["column"] = heading
        elif target == "name" or target in BUILT_IN:
            fields[target] = heading
        elif target != LEFT_OUT:
            known = [*attributes, "name", *BUILT_IN]
            raise InputError(f"There is no attribute or field {target!r}. {suggest(target, known)}")
    return tomli_w.dumps({name: value for name, value in raw.items() if value not in ({}, [])})


def check_headings(chosen: Mapping[str, str], columns: FileColumns) -> None:
    for heading in chosen:
        if fold(heading) not in columns.headings:
            raise _no_column(heading)


def _no_column(heading: str) -> InputError:
    return InputError(f"The file has no column {heading!r}.")


def _proposed_attribute(proposal: Proposal, heading: str) -> tuple[str, dict[str, Any]]:
    """Returns the key and the settings that the column would get in a new recommender."""
    named = (c for c in proposal.columns if fold(heading) in (fold(c.heading), fold(c.in_file)))
    if not (column := next(named, None)):
        raise _no_column(heading)
    alone = Proposal(proposal.rows, [column.corrected(role="attribute")])
    [(key, attribute)] = tomllib.loads(alone.definition("a", "A", "a"))[
        "product_attributes"
    ].items()
    return key, attribute


def _headings(catalogue: Catalogue) -> dict[str, list[str]]:
    """Returns the headings under which files have had each attribute, and each field in use."""
    definition = catalogue.definition
    fields = {"name": "name"} | {role: BUILT_IN[role].field for role in _FIELDS if role in BUILT_IN}
    named: dict[str, str] = {str(role): heading for role, heading in definition.columns.items()}
    headings = {
        role: [named.get(role) or role]
        for role, field in fields.items()
        if named.get(role)
        or any(getattr(i, field, None) not in (None, ()) for i in catalogue.items)
    }
    attributes = definition.product_attributes.items()
    return headings | {key: [a.column or key, a.label] for key, a in attributes}


def _likely(
    heading: str, lacking: Mapping[str, list[str]], definition: Definition, is_only_new: bool
) -> str:
    """Returns what the file lacks and the column may be under a new name, if anything."""
    meaning = usual(heading)
    if definition.budget and meaning in ("price", "list_price"):
        meaning = definition.budget.attribute
    if meaning and meaning in lacking:
        return meaning
    alike = {
        target: max(fuzz.token_set_ratio(heading_key(heading), heading_key(old)) for old in olds)
        for target, olds in lacking.items()
    }
    best = max(alike, key=alike.__getitem__, default="")
    return best if best and (alike[best] >= ALIKE or (is_only_new and len(alike) == 1)) else ""
