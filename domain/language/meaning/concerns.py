"""This module finds the definition's concerns, such as "can I print big?", in a question."""

from typing import NamedTuple

from domain.advice.answers.topics import Enquiry
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import Definition
from domain.language.tagging.labelling import Clause
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message

#: The phrase says what is asked more surely than the act does, so any of these will do.
_ASKING = frozenset(
    {Act.FACT, Act.WHICH, Act.PICK, Act.DIFFER, Act.TERM, Act.GENERAL}
    | {Act.EXTRAS, Act.SHOP, Act.CATCH, Act.WORTH, Act.SPEND_MORE}
)


class RaisedConcern(NamedTuple):
    """This is a concern with the places of the words that raised it."""

    places: range
    topics: tuple[Enquiry, ...]
    note: str


def concern_in(message: Message, clause: Clause) -> RaisedConcern | None:
    """Returns the concern that has the clause's longest phrase."""
    concerns = message.definition.vocabulary.concerns
    asks = any(span.clause is clause and span.label.role is Role.ASK for span in message.spans)
    if not concerns or not ((asks and clause.act is Act.WISH) or clause.act in _ASKING):
        return None
    found = []
    for start in range(clause.start, clause.end):
        end, meanings = message.lexicon.concerns.longest(message.words, start)
        found += [(range(start, end), concerns[place]) for place in meanings[:1]]
    if not found:
        return None
    places, concern = max(found, key=lambda pair: len(pair[0]))
    topics = tuple(_topic(fact, message.definition) for fact in concern.facts)
    return RaisedConcern(places, topics, concern.note)


def _topic(fact: str, definition: Definition) -> Enquiry:
    if fact in definition.attributes:
        return Enquiry(fact)
    condition = read_condition(fact, definition)
    return Enquiry(condition.attribute, condition.value, condition.op)
