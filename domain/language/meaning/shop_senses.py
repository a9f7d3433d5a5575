"""A word that the rules took for an attribute or a value may be one of the items' own words."""

from domain.catalogue.definition import WORDS
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_index import Place
from domain.language.meaning.models_in_sizes import want_a_model_in_a_size
from domain.language.meaning.shop_words import is_a_shop_word
from domain.language.rules.cues import KIT_CUES
from domain.language.rules.english import (
    CHATTER,
    CONTAINERS,
    LEADING_A_DETAIL,
    NEGATIONS,
    SIDES,
    TURNING_DOWN,
    VAGUE,
)
from domain.language.rules.mentions import Mention, Naming, Sense
from domain.language.rules.shop_cues import HARMFUL, HARMLESS, NEEDS, cues_in
from domain.language.rules.text_phrases import PhraseFinder
from domain.language.tagging.labelling import Label
from domain.language.tagging.labels import Act, Role
from domain.language.tagging.message import Message
from domain.text.terms import terms_of

MOST_CORRECTED = 8
_LONGEST_SHORT_NAME = 4
_IN_A_DESCRIPTION = LEADING_A_DETAIL | SIDES.keys() | {"a", "an", "size", "please"}


def correct_senses(message: Message, finder: PhraseFinder) -> None:
    _name_items_by_first_words(message, finder)
    want_a_model_in_a_size(message, finder)
    _take_a_name_as_words(message)
    _pass_over_containers(message, finder)
    _want_words_with_non(message, finder)
    _ask_for_a_variants_price(message)
    for mention in message.mentions[:MOST_CORRECTED]:
        if mention.senses and is_a_shop_word(message, mention, finder):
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
    is_of_safety = words.at(0) in ("is", "are") and words.at(2) in HARMFUL | HARMLESS
    if is_of_safety and finder.search.only_item_called(words.at(1)) is not None:
        message.recast(range(len(words.texts)), Act.FACT)  # "Is basil toxic?" needs no "the".
        starts.append(1)
    for start in starts[:MOST_CORRECTED]:
        span, variant = message.span_at(start), message.mention_at(start)
        if variant and _is_of_variants(message, variant):  # As in "the large teddy".
            start = variant.end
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
            message.name(
                range(start - (words.at(start - 1) == "the"), end), Naming((item,), "exact")
            )
            if variant:
                variant.senses = (variant.senses[0]._replace(vague=False),)
                message.put(variant, Label(Role.ASK))


def _is_of_variants(message: Message, mention: Mention) -> bool:
    varying = message.catalogue.index(VariantTable).columns
    is_followed = message.words.at(mention.end).isalpha()
    return is_followed and mention.is_a("value") and mention.senses[0].attribute in varying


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
        size = message.mention_at(name.end + 2)
        if is_asked and size and _is_all_that_is_pointed_at(message, size):
            message.put(Mention(size.start - 1, size.end, size.senses[:1]), Label(Role.ASK))


def _is_all_that_is_pointed_at(message: Message, value: Mention) -> bool:
    """After one product, "the 12kg" is its variant, and no other item."""
    span, varying = message.span_at(value.start), message.catalogue.index(VariantTable).columns
    is_a_variant = value.is_a("value") and value.senses[0].attribute in varying
    is_alone = span and (span.start, span.end) == (value.start - 1, value.end)
    return bool(is_a_variant and is_alone and message.words.at(value.start - 1) == "the")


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
