"""Words that match no attribute become wishes, if the items' texts have them."""

from collections.abc import Sequence
from functools import partial
from itertools import chain, filterfalse

import numpy as np
from msgspec.structs import replace

from domain.catalogue.contradictions import rows_against
from domain.catalogue.criteria import DIRECTIONS
from domain.catalogue.definition import THING, WORDS
from domain.catalogue.same_kind import of_the_same_kind
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import rows_meeting
from domain.language.meaning.absences import (
    CHECK_THE_LABEL,
    assurances,
    refused_by_diet,
    unmet_avoidances,
)
from domain.language.meaning.blended_values import with_blends
from domain.language.meaning.health import is_about_health, take_health_matters, with_health_matters
from domain.language.meaning.recipients import for_whom, names_a_recipient, replaced_by
from domain.language.meaning.seeking import is_negated, thing_not_sold
from domain.language.meaning.warned_things import beyond_warned_things
from domain.language.meaning.wishing import AGAINST
from domain.language.meaning.word_runs import WordRun, is_free
from domain.language.reading import Reading, Subject
from domain.language.rules.english import (
    OCCASIONS,
    POSSESSIVES,
    REPLACING,
)
from domain.language.rules.mentions import Mention
from domain.language.rules.text_phrases import PhraseFinder, TextPhrase
from domain.language.rules.vectors import is_common
from domain.language.tagging.labelling import WISHFUL, Span
from domain.language.tagging.labels import Act, Change, Role
from domain.language.tagging.message import Message
from domain.numeric.arrays import Mask
from domain.search.wishes import Wish
from domain.text.stated_ranges import asked_in
from domain.text.terms import is_avoided, rivalries_of, stem, terms_of

MOST_WORD_WISHES = 8
#: A word that this share of the items have says only what the whole shop sells.
NEARLY_ALL = 0.95
NOTHING_LEFT_OUT = "The shop does not say which items have what you don't want, so any may have it."
_WANTING_HELP = (Act.WISH, Act.SEARCH, Act.PICK)
_JOINING = ("or", "/", "and", ",")


class WordReader:
    """This reads the words that are left once a message's attributes have been read."""

    def __init__(self, message: Message, finder: PhraseFinder) -> None:
        self._message, self._words = message, message.words
        self._finder, self._search = finder, finder.search
        self._earlier = [w for w in message.search.wishes if w.attribute in (THING, WORDS)]
        self._wishes: list[Wish] = []
        self._dropped: list[Subject] = []
        self._lacking: TextPhrase | None = None
        #: These stretches seem to say what is sought, and no item has them.
        self.unknown: list[Mention] = []

    def add_to(self, reading: Reading) -> Reading:
        message, kind = self._message, self._message.definition.kind
        matters = take_health_matters(message)
        if lacking := thing_not_sold(message, self._finder):
            return self._none_sold(lacking, Reading())
        has_a_thing = any(wish.attribute == kind and wish.op == "=" for wish in reading.wishes)
        for clause in message.clauses:
            if clause.act in WISHFUL and clause.start not in message.aside:
                for run in self._finder.runs(
                    range(clause.start, clause.end), partial(is_free, message)
                ):
                    self._take_run(WordRun(message, run, clause, has_a_thing), has_a_thing)
                    is_found = any(wish.attribute == THING and wish.must for wish in self._wishes)
                    has_a_thing |= is_found and self._words.at(run[-1].end) not in _JOINING
        is_open = not (has_a_thing or self._wishes) and self._sought(message.search.wishes) is None
        if is_open and any(clause.act in _WANTING_HELP for clause in message.clauses):
            self._take_the_circumstances()
        is_all = all(message.definition.is_budget(wish.attribute) for wish in reading.wishes)
        if self._lacking and is_all and not self._wishes:
            return self._none_sold(self._lacking, reading)
        reading = with_blends(reading, message)
        wishes = (*reading.wishes, *list(dict.fromkeys(self._wishes))[:MOST_WORD_WISHES])
        wishes += tuple(refused_by_diet(message, wishes))
        sought = self._sought(wishes)
        if sought is not None:
            # That a cake is for a son is no wish, unless some cakes are for children.
            alike = sought | self._of_the_same_kind(sought)
            wishes = tuple(
                wish
                for wish in (*wishes, *for_whom(message, self._search))
                if not names_a_recipient(wish) or (self._told_apart(wish) & alike).any()
            )
            wishes = beyond_warned_things(wishes, sought, alike, self._search)
        if refused := [wish for wish in wishes if wish.attribute == WORDS and wish.op == "!="]:
            among = self._sought(message.search.wishes) if sought is None else sought
            wishes += tuple(assurances(wishes, message, self._search, among))
            if any(
                is_avoided(str(w.value)) or self._search.is_listed(str(w.value)) for w in refused
            ):
                reading = replace(reading, remarks=(*reading.remarks, CHECK_THE_LABEL))
        unmet = list(unmet_avoidances(message))
        self.unknown = [one for one in self.unknown if all(one.start != m.start for m in unmet)]
        self.unknown += [*unmet, *self._unmet_wishes_for_used()]
        if unmet or self._has_an_unmet_refusal():
            reading = replace(reading, remarks=(*reading.remarks, NOTHING_LEFT_OUT))
        wanted = [str(w.value) for w in wishes if w.op == "=" and w.attribute in (THING, WORDS)]
        self._dropped += [(WORDS, wish.value) for wish in replaced_by(wanted, message)]
        dropped = (*reading.dropped, *self._dropped, *self._outdated(wishes, sought))
        # "Not electric" refuses a word, though some items' names begin with it.
        words = {terms_of(str(wish.value)) for wish in refused}
        items = tuple(
            p for p in reading.ruled_out if p.fit == "exact" or terms_of(p.said) not in words
        )
        # A matter of health holds whatever is sought next.
        kept = [(WORDS, wish.value) for wish in self._earlier if is_about_health(wish)]
        dropped = tuple(one for one in dropped if one not in kept or one in self._dropped)
        reading = replace(reading, wishes=wishes, dropped=dropped, ruled_out=items)
        if not matters:
            return reading
        among = self._sought(message.search.wishes) if sought is None else sought
        for wish in (w for w in wishes if (w.attribute, w.op, w.must) == (WORDS, "=", True)):
            among = self._rows(wish) if among is None else among & self._rows(wish)
        return with_health_matters(reading, matters, self._search, among)

    def _none_sold(self, thing: TextPhrase, reading: Reading) -> Reading:
        self._use(thing)
        self.unknown = [one for one in self.unknown if one.start not in self._message.searched]
        wishes = (*reading.wishes, Wish(THING, "=", thing.text, must=True))
        return replace(reading, wishes=wishes, remarks=(f"I find no “{thing.text}” in this shop.",))

    def _of_the_same_kind(self, rows: Mask) -> Mask:
        table = self._message.catalogue.index(VariantTable)
        return of_the_same_kind(self._message.catalogue, table.with_any(rows))[table.items]

    def _unmet_wishes_for_used(self) -> list[Mention]:
        message = self._message
        return [
            Mention(at, at + 1)
            for clause in message.clauses
            if clause.act in WISHFUL and clause.start not in message.aside
            for at in filter(self._finder.asks_for_used, range(clause.start, clause.end))
            if at not in message.searched and not message.mention_at(at)
        ]

    def _has_an_unmet_refusal(self) -> bool:
        """Tells whether "no animal hair" came to nothing, since no item has those words."""
        message = self._message
        unused = (
            Mention(span.start, span.end)
            for span in message.spans
            if span.label.role in AGAINST and not span.is_used and message.own_words(span)
        )
        return bool(message.definition.kind) and any(
            is_negated(message, part.start) and not self._search.knows(message.quote(part))
            for part in chain(unused, self.unknown)
        )

    def _outdated(self, wishes: tuple[Wish, ...], sought: Mask | None) -> list[Subject]:
        """A new kind replaces the old one, and the wishes that nothing of the new kind can meet."""
        message = self._message
        if sought is None:
            return self._displaced(wishes)
        stated = {wish.attribute for wish in wishes if wish.op == "="}
        outdated = []
        for wish in (wish for wish in message.search.wishes if wish.op == "="):
            if wish.attribute in (THING, message.definition.kind):
                outdated += [wish] * (wish.attribute not in stated)
            elif (
                isinstance(wish.value, str)
                and wish.attribute not in message.definition.user_attributes
            ):
                # A child is no older because nothing of the new kind suits them.
                rows = self._told_apart(wish) if asked_in(wish.value) else self._rows(wish)
                outdated += [wish] * (wish.value not in DIRECTIONS and not (rows & sought).any())
        return [(wish.attribute, wish.value) for wish in outdated]

    def _displaced(self, wishes: tuple[Wish, ...]) -> list[Subject]:
        """A subcategory narrows the kind that was sought, or replaces it if it is of another."""
        finer = [w for w in wishes if w.attribute in self._search.kind_keys[1:] and w.op == "="]
        if not finer:
            return []
        rows = np.logical_or.reduce([self._rows(wish) for wish in finer])
        keys = (THING, WORDS, *self._search.kind_keys)
        earlier = (w for w in self._message.search.wishes if w.attribute in keys and w.op == "=")
        return [(w.attribute, w.value) for w in earlier if not (self._rows(w) & rows).any()]

    def _sought(self, wishes: Sequence[Wish]) -> Mask | None:
        """Returns the rows that are of the wished kind, or None if no kind is wished."""
        keys = THING, self._message.definition.kind
        rows = [self._rows(wish) for wish in wishes if wish.attribute in keys and wish.op == "="]
        return np.logical_or.reduce(rows) if rows else None

    def _rows(self, wish: Wish) -> Mask:
        return rows_meeting(self._message.catalogue, wish.attribute, wish.value)

    def _told_apart(self, wish: Wish) -> Mask:
        """No toy may be for puppies, and "a puppy toy" still leaves out those for cats."""
        search, phrase = self._search, str(wish.value)
        having = search.mentions(phrase) if rivalries_of(phrase) else self._rows(wish)
        return having | search.warnings.rows(phrase) | rows_against(search, phrase, ())

    def _narrows_the_search(self, phrase: TextPhrase) -> bool:
        """After "a jacket", "waterproof" and "men's" say which jacket, and "a hat" starts anew."""
        sought = self._sought(self._message.search.wishes)
        is_new = self._words.at(phrase.start - 1) in ("a", "an") or "instead" in self._words.texts
        having = self._search.hits(phrase.text).place >= Place.SPECIFICATIONS
        if sought is None:
            return False
        return not self._is_a_noun(phrase) or (not is_new and bool((sought & having).any()))

    def _is_a_noun(self, phrase: TextPhrase) -> bool:
        return phrase.place is Place.KIND or self._search.ends_names(phrase.text)

    def _take_run(self, run: WordRun, has_a_thing: bool) -> None:
        head = run.head
        if head and not self._is_the_noun(head):
            self._lacking = self._lacking or run.thing_not_sold()
        names_a_thing = bool(head and (head.place >= Place.NAME or self._is_the_noun(head)))
        for phrase in filterfalse(run.is_no_search, run.phrases):
            role, is_meant = run.role_of(phrase), names_a_thing or run.is_meant(phrase)
            if not (phrase.place or run.is_refused) and self._is_warned_of(phrase):
                self._use(phrase)
                self._wishes.append(Wish(WORDS, "=", self._as_typed(phrase), must=False))
            elif not (phrase.place or self._is_the_noun(phrase)):
                # The reader names a whole span that is not used, but not a word beside a used one.
                is_beside = is_meant and (names_a_thing or any(one.place for one in run.phrases))
                if is_beside or (phrase is head and self._message.definition.kind):
                    self.unknown.append(Mention(phrase.start, phrase.end))
            elif not is_meant:
                continue
            elif role is Role.DROP or (role is Role.ACCEPT and self._lets_in(phrase, head)):
                self._forget(phrase)
            elif run.is_refused:
                self._refuse(phrase, must=role is not Role.DISLIKE)
            else:
                self._want(phrase, run.span_of(phrase), is_head=phrase is head)
        own = run.phrases[-1]
        if run.is_served() and not has_a_thing and self._search.is_what_items_are(own.text):
            self._wishes.append(Wish(THING, "!=", self._as_typed(own), must=False))

    def _is_warned_of(self, phrase: TextPhrase) -> bool:
        return not self._is_the_noun(phrase) and bool(
            self._search.warnings.about(phrase.text).any()
        )

    def _lets_in(self, phrase: TextPhrase, head: TextPhrase | None) -> bool:
        """ "Nuts are fine" ends a refusal, and "a hat is fine too" adds a thing."""
        refused = (terms_of(str(wish.value)) for wish in self._earlier if wish.op == "!=")
        return phrase is not head or terms_of(phrase.text) in refused

    def _take_the_circumstances(self) -> None:
        """Someone who asks for no thing may tell of sciatica, or of a wallet that falls apart."""
        message = self._message
        runs = self._finder.runs(
            range(len(self._words.texts)), lambda w: not message.mention_at(w.start)
        )
        replaces = all(not cues.isdisjoint(self._words.texts) for cues in (REPLACING, POSSESSIVES))
        for phrase in (phrase for run in runs for phrase in run if phrase.place):
            span = message.span_at(phrase.start)
            is_theirs = bool(span and span.label.role in (Role.OWN, Role.HOME, *AGAINST))
            is_a_need = phrase.place <= Place.TAGS and not (is_theirs or is_common(phrase.text))
            if is_a_need or (replaces and self._search.is_a_thing(phrase.text)):
                self._want(phrase, None, is_head=False)

    def _want(self, phrase: TextPhrase, span: Span | None, is_head: bool) -> None:
        same = [wish for wish in self._use(phrase) if wish.op == "="]
        if self._says_nothing(phrase) or self._is_the_noun(phrase):
            return
        is_head = is_head and not self._narrows_the_search(phrase)
        # Among many kinds, an item that does not even mention what is sought is no answer.
        is_telling = self._search.has_many_kinds and stem(phrase.text) not in OCCASIONS
        filters = is_head and (is_telling or self._search.is_a_thing(phrase.text))
        is_the_thing = filters and self._search.is_a_thing(phrase.text) and self._is_a_noun(phrase)
        # Wishes for words must all hold, and wishes for things mean "any of these".
        is_the_thing |= filters and "or" in map(self._words.at, (phrase.start - 1, phrase.end))
        widens = span and (span.label.role is Role.ACCEPT or span.label.change is Change.ALSO)
        # "And a toy" begins another purchase, while "or a toy" would do in place of the last.
        if is_the_thing and widens and self._words.texts[:2] not in (["and", "a"], ["and", "an"]):
            self._wishes += [wish for wish in self._earlier if wish.attribute == THING]
        key = THING if is_the_thing else WORDS
        new = Wish(key, "=", self._as_typed(phrase), must=filters)
        self._wishes.append(next((wish for wish in same if wish.must >= new.must), new))

    def _refuse(self, phrase: TextPhrase, must: bool) -> None:
        self._forget(phrase)
        if not self._is_the_noun(phrase):
            self._wishes.append(Wish(WORDS, "!=", self._as_typed(phrase), must))

    def _forget(self, phrase: TextPhrase) -> None:
        free = [w for w in self._earlier if terms_of(str(w.value)) == (stem(phrase.text), "free")]
        self._dropped += [(wish.attribute, wish.value) for wish in self._use(phrase) + free]

    def _use(self, phrase: TextPhrase) -> list[Wish]:
        """Marks a phrase as read, and returns the earlier wishes for the same words."""
        places = range(phrase.start, phrase.end)
        for span in filter(None, map(self._message.span_at, places)):
            span.is_used = True
        self._message.searched.update(places)
        return [w for w in self._earlier if terms_of(str(w.value)) == terms_of(phrase.text)]

    def _says_nothing(self, phrase: TextPhrase) -> bool:
        """A category such as "Bags & Wallets" may hold all items, of which few are wallets."""
        is_shared = np.mean(self._search.hits(phrase.text).place >= Place.TAGS) >= NEARLY_ALL
        is_a_kind = phrase.place is Place.KIND and self._search.ends_names(phrase.text)
        return bool(is_shared) and not is_a_kind

    def _is_the_noun(self, phrase: TextPhrase) -> bool:
        """Among laptops, "laptop" is no wish, though a few are called so."""
        definition = self._message.definition
        own = terms_of(f"{definition.noun} {definition.plural}")
        titled = terms_of(definition.title)[-1:] if definition.noun == "item" else ()
        titled = () if self._search.is_a_value(phrase.text) else titled
        is_the_noun = set(terms_of(phrase.text)) <= {*own, *titled}
        return is_the_noun and not self._search.tells_kinds_apart(phrase.text)

    def _as_typed(self, phrase: TextPhrase) -> str:
        typed = self._message.quote(Mention(phrase.start, phrase.end)).lower()
        return typed if terms_of(typed) == terms_of(phrase.text) else phrase.text
