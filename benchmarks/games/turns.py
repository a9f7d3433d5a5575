"""Measures the CPU time of a match's turns in one process, which a busy machine hardly changes."""

import asyncio
import tempfile
import time
from collections import defaultdict

import numpy as np

from benchmarks.games.community import MONDAY, SimulatedPlayer, Simulation
from benchmarks.tables import print_rows
from dialogs.core.events import Event, Press, Text
from scheduler.jobs.signals import deliver_due
from scheduler.runtime.turns import Turns

MATCHES = 60
#: A busy server loads a new fit this often, which empties the snapshot's cache.
MATCHES_PER_FIT = 5


async def measure(simulation: Simulation, players: list[SimulatedPlayer]) -> dict[str, list[float]]:
    turns, spent = Turns(simulation.manager), defaultdict(list)

    async def take(kind: str, player: SimulatedPlayer, body: Text | Press | None) -> None:
        began = time.process_time()
        if body:
            await turns.take(Event(player.address, str(next(simulation.ids)), body))
        else:
            await deliver_due(turns)
        spent[kind].append(time.process_time() - began)

    for number in range(MATCHES):
        simulation.now = MONDAY + number  # The matches overlap, as they do on a busy server.
        pair = players[2 * number : 2 * number + 2]
        if number % MATCHES_PER_FIT == 0:
            simulation.manager.snapshots.catch_up("cameras").cache.clear()
        await take("waiting", pair[0], Text("/play all"))
        start = "starting a match" if number % MATCHES_PER_FIT else "starting after a refit"
        await take(start if number else "starting the first match", pair[1], Text("/play all"))
        while not simulation.match(number + 1).ending:
            simulation.now += 5
            for player in pair:
                if taps := player.buttons("answer") or player.buttons("continue"):
                    await take("a tap", player, Press(simulation.random.choice([*taps.values()])))
        await take("storing the answers", pair[0], None)
    return spent


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        simulation = Simulation(folder, seed=0)
        players = [SimulatedPlayer(simulation, "random") for _ in range(2 * MATCHES)]
        spent = asyncio.run(measure(simulation, players))
    rows = [["turn", "median", "slowest", "in a match"]]
    for kind, times in spent.items():
        figures = np.median(times), max(times), sum(times) / MATCHES
        rows.append([kind, *(f"{1_000 * seconds:.1f} ms" for seconds in figures)])
    print_rows(rows)
