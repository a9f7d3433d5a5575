"""A deletion is immediate for the person, goes in short steps, and leaves nothing in the files."""

import json
import re
import sqlite3
import subprocess
import sys
import time
from contextlib import closing
from itertools import pairwise
from random import Random

import pytest
from sqlalchemy import text

from dialogs.core.events import Upload
from domain.catalogue.definition_reader import read_definition
from domain.catalogue.items import Item
from domain.store.account import deletions, sessions
from domain.store.authoring import definitions
from domain.store.catalogue import recommenders
from domain.store.community import roster
from domain.store.conversations import conversations
from domain.store.db.database import sqlite_file
from domain.store.learning import choices, ratings
from domain.store.operations import scrubbing, sqlite_free_space
from domain.store.operations.opening import open_database
from scheduler.jobs.deleting import take_step
from tests.account.people import holders
from tests.account.test_personal_data import link
from tests.support.contributors import TEAS, exported
from tests.support.postgres import SERVER
from tests.support.web import site, until

__all__ = ["site"]
only_sqlite = pytest.mark.skipif(bool(SERVER), reason="This reads SQLite's files.")


def delete(chat):
    return chat.say("/data").press("Delete my data", "Delete everything")


def stored_bytes(url):
    """Reads the files in another process, as closing one here would release SQLite's locks."""
    file = sqlite_file(url)
    return subprocess.check_output(["cat", *file.parent.glob(f"{file.name}*")])


def add_answers(chat, count):
    """Gives the person so many copies of the one answer that they have given."""
    with chat.manager.database.write() as connection:
        person = conversations.person_at(connection, chat.address)
        names = "recommender_id, person_id, item_id, attribute, value, score, source, at"
        copy = f"INSERT INTO evaluation ({names}) SELECT {names} FROM evaluation"
        connection.execute(
            text(f"{copy} WHERE person_id = {person} LIMIT :one"), [{"one": 1}] * count
        )


@pytest.fixture
def prolific(invited):
    person = invited().say("/name Zelphira").say("qwrtzword").say("/review nikon z8").answer()
    add_answers(person.say("/forum").press("New request").say("More xylophones"), 3_000)
    return person


def test_nothing_is_within_reach_after_the_tap_though_rows_are_left(prolific, database):
    delete(prolific)
    with database.read() as connection:
        assert deletions.have_rows_left(connection)
    data = json.loads(prolific.say("/data").press("Download my data").download().text)
    assert set(data) == {"person", "identity", "conversation", "turn"}
    assert data["turn"][0]["said"] == "Delete everything"
    for command in ("/me", "/top", "/forum"):
        assert "Zelphira" not in prolific.say(command).text
        assert "xylophones" not in str(prolific.labels)


def test_each_step_is_short_and_any_process_can_take_the_next(prolific, manager, database):
    def answers():
        with database.read() as connection:
            return connection.scalar(text("SELECT count(*) FROM evaluation"))

    delete(prolific)
    left = [answers()]
    while True:
        with closing(open_database(database.url)) as restarted:
            if not take_step(restarted):
                break
        left.append(answers())
    assert (left[0], left[-1], exported(manager)) == (3_001, 0, [])
    assert max(before - after for before, after in pairwise(left)) == 300
    assert not manager.snapshots.catch_up("cameras").knowledge["application"].tally.count.any()
    assert scrubbing.scrub(database)
    assert not scrubbing.scrub(database)


def test_exports_leave_the_person_out_while_rows_are_left(prolific, database, manager):
    prolific.say("/rate nikon z8").answer().say("/start").say("nikon z8").press(
        "I'll take this one"
    )

    def exports():
        with database.read() as connection:
            read = (ratings.current_rows, choices.current_rows, roster.earners)
            return [exported(manager), *(list(rows(connection, 1)) for rows in read)]

    assert all(exports())
    delete(prolific)
    assert not any(exports())


def add_draft(chat, *names):
    with chat.manager.database.write() as connection:
        owner = conversations.person_at(connection, chat.address)
        id = recommenders.create(connection, read_definition(TEAS), TEAS)
        definitions.change(connection, id, owner_id=owner, published=False, is_draft=True)
        recommenders.save_items(connection, id, [Item(name) for name in names], 0)
    return id


@pytest.mark.parametrize("items", [1, 1_000])
def test_a_draft_goes_with_its_owner_and_its_key_is_free(invited, manager, database, items):
    owner, next_owner = invited(), invited()
    add_draft(owner, *(f"Quuxwort {number}" for number in range(items)))
    assert len(manager.snapshots.catch_up("teas").items) == items
    version = sum(header.version for header in manager.snapshots.headers.values())
    assert "Everything is deleted" in delete(owner.say("/start teas")).text
    while take_step(database):
        pass
    assert not holders(database, "Quuxwort") | holders(database, '"teas"')
    assert "error" not in owner.say("/start").kinds
    assert sum(header.version for header in manager.snapshots.headers.values()) > version
    add_draft(next_owner, "Sencha")
    assert [item.name for item in manager.snapshots.catch_up("teas").items] == ["Sencha"]


def test_an_advisor_that_was_once_published_stays(invited, database):
    id = add_draft(owner := invited(), "Sencha")
    with database.write() as connection:
        for published in (True, False):
            definitions.change(connection, id, published=published)
    delete(owner)
    assert holders(database, "Sencha") == {("item", None)}


def test_deleting_lifts_no_ban(guest, database):
    guest.say("/start")
    with database.write() as connection:
        connection.execute(
            text("INSERT INTO ban (recommender_id, person_id, at) SELECT 1, id, 0 FROM person")
        )
    delete(guest)
    with database.read() as connection:
        banned = connection.scalars(text("SELECT person_id FROM ban")).all()
        assert banned == [conversations.person_at(connection, guest.address)]


@pytest.mark.parametrize("taps", [["Unlink others"], ["Delete my data", "Delete everything"]])
def test_the_other_chat_loses_its_codes_sessions_and_outbox(invited, guest, database, clock, taps):
    phone = invited(queued=True)
    link(phone, guest)
    code = phone.say("/data").press("Link another chat").screens[0].text.split()[-1]
    with database.write() as connection:
        session = sessions.begin(
            connection, conversations.person_at(connection, phone.address), clock()
        )
    guest.say("/data").press(*taps)
    with database.read() as connection:
        assert sessions.person_of(connection, session, clock()) is None
        assert connection.scalar(text("SELECT count(*) FROM outbox")) == 0
    assert "not valid" in phone.say(f"/link {code}").press("Yes").text


@only_sqlite
async def test_a_running_server_clears_the_files(prolific, site, database):
    prolific.say("/new").send(Upload("secret.csv", b"name\n" + b"Quuxwort\n" * 5_000))
    words = (b"Zelphira", b"qwrtzword", b"xylophones", b"Quuxwort")
    assert all(word in stored_bytes(database.url) for word in words)
    delete(prolific)
    await until(lambda: not any(map(stored_bytes(database.url).__contains__, words)))


@only_sqlite
def test_what_was_freed_without_being_zeroed_is_cleared_on_opening(database_url):
    with closing(sqlite3.connect(sqlite_file(database_url))) as connection:
        connection.executescript(
            "PRAGMA user_version=0; PRAGMA secure_delete=OFF; CREATE TABLE old (words);"
            f" INSERT INTO old VALUES ('{'Zelphira' * 9_000}'); DROP TABLE old"
        )
    assert b"Zelphira" in stored_bytes(database_url)
    open_database(database_url).close()
    assert b"Zelphira" not in stored_bytes(database_url)


def test_copies_left_by_moved_rows_are_cleared_while_others_write(tmp_path):
    url, random = f"sqlite:///{tmp_path}/moved.db", Random(1)
    with closing(sqlite3.connect(sqlite_file(url), 30, isolation_level=None)) as connection:

        def add(lowest):
            person = random.randrange(lowest, 300)
            added.append((person, f"WORD{person}X" + "y" * random.randrange(900)))
            connection.execute("INSERT INTO turn VALUES (?, ?)", added[-1])

        def deleted_but_found():
            return [n for n in re.findall(rb"WORD(\d+)X", stored_bytes(url)) if int(n) < 150]

        added = []
        connection.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=OFF; PRAGMA secure_delete=ON;"
            " CREATE TABLE turn (person, said); CREATE INDEX by_words ON turn (said)"
        )
        for _ in range(10_000):
            add(0)
        connection.executescript(
            "DELETE FROM turn WHERE person < 150; PRAGMA wal_checkpoint(TRUNCATE)"
        )
        assert deleted_but_found()
        command = [sys.executable, "-m", sqlite_free_space.__name__]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as scrubber:
            scrubber.stdin.write(bytes(sqlite_file(url)))
            scrubber.stdin.close()
            while scrubber.poll() is None:
                add(150)
                time.sleep(0.002)
        assert (scrubber.returncode, deleted_but_found()) == (0, [])
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        kept = connection.execute("SELECT * FROM turn ORDER BY rowid").fetchall()
        assert kept == [row for row in added if row[0] >= 150]


@only_sqlite
def test_a_long_reader_only_delays_the_scrubbing(invited, database):
    person = invited().say("qwrtzword")
    with database.read() as reader:
        reader.execute(text("SELECT count(*) FROM turn")).all()
        delete(person)
        assert scrubbing.scrub(database)
    assert scrubbing.scrub(database)
    assert b"qwrtzword" not in stored_bytes(database.url)


def test_asking_in_words_leads_to_ones_data_from_any_screen(chat):
    assert chat.say("/news").say("Delete my data").labels == chat.say("/data").labels
