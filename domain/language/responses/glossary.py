"""What an attribute, a value or a word of the glossary means."""

from domain.advice.answers.topics import Enquiry
from domain.catalogue import phrasing
from domain.catalogue.definition import Attribute, UserAttribute
from domain.language.rules.phrases import spelled_out
from domain.language.rules.properties import usual_meaning
from domain.learning.snapshot import Snapshot
from domain.text import wording

#: More values than these are only named, so that the answer fits a phone.
VALUES_EXPLAINED = 5
VALUES_NAMED = 12


def explain_term(snapshot: Snapshot, term: str) -> str:
    sentence = snapshot.definition.vocabulary.glossary[term]
    return f"{wording.sentence_start(next(spelled_out([term])))}: {sentence}"


def explain(snapshot: Snapshot, topic: Enquiry) -> str:
    attribute = snapshot.definition.attributes[topic.attribute]
    if line := _value_line(attribute, topic.value) if isinstance(topic.value, str) else "":
        return line
    lines = [_value_line(attribute, each) for each in attribute.values]
    if 0 < len(lines) <= VALUES_EXPLAINED and attribute.meaning and attribute.meanings:
        return "\n".join([f"{attribute.label}: {attribute.meaning}", *filter(None, lines)])
    unknown = f"I have no description of “{attribute.label}”. {_extent(snapshot, attribute)}"
    return meaning(snapshot, Enquiry(attribute.key)) or unknown.rstrip()


def meaning(snapshot: Snapshot, topic: Enquiry) -> str:
    """Returns the owner's sentence on the topic, or else the usual one, or else ""."""
    attribute = snapshot.definition.attributes[topic.attribute]
    own = _value_line(attribute, topic.value) if isinstance(topic.value, str) else ""
    sentence = attribute.meaning or usual_meaning(attribute)
    return own or (sentence and f"{attribute.label}: {sentence}")


def _value_line(attribute: Attribute, value: str) -> str:
    mode = attribute.modes.get(value) if isinstance(attribute, UserAttribute) else None
    sentence = attribute.meanings.get(value) or (mode.why if mode else "")
    return sentence and f"{attribute.value_label(value)}: {sentence}"


def _extent(snapshot: Snapshot, attribute: Attribute) -> str:
    """What the catalogue shows of it: its values, its range, or how common it is."""
    if isinstance(attribute, UserAttribute) or attribute.type in ("enum", "text"):
        labels = [attribute.value_label(value) for value in attribute.values[:VALUES_NAMED]]
        more = ["others"] if len(attribute.values) > VALUES_NAMED else []
        return f"The choices are {wording.listed(labels + more)}." if labels else ""
    column = snapshot.column(attribute.key)
    if not column.known.any():
        return ""
    if attribute.type == "boolean":
        having = int((column.numbers == 1).sum())
        return f"It is a yes for {having:,} of {snapshot.count(len(snapshot.items))}."
    least, most = (phrasing.show(attribute, end) for end in (column.least, column.most))
    return f"Here it runs from {least} to {most}."
