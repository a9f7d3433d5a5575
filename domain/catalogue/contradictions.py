"""An item may have a wished word, be silent about it, or go against it."""

from collections.abc import Collection

import numpy as np

from domain.catalogue.word_index import Place
from domain.catalogue.word_search import WordSearch
from domain.numeric.arrays import Mask
from domain.text.stated_ranges import asked_in
from domain.text.terms import also_suiting, rivalries_of, word_list


def rows_having(search: WordSearch, phrase: str, wished: Collection[str]) -> Mask:
    """A dog's collar is not for cats merely because its description speaks of them."""
    places = search.hits(phrase).place
    rows = places > Place.NOWHERE
    # "Pair it with a fitted sheet" makes no sheet fitted, where others are called so.
    if search.best_place(phrase) >= Place.REST_OF_NAME:
        rows &= (places > Place.DESCRIPTION) | ~search.refers_to(phrase)
    # White chocolate has milk in it, and is no milk chocolate.
    if search.is_listed(phrase) and (others := rows & ~search.only_lists(phrase)).any():
        rows = others
    # A case for the "15 Pro Max" is none for the "15 Pro".
    if (others := rows & ~_of_a_longer_model(search, phrase)).any():
        rows = others
    rows |= search.next_best(phrase) > 0
    return rows & ~_for_a_rival(search, phrase, wished, Place.TAGS)


def rows_against(search: WordSearch, phrase: str, wished: Collection[str]) -> Mask:
    """Marks what denies the phrase, or is marked for a rival that is not among the `wished`."""
    if asked := asked_in(phrase):
        return search.ranges[asked.measure].rules_out(asked)
    is_denied = search.denies(phrase) & (search.hits(phrase).place < Place.TAGS)
    return is_denied | _for_a_rival(search, phrase, wished, Place.DESCRIPTION)


def _of_a_longer_model(search: WordSearch, phrase: str) -> Mask:
    endings = word_list("model_endings") if any(map(str.isdigit, phrase)) else []
    longer = tuple(f"{phrase} {ending}" for ending in endings)
    return search.places_of_any(longer) >= Place.REST_OF_NAME


def _for_a_rival(search: WordSearch, phrase: str, wished: Collection[str], least: Place) -> Mask:
    """An item is for both if it has the phrase's own side too, in the `least` place or above."""
    rows = np.zeros(len(search.hits(phrase).place), bool)
    welcome = {word for one in wished for own, _ in rivalries_of(one) for word in own}
    for own, rivals in rivalries_of(phrase):
        is_for_others = search.places_of_any(tuple(r for r in rivals if r not in welcome))
        is_for_them = search.places_of_any((*own, *also_suiting(own[0])))
        rows |= (is_for_others >= Place.TAGS) & (is_for_them < least)
    return rows
