"""A proposal says how an owner's file is read, and gives the definition that reads it so."""

import re
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import tomli_w
from msgspec import Struct
from msgspec.structs import replace

from domain.authoring.columns.amounts import amounts_of
from domain.authoring.columns.assignment import ColumnDoubt
from domain.authoring.columns.extracts import ranges_among
from domain.authoring.columns.grouping import Grouping
from domain.authoring.columns.reading import UNKNOWN_VALUE, UNREAD, ColumnReading
from domain.authoring.columns.wording import other_names
from domain.authoring.editing import free_key
from domain.catalogue.definition import fold
from domain.catalogue.definition_reader import check_link_template, read_definition
from domain.catalogue.phrasing import show
from domain.errors import InputError, suggest
from domain.files.headings import usual
from domain.files.item_cells import BUILT_IN
from domain.files.item_columns import ONLY_IF_NAMED
from domain.files.sales import Pricing, read_sale_end, read_sale_start, updated_pricing
from domain.text.currencies import currency_of
from domain.text.wording import plural_of

_SALE_TIMES = {"sale_start": read_sale_start, "sale_end": read_sale_end}
#: Each user attribute has a label, a question for shoppers and one for contributors.
_USER_ATTRIBUTES = {
    "use": ("Use", "What will you use it for?", "How good is the {item} for {value}?"),
    "audience": ("Who it is for", "Who is it for?", "How well does the {item} suit {value}?"),
}
_RESERVED = frozenset({"name", *BUILT_IN, *_USER_ATTRIBUTES})
DOUBTS = {
    "name": "Which column has the name that shoppers should see?",
    "price": "Which column has the price that shoppers pay?",
    "availability": "Which column says whether it is in stock?",
}
#: The review names the private columns in these groups.
PRIVATE_GROUPS = {
    "secret": "Private costs, suppliers and notes",
    "unsure": "Private in case they are only for the shop",
    "": "Other private columns",
}
CURRENCY_QUESTION = "Which currency are the prices in?"
#: The attribute's fields that a proposal writes only if they are set.
_OPTIONAL = {"unit", "format", "multiple", "separators", "extract", "beside"}


class ShownItem(NamedTuple):
    """This is all that shoppers can see of one item, in words."""

    name: str
    description: str
    picture: str | None
    facts: list[tuple[str, str]]


class Proposal(Struct, frozen=True, omit_defaults=True):
    rows: int
    columns: list[ColumnReading]
    #: Rows that have the same id or name are variants, which make up `items` items.
    grouping: Grouping = ""
    items: int = 0
    doubts: list[ColumnDoubt] = []
    noun: str = ""
    platform: str = ""
    #: In that platform's shops, this follows the shop's address in a product's link.
    link_path: str = ""
    link_template: str = ""

    @property
    def needs_link_template(self) -> bool:
        known = {c.role: c.filled for c in self.columns}
        return known.get("handle", 0) > known.get("link", 0) and not self.link_template

    @property
    def link_question(self) -> str:
        if self.link_path:
            return "What is your shop's address? Each item then links to its page."
        return "What is the address of a product's page, with {} in place of its handle?"

    @property
    def needs_currency(self) -> bool:
        return any(column.choice == "price" and not column.unit for column in self.columns)

    def private_groups(self) -> dict[str, list[int]]:
        """Returns the private columns' positions under each heading, the filled ones first."""
        groups: dict[str, list[int]] = {heading: [] for heading in PRIVATE_GROUPS.values()}
        for at, column in sorted(enumerate(self.columns), key=lambda pair: not pair[1].sample):
            if column.role == "private":
                groups[PRIVATE_GROUPS[column.privacy]].append(at)
        return {heading: group for heading, group in groups.items() if group}

    def empty_columns(self) -> list[int]:
        """A platform's column may be read twice, and is empty only if both readings are."""
        filled = {column.title for column in self.columns if column.sample}
        columns = enumerate(self.columns)
        return [at for at, c in columns if c.role != "private" and c.title not in filled]

    def with_public(self, heading: str) -> "Proposal":
        """Makes a column a feature that shoppers see."""
        for at, column in enumerate(self.columns):
            if fold(heading) in (fold(column.heading), fold(column.in_file)):
                is_unread = column.role in UNREAD
                return (
                    self.with_column(at, column.corrected(role="attribute")) if is_unread else self
                )
        headings = [column.heading for column in self.columns]
        raise InputError(f"No column is headed {heading!r}. {suggest(heading, headings)}")

    def with_currency(self, typed: str) -> "Proposal":
        """Gives its currency to each price whose cells name none."""
        if not (currency := currency_of(typed.strip())):
            raise InputError(f"{typed!r} is not a currency that I know. Try a code such as EUR.")
        columns = [
            replace(c, unit=currency)
            if c.choice in ("price", "sale_price", "list_price") and not c.unit
            else c
            for c in self.columns
        ]
        return replace(self, columns=columns)

    def with_column(self, position: int, column: ColumnReading) -> "Proposal":
        """A column that loses its role to this one becomes a feature, or is left out."""
        if self.columns[position].role == "name" and column.role != "name":
            raise InputError("Items need a name. Choose the column that holds it first.")
        columns = list(self.columns)
        for at, other in enumerate(columns):
            if other.choice == column.choice and column.choice not in ("attribute", *UNREAD):
                is_feature = other.use == "kind" or (other.role == "name" and other.type != "text")
                role = "attribute" if is_feature else "ignored"
                columns[at] = replace(other, role=role, use="", ask=False)
        columns[position] = column
        # Names that were unique in another column may repeat in this one.
        repeats = column.role == "name" and column.distinct < column.filled
        has_id = any(other.role == "id" for other in columns)
        grouping = self.grouping or ("name" if repeats and not has_id else "")
        return replace(self, columns=columns, grouping=grouping)

    def settled(self, position: int | None) -> "Proposal":
        """Answers the first doubt with a column, or with none."""
        doubt, *rest = self.doubts
        proposal = replace(self, doubts=rest)
        if position is not None:
            chosen = self.columns[position]
            if chosen.choice == doubt.role:
                return proposal
            return proposal.with_column(position, chosen.corrected(role=doubt.role))
        for at, column in enumerate(self.columns):
            if column.choice == doubt.role:
                role = "private" if doubt.role == "price" else "attribute"
                proposal = proposal.with_column(at, column.corrected(role=role))
        return proposal

    def with_link(self, typed: str) -> "Proposal":
        """Takes a product's address with {} for its handle, or that of a shop on a platform."""
        address = typed.strip() if "://" in typed else f"https://{typed.strip()}"
        address = re.sub(r"\{\w*\}", "{}", address)
        if "{}" not in address and self.link_path:
            address = address.rstrip("/") + self.link_path
        check_link_template(address)
        return replace(self, link_template=address)

    def shown_item(self) -> ShownItem:
        read = [(c, c.shown and c.reader()(c.shown)) for c in self.columns if c.role not in UNREAD]
        known = [(column, words) for column, words in read if words and words != UNKNOWN_VALUE]
        own = {column.role: words for column, words in known}
        facts = [
            (column.label, self._price_paid(column) or words if column.use == "price" else words)
            for column, words in known
            if column.role == "attribute"
        ]
        return ShownItem(own.get("name", ""), own.get("description", ""), own.get("picture"), facts)

    def _price_paid(self, price: ColumnReading) -> str:
        """Returns the shown item's price as an import would give it today, if it has a sale."""
        said: dict[str, float | None] = {"price": amounts_of(price, [price.shown])[0]}
        for column in (one for one in self.columns if one.shown):
            if column.role in ("sale_price", "discount", "discount_percent"):
                number = replace(column, type="number", unit=column.unit or price.unit)
                said[column.role] = amounts_of(number, [column.shown.rstrip("% ")])[0]
            elif read := _SALE_TIMES.get(column.role):
                with suppress(InputError):
                    said[column.role] = read(column.shown)
        paid = updated_pricing(Pricing(None), said, time.time())
        return show(price.attribute(), paid.price) if paid.sale else ""

    def definition(
        self,
        key: str,
        title: str,
        noun: str,
        uses: Sequence[str] = (),
        audiences: Sequence[str] = (),
    ) -> str:
        """Returns TOML with which the proposal's own file can be imported."""
        users = {
            name: _user_attribute(name, values)
            for name, values in (("use", uses), ("audience", audiences))
            if any(map(fold, values))
        }
        keys = self._keys()
        special = {self.columns[at].use: own for at, own in keys.items()}
        asked = [own for at, own in keys.items() if self.columns[at].ask]
        first = [special.get("kind"), *users, special.get("price")]
        attributes = {own: _attribute(self.columns[at]) for at, own in keys.items()}
        for least, (most, name) in ranges_among(self.columns).items():
            attributes[keys[least]] |= {"up_to": keys[most]} | ({"names": [name]} if name else {})
        brands = [own for at, own in keys.items() if usual(self.columns[at].heading) == "brand"]
        tables = {
            "key": key,
            "title": title,
            "noun": noun,
            "plural": plural_of(noun),
            "kind": special.get("kind"),
            "link_template": self.link_template,
            "variants_share": {"": [], "id": ["id"], "name": ["name", *brands[:1]]}[self.grouping],
            "questions": [own for own in dict.fromkeys(first + asked) if own in (*users, *asked)],
            "left_out": [column.heading for column in self.columns if column.role in UNREAD],
            "columns": self._built_in_headings(),
            "budget": {"attribute": "price"} if "price" in special else {},
            "user_attributes": users,
            "product_attributes": attributes,
        }
        text = tomli_w.dumps({name: table for name, table in tables.items() if table})
        read_definition(text)
        return text

    def _built_in_headings(self) -> dict[str, str]:
        """A field is switched off if an import would find it in a column that is left out."""
        unread = [column.heading for column in self.columns if column.role in UNREAD]
        found = {*map(usual, unread), *(fold(heading).replace(" ", "_") for heading in unread)}
        taken = {column.role for column in self.columns}
        headings = {role: "" for role in BUILT_IN if role in found - taken}
        return headings | {
            column.role: column.heading
            for column in self.columns
            if column.role not in ("attribute", *UNREAD)
            and (column.role != fold(column.heading) or column.role in ONLY_IF_NAMED)
            and not (column.in_file and column.role == column.heading)
        }

    def _keys(self) -> dict[int, str]:
        keys: dict[int, str] = {}
        has_price = any(column.choice == "price" for column in self.columns)
        reserved = _RESERVED | ({"price"} if has_price else set())
        for at, column in enumerate(self.columns):
            if column.role == "attribute":
                stem = re.sub(r"[\W_]+", "_", column.label.casefold())[:50].strip("_")
                stem = stem if stem[:1].isalpha() else f"feature_{stem}".rstrip("_")
                is_price = column.use == "price"
                keys[at] = "price" if is_price else free_key(stem, {*reserved, *keys.values()})
        return keys


def _attribute(column: ColumnReading) -> dict[str, Any]:
    attribute = column.attribute()
    optional = attribute.model_dump(include=_OPTIONAL) | {"names": other_names(column.label)}
    if attribute.unit.upper() == "GB" and not attribute.extract:
        optional["units"] = {"MB": 0.001, "TB": 1000}
    return {
        "label": column.label,
        "column": column.heading,
        "type": column.type,
        "metric": column.metric,
        "ask": column.ask,
        **({"question": column.question} if column.question else {}),
        **{name: value for name, value in optional.items() if value},
    }


def _user_attribute(key: str, typed: Sequence[str]) -> dict[str, Any]:
    label, question, task = _USER_ATTRIBUTES[key]
    labels = {fold(text).replace(" ", "_"): " ".join(text.split()) for text in typed if fold(text)}
    return {
        "label": label,
        "question": question,
        "task": task,
        "choice": "multiple",
        "values": list(labels),
        "labels": {value: text[:1].upper() + text[1:] for value, text in labels.items()},
    }
