"""This module reads what each clause asks for: about which items, and about what."""

from domain.advice.answers.topics import Enquiry
from domain.language.meaning.angles import currencies_asked, is_undecided
from domain.language.meaning.clause_parts import MOST_PARTS, ClauseParts
from domain.language.meaning.concerns import RaisedConcern
from domain.language.meaning.references import topic_of
from domain.language.meaning.subjects import (
    is_answered_by,
    topics_labelled,
)
from domain.language.reading import Request, UnknownSubject
from domain.language.rules.cues import has_a_phrase, says
from domain.language.rules.english import (
    DEGREES,
    EXTRA,
    FILLERS,
    JUDGING,
    OF_MANY,
    OF_TWO,
    OPEN_QUESTION_WORDS,
    QUESTION_CUES,
    TROUBLES,
    TURNING_ROUND,
)
from domain.language.rules.mentions import Mention
from domain.language.rules.vectors import is_english
from domain.language.tagging.labelling import Clause, Span
from domain.language.tagging.labels import STATEMENTS, Act
from domain.language.tagging.message import Message

MOST_REQUESTS = 6
#: Below the first probability an act is not followed. Below the second it does nothing that would
#: be hard to take back, and gives way to a surer act in the same message.
POSSIBLE_ACT, SURE_ACT = 0.3, 0.6


def requests_in(message: Message, currency: str | None) -> tuple[Request, ...]:
    spans: dict[Clause, list[Span]] = {clause: [] for clause in message.clauses}
    for span in message.spans:
        spans[span.clause].append(span)
    # Questions come last in a long message, so the last requests are the ones to keep.
    clauses = [c for c in message.clauses[-4 * MOST_REQUESTS :] if _is_credible(message, c)]
    found = [_ClauseReader(message, c, spans[c], currency).request() for c in clauses]
    requests = [request for request in found if request]
    if any(request.is_sure and request.act is not Act.ASIDE for request in requests):
        requests = [r for r in requests if r.is_sure or r.pointers or r.topics or r.unknown]
    return tuple(dict.fromkeys(requests))[-MOST_REQUESTS:]


def _is_credible(message: Message, clause: Clause) -> bool:
    if clause.start in message.aside:
        return False
    has_english = any(map(is_english, message.words.texts[clause.start : clause.end]))
    return clause.probability >= (POSSIBLE_ACT if has_english else SURE_ACT)


class _ClauseReader:
    def __init__(
        self, message: Message, clause: Clause, spans: list[Span], currency: str | None
    ) -> None:
        self._message, self._clause = message, clause
        self._parts = parts = ClauseParts(message, clause, spans, currency)
        self._words, self._angle, self._pointers = parts.words, parts.angle, parts.pointers
        self._unknown, self._places = parts.unknown, range(clause.start, clause.end)

    def request(self) -> Request | None:
        message, clause = self._message, self._clause
        if has_a_phrase(message.words, self._places, QUESTION_CUES["recap"]):
            return Request(Act.RECAP)
        if self._parts.concern:
            return self._about_a_concern(self._parts.concern)
        if self._angle == "furthest_of_all":
            self._take_description_as_topic()
        # "A full-frame sensor" asks about the value alone.
        valued = {topic.attribute for topic in self._parts.topics if topic.value is not None}
        topics = [t for t in self._parts.topics if t.value is not None or t.attribute not in valued]
        is_of_more = len(topics) > 1 or self._unknown or not JUDGING.isdisjoint(self._words[2:3])
        if is_of_more and self._asks_how_much_of_something():
            topics = [t for t in topics if not message.definition.is_budget(t.attribute)]
        is_about_a_use = bool(topics) and self._is_about_a_use(topics)
        if is_about_a_use and "for" in self._words and clause.act in (Act.FACT, Act.PICK):
            # In "is it good for my son's games?" what follows "for" is all the use.
            start = clause.start + self._words.index("for")
            self._unknown = [unknown for unknown in self._unknown if unknown.start < start]
        is_of_a_fact = self._unknown or self._judges_a_fact_for_a_use(topics)
        if is_of_a_fact and clause.act in (Act.FACT, Act.WHICH):
            # In "does it overheat when filming?" the use is only the occasion.
            topics = [t for t in topics if t.attribute not in message.definition.user_attributes]
        topics = self._with_direction(self._with_implied(topics))
        if self._angle == "simpler" or (self._angle in ("worst", "value") and not topics):
            self._unknown = []  # These are the words that gave the angle.
        self._unknown = [one for one in self._unknown if not is_answered_by(message, one, topics)]
        if (act := self._act(topics)) is Act.WISH and not self._pointers:
            return None
        if act in (Act.FACT, Act.WHICH) and not (topics or self._unknown or self._angle):
            # With nothing else to go by, "fastest" and "how big" are what there is no data on.
            self._unknown = [Mention(span.start, span.end) for span in self._parts.asked]
        # "How heavy is it in pounds?" is not about money.
        is_of_money = all(message.definition.is_budget(topic.attribute) for topic in topics)
        if (currencies := currencies_asked(message, clause) if is_of_money else None) is not None:
            pointers = (one for one in self._pointers if one.fit != "unknown")
            return Request(Act.FACT, tuple(pointers), currencies=currencies)
        return Request(
            act,
            tuple(dict.fromkeys(self._pointers))[:MOST_PARTS],
            tuple(dict.fromkeys(topics))[:MOST_PARTS],
            tuple(dict.fromkeys(map(self._subject, self._unknown)))[:MOST_PARTS],
            tuple(self._parts.terms),
            self._parts.price,
            tuple(self._parts.owned),
            clause.probability >= SURE_ACT and not is_undecided(message, clause),
            not EXTRA.isdisjoint(self._words),
            self._parts.has_a_comparative or not OF_TWO.isdisjoint(self._words),
            not OF_MANY.isdisjoint(self._words) and any(one.is_plural for one in self._pointers),
            angle=self._angle,
            is_open=self._is_open(),
            is_used=bool(self._parts.price) and says(message.words, self._places, "second_hand"),
        )

    def _take_description_as_topic(self) -> None:
        """ "The cheapest that you have" points at nothing on the screen, but asks which that is."""
        traits = [trait for pointer in self._pointers for trait in pointer.traits]
        keys = {topic.attribute for topic in (*traits, *self._parts.topics)}
        if len(keys) == 1 and not any(one.fit or one.places for one in self._pointers):
            self._parts.topics += traits
            self._pointers = []

    def _about_a_concern(self, concern: RaisedConcern) -> Request:
        """Other words of the clause only lead up to the concern, so just its items are kept."""
        act = self._clause.act
        is_a_choice = act in (Act.WHICH, Act.PICK) and self._words[0] not in ("is", "does", "can")
        if not concern.topics:
            act = Act.GENERAL
        elif act is not Act.TERM or self._pointers:
            act = Act.PICK if is_a_choice else Act.FACT
        pointers = (one for one in self._pointers if one.fit != "unknown" or one.named)
        return Request(
            act,
            tuple(dict.fromkeys(pointers))[:MOST_PARTS],
            concern.topics,
            is_of_two=not OF_TWO.isdisjoint(self._words),
            note=concern.note,
            is_open=self._is_open(),
        )

    def _is_open(self) -> bool:
        """Tells whether a yes or a no would not do, as after "how?" and "does it lack…?"."""
        said = set(self._unmentioned_words()) - {self._words[0]}
        if not (said.isdisjoint(TURNING_ROUND) and said.isdisjoint(TROUBLES)):
            return True
        # In "what about the rain?" the word does not ask for a degree or a kind.
        first = [word for word in self._words if word not in ("and", "so", "ok", "but", ",")][:2]
        return bool(first) and first[0] in OPEN_QUESTION_WORDS and first[1:] != ["about"]

    def _unmentioned_words(self) -> list[str]:
        message = self._message
        return [message.words.texts[at] for at in self._places if not message.mention_at(at)]

    def _with_implied(self, topics: list[Enquiry]) -> list[Enquiry]:
        """Adds the topic that a question has without any span that asks for it."""
        message, act, budget = self._message, self._clause.act, self._message.definition.budget
        is_of_money = all(message.definition.is_budget(topic.attribute) for topic in topics)
        is_of_used = act in (Act.FACT, Act.SHOP) and self._parts.mentions_a("second_hand")
        if budget and is_of_used and is_of_money:
            self._unknown = [one for one in self._unknown if message.quote(one) != "new"]
            return [Enquiry(budget.attribute)]
        if topics:
            return topics
        senses = [mention.senses[0] for mention in self._parts.unowned if mention.senses]
        if self._angle == "need" and act is not Act.WORTH and any(s.kind == "name" for s in senses):
            self._unknown = []
            return [topic_of(sense) for sense in senses if sense.kind in ("name", "value")]
        if budget and self._angle == "reason":
            return [topic_of(sense) for sense in senses if sense.attribute == budget.attribute][:1]
        if act is Act.DIFFER:
            return [topic_of(sense) for sense in senses if sense.kind == "name"]
        if act in (Act.FACT, Act.WHICH, Act.GENERAL) and not (self._unknown or self._parts.terms):
            free = [message.words.texts[at] for at in self._places if not message.span_at(at)]
            return topics_labelled(message, free)
        return []

    def _with_direction(self, topics: list[Enquiry]) -> list[Enquiry]:
        """Takes the end of the scale from a later word, as in "which runs the longest?"."""
        last = next((word for word in reversed(self._words) if word.isalpha()), "")
        way = DEGREES.get(last) if last in ("most", "least") or last.endswith("est") else None
        if way not in ("high", "low") or len(topics) != 1 or topics[0].value is not None:
            return topics
        attribute = self._message.definition.product_attributes.get(topics[0].attribute)
        return [Enquiry(attribute.key, way)] if attribute and attribute.has_scale else topics

    def _act(self, topics: list[Enquiry]) -> Act:
        """Returns the clause's act, or the nearer one that what it speaks of calls for."""
        act = self._clause.act
        if act is Act.OK and any(not pointer.is_pronoun for pointer in self._pointers):
            act = Act.ASIDE  # After "the Fuji looks lovely", "it" is the Fuji.
        is_of_the_item = any(not self._message.definition.is_budget(t.attribute) for t in topics)
        if act in (Act.FACT, Act.SHOP, Act.EXTRAS) and self._parts.mentions_a("bare"):
            return Act.FACT if is_of_the_item and not self._is_about_a_use(topics) else Act.EXTRAS
        if act is Act.SHOP and self._parts.mentions_a("second_hand") and "where" not in self._words:
            return Act.FACT
        if act is Act.WHICH and self._unknown and not (topics or JUDGING.isdisjoint(self._words)):
            return Act.PICK  # With no data on what is to be best, the list's verdict is next best.
        if self._words[0] in ("where", "wheres") and topics and not is_of_the_item:
            return Act.SHOP  # "Where is it cheapest?" does not ask whether it is cheap.
        has_items = bool(self._pointers) or not {"it", "them"}.isdisjoint(self._words)
        if act is Act.GENERAL and topics and not self._unknown and has_items:
            return Act.FACT  # "How often do I water it?" has a label's word, and is about an item.
        if self._angle == "worst" and not (topics or self._parts.price):
            return Act.PICK
        if act is Act.WORTH and is_of_the_item and not (self._pointers or self._parts.price):
            return Act.TERM  # "Is 4K worth it?" is about the feature.
        if act is Act.EXTRAS and is_of_the_item and not self._is_about_a_use(topics):
            if self._angle == "need":
                return Act.TERM  # "Do I need 4K?" is about the feature, and not about extras.
            if self._words[0] == "which" and not self._unknown:
                return Act.WHICH
        if self._parts.owned and (act is not Act.FACT or not topics):
            return Act.DIFFER
        is_judging = len(self._pointers) > 1 and not JUDGING.isdisjoint(self._words)
        is_open = act is Act.FACT and bool(self._pointers) and not (topics or self._unknown)
        if (is_judging and act in (Act.FACT, Act.DIFFER)) or (
            is_open and not (JUDGING | {"good"}).isdisjoint(self._words)
        ):
            return Act.PICK
        if is_open and self._says_nothing_else():
            return Act.DETAILS
        if act in (*STATEMENTS, Act.FACT, Act.TERM) and self._puts_a_kind_forward(topics):
            return Act.WHY_NOT
        if act in (*STATEMENTS, Act.DETAILS, Act.SPECS) and (topics or self._unknown):
            return Act.FACT
        if act is Act.WHY and topics:
            is_a_kind = not self._pointers and any(topic.value is not None for topic in topics)
            is_a_kind &= not self._message.definition.is_budget(topics[0].attribute)
            return (
                Act.WHY_NOT if is_a_kind else Act.WHY if self._is_about_a_use(topics) else Act.FACT
            )
        return act

    def _puts_a_kind_forward(self, topics: list[Enquiry]) -> bool:
        """ "What about Ricoh?" asks why the list has none, and not whether these are Ricohs."""
        kinds = [topic for topic in topics if topic.value is not None]
        keys = {topic.attribute for topic in kinds}
        if len(keys) != 1 or self._pointers:
            return False
        kind = self._message.definition.product_attributes.get(kinds[0].attribute)
        is_meant = keys == {self._message.lexicon.maker} or not JUDGING.isdisjoint(self._words)
        # A question about kinds alone is answered from the glossary.
        is_of_words = self._clause.act is Act.TERM and all(one.attribute in keys for one in topics)
        return (
            bool(kind and kind.type == "enum" and not kind.has_scale)
            and is_meant
            and not is_of_words
        )

    def _asks_how_much_of_something(self) -> bool:
        """ "How much does it weigh?" is not about the price, as "how much is it?" is."""
        is_of_a_variant = not self._unknown and self._words[2:3] in (
            ["is"],
            ["are"],
            ["for"],
            ["in"],
        )
        is_of_a_variant &= any(topic.value is not None for topic in self._parts.topics)
        is_a_price = is_of_a_variant or not {"and", ",", "cost"}.isdisjoint(self._words)
        return self._words[:2] == ["how", "much"] and not is_a_price

    def _says_nothing_else(self) -> bool:
        """Tells whether the clause only points at items, as "what about the R8?" does."""
        message = self._message
        others = {message.words.texts[at] for at in self._places if not message.span_at(at)}
        return not any(map(str.isalnum, others - FILLERS - {"and", "about"}))

    def _judges_a_fact_for_a_use(self, topics: list[Enquiry]) -> bool:
        """Tells "is the weight OK for hikes?" from "is it light and good for hikes?"."""
        is_one_question = "for" in self._words and {"and", "or", ","}.isdisjoint(self._words)
        return is_one_question and len(topics) > 1 and not self._is_about_a_use(topics[:1])

    def _is_about_a_use(self, topics: list[Enquiry]) -> bool:
        return all(topic.attribute in self._message.definition.user_attributes for topic in topics)

    def _subject(self, unknown: Mention) -> UnknownSubject:
        if unknown.senses:
            return UnknownSubject(str(unknown.senses[0].value), is_typed=False)
        return UnknownSubject(self._message.quote(unknown))
