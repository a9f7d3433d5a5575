"""The games' guarantees hold whatever players and the clock do, in whatever order.

The test takes a few long seeded walks, because every start loads the catalogue.
"""

from collections import Counter
from random import Random

import pytest

from bot.wiring import DIALOGS
from dialogs.core.events import Press
from dialogs.core.manager import Manager
from domain.community.games.match import ALONE_SECONDS
from domain.durations import HOUR
from domain.store.games import matches
from tests.games.playing import Player, deliver

PLAYERS, STEPS, STEPS_BETWEEN_RESTARTS = 3, 120, 50


class Games:
    def __init__(self, manager, random):
        self.manager, self.random = manager, random
        self.players = [Player(manager, f"p{number}").say("/start") for number in range(PLAYERS)]
        self.pressed = {player: [] for player in self.players}
        self.code = "BBBBBBBB"

    def step(self):
        weights = {
            self.join: 4,
            self.play_otherwise: 1,
            self.use_a_code: 1,
            self.tap: 4,
            self.agree: 3,
            self.tap_an_old_button: 1,
            self.send_another_command: 1,
            self.close_or_open_the_chat: 1,
            self.let_time_pass: 1,
        }
        [act] = self.random.choices(list(weights), list(weights.values()))
        act(self.random.choice(self.players))

    def join(self, player):
        if player.say("/play").screen.kind == "question":
            player.press("All")

    def play_otherwise(self, player):
        command = self.random.choice(["/play friend", "/play alone"])
        if player.say(command).screen.kind == "question":
            self.code = player.press("All").match.code or self.code

    def use_a_code(self, player):
        player.say(f"/play {self.code}")

    def tap(self, player):
        if self.random.random() < 0.5:
            player.pushed()
        id = self.random.choice([button.id for button in player.screen.all_buttons() if button.id])
        for _ in range(self.random.randint(1, 2)):
            self._send(player, id)

    def agree(self, player):
        """Random taps alone would seldom reach a summary."""
        for _ in range(self.random.randint(1, 20)):
            running = (match for match in self.matches() if match.is_running)
            if not (match := next((m for m in running if player.person in _people(m)), None)):
                return
            deliver(self.manager)
            question = match.rounds[match.at].question
            for each in self.players:
                each.pushed()
                if each.person in _people(match) and each.screen.kind == "game_round":
                    wanted = ("Next round", "No reason", question.labels[question.truth or 0])
                    self._send(each, each.button(next(w for w in wanted if w in each.labels)).id)

    def tap_an_old_button(self, player):
        if pressed := self.pressed[player]:
            self._send(player, self.random.choice(pressed[-10:]))

    def send_another_command(self, player):
        player.say(self.random.choice(["/cancel", "/find", "/me", "/back", "/skip"]))

    def close_or_open_the_chat(self, player):
        player.be_present(self.random.choice([-60, 10**9, 10**9]))

    def let_time_pass(self, _):
        self.manager.clock.advance(self.random.choice([0, 7, 26, 36, 700]))
        deliver(self.manager)

    def restart(self):
        old = self.manager
        self.manager = Manager(old.database, DIALOGS, "cameras", old.clock, old.random)
        for player in self.players:
            player.manager = self.manager

    def matches(self):
        with self.manager.database.read() as connection:
            ids = connection.exec_driver_sql("SELECT id FROM game_match").scalars().all()
            return [matches.load(connection, id) for id in ids]

    def _send(self, player, id):
        self.pressed[player].append(id)
        player.send(Press(id))


def _people(match):
    return [seat.person for seat in match.players]


@pytest.mark.parametrize("seed", range(3))
def test_points_are_given_once_nobody_has_two_matches_and_every_match_ends(manager, seed, caplog):
    games = Games(manager, Random(seed))
    for step in range(1, STEPS):
        games.step()
        if not step % STEPS_BETWEEN_RESTARTS:
            games.restart()
        seated = [person for m in games.matches() if not m.ending for person in _people(m)]
        assert len(seated) == len(set(seated))
    for seconds in [HOUR] * 8 + [ALONE_SECONDS]:
        manager.clock.advance(seconds)
        deliver(games.manager)

    earned = Counter()
    for match in games.matches():
        assert match.ending
        earned.update({seat.person: int(match.points * seat.share) for seat in match.players})
    assert Counter({player.person: player.points for player in games.players}) == earned
    assert {"finished", "left"} <= {match.ending for match in games.matches()}
    twice = "SELECT 1 FROM evaluation GROUP BY person_id, item_id, attribute, value"
    with manager.database.read() as connection:
        assert not connection.exec_driver_sql(f"{twice} HAVING count(*) > 1").all()
    assert "A dialog failed" not in caplog.text
