"""The tagger has not met a shop's own words, so the items' texts correct it before it is read."""

from itertools import islice, pairwise

from domain.advice.answers.buying import is_a_shops_own
from domain.catalogue.definition import WORDS
from domain.catalogue.word_index import Place
from domain.language.meaning.absences import refuse_what_is_avoided
from domain.language.meaning.ages import read_ages
from domain.language.meaning.changes import SURE
from domain.language.meaning.pack_sizes import correct_amounts
from domain.language.meaning.recipients import replaced_by
from domain.language.meaning.requests import SURE_ACT
from domain.language.meaning.shop_senses import MOST_CORRECTED, tells_of_a_need
from domain.language.meaning.wishing import AGAINST, FOR
from domain.language.rules.cues import KIT_CUES
from domain.language.rules.english import (
    BROWSING,
    CHATTER,
    DEFINITE,
    HAVING,
    LEADING_A_DETAIL,
    LIVING,
    NEGATIONS,
    POSSESSIVES,
    SEEKING,
    SOFTENING,
    TURNING_DOWN,
)
from domain.language.rules.mentions import Mention, Sense
from domain.language.rules.shop_cues import (
    BEGINNING_A_REFUSAL,
    EXTREMES,
    IDIOMS,
    NO_THINGS,
    cues_in,
)
from domain.language.rules.text_phrases import MOST_LOOKED_UP, PhraseFinder, TextPhrase
from domain.language.rules.vectors import is_common
from domain.language.tagging.labelling import WISHFUL, Clause, Label, Span
from domain.language.tagging.labels import Act, Role, Side
from domain.language.tagging.message import Message
from domain.text.terms import is_ingredient, stem

SEARCHING = (Act.WISH, Act.SEARCH, Act.RESULTS, Act.MORE, Act.YES, Act.NO)
#: Before any search, a question with one of these acts asks for advice on the thing that it names.
_ADVICE = (Act.PICK, Act.WHICH, Act.FACT, Act.GENERAL, Act.EXTRAS)
_COMPARING = (Act.DIFFER, Act.PICK, Act.WORTH)
#: The tagger gives these acts to wording that it does not know.
UNSPECIFIC = (Act.ASIDE, Act.HELLO, Act.BYE, Act.OK, Act.LATER, Act.SMALL_TALK, Act.NOISE)
#: The tagger may give one of these acts to the bare name of a thing that it does not know.
_MISTAKEN = (Act.TERM, Act.SHOP, Act.BYE, Act.ASIDE, Act.FOREIGN)
_LEAST_SURE_OF_TALK, _LONGEST_THING = 0.9, 4
_PASSED = frozenset({"a", "an", "the", "any", "some", "too", "very", "overly"})


def correct_by_texts(message: Message, finder: PhraseFinder) -> None:
    read_ages(message, finder.search)
    correct_amounts(message, finder.search)
    _read_idioms(message, finder)
    if thing_not_sold(message, finder):
        message.recast(range(len(message.words.texts)), Act.WISH)
    for span in message.spans:
        if span.label.role in (Role.HOME, Role.OWN) and _is_not_theirs(message, span, finder):
            span.label = Label(Role.WANT if span.label.role is Role.HOME else Role.IRRELEVANT)
    for clause in message.clauses[:MOST_CORRECTED]:
        said = " ".join(filter(str.isalnum, message.words.texts[clause.start : clause.end]))
        if said in BROWSING:
            message.recast(range(clause.start, clause.end), Act.SEARCH)
        elif _seeks_something(message, clause, finder):
            _make_a_wish_of(message, clause)
    for clause in message.clauses[:MOST_CORRECTED]:
        if clause.act in (Act.WISH, Act.SEARCH) and _speaks_of_goods(message, clause, finder):
            _take_at_its_word(message, clause)
    refuse_what_is_avoided(message, finder.search)


def _read_idioms(message: Message, finder: PhraseFinder) -> None:
    """Word by word, "can't destroy" would refuse something."""
    found = cues_in(message.words, range(len(message.words.texts)), IDIOMS)
    for places, idiom in islice(found, MOST_CORRECTED):
        word, search = IDIOMS[idiom], finder.search
        is_known = search.knows(word) or search.warnings.about(word).any()
        if is_known and message.clause_at(places.start).act in WISHFUL:
            sense = Sense(WORDS, "value", word, weak=True)
            message.put(Mention(places.start, places.stop, (sense,)), Label(Role.WANT))


def thing_not_sold(message: Message, finder: PhraseFinder) -> TextPhrase | None:
    """A search may open with "mascara" or "angle grinder" and no more, where no item has a word."""
    texts, search = message.words.texts, finder.search
    is_opening = message.search.is_empty and message.asked in (None, message.definition.kind)
    is_bare = 0 < len(texts) <= _LONGEST_THING and not (message.mentions or message.aside)
    is_a_shop = search.has_many_kinds or any(one.act is Act.FOREIGN for one in message.clauses)
    if not (is_a_shop and is_opening and is_bare):
        return None
    start = int(texts[0] in ("a", "an"))
    if any(not word.isalpha() or word in CHATTER for word in texts[start:] or texts):
        return None
    if len(texts) == 1 and (not search.has_many_kinds or stem(texts[0]) in NO_THINGS):
        return None
    is_sought = all(
        one.act is Act.WISH or (one.act in _MISTAKEN and one.probability < _LEAST_SURE_OF_TALK)
        for one in message.clauses
    )
    text = finder.text(start, len(texts))
    phrases = (one for run in finder.runs(range(len(texts)), lambda _: True) for one in run)
    if not is_sought or search.knows(text) or any(one.place for one in phrases):
        return None
    return TextPhrase(start, len(texts), text, Place.NOWHERE)


def is_negated(message: Message, start: int) -> bool:
    """Tells whether a negation stands right before this place, but for an article or "too"."""
    before = message.words.texts[max(0, start - 2) : start]
    return next((word in NEGATIONS for word in reversed(before) if word not in _PASSED), False)


def _is_not_theirs(message: Message, span: Span, finder: PhraseFinder) -> bool:
    """Italy is where a wine is from, unless the clause says that the shopper lives there."""
    said = message.words.texts[span.clause.start : span.clause.end]
    cues = LIVING if span.label.role is Role.HOME else HAVING
    is_possessed = not POSSESSIVES.isdisjoint(
        message.words.texts[max(0, span.start - 2) : span.end]
    )
    is_known = finder.search.knows(finder.text(span.start, span.end))
    return is_known and cues.isdisjoint(said) and not is_possessed


def _seeks_something(message: Message, clause: Clause, finder: PhraseFinder) -> bool:
    """Tells whether a clause plainly asks for products, whatever the tagger took it for."""
    places, texts = range(clause.start, clause.end), message.words.texts[clause.start : clause.end]
    mentions = [one for one in message.mentions if one.start in places]
    if clause.start in message.aside or any(mention.naming for mention in mentions):
        return False
    phrases, is_first = _phrases_in(message, clause, finder), message.search.is_empty
    is_unread = clause.act in (*UNSPECIFIC, Act.FOREIGN)
    is_a_name = "a" not in texts and any(message.lexicon.is_one_name(one.text) for one in phrases)
    if is_a_name and not is_unread and not (is_first and CHATTER.isdisjoint({*texts} - {"please"})):
        return False
    if is_first and _opens_with_a_thing(message, clause, phrases):
        return True
    if clause.act is Act.FOREIGN:
        return _is_in_the_shops_words(message, clause, finder)
    names_a_kind = any(
        one.is_a("value") and one.senses[0].attribute in finder.search.kind_keys for one in mentions
    )
    names_a_thing = names_a_kind or any(one.place >= Place.NAME for one in phrases)
    is_a_need = any(
        one.place >= Place.TAGS or (one.place and not is_common(one.text)) for one in phrases
    )
    if is_a_need and clause.act in UNSPECIFIC and tells_of_a_need(message):
        return True
    if clause.act in UNSPECIFIC and replaced_by([one.text for one in phrases], message):
        return True
    # The tagger may take a bare "no chicken" for a goodbye, which "no worries" is.
    refused = (one for one in phrases if one.place and is_negated(message, one.start))
    if clause.act in UNSPECIFIC and any(
        is_ingredient(one.text) or one.place >= Place.HEAD for one in refused
    ):
        return True
    is_an_extreme = any(cues_in(message.words, places, EXTREMES))
    if names_a_thing and is_first and is_an_extreme and not _tells_of_owning(texts):
        return True
    if any(f" {cue} " in f" {' '.join(texts)} " for cue in SEEKING):
        # "Do you have a shop in Leeds?" is about the shop, unless it may name a kind of product.
        is_about_products = clause.act is not Act.SHOP or bool(message.definition.kind)
        is_open = DEFINITE.isdisjoint(texts) and bool(phrases or mentions) and is_about_products
        return is_open or (names_a_thing and (is_first or "the" not in texts))
    pointers = [s for s in message.spans if s.start in places and s.label.role is Role.ITEM]
    if clause.act in _COMPARING and len(pointers) > 1:
        return False
    is_about_one = bool(DEFINITE.intersection(texts) - {"the"})
    others = CHATTER.intersection(texts) - LEADING_A_DETAIL - {"a", "an", "and", "or", "please"}
    others -= {word for one in phrases for word in one.text.split()}
    if not others and texts[0] in ("a", "an") and clause.act in UNSPECIFIC:
        return bool(message.definition.kind and phrases)  # The shop may lack "a kayak".
    if not others and any(one.place for one in phrases):
        is_known = all(one.place for one in phrases) and "?" not in texts
        return names_a_thing or is_known or (is_first and clause.probability < SURE_ACT)
    is_telling = any(_is_telling(one, is_first) for one in phrases)
    if (names_a_kind or is_telling) and not is_about_one:
        is_told = set(texts).isdisjoint({"?", *KIT_CUES["asking"]})
        is_told &= clause.act in UNSPECIFIC or (is_first and clause.probability < SURE_ACT)
        is_of_a_price = is_first and texts[:2] == ["how", "much"] and clause.act is not Act.SHOP
        if (is_told and not _tells_of_owning(texts)) or is_of_a_price or texts[0] == "any":
            return True
    is_known = names_a_thing or (any(one.place for one in phrases) and not is_about_one)
    return is_known and is_first and clause.act in _ADVICE


def _opens_with_a_thing(message: Message, clause: Clause, phrases: list[TextPhrase]) -> bool:
    """ "A tent, I have a bad back" and "I have arthritis, want a tent" are no small talk."""
    words, finder = message.words, message.finder
    if not (finder and finder.search.has_many_kinds) or "?" in words.texts:
        return False
    kinds = [one.start for one in message.mentions if message.is_a_kind(one)]
    things = [one.start for one in phrases if _is_telling(one, True)]
    starts = (at - (words.at(at - 1) in ("a", "an")) for at in kinds + things)
    is_led = any(not at or words.at(at - 1) in ("want", "need") for at in starts)
    return (
        is_led and clause.act in (*UNSPECIFIC, Act.COMPLAIN, Act.PICK) and len(message.clauses) == 1
    )


def _is_in_the_shops_words(message: Message, clause: Clause, finder: PhraseFinder) -> bool:
    """Names often look foreign. Only words as they were typed count, since "vino" is no vine."""
    texts = message.words.texts
    own = [at for at in range(clause.start, clause.end) if texts[at].isalpha()]
    known = [
        at
        for at in own[:MOST_LOOKED_UP]
        if _has_a_meaning(message.mention_at(at)) or finder.search.knows(texts[at])
    ]
    is_named = any(finder.search.best_place(texts[at]) >= Place.REST_OF_NAME for at in known)
    return 2 * len(known) + is_named > len(own) and any(texts[at] not in CHATTER for at in known)


def _is_telling(phrase: TextPhrase, is_first: bool) -> bool:
    """ "Morning" may be in a name and still be part of a greeting, which "dal" cannot."""
    is_rare = is_first and not is_common(phrase.text)
    return phrase.place >= (Place.NAME if is_rare else Place.HEAD)


def _tells_of_owning(words: list[str]) -> bool:
    return any(word in HAVING and before != "you" for before, word in pairwise(["", *words]))


def _phrases_in(message: Message, clause: Clause, finder: PhraseFinder) -> list[TextPhrase]:
    places = range(clause.start, clause.end)
    runs = finder.runs(places, lambda word: not _has_a_meaning(message.mention_at(word.start)))
    return [phrase for run in runs for phrase in run]


def _speaks_of_goods(message: Message, clause: Clause, finder: PhraseFinder) -> bool:
    if clause.start in message.aside:
        return False
    is_a_shop = is_a_shops_own(message.definition)
    return is_a_shop or any(one.place >= Place.HEAD for one in _phrases_in(message, clause, finder))


def _take_at_its_word(message: Message, clause: Clause) -> None:
    """What a wish names is wanted, unless some word refuses it or softens it."""
    texts = message.words.texts
    said = texts[clause.start : clause.end]
    is_owning = _tells_of_owning(said)
    # The "too" of "not too sweet" and the "any" of "without any oak" soften nothing.
    if any(word in SOFTENING and before not in NEGATIONS for before, word in pairwise(["", *said])):
        return
    for span in (span for span in message.spans if span.clause is clause):
        role, values = span.label.role, [one for one in span.mentions if one.is_a("value")]
        is_a_kind = any(map(message.is_a_kind, values))
        # "Non" refuses only the next word, and another negation may reach far.
        reach = span.end if is_a_kind or not values else _end_of_verdict(message, span)
        around = set(texts[: reach + (not values)]) - {"non"}
        is_doubtful = not (NEGATIONS | TURNING_DOWN).isdisjoint(around)
        if is_doubtful or any(is_negated(message, one.start) for one in values):
            continue
        if role is Role.OWN and not (values or is_owning):
            span.label = Label(Role.IRRELEVANT)  # The laptop in "a bag for my laptop" is a detail.
        elif role is Role.ASK and not any(map(_has_a_meaning, span.mentions)) and "?" not in said:
            span.label = Label(Role.WANT)
        elif role in (Role.IRRELEVANT, Role.WANT) and span.label.side in (Side.MAX, Side.MIN):
            span.label = span.label._replace(role=Role.WANT, probability=1.0, opposite=0.0)
        elif role is Role.IRRELEVANT and values and not is_owning:
            is_firm = is_a_kind or span.start == clause.start
            span.label = Label(Role.WANT if is_firm else Role.PREFER)
        elif role in AGAINST and (is_owning or (span.label.probability >= SURE and not is_a_kind)):
            continue  # No negation is needed to refuse a maker: "Acme is rubbish".
        elif role in (*FOR, *AGAINST) and values:
            role = role if role in FOR else Role.WANT
            span.label = span.label._replace(role=role, probability=1.0, opposite=0.0)


def _end_of_verdict(message: Message, value: Span) -> int:
    """In "white is not for me" the negation is about white. In "white, not oaked" it is not."""
    words, end = message.words, value.clause.end
    for at in range(value.end, end):
        if words.at(at) in BEGINNING_A_REFUSAL and words.at(at - 1) not in KIT_CUES["asking"]:
            rest = words.texts[at + 1 : end]
            return at if any(word.isalnum() and word not in CHATTER for word in rest) else end
    return end


def _has_a_meaning(mention: Mention | None) -> bool:
    return bool(
        mention and (mention.naming or mention.senses or mention.amount or mention.is_absorbed)
    )


def _make_a_wish_of(message: Message, clause: Clause) -> None:
    if clause.act not in SEARCHING:
        message.recast(range(clause.start, clause.end), Act.WISH)
    for span in message.spans:
        is_inside = clause.start <= span.start < clause.end
        is_passed_over = span.label.role is Role.IRRELEVANT and clause.act not in SEARCHING
        is_passed_over &= not any(mention.is_a("name") for mention in span.mentions)
        if is_inside and (span.label.role in (Role.ASK, Role.ITEM) or is_passed_over):
            role = Role.REFUSE if is_negated(message, span.start) else Role.WANT
            span.label = Label(role, side=span.label.side)
