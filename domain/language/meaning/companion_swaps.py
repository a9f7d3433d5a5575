"""This module reads a request to swap a kit's companion, and what the new one has to do better."""

from domain.catalogue import criterion_fit
from domain.catalogue.criteria_syntax import read_condition
from domain.language.rules.cues import KIT_CUES, has_a_phrase, says
from domain.language.rules.mentions import Sense
from domain.language.rules.scanning import scan
from domain.language.tagging.message import Message

#: Only these come before the verb of a request.
_LEADING = frozenset({*KIT_CUES["polite"], "would", "lets", "i", "we", "id", "like", "want", "to"})
_FOR_ANOTHER = frozenset({"for", "to", "with"})
_PROPOSING = frozenset({"what", "how", "about", "is", "there", "a", "an", "any", "maybe"})
_VERB_REACH = 3


def is_a_swap_command(message: Message, part: range, nouns: list[int]) -> bool:
    """`nouns` holds the places of the part's words for a companion."""
    if not nouns:
        return False
    words, noun = message.words, nouns[0]
    verb = next(at for at in part if words.at(at) not in _LEADING)
    if noun - verb > _VERB_REACH or not says(words, range(verb, noun), "swapping"):
        return False
    # "Can you change the lens?" asks whether that is possible, unless it says for what.
    lead = words.texts[part.start : verb]
    is_a_request = {"i", *KIT_CUES["asking"]}.isdisjoint(lead)
    return is_a_request or not _FOR_ANOTHER.isdisjoint(words.texts[noun : part.stop])


def proposes_another(message: Message, part: range, nouns: list[int]) -> bool:
    """Reads "what about a cheaper lens?", once a search has kits and nothing else is said."""
    words, search = message.words, message.search
    if not (nouns and search.wishes) or search.gear or search.bare:
        return False
    said = [at for at in range(len(words.texts)) if words.at(at).isalnum()]
    if said[-1] != nouns[0] or not says(words, range(nouns[0])[-1:], "other"):
        return False
    lead = {words.at(at) for at in said[:-2]}
    return lead <= _LEADING | _PROPOSING


def quality_asked_for(message: Message, places: range) -> str:
    """Returns the attribute that a word such as "wider", "sealed" or "cheaper" is about, if any."""
    assert message.pairings
    for key, supply in message.pairings.rules.supplies.items():
        if has_a_phrase(message.words, places, tuple(supply.comparatives)):
            return key
    for mention in scan(message.text, message.pairings.companions)[1]:
        if mention.start in places and mention.is_a("value") and mention.senses[0].value is True:
            return mention.senses[0].attribute
    for mention in (m for m in message.mentions if m.start in places and m.is_a("value")):
        if key := _what_a_use_needs(message, mention.senses[0]):
            return key
    shifts = (m.senses[0] for m in message.mentions if m.start in places and m.is_a("shift"))
    lowered = (sense.attribute for sense in shifts if str(sense.value).startswith("low"))
    return next(filter(message.definition.is_budget, lowered), "")


def _what_a_use_needs(message: Message, use: Sense) -> str:
    """Returns the weightiest thing that a companion gives a use, as in "better in low light"."""
    assert message.pairings
    definition, supplies = message.definition, message.pairings.rules.supplies
    attribute = definition.user_attributes.get(use.attribute)
    mode = attribute.modes.get(str(use.value)) if attribute else None
    wants = [read_condition(one.want, definition) for one in mode.features] if mode else []
    wants = [one for one in wants if one.attribute in supplies and supplies[one.attribute].step]
    return max(wants, key=criterion_fit.weight).attribute if wants else ""
