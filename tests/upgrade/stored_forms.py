"""Describes every type that is stored as a blob, in terms of what is stored and not of Python.

`python -m tests.upgrade.stored_forms` writes the description to stored_forms.txt.
"""

from pathlib import Path

import msgspec
import numpy as np
from msgspec import inspect

from bot.channels.telegram.group_updates import GroupContext
from bot.channels.telegram.updates import UpdateContext
from bot.wiring import DIALOGS
from dialogs.core.conversation import Conversation
from dialogs.core.screens import Screen
from domain.authoring.upload_requests import Order, Outcome
from domain.catalogue.items import Item
from domain.community.games.career import Career
from domain.community.games.match import Match
from domain.community.tasks.profile import Activity, Profile
from domain.community.tasks.routing import RoutingReason
from domain.learning.choices.model import ChoiceModel
from domain.learning.ratings.model import RatingModel
from domain.learning.votes.model import VoteModel
from domain.search.sharing import SharedSearch
from domain.search.wishes import Search
from domain.store.games.matches import SeatState

PINNED = Path(__file__).with_suffix(".txt")
HEADING = """\
# What is stored as JSON or MessagePack. test_stored_forms.py compares this with the code.
# An object is stored with its field names. A row is stored by position, after its tag if it has
# one, so the names in a row only tell its positions apart. A default follows "=".
"""

#: Everything that is stored as a blob, apart from the dialogs' states and actions.
ROOTS = {
    "saved search": Search,
    "item": Item,
    "conversation": Conversation,
    "reply": list[Screen],
    "tap in the outbox": UpdateContext,
    "place in a group": GroupContext,
    "shared search": SharedSearch,
    "match": Match,
    "seat in a match": SeatState,
    "player's career": Career,
    "contributor's profile": Profile,
    "activity in a profile": Activity,
    "reason for an assignment": RoutingReason,
    "upload job": Order,
    "upload job's result": Outcome,
    "fit of votes": VoteModel,
    "fit of ratings": RatingModel,
    "fit of choices": ChoiceModel,
}
RECORDS = inspect.StructType | inspect.DataclassType | inspect.NamedTupleType
PLAIN = {
    inspect.AnyType: "anything",
    inspect.RawType: "anything",
    inspect.NoneType: "null",
    inspect.BoolType: "boolean",
    inspect.IntType: "integer",
    inspect.FloatType: "number",
    inspect.StrType: "text",
    inspect.BytesType: "bytes",
}


def all_roots():
    roots = dict(ROOTS)
    for dialog in sorted(DIALOGS, key=lambda dialog: dialog.name):
        each = " (per recommender)" if dialog.per_recommender else ""
        roots[f"state of {dialog.name}{each}"] = dialog.State
        if dialog.Action:
            roots[f"action of {dialog.name}"] = dialog.Action
    return roots


class StoredForms:
    """Walks the roots. Each record is described once, under the path by which it was first met."""

    def __init__(self, roots):
        self.paths = {}
        self._sections = {}
        for name, root in roots.items():
            self._sections[name] = ""
            form = self._form(inspect.type_info(root), name)
            self._sections[name] = self._sections[name] or f"{name}: {form}"

    @property
    def text(self):
        return "\n".join([HEADING, *(f"{section}\n" for section in self._sections.values())])

    def _form(self, kind, path):
        match kind:
            case _ if isinstance(kind, RECORDS):
                return f"<{self._record(kind, path)}>"
            case inspect.UnionType():
                return " | ".join(self._form(one, path) for one in sorted(kind.types, key=_order))
            case inspect.LiteralType():
                return " | ".join(sorted(map(_json, kind.values)))
            case inspect.EnumType():
                return " | ".join(sorted(map(_json, kind.cls)))
            case inspect.CollectionType():
                return f"list of ({self._form(kind.item_type, path)})"
            case inspect.TupleType():
                parts = (self._form(one, f"{path}.{at}") for at, one in enumerate(kind.item_types))
                return f"[{', '.join(parts)}]"
            case inspect.DictType():
                key, value = self._form(kind.key_type, path), self._form(kind.value_type, path)
                return f"map of {key} to ({value})"
            case inspect.CustomType() if getattr(kind.cls, "__origin__", kind.cls) is np.ndarray:
                return "packed array"
        return PLAIN[type(kind)]

    def _record(self, kind, path):
        if kind.cls in self.paths:
            return self.paths[kind.cls]
        tag = getattr(kind, "tag", None)
        path = self.paths[kind.cls] = f"{path} {_json(tag)}" if tag else path
        self._sections[path] = ""  # So that a record comes before its parts.
        is_row = isinstance(kind, inspect.NamedTupleType) or getattr(kind, "array_like", False)
        heading = "row" if is_row else f"object, tagged in {kind.tag_field}" if tag else "object"
        fields = kind.fields if is_row else sorted(kind.fields, key=lambda one: one.encode_name)
        lines = [f"{path}: {heading}"]
        for at, field in enumerate(fields):
            label = f"{at} {field.encode_name}" if is_row else field.encode_name
            form = self._form(field.type, f"{path}.{at if is_row else field.encode_name}")
            lines.append(f"  {label}: {form}{_default(field)}")
        self._sections[path] = "\n".join(lines)
        return path


def _order(kind):
    return type(kind).__name__, getattr(kind, "tag", None) or ""


def _default(field):
    if field.required:
        return ""
    has_factory = field.default_factory is not msgspec.NODEFAULT
    return f" = {_json(field.default_factory() if has_factory else field.default)}"


def _json(value):
    return msgspec.json.encode(value, enc_hook=np.ndarray.tolist, order="sorted").decode()


if __name__ == "__main__":
    PINNED.write_text(StoredForms(all_roots()).text, "utf-8")
