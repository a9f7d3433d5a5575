"""A definition's `removed` lists attributes and values that stay written, and are not in use.

Whatever needs one of them is left out with it, so taking an entry off the list undoes everything.
An entry is an attribute's key, or `key=value`.
"""

import re
from collections.abc import Iterable
from itertools import filterfalse
from typing import Any

from domain.catalogue.definition import BY_VALUE, fold

Raw = dict[str, Any]
SECTIONS = ("user_attributes", "product_attributes")
_CONDITION = re.compile(r"\s*(\w+)\s*[!<>=]+([^@?]*)")


def entry_for(key: str, value: str | None = None) -> str:
    return key if value is None else f"{key}={value}"


def drop_displaced(raw: Raw) -> None:
    """Forgets each removed user attribute whose key a product attribute has taken since."""
    users, products = (raw.get(name, {}) for name in SECTIONS)
    for key in users.keys() & products.keys() & set(raw.get("removed", ())):
        del users[key]
        raw["removed"] = [entry for entry in raw["removed"] if entry.partition("=")[0] != key]


class RemovedParts:
    """This knows what a definition's TOML has removed, and leaves it out."""

    def __init__(self, raw: Raw) -> None:
        self._raw = raw
        self._entries = set(map(str, raw.get("removed", ())))
        #: A condition may spell a key loosely, and name a value by its label.
        self._spellings: set[tuple[str, str | None]] = set()
        attributes = {key: one for name in SECTIONS for key, one in raw.get(name, {}).items()}
        for key, mark, value in (entry.partition("=") for entry in self._entries):
            label = attributes.get(key, {}).get("labels", {}).get(value, value)
            for spelling in (value, label):
                self._spellings.add((fold(key), fold(spelling) if mark else None))

    def can_hold(self, part: Raw) -> bool:
        """Tells whether a feature, a caveat, an answer or a rule needs nothing that is removed."""
        conditions = [part.get("want"), part.get("when"), *part.get("wishes", ())]
        return not any(map(self._is_needed_by, filter(None, conditions)))

    def what_rests_on(self, key: str, value: str | None = None) -> str | None:
        """Names what cannot be left out with an attribute or a value, and so needs it to stay."""
        budget, companion = self._raw.get("budget", {}), self._raw.get("companion", {})
        without = RemovedParts(self._raw | {"removed": [entry_for(key, value)]})
        bundle, today, used = (budget.get(name, {}) for name in ("bundle", "today", "second_hand"))
        of_prices = [today.get("new"), today.get("used"), used.get("when"), used.get("year")]
        of_prices += [bundle.get(name) for name in ("needed_when", "price", "allowance_by")]
        of_prices += [
            entry_for(bundle.get("allowance_by", ""), v) for v in bundle.get("allowances", ())
        ]
        of_kits = [companion.get("fitting"), companion.get("bundled")]
        of_kits += [supply.get("times") for supply in companion.get("supplies", {}).values()]
        for conditions in (misfit.get("item") for misfit in companion.get("misfits", ())):
            of_kits += conditions if isinstance(conditions, list) else [conditions]
        if companion and budget.get("attribute") == key:
            return "the kits"
        for what, parts in (("the prices", of_prices), ("the kits", of_kits)):
            if any(
                one in without._entries or without._is_needed_by(one) for one in filter(None, parts)
            ):
                return what
        return None

    def leave_out(self) -> None:
        """Changes the TOML in place, so that it says only what is in use."""
        raw = self._raw
        for section in (raw.get(name, {}) for name in SECTIONS):
            for key in list(section):
                if key in self._entries:
                    del section[key]
                else:
                    self._trim_attribute(key, section[key])
        companion = raw.get("companion", {})
        for table in (raw, companion, raw.get("all_round", {})):
            for name in table.keys() & {
                "questions",
                "variety",
                "checks",
                "shared",
                "kept",
                "matched",
                "familiar",
                "variants_share",
            }:
                table[name] = [key for key in table[name] if key not in self._entries]
        for key in companion.get("supplies", {}).keys() & self._entries:
            del companion["supplies"][key]
        for name in companion.keys() & {"usual", "unlimited"}:
            companion[name] = list(filterfalse(self._is_needed_by, companion[name]))
        if signs := raw.get("all_round", {}).get("outdated"):
            signs[:] = [one for one in signs if not any(map(self._is_needed_by, one))]
        self._drop_if_removed(raw, "kind")
        if self._is_needed_by(raw.get("beginner", "")):
            del raw["beginner"]
        if raw.get("budget", {}).get("attribute") in self._entries:
            del raw["budget"]
        if "all_round" in raw and not self._trim_mode(raw["all_round"]):
            del raw["all_round"]
        self._drop_if_removed(raw.get("all_round", {}), "rank")
        self._trim_lists(raw, ["rules"])
        self._trim_vocabulary(raw.get("vocabulary", {}))

    def _trim_vocabulary(self, vocabulary: Raw) -> None:
        self._trim_lists(vocabulary, ["needs"])
        if needs := vocabulary.get("needs"):
            needs[:] = [one for one in needs if not any(map(self._is_gone, one.get("beside", ())))]
            for need in (one for one in needs if "unless" in one):
                need["unless"] = list(filterfalse(self._is_gone, need["unless"]))
        for concern in vocabulary.get("concerns", ()):
            concern["facts"] = list(filterfalse(self._is_gone, concern.get("facts", ())))
        if concerns := vocabulary.get("concerns"):
            vocabulary["concerns"] = [one for one in concerns if one["facts"] or one.get("note")]

    def _is_gone(self, key_or_condition: str) -> bool:
        return key_or_condition in self._entries or self._is_needed_by(key_or_condition)

    def _trim_attribute(self, key: str, attribute: Raw) -> None:
        values = list(map(str, attribute.get("values", ())))
        if gone := [value for value in values if entry_for(key, value) in self._entries]:
            attribute["values"] = [value for value in values if value not in gone]
        for name in attribute.keys() & {*BY_VALUE, "modes"}:
            attribute[name] = {v: one for v, one in attribute[name].items() if v not in gone}
        if modes := attribute.get("modes"):
            attribute["modes"] = {v: mode for v, mode in modes.items() if self._trim_mode(mode)}
        if conditions := attribute.get("ranks_beside"):
            attribute["ranks_beside"] = list(filterfalse(self._is_needed_by, conditions))
        self._drop_if_removed(attribute, "up_to")
        self._trim_lists(attribute, ["answers"])

    def _trim_mode(self, mode: Raw) -> bool:
        """Returns whether the mode has a feature left."""
        self._trim_lists(mode, ["features", "caveats"])
        return bool(mode.get("features"))

    def _trim_lists(self, table: Raw, names: Iterable[str]) -> None:
        for name in table.keys() & names:
            table[name] = list(filter(self.can_hold, table[name]))

    def _drop_if_removed(self, table: Raw, name: str) -> None:
        if table.get(name) in self._entries:
            del table[name]

    def _is_needed_by(self, condition: str) -> bool:
        if not (match := _CONDITION.match(condition)):
            return False
        named = [None, *map(fold, match[2].split("|"))]
        return any((fold(match[1]), value) in self._spellings for value in named)
