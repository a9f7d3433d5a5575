"""A message is a shopper's text with its words, clauses and spans, and the state that it meets."""

from collections.abc import Iterator
from functools import cached_property

from domain.catalogue.items import Catalogue
from domain.catalogue.pairings import Pairings
from domain.catalogue.word_search import WordSearch
from domain.language.rules.english import FILLERS
from domain.language.rules.lexicon import Lexicon
from domain.language.rules.mentions import Mention, Naming
from domain.language.rules.scanning import scan
from domain.language.rules.text_phrases import PhraseFinder
from domain.language.rules.words import Quoter
from domain.language.tagging.features import finding_rows
from domain.language.tagging.labelling import Clause, Label, Span, clauses_of, spans_of
from domain.language.tagging.labels import Act, Change, Role
from domain.language.tagging.plain_wording import plain_wording
from domain.language.tagging.tagger import tagger
from domain.search.wishes import Search

LONGEST_QUOTE = 60
_MOST_WORDS_BETWEEN = 6


class Message:
    def __init__(
        self,
        text: str,
        catalogue: Catalogue,
        asked: str | None,
        search: Search,
        pairings: Pairings | None = None,
    ) -> None:
        """`asked` is the attribute whose question is on the screen."""
        self.pairings = pairings
        self.text, self.catalogue, self.asked, self.search = text, catalogue, asked, search
        self.definition = catalogue.definition
        self.lexicon = catalogue.index(Lexicon)
        self.words, self.mentions = scan(text, catalogue)
        #: If the advisor searches by words, this finds them in the items' texts.
        self.finder = None
        if self.definition.word_attributes:
            self.finder = PhraseFinder(self.words, catalogue.index(WordSearch))
        self.clauses, self.spans = self._labelled()
        #: Rules have read the words at these places, so the tagger's labels do not count there.
        self.aside: set[int] = set()
        #: The words at these places are searched for in the items' texts.
        self.searched: set[int] = set()
        self._index()

    def _labelled(self) -> tuple[list[Clause], list[Span]]:
        words, mentions = self.words, self.mentions
        if not words.texts:
            return [], []
        question = self.definition.product_attributes.get(self.asked or "")
        plain = plain_wording(words, mentions, bool(question and question.type == "number"))
        if plain.is_whole:
            # This holds in whatever language the catalogue has its values.
            clause = Clause(0, len(words.texts), Act.WISH, 1.0)
            change = Change.ALSO if words.texts[0] == "or" else Change.USUAL
            labels = {
                at: Label(role, side=side, change=change)
                for at, (role, side) in plain.labels.items()
            }
            return [clause], [Span(m.start, m.end, clause, labels[m.start], [m]) for m in mentions]
        findings = finding_rows(words, mentions, self.definition, self.lexicon.maker)
        tags = tagger().tag(words.texts, findings)
        clauses = clauses_of(words, mentions, tags)
        return clauses, spans_of(words, mentions, tags, clauses, plain.labels)

    def recast(self, places: range, act: Act) -> None:
        """Makes the places one clause with this act, where rules know better than the tagger."""
        new = Clause(places.start, places.stop, act, 1.0)
        before = [
            c._replace(end=min(c.end, new.start)) for c in self.clauses if c.start < new.start
        ]
        after = [c._replace(start=max(c.start, new.end)) for c in self.clauses if c.end > new.end]
        self.clauses = [*before, new, *after]
        for span in self.spans:
            span.clause = next((c for c in self.clauses if span.start < c.end), new)

    def set_aside(self, places: range) -> None:
        """Keeps places that rules have read from being read again."""
        self.aside.update(places)
        self.recast(places, Act.ASIDE)
        for span in self.spans:
            if span.start in places:
                span.label, span.is_used = Label(Role.IRRELEVANT), True

    def name(self, places: range, naming: Naming) -> None:
        """Takes the places for an item's name, whatever was found in them before."""
        self.put(Mention(places.start, places.stop, naming=naming), Label(Role.ITEM))

    def put(self, mention: Mention, label: Label) -> None:
        """Gives a mention a span of its own. A span that reached beyond it keeps the rest."""
        places = range(mention.start, mention.end)
        inside = [c for c in self.clauses if c.start < places.stop and c.end > places.start]
        if len(inside) > 1:
            self.recast(range(inside[0].start, inside[-1].end), inside[0].act)
        clause = self.clause_at(places.start)
        span = Span(places.start, places.stop, clause, label, [mention])
        mentions = [m for m in self.mentions if m.end <= places.start or m.start >= places.stop]
        spans = [s for s in self.spans if s.end <= places.start or s.start >= places.stop]
        for old in (s for s in self.spans if s.start < places.stop and s.end > places.start):
            for start, end in ((old.start, places.start), (places.stop, old.end)):
                if kept := [m for m in mentions if start <= m.start < end]:
                    spans.append(Span(start, end, old.clause, old.label, kept))
        self.mentions = sorted([*mentions, mention], key=lambda one: one.start)
        self.spans = sorted([*spans, span], key=lambda one: one.start)
        self._index()

    def _index(self) -> None:
        self._span_at = {at: span for span in self.spans for at in range(span.start, span.end)}
        self._mention_at = {at: m for m in self.mentions for at in range(m.start, m.end)}

    def clause_at(self, at: int) -> Clause:
        return next(clause for clause in self.clauses if at < clause.end)

    def span_at(self, at: int) -> Span | None:
        return self._span_at.get(at)

    def is_a_kind(self, mention: Mention) -> bool:
        """Tells whether it names a kind of product, in a shop that sells several."""
        return mention.is_a("value") and mention.senses[0].attribute == self.definition.kind

    def mention_at(self, at: int) -> Mention | None:
        return self._mention_at.get(at)

    def neighbours(self, mention: Mention, between: frozenset[str] = FILLERS) -> Iterator[Mention]:
        """Yields the mention on each side that only words of `between` keep away, nearest first."""
        is_open = {1: True, -1: True}
        for distance in range(_MOST_WORDS_BETWEEN):
            for way, at in ((1, mention.end + distance), (-1, mention.start - 1 - distance)):
                if is_open[way] and (other := self.mention_at(at)):
                    is_open[way] = False
                    yield other
                is_open[way] &= self.words.at(at) in between

    def own_words(self, span: Span) -> list[str]:
        """Returns the span's words that are in no mention and that say something."""
        places = (at for at in range(span.start, span.end) if at not in self._mention_at)
        words = (self.words.texts[at] for at in places)
        return [word for word in words if word.isalnum() and word not in FILLERS]

    def quote(self, part: Span | Clause | Mention) -> str:
        quoted = self._quoter.quote(part.start, part.end)
        return quoted if len(quoted) <= LONGEST_QUOTE else f"{quoted[: LONGEST_QUOTE - 1]}…"

    @cached_property
    def _quoter(self) -> Quoter:
        return Quoter(self.text)
