"""This module gives an attribute the everyday words for its property, from data/properties.toml."""

import tomllib
from collections.abc import Iterator
from typing import Any

from domain.catalogue.definition import Attribute, fold
from domain.catalogue.definition_reader import DIRECTION_WORDS
from domain.language.rules.english import DATA, phrases_of
from domain.language.rules.mentions import Sense
from domain.language.rules.phrases import spelled_out

_ENTRIES = tomllib.loads((DATA / "properties.toml").read_text("utf-8"))["property"]
_BY_LABEL: dict[str, list[dict[str, Any]]] = {}
_BY_OPENING: dict[str, list[dict[str, Any]]] = {}
for _entry in _ENTRIES:
    for _label in spelled_out(phrases_of(_entry["labels"])):
        _BY_LABEL.setdefault(_label, []).append(_entry)
    for _opening in _entry.get("openings", ()):
        _BY_OPENING.setdefault(_opening, []).append(_entry)


def everyday_senses(attribute: Attribute, type: str) -> Iterator[tuple[str, Sense]]:
    has_own_words = bool(attribute.names or attribute.synonyms)
    for entry in _entries(attribute):
        fields = [*entry.get("adjectives", {}).items(), *(() if has_own_words else entry.items())]
        for field, patterns in fields:
            if sense := _sense(attribute.key, type, field):
                yield from ((phrase, sense) for phrase in spelled_out(phrases_of(patterns)))


def usual_meaning(attribute: Attribute) -> str:
    """Returns a sentence on what the property is, or "" if its label says that by itself."""
    return next((entry["meaning"] for entry in _entries(attribute) if "meaning" in entry), "")


def _entries(attribute: Attribute) -> list[dict[str, Any]]:
    label = " ".join(fold(attribute.label).replace("-", " ").removeprefix("has ").split())
    return _BY_LABEL.get(label) or _BY_OPENING.get(" ".join(label.split()[:2]), [])


def _sense(key: str, type: str, field: str) -> Sense | None:
    """Returns None for a field that an attribute of this type cannot have."""
    if type == "boolean" and field in ("yes", "no", "hints"):
        return Sense(key, "value", field != "no", weak=field == "hints", everyday=True)
    if type == "number" and field in DIRECTION_WORDS:
        return Sense(key, "shift" if field.endswith("er") else "direction", field, everyday=True)
    return Sense(key, "name", everyday=True) if field == "names" and type != "boolean" else None
