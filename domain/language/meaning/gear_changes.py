"""This module reads changes to the gear that is on record: what is gone, and what was misnamed."""

from typing import NamedTuple

from domain.advice.kits.gear import positions_of
from domain.language.meaning.companions import (
    CompanionNames,
    companion_words,
    own_companions_in,
)
from domain.language.rules.cues import KIT_CUES, is_a_question, parts, says
from domain.language.rules.english import CORRECTIONS, FILLERS, NEGATIONS
from domain.language.rules.mentions import Mention
from domain.language.tagging.message import Message
from domain.search.wishes import Gear

_NEXT_IN_A_LIST = ("the", "my")


class GearChanges(NamedTuple):
    """These are the things gained and gone, and sentences on what could not be changed."""

    gained: Gear = Gear()
    gone: Gear = Gear()
    remarks: tuple[str, ...] = ()


def gear_changes(message: Message) -> GearChanges:
    gained, gone, remarks = GearChanges()
    if message.search.gear and message.definition.companion and message.pairings:
        gained, gone, _ = _corrected_fitting(message)
        for part in parts(message.words):
            if _is_a_removal(message, part) or not is_a_question(message.words, part):
                found = _parting(message, part) or _correction(message, part) or GearChanges()
                gained, gone = gained | found.gained, gone | found.gone
                remarks += found.remarks
    return GearChanges(gained, gone, remarks)


def _corrected_fitting(message: Message) -> GearChanges:
    """Reads "they are RF, not EF" as another fitting for their companions, and not as a wish."""
    assert message.pairings
    key, texts = message.pairings.rules.fitting, message.words.texts
    named = {
        str(sense.value): mention
        for mention in message.mentions
        for sense in mention.senses
        if sense.attribute == key and sense.kind == "value"
    }
    denied = [one for one, at in named.items() if message.words.at(at.start - 1) in NEGATIONS]
    if len(named) != 2 or len(denied) != 1 or denied[0] not in message.search.gear.fittings:
        return GearChanges()
    for part in parts(message.words):
        if any(one.start in part for one in named.values()) or texts[part.start] in NEGATIONS:
            message.set_aside(part)
    return GearChanges(Gear(fittings=tuple(named.keys() - denied)), Gear(fittings=tuple(denied)))


def _is_a_removal(message: Message, part: range) -> bool:
    """The verb has to come first, since "don't forget my Z6" removes nothing."""
    first = next((at for at in part if message.words.at(at) not in KIT_CUES["polite"]), part.stop)
    opening = " ".join(message.words.texts[first : part.stop])
    return opening.startswith(tuple(f"{verb} " for verb in KIT_CUES["removing"]))


def _parting(message: Message, part: range) -> GearChanges | None:
    assert message.pairings
    words, gear = message.words, message.search.gear
    # In "I sold the 50mm and kept the zoom" the list ends at "and".
    ends = (at for at in part if words.at(at) == "and" and words.at(at + 1) not in _NEXT_IN_A_LIST)
    part = range(part.start, next(ends, part.stop))
    if not (says(words, part, "parting") or _is_a_removal(message, part)):
        return None
    namings = (m.naming for m in message.mentions if m.naming and m.start in part)
    ids = {message.catalogue.items[item].id for naming in namings for item in naming.items}
    companions = message.pairings.companions
    partners = tuple(companions.items[at].id for at in own_companions_in(message, part))
    gone = Gear(tuple(id for id in gear.items if id in ids), partners)
    plurals = companion_words(message) - {companions.definition.noun}
    if not partners and any(words.at(at) in plurals and words.at(at - 1) == "my" for at in part):
        gone |= Gear(partners=gear.partners, fittings=gear.fittings)
    if not gone and says(words, part, "own_gear"):
        gone = Gear(gear.items, gear.partners, gear.fittings)
    if not gone:
        return None
    message.set_aside(part)
    return GearChanges(gone=gone)


def _correction(message: Message, part: range) -> GearChanges | None:
    """Reads "the 24-105 is the f/4" as the companion of that size which has the new words."""
    pairings, texts = message.pairings, message.words.texts
    assert pairings
    verb = next((at for at in part if texts[at] == "is"), part.start)
    theirs = own_companions_in(message, range(part.start, verb))
    rest = [at for at in range(verb + 1, part.stop) if texts[at] not in CORRECTIONS]
    if len(theirs) != 1 or not rest or texts[rest[0]] not in ("the", "a", "an"):
        return None
    companions, fittings = pairings.companions, pairings.companion_fittings
    names, old = companions.index(CompanionNames), theirs[0]
    said = {texts[at] for at in rest if texts[at].isalnum() or texts[at][-1].isdigit()} - FILLERS
    if not (said := said & names.vocabulary):
        return None
    own = positions_of(message.search.gear.items, message.catalogue)
    takers = [fittings[old], *pairings.item_fittings[own]]
    fitting = [
        item
        for item in names.of_the_size_of(old)
        if said <= names.words_of(item)
        and any(pairings.adapter_between(one, fittings[item]) is not None for one in takers)
    ]
    message.set_aside(part)
    if not fitting:
        quoted = message.quote(Mention(rest[0], rest[-1] + 1))
        kept = (
            f"I do not have “{quoted}” of that kind, so the {companions.items[old].name} stands in."
        )
        return GearChanges(remarks=(kept,))
    new = min(
        fitting, key=lambda one: (names.is_half_said(one, said), fittings[one] != fittings[old])
    )
    gained, gone = (Gear(partners=(companions.items[at].id,)) for at in (new, old))
    return GearChanges(gained, gone)
