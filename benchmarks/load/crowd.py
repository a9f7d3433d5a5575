"""Simulated people send their turns to servers on a timetable, and time the replies."""

import asyncio
import time
import uuid
from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from random import Random

import aiohttp
import psutil

from benchmarks.load import community
from benchmarks.load.visits import Json, Visit, any_visit

#: This many people are in the middle of a visit, so at 200 turns a second each taps every 2 s.
VISITING = 400
GIVE_UP = aiohttp.ClientTimeout(total=30)


def new_session() -> aiohttp.ClientSession:
    connector = aiohttp.TCPConnector(limit=500)
    return aiohttp.ClientSession(connector=connector, timeout=GIVE_UP, raise_for_status=True)


def cpu_seconds(servers: Iterable[psutil.Process]) -> float:
    """Returns the CPU time of the servers themselves, without their refits or the database."""
    return sum(sum(server.cpu_times()[:2]) for server in servers)


@dataclass
class Visitor:
    person: int
    doing: str
    visit: Visit
    message: Json


class Crowd:
    def __init__(self, http: aiohttp.ClientSession, urls: list[str], seed: int) -> None:
        self._http, self._urls, self._random = http, urls, Random(seed)
        people = community.TENFOLD.people
        self._away = self._random.sample(range(1, people + 1), people)
        self._idle = [self._arrival() for _ in range(VISITING)]

    async def run(self, rate: float, seconds: float) -> dict[str, list[float]]:
        """Milliseconds by kind of visit. Turns come at random, and never wait for one another."""
        waits: dict[str, list[float]] = defaultdict(list)
        began = time.perf_counter()
        moments = sorted(self._random.uniform(0, seconds) for _ in range(int(rate * seconds)))
        async with asyncio.TaskGroup() as turns:
            for moment in moments:
                await asyncio.sleep(began + moment - time.perf_counter())
                turns.create_task(self._turn(began + moment, waits))
        return waits

    def _arrival(self) -> Visitor:
        doing, visit = any_visit(self._random)
        return Visitor(self._away.pop(), doing, visit, next(visit))

    async def _turn(self, planned: float, waits: dict[str, list[float]]) -> None:
        idle, random = self._idle, self._random
        visitor = idle.pop(random.randrange(len(idle))) if idle else self._arrival()
        screen = None
        with suppress(aiohttp.ClientError, TimeoutError):
            async with self._http.post(
                f"{random.choice(self._urls)}/api/chat",
                json=visitor.message | {"id": uuid.uuid4().hex},
                headers={"Authorization": f"Bearer {community.token_of(visitor.person)}"},
            ) as response:
                screen = (await response.json())["screens"][-1]
        has_failed = screen is None or screen["kind"] == "error"
        waits["failed" if has_failed else visitor.doing].append(
            1_000 * (time.perf_counter() - planned)
        )
        with suppress(StopIteration):
            if screen:
                visitor.message = visitor.visit.send(screen)
                idle.append(visitor)
                return
        self._away.insert(0, visitor.person)
        if len(idle) < VISITING:
            idle.append(self._arrival())
