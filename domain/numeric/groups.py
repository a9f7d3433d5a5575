"""These functions group, sum and look up the rows of parallel arrays."""

import numpy as np

from domain.numeric.arrays import Floats, Ints, Mask


def group_sums(groups: Ints, amounts: Floats | Mask | None, size: int) -> Floats:
    """Returns the sum of the amounts in each group, or without amounts the number of its rows."""
    return np.bincount(groups, amounts, size).astype(float, copy=False)


def ratio(numerator: Floats, denominator: Floats) -> Floats:
    """Divides, and gives zero where both sides are zero."""
    return numerator / np.maximum(denominator, 1e-12)


def ramp(amount: Floats, start: float, end: float) -> Floats:
    """Returns 0 up to the start, and rises linearly to 1 at the end."""
    return np.minimum(np.maximum((amount - start) / (end - start), 0), 1)


def combined_key(*columns: Ints) -> Ints:
    """Returns a number for each row that identifies its combination of the columns."""
    key = columns[0]
    for column in columns[1:]:
        key = key * (column.max(initial=0) + 1) + column
    return key


def last_of_each(*columns: Ints) -> Ints:
    """Returns the last row of each combination of the columns, in ascending order."""
    key = combined_key(*columns)
    if len(distinct(key)) == len(key):
        return np.arange(len(key))
    order = np.argsort(key)
    starts = np.flatnonzero(np.diff(key[order], prepend=key[order[0]] - 1))
    return np.sort(np.maximum.reduceat(order, starts))


def group_sizes(*columns: Ints) -> Ints:
    """Returns, for each row, how many rows have its combination of the columns."""
    _, group, sizes = np.unique(combined_key(*columns), return_inverse=True, return_counts=True)
    return sizes[group]


def distinct(numbers: Ints) -> Ints:
    """Returns the distinct numbers, ascending, much faster than `np.unique`, which hashes."""
    if len(numbers) and numbers.min() >= 0 and numbers.max() < len(numbers):
        return np.flatnonzero(np.bincount(numbers))
    ordered = np.sort(numbers)
    first = np.ones(len(ordered), bool)
    np.not_equal(ordered[1:], ordered[:-1], out=first[1:])
    return ordered[first]


def mean_ranks(numbers: Floats) -> Floats:
    """Returns each number's rank from 0. Equal numbers share the mean of their ranks."""
    order = np.argsort(numbers)
    ordered, ranks = numbers[order], np.empty(len(numbers))
    edges = np.concatenate(([0], (ordered[1:] != ordered[:-1]).nonzero()[0] + 1, [len(numbers)]))
    starts, ends = edges[:-1], edges[1:]
    ranks[order] = np.repeat((starts + ends - 1) / 2, ends - starts)
    return ranks


def find(ascending: Ints, wanted: Ints) -> tuple[Ints, Mask]:
    """Returns the position of each wanted number, and a mask of those that were found."""
    if not len(ascending):
        return np.zeros_like(wanted), np.zeros(len(wanted), bool)
    if ascending[-1] < len(wanted) and min(ascending[0], wanted.min()) >= 0:
        # For many look-ups a table is far quicker than a search.
        table = np.full(ascending[-1] + 2, -1)
        table[ascending] = np.arange(len(ascending))
        places = table.take(wanted, mode="clip")
        return places, places >= 0
    places = np.minimum(np.searchsorted(ascending, wanted), len(ascending) - 1)
    return places, ascending[places] == wanted
