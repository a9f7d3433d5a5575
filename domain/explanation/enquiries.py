"""Answers to a shopper's questions about one item."""

from collections.abc import Sequence

from domain import wording
from domain.explanation.claims import claims
from domain.explanation.prices import price_line
from domain.language.reading import Topic
from domain.ranking.ranking import Ranking
from domain.ranking.shortlist import Shortlist
from domain.snapshot import Snapshot
from domain.wishes import Search, Wish


def answer(snapshot: Snapshot, item: int, topics: Sequence[Topic], bare: bool) -> str:
    facts = (_fact(snapshot, item, topic, bare) for topic in topics)
    return f"{snapshot.items[item].name}: {'; '.join(facts)}."


def _fact(snapshot: Snapshot, item: int, topic: Topic, bare: bool) -> str:
    key, value = topic
    if key in snapshot.definition.user_attributes and value is not None:
        as_if_wished = Ranking(Shortlist(snapshot, Search((Wish(key, "=", value),))))
        return str(claims(as_if_wished, item)[0])
    if snapshot.definition.is_budget(key):
        return price_line(snapshot, item, bare)
    column = snapshot.column(key)
    own = column.at(item)
    # To "is it still made?", an item that is discontinued must not answer yes.
    return f"{'yes, ' if own is value is True else ''}{wording.fact(column.attribute, own)}"
