"""A real server is killed with updates pending."""

import asyncio
import os
import sys
import time
from contextlib import asynccontextmanager
from pathlib import Path

from domain.store import leases
from tests.support.bot_api.server import TOKEN
from tests.support.telegram import Person, until

ROOT = Path(__file__).parents[2]


@asynccontextmanager
async def killed_afterwards(api, log):
    settings = {"TELEGRAM_BOT_TOKEN": TOKEN, "TELEGRAM_API_URL": api.url, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-m", "bot", "serve", "--port", "0"]
    with log.open("a") as output:
        process = await asyncio.create_subprocess_exec(
            *command, env=os.environ | settings, stdout=output, stderr=output
        )
    try:
        yield
    finally:
        process.kill()
        await process.wait()


async def test_a_kill_with_sixty_updates_pending_leaves_nobody_without_a_reply(
    api, database, tmp_path
):
    log = tmp_path / "server.log"
    people = [Person(api, id) for id in range(1, 61)]
    for person in people:
        person.write("/start")

    def answered():
        return sum(bool(person.messages) for person in people)

    async with killed_afterwards(api, log):
        await until(lambda: answered() >= 5)
    assert answered() < 60
    with database.read() as connection:  # How long the restart itself takes is for the benchmark.
        assert leases.is_free(connection, "telegram", time.time() + 5)

    async with killed_afterwards(api, log):
        await until(lambda: answered() == 60 and not api.feed.pending)
    assert max(len(person.messages) for person in people) <= 2
    assert TOKEN.partition(":")[2] not in log.read_text()
