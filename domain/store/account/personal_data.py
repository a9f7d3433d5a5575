"""This module merges two people into one, and erases a person's data.

The tables are found from their foreign keys, so a new table cannot be forgotten.
"""

from sqlalchemy import delete, func, select, tuple_, union, update

from domain.learning.votes.topics import Topic
from domain.store.account import clashes, drafts, fingerprints, game_points, kept_points
from domain.store.account.person_columns import person_columns, unique_keys
from domain.store.catalogue import recommenders
from domain.store.db import tables
from domain.store.db.database import Connection
from domain.store.games import matches, players
from domain.store.learning import facts, votes

_person, _job = map(tables.core, (tables.PersonTable, tables.JobTable))
#: This value of `created_at` stands for a chat whose person has just deleted their data.
JUST_ERASED = 0


def merge(connection: Connection, kept: int, other: int) -> None:
    """Moves all rows of `other` to `kept`. Of two rows that clash, one combined row stays."""
    # Each side's answers may change weight, by the other's standing or ban.
    for recommender, cells in _taught_by(connection, kept, other).items():
        recommenders.note_change(connection, recommender, cells)
        recommenders.hasten_refit(connection, recommender)
    game_points.limit(connection, kept, other)
    clashes.resolve(connection, kept, other)
    fingerprints.store_own(connection, other)
    _touch_owned(connection, other)
    for table, column in person_columns():
        for others, where in unique_keys(table, column, connection.dialect.name):
            taken = select(*others or [column]).where(column == kept, *where).correlate(None)
            clash = tuple_(*others).in_(taken) if others else taken.exists()
            connection.execute(delete(table).where(column == other, *where, clash))
        connection.execute(update(table).where(column == other).values({column.name: kept}))
    connection.execute(delete(_person).where(_person.c.id == other))
    players.rescore_weeks(connection, kept)
    _keep_latest_upload(connection, kept)


def erase(connection: Connection, person: int) -> None:
    """Deletes the person and their drafts, and by the foreign keys every row of theirs."""
    for recommender, cells in _taught_by(connection, person).items():
        kept_points.note_deleted_votes(connection, recommender, cells)
    facts.withdraw_person(connection, person)
    drafts.delete_all(connection, person)
    _touch_owned(connection, person)
    matches.release(connection, person)
    connection.execute(delete(_person).where(_person.c.id == person))


def _keep_latest_upload(connection: Connection, person: int) -> None:
    """Leaves the person with one uploaded file, since they work on one at a time."""
    theirs = _job.c.person_id == person
    latest = select(func.max(_job.c.id)).where(theirs).correlate(None).scalar_subquery()
    connection.execute(delete(_job).where(theirs, _job.c.id < latest))


def _touch_owned(connection: Connection, person: int) -> None:
    """Makes every process reload the person's recommenders, whose owner is about to change."""
    for header in recommenders.headers(connection).values():
        if header.owner_id == person:
            recommenders.raise_revision(connection, header.id)


def _taught_by(connection: Connection, *people: int) -> dict[int, list[tuple[Topic, int]]]:
    """Returns the recommenders that have learned from the people, each with the cells voted on.

    They are in the order in which they must be locked.
    """
    sources = map(tables.core, (tables.RatingTable, tables.ChoiceTable, tables.ParticipationTable))
    others = union(*(select(t.c.recommender_id).where(t.c.person_id.in_(people)) for t in sources))
    taught: dict[int, list[tuple[Topic, int]]] = {id: [] for id in connection.scalars(others)}
    for person in people:
        for recommender, cells in votes.cells_of(connection, person).items():
            taught.setdefault(recommender, []).extend(cells)
    return dict(sorted(taught.items()))
