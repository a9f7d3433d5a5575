"""These rules say what may be a reason, and which reasons a shopper is shown."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from domain.catalogue.criteria import Criterion
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import Topic

LONGEST_REASON, MOST_REASONS_A_DAY = 140, 100
#: A score speaks for its item from the first of these, and against it below the second.
PRAISE_FROM, CRITICISM_BELOW = 0.6, 0.4
#: A line no longer stands once its author's score has moved by more than this.
LARGEST_CHANGE_OF_MIND = 0.25


class VoteReason(NamedTuple):
    id: int
    person_id: int
    item_id: int
    topic: str
    #: These two are its vote's.
    value: str
    score: float
    text: str
    helped: int
    #: A newcomer's word for this does not count.
    is_first_hand: bool
    #: This is the key of its stored quote, if that needs no renewing.
    quote_key: str | None


class QuotedReason(NamedTuple):
    tone: Literal["+", "~", "-"]
    reason: VoteReason


def refusal_of_reason(text: str) -> str | None:
    """Returns why the text cannot be a reason, if it cannot."""
    if len(text) > LONGEST_REASON:
        return f"Please keep your reason to {LONGEST_REASON} characters. It has {len(text):,}."
    if sum(any(map(str.isalpha, word)) for word in text.split()) < 2:
        return "Please tap one of the answers, or say why in a few words."
    return None


def reason_subject(snapshot: Snapshot, item_id: int, topic: str) -> str:
    """Names a reason's cell for the owner, who also sees the items that are withheld."""
    return (
        f"{snapshot.stored_item(item_id).name}: {Topic.from_key(topic).label(snapshot.definition)}"
    )


def wished_topics(criteria: Iterable[Criterion], snapshot: Snapshot) -> dict[str, Criterion]:
    """Returns the matters of opinion that a shopper wishes for, by their topics' keys."""
    attributes = snapshot.definition.user_attributes
    return {
        Topic.of(attributes[one.attribute], str(value)).key: one
        for one in criteria
        if one.attribute in attributes and one.op != "!="
        for value in one.values
    }


def for_and_against(
    reasons: Sequence[VoteReason], wished: dict[str, Criterion], snapshot: Snapshot
) -> list[QuotedReason]:
    """Returns the most helpful of one item's reasons for it, and the most helpful of the rest."""
    ranked = sorted(reasons, key=lambda one: (one.helped, one.is_first_hand, one.id), reverse=True)
    judged = [QuotedReason(_tone(one, wished.get(one.topic), snapshot), one) for one in ranked]
    praise = [one for one in judged if one.tone == "+"]
    return praise[:1] + [one for one in judged if one.tone != "+"][:1]


def _tone(reason: VoteReason, wish: Criterion | None, snapshot: Snapshot) -> Literal["+", "~", "-"]:
    """A single choice speaks for the item if it names a value that the shopper would accept."""
    key, value = Topic.from_key(reason.topic)
    if value is not None:
        return (
            "+" if reason.score >= PRAISE_FROM else "-" if reason.score < CRITICISM_BELOW else "~"
        )
    if wish is None:
        return "~"
    knowledge = snapshot.knowledge[key]
    accepted = [knowledge.attribute.values[at] for at in knowledge.accepted(wish)]
    return "+" if reason.value in (*accepted, *wish.values) else "-"
