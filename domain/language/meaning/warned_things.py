"""Where every "chew" warns against puppies, the sticks that are "soft chews" are the answer."""

from msgspec.structs import replace

from domain.catalogue.contradictions import rows_against
from domain.catalogue.definition import THING, WORDS
from domain.catalogue.word_search import WordSearch
from domain.numeric.arrays import Mask
from domain.search.wishes import Wish


def beyond_warned_things(
    wishes: tuple[Wish, ...], sought: Mask, alike: Mask, search: WordSearch
) -> tuple[Wish, ...]:
    """Makes the thing a plain word, if only other items of its kind have all the words safely."""
    things = [wish for wish in wishes if (wish.attribute, wish.op) == (THING, "=")]
    needs = [str(wish.value) for wish in wishes if (wish.attribute, wish.op) == (WORDS, "=")]
    if len(things) != 1 or not needs:
        return wishes
    safe, having = alike.copy(), search.mentions(str(things[0].value))
    for need in needs:
        safe &= ~(search.warnings.rows(need) | rows_against(search, need, needs))
        having &= search.mentions(need)
    if (safe & sought).any() or not (safe & having).any():
        return wishes
    return tuple(replace(w, attribute=WORDS, must=False) if w in things else w for w in wishes)
