"""This module holds the kinds of safeguard, and what is said of each."""

from dataclasses import dataclass
from typing import Literal

_ROUTINE = (
    "new",
    "current",
    "native",
    "usual",
    "class",
    "rank",
    "expandable",
    "listed",
    "familiar",
)


@dataclass(frozen=True)
class Safeguard:
    """A safeguard has a sentence for the items that pass it, and one for those that fail."""

    kind: Literal[
        "essentials",
        "keeps",
        "upgrade",
        "system",
        "new",
        "current",
        "cheapest",
        "native",
        "usual",
        "class",
        "rank",
        "expandable",
        "renewed",
        "adds",
        "asked",
        "spare",
        "familiar",
        "paired",
        "listed",
    ]
    passed: str
    failed: str

    @property
    def is_routine(self) -> bool:
        """Tells whether passing it is only to be expected."""
        return self.kind in _ROUTINE

    @property
    def is_a_comparison(self) -> bool:
        """Tells whether it measures an item against the shopper's own."""
        return self.kind in ("system", "rank", "familiar", "expandable")
