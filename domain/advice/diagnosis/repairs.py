"""When nothing fits, a repair is the smallest change to the musts after which something does."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np

from domain.advice.diagnosis.fastdiag import preferred_diagnosis
from domain.advice.diagnosis.minimal import minimal_diagnoses, positions_in
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import USUAL_IMPORTANCE, Criterion
from domain.catalogue.definition import THING
from domain.catalogue.items import Column
from domain.catalogue.variants import VariantTable
from domain.numeric.arrays import Ints, Mask, to_bits, to_mask
from domain.search.wishes import Search, wishes_of


class Relaxation(NamedTuple):
    """A relaxation loosens or drops one must."""

    old: Criterion
    #: This takes its place, unless the must is dropped.
    new: Criterion | None


class Repair(NamedTuple):
    """A repair holds its changes, the search after them, and how many items then fit.

    A repair that changes no must lets ruled-out items back in.
    """

    changes: list[Relaxation]
    search: Search
    matches: int


def repairs(shortlist: Shortlist, limit: int) -> list[Repair]:
    """Returns FastDiag's preferred repair, then the other minimal ones.

    If nothing fits because items were ruled out, letting those back in comes before them all.
    """
    loosenings = (_repair(shortlist, diagnosis) for diagnosis in diagnoses(shortlist))
    return list(
        islice(
            chain(_letting_back(shortlist), _with_lesser_companions(shortlist, loosenings)), limit
        )
    )


def ruled_out_to_blame(shortlist: Shortlist) -> list[int]:
    """Returns the ruled-out items without which nothing is left, if that is why nothing fits."""
    if shortlist.count:
        return []
    return shortlist.ruled_out_fitting or ([] if shortlist.available else shortlist.ruled_out)


def diagnoses(shortlist: Shortlist) -> Iterator[list[Criterion]]:
    """Yields the minimal sets of musts to give up, the preferred one first."""
    musts = shortlist.musts
    kinds = (THING, shortlist.snapshot.definition.kind)
    # Between equally important wishes, the kind of thing is kept, and then the later one, which is
    # what the shopper has just asked for.
    order = sorted(
        range(len(musts)),
        key=lambda at: (musts[at].importance or USUAL_IMPORTANCE, musts[at].attribute in kinds, at),
        reverse=True,
    )
    available, *admitted = _by_variant(shortlist, order)
    conflicts = [
        sum(1 << order.index(at) for at in set(conflict.members))
        for conflict in shortlist.conflicts
    ]

    def named(wishes: int) -> list[Criterion]:
        return [musts[at] for at in sorted(order[rank] for rank in positions_in(wishes))]

    if preferred := preferred_diagnosis(admitted, available, conflicts):
        yield named(preferred)
        for other in minimal_diagnoses(admitted, available, conflicts):
            if other != preferred:
                yield named(other)


def _by_variant(shortlist: Shortlist, order: list[int]) -> list[int]:
    """Returns what is on offer, and then what each must admits, with a bit for each variant."""
    if not shortlist.varying:
        return [shortlist.available, *(shortlist.admitted[at] for at in order)]
    catalogue = shortlist.snapshot.catalogue

    def by_row(items: int) -> int:
        return to_bits(to_mask(items, catalogue.size)[catalogue.index(VariantTable).items])

    def admitted(at: int) -> int:
        column = shortlist.varying.get((must := shortlist.musts[at]).attribute)
        return to_bits(column.satisfies(must)) if column else by_row(shortlist.admitted[at])

    return [by_row(shortlist.available), *map(admitted, order)]


def letting_in(shortlist: Shortlist, item: int) -> Search:
    """Returns the search, loosened just enough to admit one item."""
    changes = [_loosen(shortlist, must, item) for must in shortlist.violated_by(item)]
    return _applied(shortlist, changes).search


def _letting_back(shortlist: Shortlist) -> Iterator[Repair]:
    if items := ruled_out_to_blame(shortlist):
        ids = [shortlist.snapshot.items[item].id for item in items]
        yield Repair([], shortlist.search.letting_back(ids), len(shortlist.ruled_out_fitting))


def _with_lesser_companions(shortlist: Shortlist, found: Iterator[Repair]) -> Iterator[Repair]:
    """Adds the repairs that loosen one must on the companion, after the preferred repair.

    A diagnosis cannot see these, because a kit meets such a must and misses the budget instead.
    """
    definition = shortlist.snapshot.definition
    supplied = [must for must in shortlist.musts if definition.is_supplied(must.attribute)]
    if shortlist.count or not (supplied and shortlist.offers.kits):
        yield from found
        return
    lesser = [one for must in supplied if (one := _lesser_companion(shortlist, must))]
    loosened = {repair.changes[0].old for repair in lesser}
    others = (one for one in found if loosened.isdisjoint(change.old for change in one.changes))
    yield from chain(islice(others, 1), lesser, others)


def _lesser_companion(shortlist: Shortlist, must: Criterion) -> Repair | None:
    """Lowers a must to the most that the budget buys, if anything then fits."""
    preferred = _applied(shortlist, [Relaxation(must, must._replace(must=False, importance=5))])
    if not preferred.count:
        return None
    value = preferred.column(must.attribute).at(_best(preferred, _nearest(preferred, [must])))
    change = Relaxation(must, None)
    if value is not None and must.op in ("<=", ">="):
        change = Relaxation(must, must._replace(values=(value,)))
    loosened = _applied(shortlist, [change])
    return Repair([change], loosened.search, loosened.count) if loosened.count else None


def _repair(shortlist: Shortlist, diagnosis: list[Criterion]) -> Repair:
    without = _applied(shortlist, [Relaxation(must, None) for must in diagnosis])
    # As preferences, the given-up musts still choose the variant that comes nearest to them.
    leaning = [m._replace(must=False) for m in diagnosis if m.attribute in shortlist.varying]
    near = _applied(without, [Relaxation(one, one) for one in leaning]) if leaning else without
    items, judge = _nearest(near, diagnosis), near if shortlist.varying else shortlist
    # A ranking is slow, and is needed only if it matters which of the items is taken.
    is_settled = len(items) == 1 or all(_loosen_alike(judge, must, items) for must in diagnosis)
    item = items.item(0) if is_settled else _best(near, items)
    changes = [_loosen(judge, must, item) for must in diagnosis]
    loosened = _applied(shortlist, changes)
    if not loosened.count:  # A rule still forbids the loosened wishes.
        changes, loosened = [Relaxation(must, None) for must in diagnosis], without
    return Repair(changes, loosened.search, loosened.count)


def _applied(shortlist: Shortlist, changes: list[Relaxation]) -> Shortlist:
    search = shortlist.search
    for old, new in changes:
        search = search.changing(old, wishes_of(new) if new else ())
    return Shortlist(shortlist.snapshot, search, shortlist.method)


def _nearest(without: Shortlist, diagnosis: list[Criterion]) -> Ints:
    """Returns the items that miss the given-up musts by least."""
    snapshot = without.snapshot
    reachable = to_mask(without.meeting_musts, snapshot.catalogue.size)
    miss = np.where(reachable, 0.0, np.inf)
    for must in diagnosis:
        if must.attribute in snapshot.knowledge:
            continue
        column = without.compared_column(must.attribute, must.op)
        if column.attribute.has_scale:
            gap = np.min([np.abs(column.offsets(value)) for value in must.values], axis=0)
        else:
            gap = -_share_with_same_value(column, reachable)
        miss += np.where(column.known, gap, 1e6)
    return np.flatnonzero(miss == miss.min())


def _best(shortlist: Shortlist, items: Ints) -> int:
    return items.item(Ranking(shortlist).utility[items].argmax())


def _loosen_alike(shortlist: Shortlist, must: Criterion, items: Ints) -> bool:
    """Tells whether `_loosen` is sure to give the same for all of these items."""
    if knowledge := shortlist.snapshot.knowledge.get(must.attribute):
        return not knowledge.attribute.ordered
    column = shortlist.compared_column(must.attribute, must.op)
    if must.op == "!=" or column.attribute.type == "boolean":
        return True
    if column.attribute.multiple or must.attribute in shortlist.snapshot.definition.word_attributes:
        return False
    return bool((column.numbers[items] == column.numbers[items[0]]).all())


def _share_with_same_value(column: Column, among: Mask) -> np.ndarray:
    codes = np.where(column.known, column.numbers, column.most + 1).astype(int)
    shares: np.ndarray = np.bincount(codes, among)[codes] / among.sum()
    return shares


def _loosen(shortlist: Shortlist, must: Criterion, item: int) -> Relaxation:
    snapshot = shortlist.snapshot
    if knowledge := snapshot.knowledge.get(must.attribute):
        values = knowledge.attribute.values
        if knowledge.attribute.ordered and must.op in ("=", ">="):
            for lower in values[1 : values.index(str(must.value))][::-1]:
                if shortlist.admits(must._replace(values=(lower,))) >> item & 1:
                    return Relaxation(must, must._replace(values=(lower,)))
        return Relaxation(must, must._replace(must=False))
    column = shortlist.compared_column(must.attribute, must.op)
    value = column.at(item)
    only_a_rule_objects = shortlist.admits(must) >> item & 1
    if value is None or isinstance(value, bool) or must.op == "!=" or only_a_rule_objects:
        return Relaxation(must, None)
    if must.op == "=":
        first = column.attribute.split(value)[0] if isinstance(value, str) else value
        return Relaxation(must, must._replace(values=(*must.values, first)))
    return Relaxation(must, must._replace(values=(value,)))
