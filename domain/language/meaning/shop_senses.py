"""A word that the rules took for an attribute or a value may be one of the items' own words."""

import numpy as np

from domain.catalogue.definition import WORDS
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import Place
from domain.catalogue.word_search import rows_meeting
from domain.language.meaning.models_in_sizes import want_a_model_in_a_size
from domain.language.rules.cues import KIT_CUES
from domain.language.rules.english import (
    CHATTER,
    CONTAINERS,
    LEADING_A_DETAIL,
    NEGATIONS,
    POSSESSIVES,
    SIDES,
    TURNING_DOWN,
    VAGUE,
)
from domain.language.rules.mentions import Mention, Naming, Sense
from domain.language.rules.shop_cues import NEEDS, cues_in
from domain.language.rules.text_phrases import PhraseFinder
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.text.terms import terms_of

MOST_CORRECTED = 8
_LONGEST_SHORT_NAME = 4
_LONGEST_DETAIL = 3
_IN_A_DESCRIPTION = LEADING_A_DETAIL | SIDES.keys() | {"a", "an", "size", "please"}


def correct_senses(message: Message, finder: PhraseFinder) -> None:
    _name_items_by_first_words(message, finder)
    want_a_model_in_a_size(message, finder)
    _take_a_name_as_words(message)
    _pass_over_containers(message, finder)
    _want_words_with_non(message, finder)
    _ask_for_a_variants_price(message)
    for mention in message.mentions[:MOST_CORRECTED]:
        if mention.senses and _is_a_plain_word(message, mention, finder):
            mention.senses = ()
        elif _is_shared(message, mention):
            mention.senses = (Sense(WORDS, "value", finder.text(mention.start, mention.end)),)
        elif _names_a_variant(message, mention):
            mention.senses = (mention.senses[0]._replace(vague=False),)


def _name_items_by_first_words(message: Message, finder: PhraseFinder) -> None:
    """ "Is the Storm jacket warm?" asks about the one item whose name begins with that word."""
    words = message.words
    starts = [
        at + 2
        for at, word in enumerate(words.texts)
        if word in KIT_CUES["asking"] and words.at(at + 1) == "the" and words.at(at + 2).isalpha()
    ]
    for start in starts[:MOST_CORRECTED]:
        span = message.span_at(start)
        is_pointed_at = message.search.is_empty or bool(span and span.label.role is Role.ITEM)
        if not is_pointed_at or message.mention_at(start) or words.at(start) in CHATTER:
            continue
        if (item := finder.search.only_item_called(words.at(start))) is None:
            continue
        name, end = terms_of(message.catalogue.items[item].name), start + 1
        while (
            end < start + _LONGEST_SHORT_NAME
            and words.stems[end : end + 1]
            and (
                words.stems[end] == name[-1]
                or words.stems[start : end + 1] == [*name[: end + 1 - start]]
            )
        ):
            end += 1
        if name[:1] == (words.stems[start],):
            message.name(range(start - 1, end), Naming((item,), "exact"))


def _take_a_name_as_words(message: Message) -> None:
    """A search that opens with "earl grey tea under 10" points at nothing, though it has a name."""
    named = [mention for mention in message.mentions if mention.naming]
    if len(named) != 1 or not (message.definition.kind and message.search.is_empty):
        return
    others = {word for at, word in enumerate(message.words.texts) if not message.mention_at(at)}
    is_told = tells_of_a_need(message) and named[0].end - named[0].start == 1
    if is_told or not (others & (CHATTER | {"?"})) - _IN_A_DESCRIPTION:
        named[0].naming = None


def tells_of_a_need(message: Message) -> bool:
    """A visit may open with "my dog pulls on the lead" or "I need to reach my gutters"."""
    texts = message.words.texts
    is_opening = bool(message.definition.kind) and message.search.is_empty
    is_asked = not set(texts).isdisjoint({"?", *KIT_CUES["asking"]} - {"is", "are"})
    return is_opening and not is_asked and any(cues_in(message.words, range(len(texts)), NEEDS))


def _pass_over_containers(message: Message, finder: PhraseFinder) -> None:
    """Whoever asks for a bottle of whisky seeks no bottle."""
    words = message.words
    places = [
        at for at, s in enumerate(words.stems) if s in CONTAINERS and words.at(at + 1) == "of"
    ]
    for at in places[:MOST_CORRECTED]:
        mention = message.mention_at(at)
        is_free = not mention or (mention.is_a("name") and mention.end - mention.start == 1)
        if is_free and finder.search.best_place(words.at(at)) is not Place.KIND:
            message.put(Mention(at, at + 1, is_absorbed=True), Label(Role.IRRELEVANT))


def _want_words_with_non(message: Message, finder: PhraseFinder) -> None:
    """The "non" of "non-stick" refuses nothing, if the items have that word."""
    words = message.words
    refused = [s for s in message.spans if s.label.role in (Role.REFUSE, Role.DISLIKE)]
    for span in refused[:MOST_CORRECTED]:
        places = range(span.clause.start, span.clause.end)
        cues = [at for at in places if words.at(at) in NEGATIONS or words.at(at) in TURNING_DOWN]
        if cues and all(
            words.at(at) == "non" and finder.search.knows(f"non{words.at(at + 1)}") for at in cues
        ):
            span.label = Label(Role.WANT, side=span.label.side)


def _ask_for_a_variants_price(message: Message) -> None:
    """ "How much in 28 cm?" asks for the price, also where the tagger sees only the size."""
    for name in message.mentions[:MOST_CORRECTED]:
        is_the_price = name.is_a("name") and message.definition.is_budget(name.senses[0].attribute)
        is_asked = is_the_price and message.clause_at(name.start).act is Act.FACT
        if is_asked and message.words.at(name.end) == "in" and name.start not in message.aside:
            message.put(name, Label(Role.ASK))


def _is_a_plain_word(message: Message, mention: Mention, finder: PhraseFinder) -> bool:
    sense, own = mention.senses[0], finder.text(mention.start, mention.end)
    if sense.everyday and finder.search.has_many_kinds and finder.search.ends_names(own):
        return True  # In a shop that sells cables, a cable is no wish about cordless things.
    if (
        sense.kind == "name"
        and not message.lexicon.phrases.longest(message.words, mention.start)[1]
    ):
        return finder.search.ends_names(own)  # A grinder only resembles the attribute Grind.
    if sense.kind == "name" and _is_a_thing_in_a_label(message, mention, finder):
        return True
    is_a_kind = sense.kind == "value" and sense.attribute == message.definition.kind
    if (is_a_kind or _is_a_finer_kind(mention, finder)) and _is_refused_in_part(
        message, mention, finder
    ):
        return True
    if _is_a_finer_kind(mention, finder) and _is_served(message, mention, finder):
        return finder.search.knows(own)
    if is_a_kind and (sense.weak or _only_qualifies(message, mention, finder)):
        return finder.search.knows(own)
    return _is_part_of_a_phrase(message, mention, finder)


def _is_a_thing_in_a_label(message: Message, name: Mention, finder: PhraseFinder) -> bool:
    """In a shop that sells pots, "pot" alone does not stand for the attribute Pot size."""
    search, own = finder.search, finder.text(name.start, name.end)
    attribute = message.definition.product_attributes.get(name.senses[0].attribute)
    is_a_part = attribute is not None and set(terms_of(own)) < set(terms_of(attribute.label))
    return is_a_part and search.has_many_kinds and search.is_what_items_are(own)


def _is_refused_in_part(message: Message, kind: Mention, finder: PhraseFinder) -> bool:
    """ "No olive oil" leaves the other oils."""
    words, start = message.words, kind.start - 1
    is_qualified = words.at(start) not in CHATTER and not message.mention_at(start)
    is_refused = words.at(start - 1) in NEGATIONS - {"non"}
    return is_qualified and is_refused and finder.search.knows(finder.text(start, kind.end))


def _is_a_finer_kind(mention: Mention, finder: PhraseFinder) -> bool:
    return mention.is_a("value") and mention.senses[0].attribute in finder.search.kind_keys[1:]


def _only_qualifies(message: Message, kind: Mention, finder: PhraseFinder) -> bool:
    """Boots are not what is sought in "boot wax", "wax for boots" and "a bag with boots"."""
    words = message.words
    if words.at(kind.start - 1) in POSSESSIVES - {"your"}:
        return _is_served(message, kind, finder)
    is_followed = words.at(kind.end).isalpha() and _is_a_thing(message, kind.end, finder)
    earlier = range(message.clause_at(kind.start).start + 1, kind.start)[-_LONGEST_DETAIL:]
    is_a_detail = any(
        words.at(at) in ("with", "that") and _is_a_thing(message, at - 1, finder) for at in earlier
    )
    return is_followed or is_a_detail or _is_served(message, kind, finder)


def _is_served(message: Message, kind: Mention, finder: PhraseFinder) -> bool:
    words, before = message.words, message.words.at(kind.start - 1)
    if before in POSSESSIVES and before != "your":
        return words.at(kind.start - 2) == "for" or words.at(kind.start - 3) == "to"
    return before == "for" and _is_a_thing(message, kind.start - 2, finder)


def _is_a_thing(message: Message, at: int, finder: PhraseFinder) -> bool:
    other, word = message.mention_at(at), message.words.at(at)
    if other and other.senses:
        return other.senses[0].attribute == message.definition.kind
    return word not in CHATTER and finder.search.ends_names(word) and finder.search.is_a_thing(word)


def _is_shared(message: Message, mention: Mention) -> bool:
    """If "electric" is both an engine and a fuel, the word finds the items that have either."""
    attributes = [message.definition.product_attributes.get(s.attribute) for s in mention.senses]
    keys, word = {sense.attribute for sense in mention.senses}, message.words.at(mention.start)
    is_told = message.asked in keys or any(m.is_a("name") for m in message.neighbours(mention))
    are_open = all(attribute and attribute.open for attribute in attributes)
    are_values = all(sense.kind == "value" and sense.vague for sense in mention.senses)
    is_telling = word.isalpha() and len(word) > 2 and word not in VAGUE
    return len(keys) > 1 and are_open and are_values and is_telling and not is_told


def _names_a_variant(message: Message, mention: Mention) -> bool:
    """After "in", a letter or a number is a size, whatever else it may be."""
    before = message.words.texts[max(0, mention.start - 2) : mention.start]
    is_after_in = len(mention.senses) == 1 and (before[-1:] == ["in"] or before == ["in", "a"])
    varying = message.catalogue.index(VariantTable).columns
    return is_after_in and mention.senses[0].attribute in varying


def _is_part_of_a_phrase(message: Message, mention: Mention, finder: PhraseFinder) -> bool:
    """Tells "noise cancelling" from the maker Noise, by the items that have both words."""
    search, sense, kind = finder.search, mention.senses[0], message.definition.kind
    own, following = finder.text(mention.start, mention.end), message.words.at(mention.end)
    is_followed = following.isalpha() and following not in CHATTER
    if sense.kind == "name":
        return is_followed and _is_a_kind(f"{own} {following}", finder)
    column = message.catalogue.columns.get(sense.attribute)
    if not (column and column.attribute.open and sense.kind == "value"):
        return False
    having = rows_meeting(message.catalogue, sense.attribute, sense.value)
    places = search.hits(own).place
    if sense.attribute == kind and ((places >= Place.HEAD) & ~having).any():
        return True  # The word finds "Lock", "Bike locks" and a lock among the accessories.
    if _is_a_finer_kind(mention, finder) and not is_followed:
        return bool(search.ends_names(own) and ((places >= Place.HEAD) & ~having).any())
    if not is_followed:  # A hoodie is a kind of thing before it is a style.
        return sense.attribute not in (kind, message.asked) and _is_a_kind(own, finder)
    if not (sense.attribute == kind or search.has_in_a_row(terms_of(f"{own} {following}"))):
        return False
    least = Place.NAME if sense.attribute == kind else Place.DESCRIPTION
    saying = (places > 0) & (search.hits(following).place >= least)
    return bool(np.count_nonzero(saying & ~having) > np.count_nonzero(saying & having))


def _is_a_kind(phrase: str, finder: PhraseFinder) -> bool:
    search = finder.search
    return search.best_place(phrase) is Place.KIND and (" " in phrase or search.ends_names(phrase))
