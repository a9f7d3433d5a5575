"""This module reads the questions that only a shop's advisor gets, which the tagger has not met."""

from itertools import pairwise

from domain.advice.answers.buying import is_a_shops_own
from domain.advice.answers.topics import Enquiry
from domain.catalogue.definition import WORDS
from domain.catalogue.items import Catalogue
from domain.catalogue.reductions import ON_SALE
from domain.catalogue.word_index import Place
from domain.language.meaning.absences import avoidances, says_more
from domain.language.meaning.headcounts import numbers_in
from domain.language.meaning.references import pointers_in
from domain.language.meaning.sale_wishes import sale_cues
from domain.language.meaning.shop_senses import MOST_CORRECTED
from domain.language.reading import Pointer, Request
from domain.language.rules.cues import KIT_CUES
from domain.language.rules.english import CHATTER, OPEN_QUESTION_WORDS, PLURAL_PRONOUNS, SEEKING
from domain.language.rules.mentions import Mention
from domain.language.rules.shop_cues import (
    CONTAINING,
    HOLDING,
    ITEM_PRONOUNS,
    LIFE_STAGES,
    MATTERS,
    SAFE,
    STOCK_CUES,
    cues_in,
)
from domain.language.tagging.labelling import Clause, Label, Span
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.text.denials import SAFE_FOR
from domain.text.terms import is_avoided, is_ingredient, rivalries_of, stem
from domain.text.wording import listed

_LINKS_TRIED = 1_000
_OPENINGS = frozenset({"and", "so", "ok", "but", ",", "-"})


def shop_requests(message: Message) -> tuple[Request, ...]:
    """Returns a request for each such question, and keeps it from being read again."""
    requests = []
    for clause in message.clauses[:MOST_CORRECTED]:
        if clause.start in message.aside:
            continue
        if request := _about_an_item(message, clause) or _about_the_shop(message, clause):
            requests.append(request)
            if request.note and _also_seeks(message, clause):
                _pass_over_matters(message, clause)
            else:
                message.set_aside(range(clause.start, clause.end))
    return tuple(dict.fromkeys(requests))


def _about_an_item(message: Message, clause: Clause) -> Request | None:
    """Reads "is it nut free?", "does the pie contain milk?" and "is it on sale?"."""
    places, words = range(clause.start, clause.end), message.words
    first = _first_word(message, clause)
    if first not in (*KIT_CUES["asking"], "any") or first in (*OPEN_QUESTION_WORDS, "which", "why"):
        return None
    lacking = [one for one in avoidances(words) if one.places.start in places]
    asked = {one.places.start: f"{stem(one.avoided)} free" for one in lacking}
    for at in places if not CONTAINING.isdisjoint(words.texts[clause.start : clause.end]) else ():
        if at not in asked and _may_be_contained(message, at):
            asked[at] = words.at(at)
    asked = {at: phrase for at, phrase in asked.items() if not says_more(message, at)}
    asked |= {cue.start: ON_SALE for cue in sale_cues(message, places)}
    phrases = list(asked.values())
    if not phrases and not SAFE.isdisjoint(words.texts[clause.start : clause.end]):
        phrases = [SAFE_FOR + word for word in _safe_for(message, places)]
        phrases += [f"{stem(word)} free" for word in _avoided_so_far(message)]
    if not phrases or not (pointers := _pointers(message, clause)):
        return None
    return Request(Act.FACT, pointers, tuple(Enquiry(WORDS, one) for one in dict.fromkeys(phrases)))


def _may_be_contained(message: Message, at: int) -> bool:
    word, before = message.words.at(at), message.words.at(at - 1)
    is_in_it = message.words.texts[at + 1 : at + 3] in (["in", "it"], ["in", "them"])
    if (before in HOLDING or is_in_it) and word.isalpha() and word not in CHATTER:
        return True
    # "In cream" asks about a colour.
    is_food = is_avoided(word) or (is_ingredient(word) and before != "in")
    return is_food and not _is_of_a_name(message, at)


def _safe_for(message: Message, places: range) -> list[str]:
    """Returns "puppies" for "safe for puppies". An age is answered by the items' ranges instead."""
    texts, finder = message.words.texts[places.start : places.stop], message.finder
    has_an_age = any(
        one.amount and message.words.at(one.start) != "one" for one in numbers_in(message)
    )
    if not finder or "for" not in texts or has_an_age or not LIFE_STAGES.keys().isdisjoint(texts):
        return []
    after = range(places.start + texts.index("for"), places.stop)
    # A column may have answered for the animal already.
    unread = (message.words.at(at) for at in after if not _is_answered(message.mention_at(at)))
    words = (one for one in unread if one.isalpha() and one not in CHATTER)
    warnings = finder.search.warnings
    return [word for word in words if rivalries_of(word) or warnings.about(word).any()]


def _is_answered(mention: Mention | None) -> bool:
    if not mention:
        return False
    return mention.is_absorbed or any(
        isinstance(sense.value, bool) and not sense.weak for sense in mention.senses
    )


def _avoided_so_far(message: Message) -> list[str]:
    refused = (str(w.value) for w in message.search.wishes if (w.attribute, w.op) == (WORDS, "!="))
    return [*(one.avoided for one in avoidances(message.words)), *filter(is_ingredient, refused)]


def _first_word(message: Message, clause: Clause) -> str:
    words = message.words.texts[clause.start : clause.end]
    return next((word for word in words if word not in _OPENINGS), "")


def _is_of_a_name(message: Message, at: int) -> bool:
    span, mention = message.span_at(at), message.mention_at(at)
    return bool((mention and mention.naming) or (span and span.label.role is Role.ITEM))


def _pointers(message: Message, clause: Clause) -> tuple[Pointer, ...]:
    """Returns nothing for "do you have a cake that is nut free?", which is a search."""
    words = message.words.texts[clause.start : clause.end]
    spans = [span for span in message.spans if clause.start <= span.start < clause.end]
    found = (one for span in filter(_is_an_item, spans) for one in pointers_in(message, span))
    if named := tuple(one for one in found if one.named or one.places):
        return named
    opening = words.index(_first_word(message, clause))
    subjects = words[opening + 1 : opening + 2]
    subjects += [word for before, word in pairwise(words) if before == "in"]
    pronoun = next((word for word in subjects if word in ITEM_PRONOUNS), None)
    return (Pointer(is_plural=pronoun in PLURAL_PRONOUNS),) if pronoun else ()


def _is_an_item(span: Span) -> bool:
    return span.label.role is Role.ITEM or any(mention.naming for mention in span.mentions)


def _about_the_shop(message: Message, clause: Clause) -> Request | None:
    """Delivery and the like are the shop's to answer, unless its file has a column for them."""
    places, words = range(clause.start, clause.end), message.words
    is_asked = _first_word(message, clause) in (*KIT_CUES["asking"], "when", "where", "wheres")
    is_asked |= "?" in words.texts[clause.end - 1 : clause.end + 1] or clause.act is Act.SHOP
    if not (is_asked and is_a_shops_own(message.definition)):
        return None
    names_a_kind = any(message.is_a_kind(one) for one in message.mentions)
    if any(cues_in(words, places, STOCK_CUES)) and not names_a_kind:
        return Request(Act.SHOP, _pointers(message, clause))
    raised = [
        MATTERS[phrase]
        for cue, phrase in cues_in(words, places, MATTERS)
        if not any(map(message.mention_at, cue)) and not _is_a_product(message, phrase)
    ]
    if not raised:
        return None
    host = message.catalogue.index(_shops_host)
    where = f"Please see {host}, or ask the shop." if host else "Please ask the shop."
    matters = listed(list(dict.fromkeys(raised)), "or")
    return Request(
        Act.GENERAL, note=f"I know the products, but have no details of {matters}. {where}"
    )


def _also_seeks(message: Message, clause: Clause) -> bool:
    """ "Do you have dog food with free delivery?" is a search too."""
    places = range(clause.start, clause.end)
    if not (message.finder and any(cues_in(message.words, places, SEEKING))):
        return False
    return any(one.place >= Place.HEAD for run in message.finder.runs(places, bool) for one in run)


def _pass_over_matters(message: Message, clause: Clause) -> None:
    for cue, _ in cues_in(message.words, range(clause.start, clause.end), MATTERS):
        start = cue.start - (message.words.at(cue.start - 1) == "free")
        message.put(Mention(start, cue.stop, is_absorbed=True), Label(Role.IRRELEVANT))


def _is_a_product(message: Message, phrase: str) -> bool:
    """A toy shop sells ships, and a stationer shipping labels."""
    return bool(message.finder and message.finder.search.best_place(phrase) >= Place.REST_OF_NAME)


def _shops_host(catalogue: Catalogue) -> str | None:
    """Returns the host that the products' links lead to, if there is one."""
    links = [
        catalogue.definition.link_template,
        *(item.link for item in catalogue.items[:_LINKS_TRIED]),
    ]
    hosts = {link.split("/", 3)[2].partition("?")[0] for link in links if link and "//" in link}
    return hosts.pop() if len(hosts) == 1 else None
