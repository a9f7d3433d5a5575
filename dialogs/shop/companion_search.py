"""Someone who asks for a companion alone, and names no item, gets the companions' advisor."""

import re
import tomllib
from importlib.resources import files

from msgspec.structs import replace

from dialogs.core.screens import Button
from dialogs.core.turn import Turn
from dialogs.shop.state import Step
from domain.advice.ranking.own_item import search_among_companions
from domain.catalogue.definition import Definition
from domain.language.reader import read
from domain.language.reading import Reading
from domain.language.rules.cues import says
from domain.language.rules.english import CHOOSING
from domain.language.rules.words import Words, split
from domain.language.tagging.labels import Act
from domain.learning.snapshot import Snapshot
from domain.search.wishes import Gear, Search, Wish

_CUES = {
    name: frozenset(map(str.strip, words.split(",")))
    for name, words in tomllib.loads(
        files(__package__).joinpath("companion_search.toml").read_text("utf-8")
    ).items()
}
#: These ask about companions in general, which the items' advisor answers as well.
_IN_GENERAL = (Act.TERM, Act.GENERAL, Act.DIFFER)


def companion_search(
    text: str, reading: Reading, snapshot: Snapshot, search: Search
) -> Search | None:
    """Returns the search on which the companions' advisor is to read the text, if it is for that.

    During a search for an item, "a long lens" is a wish for its kit. Only a companion "for" a
    maker or a fitting then leaves that search.
    """
    ours, partner = snapshot.definition, snapshot.partner
    if not (ours.companion and partner):
        return None
    words, theirs = split(text), partner.catalogue.definition
    if _is_about_items(reading, ours, theirs) or {ours.noun, ours.plural} & set(words.texts):
        return None
    at = _place_of_companion(words, reading, snapshot)
    if at is None:
        return None
    wishes = read(text, partner.catalogue).wishes
    names_a_make = any(_is_a_make(wish, theirs) for wish in wishes)
    is_for_a_make = names_a_make and not _CUES["for"].isdisjoint(words.texts[at:])
    if any(request.kit for request in reading.requests) and (search.gear or not is_for_a_make):
        return None  # The shop lists companions for their own item, or asks which that is.
    is_sought = says(words, range(at), "seeking") or not CHOOSING.isdisjoint(words.texts[:at])
    if not (is_for_a_make or (search.is_empty and (wishes or is_sought))):
        return None
    # The make that they name may not be the one that they own.
    return search_among_companions(
        snapshot, Search(currency=search.currency, gear=Gear() if names_a_make else search.gear)
    )


def go_over(turn: Turn) -> bool:
    """Puts the conversation in the companions' advisor if that is open, and says how to return."""
    ours, partner = turn.snapshot.definition, turn.snapshot.partner
    if not (partner and turn.may_use((theirs := partner.catalogue.definition).key)):
        return False
    turn.conversation.recommender = theirs.key
    command = "/advisors" if turn.has_command("advisors") else "/start"
    turn.notify(
        f"I have gone over to my advisor for {theirs.plural}."
        f" {command} leads back to {ours.plural}."
    )
    turn.offered = [[Button(f"Back to {ours.plural}", f"/start {ours.key}", "continue")]]
    return True


def in_companions_words(text: str, snapshot: Snapshot) -> str:
    """Puts the companions' noun for each synonym that means nothing to their own advisor."""
    assert snapshot.definition.companion
    assert snapshot.partner
    catalogue = snapshot.partner.catalogue
    for word in set(snapshot.definition.companion.synonyms).intersection(split(text).texts):
        if not read(word, catalogue).wishes:
            text = re.sub(rf"(?i)\b{re.escape(word)}\b", lambda _: catalogue.definition.noun, text)
    return text


def with_shoppers_facts(step: Step, start: Search) -> Step:
    """Adds the gear and the currency that the items' advisor knows of."""
    own = step.search
    search = replace(own, gear=own.gear | start.gear, currency=start.currency or own.currency)
    return replace(step, search=search)


def _is_about_items(reading: Reading, ours: Definition, theirs: Definition) -> bool:
    if reading.gear or reading.parted_with or reading.bare is not None or reading.dropped:
        return True
    kits = (one.kit for one in reading.requests if one.kit)
    if any(kit.kind != "alone" for kit in kits) or any(
        r.act in _IN_GENERAL for r in reading.requests
    ):
        return True
    pointers = (pointer for request in reading.requests for pointer in request.pointers)
    keys = (wish.attribute for wish in reading.wishes)
    return any(one.fit == "exact" or one.places for one in pointers) or any(
        key not in theirs.attributes and not ours.is_supplied(key) for key in keys
    )


def _place_of_companion(words: Words, reading: Reading, snapshot: Snapshot) -> int | None:
    """Finds the word for a companion that is wanted by itself.

    "A telephoto for Nikon Z" has no such word, and is known by what it wishes.
    """
    ours, texts = snapshot.definition, words.texts
    assert ours.companion
    assert snapshot.partner
    theirs = snapshot.partner.catalogue.definition
    nouns = {*split(f"{theirs.noun} {theirs.plural}").texts, *ours.companion.synonyms}
    at = next((at for at, word in enumerate(texts) if word in nouns), None)
    keys = {wish.attribute for wish in reading.wishes}
    if at is None and ours.companion.fitting in keys and any(map(ours.is_supplied, keys)):
        at = next((at for at, word in enumerate(texts) if word in _CUES["for"]), None)
    if at is None or words.at(at + 1) in _CUES["after"]:
        return None
    chosen = max((place for place in range(at) if texts[place] in CHOOSING), default=0)
    owned = [place for place in range(chosen, at) if texts[place] in _CUES["owning"]]
    if owned and not says(words, range(owned[-1], at), "seeking"):
        return None
    return at if _CUES["beside"].isdisjoint(texts[owned[-1] if owned else chosen : at]) else None


def _is_a_make(wish: Wish, definition: Definition) -> bool:
    """Tells whether a wish names a maker, a fitting or another listed kind."""
    attribute = definition.product_attributes.get(wish.attribute)
    return bool(attribute and attribute.type != "number" and isinstance(wish.value, str))
