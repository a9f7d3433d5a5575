"""This module names items in a sentence, and lays an answer out in lines."""

from collections.abc import Iterable, Mapping, Sequence

from domain.advice.explanation.prices import total_line
from domain.advice.ranking.ranking import Ranking
from domain.catalogue import phrasing
from domain.catalogue.items import Column
from domain.text.wording import listed, sentence_start, spelled

#: An answer of this many lines fits a phone's screen.
MOST_LINES = 4
NO_DATA = "I have no data on that."


def the(ranking: Ranking, *items: int) -> str:
    """Names the items with their articles: `the Canon EOS R8 and the Nikon Z5`."""
    names = (ranking.snapshot.items[item].name for item in items)
    return listed([name if name.lower().startswith("the ") else f"the {name}" for name in names])


def all_of(items: Sequence[int]) -> str:
    return "both" if len(items) == 2 else f"all {spelled(len(items))}"


def none_of(items: Sequence[int]) -> str:
    return "neither" if len(items) == 2 else "none of them"


def stated(ranking: Ranking, item: int, key: str) -> str:
    """Words an item's value for a product attribute. A price says what it includes."""
    snapshot, column = ranking.snapshot, ranking.shortlist.column(key)
    if snapshot.definition.is_budget(key) and column.known[item]:
        return total_line(ranking.shortlist, item)
    fact = phrasing.fact(column.attribute, column.at(item)) + snapshot.catalogue.mark(item, key)
    whole = ranking.shortlist.whole_column(key)
    if ending := with_companion(ranking, whole, item):
        return f"{fact}, or {phrasing.show(column.attribute, whole.at(item))}{ending}"
    return fact


def with_companion(ranking: Ranking, column: Column, item: int) -> str:
    """Returns " with the lens" if the column's amount includes the companion's, and else ""."""
    own, partner = ranking.shortlist.column(column.attribute.key), ranking.snapshot.partner
    if partner and column.numbers[item] > own.numbers[item]:
        return f" with the {partner.catalogue.definition.noun}"
    return ""


def without_companion(ranking: Ranking, column: Column, items: Sequence[int]) -> str:
    """Returns " without the lens" if these items' companions would add to the column's amounts."""
    key, partner = column.attribute.key, ranking.snapshot.partner
    if not partner or ranking.snapshot.definition.is_budget(key):
        return ""
    is_more = ranking.shortlist.whole_column(key).numbers[items] > column.numbers[items]
    return f" without the {partner.catalogue.definition.noun}" if is_more.any() else ""


def price_key(ranking: Ranking) -> str | None:
    budget = ranking.snapshot.definition.budget
    return budget.attribute if budget else None


def with_price(ranking: Ranking, item: int) -> str:
    """Names an item, with its price in brackets if it has one."""
    key = price_key(ranking)
    if key is None or not ranking.shortlist.column(key).known[item]:
        return the(ranking, item)
    return (
        f"{the(ranking, item)} ({total_line(ranking.shortlist, item).replace('About', 'about', 1)})"
    )


def item_lines(ranking: Ranking, texts: Mapping[int, str]) -> list[str]:
    """Returns a line `Name: text` for each item, which items with the same text share."""
    names: dict[str, list[str]] = {}
    for item, text in texts.items():
        names.setdefault(text, []).append(ranking.snapshot.items[item].name)
    return [f"{listed(sharing)}: {text}" for text, sharing in names.items()]


def headed(heading: str, parts: Iterable[str]) -> str:
    """Returns `heading: a, b`, or "" if there are no parts."""
    text = ", ".join(parts)
    return text and f"{heading}: {text}"


def sentence(text: str) -> str:
    """Adds the capital and the full stop, which would break a link at the end."""
    is_closed = not text or text.endswith((".", ":", "?", "!")) or "://" in text.split()[-1]
    return sentence_start(text if is_closed else f"{text}.")


def answer(*parts: str) -> str:
    """Puts each part that is not empty on a line. Those that are left over share the last one."""
    lines = [sentence(part) for part in parts if part]
    return "\n".join([*lines[: MOST_LINES - 1], " ".join(lines[MOST_LINES - 1 :])]).strip()
