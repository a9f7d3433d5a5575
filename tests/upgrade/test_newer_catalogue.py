"""An installation of 482b15c takes up a newer catalogue, and keeps its answers and its edits."""

import logging
import tomllib
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from msgspec.structs import replace
from sqlalchemy import text

from bot.cli.doctor import doctor
from dialogs.core.events import Address, Press
from domain.authoring.editing import Draft
from domain.errors import InputError
from domain.store.authoring import definitions
from domain.store.catalogue import item_rows, recommenders, shipments
from domain.store.db.database import Database
from domain.store.operations import shipped_files, shipping
from domain.store.operations.opening import open_database
from tests.store.filling import everything
from tests.support.chat import Chat
from tests.support.contributors import exported
from tests.upgrade.releases import RELEASE, THEN, Shipper, installation_of_release

CAMERAS = 1
ANSWERS = ("evaluation", "pick", "rating", "choice", "saved_search")


@pytest.fixture
def database_url(tmp_path, monkeypatch):
    with installation_of_release("database", tmp_path, monkeypatch) as url:
        yield url


@pytest.fixture
def database(database_url):
    """This is migrated, and has not taken up any catalogue yet."""
    with closing(Database(database_url)) as database:
        with database.migrating():
            pass
        yield database


@pytest.fixture
def shipper(tmp_path, monkeypatch):
    """This will ship a new price, a new item and a new attribute."""
    shipper = Shipper(tmp_path, monkeypatch)
    shipper.definition["product_attributes"]["slots"] = {"type": "number", "ask": False}
    shipper.rows["Nikon Z8"] |= {"price": 3500, "weight": 900, "slots": 2}
    shipper.rows["Acme One"] = {"name": "Acme One", "id": "acme-one", "price": 100, "slots": 1}
    return shipper


@pytest.fixture
def start(database_url):
    return lambda: open_database(database_url).close()


def items(database):
    with database.read() as connection:
        return {item.name: item for item in item_rows.load(connection, CAMERAS)}


def definition(database):
    with database.read() as connection:
        return tomllib.loads(recommenders.definition_text(connection, CAMERAS))


def keys(database):
    with database.read() as connection:
        return list(recommenders.headers(connection))


def answers(database):
    stored = everything(database)
    return {table: stored[table] for table in ANSWERS}


def edit_item(database, called, specs=(), **fields):
    item = items(database)[called]
    with database.write() as connection:
        edited = replace(item, specs=item.specs | dict(specs), **fields)
        recommenders.save_items(connection, CAMERAS, [edited], 0)
        recommenders.raise_revision(connection, CAMERAS)


def edit_definition(database, change, *arguments):
    with database.write() as connection:
        draft = Draft(recommenders.definition_text(connection, CAMERAS))
        change(draft, *arguments)
        definitions.redefine(connection, CAMERAS, draft.text(), 0)


def test_the_first_edition_is_what_the_release_stored(database):
    first = shipping.first_edition("cameras")
    assert [replace(item, id=0) for item in items(database).values()] == first.items
    assert definition(database) == tomllib.loads(first.definition)


def test_an_unedited_installation_gets_all_that_is_shipped_today(database, start):
    before, ids = answers(database), {item.code: item.id for item in items(database).values()}
    start()
    cameras, *others = shipped_files.folders()
    now = {item.code: item for item in items(database).values()}
    assert all(replace(now[item.code], id=0) == item for item in shipping.edition_in(cameras).items)
    assert {code: now[code].id for code in ids} == ids
    assert definition(database) == tomllib.loads(cameras.definition)
    assert keys(database) == ["cameras", "plants", *(folder.key for folder in others)]
    assert answers(database) == before


def test_an_edited_one_gets_todays_too_and_goes_on(database, start, manager, crowdpick):
    votes, returning = exported(manager), Chat(manager, "shopper")
    edit_item(database, "Nikon Z8", {"price": 1234.0}, name="Zebra Eight")
    edit_item(database, "Nikon Z9", available=False)
    edit_definition(database, Draft.retitle, "Our cameras")
    edit_definition(database, Draft.add_values, "application", "Weddings abroad")
    start()
    with database.read() as connection:
        assert shipments.by_key(connection)["cameras"].digest == shipped_files.folders()[0].digest
    assert items(database)["Zebra Eight"].specs["price"] == 1234
    assert items(database)["Nikon Z9"].available is False
    assert definition(database)["title"] == "Our cameras"
    assert "weddings_abroad" in definition(database)["user_attributes"]["application"]["values"]
    for _ in ("with the old fit", "with a new one"):
        assert exported(manager) == votes
        assert returning.say("/start").press("Saved: ").results
        assert "24 votes" in Chat(manager).say("/find sport").say("zebra eight").text
        crowdpick("refit")


@pytest.mark.parametrize(
    "person", ["score", "choice", "series", "form", "pick", "stars", "check", "browser", "Ann"]
)
def test_no_open_screen_fails_after_todays_catalogue_has_come(start, manager, person):
    start()
    chat = Chat(manager, person).say("hello")
    assert "error" not in chat.kinds + chat.press(chat.labels[0]).kinds


@pytest.mark.parametrize(
    ("person", "label", "reply"),
    [
        ("score", "75%", "Noted: 75%"),
        ("choice", "High", "Noted: high"),
        ("form", "50%", "(3 of 16)"),
        ("pick", "Leica D-Lux 8", "How good is the Leica D-Lux 8"),
        ("stars", "2 ★", "Noted: 2 stars"),
        ("shopper", "Up to $800", "Sport · Up to $800"),
        ("browser", "1. Sony a6700", "I'll take this one"),
    ],
)
def test_an_open_question_is_answered_after_todays_catalogue_has_come(
    start, manager, person, label, reply
):
    start()
    chat = Chat(manager, person)
    chat.address = Address("test", person, THEN["people"][person]["queued"])
    chat.send(Press(THEN["people"][person]["buttons"][label]), id="after the upgrade")
    assert reply in " ".join([chat.text, *chat.labels])


def test_a_running_server_notices_and_a_refit_is_due(database, shipper, start, manager):
    chat = Chat(manager).say("/start")
    shipper.add_advisor("bags")
    shipper.ship()
    start()
    assert chat.say("acme one").screen.blocks[0].title == "Acme One"
    assert "2 items" in chat.say("/start bags").text
    with database.read() as connection:
        assert "cameras" in recommenders.awaiting_refit(connection, 0)


def test_edits_outlast_several_editions(database, shipper, start):
    edit_item(database, "Nikon Z8", {"price": 1234.0})
    for release, weight in (("0.2.0", 900), ("0.3.0", 800)):
        shipper.rows["Nikon Z8"] |= {"price": 4 * weight, "weight": weight}
        shipper.ship(release)
        start()
        specs = items(database)["Nikon Z8"].specs
        assert (specs["price"], specs["weight"], specs["slots"]) == (1234, weight, 2)


def test_a_value_with_votes_stays_though_it_is_no_longer_shipped(database, shipper, start, manager):
    votes, use = exported(manager), shipper.definition["user_attributes"]["application"]
    use["values"].remove("sport")
    for table in use.values():
        if isinstance(table, dict):
            table.pop("sport", None)
    shipper.ship()
    start()
    assert "Acme One" in items(database)
    assert exported(manager) == votes


def test_a_start_with_nothing_new_neither_parses_nor_writes(shipper, start, monkeypatch):
    shipper.ship()
    start()
    monkeypatch.delattr(shipping, "edition_in")
    monkeypatch.delattr(Database, "write_alone")
    start()


def test_several_starts_at_once_take_it_up_once(database, shipper, start):
    with database.read() as connection:
        count, revision = len(items(database)), recommenders.find(connection, "cameras").revision
    shipper.add_advisor("bags")
    shipper.ship()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: start(), range(4)))
    with database.read() as connection:
        assert len(item_rows.load(connection, CAMERAS)) == count + 1
        assert recommenders.find(connection, "cameras").revision == revision + 1
    assert keys(database) == ["cameras", "plants", "bags"]


def test_an_interrupted_upgrade_leaves_nothing_half_done(database, shipper, start, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    before = items(database), definition(database)
    shipper.ship()
    with monkeypatch.context() as patch:
        patch.setattr(recommenders, "hasten_refit", interrupt)
        with pytest.raises(KeyboardInterrupt):
            shipping.take_up(database)
    assert (items(database), definition(database)) == before
    start()
    assert "Acme One" in items(database)


def test_an_old_backup_is_restored_with_the_newer_catalogue(database, shipper, crowdpick):
    shipper.add_advisor("bags")
    shipper.ship()
    crowdpick("restore", RELEASE / "backup.gz", "--replace")
    assert items(database)["Nikon Z8"].specs["slots"] == 2
    assert keys(database) == ["cameras", "plants", "bags"]


def test_an_older_program_leaves_newer_data_alone(database, shipper, start, capsys):
    shipper.ship("0.10.0")
    start()
    del shipper.rows["Acme One"]
    for older in ("0.9.0", "0.10.0.dev0"):
        shipper.ship(older)
        start()
        assert items(database)["Acme One"].available is None
    with pytest.raises(InputError):
        doctor()
    assert "is from Crowdpick 0.10.0" in capsys.readouterr().out


def test_a_clash_changes_nothing_is_reported_and_passes_once_undone(
    database, shipper, start, caplog, capsys
):
    edit_definition(database, Draft.add_user_attribute, "Slots", "yes_no", "")
    before = items(database), definition(database)
    shipper.ship()
    with caplog.at_level(logging.WARNING):
        start()
        start()
    assert (items(database), definition(database)) == before
    doctor()
    for told in (*caplog.messages, capsys.readouterr().out):
        assert "slots is both a user attribute and a product attribute" in told
    assert len(caplog.messages) == 1
    edit_definition(database, Draft.remove, "slots")
    start()
    assert "Acme One" in items(database)


def test_an_advisor_that_has_the_key_is_left_alone(database, shipper, start, capsys):
    shipper.add_advisor("plants")
    shipper.ship()
    before = everything(database)["recommender"]
    start()
    assert [row for row in everything(database)["recommender"] if row in before] == before[1:]
    doctor()
    assert "another advisor has its key" in capsys.readouterr().out


@pytest.mark.parametrize("key", ["cameras", "bags"])
def test_a_deleted_advisor_stays_deleted(database, shipper, start, key):
    shipper.add_advisor("bags")
    shipper.ship()
    if key == "bags":
        start()
    with database.write() as connection:
        connection.execute(text("DELETE FROM recommender WHERE key = :key"), {"key": key})
    start()
    assert key not in keys(database)


def test_a_new_installation_has_cameras_first(shipper, tmp_path):
    shipper.add_advisor("bags")
    shipper.ship()
    with closing(open_database(f"sqlite:///{tmp_path / 'new.db'}")) as database:
        assert keys(database) == ["cameras", "bags"]
