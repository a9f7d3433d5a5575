"""This module reads what a shopper says that they own: items, companions, or only a fitting."""

from collections.abc import Iterator

from domain.advice.kits.gear import positions_of
from domain.catalogue.pairings import NONE, Pairings
from domain.language.meaning.companions import companion_words, is_money, named_companions
from domain.language.meaning.companions_owned import (
    OwnCompanionReader,
    claim_as_owned,
    is_maker,
    mentions_in,
)
from domain.language.meaning.gear_changes import GearChanges
from domain.language.meaning.wishing import AGAINST
from domain.language.rules.cues import KIT_CUES, has_a_phrase, parts, says
from domain.language.rules.english import NEGATIONS, OWNERS, OWNING, PARTING, WANTING
from domain.language.rules.mentions import Mention
from domain.language.rules.scanning import scan
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.search.wishes import Gear
from domain.text.wording import listed

#: In these clauses an own item is what a question compares with, and a question changes nothing.
_COMPARING = (Act.DIFFER, Act.WORTH, Act.FACT)
_ENDS = WANTING | set(".;?!:")
_SEPARATORS = frozenset({"and", "with", "plus", ",", "+", "&", "(", ")"})
_LONGEST_CUE, _LONGEST_LIST, _PARTING_REACH = 3, 40, 3
#: An item's name begins within this many words of "my" or of a separator: "my trusty old 80D".
_NAME_REACH = 3


def gear_in(message: Message) -> GearChanges:
    """Returns what the shopper has and what they no longer have, and claims the spans for both."""
    pairings = message.pairings
    if pairings and not message.definition.companion:
        main = _main_items(message, pairings)
        return GearChanges(main | _own_companions(message, pairings, main))
    pieces = list(_pieces(message))
    _free_wishes(message, pieces)
    owned: list[int] = []
    parted: list[int] = []
    for piece in pieces:
        for mention in mentions_in(message, piece):
            naming, is_near = mention.naming, mention.start - piece.start <= _NAME_REACH
            # A number by itself is more likely the shopper's age than a model.
            is_a_number = "".join(message.words.texts[mention.start : mention.end]).isdigit()
            is_theirs = is_near and not is_a_number and not _is_not_theirs(message, mention)
            is_theirs &= not _is_only_spoken_of(message, piece, mention)
            if naming and naming.fit == "exact" and is_theirs:
                (parted if _is_gone(message, mention) else owned).append(naming.items[0])
                claim_as_owned(message, range(mention.start, mention.end))
    items = message.catalogue.items
    gear, gone = (Gear(tuple(items[item].id for item in some)) for some in (owned, parted))
    remarks: tuple[str, ...] = ()
    if pairings and pieces:
        reader = OwnCompanionReader(message, pairings, pieces)
        for piece in pieces:
            found = reader.read(piece)
            if _is_gone(message, Mention(piece.start, piece.stop), after=0):
                gone |= found
            else:
                gear |= found
        if gear.fittings and reader.unknown:
            names = listed([f"“{name}”" for name in reader.unknown], "or")
            remarks = (f"I do not have {names} in my catalogue, so I go only by what it fits.",)
        for name in reader.unlisted if gear.partners or gear.fittings else ():
            claim_as_owned(message, range(name.start, name.end))
            lacking = f"I do not have the “{message.quote(name)}” in my catalogue"
            remarks += (f"{lacking}, so I cannot say what is a step up from it.",)
        series = filter(None, map(pairings.rules.series.get, gear.fittings))
        remarks += tuple(f"{one.note}." for one in series if one.note)
    if gear.partners or gear.fittings:
        _keeping_them(message)
    if pairings:
        gear |= Gear(may_switch=_is_said(message, pairings.rules.switch_synonyms))
        gear |= _for_a_spare(message, pairings, message.search.gear | gear)
        gear |= _for_a_replacement(message, pairings, message.search.gear | gear)
    return GearChanges(gear, gone, remarks)


def _main_items(message: Message, pairings: Pairings) -> Gear:
    """Among companions, any item of the other advisor that is named is the one to buy for."""
    ids = []
    for mention in scan(message.text, pairings.items)[1]:
        if mention.naming and mention.naming.fit == "exact":
            ids.append(pairings.items.items[mention.naming.items[0]].id)
            claim_as_owned(message, range(mention.start, mention.end))
    return Gear() | Gear(partners=tuple(ids))


def _own_companions(message: Message, pairings: Pairings, main: Gear) -> Gear:
    """Among companions, those in a list of possessions are owned, in their item's fitting."""
    items = positions_of((message.search.gear | main).partners, pairings.items)
    ids = []
    for piece in list(_pieces(message)):
        places, named = named_companions(message, piece)
        fittings = pairings.item_fittings[items[-1:]]
        if own := [
            one for one in named if not items or pairings.companion_fittings[one] in fittings
        ]:
            ids.append(message.catalogue.items[own[0]].id)
            claim_as_owned(message, places)
    return Gear() | Gear(tuple(ids))


def _pieces(message: Message) -> Iterator[range]:
    """Yields each thing in a list of possessions, which begins at an owned span or after "my"."""
    texts, done = message.words.texts, 0
    skipped = {at for c in message.clauses if c.act in _COMPARING for at in range(c.start, c.end)}
    sums = (one.start for one in message.mentions if is_money(message, one.start))
    if not message.search.wishes and not skipped.issuperset(sums):
        skipped = set()  # A first message with a budget is a search, whatever else it asks.
    skipped |= message.aside
    for first in range(len(texts)):
        span = message.span_at(first)
        is_owned = (span and span.label.role is Role.OWN) or _follows_a_cue(texts, first)
        if (mention := message.mention_at(first)) and (
            mention.naming or is_maker(message, mention)
        ):
            is_owned = is_owned or message.words.at(mention.end) in OWNERS
        if first < done or first in skipped or not is_owned:
            continue
        if span and span.label.role is Role.OWN and _is_another_persons(message, first):
            span.label = Label(Role.IRRELEVANT)
            continue
        start = done = first
        while done < min(len(texts), first + _LONGEST_LIST) and not _ends_the_list(message, done):
            if texts[done] in _SEPARATORS and not message.mention_at(done):
                yield range(start, done)
                start = done + 1
            elif done > start and _follows_a_cue(texts, done, shortest=2):
                yield range(start, done)
                start = done  # In "my dad gave me" the thing itself is yet to come.
            done += 1
        yield range(start, done)


def _free_wishes(message: Message, pieces: list[range]) -> None:
    """A use, a taste or a sum that stands alone after a list of possessions is no part of it."""
    definition, words = message.definition, message.words
    for piece in pieces[1:]:
        mentions, span = mentions_in(message, piece), message.span_at(piece.start)
        if len(mentions) != 1 or not span:
            continue
        (only,) = mentions
        is_a_taste = only.is_a("need") and not any(
            definition.is_supplied(sense.attribute) for sense in only.senses
        )
        if words.at(piece.start - 1) != "," and not is_a_taste:
            continue
        if only.end - only.start < len(piece) or span.start < piece.start:
            continue
        is_a_use = only.is_a("value") and only.senses[0].attribute in definition.user_attributes
        is_last = not any(word.isalnum() for word in words.texts[piece.stop :])
        is_a_sum = is_last and len(piece) == 1 and words.at(piece.start).endswith("00")
        if (is_a_use or is_a_sum or is_a_taste) and span.label.role is Role.OWN:
            message.recast(piece, Act.WISH)
            span.label = Label(Role.WANT)


def _follows_a_cue(texts: list[str], at: int, shortest: int = 1) -> bool:
    lengths = range(shortest, _LONGEST_CUE + 1)
    starts = (at - n for n in lengths if at >= n and " ".join(texts[at - n : at]) in OWNING)
    # "Can I use a 50mm?" says nothing of what they have, but "is my 50mm any good?" does.
    return any(
        at - start == 1 or not start or texts[start - 1] not in KIT_CUES["asking"]
        for start in starts
    )


def _ends_the_list(message: Message, at: int) -> bool:
    if at in message.aside:
        return True
    if not (mention := message.mention_at(at)):
        return message.words.texts[at] in _ENDS
    definition, units = message.definition, mention.amount.units if mention.amount else ()
    if mention.senses and mention.senses[0].attribute in definition.user_attributes:
        span = message.span_at(at)
        return bool(span and span.label.role is not Role.OWN) and not _follows_a_number(message, at)
    return any(definition.is_budget(unit.attribute) for unit in units)


def _follows_a_number(message: Message, at: int) -> bool:
    """The "macro" of "100mm macro" is part of a name, and no use."""
    before = message.mention_at(at - 1)
    return bool(before and before.amount)


def _is_not_theirs(message: Message, mention: Mention) -> bool:
    """Tells "my friend's X100V" and "I can't find an X100VI" from what the shopper has."""
    before = range(max(0, mention.start - _NAME_REACH), mention.start)
    return says(message.words, before, "not_theirs") or _is_another_persons(message, mention.start)


def _is_another_persons(message: Message, at: int) -> bool:
    """What a colleague has is not the shopper's. What their daughter has may be, as she is theirs
    to buy for.
    """
    words = message.words
    part = next(part for part in parts(words) if at in part)
    verbs = (one for one in range(part.start, at) if words.texts[one] in KIT_CUES["another_has"])
    verb = max(verbs, default=None)
    if verb is None or any(_follows_a_cue(words.texts, one, 2) for one in range(verb, at + 1)):
        return False
    return "my" not in words.texts[verb:at] and not says(words, range(verb), "bought_for")


def _is_only_spoken_of(message: Message, piece: range, mention: Mention) -> bool:
    """In "my brother likes the R50" a new phrase begins, which the "my" does not reach."""
    span, between = message.span_at(mention.start), range(piece.start + 1, mention.start)
    is_labelled = bool(span and span.label.role is Role.OWN)
    return not is_labelled and says(message.words, between, "new_phrase")


def _is_gone(message: Message, mention: Mention, after: int = _PARTING_REACH) -> bool:
    texts = message.words.texts
    before = reversed(texts[max(0, mention.start - _PARTING_REACH) : mention.start])
    for side in (before, texts[mention.end : mention.end + after]):
        for word in side:
            if word in PARTING:
                return True
            if word in _SEPARATORS or not word.isalnum():
                break
    return False


def _keeping_them(message: Message) -> None:
    """From an owner, "without changing lenses" means to keep them, and asks for no built-in one."""
    nouns = companion_words(message)
    for span in message.spans:
        if span.label.role in AGAINST and nouns & set(message.words.texts[span.start : span.end]):
            claim_as_owned(message, range(span.start, span.end))


def _for_a_spare(message: Message, pairings: Pairings, gear: Gear) -> Gear:
    """Someone who wants a second item has companions for the first, even if they name none."""
    owned = positions_of(gear.items, message.catalogue)
    if not (owned and _is_said(message, pairings.rules.spare_synonyms)):
        return Gear()
    is_unnamed = pairings.group_of[owned[-1]] != NONE and not (gear.partners or gear.fittings)
    fittings = (str(pairings.item_fittings[owned[-1]]),) if is_unnamed else ()
    return Gear(fittings=fittings, wants_a_spare=True)


def _for_a_replacement(message: Message, pairings: Pairings, gear: Gear) -> Gear:
    """A question, a choice and a new item that they have already are no request for one."""
    if not gear.items or gear.wants_a_spare:
        return Gear()
    words, phrases = message.words, tuple(pairings.rules.replacing_synonyms)
    asking = [part for part in parts(words) if has_a_phrase(words, part, phrases)]
    is_open = any(
        says(words, part, "not_a_request")
        or not NEGATIONS.isdisjoint(words.texts[part.start : part.stop])
        for part in asking
    )
    return Gear(is_replacing=bool(asking) and not is_open)


def _is_said(message: Message, synonyms: list[str]) -> bool:
    """Looks for one of the phrases, and marks its words as used."""
    phrases = tuple(synonyms)
    stated = (part for part in parts(message.words) if part.start not in message.aside)
    found = [part for part in stated if has_a_phrase(message.words, part, phrases)]
    for part in found:
        for span in message.spans:
            if span.start in part and not span.mentions:
                span.is_used = True
        if not mentions_in(message, part):
            message.set_aside(part)
    return bool(found)
