"""In a shop, a number may be a size, a pair of dimensions or a part of a name."""

import numpy as np

from domain.catalogue.definition import WORDS
from domain.catalogue.variants import VariantTable, rows_known
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch, rows_meeting
from domain.language.meaning.shop_words import rows_named
from domain.language.rules.english import (
    CHATTER,
    COMPARISONS,
    NEGATIONS,
    SIDES,
)
from domain.language.rules.mentions import Amount, Mention, Sense
from domain.language.rules.shop_cues import ALSO_WORDS, BEARING, ORDINAL_ENDINGS
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Role, Side
from domain.language.tagging.message import Message
from domain.text.bounds import AT_LEAST, UP_TO
from domain.text.units import unit_named

MOST_NUMBERS = 6
_PACKED_BY = ("mass", "volume")


def correct_amounts(message: Message, search: WordSearch) -> None:
    for mention in [one for one in message.mentions if one.amount][:MOST_NUMBERS]:
        span, amount = message.span_at(mention.start), mention.amount
        is_open = (
            message.mention_at(mention.start) is mention and mention.start not in message.aside
        )
        if not (span and amount and is_open) or len(amount.numbers) > 1 or mention.senses:
            continue
        is_a_load = not BEARING.isdisjoint(message.words.texts[: mention.start][-3:])
        if is_a_load and (load := _as_a_load(message, mention, amount, search)):
            message.put(load, Label(_role(span.label), side=Side.ABOUT))
            continue
        if _has_a_side(message, mention) or any(unit.currency for unit in amount.units):
            if bound := _as_a_bound(message, mention, amount, span.label, search):
                message.put(bound, Label(span.label.role, side=Side.ABOUT))
            continue
        meant = (
            _as_dimensions(message, mention, search)
            or _as_a_pack(message, mention, amount, search)
            or _as_a_variant(message, mention, amount, search)
            or (None if amount.units else _as_a_models_number(message, mention, search))
        )
        if meant:
            message.put(meant, Label(_role(span.label), side=Side.ABOUT))
        elif _is_a_floor(message, amount, search):
            message.put(mention, Label(_role(span.label), side=Side.MIN))
        elif not amount.units and _is_part_of_a_name(message, mention, search):
            mention.amount = None


def _as_a_bound(
    message: Message, mention: Mention, amount: Amount, label: Label, search: WordSearch
) -> Mention | None:
    """Where no attribute has the unit of "at least 10000mah", the items' names may."""
    words, end = message.words, mention.end
    side, unit = {Side.MIN: AT_LEAST, Side.MAX: UP_TO}.get(label.side), words.at(end)
    if amount.units or not (side and unit.isalpha()) or label.role not in (Role.WANT, Role.PREFER):
        return None
    # The "in" of "under 50 in white" is no unit.
    is_a_word = unit in CHATTER or message.mention_at(end) or not unit_named(unit)
    text = f"{side} {amount.numbers[0]:g}{unit}"
    if (is_a_word and not words.glued[end]) or search.best_place(text) < Place.SPECIFICATIONS:
        return None
    return _as_words(mention.start, end + 1, text, search)


def _as_a_load(
    message: Message, mention: Mention, amount: Amount, search: WordSearch
) -> Mention | None:
    """A ladder that "holds 120kg" may hold more, and its description is where it says so."""
    name = message.words.at(mention.end)
    if amount.units or not (unit := unit_named(name)) or unit.quantity != "mass":
        return None
    text = f"{AT_LEAST} {amount.numbers[0]:g}{name}"
    return _as_words(mention.start, mention.end + 1, text, search)


def _is_a_floor(message: Message, amount: Amount, search: WordSearch) -> bool:
    """Few of a shop's items may state their storage, and "a 128 GB phone" is still about it."""
    if len(amount.units) != 1 or not search.has_many_kinds or amount.units[0].up_to:
        return False
    key = amount.units[0].attribute
    if message.catalogue.columns[key].attribute.metric != "MIB":
        return False
    known = rows_known(message.catalogue, key)
    return bool(known.mean() < 0.5 <= known[rows_named(message, search)].mean())


def _is_part_of_a_name(message: Message, number: Mention, search: WordSearch) -> bool:
    """The numbers of "SPF 50" and "1000 piece" are no budgets, if items are called so."""
    words = message.words
    pairs = (
        " ".join(words.texts[min(at, number.start) : max(at + 1, number.end)])
        for at in (number.start - 1, number.end)
        if words.at(at).isalpha() and not message.mention_at(at)
        if words.at(at) not in CHATTER or words.at(at) in ALSO_WORDS
    )
    return search.has_many_kinds and any(
        search.best_place(pair) >= Place.REST_OF_NAME for pair in pairs
    )


def _as_a_models_number(message: Message, number: Mention, search: WordSearch) -> Mention | None:
    """Nor are those of "Lagavulin 16", where that is a maker, and of "40th birthday"."""
    words, before = message.words, message.mention_at(number.start - 1)
    text, is_ordinal = words.at(number.start), words.at(number.end) in ORDINAL_ENDINGS
    if before and before.is_a("value") and not is_ordinal:
        name = " ".join(words.texts[before.start : number.end])
    else:
        name = text if is_ordinal and message.search.is_empty else ""
    is_named = search.has_many_kinds and name and search.best_place(name) >= Place.REST_OF_NAME
    sense = Sense(WORDS, "value", text, weak=True)
    return Mention(number.start, number.end + is_ordinal, (sense,)) if is_named else None


def _role(label: Label) -> Role:
    return label.role if label.role in (Role.ASK, Role.OWN, Role.DROP, Role.PREFER) else Role.WANT


def _has_a_side(message: Message, mention: Mention) -> bool:
    """In "1 kg under 30" the "under" belongs to the next number."""
    texts, end = message.words.texts, mention.end
    before = texts[max(0, mention.start - 2) : mention.start]
    if not (COMPARISONS | NEGATIONS).isdisjoint(before[-1:]) or " ".join(before) in SIDES:
        return True
    end += unit_named(message.words.at(end)) is not None
    is_followed = any(one and one.amount for one in map(message.mention_at, (end + 1, end + 2)))
    return not is_followed and any(" ".join(texts[end : end + n]) in SIDES for n in (1, 2))


def _as_dimensions(message: Message, mention: Mention, search: WordSearch) -> Mention | None:
    words, start = message.words, mention.start
    if words.at(start + 1) not in ("x", "by") or not words.at(start + 2)[:1].isdigit():
        return None
    end = start + 3 + (unit_named(words.at(start + 3)) is not None)
    return _as_words(start, end, f"{words.at(start)}x{words.at(start + 2)}", search)


def _as_a_pack(
    message: Message, mention: Mention, amount: Amount, search: WordSearch
) -> Mention | None:
    """The attribute counts if it agrees with the names. A shipping weight may not."""
    end, number = mention.end + (not amount.units), amount.numbers[0]
    name = message.words.at(end - 1)
    measure = unit_named(name) or unit_named(name.removesuffix("s"))
    if not measure or (amount.units and measure.quantity not in _PACKED_BY):
        return None
    if not amount.units and any(one.is_a("name") for one in message.neighbours(mention)):
        return None
    text, catalogue = f"{number:g} {name}", message.catalogue
    named = search.hits(text).place >= Place.SPECIFICATIONS
    kinds = [one.senses[0].value for one in message.mentions if message.is_a_kind(one)]
    if kinds and (kind := message.definition.kind):
        # A name in another department says nothing of how this one states its sizes.
        named &= np.logical_or.reduce([rows_meeting(catalogue, kind, one) for one in kinds])
    for unit in amount.units:
        metric = catalogue.columns[unit.attribute].attribute.metric
        is_a_pack = search.has_many_kinds or metric == "NIB" or named.any()
        if metric == "MIB" or unit.up_to or not is_a_pack:
            return None
        having = rows_meeting(catalogue, unit.attribute, round(number * (unit.factor or 1), 3))
        if having.any() and not (named & ~having).any():
            return Mention(mention.start, end, amount=Amount((number,), (unit,), is_exact=True))
    if measure.quantity == "length" and not search.knows(text):
        # Names often leave the unit out: "Inner Tube 26 x 1.9".
        bare = search.hits(f"{number:g}").place >= Place.REST_OF_NAME
        text = f"{number:g}" if (bare & rows_named(message, search)).any() else text
    # Where no pack has that size, the nearest come first.
    return (
        mention if amount.units and not named.any() else _as_words(mention.start, end, text, search)
    )


def _as_a_variant(
    message: Message, mention: Mention, amount: Amount, search: WordSearch
) -> Mention | None:
    """A measure in which items come is that size, unless more of it is simply better."""
    catalogue, number = message.catalogue, amount.numbers[0]
    varying = catalogue.index(VariantTable).columns
    for unit in amount.units:
        if unit.attribute not in varying or unit.up_to:
            continue
        if varying[unit.attribute].attribute.metric == "MIB":
            continue
        text = f"{number:g} {message.words.at(mention.end - 1)}"
        sought = rows_named(message, search)
        size = round(number * (unit.factor or 1), 3)
        having = rows_meeting(catalogue, unit.attribute, size) & sought
        only_said = (search.hits(text).place > Place.NOWHERE) & sought & ~having
        if only_said.any() and not having.any():
            return _as_words(mention.start, mention.end, text, search)
        # A must would leave out the items that have the size only in their texts.
        is_exact = bool(having.any() and not only_said.any())
        return Mention(mention.start, mention.end, amount=Amount((number,), (unit,), is_exact))
    return None


def _as_words(start: int, end: int, text: str, search: WordSearch) -> Mention | None:
    """What only a description says merely ranks."""
    place = search.best_place(text)
    sense = Sense(WORDS, "value", text, weak=place < Place.SPECIFICATIONS)
    return Mention(start, end, (sense,)) if place else None
