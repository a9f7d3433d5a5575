"""The tagger takes a wish for a companion as a question about extras. This module mends that."""

import re
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from msgspec.structs import replace

from domain.advice.kits.gear import clear_step_up, positions_of, present_options
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.pairings import NONE
from domain.language.meaning.companions import (
    CompanionNames,
    companion_words,
    is_money,
    named_companions,
)
from domain.language.reading import KitQuestion, Reading, Request
from domain.language.rules.cues import KIT_CUES, is_a_question, parts, says
from domain.language.rules.english import CHOOSING, NEGATIONS, OWNING
from domain.language.rules.mentions import Naming, Sense
from domain.language.rules.words import split
from domain.language.tagging.labelling import WISHFUL, Label
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.search.wishes import Gear, wishes_of

#: The word for a companion stands at most this far after the word that asks for it.
_REACH = 6
#: A bound says nothing if more than this share of all companions meet it.
_MOST_MEETING = 0.75
_A_KNOWN_ONE = frozenset({"the", "this", "that", "its", "my", "our", "with", "and"})


def companion_alone(message: Message, gear: Gear) -> tuple[Request, ...]:
    """Reads "a portrait lens for my a7" as wishes on a companion. `gear` is what was just named."""
    if not message.definition.companion:
        return ()
    words, nouns, noun = message.words, companion_words(message), message.definition.noun
    has_an_item = bool(gear.items or message.search.gear.items)
    owned = positions_of((message.search.gear | gear).items, message.catalogue)
    takes_one = bool(message.pairings and owned and message.pairings.group_of[owned[-1]] != NONE)
    if gear.is_replacing or _wants_an_item(message) or (owned and not takes_one):
        return ()
    for part in parts(words):
        for at in (at for at in part if words.texts[at] in nouns or _ends_a_kind(message, at)):
            if _describes_an_item(message, at):
                continue
            before = range(max(part.start, at - _REACH), at)
            lead = words.texts[before.start : before.stop]
            is_had = _is_had(lead)
            is_sought = says(words, before, "seeking") or not CHOOSING.isdisjoint(lead)
            is_for_theirs = words.at(at + 1) in ("for", "on") and _has_own_item(message, at, part)
            is_single = not {"a", "an", "one"}.isdisjoint(lead)
            is_noun = words.texts[at] in nouns
            is_only = is_noun and is_single and says(words, before, "alone")
            is_wanted = is_sought and (bool(gear.items) or (is_single and has_an_item))
            if not is_noun:
                is_last = words.at(at + 1) == "for" or not words.at(at + 1).isalnum()
                is_last |= any(is_money(message, after) for after in (at + 1, at + 2))
                is_wanted = takes_one and is_single and is_last and (is_sought or "about" in lead)
            if not is_had and (is_only or is_for_theirs or is_wanted):
                for other in parts(words):
                    if other != part and noun in words.texts[other.start : other.stop]:
                        _use_plain_spans(message, other)
                _as_wish(message, part)
                _kind_as_musts(message, at)
                _size_as_musts(message, range(part.start, at + 1), gear)
                return (Request(Act.EXTRAS, kit=KitQuestion("alone")),)
    return ()


def _describes_an_item(message: Message, at: int) -> bool:
    """The "lenses" of "interchangeable lenses" name a kind of item, and no companion."""
    mention, definition = message.mention_at(at), message.definition
    if not (mention and mention.is_a("value") and isinstance(mention.senses[0].value, bool)):
        return False
    return mention.start < at and not definition.is_supplied(mention.senses[0].attribute)


def _is_had(lead: list[str]) -> bool:
    """In "I have an a7 and need a portrait lens" the verb begins a new thought."""
    near = lead[-4:]
    for at, (word, verb) in enumerate(pairwise(near)):
        if word == "and" and verb in KIT_CUES["seeking"]:
            near = near[at + 1 :]
            break
    return not (_A_KNOWN_ONE | NEGATIONS | {"have", "own", "got"}).isdisjoint(near)


def without_a_limit(message: Message, reading: Reading) -> Reading:
    """Someone to whom money is no object wants the best companion, and not the usual one."""
    rules, words = message.definition.companion, message.words
    statements = (part for part in parts(words) if not is_a_question(words, part))
    if not (rules and any(says(words, part, "unlimited") for part in statements)):
        return reading
    if any(message.definition.is_budget(wish.attribute) for wish in reading.wishes):
        return reading
    wishes = wishes_of(*(read_condition(one, message.definition) for one in rules.unlimited))
    assumed = (replace(wish, must=False, assumed=True) for wish in wishes)
    return replace(reading, assumed=(*assumed, *reading.assumed))


def for_another_companion(message: Message, reading: Reading) -> Reading:
    """Someone who asks for a second kind of companion no longer means the first."""
    definition = message.definition
    is_asked = any(one.kit and one.kit.kind == "alone" for one in reading.requests)
    if not is_asked or all(definition.is_budget(wish.attribute) for wish in reading.wishes):
        return reading
    uses = reading.attributes_mentioned() & definition.user_attributes.keys()
    keys = (wish.attribute for wish in message.search.wishes)
    earlier = {key: None for key in keys if definition.is_supplied(key) or key in uses}
    return replace(reading, dropped=(*reading.dropped, *earlier.items()))


def _ends_a_kind(message: Message, at: int) -> bool:
    """Tells whether a word describes a companion, as "telephoto" and "50mm" do."""
    mention, is_supplied = message.mention_at(at), message.definition.is_supplied
    if not (message.pairings and mention) or mention.naming or mention.end != at + 1:
        return False
    words, names = message.words, message.pairings.companions.index(CompanionNames)
    if amount := mention.amount:
        if amount.units:
            return all(is_supplied(unit.attribute) for unit in amount.units)
        is_one = words.at(at - 1) in ("a", "an") and names.has_a_size([words.at(at)])
        return is_one or _is_a_fine_size(amount.numbers)
    if _having_some(message, at):
        return True
    if words.at(at + 1) != "for":
        return all(s.kind == "need" and is_supplied(s.attribute) for s in mention.senses)
    uses = message.definition.user_attributes if words.at(at) in names.vocabulary else ()
    return any(is_supplied(s.attribute) or s.attribute in uses for s in mention.senses)


def _having_some(message: Message, at: int) -> Sense | None:
    """Where "zooms" are companions, "a zoom" is one that has any of that supplied attribute."""
    mention, pairings = message.mention_at(at), message.pairings
    if not (pairings and mention and mention.is_a("name")):
        return None
    key, kinds = mention.senses[0].attribute, split(" ".join(pairings.rules.synonyms)).stems
    column = pairings.supplied.get(key)
    if not column or column.attribute.none_at is None or message.words.stems[at] not in kinds:
        return None
    some = column.numbers[column.numbers > column.attribute.none_at]
    return Sense(key, "need", f"{key}>={np.floor(10 * some.min()) / 10:g}") if len(some) else None


def _is_a_fine_size(numbers: tuple[float, ...]) -> bool:
    """A range or a fraction, such as "70-200" or "1.8", is no sum of money here."""
    return len(numbers) > 1 or numbers[0] % 1 > 0


def _kind_as_musts(message: Message, at: int) -> None:
    """What "travel zoom" only suggests in a search is required of one that is asked for by name."""
    if mention := message.mention_at(at):
        if some := _having_some(message, at):
            mention.senses = (some,)
        mention.senses = tuple(
            sense._replace(value=re.sub(r"(@\d)?\?$", "", str(sense.value)))
            if sense.kind == "need" and message.definition.is_supplied(sense.attribute)
            else sense
            for sense in mention.senses
        )


def _size_as_musts(message: Message, places: range, gear: Gear) -> None:
    """Reads "a 50mm" as what the companions of that size supply on the shopper's item."""
    pairings = message.pairings
    assert pairings
    owned = positions_of((message.search.gear | gear).items, message.catalogue)
    spans = [s for s in message.spans if s.start in places and any(m.amount for m in s.mentions)]
    sizes = [m for s in spans for m in s.mentions if m.amount and not is_money(message, m.start)]
    if not (owned and sizes):
        return
    size = range(sizes[0].start, sizes[-1].end)
    called = pairings.companions.index(CompanionNames).meant_by(message.words, size)
    options = pairings.options_of(owned[-1])
    options = options[np.isin(pairings.companion[options], called)]
    if not len(options):
        return
    typed = {number for mention in sizes if mention.amount for number in mention.amount.numbers}
    needs = []
    for key, supply in pairings.rules.supplies.items():
        column = pairings.supplied[key]
        taken = pairings.companions.columns[supply.take].numbers[pairings.companion[options]]
        if column.attribute.type == "number" and typed.issuperset(taken.tolist()):
            numbers = column.numbers[options]
            # A ratio of the typed numbers is capped, or a wider range would do as well.
            is_capped = supply.over or column.attribute.metric == "LIB"
            bound = f"<={numbers.max():g}" if is_capped else f">={numbers.min():g}"
            needs.append(Sense(key, "need", key + bound))
    for span in (span for span in spans if span.start < size.stop and span.end > size.start):
        span.label, span.is_used = Label(Role.IRRELEVANT), True
        if sizes[0] in span.mentions:
            span.mentions[:], span.label = [sizes[0]], Label(Role.WANT)
    sizes[0].amount, sizes[0].senses = None, tuple(needs)


def _wants_an_item(message: Message) -> bool:
    """ "A camera and a lens" asks for an item, and "my camera" and "not a camera" do not."""
    texts = message.words.texts
    return any(
        (NEGATIONS | OWNING | {"have", "own"}).isdisjoint(texts[max(0, at - 4) : at])
        for at, word in enumerate(texts)
        if word == message.definition.noun
    )


def _has_own_item(message: Message, after: int, part: range) -> bool:
    spans = (span for span in message.spans if after < span.start < part.stop)
    return any(s.label.role is Role.OWN and any(m.naming for m in s.mentions) for s in spans)


def among_companions(message: Message) -> None:
    """In the companions' own advisor, one that is asked for is a wish, and one named is an item."""
    if not (message.pairings and message.definition.companion_of):
        return
    definition, words = message.definition, message.words
    nouns = set(split(f"{definition.noun} {definition.plural}").texts)
    for part in parts(words):
        places, named = named_companions(message, part)
        if named and words.at(places.start - 1) == "the":
            message.name(places, Naming(named, "exact" if len(named) == 1 else "partial"))
    for clause in [clause for clause in message.clauses if clause.act is Act.EXTRAS]:
        places = range(clause.start, clause.end)
        if any(words.texts[at] in nouns and words.at(at - 1) not in _A_KNOWN_ONE for at in places):
            _as_wish(message, places)


def _as_wish(message: Message, part: range) -> None:
    spans = [span for span in message.spans if span.start in part]
    if any(span.clause.act not in WISHFUL for span in spans):
        for span in spans:
            if span.label.role is Role.ASK and span.mentions:
                span.label = span.label._replace(role=Role.WANT, probability=1.0, opposite=0.0)
    _use_plain_spans(message, part)


def _use_plain_spans(message: Message, part: range) -> None:
    """Makes the part a statement, in which the words for an item or a companion say nothing."""
    nouns = companion_words(message) | {message.definition.noun, message.definition.plural}
    spans = [span for span in message.spans if span.start in part]
    for span in spans:
        if not span.mentions and set(message.own_words(span)) <= nouns:
            span.label, span.is_used = Label(Role.IRRELEVANT), True
    states = any(span.mentions and span.label.role is not Role.IRRELEVANT for span in spans)
    message.recast(part, Act.WISH if states else Act.SEARCH)


def sizes_as_needs(message: Message) -> None:
    """Reads "with a 24-70 2.8" as preferences for what every companion of that name supplies."""
    if not (message.pairings and message.definition.companion):
        return
    words, names = message.words, message.pairings.companions.index(CompanionNames)
    for span in message.spans:
        first = next((one for one in span.mentions if one.amount), None)
        if not first or span.is_used or span.label.role is Role.OWN:
            continue
        if span.clause.act in WISHFUL and says(words, range(first.start)[-2:], "adding"):
            places = range(first.start, span.end)
            called = names.meant_by(words, places)
            if needs := tuple(_supplied_by_all(message, called)):
                span.mentions[:] = [first]
                first.amount, first.senses, span.label = None, needs, Label(Role.PREFER)


def shifts_from_their_own(message: Message, gear: Gear) -> None:
    """From an owner who has wished nothing yet, "more reach" means more than they have now."""
    pairings, definition = message.pairings, message.definition
    is_new = gear.items or all(definition.is_budget(w.attribute) for w in message.search.wishes)
    gear = message.search.gear | gear
    owned = positions_of(gear.items, message.catalogue) if definition.companion else []
    if not (pairings and owned and is_new):
        return
    supplies, theirs = pairings.rules.supplies, present_options(pairings, gear, owned[-1])
    for mention in (one for one in message.mentions if one.is_a("shift")):
        sense = mention.senses[0]
        if not (supply := supplies.get(sense.attribute)):
            continue
        # A ratio has no step, so "more zoom" is taken for more of what it divides.
        key = next((k for k, one in supplies.items() if one.step and one.take == supply.take), "")
        if key and (bound := clear_step_up(pairings, key, owned[-1], theirs)):
            is_less = pairings.supplied[key].attribute.metric == "LIB"
            if is_less == str(sense.value).startswith("low"):
                mention.senses = (Sense(key, "need", f"{key}{'<=' if is_less else '>='}{bound:g}"),)
                if (span := message.span_at(mention.start)) and span.label.role is Role.WANT:
                    span.label = Label(Role.WANT)


def _supplied_by_all(message: Message, companions: list[int]) -> Iterator[Sense]:
    """Yields the bounds that these companions all meet, and that set them apart from the rest."""
    assert message.pairings
    columns = message.pairings.companions.columns
    for key, supplied in message.pairings.supplied.items() if companions else ():
        metric = supplied.attribute.metric
        if key in columns and supplied.attribute.type == "number" and metric in ("LIB", "MIB"):
            sign, op = (1, "<=") if metric == "LIB" else (-1, ">=")
            numbers = sign * columns[key].numbers
            bound = numbers[companions].max()
            if 0 < np.mean(numbers <= bound) <= _MOST_MEETING:
                yield Sense(key, "need", f"{key}{op}{sign * bound:g}?")
