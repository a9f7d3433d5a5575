"""A shop's colours and materials blend: "not black" must leave out "Graphite Black" too."""

from msgspec.structs import replace

from domain.catalogue.definition import WORDS, ProductAttribute, fold
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_search import rows_meeting
from domain.language.reading import Reading, Subject
from domain.language.rules.english import BLENDING
from domain.language.tagging.message import Message
from domain.numeric.arrays import to_bits
from domain.search.wishes import Wish
from domain.text.terms import terms_of


def with_blends(reading: Reading, message: Message) -> Reading:
    """Turns a wish for a value that longer ones contain into a wish for its word."""
    attributes = message.definition.product_attributes.values()
    for attribute in (a for a in attributes if a.open and _may_blend(a, reading, message)):
        own = [wish for wish in reading.wishes if wish.attribute == attribute.key]
        wanted = [wish for wish in own if wish.op == "="]
        # Wishes for words must all hold, so "red or blue" stays a wish on the attribute.
        blends = [w for w in own if _is_blended(w, attribute) and (len(wanted) < 2 or w.op != "=")]
        wishes = (
            replace(wish, attribute=WORDS, value=fold(str(wish.value))) if wish in blends else wish
            for wish in reading.wishes
        )
        dropped: list[Subject] = list(reading.dropped)
        if wanted or any(key == attribute.key for key, _ in dropped):
            earlier = (w for w in message.search.wishes if w.attribute == WORDS and w.op == "=")
            dropped += [(WORDS, w.value) for w in earlier if w.value in attribute.spellings]
            dropped += [(attribute.key, None) for wish in wanted if wish in blends]
        reading = replace(reading, wishes=tuple(wishes), dropped=tuple(dropped))
    return reading


def _may_blend(attribute: ProductAttribute, reading: Reading, message: Message) -> bool:
    """Under any label, a value that only sold-out items have must not hide the longer ones."""
    catalogue = message.catalogue

    def is_sold_out(wish: Wish) -> bool:
        rows = rows_meeting(catalogue, wish.attribute, wish.value)
        return not to_bits(catalogue.index(VariantTable).with_any(rows)) & catalogue.available

    wanted = (w for w in reading.wishes if (w.attribute, w.op) == (attribute.key, "="))
    is_a_size = "size" in terms_of(attribute.label)  # An "X Large" is no large one.
    return fold(attribute.label) in BLENDING or any(
        not is_a_size and _is_blended(wish, attribute) and is_sold_out(wish) for wish in wanted
    )


def _is_blended(wish: Wish, attribute: ProductAttribute) -> bool:
    word = fold(str(wish.value))
    return any(f" {word} " in f" {other} " and other != word for other in attribute.spellings)
