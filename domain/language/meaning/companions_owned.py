"""This module reads one thing in a list of possessions as a companion, or as a family of them."""

from collections import Counter

import numpy as np

from domain.advice.kits.gear import positions_of
from domain.catalogue.criteria import Criterion
from domain.catalogue.pairings import NONE, Pairings
from domain.language.meaning.companions import (
    NOT_IN_A_NAME,
    CompanionNames,
    companion_words,
    series_named,
)
from domain.language.rules.english import FILLERS, MEASURES
from domain.language.rules.mentions import Mention
from domain.language.rules.words import split
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Role
from domain.language.tagging.message import Message
from domain.search.wishes import Gear

#: After one of these, a list says which companions were meant: "AF-D lenses, a 50 and an 85".
_SPELLING_OUT = frozenset({",", ":", "(", "–", "-"})
_LONGEST_MARK, _NO_MARKS = 2, frozenset({*FILLERS, *MEASURES, *NOT_IN_A_NAME})


def is_maker(message: Message, mention: Mention) -> bool:
    return bool(mention.senses) and mention.senses[0].attribute == message.lexicon.maker


def mentions_in(message: Message, piece: range) -> list[Mention]:
    return [one for one in message.mentions if one.start < piece.stop and one.end > piece.start]


def claim_as_owned(message: Message, places: range) -> None:
    """Keeps the words from being read as wishes too."""
    for span in filter(None, map(message.span_at, places)):
        if all(one.start < places.stop and one.end > places.start for one in span.mentions):
            span.label, span.is_used = Label(Role.OWN), True


class OwnCompanionReader:
    """This reads the companions in a list of possessions, by the items that they go with."""

    def __init__(self, message: Message, pairings: Pairings, pieces: list[range]) -> None:
        self._message, self._pairings = message, pairings
        self._names = pairings.companions.index(CompanionNames)
        self._nouns = companion_words(message)
        #: These are the typed names that the catalogue lacks.
        self.unknown: list[str] = []
        self._listed = [mention for piece in pieces for mention in mentions_in(message, piece)]
        #: These are the items of theirs that the catalogue lacks. A maker still tells a fitting.
        self.unlisted = [
            m for m in self._listed if m.naming and m.naming.fit == "unknown" and self._maker_in(m)
        ]
        #: This series heads the part of the list that is being read.
        self._heading = ""
        self._places = [at for piece in pieces for at in piece]
        namings = (one.naming for one in self._listed if one.naming)
        named = [one.items[0] for one in namings if one.items and one.fit != "unknown"]
        earlier = positions_of(message.search.gear.items, message.catalogue)
        #: These are the shopper's items, which tell what their companions fit.
        self._items = [one for one in named or earlier if pairings.group_of[one] != NONE]

    def read(self, piece: range) -> Gear:
        message, companions = self._message, self._pairings.companions
        mentions = mentions_in(message, piece)
        # After a size, "f4L" and "G1" belong to the companion, though they resemble items' names.
        size = next((one.start for one in mentions if one.amount), piece.stop)
        namings = (m for m in mentions if m.naming and (m.start < size or m.naming.fit == "exact"))
        names = {at for one in namings for at in range(one.start, one.end)}
        places = [at for at in piece if at not in names]
        typed = [message.words.texts[at] for at in places]
        has_noun = not self._nouns.isdisjoint(typed)
        is_sized = self._names.has_a_size(typed) and _is_no_bare_number(mentions, typed)
        is_sized |= self._is_an_unknown_size(mentions) or self._shares_a_unit(piece)
        called = self._names.called(message.words, places)
        if not (is_sized or has_noun) and self._names.has_a_size(typed):
            # A bare number names a companion only beside another word of its name.
            called = [(item, shared) for item, shared in called if shared > 1]
        if not (called or has_noun or is_sized):
            return Gear()
        fitting = self._fitting(mentions, [item for item, shared in called if shared > 1])
        series = self._series(places, fitting)
        if has_noun and not is_sized:
            self._heading = series if message.words.at(piece.stop) in _SPELLING_OUT else ""
        elif not series and self._is_under_the_heading(typed, called):
            series, fitting = self._heading, self._pairings.fitting_of(self._heading)
        companion = self._bundled(typed)
        if companion is None:
            called = [one for one in called if self._names.may_be(one[0], typed)]
            members = self._pairings.members_of(series)
            called = [one for one in called if not series or members[one[0]]]
            companion = self._likeliest(called, fitting)
        if companion is not None:
            found = Gear(partners=(companions.items[companion].id,))
        else:
            found = Gear(fittings=(series or fitting,) if series or fitting else ())
            if found and is_sized:
                self.unknown.append(message.quote(Mention(places[0], places[-1] + 1)))
        if found:
            claim_as_owned(message, piece)
        return found

    def _maker_in(self, name: Mention) -> Mention | None:
        end, senses = self._message.lexicon.phrases.longest(self._message.words, name.start)
        maker = Mention(name.start, end, senses)
        return maker if is_maker(self._message, maker) else None

    def _is_under_the_heading(self, typed: list[str], called: list[tuple[int, float]]) -> bool:
        """A word that no name in the series has, such as another maker, sets a companion apart."""
        if not self._heading:
            return False
        members, words_of = (
            self._pairings.members_of(self._heading).nonzero()[0],
            self._names.words_of,
        )
        in_names = {word for item, _ in called for word in words_of(item) if word.isalpha()}
        telling = in_names.difference(*map(words_of, members.tolist())) - NOT_IN_A_NAME
        return bool(len(members)) and telling.isdisjoint(typed)

    def _series(self, places: list[int], fitting: str) -> str:
        """A series that no item is made for may also be told by their item, as in "my a77"."""
        message, pairings = self._message, self._pairings
        if own := series_named(message, places, fitting):
            return own
        listed = series_named(message, self._places, fitting) if not self._items else ""
        return listed if pairings.fitting_of(listed) not in pairings.item_fittings else ""

    def _is_an_unknown_size(self, mentions: list[Mention]) -> bool:
        """After their item, "135 1.8" and "135mm" are a companion though no name begins so."""
        amounts = [one.amount for one in mentions if one.amount]
        if not (amounts and self._items):
            return False
        units, is_supplied = amounts[0].units, self._message.definition.is_supplied
        if units:
            return all(is_supplied(unit.attribute) for unit in units)
        last, words = mentions[-1], self._message.words
        mark = words.at(last.end)  # This is the "PF" of "a 500 PF".
        is_marked = mark.isalpha() and len(mark) <= _LONGEST_MARK and mark not in _NO_MARKS
        if last.amount and is_marked and words.at(last.start - 1) in ("a", "an", "the"):
            return True
        if last.naming and last.naming.fit == "unknown":  # This is the "f2D" of "135 f2D".
            return True
        return len(amounts) == 2 and amounts[1].numbers[0] % 1 > 0

    def _shares_a_unit(self, piece: range) -> bool:
        """In "the 23, 35 and 56mm primes", the last size gives its unit to those before it."""
        message, words = self._message, self._message.words
        at = piece.stop - 1
        if not (piece and words.at(at).isdigit()):
            return False
        while words.at(at).isdigit() and words.at(at + 1) in (",", "and", "&"):
            at += 2
        last = message.mention_at(at)
        if at < piece.stop or not (last and last.amount and last.amount.units):
            return False
        is_a_size = all(message.definition.is_supplied(u.attribute) for u in last.amount.units)
        return is_a_size and not self._nouns.isdisjoint(words.texts[last.end : last.end + 2])

    def _bundled(self, typed: list[str]) -> int | None:
        """Reads "the kit lens" as the companion that was sold with the shopper's item."""
        budget = self._message.definition.budget
        assert budget
        assert budget.bundle
        note = split(budget.bundle.bundled_note).texts
        is_meant = " ".join(note[-2:]) in " ".join(typed) and not self._names.has_a_size(typed)
        option = self._pairings.bundled[self._items[0]] if is_meant and self._items else NONE
        return None if option == NONE else int(self._pairings.companion[option])

    def _likeliest(self, called: list[tuple[int, float]], fitting: str) -> int | None:
        """Prefers what fits, then the name with most of the typed words, then the usual one."""
        pairings = self._pairings
        own = pairings.companion_fittings
        if fitting:
            called = [c for c in called if pairings.adapter_between(fitting, own[c[0]]) is not None]
        most = max((shared for _, shared in called), default=0)
        best = [item for item, shared in called if shared == most]
        if not best or (not fitting and len(set(own[best])) > 1):
            return None
        misfits = {one for one in best for item in self._items if pairings.why_not(item, one)}
        return min(best, key=lambda item: (item in misfits, own[item] != fitting))

    def _fitting(self, mentions: list[Mention], likely_names: list[int]) -> str:
        """Goes by what is said of the companion, then by the shopper's item, then by the rest."""
        key = self._pairings.rules.fitting
        senses = (sense for mention in mentions for sense in mention.senses)
        if stated := next((s.value for s in senses if s.attribute == key and s.value), None):
            return str(stated)
        described = self._fittings_of(mentions)
        own = [str(self._pairings.item_fittings[item]) for item in self._items]
        # A maker of items may also make companions for others' items.
        made_for = self._made_for(mentions)
        fitting_names = self._pairings.companion_fittings[likely_names]
        if own and (not described or own[0] in [*described, *made_for, *fitting_names]):
            return own[0]
        if made_for - set(described):
            described = []
        makers = [one for one in self._message.mentions if is_maker(self._message, one)]
        makers += filter(None, map(self._maker_in, self.unlisted))
        makers = [one for one in makers if self._made_for([one]) <= set(self._fittings_of([one]))]
        others = [m for m in self._listed if m in makers or not is_maker(self._message, m)]
        likely = described or self._fittings_of(others) or self._fittings_of(makers[:1])
        # Of a maker's fittings, the one that most items take is the safest guess.
        takers = Counter(self._pairings.item_fittings.tolist())
        between = self._pairings.adapter_between
        return max(
            likely,
            key=lambda one: sum(n for own, n in takers.items() if between(own, one) is not None),
            default="",
        )

    def _made_for(self, mentions: list[Mention]) -> set[str]:
        """Returns the fittings for which the makers that are mentioned make companions."""
        makers = {one.senses[0].value for one in mentions if is_maker(self._message, one)}
        key, pairings = self._message.lexicon.maker or "", self._pairings
        pairs = zip(pairings.companions.items, pairings.companion_fittings.tolist(), strict=True)
        return {fitting for item, fitting in pairs if makers and item.specs.get(key) in makers}

    def _fittings_of(self, mentions: list[Mention]) -> list[str]:
        """Returns the fittings of the items that have the listed values which are mentioned."""
        columns, among = self._message.catalogue.columns, self._pairings.group_of != NONE
        values = [
            columns[sense.attribute].satisfies(Criterion(sense.attribute, "=", (sense.value,)))
            for mention in mentions
            for sense in mention.senses[:1]
            if sense.attribute in columns and sense.kind == "value" and isinstance(sense.value, str)
        ]
        if not values:
            return []
        among = among & np.logical_and.reduce(values)
        return sorted(set(self._pairings.item_fittings[among].tolist()) - {""})


def _is_no_bare_number(mentions: list[Mention], typed: list[str]) -> bool:
    """In "I have 600" the number is money, but not in "a 50mm", "the 70-200" or "an 85 1.8"."""
    amounts = [one.amount for one in mentions if one.amount]
    numbers = sum(word[-1].isdigit() for word in typed)
    return numbers > 1 or any(amount.units for amount in amounts)
