"""Mixed turns over HTTP on a fixed timetable, first alone and then with a push round and a refit.

With TEST_POSTGRES_URL set, two processes share a new database on that server.
"""

import argparse
import asyncio
import gc
import os
import time
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil
from sqlalchemy import func, select

from benchmarks.load import community, comparison
from benchmarks.load.crowd import Crowd, cpu_seconds, new_session
from benchmarks.tables import print_rows
from domain.store.catalogue import recommenders
from domain.store.conversations.conversations import FOREVER
from domain.store.db import tables
from domain.store.db.database import Database
from tests.support import postgres
from tests.support.installation import KEY
from tests.support.refits import hold_refit
from tests.support.server import healthy_server

WARM_UP_SECONDS, CALM_SECONDS = 5, 15


async def watch_memory(servers: list[psutil.Process], peaks: dict[str, float]) -> None:
    while True:
        for server in servers:
            with suppress(psutil.Error):
                own = server.memory_info().rss / 1e6
                refit = sum(child.memory_info().rss for child in server.children()) / 1e6
                for name, now in (("a server", own), ("a refit", refit), ("both", own + refit)):
                    peaks[name] = max(peaks.get(name, 0), now)
        await asyncio.sleep(0.25)


def progress(database: Database) -> tuple[int, int, int]:
    """Pushes routed, those of them still to be shown, and how many changes the fit has seen."""
    given, signal = map(tables.core, (tables.AssignmentTable, tables.SignalTable))
    with database.read() as connection:
        return (
            connection.execute(select(func.count()).where(given.c.pushed)).scalar_one(),
            connection.execute(select(func.count()).where(signal.c.name == "task")).scalar_one(),
            recommenders.find(connection, KEY).fitted_changes,
        )


async def measure(
    database: Database, servers: dict[str, psutil.Process], options: argparse.Namespace
) -> None:
    async def phase(name: str, seconds: float) -> None:
        before = cpu_seconds(servers.values())
        waits = await crowd.run(options.rate, seconds)
        every = [wait for of_kind in waits.values() for wait in of_kind]
        times = " | ".join(f"{ms:.0f}" for ms in np.percentile(every, [50, 90, 99, 100]))
        spent = cpu_seconds(servers.values()) - before
        used = f"{1_000 * spent / len(every):.1f} | {os.getloadavg()[0]:.1f}"
        print(f"| {name} | {len(every):,} | {len(waits['failed'])} | {times} | {used} |")

    peaks: dict[str, float] = {}
    watching = asyncio.create_task(watch_memory(list(servers.values()), peaks))
    async with new_session() as http:
        crowd, (*_, fitted) = Crowd(http, list(servers), options.seed), progress(database)
        gc.freeze()
        await crowd.run(options.rate / 2, WARM_UP_SECONDS)
        print("| phase | turns | failed | p50, ms | p90 | p99 | slowest | CPU ms a turn | load |")
        print("| --- " * 9 + "|")
        await phase("turns alone", CALM_SECONDS)
        with database.write() as connection:
            community.set_next_push(connection, time.time())
            hold_refit(connection, KEY, 0)
        await phase("with a push round and a refit", options.seconds)
    watching.cancel()
    routed, waiting, now_fitted = progress(database)
    print(
        f"\n{routed:,} pushes were routed, and {routed - waiting:,} of them dealt with."
        f" The refit {'ended' if now_fitted > fitted else 'did NOT end'} in that time."
        f" Peak memory: {', '.join(f'{name} {mb:.0f} MB' for name, mb in peaks.items())}."
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rate", type=float, default=200, help="turns a second")
    parser.add_argument("--seconds", type=float, default=60, help="of the second phase")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--against", type=Path, help="compare CPU time with another checkout, which uses SQLite"
    )
    options = parser.parse_args()
    with ExitStack() as stack:
        folder = Path(stack.enter_context(TemporaryDirectory()))
        url = community.copy_into(folder, community.TENFOLD)
        if postgres.SERVER:
            community.copy_to_postgres(url, url := stack.enter_context(postgres.new_database()))
        if options.against:
            print_rows(comparison.rows(folder, url, options))
            return
        database = Database(url)
        stack.callback(database.close)
        with database.write() as connection:
            hold_refit(connection, KEY, FOREVER)
        servers = {}
        for _ in range(2 if postgres.SERVER else 1):
            server = stack.enter_context(healthy_server(folder, url, CROWDPICK_PUSH_INTERVAL="2"))
            servers[server.url] = psutil.Process(server.process.pid)
        asyncio.run(measure(database, servers, options))


if __name__ == "__main__":
    main()
