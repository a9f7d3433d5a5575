"""What a shopper refuses leaves out every item whose texts mention it, however it was read."""

from domain.catalogue.criteria import Criterion
from domain.catalogue.definition import WORDS, Definition
from domain.text.terms import terms_of, word_list

_SHORTEST_WORD = 3


def as_refused_words(criterion: Criterion, definition: Definition) -> Criterion | None:
    """Returns the refusal of the words that goes with a refusal of an attribute's values.

    A size or a grade such as "B" is no word of a text.
    """
    attribute = definition.shown_attributes.get(criterion.attribute)
    is_searched = attribute and attribute.open and WORDS in definition.word_attributes
    if not (attribute and is_searched and criterion.op == "!=" and criterion.must):
        return None
    if not set(word_list("size_labels")).isdisjoint(terms_of(attribute.label)):
        return None
    values = [str(value).lower() for value in criterion.values]
    words = tuple(one for one in values if sum(map(str.isalpha, one)) >= _SHORTEST_WORD)
    return criterion._replace(attribute=WORDS, values=words) if words else None
