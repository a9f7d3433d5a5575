"""A restart, an outage or a stall costs no player their round, their wait or their match."""

import pytest

from dialogs.core.events import Event, Press
from domain.durations import DAY, HOUR
from domain.store.conversations import conversations
from tests.games.playing import Player, both_say, pair_up
from tests.operations.machine import Machine

LENGTHS = [2, 7, 25, HOUR]


@pytest.fixture
def machine(database):
    machine = Machine(database)
    machine.start()
    return machine


@pytest.fixture
def players(machine):
    """Gives a player in a browser, and one whose messages are sent, as Telegram's are."""
    return Player(machine.server, "ann"), Player(machine.server, "bob", queued=True)


def close_stream(player):
    with player.manager.database.write() as connection:
        conversations.set_reachable(connection, player.address, player.manager.clock())


@pytest.mark.parametrize("seconds", LENGTHS)
@pytest.mark.parametrize("into_round", [1, 54])
def test_a_round_is_played_after_a_restart(machine, players, into_round, seconds):
    ann, bob = players
    pair_up(ann, bob)
    machine.run(into_round)
    close_stream(ann)
    machine.restart(after=seconds)
    machine.run(23)
    for player in players:
        player.pushed()
    assert ann.screen.kind == bob.screen.kind == "game_round"
    both_say(ann, bob, ann.sensible)
    assert ann.match.rounds[0].outcome == "won"


@pytest.mark.parametrize("seconds", LENGTHS[1:])
def test_taps_that_waited_during_a_stall_count(machine, players, seconds):
    ann, bob = players
    pair_up(ann, bob)
    machine.run(52)
    machine.stall(seconds)
    machine.run(1)
    both_say(ann, bob, ann.sensible)
    assert ann.match.rounds[0].outcome == "won"


def test_the_new_countdown_comes_at_once_and_a_tap_on_the_old_screen_counts(machine, players):
    ann, bob = players
    pair_up(ann, bob)
    label = ann.sensible
    old_buttons = [
        next(button.id for button in player.screen.all_buttons() if button.label == label)
        for player in players
    ]
    machine.restart(after=40)
    machine.run(1)
    for player, button in zip(players, old_buttons, strict=True):
        player.pushed()
        assert player.screen.countdown.ends_at == ann.match.deadline > machine.server.clock()
        machine.server.handle(Event(player.address, "waited", Press(button)))
    assert ann.match.rounds[0].owes_reason(0)
    assert ann.match.rounds[0].owes_reason(1)


def test_a_round_that_opens_right_after_a_stall_is_not_prolonged_by_it(machine, players):
    ann, bob = players
    pair_up(ann, bob)
    machine.stall(HOUR)
    label = ann.sensible
    for player in players:
        player.press(label).because("No reason")
    machine.run(90)
    assert [round.outcome for round in ann.match.rounds[:2]] == ["won", "late"]


def test_a_second_restart_in_one_round_costs_nothing_either(machine, players):
    pair_up(*players)
    for _ in range(3):
        machine.restart(after=HOUR)
        machine.run(30)
    assert players[0].match.at == 0


@pytest.mark.parametrize("seconds", LENGTHS)
def test_the_wait_for_a_stranger_goes_on(machine, players, seconds):
    ann, bob = players
    close_stream(ann.queue())
    machine.restart(after=seconds)
    machine.run(23)
    bob.queue()
    assert ann.match.people == [ann.person, bob.person]


def test_an_invitation_and_a_game_for_one_outlast_a_long_restart(machine, players):
    ann, bob = players
    code, carl = ann.invite(), Player(machine.server, "carl").alone()
    machine.restart(after=HOUR)
    machine.run(90)
    assert bob.say(f"/play {code}").match.is_running
    assert carl.match.is_running


def test_the_death_of_one_of_two_servers_costs_its_players_nothing(machine, players):
    ann, bob = players
    machine.start()
    pair_up(ann, bob)
    machine.run(48)
    close_stream(ann)
    machine.kill(machine.server)
    machine.run(40)
    assert ann.match.is_running
    assert ann.match.at == 0


@pytest.mark.parametrize("errors", [[-HOUR], [730 * DAY, 0]])
def test_a_deadline_neither_comes_early_nor_stays_away_when_the_clock_jumps(
    machine, players, errors
):
    ann, bob = players
    pair_up(ann, bob)
    for machine.error in errors:
        machine.run(5)
    assert ann.match.at == 0
    machine.run(75)
    assert ann.match.rounds[0].outcome == "late"
