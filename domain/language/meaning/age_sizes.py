"""Children's sizes are often ages, such as "6Y" or "5-6 years"."""

import re
from collections.abc import Iterator

from domain.catalogue.items import Catalogue
from domain.catalogue.word_search import rows_meeting
from domain.language.rules.mentions import Sense
from domain.numeric.arrays import Mask
from domain.text.terms import word_list

#: A child grows into a size for half its age more, up to this many months.
MOST_MONTHS_AHEAD = 12
_SIZE = re.compile(r"([a-z]*) ?(\d\d?)(?: ?[-–/] ?(\d\d?))? ?([a-z]*)")


def sizes_for_age(catalogue: Catalogue, months: int, among: Mask) -> tuple[Sense, ...]:
    """Returns the sizes of these rows that take in the age, or else the next ones up."""
    sizes = catalogue.index(_sizes_by_age)
    for age in (months, months + min(months // 2 + 1, MOST_MONTHS_AHEAD)):
        found = tuple(
            size
            for size, ages in sizes
            if age in ages and (rows_meeting(catalogue, size.attribute, size.value) & among).any()
        )
        if found:
            return found
    return ()


def _sizes_by_age(catalogue: Catalogue) -> list[tuple[Sense, range]]:
    return [
        (Sense(key, "value", value, weak=True), ages)
        for key, attribute in catalogue.definition.shown_attributes.items()
        if attribute.type == "enum" and _is_a_size(attribute.label)
        for value in attribute.values
        for ages in _ages_in(value)
    ]


def _is_a_size(label: str) -> bool:
    """Under another label, "6 years" may be a guarantee."""
    return not set(word_list("size_labels")).isdisjoint(label.casefold().split())


def _ages_in(value: str) -> Iterator[range]:
    """Yields the months that a size is for. A baby of six months has outgrown "3-6 months"."""
    if not (size := _SIZE.fullmatch(value.casefold())):
        return
    mark, first, last = size[4] or size[1], int(size[2]), int(size[3] or size[2])
    if mark in word_list("age_marks"):
        yield range(12 * first, 12 * (last + 1))
    elif mark in word_list("month_marks"):
        yield range(first, max(last, first + 1))
