"""This module reads the question whether an amount will do: "is f/4 enough for a dark church?"."""

from collections.abc import Iterator

from domain.advice.answers.topics import Enquiry
from domain.catalogue import phrasing
from domain.catalogue.criteria_syntax import read_condition
from domain.language.meaning.companions import CompanionNames
from domain.language.meaning.references import topic_of
from domain.language.reading import KitQuestion, Request
from domain.language.rules.cues import is_a_question, says
from domain.language.rules.mentions import Mention
from domain.language.rules.words import split
from domain.language.tagging.labels import Act
from domain.language.tagging.message import Message


def enough_request(message: Message, part: range) -> Request | None:
    if not (is_a_question(message.words, part) and says(message.words, part, "sufficing")):
        return None
    mentions = [mention for mention in message.mentions if mention.start in part]
    sizes = [mention for mention in mentions if mention.amount]
    amounts = tuple(tuple(_as_supplied(message, size)) for size in sizes)
    if not (amounts and all(amounts)):
        return None
    topics = []
    for sense in (sense for mention in mentions for sense in mention.senses):
        if sense.kind == "need":
            need = read_condition(str(sense.value), message.definition)
            topics.append(Enquiry(need.attribute, need.value, need.op))
        elif sense.kind == "value" and sense.attribute in message.definition.user_attributes:
            topics.append(topic_of(sense))
    return Request(Act.FACT, topics=tuple(topics), kit=KitQuestion("enough", amounts=amounts))


def _as_supplied(message: Message, mention: Mention) -> Iterator[Enquiry]:
    """Yields the supplied attributes that have the amount's unit, or are written as it is."""
    assert message.pairings
    assert mention.amount
    numbers, typed = mention.amount.numbers, message.words.texts[: mention.end]
    factors = {unit.attribute: unit.factor for unit in mention.amount.units}
    # The range in a companion's name is typed without its unit: "a 70-200".
    is_a_size = len(numbers) > 1 and not factors
    if is_a_size and message.pairings.companions.index(CompanionNames).has_a_size(
        typed[mention.start :]
    ):
        factors = {key: 1 for key, one in message.pairings.rules.supplies.items() if one.times}
    for key, column in message.pairings.supplied.items():
        if column.attribute.type != "number":
            continue
        # A range is judged by its better end.
        number = min(numbers) if column.attribute.metric == "LIB" else max(numbers)
        written = split(phrasing.show(column.attribute, number)).texts
        if factor := factors.get(key):
            yield Enquiry(key, number * factor)
        elif len(written) > 1 and typed[-len(written) :] == written:
            yield Enquiry(key, number)
