"""In an advisor of companions, a round's candidates all fit one item, which is their host."""

from typing import NamedTuple

import numpy as np

from domain.catalogue.pairings import NONE, Pairings
from domain.learning.snapshot import Snapshot
from domain.numeric.arrays import Mask


class HostItem(NamedTuple):
    name: str
    #: These companions fit it with no adapter.
    takes: Mask


def fitting_key(snapshot: Snapshot) -> str:
    """Returns the attribute that decides what a companion fits, or nothing in other advisors."""
    pairings = _as_companions(snapshot)
    return (pairings and pairings.rules.fitting) or ""


def host_for(snapshot: Snapshot, wanted: Mask) -> HostItem | None:
    """Returns the best of the items that take the most of the wanted companions."""
    pairings, partner = _as_companions(snapshot), snapshot.partner
    if not (pairings and partner and len(pairings.models)):
        return None
    is_direct = pairings.adapter == NONE
    groups = pairings.group[is_direct & wanted[pairings.companion]]
    counts = np.bincount(groups, minlength=len(pairings.models))
    hosts = np.flatnonzero(np.isin(pairings.group_of, np.flatnonzero(counts == counts.max())))
    host = hosts.item(partner.all_round.score[hosts].argmax() if partner.all_round else 0)
    takes = np.zeros(snapshot.catalogue.size, bool)
    takes[pairings.companion[is_direct & (pairings.group == pairings.group_of[host])]] = True
    return HostItem(pairings.items.items[host].name, takes)


def _as_companions(snapshot: Snapshot) -> Pairings | None:
    return None if snapshot.definition.companion else snapshot.pairings
