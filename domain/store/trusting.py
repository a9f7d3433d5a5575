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
    if admitted or contributor.integrity != before:
        changed: dict[int, set[tuple[Topic, int]]] = {
            recommender: set()
            for recommender in contributors.active_in(connection, contributor.person_id)
        }
        latest = evaluations.latest_of(connection, contributor.person_id, REWEIGHED_AT_ONCE)
        for recommender, attribute, item, value in latest:
            changed.setdefault(recommender, set()).add((Topic(attribute, value), item))
        for recommender, cells in sorted(changed.items()):
            recommenders.note_change(connection, recommender, cells)


def review_check(connection: Connection, item: int, fact: str) -> None:
    """Retires the check if that is due, which forgives everyone who failed it."""
    for person in checks.retire_if_doubtful(connection, item, fact):
        reassess(connection, contributors.load(connection, person))
