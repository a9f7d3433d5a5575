"""This module reads the votes and picks on one attribute as the arrays that the models take.

They come oldest first, with replaced votes. Only `all_votes_by_standing` reads those of newcomers,
and nothing here reads those of guests or banned people.
"""

from collections import defaultdict
from collections.abc import Collection
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from sqlalchemy import Select, bindparam, case, func, or_, select

from domain.durations import DAY
from domain.learning.snapshot import Snapshot
from domain.learning.standing import FIRST_HAND_WEIGHT, speaks_for_network
from domain.learning.votes.knowledge import CellsToWeigh
from domain.learning.votes.newcomers import NewcomerVotes
from domain.learning.votes.observations import Picks, Votes
from domain.learning.votes.topics import Topic
from domain.numeric.arrays import Floats, Mask
from domain.store.catalogue.batches import is_live
from domain.store.db import tables
from domain.store.db.arrays import numbers, positions
from domain.store.db.database import Connection
from domain.store.people import standing

_vote, _pick = map(tables.core, (tables.VoteTable, tables.PickTable))
_v, _p = _vote.c, _pick.c
_Query = Select[*tuple[Any, ...]]


class _Queries(NamedTuple):
    all_votes: _Query
    newcomer_votes: _Query
    votes_on_cells: _Query
    latest_votes: _Query
    all_picks: _Query
    picks_on_items: _Query


def all_votes_by_standing(
    connection: Connection, snapshot: Snapshot, key: str
) -> tuple[Votes, NewcomerVotes]:
    """Returns the votes of established people, and those of newcomers."""
    queries, parameters = _queries_for(snapshot, key), {"recommender": snapshot.id}
    columns = numbers(connection, queries.all_votes, parameters, streamed=True)
    established = _established_votes(snapshot, key, columns)
    established_ids = columns[-1][_is_known(snapshot, columns)]
    columns = numbers(connection, queries.newcomer_votes, parameters, streamed=True)
    *_, at, is_routed, network, id = columns
    newcomers = NewcomerVotes(
        _as_votes(snapshot, columns),
        network.astype(np.intp),
        (at // DAY).astype(np.intp),
        is_routed.astype(bool),
        np.searchsorted(established_ids, id),
    )
    return established, newcomers[_is_known(snapshot, columns)]


def votes_on(connection: Connection, snapshot: Snapshot, key: str, cells: CellsToWeigh) -> Votes:
    by_values = defaultdict(list)
    for item, values in cells.items():
        by_values[values].append(snapshot.items[item].id)
    query, common = _queries_for(snapshot, key).votes_on_cells, {"recommender": snapshot.id}
    parts = [
        numbers(connection, query, common | {"items": ids, "values": values})
        for values, ids in by_values.items()
        if values
    ]
    return (
        _established_votes(snapshot, key, np.concatenate(parts, axis=1)) if parts else Votes.none()
    )


def latest_votes(
    connection: Connection, snapshot: Snapshot, topic: Topic, items: Collection[int], most: int
) -> Votes:
    """Returns up to `most` of the latest votes on each of these item ids."""
    every_value = snapshot.definition.user_attributes[topic.attribute].values
    values = every_value if topic.value is None else [topic.value]
    query = _queries_for(snapshot, topic.attribute).latest_votes
    common = {"recommender": snapshot.id, "values": values, "most": most}
    parts = [numbers(connection, query, common | {"item": item}) for item in items]
    return _established_votes(snapshot, topic.attribute, np.concatenate(parts, axis=1))


def picks(
    connection: Connection, snapshot: Snapshot, key: str, items: Collection[int] | None = None
) -> Picks:
    """Returns all picks, or those that these item ids have won or lost."""
    if snapshot.definition.user_attributes[key].choice == "single":
        return Picks.none()
    queries, parameters = _queries_for(snapshot, key), {"recommender": snapshot.id}
    if items is None:
        columns = numbers(connection, queries.all_picks, parameters, streamed=True)
    else:
        columns = numbers(connection, queries.picks_on_items, parameters | {"items": list(items)})
    person, value, network = columns[[0, 1, -1]].astype(np.intp)
    rivals = positions(snapshot.catalogue, columns[2]), positions(snapshot.catalogue, columns[3])
    pair = np.minimum(*rivals), np.maximum(*rivals)
    weight = columns[4] * speaks_for_network(person, network, value + 1, *pair)
    found = Picks(person, value, *rivals, weight)
    return found[(found.value >= 0) & (np.maximum(*rivals) < snapshot.catalogue.size)]


def _established_votes(snapshot: Snapshot, key: str, columns: Floats) -> Votes:
    """Of the people from one network who have earned their standing, one counts on each cell."""
    votes, network = _as_votes(snapshot, columns), columns[-2].astype(np.intp)
    is_single = snapshot.definition.user_attributes[key].choice == "single"
    cell = [votes.item] if is_single else [votes.item, votes.value + 1]
    votes.weight[~speaks_for_network(votes.person, network, *cell)] = 0
    return votes.where(_is_known(snapshot, columns))


def _is_known(snapshot: Snapshot, columns: Floats) -> Mask:
    """Marks the votes whose item and value the snapshot has."""
    item, value = positions(snapshot.catalogue, columns[1]), columns[2]
    is_known: Mask = (item < snapshot.catalogue.size) & (value >= 0)
    return is_known


def _as_votes(snapshot: Snapshot, columns: Floats) -> Votes:
    person, item, value, score, seconds, weight, *_ = columns
    return Votes(
        person=person.astype(np.intp),
        item=positions(snapshot.catalogue, item),
        value=value.astype(np.intp),
        # These are copied, since a view would keep all the columns in memory.
        score=score.copy(),
        seconds=np.where(seconds < 0, np.nan, seconds),
        weight=weight.copy(),
    )


def _queries_for(snapshot: Snapshot, key: str) -> _Queries:
    return _queries(key, tuple(snapshot.definition.user_attributes[key].values))


@lru_cache(256)
def _queries(key: str, values: tuple[str, ...]) -> _Queries:
    places = {value: at for at, value in enumerate(values)}
    voted, picked = (case(places, value=table.value, else_=-1) for table in (_v, _p))
    seconds = func.coalesce(_v.seconds, -1)
    any_votes = select(_v.person_id, _v.item_id, voted, _v.score, seconds)
    any_votes = any_votes.where(is_live(_vote)).order_by(_v.id)
    weight = standing.answer_weight(_vote)
    # Anyone can say that they have used an item, so a newcomer gains nothing by it.
    with_use = weight * case((_v.first_hand, FIRST_HAND_WEIGHT), else_=1.0)
    votes = any_votes.add_columns(with_use, standing.shared_network(_v.person_id), _v.id)
    votes = standing.of_established(votes, _vote)
    is_routed = case((_v.source == "task", 1), else_=0)
    newcomers = any_votes.add_columns(
        weight, _v.at, is_routed, standing.network_of(_v.person_id), _v.id
    )
    newcomers = standing.of_newcomers(newcomers, _vote)
    picks = select(_p.person_id, picked, _p.winner_id, _p.loser_id, standing.answer_weight(_pick))
    picks = picks.add_columns(standing.shared_network(_p.person_id))
    picks = standing.of_established(picks, _pick).where(_p.attribute == key).order_by(_p.id)
    on_attribute = (_v.recommender_id == bindparam("recommender"), _v.attribute == key)
    items = bindparam("items", type_=_v.item_id.type)
    of_values = (_v.attribute == key, _v.value.in_(bindparam("values")))
    latest = select(_v.id).where(_v.item_id == bindparam("item"), *of_values).correlate(None)
    return _Queries(
        votes.where(*on_attribute),
        newcomers.where(*on_attribute),
        votes.where(_v.item_id.in_(items), *of_values),
        votes.where(_v.id.in_(latest.order_by(_v.id.desc()).limit(bindparam("most")))),
        picks.where(_p.recommender_id == bindparam("recommender")),
        picks.where(or_(_p.winner_id.in_(items), _p.loser_id.in_(items))),
    )
