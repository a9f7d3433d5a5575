"""Games work with several managers on one database, as several server processes have."""

from concurrent.futures import ThreadPoolExecutor
from random import Random

from bot.wiring import DIALOGS
from dialogs.core.manager import Manager
from domain.store.operations.opening import open_database
from tests.games.playing import Player, deliver

PLAYERS = 6


def test_people_who_act_at_the_same_moment_are_paired_and_paid_once(database_url, clock, caplog):
    managers = [
        Manager(open_database(database_url), DIALOGS, "cameras", clock, Random(seed))
        for seed in range(PLAYERS)
    ]
    players = [Player(m, f"p{at}").join().say("/play") for at, m in enumerate(managers)]

    with ThreadPoolExecutor(PLAYERS) as pool:

        def everyone(act):
            list(pool.map(act, players))
            list(pool.map(deliver, managers))
            for player in players:
                player.pushed()

        def answer():
            labels = {player: player.sensible for player in players}
            everyone(lambda player: player.press(labels[player]).because("No reason"))
            everyone(Player.onward)

        everyone(lambda player: player.press("All"))
        for _ in range(8):
            answer()
        scores = [player.match.points for player in players]
        assert [player.points for player in players] == scores
        everyone(lambda player: player.press("Rematch"))
        assert len({player.match.id for player in players}) == PLAYERS // 2
        answer()
        everyone(lambda player: player.say("/task"))

    assert [player.points for player in players] == [
        score + player.match.points for score, player in zip(scores, players, strict=True)
    ]
    assert "A dialog failed" not in caplog.text
    for manager in managers:
        manager.database.close()
