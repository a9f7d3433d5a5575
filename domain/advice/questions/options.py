"""This works out which options a question offers."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from domain.advice.ranking.shifts import tidy_up
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Criterion, usual_op
from domain.catalogue.criteria_syntax import read_condition
from domain.catalogue.definition import Attribute, ProductAttribute, UserAttribute
from domain.catalogue.items import Column
from domain.catalogue.phrasing import show
from domain.catalogue.searched_texts import heads_of_kind
from domain.catalogue.variants import VariantTable
from domain.catalogue.word_search import WordSearch
from domain.learning.snapshot import Snapshot, cached_until_refit
from domain.numeric.arrays import Mask
from domain.search.descriptions import describe

MOST_OPTIONS = 12
NEARLY_ALL = 0.9


class Option(NamedTuple):
    """An option is one answer to a question, with the criteria that it stands for."""

    label: str
    criteria: tuple[Criterion, ...]


def options(shortlist: Shortlist, attribute: Attribute) -> list[tuple[Option, int]]:
    """Returns the options that leave something, each with the number of items that it leaves."""
    counted = [(option, count) for option, count in counted_options(shortlist, attribute) if count]
    if isinstance(attribute, ProductAttribute) and attribute.open:
        counted.sort(key=lambda pair: -pair[1])
    return counted[:MOST_OPTIONS]


def dead_ends(shortlist: Shortlist, attribute: Attribute) -> list[Option]:
    """Returns the options that are not offered because they would leave nothing."""
    if _depends_on_the_kind(shortlist, attribute):
        return []
    return [option for option, count in counted_options(shortlist, attribute) if not count]


def possible_answers(shortlist: Shortlist, attribute: Attribute) -> list[Option]:
    if takes_any_amount(attribute):
        assert isinstance(attribute, ProductAttribute)
        return _amounts(shortlist, attribute)
    if _depends_on_the_kind(shortlist, attribute):
        left = shortlist.mask
        if column := shortlist.varying.get(attribute.key):
            return _commonest(column, left[shortlist.snapshot.catalogue.index(VariantTable).items])
        found = _commonest(shortlist.column(attribute.key), left)
        is_the_kind = attribute.key == shortlist.snapshot.definition.kind
        return _naming_things(shortlist.snapshot, found) if is_the_kind else found
    return _fixed_options(shortlist.snapshot, attribute.key)


def takes_any_amount(attribute: Attribute) -> bool:
    is_number = isinstance(attribute, ProductAttribute) and attribute.type == "number"
    return is_number and not attribute.answers


def _depends_on_the_kind(shortlist: Shortlist, attribute: Attribute) -> bool:
    """Tells whether only the values of the items that are left make sense as answers."""
    is_listed = isinstance(attribute, ProductAttribute) and attribute.open and not attribute.answers
    return is_listed and bool(shortlist.snapshot.definition.kind or shortlist.varying)


def _commonest(column: Column, among: Mask) -> list[Option]:
    attribute, counts = column.attribute, column.counts(among)
    if attribute.open:
        # In a list, a value that all have, such as the root of a category path, is no choice.
        is_a_choice = (counts > 0) & ((counts < among.sum()) | (not attribute.multiple))
        counts = np.where(is_a_choice, counts, -1)
    common = np.sort(np.argsort(-counts, kind="stable")[: 2 * MOST_OPTIONS])
    values = [attribute.values[at] for at in common if counts[at] >= 0]
    return [Option(show(attribute, v), (Criterion(attribute.key, "=", (v,)),)) for v in values]


def _naming_things(snapshot: Snapshot, kinds: list[Option]) -> list[Option]:
    """Category paths also hold "Women" and "Sale". The parts that items are named by are kinds."""
    definition = snapshot.definition
    if not (
        definition.word_attributes and definition.product_attributes[str(definition.kind)].multiple
    ):
        return kinds
    search = snapshot.catalogue.index(WordSearch)
    things = [one for one in kinds if any(map(search.ends_names, heads_of_kind(one.label)))]
    having = snapshot.column(str(definition.kind)).satisfies
    covered = np.logical_or.reduce([having(one.criteria[0]) for one in things])
    return things if len(things) > 1 and np.mean(covered) >= NEARLY_ALL else kinds


def counted_options(shortlist: Shortlist, attribute: Attribute) -> Iterator[tuple[Option, int]]:
    """Counts what an option leaves only when it is reached, since a count may choose kits anew."""
    return (
        (option, shortlist.count_with(option.criteria))
        for option in possible_answers(shortlist, attribute)
        if option.criteria[0] not in shortlist.criteria
    )


@cached_until_refit
def _fixed_options(snapshot: Snapshot, key: str) -> list[Option]:
    definition = snapshot.definition
    attribute = definition.attributes[key]
    if attribute.answers:
        return [
            Option(answer.label, tuple(read_condition(wish, definition) for wish in answer.wishes))
            for answer in attribute.answers
        ]
    if isinstance(attribute, UserAttribute):
        return [Option(show(attribute, v), (Criterion(key, "=", (v,)),)) for v in attribute.values]
    if attribute.type == "boolean":
        criteria = [Criterion(key, "=", (value,)) for value in (True, False)]
    elif attribute.metric in ("MIB", "LIB"):
        criteria = [Criterion(key, usual_op(attribute), (value,)) for value in attribute.values]
    else:
        return _commonest(snapshot.column(key), np.ones(snapshot.catalogue.size, bool))
    return [Option(describe(criterion, definition), (criterion,)) for criterion in criteria]


def _amounts(shortlist: Shortlist, attribute: ProductAttribute) -> list[Option]:
    """Returns round amounts that split the items which are left."""
    column = shortlist.column(attribute.key)
    left = np.sort(column.numbers[shortlist.mask & column.known])
    if not left.size:
        return []
    op = usual_op(attribute)
    sign = -1 if op == ">=" else 1
    cuts = [left.item(int(share * left.size)) for share in (0.2, 0.4, 0.6, 0.8)]
    tidied = [sign * tidy_up(sign * cut) for cut in cuts]
    # Years, for one, lie too close together to be rounded.
    amounts = tidied if len(set(tidied)) == len(set(cuts)) else cuts
    word = {"<=": "Up to", ">=": "At least", "=": "About"}[op]
    return [
        Option(
            f"{word} {show(attribute, amount)}",
            (Criterion(attribute.key, op, (amount,), op != "="),),
        )
        for amount in dict.fromkeys(amounts)
    ]
