"""However a shopper words a worry about poison, a yes-or-no column that answers it is used."""

from domain.catalogue.definition import Definition
from domain.language.rules.cues import is_a_question
from domain.language.rules.english import CHATTER, NEGATIONS
from domain.language.rules.mentions import Mention, Sense
from domain.language.rules.shop_cues import ANIMALS, HARMFUL, HARMLESS, POISONOUS
from domain.language.tagging.labelling import WISHFUL, Label
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.text.terms import stem, words_in

_LONGEST_LEAD_IN, _MOST_CUES = 3, 4


def read_pet_safety(message: Message) -> None:
    """A wish is always for what is safe. A question may ask either way round."""
    texts = message.words.texts
    animals = [at for at, word in enumerate(message.words.stems) if word in ANIMALS]
    cues = [at for at, word in enumerate(texts) if word in HARMFUL or word in HARMLESS]
    kinds = {ANIMALS[message.words.stems[at]] for at in animals}
    if not cues or not (safe := _safe_value(message.definition, kinds)):
        return
    for at in cues[:_MOST_CUES]:
        clause, span = message.clause_at(at), message.span_at(at)
        lead = range(max(at - _LONGEST_LEAD_IN, 0), at)
        start = next((n for n in lead if texts[n] in NEGATIONS and _is_near(message, n, at)), at)
        is_asked = clause.act not in WISHFUL and is_a_question(
            message.words, range(clause.start, clause.end)
        )
        is_a_worry = texts[at] in POISONOUS and (start < at or is_asked)
        is_a_worry &= message.words.at(at + 1) not in ("to", "for")  # It may be about children.
        is_waived = bool(span and span.label.role in (Role.DROP, Role.ACCEPT))
        is_waived |= texts[at] in HARMLESS and start < at and not is_asked
        if not (animals or is_a_worry) or is_waived or _is_of_something_else(message, at):
            continue
        is_reversed = is_asked and (texts[at] in HARMFUL) == (start == at)
        if clause.act is Act.ASIDE and not is_asked:
            message.recast(range(clause.start, clause.end), Act.WISH)
        sense = safe._replace(value=safe.value != is_reversed)
        end = next((n + 1 for n in animals if n > at and _is_near(message, at, n)), at + 1)
        for animal in animals[:_MOST_CUES]:
            # In a pet shop, "a non-toxic dog toy" is still for a dog.
            if is_asked or not (message.finder and message.finder.search.knows(texts[animal])):
                message.put(Mention(animal, animal + 1, is_absorbed=True), Label(Role.IRRELEVANT))
        mention = Mention(start, end if is_asked else at + 1, (sense,))
        message.put(mention, Label(Role.ASK if is_asked else Role.WANT))
        return


def _is_near(message: Message, first: int, last: int) -> bool:
    return CHATTER.issuperset(message.words.texts[first + 1 : last])


def _is_of_something_else(message: Message, cue: int) -> bool:
    """ "Dishwasher safe" has its own column, and "eco friendly" is about no animal."""
    mention, before = message.mention_at(cue), message.words.stems[max(cue - 1, 0)]
    if mention and mention.naming:
        return True
    is_followed = message.words.at(cue + 1) in ("for", "to", "with", "around")
    return message.words.at(cue) in HARMLESS and not (
        before in ANIMALS or before in CHATTER or is_followed
    )


def _safe_value(definition: Definition, kinds: set[str]) -> Sense | None:
    """A column about cats says nothing of dogs."""
    for key, attribute in definition.shown_attributes.items():
        words = set(words_in(attribute.label)) if attribute.type == "boolean" else set()
        named = {ANIMALS[stem(word)] for word in words if stem(word) in ANIMALS}
        if named:
            answers = bool(words & (HARMFUL | HARMLESS)) and ("pet" in named or kinds <= named)
        else:
            answers = bool(words & POISONOUS) and words <= POISONOUS | NEGATIONS
        if answers:
            is_of_harm = bool(words & HARMFUL) and words.isdisjoint(NEGATIONS)
            return Sense(key, "value", not is_of_harm)
    return None
