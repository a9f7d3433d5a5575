"""This measures a server's CPU time for a mixed turn, beside that of another checkout."""

import asyncio
import subprocess
import sys
from argparse import Namespace
from pathlib import Path

import psutil

from benchmarks.load.crowd import Crowd, cpu_seconds, new_session
from tests.support.server import Server, healthy_server

#: The servers take turns this often, so that both meet the same state of the machine.
ROUND_SECONDS, WARM_UP_ROUNDS = 1, 5
_COPY_COMMUNITY = """
import pathlib, sys
from benchmarks.load import community
print(community.copy_into(pathlib.Path(sys.argv[1]), community.TENFOLD))
"""


def rows(folder: Path, url: str, options: Namespace) -> list[list[str]]:
    """The other checkout builds its own community, since it may have another schema."""
    other, checkout = folder / "other", options.against.resolve()
    other.mkdir()
    command = [sys.executable, "-c", _COPY_COMMUNITY, str(other)]
    other_url = subprocess.check_output(command, cwd=checkout, text=True).strip()
    with (
        healthy_server(other, other_url, PYTHONPATH=str(checkout)) as theirs,
        healthy_server(folder, url) as ours,
    ):
        turns, failed, spent = asyncio.run(_alternate([theirs, ours], options))
    each = [f"{1_000 * seconds / turns:.2f} ms" for seconds in spent]
    return [
        ["turns each", "failed", "the other checkout", "this one", "ratio"],
        [f"{turns:,}", str(failed), *each, f"{spent[1] / spent[0]:.2f}"],
    ]


async def _alternate(servers: list[Server], options: Namespace) -> tuple[int, int, list[float]]:
    """Returns the turns that each server was sent, how many failed, and each one's CPU time."""
    rounds = max(1, round(options.seconds / ROUND_SECONDS / len(servers)))
    failed, spent = 0, [0.0] * len(servers)
    async with new_session() as http:
        crowds = [Crowd(http, [server.url], options.seed) for server in servers]
        for number in range(-WARM_UP_ROUNDS, rounds):
            for at, server in enumerate(servers):
                process = [psutil.Process(server.process.pid)]
                before = cpu_seconds(process)
                waits = await crowds[at].run(options.rate, ROUND_SECONDS)
                if number >= 0:
                    spent[at] += cpu_seconds(process) - before
                    failed += len(waits["failed"])
    return rounds * int(options.rate * ROUND_SECONDS), failed, spent
