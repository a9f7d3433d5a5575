"""This module reads questions about a kit and about the shopper's gear.

The tagger knows neither, so rules find these parts first and set them aside from its reading.
"""

from msgspec.structs import replace

from domain.advice.answers.topics import Enquiry
from domain.advice.kits.gear import positions_of
from domain.language.meaning.companion_offers import price_requests, total_requests
from domain.language.meaning.companion_swaps import (
    is_a_swap_command,
    proposes_another,
    quality_asked_for,
)
from domain.language.meaning.companions import (
    CompanionNames,
    companion_words,
    companions_spoken_of,
    named_companions,
    presumed_fittings,
    series_named,
)
from domain.language.meaning.concerns import concern_in
from domain.language.meaning.kit_amounts import enough_request
from domain.language.meaning.openings import keep_wishes_in
from domain.language.meaning.references import pointers_in, topic_of
from domain.language.reading import KitQuestion, Pointer, Request
from domain.language.rules.cues import is_a_question, parts, says
from domain.language.rules.english import OWNING
from domain.language.rules.mentions import Mention
from domain.language.rules.scanning import scan
from domain.language.rules.words import split
from domain.language.tagging.labelling import CHANGING, WISHFUL, Span
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message

_THAT_ONE = frozenset({"the", "its", "that", "this", "their", "those", "these"})
_ABOUT_FACTS = (Act.FACT, Act.WHICH, Act.DETAILS, Act.SPECS, Act.EXTRAS)
_ABOUT_ONE = frozenset({Act.WISH, Act.FACT, Act.DETAILS})
_BEFORE_A_NAME = frozenset(
    {"what", "how", "about", "and", "with", "tell", "me", "the", "or", "?", "."}
    | {"instead", "then", "maybe"}
)
_THEY = frozenset({"they", "them", "these", "those"})
_ASKING_A_FACT = ("how", "is", "does", "whats")
_OWNING_WORDS = frozenset({"my", "our", "have", "own", "got", "use", "shoot"})


def kit_requests(message: Message) -> tuple[Request, ...]:
    if not (message.pairings and message.definition.companion):
        return ()
    priced = price_requests(message)
    rest = (part for part in parts(message.words) if part.start not in message.aside)
    found = tuple(filter(None, (_PartReader(message, part).request() for part in rest)))
    return (*priced, *found, *total_requests(message, found))


class _PartReader:
    def __init__(self, message: Message, part: range) -> None:
        self._message, self._part = message, part
        self._words = message.words.texts[part.start : part.stop]
        self._spans = [span for span in message.spans if span.start in part]
        self._mentions = [mention for mention in message.mentions if mention.start in part]
        self._acts = {c.act for c in message.clauses if c.start < part.stop and c.end > part.start}
        nouns = companion_words(message)
        self._nouns = [at for at in part if message.words.texts[at] in nouns]
        self._has_item_noun = message.definition.noun in self._words
        self._is_question = is_a_question(message.words, part)

    def request(self) -> Request | None:
        request = self._told_to_swap() or self._about_gear() or self._bare() or self._swap()
        request = request or enough_request(self._message, self._part) or self._about_the_kit()
        if request:
            self._message.set_aside(self._part)
            if request.kit and request.kit.kind in ("instead", "upgrade"):
                keep_wishes_in(self._message, self._part)
        return request

    def _says(self, cue: str) -> bool:
        return says(self._message.words, self._part, cue)

    def _about_gear(self) -> Request | None:
        words, is_mine = self._words, not OWNING.isdisjoint(self._words)
        names_a_kind = self._has_item_noun or bool(self._nouns)
        ends_so = [word for word in words if word.isalnum()][-1:] in (["have"], ["own"], ["got"])
        if self._says("own_gear") and ("worth" in words or self._says("selling")):
            return Request(Act.FACT, kit=KitQuestion("resale", is_of_all=True))
        if self._says("listing") or (names_a_kind and self._says("having") and ends_so):
            return Request(Act.FACT, kit=KitQuestion("gear"))
        if not self._is_question:
            return None
        if self._asks_for_a_companion_instead():
            return Request(Act.FACT, kit=KitQuestion("instead"))
        if self._says("switching") and self._says("cost"):
            return Request(Act.FACT, self._pointers(), self._values(), kit=KitQuestion("switch"))
        asks_its_worth = words[0] in ("what", "whats", "how") and "worth" in words[-2:]
        if (self._says("selling") and words[0] in ("what", "whats", "how")) or asks_its_worth:
            return Request(Act.FACT, self._pointers(), kit=self._with_theirs(KitQuestion("resale")))
        is_of_an_adapter = self._says("adapter") and not self._says("other_adapter")
        is_a_search = words[0] in ("which", "what") and not is_of_an_adapter
        fits = (self._says("fitting") or self._asks_about_using()) and not is_a_search
        if is_of_an_adapter or fits:
            question = self._with_theirs(KitQuestion("fit"))
            is_named = question.companions or question.fittings
            is_of_theirs = bool(is_mine and self._nouns) or self._says_they_for_theirs()
            is_vague = self._is_of_unknown_companions() and not is_named
            if (
                is_of_theirs
                and not is_named
                and (fittings := presumed_fittings(self._message, self._part))
            ):
                question, is_vague = replace(question, fittings=fittings), False
            question = replace(question, is_vague=is_vague)
            if is_of_an_adapter or is_of_theirs or is_named or is_vague:
                pointers = self._pointers(own_too=not is_mine)
                pointers = tuple(one for one in pointers if not one.is_pronoun) or pointers
                if all(one.is_pronoun for one in pointers):
                    pointers = self._their_item(question) or pointers
                return Request(Act.FACT, pointers, kit=question)
        # "Should I upgrade to full frame?" and "can I upgrade the firmware?" ask something else.
        spoken_of = (s for s in self._spans if s.label.role is not Role.IRRELEVANT)
        is_plain = all(m.naming for span in spoken_of for m in span.mentions)
        is_plain &= not self._says("upgrading_a_part")
        is_alone = not any(span.label.role is Role.OWN and span.mentions for span in self._spans)
        if (
            self._says("upgrading")
            and is_plain
            and is_alone
            and not (is_a_search and self._acts & WISHFUL)
        ):
            message = self._message
            is_said_here = any(span.label.role is Role.OWN for span in message.spans)
            # In "is it better than my phone?" what they own is a concern, and no item.
            is_a_concern = any(concern_in(message, span.clause) for span in self._spans)
            if (message.search.gear.items or is_said_here) and not is_a_concern:
                return Request(Act.FACT, self._pointers(), kit=KitQuestion("upgrade"))
        return None

    def _asks_about_using(self) -> bool:
        """Reads "can I use a 50 1.8 on my Z6?" and "will my lenses work?"."""
        words = self._message.words
        joints = [at for at in self._part if words.at(at) in ("on", "with")]
        is_on_an_item = any(words.at(at + 1) in ("it", "that", "this") for at in joints)
        is_on_an_item |= any(m.naming and m.start > at for m in self._mentions for at in joints)
        ends_so = [word for word in self._words if word.isalnum()][-1:] == ["work"]
        return ends_so or (is_on_an_item and self._says("using"))

    def _says_they_for_theirs(self) -> bool:
        """In "would they work on a Z5?" the pronoun can only mean the shopper's companions."""
        message, gear = self._message, self._message.search.gear
        name = next((one.start for one in self._mentions if one.naming), self._part.start)
        before = set(message.words.texts[self._part.start : name])
        pronouns = _THEY | {"it"} if gear.partners else _THEY
        return bool(gear and before & pronouns and before & {"on", "with", "fit"})

    def _their_item(self, question: KitQuestion) -> tuple[Pointer, ...]:
        """Before any wish, a companion that they do not have is asked about for their own item."""
        message, search = self._message, self._message.search
        assert message.pairings
        theirs = positions_of(search.gear.partners, message.pairings.companions)
        if search.wishes or not set(question.companions).difference(theirs):
            return ()
        owned = positions_of(search.gear.items, message.catalogue)
        return tuple(Pointer(named=(item,), fit="exact") for item in owned[-1:])

    def _asks_for_a_companion_instead(self) -> bool:
        """Reads "would a lens be better?" and "should I get a new lens or a new camera?"."""
        message = self._message
        before = [message.words.texts[max(self._part.start, at - 2) : at] for at in self._nouns]
        is_any = any(not {"a", "new", "better"}.isdisjoint(lead) for lead in before)
        is_a_choice = "or" in self._words and bool(self._has_item_noun or self._says("new_item"))
        is_plain = not any(m.naming or m.amount for m in self._mentions)
        is_owner = message.search.gear.items or any(s.label.role is Role.OWN for s in message.spans)
        return bool(is_any and is_plain and is_owner) and (is_a_choice or self._says("preferring"))

    def _is_of_unknown_companions(self) -> bool:
        """Tells whether "my Sigma" or "my lenses" means something that is not on record."""
        message, gear = self._message, self._message.search.gear
        assert message.pairings
        makers = message.pairings.companions.index(CompanionNames).makers
        after = [at + 1 for at in self._part if message.words.at(at) == "my"]
        named = _places([mention for mention in self._mentions if mention.naming])
        if any([message.words.at(at)] in makers and at not in named for at in after):
            return not (gear.fittings and self._nouns)
        is_told = any(s.label.role is Role.OWN and s.start not in self._part for s in message.spans)
        return bool(after and self._nouns) and not (gear.partners or gear.fittings or is_told)

    def _with_theirs(self, question: KitQuestion) -> KitQuestion:
        """Adds the companions that the part speaks of, by their names or by their fitting."""
        message = self._message
        assert message.pairings
        key = message.pairings.rules.fitting
        senses = (sense for mention in self._mentions for sense in mention.senses)
        fittings = tuple({str(s.value): 0 for s in senses if s.attribute == key and s.value})
        spoken_of = companions_spoken_of(message, self._part, question.kind == "fit")
        if spoken_of:
            fittings = ()
        elif series := series_named(message, self._part, *fittings[:1]):
            fittings = (series,)
        return KitQuestion(question.kind, spoken_of, fittings[:1], bool(self._nouns))

    def _bare(self) -> Request | None:
        """Reads "the first one without the lens" as the question what that item costs alone."""
        message, pointers = self._message, self._pointers(own_too=False)
        leads = (range(max(self._part.start, at - 3), at) for at in self._nouns)
        is_bare = any(m.is_a("bare") and m.senses[0].value is True for m in self._mentions)
        if not (is_bare or any(says(message.words, lead, "without") for lead in leads)):
            return None
        senses = (m.senses[0] for m in self._mentions if m.senses)
        is_plain = all(message.definition.is_budget(sense.attribute) for sense in senses)
        is_plain &= not any(mention.amount and mention.amount.units for mention in self._mentions)
        is_pointed = any(not pointer.is_pronoun for pointer in pointers)
        asks_a_price = self._is_question and self._says("saving") and "weigh" not in self._words
        if is_plain and (asks_a_price or (is_pointed and self._acts <= _ABOUT_ONE)):
            return Request(Act.FACT, pointers, kit=KitQuestion("bare"))
        return None

    def _told_to_swap(self) -> Request | None:
        """Reads "swap the lens for the 23mm", whatever the tagger makes of the name."""
        message, part = self._message, self._part
        if not is_a_swap_command(message, part, self._nouns):
            return None
        named = named_companions(message, part)[1]
        after = range(self._nouns[0] + 1, part.stop)
        better_at = "" if named else quality_asked_for(message, after)
        end = next((at for at in after if message.words.at(at) in ("for", "to", "with")), part.stop)
        pointers = self._pointers(range(part.start, end))
        return Request(Act.FACT, pointers, kit=KitQuestion("swap", named, better_at=better_at))

    def _swap(self) -> Request | None:
        message, part = self._message, self._part
        before = message.words.texts[: part.stop]
        # A list of possessions may run on over commas.
        if not _OWNING_WORDS.isdisjoint(self._words if self._is_question else before):
            return None
        if not self._acts <= {*WISHFUL, Act.FACT, Act.DETAILS, Act.EXTRAS, Act.NOISE, Act.CHOOSE}:
            return None
        places, named = named_companions(message, part)
        joint = part.start + self._words.index("with") if "with" in self._words else part.start
        pointers = self._pointers(range(part.start, joint))
        asks_a_fact = self._words[0] in _ASKING_A_FACT and self._words[1:2] != ["about"]
        is_theirs = any(
            s.label.role is Role.OWN and any(m.naming for m in s.mentions) for s in self._spans
        )
        if asks_a_fact or is_theirs:
            return None
        others, also = named_companions(message, range(places.stop, part.stop))
        rest = {message.words.texts[at] for at in part if at not in places and at not in others}
        is_bare = rest <= _BEFORE_A_NAME and not rest.isdisjoint(("the", "about"))
        if named and also and is_bare:
            return Request(Act.FACT, kit=KitQuestion("shop", named + also))
        is_for_one = bool(pointers) and places.start > joint
        if named and (is_bare or is_for_one or ("instead" in rest and "with" in rest)):
            if any(self._is_a_wish(span) for span in self._spans if span.start >= places.stop):
                self._part = range(part.start, places.stop)  # "For portraits" may follow.
            return Request(Act.FACT, pointers, kit=KitQuestion("swap", named))
        senses = (sense for m in self._mentions if m.end > joint for sense in m.senses[:1])
        is_about_one = self._nouns or any(
            message.definition.is_supplied(s.attribute) for s in senses
        )
        wants_other = is_about_one and says(message.words, range(joint, part.stop), "other")
        if (pointers and wants_other) or proposes_another(message, part, self._nouns):
            better_at = quality_asked_for(message, range(joint, part.stop))
            return Request(Act.FACT, pointers, kit=KitQuestion("swap", better_at=better_at))
        return None

    @staticmethod
    def _is_a_wish(span: Span) -> bool:
        return span.label.role in CHANGING and bool(span.mentions)

    def _about_the_kit(self) -> Request | None:
        """Reads "is the lens sealed?" and "how heavy is it with the lens?"."""
        message = self._message
        the = [at for at in self._nouns if message.words.at(at - 1) in _THAT_ONE]
        if the and self._only_compares(the[0]):
            return Request(Act.DIFFER, self._pointers(), kit=KitQuestion("shop"))
        if not (self._is_question and self._acts.intersection(_ABOUT_FACTS)):
            return None
        is_joined = any(message.words.at(at - 2) in ("with", "including", "plus") for at in the)
        is_whole = is_joined or self._says("whole")
        if not (the or is_whole) or not (topics := self._companion_topics()):
            return None
        assert message.pairings
        if is_whole:
            topics = tuple(t for t in topics if t.attribute in message.pairings.rules.shared)
        kit = KitQuestion("whole" if is_whole else "companion")
        act = Act.WHICH if "which" in self._words else Act.FACT
        return Request(act, self._pointers(), topics, kit=kit) if topics else None

    def _only_compares(self, noun: int) -> bool:
        """Reads "how do the lenses differ?", which asks about nothing in particular."""
        assert self._message.pairings
        is_plural = (
            self._message.words.at(noun) == self._message.pairings.companions.definition.plural
        )
        is_plain = not any(one.senses or one.amount for one in self._mentions)
        return is_plural and is_plain and Act.DIFFER in self._acts

    def _companion_topics(self) -> tuple[Enquiry, ...]:
        """Reads the topics in the companions' own vocabulary, and else in that of the items."""
        message = self._message
        assert message.pairings
        definition = message.pairings.companions.definition
        theirs = [m for m in scan(message.text, message.pairings.companions)[1] if m.senses]
        pointing = {
            at for s in self._spans if s.label.role is Role.ITEM for at in _places(s.mentions)
        }
        topics: dict[str, Enquiry] = {}
        for mention in (*theirs, *self._mentions):
            is_asked = mention.start in self._part and mention.start not in pointing
            for sense in mention.senses[:1] if is_asked and not mention.is_a("bare") else ():
                if sense.attribute in definition.product_attributes:
                    is_yes = sense.kind == "value" and isinstance(sense.value, bool)
                    is_an_end = "which" in self._words and sense.kind in ("direction", "shift")
                    topic = topic_of(sense) if is_yes or is_an_end else Enquiry(sense.attribute)
                    topics.setdefault(sense.attribute, topic)
        # "How much does it weigh?" is not about the price.
        others = tuple(one for key, one in topics.items() if not definition.is_budget(key))
        return others or tuple(topics.values())

    def _pointers(self, within: range | None = None, own_too: bool = True) -> tuple[Pointer, ...]:
        message, found = self._message, []
        nouns = set(split(message.definition.noun).texts)
        # The "Sigma" of a companion's name points at no item.
        in_a_name = set(named_companions(message, self._part)[0])
        for span in self._spans:
            if span.mentions and _places(span.mentions) <= in_a_name:
                continue
            is_named = any(mention.naming for mention in span.mentions)
            is_own = span.label.role is Role.OWN and not own_too and not is_named
            is_within = within is None or span.start in within
            if is_within and not is_own and (is_named or span.label.role is Role.ITEM):
                found += [
                    pointer
                    for pointer in pointers_in(message, span)
                    if pointer.fit != "unknown" and pointer.said not in nouns
                ]
        return tuple(dict.fromkeys(found))

    def _values(self) -> tuple[Enquiry, ...]:
        senses = (sense for mention in self._mentions for sense in mention.senses[:1])
        products = self._message.definition.product_attributes
        return tuple(topic_of(s) for s in senses if s.kind == "value" and s.attribute in products)


def _places(mentions: list[Mention]) -> set[int]:
    return {at for mention in mentions for at in range(mention.start, mention.end)}
