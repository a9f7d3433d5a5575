"""Plays many matches at once against a real server on loopback, through the browser's API.

The time runs from sending a try's second answer until both players have the result: one in the
reply, and the other on their event stream. The players are invited, so their answers are learned
from meanwhile. This one process plays all of them, and its own delays are part of the figures.
"""

import asyncio
import gc
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random
from typing import Any

import aiohttp
import msgspec
import numpy as np

from benchmarks.tables import print_rows
from domain.store.operations.opening import open_database
from domain.store.people import contributors
from tests.support.server import healthy_server

MATCHES = 500
#: Matches begin over about the length of one, so that they do not all end together.
RAMP_SECONDS, MEASURED_SECONDS = 60, 60
THINKING_SECONDS = (3, 10)
READING_SECONDS = 3
AGREEING = 0.6
PICKING = "Which would you recommend?"

ScreenJson = dict[str, Any]


class Visitor:
    _ids = count()

    def __init__(self, url: str) -> None:
        self.http = aiohttp.ClientSession(
            url, cookie_jar=aiohttp.CookieJar(unsafe=True), timeout=aiohttp.ClientTimeout()
        )
        self.screen: ScreenJson = {}
        self._pushed: asyncio.Queue[ScreenJson] = asyncio.Queue()

    async def send(self, **message: str) -> None:
        async with self.http.post("/api/chat", json={"id": next(self._ids), **message}) as reply:
            self.screen = msgspec.json.decode(await reply.read())["screens"][-1]
        assert self.screen["kind"] != "error"

    async def listen(self) -> None:
        async with self.http.get(f"/api/stream?after={self.screen['seq']}") as stream:
            async for line in stream.content:
                if line.startswith(b"data: "):
                    exchange = msgspec.json.decode(line.removeprefix(b"data: "))
                    if exchange["said"] is None:
                        self._pushed.put_nowait(exchange["screens"][-1])

    async def wait_for_game(self) -> None:
        self.screen = await self._pushed.get()
        assert self.screen["kind"] in ("game_round", "game_over"), self.screen["text"]

    async def last_tap_for(self, label: str) -> str:
        """Returns the button that completes an answer, which on a request is its reason."""
        if PICKING not in self.screen["text"]:
            return self.answers[label]
        await self.send(press=self.answers[label])
        return next(iter(self.answers.values()))

    @property
    def answers(self) -> dict[str, str]:
        buttons = (button for row in self.screen["buttons"] for button in row)
        return {b["label"]: b["id"] for b in buttons if b.get("role") == "answer"}


class LoadRun:
    def __init__(self, url: str, codes: list[str]) -> None:
        self.url, self.codes, self.random = url, codes, Random(1)
        self.delays: list[float] = []
        self.playing = self.finished = 0
        # One pair is in the queue at a time, so that each knows whose result to wait for.
        self._queue = asyncio.Lock()

    async def keep_playing(self, after: float, tasks: asyncio.TaskGroup) -> None:
        await asyncio.sleep(after)
        first, second = Visitor(self.url), Visitor(self.url)
        async with first.http, second.http:
            for visitor in (first, second):
                await visitor.send(text=f"/join {self.codes.pop()}")
                tasks.create_task(visitor.listen())
            while True:
                async with self._queue:
                    await first.send(text="/play all")
                    await second.send(text="/play all")
                await first.wait_for_game()
                self.playing += 1
                while second.screen["kind"] != "game_over":
                    await self._try(first, second)
                self.playing -= 1
                self.finished += 1

    async def _try(self, first: Visitor, second: Visitor) -> None:
        random, labels = self.random, sorted(first.answers)
        sooner, later = sorted(random.uniform(*THINKING_SECONDS) for _ in range(2))
        own, other = random.sample(labels, 2)
        await asyncio.sleep(sooner)
        await first.send(press=await first.last_tap_for(own))
        await asyncio.sleep(later - sooner)
        tap = await second.last_tap_for(own if random.random() < AGREEING else other)
        sent = time.perf_counter()
        await second.send(press=tap)
        await first.wait_for_game()
        self.delays.append(time.perf_counter() - sent)
        if not second.answers:  # The round is over, and they read its result.
            await asyncio.sleep(READING_SECONDS)
            for visitor in (first, second):
                await visitor.send(press=visitor.screen["buttons"][0][0]["id"])


class MeasurementOver(Exception):
    pass


async def measure(load: LoadRun) -> None:
    try:
        async with asyncio.TaskGroup() as tasks:
            for number in range(MATCHES):
                tasks.create_task(load.keep_playing(RAMP_SECONDS * number / MATCHES, tasks))
            await asyncio.sleep(RAMP_SECONDS + 1)
            gc.disable()  # The players' own collector is no part of the server's time.
            load.delays, load.finished, playing = [], 0, []
            for _ in range(MEASURED_SECONDS):
                await asyncio.sleep(1)
                playing.append(load.playing)
            raise MeasurementOver
    except* MeasurementOver:
        gc.enable()
    p50, p90, p99, most = np.percentile(load.delays, [50, 90, 99, 100]) * 1_000
    heading = ["matches at once", "results", "matches ended", "median", "p90", "p99", "slowest"]
    counts = [f"{np.mean(playing):.0f}", f"{len(load.delays):,}", str(load.finished)]
    delays = [f"{p50:.1f} ms", f"{p90:.1f} ms", f"{p99:.0f} ms", f"{most:.0f} ms"]
    print_rows([heading, [*counts, *delays]])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        database = open_database(f"sqlite:///{folder}/load.db")
        with database.write() as connection:
            now = time.time()
            codes = [contributors.invite(connection, "invited", now) for _ in range(2 * MATCHES)]
        database.close()
        with healthy_server(Path(folder), database.url) as server:
            asyncio.run(measure(LoadRun(server.url, codes)))
