"""A real server goes on working while libfaketime moves its system clock."""

from pathlib import Path

import pytest

from domain.store.catalogue import recommenders
from tests.operations.test_several_servers import count, invitation
from tests.support.server import Server
from tests.support.telegram import Person, until

LIBRARY = next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None)


@pytest.mark.skipif(LIBRARY is None, reason="libfaketime is not installed.")
async def test_replies_pushes_and_refits_go_on_through_every_jump(api, database, tmp_path):
    def set_clock(offset):
        (tmp_path / "next").write_text(offset)
        (tmp_path / "next").replace(tmp_path / "offset")

    async def everything_works(id):
        person = Person(api, id)
        person.write(invitation(database))
        await until(lambda: person.messages)
        person.write("/subscribe")
        await until(lambda: count(database, "assignment WHERE pushed") >= id)
        with database.write() as connection:
            recommenders.note_change(connection, 1)
            recommenders.hasten_refit(connection, 1)
        await until(lambda: not count(database, "outbox"))
        await until(lambda: not count(database, "recommender WHERE changes > fitted_changes"))

    def jumps():
        return "".join(server.log).count("The system clock has moved")

    set_clock("+0")
    server = Server(
        tmp_path,
        database.url,
        api.url,
        CROWDPICK_PUSH_INTERVAL="0.2",
        LD_PRELOAD=str(LIBRARY),
        FAKETIME_TIMESTAMP_FILE=str(tmp_path / "offset"),
        FAKETIME_NO_CACHE="1",
        FAKETIME_DONT_FAKE_MONOTONIC="1",
        FAKETIME_FORCE_MONOTONIC_FIX="0",
    )
    async with server:
        await server.healthy()
        set_clock("-365d")
        await until(lambda: jumps() == 1)
        await everything_works(1)
        set_clock("+730d")
        await until(lambda: jumps() == 2)
        set_clock("+0")
        await until(lambda: jumps() == 3)
        await everything_works(2)
    assert count(database, "person") == 2
    assert jumps() == 3
    assert "Traceback" not in "".join(server.log)
