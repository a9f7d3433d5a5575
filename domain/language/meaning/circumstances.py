"""This module makes assumptions from a shopper's circumstances: "Realtor here, $1400".

The tagger marks such background as irrelevant. Beside a budget it is the reason for the purchase.
"""

from domain.language.meaning.changes import POSSIBLE
from domain.language.meaning.wishing import FOR
from domain.language.rules.cues import parts, says
from domain.language.rules.english import NEGATIONS
from domain.language.rules.mentions import Mention, Sense
from domain.language.tagging.labelling import WISHFUL, Label, Span
from domain.language.tagging.labels import Role
from domain.language.tagging.message import Message


def assume_circumstances(message: Message) -> None:
    wanted = (m for span in message.spans if span.label.role in FOR for m in span.mentions)
    has_a_budget = any(_is_a_budget(message, mention) for mention in wanted)
    words = message.words
    for part in parts(words):
        if says(words, part, "bygone"):
            continue
        for at in part:
            span = message.span_at(at)
            if span and span.start == at and _is_background(span, has_a_budget):
                mention = span.mentions[0]
                if needs := tuple(filter(None, (_as_need(message, s) for s in mention.senses))):
                    mention.senses, span.label = needs, Label(Role.PREFER)
            if words.texts[at] in NEGATIONS:
                break


def _is_a_budget(message: Message, mention: Mention) -> bool:
    """A number with no unit is most likely money."""
    if not mention.amount:
        return False
    units = mention.amount.units
    return not units or any(message.definition.is_budget(unit.attribute) for unit in units)


def _is_background(span: Span, has_a_budget: bool) -> bool:
    """A wish that is too doubtful to be taken counts too. With no budget, only a need does."""
    if span.is_used or span.clause.act not in WISHFUL or len(span.mentions) != 1:
        return False
    is_doubtful = span.label.role in FOR and span.label.probability < POSSIBLE
    if has_a_budget:
        return is_doubtful or span.label.role is Role.IRRELEVANT
    return is_doubtful and all(sense.kind == "need" for sense in span.mentions[0].senses)


def _as_need(message: Message, sense: Sense) -> Sense | None:
    """Uses, experience and soft needs describe the shopper. Other senses describe a product."""
    if sense.kind == "need":
        return sense if str(sense.value).endswith("?") else None
    attribute = message.definition.user_attributes.get(sense.attribute)
    if attribute and attribute.choice == "multiple" and sense.kind == "value" and not sense.vague:
        return Sense(sense.attribute, "need", f"{sense.attribute}={sense.value}?")
    return None
