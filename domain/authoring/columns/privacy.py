"""This module guesses which columns the shop keeps to itself."""

import re

from domain.authoring.columns.amounts import is_margin, is_product, is_well_below, rises_with
from domain.authoring.columns.assignment import ColumnRoles
from domain.authoring.columns.cells import MOSTLY, matching_share, mean_length
from domain.files.headings import names_property, split_heading
from domain.text.currencies import currency_of
from domain.text.units import factor_between

#: Platforms tell their own kinds of row apart with these.
_ROW_TYPES = (
    r"^((simple|variable|variation|configurable|grouped|bundle|external"
    r"|virtual|downloadable)(, )?)+$"
)
_COMPANY = (
    r"\w,? (ltd|limited|llc|inc|plc|gmbh|ag|s\.?p\.?a|s\.?r\.?l|sarl|s\.?[al]|lda|bv|pty)\.?$"
)
#: Under one of these headings stands a brand, or else whom the shop buys from.
_MAKER = re.compile(r"maker|manufacturer|producer|company( name)?|vendor|hersteller|fabricant")
_PROVIDER = re.compile(r"(made|baked|produced|manufactured|provided|grown|sold) by|sourced? from")
_TRADE = r"\b(wholesale\w*|distribut\w+|trading|imports?|supplies|in[ -]house)\b"
_CONTACT = r"\w@\w+\.\w"
_PLACE = re.compile(r"\b(shelf|bay|aisle|rack|loc|location|where|kept|stored|regal|fach)\b")
_SHELF_MARK = r"^(?:[a-z]{1,2}[ -]?\d{1,3}|\d{1,3}-?[a-z])(?:[-/.]\w{1,3})*$"
_REMARK_HEADING = re.compile(r"note|comment|remark|memo|thought|remind|issue|action|misc|other")
_SHOP_TALK = (
    r"\b(re-?order\w*|supplier|margin|cost|owes?|invoice|rep|chase|ring|ask|check|sell\w*|sold"
    r"|stock|order\w*|discount|overpriced|returns|returned)\b|[£$€]"
)
#: Each column is compared with each other one, so only so many are.
MOST_COMPARED = 8
#: Fewer cells than this are too few to tell descriptions from remarks.
FEWEST_DESCRIPTIONS = 8


def find_headed_private(roles: ColumnRoles) -> None:
    has_brand = bool(roles.free("brand"))
    for at, column in enumerate(roles.columns):
        meaning, key = roles.usual[at][0], roles.keys[at]
        if column.role != "attribute":
            continue
        # A bin is a place in the warehouse, but one that is given in litres is part of the product.
        is_a_volume = factor_between(split_heading(column.heading)[1], "l") is not None
        # Beside a brand, a vendor is whom the shop buys from.
        if meaning == "secret" or (has_brand and key.startswith("vendor")):
            roles.keep_private(at, "secret")
        elif (
            (meaning == "bookkeeping" and not is_a_volume)
            or matching_share(_ROW_TYPES, roles.tried[at]) >= MOSTLY
            or (_PLACE.search(key) and matching_share(_SHELF_MARK, roles.tried[at]) >= MOSTLY)
        ):
            roles.give(at, "private")


def _may_be_a_supplier(roles: ColumnRoles, at: int, is_own_sheet: bool) -> bool:
    """Shoppers know a brand without its "Ltd", and an item has only one."""
    is_a_provider = bool(_PROVIDER.fullmatch(roles.keys[at]))
    if not (is_a_provider or _MAKER.fullmatch(roles.keys[at])):
        return False
    has_a_brand = any(key.startswith("brand") for key in roles.keys)
    companies = matching_share(f"{_COMPANY}|{_TRADE}", roles.tried[at])
    return has_a_brand or companies >= 0.3 or (is_a_provider and (companies > 0 or is_own_sheet))


def find_costs(roles: ColumnRoles) -> None:
    """Finds costs and margins under any heading, by how their numbers follow from the price."""
    price = next((at for at, column in enumerate(roles.columns) if column.use == "price"), None)
    if price is None:
        return
    prices = roles.amounts(price)
    numbers = [at for at, column in enumerate(roles.columns) if column.type == "number"]
    unknown = [at for at in numbers if _is_unknown(roles, at) and _may_be_money(roles, at)]
    costs = [at for at in numbers if roles.columns[at].privacy == "secret"][:MOST_COMPARED]
    unknown = unknown[:MOST_COMPARED]
    for cost in costs + unknown:
        own = roles.amounts(cost)
        others = [at for at in costs + unknown if at != cost]
        margins = [at for at in others if is_margin(roles.amounts(at), prices, own)]
        if margins or cost in costs or (is_well_below(own, prices) and rises_with(own, prices)):
            counts = [at for at, c in enumerate(roles.columns) if c.role == "availability"]
            values = [
                at
                for at in others
                if any(is_product(roles.amounts(at), own, roles.amounts(n)) for n in counts)
            ]
            for at in (cost, *margins, *values):
                roles.keep_private(at, "secret")


def is_internal(roles: ColumnRoles) -> bool:
    """A sheet that has a cost or a margin was not made for shoppers' eyes."""
    return any(c.privacy == "secret" and c.type == "number" for c in roles.columns)


def find_unsure(roles: ColumnRoles) -> None:
    """Keeps back what may be a supplier or a remark, until the owner says that it is not."""
    is_own_sheet = is_internal(roles)
    for at in roles.free():
        column, cells = roles.columns[at], roles.tried[at]
        if at not in roles.shown and _may_be_a_supplier(roles, at, is_own_sheet):
            roles.keep_private(at, "unsure")
        if not _is_unknown(roles, at) or column.type == "boolean":
            continue
        if column.type == "number":
            is_unsure = is_own_sheet and "%" in column.unit + column.heading
        elif is_own_sheet:
            is_unsure = not _describes_products(roles, at)
        else:
            is_unsure = _looks_like_remarks(roles, at) or matching_share(_CONTACT, cells) > 0.2
            is_unsure |= matching_share(_COMPANY, cells) >= 0.3
        if is_unsure:
            roles.keep_private(at, "unsure")


def reads_as_descriptions(roles: ColumnRoles, at: int) -> bool:
    """Nearly every item has a sentence of its own there, and none of it is the shop's own talk."""
    cells, tried = roles.cells[at], roles.tried[at]
    if not _is_unknown(roles, at) or _REMARK_HEADING.search(roles.keys[at]):
        return False
    is_everywhere = len(cells) >= max(0.8 * roles.columns[at].rows, FEWEST_DESCRIPTIONS)
    is_prose = matching_share(r"^[^\W_]\S* (?:\S+ )*?(?-i:[a-z]{2})", tried) >= MOSTLY
    is_prose &= mean_length(tried) >= 20 and not roles.columns[at].multiple
    is_private = matching_share(f"{_SHOP_TALK}|{_CONTACT}|{_COMPANY}", tried) > 0.1
    return is_everywhere and is_prose and not is_private and matching_share(r"\d", tried) < 0.5


def _is_unknown(roles: ColumnRoles, at: int) -> bool:
    """Tells whether it is a feature so far, with nothing to show that it is one."""
    is_known = roles.usual[at][0] or names_property(roles.columns[at].label) or at in roles.shown
    return at in roles.free() and not is_known


def _may_be_money(roles: ColumnRoles, at: int) -> bool:
    unit = roles.columns[at].unit
    return unit in ("", "%", "x") or bool(currency_of(unit))


def _describes_products(roles: ColumnRoles, at: int) -> bool:
    """Measurements do, and lists of values that recur, and words that the items' names have."""
    cells = roles.tried[at]
    is_measured = matching_share(r"^[\d.,/x× -]+[a-z%\"]{1,4}\b", cells) >= MOSTLY
    name = next(own for own, column in enumerate(roles.columns) if column.role == "name")
    in_name = [row[at].casefold() in row[name].casefold() for row in roles.rows if row[at]]
    return is_measured or roles.columns[at].multiple or 2 * sum(in_name) > len(in_name)


def _looks_like_remarks(roles: ColumnRoles, at: int) -> bool:
    """Remarks are jotted beside a few items only, and differ from each other."""
    cells = roles.cells[at]
    is_occasional = cells.total() <= 0.6 * roles.columns[at].rows and len(cells) == cells.total()
    is_jotted = matching_share(r"^(?-i:[^\W\d_]+\W+(\w+\W+)?[a-z]{2})", roles.tried[at]) >= 0.5
    return is_occasional and is_jotted and not roles.columns[at].multiple
