"""Each term of an item's utility becomes one claim, which also says what it rests on."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from domain.advice.explanation import choices, own_stars
from domain.advice.explanation.essentials import lacked_by_item
from domain.advice.explanation.evidence import (
    SPECIFICATIONS,
    feature_fact,
    mode_facts,
    offered_mode,
    vote_basis,
    weaknesses,
)
from domain.advice.explanation.peers import (
    expectation,
    expectation_basis,
    peer_filter_claim,
    peers_topic,
)
from domain.advice.explanation.prices import total_line
from domain.advice.explanation.word_facts import absence, grave_warnings, sale_fact, shop_quotes
from domain.advice.kits.offers import is_spending_limit
from domain.advice.kits.parts import companion_of
from domain.advice.ranking.method import Method
from domain.advice.ranking.ranking import Ranking, Term
from domain.advice.ranking.safeguard import Safeguard
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import phrasing
from domain.catalogue.criteria import Criterion, can_be_must
from domain.catalogue.definition import LIST_MARK, WORDS
from domain.catalogue.reductions import ON_SALE
from domain.catalogue.refusals import as_refused_words
from domain.catalogue.suitability import Suitability
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch
from domain.learning.snapshot import Snapshot
from domain.search.descriptions import describe, describe_as_typed
from domain.text import wording
from domain.text.bounds import bounds_in
from domain.text.stated_ranges import words_suiting
from domain.text.wording import counted, percent

Tone = Literal["+", "~", "-"]
GOOD_FIT, FAIR_FIT = 0.7, 0.45
_ITS_WORDS = "from the shop's own words"
_FOUND_IN = {
    Place.NOWHERE: "Nothing that I know of it says {}",
    Place.DESCRIPTION: "Its description says {}",
    Place.TAGS: "It is tagged {}",
    Place.SPECIFICATIONS: "Its specifications say {}",
    Place.REST_OF_NAME: "Its name says {}",
    Place.NAME: "Its name says {}",
    Place.KIND: "It is listed under {}",
}


class Claim(NamedTuple):
    """A claim is one statement about an item, with its tone and its basis."""

    tone: Tone
    text: str
    basis: str
    #: This is the number that went into the ranking.
    fit: float
    #: A distinctive claim tells apart items that all meet the musts.
    is_distinctive: bool = True

    def __str__(self) -> str:
        return f"{self.text} ({self.basis})"


def claims(ranking: Ranking, item: int) -> list[Claim]:
    """Returns a claim for each of the ranking's terms, in their order."""
    return [claim(ranking, term, item) for term in _terms_for(ranking, item)]


def _terms_for(ranking: Ranking, item: int) -> list[Term]:
    """The item that the shopper keeps is not compared with itself."""
    is_kept = item == ranking.shortlist.offers.renewed
    return [
        term
        for term in ranking.terms
        if not (is_kept and isinstance(term.source, Safeguard) and term.source.is_a_comparison)
    ]


def telling_claims(ranking: Ranking, item: int) -> list[Claim]:
    """Leaves out the routine checks that the item passes, since they say nothing about it."""
    return [
        claim(ranking, term, item)
        for term in _terms_for(ranking, item)
        if not (isinstance(term.source, Safeguard) and term.source.is_routine and term.fit[item])
    ]


def claim(ranking: Ranking, term: Term, item: int) -> Claim:
    snapshot, shortlist = ranking.snapshot, ranking.shortlist
    fit = term.fit.item(item)
    if isinstance(term.source, Safeguard):
        text = term.source.passed if fit else term.source.failed
        if term.source.kind == "essentials" and not fit:
            text += f": {lacked_by_item(shortlist, item)}"
        return Claim("+" if fit else "-", text, SPECIFICATIONS, fit, is_distinctive=not fit)
    if term.source == "like":
        text = f"{topic(ranking, term)}: {percent(fit)} alike"
        return Claim(_tone(fit), text, SPECIFICATIONS, fit)
    if term.source == "all_round":
        return _all_round_claim(shortlist, item, fit)
    if term.source == "peers":
        return _peers_claim(shortlist, item, fit)
    if term.source == "own":
        return Claim(*own_stars.claim_fields(snapshot, item, fit))
    if term.source == "choices":
        return _choices_claim(shortlist, item, fit)
    if term.source.attribute in snapshot.definition.word_attributes:
        return _word_claim(shortlist, term.source, item, fit)
    if term.source.attribute not in snapshot.knowledge:
        return _product_attribute_claim(shortlist, term.source, item, fit)
    if shortlist.method is Method.DEFAULT:
        return _user_attribute_claim(shortlist, term.source, item, fit)
    if shortlist.method is Method.PEERS:
        return _mode_claim(snapshot, term.source, fit, has_mode=term.weight > 0)
    return _published_claim(snapshot, term.source, item, fit)


def topic(ranking: Ranking, term: Term) -> str:
    """Returns the heading under which a term is shown."""
    definition = ranking.snapshot.definition
    if isinstance(term.source, Safeguard):
        return term.source.passed
    if term.source == "like":
        assert ranking.shortlist.like is not None
        return f"Like the {ranking.snapshot.items[ranking.shortlist.like].name}"
    if term.source == "all_round":
        assert definition.all_round
        return definition.all_round.label
    if term.source == "peers":
        return peers_topic(ranking.shortlist)
    if term.source == "own":
        return own_stars.TOPIC
    if term.source == "choices":
        return choices.TOPIC
    return describe_as_typed(term.source, ranking.shortlist.search.wishes, definition)


def caveats(ranking: Ranking, item: int) -> list[str]:
    """Returns this item's warnings: the shop's own, on allergens, and those of wished modes."""
    modes = wished_modes(ranking, item)
    of_modes = [text for _, mode in modes for text, applies in mode.caveats if applies[item]]
    return grave_warnings(ranking.shortlist, item) + of_modes


def shortcomings(ranking: Ranking, item: int, most: int = 3) -> list[Claim]:
    """Returns the features that the item lacks for the wished modes, each with why it matters."""
    found: dict[str, Claim] = {}
    for criterion, mode in wished_modes(ranking, item):
        for match in weaknesses(mode, item):
            fact = feature_fact(match, item, ranking.shortlist)
            use, why = describe(criterion, ranking.snapshot.definition), match.feature.why
            text = f"{wording.sentence_start(fact)}, which matters for {use}"
            text += f": {wording.mid_sentence(why).rstrip('.')}" if why else ""
            lack = Claim("-", text, SPECIFICATIONS, float(match.similarity[item]))
            found.setdefault(fact, lack)
    return list(found.values())[:most]


def wished_modes(ranking: Ranking, item: int) -> Iterator[tuple[Criterion, Suitability]]:
    for criterion in ranking.shortlist.criteria:
        knowledge = ranking.snapshot.knowledge.get(criterion.attribute)
        if (
            knowledge
            and criterion.op != "!="
            and (mode := offered_mode(ranking.shortlist, criterion, item))
        ):
            yield criterion, mode


def _tone(fit: float) -> Tone:
    return "+" if fit >= GOOD_FIT else "~" if fit >= FAIR_FIT else "-"


def _all_round_claim(shortlist: Shortlist, item: int, fit: float) -> Claim:
    snapshot, mode = shortlist.snapshot, shortlist.all_round()
    assert mode
    assert snapshot.definition.all_round
    text = f"{snapshot.definition.all_round.label} {percent(fit)}"
    facts = mode_facts(mode, item, shortlist)
    return Claim(_tone(fit), f"{text}: {facts}" if facts else text, SPECIFICATIONS, fit, False)


def _user_attribute_claim(
    shortlist: Shortlist, criterion: Criterion, item: int, fit: float
) -> Claim:
    snapshot = shortlist.snapshot
    knowledge = snapshot.knowledge[criterion.attribute]
    mode = offered_mode(shortlist, criterion, item)
    heading = describe(criterion, snapshot.definition)
    basis = vote_basis(knowledge, criterion, item, has_mode=mode is not None)
    if basis is None:
        return Claim("~", f"{heading}: not known yet", "no votes, and no specification tells", fit)
    facts = ""
    if mode and criterion.op != "!=":
        facts = mode_facts(mode, item, shortlist)
    text = f"{heading} {percent(fit)}"
    return Claim(_tone(fit), f"{text}: {facts}" if facts else text, basis, fit)


def _peers_claim(shortlist: Shortlist, item: int, fit: float) -> Claim:
    if shortlist.method is Method.PEERS:
        return Claim("+" if fit else "~", *peer_filter_claim(shortlist, item), fit)
    return Claim(_tone(fit), expectation(shortlist, fit), expectation_basis(shortlist, item), fit)


def _choices_claim(shortlist: Shortlist, item: int, fit: float) -> Claim:
    """Takes sides as far below one half as above it, because an average item fits by one half."""
    way = 1 if fit >= GOOD_FIT else -1 if fit <= 1 - GOOD_FIT else 0
    tone: Tone = "+" if way > 0 else "-" if way else "~"
    text = choices.verdict(shortlist, item, way)
    return Claim(tone, text, choices.basis(shortlist), fit, is_distinctive=bool(way))


def _mode_claim(snapshot: Snapshot, criterion: Criterion, fit: float, has_mode: bool) -> Claim:
    heading = describe(criterion, snapshot.definition)
    if not has_mode:
        return Claim("~", f"{heading}: not used", "no specifications stand for it", fit)
    return Claim(_tone(fit), f"{heading} {percent(fit)}", SPECIFICATIONS, fit)


def _published_claim(snapshot: Snapshot, criterion: Criterion, item: int, fit: float) -> Claim:
    knowledge = snapshot.knowledge[criterion.attribute]
    values = knowledge.accepted(criterion, as_minimum=False)
    votes = int(knowledge.tally.count[values, item].sum())
    people = int(knowledge.tally.people[item])
    asked = counted(people, "person", "people")
    basis = f"{counted(votes, 'vote')} among {asked} asked" if people else "no votes yet"
    text = f"{describe(criterion, snapshot.definition)} {percent(fit)}"
    return Claim(_tone(fit), text, basis, fit)


def _word_claim(shortlist: Shortlist, criterion: Criterion, item: int, fit: float) -> Claim:
    search, row = shortlist.snapshot.catalogue.index(WordSearch), shortlist.row(item)
    place, phrase = max((search.place_of(str(one), row), str(one)) for one in criterion.values)
    is_met = shortlist.column(criterion.attribute).satisfies(criterion, slice(item, item + 1))[0]
    is_wanted = criterion.op == "="
    if not is_wanted and is_met and criterion.attribute == WORDS:
        reasons = [absence(shortlist, item, str(one)) for one in criterion.values]
        least, _ = min(reasons, key=lambda reason: "-~+".index(reason[0]))
        text = ". ".join(dict.fromkeys(text for _, text in reasons))
        return Claim(least, text, _ITS_WORDS, fit, least != "+" or not criterion.must)
    if is_wanted and not place and shortlist.words.warns_about(phrase, 1 << item):
        return Claim("-", f"Its description warns about “{phrase}”", _ITS_WORDS, fit)
    if not is_wanted and is_met:
        text = describe(criterion._replace(values=(phrase,)), shortlist.snapshot.definition)
        return Claim("+", text, _ITS_WORDS, fit, is_distinctive=not criterion.must)
    tone: Tone = "-" if not is_wanted else "+" if is_met else "~" if place or fit else "-"
    if is_wanted and not place:
        next_best = ((search.place_of(other, row), other) for other in words_suiting(phrase))
        place, found = next((one for one in next_best if one[0]), (place, phrase))
    else:
        found = phrase
    if (stated := search.range_for(phrase)) and stated.place[row]:
        text = _FOUND_IN[Place(stated.place[row])].format(f"“{stated.words[row]}”")
    elif place:
        quotes = shop_quotes(shortlist, item, found)
        said = (_FOUND_IN[one.place].format(f"“{one.words}”") for one in quotes)
        text = ". ".join(said) or f"It matches your “{phrase}”"
    else:
        text = _FOUND_IN[place].format(f"“{phrase}”")
    if place and bounds_in(phrase):
        text = f"It states an amount of {phrase}"
    if phrase == ON_SALE:
        text = wording.sentence_start(sale_fact(shortlist, item))
    return Claim(tone, text, _ITS_WORDS, fit, is_distinctive=not (is_met and criterion.must))


def _product_attribute_claim(
    shortlist: Shortlist, criterion: Criterion, item: int, fit: float
) -> Claim:
    snapshot = shortlist.snapshot
    column = shortlist.column(criterion.attribute)
    words = as_refused_words(criterion, snapshot.definition)
    if words and not shortlist.admits(words) >> item & 1 and fit:
        return _word_claim(shortlist, words, item, fit)
    attribute, value = column.attribute, column.at(item)
    if attribute.multiple and criterion.op == "=":  # Of a long list, only what is wished matters.
        value = (
            LIST_MARK.join(v for v in attribute.split(str(value)) if v in criterion.values) or value
        )
    wish = describe_as_typed(criterion, shortlist.search.wishes, snapshot.definition)
    is_price = snapshot.definition.is_budget(attribute.key)
    fact = total_line(shortlist, item) if is_price else phrasing.fact(attribute, value)
    fact += snapshot.catalogue.mark(item, attribute.key)
    is_met = column.satisfies(criterion, slice(item, item + 1))[0]
    is_supplied = snapshot.definition.is_supplied(attribute.key) and snapshot.partner
    if is_supplied and not is_met and shortlist.left_to_their_own(criterion)[item]:
        assert snapshot.partner
        noun = snapshot.partner.catalogue.definition.noun
        return Claim("~", f"{wish}: that is up to your own {noun}", SPECIFICATIONS, fit, False)
    if value is None:
        return Claim(
            "~", f"{wish}: {phrasing.fact(attribute, None)}", "not in its specifications", fit
        )
    if not can_be_must(attribute, criterion.op):
        return Claim(_tone(fit), f"{wish}: {fact}", SPECIFICATIONS, fit)
    if is_met and (noun := _companion_lacking(shortlist, criterion, item)):
        text = f"{wording.sentence_start(fact)}, but its {noun} is not"
        return Claim("~", text, SPECIFICATIONS, fit)
    if is_met:
        says_it_all = criterion.op == "=" and len(criterion.values) == 1
        text = wording.sentence_start(fact) if says_it_all else f"{wish}: {fact}"
        return Claim("+", text, SPECIFICATIONS, fit, is_distinctive=not criterion.must)
    if is_spending_limit(criterion, snapshot):
        return Claim("-", f"Over the budget: {fact}", SPECIFICATIONS, fit)
    if attribute.type == "boolean":
        return Claim("-", wording.sentence_start(fact), SPECIFICATIONS, fit)
    return Claim("-", f"Misses “{wish}”: {fact}", SPECIFICATIONS, fit)


def _companion_lacking(shortlist: Shortlist, wish: Criterion, item: int) -> str:
    """Returns the word for the kit's companion, if that lacks a feature which both parts need."""
    kits, companion = shortlist.offers.kits, companion_of(shortlist.offers, item)
    if not (kits and wish.value is True and wish.attribute in kits.pairings.rules.shared):
        return ""
    companions = kits.pairings.companions
    column = companions.columns.get(wish.attribute)
    is_lacking = column and companion is not None and column.at(companion) is False
    return companions.definition.noun if is_lacking else ""
