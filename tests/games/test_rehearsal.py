"""Where a match's rounds take too long for a turn, they are made outside it first."""

import pytest

from domain.community.games import lineup


@pytest.fixture
def made_in_a_turn(manager, monkeypatch):
    """Leaves a turn no time for rounds, and lists for each round whether a turn made it."""
    made, attempts = [], []
    attempt, round_on = manager.attempt, lineup.round_on

    def attempting(*arguments, **options):
        attempts.append(True)
        try:
            return attempt(*arguments, **options)
        finally:
            attempts.pop()

    def making(*arguments):
        made.append(bool(attempts))
        return round_on(*arguments)

    monkeypatch.setattr(lineup, "MOST_RANKED_IN_A_TURN", 0)
    monkeypatch.setattr(lineup, "round_on", making)
    monkeypatch.setattr(manager, "attempt", attempting)
    return made


def test_a_rehearsed_match_has_the_usual_rounds(ann, made_in_a_turn):
    ann.alone()
    for _ in range(8):
        ann.play(min(ann.asked.labels))
    kinds = [round.question.kind for round in ann.match.rounds]
    assert (kinds.count("request"), kinds.count("catch")) == (4, 2)
    assert set(made_in_a_turn) == {False}
