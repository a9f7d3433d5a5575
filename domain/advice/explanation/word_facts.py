"""These sentences say which wished words items have, what is on sale, and what people avoid."""

from typing import Literal

import numpy as np

from domain.advice.explanation.prices import money
from domain.advice.explanation.ruled_out import item_names
from domain.advice.explanation.sold_out import named_but_sold_out
from domain.advice.explanation.variants import specifications
from domain.advice.ranking.safeguards import refused_words
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue import phrasing
from domain.catalogue.criteria import Criterion, Op
from domain.catalogue.definition import THING, WORDS
from domain.catalogue.reductions import ON_SALE, former_prices
from domain.catalogue.same_kind import of_the_same_kind
from domain.catalogue.word_index import Place
from domain.catalogue.word_quotes import ShopQuote, quotes_of, texts_by_place
from domain.catalogue.word_search import WordSearch
from domain.numeric.arrays import to_bits, to_mask
from domain.text.denials import SAFE_FOR, is_denied, sentence_with
from domain.text.terms import is_allergen, sources_of, stem, word_list
from domain.text.wording import listed

MOST_NAMED_BESIDE = 2
_CHECK = "Please check the label"


def shop_quotes(shortlist: Shortlist, item: int, phrase: str) -> list[ShopQuote]:
    """Returns the item's own words for a phrase that finds it, as "Headlamp" for "head torch"."""
    snapshot = shortlist.snapshot
    search, own = snapshot.catalogue.index(WordSearch), specifications(shortlist, item)
    place = search.place_of(phrase, shortlist.row(item))
    texts = list(texts_by_place(snapshot.items[item], own, snapshot.definition))
    # The field that decided the ranking is tried first.
    place = Place.NAME if Place.REST_OF_NAME <= place <= Place.HEAD else place
    texts.sort(key=lambda text: text[0] is not place)
    return quotes_of(search.forms_of(phrase), texts) if place else []


def _quoted(shortlist: Shortlist, item: int, phrase: str) -> str:
    return listed([f"“{one.words}”" for one in shop_quotes(shortlist, item, phrase)])


def _said_free(shortlist: Shortlist, item: int, avoided: str) -> str:
    quotes = shop_quotes(shortlist, item, free := f"{stem(avoided)} free")
    return f"says “{quotes[0].words}”" if len(quotes) == 1 else f"marks it as {free}"


def word_fact(shortlist: Shortlist, item: int, phrase: str) -> tuple[Literal["Yes", "No", ""], str]:
    """Answers "on sale?", "nut free?" or "for age 2?". Silence gets no yes or no."""
    if phrase == ON_SALE:
        return "Yes" if _meets(shortlist, item, "=", phrase) else "No", sale_fact(shortlist, item)
    search, row = shortlist.snapshot.catalogue.index(WordSearch), shortlist.row(item)
    if phrase.startswith(SAFE_FOR):
        return "", _safety(shortlist, item, phrase.removeprefix(SAFE_FOR))
    if stated := search.range_for(phrase):
        if not stated.place[row]:
            return "", "the shop does not say whom it is for"
        has_room = not stated.is_strict[row] and search.next_best(phrase)[row]
        suits = search.place_of(phrase, row) or has_room
        return "Yes" if suits else "No", f"the shop says “{stated.words[row]}”"
    avoided = phrase.removesuffix(" free")
    has_it, text = _contents(shortlist, item, avoided)
    if has_it is None:
        return "", text
    return "Yes" if has_it == (avoided == phrase) else "No", text


def _safety(shortlist: Shortlist, item: int, whom: str) -> str:
    warnings = shortlist.snapshot.catalogue.index(WordSearch).warnings
    if sentences := warnings.sentences([warnings.about(whom)], item):
        return f"the shop warns “{'. '.join(sentences)}”"
    found = (_sentence_with(shortlist, item, word) for word in (whom, *word_list("of_safety")))
    if sentence := next(filter(None, found), ""):
        return f"the shop says “{sentence}”"
    return f"the shop does not say whether it is safe for {whom}. {_CHECK}"


def _sentence_with(shortlist: Shortlist, item: int, phrase: str) -> str:
    return sentence_with(phrase, shortlist.snapshot.items[item].description or "")


def absence(shortlist: Shortlist, item: int, refused: str) -> tuple[Literal["+", "~", "-"], str]:
    """Says why an item passes a refusal. Silence must not read as a promise."""
    search, row = shortlist.snapshot.catalogue.index(WordSearch), shortlist.row(item)
    if search.lacks_a_list_for(refused)[row]:
        return "-", f"Not known to be free of “{refused}”"
    if search.says_free_of(refused)[row]:
        return "+", f"The shop {_said_free(shortlist, item, refused)}"
    if search.is_listed(refused):
        return "+", f"Its allergens are listed, without “{refused}”"
    if search.place_of(refused, row):
        return "+", f"Another variant is the one with “{refused}”"
    if sentence := _sentence_with(shortlist, item, refused):
        return "+" if is_denied(refused, sentence) else "~", f"The shop says “{sentence}”"
    return "~", f"Its text does not mention “{refused}”"


def sale_fact(shortlist: Shortlist, item: int) -> str:
    if former := shortlist.snapshot.catalogue.index(former_prices).item(shortlist.row(item)):
        return f"reduced from {money(shortlist, former)}"
    return "in the sale" if _meets(shortlist, item, "=", ON_SALE) else "not reduced"


def how_many_fit(shortlist: Shortlist) -> str:
    """The items that lack wished words are counted apart from those that fit."""
    rest = shortlist.lacking_words.bit_count()
    count = (shortlist.bits & ~shortlist.lacking_words).bit_count()
    fitting = f"{shortlist.snapshot.count(count)} {'fits' if count == 1 else 'fit'}"
    unsaid = shortlist.words.said_by_none(shortlist.bits) if count else []
    subject = "it does not say" if count == 1 else "none says"
    quoted = [f"“{phrase}”" for phrase in unsaid]
    fitting += f", but {subject} {listed(quoted, 'or')}." if unsaid else "."
    fitting = f"{named_but_sold_out(shortlist, unsaid)} {fitting}".lstrip()
    more = f" {rest:,} more {'has' if rest == 1 else 'have'} fewer of your words."
    return fitting + more * bool(rest) + _said_in_the_same_category(shortlist, unsaid)


def _said_in_the_same_category(shortlist: Shortlist, unsaid: list[str]) -> str:
    """Names what has the words that the list lacks, and misses only by what it is called."""
    if not unsaid:
        return ""
    catalogue, words = shortlist.snapshot.catalogue, shortlist.words
    others = to_bits(of_the_same_kind(catalogue, to_mask(shortlist.bits, catalogue.size)))
    others &= catalogue.available & shortlist.offers.suitable & ~words.contradicting
    for must, admitted in zip(shortlist.musts, shortlist.admitted, strict=True):
        others &= -1 if _names_the_thing(must, catalogue.index(WordSearch)) else admitted
    for phrase in unsaid:
        others &= words.saying(phrase)
    items = np.flatnonzero(to_mask(others, catalogue.size))[:MOST_NAMED_BESIDE].tolist()
    if not items:
        return ""
    names = item_names(shortlist.snapshot, items, "and")
    quoted = listed([f"“{phrase}”" for phrase in unsaid])
    is_literal = all(_quoted(shortlist, i, one) == f"“{one}”" for i in items for one in unsaid)
    verbs = ("says", "say") if is_literal else ("matches", "match")
    return f" In the same category, {names} {verbs[len(items) > 1]} {quoted}."


def _names_the_thing(must: Criterion, search: WordSearch) -> bool:
    phrase = str(must.values[0])
    is_a_word = must.attribute in (THING, WORDS) and must.op == "="
    return is_a_word and not any(map(str.isdigit, phrase)) and search.is_a_thing(phrase)


def kept_off_by_words(shortlist: Shortlist, item: int) -> str:
    """Says how the wished words keep an item off the list, to follow its name, or returns ""."""
    if against := shortlist.words.contradicted_by(1 << item):
        return f"goes against {listed(against)}, by the shop's own words"
    is_left_off = (shortlist.lacking_words & ~shortlist.bits) >> item & 1
    return listed(shortlist.words.shortfalls(item)) if is_left_off else ""


def grave_warnings(shortlist: Shortlist, item: int) -> list[str]:
    """A short card leaves out reasons, and must still have these."""
    quoted = []
    if shortlist.words.warned >> item & 1:
        warnings = shortlist.snapshot.catalogue.index(WordSearch).warnings
        sentences = warnings.sentences(shortlist.words.warnings.values(), item)
        quoted = [f"The shop warns: “{one}”" for one in sentences]
    return quoted + _unknown_allergens(shortlist, item)


def _unknown_allergens(shortlist: Shortlist, item: int) -> list[str]:
    if not (refused := refused_words(shortlist)):
        return []
    search, row = shortlist.snapshot.catalogue.index(WordSearch), shortlist.row(item)
    unlisted = [f"“{one}”" for one in refused if search.lacks_a_list_for(one)[row]]
    warning = "Its allergens are not listed, so it may have {}. Please ask the shop"
    return [warning.format(listed(unlisted, "or"))] if unlisted else []


def _contents(shortlist: Shortlist, item: int, avoided: str) -> tuple[bool | None, str]:
    search, row = shortlist.snapshot.catalogue.index(WordSearch), shortlist.row(item)
    own, attributes = (
        specifications(shortlist, item),
        shortlist.snapshot.definition.shown_attributes,
    )
    lists = [phrasing.fact(attributes[key], own[key]) for key in search.allergen_keys if key in own]
    if not _meets(shortlist, item, "!=", avoided):
        found = next(
            (w for w in (avoided, *sources_of(avoided)) if search.place_of(w, row)), avoided
        )
        is_listed = any(stem(found) in text.casefold() for text in lists)
        mentioned = f"the shop mentions {_quoted(shortlist, item, found) or found}"
        return True, "; ".join(lists) if is_listed else mentioned
    if search.says_free_of(avoided)[row]:
        return False, f"the shop {_said_free(shortlist, item, avoided)}. {_CHECK}"
    if search.lacks_a_list_for(avoided)[row]:
        return None, f"its allergens are not listed. {_CHECK}"
    if lists and is_allergen(avoided):
        return False, f"{'; '.join(lists)}. {_CHECK}"
    if sentence := _sentence_with(shortlist, item, avoided):
        return False if is_denied(
            avoided, sentence
        ) else None, f"the shop says “{sentence}”. {_CHECK}"
    return None, f"the shop does not mention “{avoided}”. {_CHECK}"


def _meets(shortlist: Shortlist, item: int, op: Op, phrase: str) -> bool:
    criterion = Criterion(WORDS, op, (phrase,))
    return bool(shortlist.column(WORDS).satisfies(criterion, slice(item, item + 1))[0])
