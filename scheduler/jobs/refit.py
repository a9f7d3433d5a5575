"""A refit learns a recommender's models again from all of its votes, ratings and choices.

The server runs this module as a subprocess.
"""

import os

import numpy as np
from msgspec.structs import replace

from domain.batches import batched
from domain.catalogue.definition import Definition
from domain.catalogue.definition_reader import read_definition
from domain.community.points import Merit, merits, newcomer_merits
from domain.community.trust.standing import LEAST_INTEGRITY, progress_of_newcomers
from domain.learning.rating_weights import weighted_by_trust
from domain.learning.votes.fit import fit_votes, with_newcomers
from domain.learning.votes.model import VoteModel
from domain.learning.votes.newcomers import NewcomerVotes
from domain.learning.votes.observations import Votes
from domain.store.authoring import definitions, typed_words
from domain.store.catalogue import recommenders
from domain.store.catalogue.recommenders import RecommenderHeader
from domain.store.db import clock_record
from domain.store.db.database import Database
from domain.store.learning import choices, facts, ratings, vote_arrays
from domain.store.people import contributors, standing
from domain.store.trust import vouching
from scheduler.runtime import subprocesses

ROWS_PER_COMMIT = 500


def refit(database: Database, key: str, published_fits: bool = False) -> None:
    """Fits and stores the models, unless a newer fit or definition has overtaken this one."""
    _adopt_typed_words(database, key)
    _settle_facts(database, key)
    with database.read() as connection:
        header = recommenders.find(connection, key)
        snapshot = recommenders.load(connection, header.id, fitted=False)
        votes, newcomers = {}, {}
        for key in snapshot.knowledge:
            found = vote_arrays.all_votes_by_standing(connection, snapshot, key)
            votes[key], newcomers[key] = found
        have_earned = standing.earned_people(connection, header.id)
        picks = {key: vote_arrays.picks(connection, snapshot, key) for key in snapshot.knowledge}
        rated = ratings.current(connection, header.id, snapshot.catalogue)
        chosen = choices.all_choices(connection, header.id, snapshot.catalogue)
        awarded = contributors.merits(connection, header.id)
    vote_model = fit_votes(snapshot.knowledge, votes, picks)
    vote_model = with_newcomers(vote_model, snapshot.knowledge, votes, newcomers)
    progress = progress_of_newcomers(snapshot.knowledge, votes, newcomers, have_earned)
    earned = _merits(snapshot.definition, vote_model, votes, newcomers, progress) if awarded else {}
    del votes, newcomers, picks  # These are by far the largest, and the other fits need the memory.
    rating_model = choice_model = None
    # Each fit is imported only if it is needed, since statsmodels and SciPy take over a second.
    if len(rated):
        from domain.learning.ratings.fit import fit_ratings

        rating_model = fit_ratings(
            snapshot.catalogue, weighted_by_trust(rated, vote_model.reliabilities), published_fits
        )
    if chosen:
        from domain.advice.choices.fit import fit_choices

        refitted = snapshot.with_fit(vote_model, rating_model, None)
        choice_model = fit_choices(refitted, chosen, snapshot.choice_model)
    item_ids = np.array([item.id for item in snapshot.items], np.intp)
    # The keys are the columns of the fit's table.
    parts = {
        "crowd": replace(vote_model, item_ids=item_ids).to_bytes(),
        "tastes": rating_model.to_bytes() if rating_model else None,
        "preferences": choice_model.to_bytes() if choice_model else None,
    }
    with database.write() as connection:
        # The owner may have changed the definition meanwhile, which has made another refit due.
        checksum = read_definition(definitions.definition_text(connection, header.id)).checksum
        if checksum != snapshot.definition.checksum or not recommenders.save_fit(
            connection, header, parts, clock_record.now(connection)
        ):
            return
    _award(database, header, awarded, earned)
    _establish(database, header.id, progress)


def _adopt_typed_words(database: Database, key: str) -> None:
    """Makes values of the words whose authors have become established since they typed them."""
    with database.read() as connection:
        recommender = recommenders.find(connection, key).id
        words = typed_words.shared(connection, recommender)
    if words:
        with database.write() as connection:
            typed_words.make_values(connection, recommender, words, clock_record.now(connection))


def _settle_facts(database: Database, key: str) -> None:
    """Follows every change of who counts, such as a banned wave, an invitation or a link."""
    with database.read() as connection:
        recommender = recommenders.find(connection, key).id
        ids = list(facts.unsettled(connection, recommender))
    for some in batched(ids, ROWS_PER_COMMIT):
        with database.write() as connection:
            facts.settle(connection, recommender, some)


def _merits(
    definition: Definition,
    vote_model: VoteModel,
    established: dict[str, Votes],
    newcomers: dict[str, NewcomerVotes],
    progress: dict[int, float],
) -> dict[int, Merit]:
    votes = {key: theirs.votes for key, theirs in newcomers.items()}
    found = newcomer_merits(definition, vote_model.reliabilities, established, votes)
    return merits(definition, vote_model.reliabilities, established) | {
        person: merit._replace(progress=int(100 * progress.get(person, 0)))
        for person, merit in found.items()
    }


def _establish(database: Database, recommender: int, progress: dict[int, float]) -> None:
    """Establishes those who have earned it, which makes another refit due."""
    for person in (person for person, share in progress.items() if share >= 1):
        with database.write() as connection:
            # They may have deleted their data, or been linked to someone else, during the fit.
            if contributors.role_of(connection, person) == "verified" and (
                contributors.load(connection, person).integrity >= LEAST_INTEGRITY
            ):
                vouching.establish(
                    connection, person, recommender, "earned", clock_record.now(connection)
                )


def _award(
    database: Database, header: RecommenderHeader, old: dict[int, Merit], new: dict[int, Merit]
) -> None:
    """Stores the merits that the new fit has changed, in short transactions."""
    current = {person: new.get(person, Merit(0, 0, 0)) for person in old}
    changed = [(person, merit) for person, merit in current.items() if merit != old[person]]
    for batch in batched(changed, ROWS_PER_COMMIT):
        with database.write() as connection:
            contributors.save_merits(connection, header.id, dict(batch), header.fitted_changes)


if __name__ == "__main__":
    if hasattr(os, "nice"):  # Nobody waits for a refit, so turns go first.
        os.nice(10)
    refit(*subprocesses.read_inputs())
