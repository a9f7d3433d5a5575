"""The words by which a shop names its things outrank what the rules took them for.

A mention keeps its sense as an attribute or a value only if the catalogue bears that sense out.
Otherwise its words are searched for in the items' texts.
"""

import numpy as np

from domain.catalogue.variants import VariantTable, rows_known
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch, rows_meeting
from domain.language.meaning.wishing import AGAINST
from domain.language.rules.cues import is_a_question
from domain.language.rules.english import CHATTER, DEGREES, NEGATIONS, POSSESSIVES
from domain.language.rules.mentions import Mention
from domain.language.rules.shop_cues import MAKERS
from domain.language.rules.text_phrases import PhraseFinder
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.numeric.arrays import Mask
from domain.text.terms import stem, terms_of, word_list

_LONGEST_DETAIL = 5
_MOST_WORDS_LOOKED_UP = 12
_ABOUT_ATTRIBUTES = (Act.FACT, Act.WHICH, Act.TERM, Act.DIFFER)


def is_a_shop_word(message: Message, mention: Mention, finder: PhraseFinder) -> bool:
    search, sense = finder.search, mention.senses[0]
    own = finder.text(mention.start, mention.end)
    if sense.everyday and search.has_many_kinds and search.ends_names(own):
        return True  # In a shop that sells cables, a cable is no wish about cordless things.
    if sense.kind == "name":
        return _outranks_a_label(message, mention, finder)
    if sense.kind == "value" and sense.attribute in search.kind_keys:
        if _is_refused_in_part(message, mention, finder):
            return True
        is_the_kind = sense.attribute == message.definition.kind
        is_a_guess = is_the_kind and (sense.weak or _qualifies_the_next(message, mention, finder))
        if is_a_guess or _is_a_detail(message, mention, finder, ("for", "with", "that")):
            return search.knows(own)
    if sense.kind == "value" and sense.attribute in search.allergen_keys:
        # "Milk chocolate" says which chocolate, and is no wish for an allergen.
        span = message.span_at(mention.start)
        is_refused = bool(span and span.label.role in AGAINST)
        if not is_refused and _is_a_thing(message, mention.end, finder):
            return True
    # A case for a Samsung need not be made by Samsung.
    is_a_maker = sense.kind == "value" and sense.attribute in MAKERS
    if is_a_maker and search.has_many_kinds and _is_a_detail(message, mention, finder, ("for",)):
        return True
    return _outranks_a_value(message, mention, finder)


def rows_named(message: Message, search: WordSearch, but_for: range = range(0)) -> Mask:
    """Returns the rows of the things that the message names, or all rows if it names none."""
    others = (word for at, word in enumerate(message.words.texts) if at not in but_for)
    words = [word for word in others if word.isalpha() and word not in CHATTER]
    rows = np.zeros(len(message.catalogue.index(VariantTable).items), bool)
    for word in words[:_MOST_WORDS_LOOKED_UP]:
        rows |= search.hits(word).place >= Place.HEAD
    return rows if rows.any() else ~rows


def _outranks_a_label(message: Message, name: Mention, finder: PhraseFinder) -> bool:
    """ "Paper" and "weighted" are the shop's words before they stand for Paper weight."""
    search, words, own = finder.search, message.words, finder.text(name.start, name.end)
    is_a_form = not message.lexicon.phrases.longest(words, name.start)[1]
    if is_a_form and search.ends_names(own):
        return True  # A grinder only resembles the attribute Grind.
    attribute = message.definition.product_attributes.get(name.senses[0].attribute)
    if not attribute or message.definition.is_budget(attribute.key):
        return False
    pairs = [
        finder.text(min(at, name.start), max(at + 1, name.end))
        for at in (name.start - 1, name.end)
        if words.at(at).isalpha() and words.at(at) not in CHATTER and words.at(at) not in DEGREES
    ]
    if any(search.best_place(pair) is Place.KIND for pair in pairs if pair.startswith(own)):
        return True
    if not search.has_many_kinds:
        return False
    is_whole = not is_a_form and not set(terms_of(own)) < set(terms_of(attribute.label))
    if not is_whole and search.is_what_items_are(own):
        return True
    if _is_given_a_value(message, name):
        return False
    if any(map(search.knows, pairs)):
        return True
    least = Place.NAME if is_whole else Place.REST_OF_NAME
    return search.best_place(own) >= least and not _is_asked_about(message, name)


def _is_asked_about(message: Message, name: Mention) -> bool:
    """The tagger takes any bare label for a question, even before there are items to ask about."""
    clause = message.clause_at(name.start)
    is_worded_so = is_a_question(message.words, range(clause.start, clause.end))
    return clause.act in _ABOUT_ATTRIBUTES and (is_worded_so or not message.search.is_empty)


def _is_given_a_value(message: Message, name: Mention) -> bool:
    """Tells whether a value, an amount or a degree stands beside it, or any value would do."""
    span, key = message.span_at(name.start), name.senses[0].attribute
    if span and span.label.role in (Role.DROP, Role.ACCEPT):
        return True
    return message.words.at(name.start - 1) in DEGREES or any(
        (other.amount and not any(unit.currency for unit in other.amount.units))
        or any(sense.attribute == key for sense in other.senses)
        for other in message.neighbours(name)
    )


def _is_refused_in_part(message: Message, kind: Mention, finder: PhraseFinder) -> bool:
    """ "No olive oil" leaves the other oils."""
    words, start = message.words, kind.start - 1
    is_qualified = words.at(start) not in CHATTER and not message.mention_at(start)
    is_refused = words.at(start - 1) in NEGATIONS - {"non"}
    return is_qualified and is_refused and finder.search.knows(finder.text(start, kind.end))


def _qualifies_the_next(message: Message, kind: Mention, finder: PhraseFinder) -> bool:
    """ "Boot wax" seeks no boots. "A science kit" is still science, unless some kit says so."""
    search, following = finder.search, message.words.at(kind.end)
    if not following.isalpha() or following in CHATTER:
        return False
    own = finder.text(kind.start, kind.end)
    if stem(following) in word_list("bundles") and not search.knows(f"{own} {following}"):
        return False
    if _is_a_thing(message, kind.end, finder):
        return True
    # Nothing under Make-up is a remover, while a cleanser calls itself a make-up remover.
    saying = search.hits(f"{own} {following}").place > Place.NOWHERE
    of_the_kind = rows_meeting(message.catalogue, kind.senses[0].attribute, kind.senses[0].value)
    return bool(saying.any() and not (saying & of_the_kind).any())


def _is_a_detail(
    message: Message, kind: Mention, finder: PhraseFinder, leads: tuple[str, ...]
) -> bool:
    """Boots are not what is sought in "wax for my old boots" and "a bag with boots"."""
    words = message.words
    if words.at(kind.start - 1) in POSSESSIVES - {"your"} and words.at(kind.start - 3) == "to":
        return True
    for at in range(kind.start - 1, kind.start - _LONGEST_DETAIL, -1):
        word = words.at(at)
        if word in leads:
            is_theirs = word == "for" and words.at(at + 1) in POSSESSIVES - {"your"}
            is_theirs &= at + 2 == kind.start
            return is_theirs or _is_a_thing(message, at - 1, finder)
        # The article begins a new part in "a gift for my son a bike".
        begins = word in ("a", "an") and words.at(at - 1) not in ("for", "with", "has", "fits")
        if begins or not word.isalnum() or word in ("and", "or", "but", "by", "from"):
            break
    return False


def _is_a_thing(message: Message, at: int, finder: PhraseFinder) -> bool:
    other, word, search = message.mention_at(at), message.words.at(at), finder.search
    if other and other.is_a("value"):
        return other.senses[0].attribute in search.kind_keys
    is_a_word = word.isalpha() and word not in CHATTER
    return is_a_word and search.ends_names(word) and search.is_a_thing(word)


def _outranks_a_value(message: Message, mention: Mention, finder: PhraseFinder) -> bool:
    """Tells "noise cancelling" from the maker Noise, by the items that have both words."""
    search, sense, kind = finder.search, mention.senses[0], message.definition.kind
    column = message.catalogue.columns.get(sense.attribute)
    if not (column and column.attribute.open and sense.kind == "value"):
        return False
    own, following = finder.text(mention.start, mention.end), message.words.at(mention.end)
    is_followed = following.isalpha() and following not in CHATTER
    if sense.attribute not in (*search.kind_keys, message.asked) and _is_of_other_things(
        message, mention, search
    ):
        return True
    having = rows_meeting(message.catalogue, sense.attribute, sense.value)
    places = search.hits(own).place
    names_others = bool(((places >= Place.HEAD) & ~having).any())
    if sense.attribute == kind and names_others:
        return True  # The word finds "Lock", "Bike locks" and a lock among the accessories.
    if not is_followed:
        if sense.attribute in search.kind_keys[1:]:
            return search.ends_names(own) and names_others
        # A hoodie is a kind of thing before it is a style.
        is_a_kind = search.best_place(own) is Place.KIND and (" " in own or search.ends_names(own))
        return is_a_kind and sense.attribute not in (kind, message.asked)
    if not (sense.attribute == kind or search.has_in_a_row(terms_of(f"{own} {following}"))):
        return False
    least = Place.NAME if sense.attribute == kind else Place.DESCRIPTION
    saying = (places > 0) & (search.hits(following).place >= least)
    return bool(np.count_nonzero(saying & ~having) > np.count_nonzero(saying & having))


def _is_of_other_things(message: Message, value: Mention, search: WordSearch) -> bool:
    """Newborn is a size of clothes, and only a word where no car seat has any size."""
    catalogue, key = message.catalogue, value.senses[0].attribute
    if value.senses[0].vague or len(value.senses) > 1 or not search.has_many_kinds:
        return False
    known = rows_known(catalogue, key)
    return not (known.all() or (known & rows_named(message, search)).any())
