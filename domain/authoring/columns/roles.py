"""This module guesses what each column is for, from its heading and its cells."""

import re
from itertools import chain

from msgspec.structs import replace

from domain.authoring.columns.assignment import ColumnDoubt, ColumnRoles
from domain.authoring.columns.cells import (
    MOSTLY,
    matching_share,
    mean_length,
)
from domain.authoring.columns.prices import find_price
from domain.authoring.columns.privacy import (
    find_costs,
    find_headed_private,
    find_unsure,
    reads_as_descriptions,
)
from domain.authoring.columns.reading import Role
from domain.authoring.columns.stock import find_count, find_stock
from domain.authoring.columns.value_types import MOST_VALUES, as_list
from domain.errors import InputError
from domain.files.headings import names_property
from domain.files.item_cells import BUILT_IN
from domain.text.terms import terms_of

_ADDRESS, _PICTURE = r"^\W{0,2}https?://", r"^\W{0,2}https?://.*\.(jpe?g|png|webp|gif|avif)\b"
#: From this rank on, a heading in headings.toml is often something else.
_WEAK_NAME = 3
_NAMES_TRIED = 200
_IF_EMPTY: tuple[Role, ...] = (
    "availability",
    "sold_out",
    "published",
    "hidden",
    "description",
    "picture",
    "link",
    "tags",
)


def guess_roles(roles: ColumnRoles) -> None:
    """Gives out roles from the surest to the least sure. What is left is a feature."""
    if not any(roles.cells):
        raise InputError("The file has headings, but no items under them.")
    find_headed_private(roles)
    _find_name(roles)
    _find_ids(roles)
    find_stock(roles)
    find_price(roles)
    find_costs(roles)
    find_count(roles)
    _find_texts(roles)
    _find_kind(roles)
    for at in roles.free():
        is_path = roles.usual[at][0] in ("picture", "link") and roles.columns[at].type == "text"
        if is_path or matching_share(_ADDRESS, roles.tried[at]) > 0.5:
            roles.give(at, "ignored")
    roles.give_first("description", (at for at in roles.free() if reads_as_descriptions(roles, at)))
    find_unsure(roles)
    _find_prose(roles)
    for at, column in enumerate(roles.columns):
        if column.role == "attribute" and not roles.cells[at]:
            # A later file may fill an empty column, and its stock must count then.
            kept = (
                role for role in _IF_EMPTY if role == roles.usual[at][0] and not roles.has(role)
            )
            roles.give(at, next(kept, "ignored"))


def _find_name(roles: ColumnRoles) -> None:
    for at, column in enumerate(roles.columns):
        if column.role == "name":
            if not roles.cells[at]:
                raise InputError(f"Items need a name, but the column {column.title} is empty.")
            return

    def is_wordy(at: int) -> bool:
        cells = roles.tried[at]
        is_short = roles.columns[at].type in ("enum", "text") and mean_length(cells) <= 120
        is_short &= not roles.columns[at].multiple
        return is_short and not roles.usual[at][0] and matching_share(_ADDRESS, cells) < 0.5

    free = roles.free() or [at for at, cells in enumerate(roles.cells) if cells]
    headed = roles.free("name")
    ending = [at for at in free if is_wordy(at) and roles.keys[at].endswith(" name")]
    likely = [at for at in headed if roles.usual[at][1] < _WEAK_NAME]
    likely += [at for at in ending + headed if roles.variety(at) >= MOSTLY]
    likely += [at for at in headed if roles.variety(at) >= 0.1]
    if likely:
        roles.give(likely[0], "name")
        return
    # Codes such as `A-17` have digits and no spaces.
    is_code = {at: matching_share(r"^\S*\d\S*$", roles.tried[at]) > 0.9 for at in free}
    free.sort(key=lambda at: (not is_wordy(at), is_code[at], roles.variety(at) < 0.9))
    varied = [at for at in free if is_wordy(at) and roles.variety(at) >= 0.9]
    # Under a heading such as "Colour" or "Description", even cells that all differ are no names.
    is_another = bool(roles.usual[free[0]][0]) or names_property(roles.columns[free[0]].label)
    if is_another or (len(free) > 1 and varied != free[:1]):
        roles.doubts.append(ColumnDoubt("name", (varied if len(varied) > 1 else free)[:6]))
    roles.give(free[0], "name")


def _find_ids(roles: ColumnRoles) -> None:
    names = next(len(roles.cells[at]) for at, c in enumerate(roles.columns) if c.role == "name")
    ending = [at for at in roles.free() if re.search(r" (id|sku)$", roles.keys[at])]
    roles.give_first("variant_id", roles.free("variant_id"))
    candidates = roles.free("id") + [at for at in ending if not roles.usual[at][0]]
    for at in candidates + roles.free("sku"):
        cells = roles.cells[at]
        is_unique = len(cells) >= 0.9 * cells.total()
        has_repeating_id = any(
            c.role == "id"
            and len(roles.cells[other]) < len(cells) == cells.total() <= roles.cells[other].total()
            for other, c in enumerate(roles.columns)
        )
        fitting: list[Role] = ["sku"] if roles.usual[at][0] == "sku" else ["id", "sku"]
        fitting = ["variant_id", "variant_sku"] if has_repeating_id else fitting
        role: Role = next((role for role in fitting if not roles.has(role)), "private")
        # An id that repeats as the names do is that of a product with variants.
        is_product = role == "id" and len(cells) >= names and roles.usual[at][0] == "id"
        roles.give(at, role if (is_unique or is_product) and roles.fits(at, role) else "private")


def _find_texts(roles: ColumnRoles) -> None:
    def looking(pattern: str) -> list[int]:
        return [at for at in roles.free() if matching_share(pattern, roles.tried[at]) > 0.5]

    role: Role
    for role in ("aliases", "handle", "tags", "description"):
        roles.give_first(role, roles.free(role))
    for role in ("variant_sku", "variant_picture", "later_prices"):
        roles.give_first(role, (at for at in roles.free() if roles.columns[at].heading == role))
    roles.give_first("picture", roles.free("picture") + looking(_PICTURE))
    pages = [at for at in looking(_ADDRESS) if at not in looking(_PICTURE)]
    roles.give_first("link", [at for at in roles.free("link") if at in pages] + pages)


def _find_prose(roles: ColumnRoles) -> None:
    prose = [
        at
        for at in roles.free()
        if roles.columns[at].type == "text"
        if 2 * len(roles.cells[at]) > roles.cells[at].total()
        if mean_length(roles.tried[at]) > 60 and matching_share(r"\d", roles.tried[at]) < 0.9
    ]
    roles.give_first("description", prose)


def _find_kind(roles: ColumnRoles) -> None:
    headed = sorted(roles.free("kind"), key=lambda at: len(roles.cells[at]) == 1)
    for at in chain(headed, (at for at in roles.free() if _says_what_items_are(roles, at))):
        column, cells = roles.columns[at], roles.cells[at]
        if column.type in ("enum", "text") and len(cells) <= 5 * MOST_VALUES:
            listed = as_list(column, cells, is_path=True)
            if listed or mean_length(roles.tried[at]) <= 60:
                roles.columns[at] = replace(listed or column, type="enum", use="kind")
                return


def _says_what_items_are(roles: ColumnRoles, at: int) -> bool:
    """Under any heading, a column gives the kind if "Mugs" stands beside "Harbour Mug"."""
    column, cells = roles.columns[at], roles.cells[at]
    is_known = roles.usual[at][0] or names_property(column.label)
    if is_known or column.type != "enum" or not 1 < len(cells) <= cells.total() / 2:
        return False
    name = next(own for own, one in enumerate(roles.columns) if one.role == "name")
    rows = [row for row in roles.rows[:_NAMES_TRIED] if row[at]]
    alike = sum(terms_of(row[at])[-1:] == terms_of(row[name])[-1:] for row in rows)
    return 2 * alike > len(rows)


def platform_role(heading: str, is_private: bool) -> Role:
    """Returns the role that a platform's column has by its plain heading."""
    if is_private:
        return "private"
    return heading if heading == "name" or heading in BUILT_IN else "attribute"  # type: ignore[return-value]
