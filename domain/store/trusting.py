"""Keeps each contributor's integrity, and what depends on it, up to date."""

from domain.store import checks, contributors, evaluations, recommenders
from domain.store.contributors import Contributor
from domain.store.database import Connection
from domain.tasks.topics import Topic
from domain.trust.integrity import integrity

#: A person's latest answers, which reach back past their last check, take a new integrity at once.
#: The next refit reaches the older ones, so a busy contributor's check holds up nobody's turn.
REWEIGHED_AT_ONCE = 10


def reassess(connection: Connection, contributor: Contributor, admitted: bool = False) -> None:
    """Stores the contributor. `admitted` says that they have just stopped being a guest."""
    before = contributor.integrity
    contributor.integrity = integrity(
        checks.results(connection, contributor.person_id),
        contributor.captchas_passed,
        contributor.captchas_failed,
        contributor.challenged,
    )
    contributors.save(connection, contributor)
    person = contributor.person_id
    if admitted:
        changed = evaluations.cells_of(connection, person)
    elif contributor.integrity != before:
        changed = {}
        for id, key, item, value in evaluations.latest_of(connection, person, REWEIGHED_AT_ONCE):
            changed.setdefault(id, []).append((Topic(key, value), item))
    else:
        return
    for recommender in sorted({*changed, *contributors.active_in(connection, person)}):
        recommenders.note_change(connection, recommender, changed.get(recommender, []))


def review_check(connection: Connection, item: int, fact: str) -> None:
    if checks.is_doubtful(connection, item, fact):
        retire_check(connection, item, fact)


def retire_check(connection: Connection, item: int, fact: str) -> None:
    """That forgives everyone who failed it."""
    for person in sorted(checks.retire(connection, item, fact)):
        reassess(connection, contributors.load(connection, person))
