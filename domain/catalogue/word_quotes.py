"""A search finds synonyms and other forms too, so a quotation comes from the item's own texts."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from domain.catalogue.criteria import Value
from domain.catalogue.definition import LIST_MARK, Definition
from domain.catalogue.items import Item
from domain.catalogue.searched_texts import kind_keys
from domain.catalogue.word_index import Place, Terms
from domain.text.terms import roots_of, terms_of

#: A card is made within a turn, so only the start of a very long text is read.
_LONGEST_READ = 3_000
_MOST_FORMS = 40
_WORD = re.compile(r"[^\W_]+(?:(?:['’]|(?<=\d)\.(?=\d))[^\W_]+)*")


class ShopQuote(NamedTuple):
    place: Place
    words: str


def texts_by_place(
    item: Item, specs: Mapping[str, Value], definition: Definition
) -> Iterator[tuple[Place, str]]:
    """Yields each text that shoppers may see, the most telling first."""
    kinds, shown = kind_keys(definition), definition.shown_attributes
    cells = [
        (Place.KIND if key in kinds else Place.SPECIFICATIONS, part)
        for key, cell in specs.items()
        if key in shown and isinstance(cell, str)
        for part in cell.split(LIST_MARK)
    ]
    yield from (cell for cell in cells if cell[0] is Place.KIND)
    yield Place.NAME, item.name
    yield from (cell for cell in cells if cell[0] is not Place.KIND)
    yield from ((Place.TAGS, tag) for tag in item.tags)
    yield Place.DESCRIPTION, (item.description or "")[:_LONGEST_READ]


def quotes_of(forms: Sequence[Terms], texts: Sequence[tuple[Place, str]]) -> list[ShopQuote]:
    """Returns the words that are one of the forms: in a row if any text has them so, or apart."""
    forms = forms[:_MOST_FORMS]
    if whole := _first_with(forms, texts):
        return [whole]
    for form in (form for form in forms if len(form) > 1):
        parts = [found for term in form if (found := _first_with([(term,)], texts))]
        if len(parts) == len(form):
            return parts
    return []


def _first_with(forms: Sequence[Terms], texts: Sequence[tuple[Place, str]]) -> ShopQuote | None:
    for place, text in texts:
        words = list(_WORD.finditer(text))
        terms = ["".join(terms_of(word[0])) for word in words]
        roots = roots_of(terms)
        for form in forms:
            joined, wanted = "".join(form), roots_of(form)
            for at, term in enumerate(terms):
                if roots[at : at + len(form)] == wanted:
                    last = at + len(form) - 1
                elif joined.startswith(term) and "".join(terms[at : at + 2]) == joined:
                    last = min(at + 1, len(words) - 1)
                else:
                    continue
                return ShopQuote(place, text[words[at].start() : words[last].end()].lower())
    return None
