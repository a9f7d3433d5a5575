import json

import pytest
from msgspec.structs import replace

from domain.catalogue.items import Item, LaterPrice, Variant
from domain.durations import DAY
from domain.store.authoring import definitions
from domain.store.catalogue import item_rows, price_times, recommenders, staging
from domain.store.community import moderation
from domain.store.operations.repricing import change_prices
from scheduler.jobs.prices import change_due_prices
from scheduler.runtime.turns import Turns
from tests.support.visitors import person_of

SALE = (LaterPrice(1_000, 30.0), LaterPrice(2_000, 50.0))


@pytest.fixture
def stock(crowdpick, database, tmp_path):
    """Adds items to a shop of lamps, as an import does."""
    (tmp_path / "lamps.csv").write_text("Name,Price\nArc,$80\nBeam,$90\n")
    crowdpick("create", "lamps.csv", "-y")

    def add(*items):
        with database.read() as connection:
            header = recommenders.find(connection, "lamps")
        assert staging.store_items(database, header, items, False, 0)

    return add


def stored(database, name):
    with database.read() as connection:
        items = item_rows.load(connection, recommenders.find(connection, "lamps").id)
    return next(item for item in items if item.name == name)


def is_due(database, now):
    with database.read() as connection:
        return bool(price_times.due(connection, now))


@pytest.mark.parametrize("staged_at_once", [1, 100])
def test_a_sale_begins_and_ends_on_time(stock, database, monkeypatch, staged_at_once):
    monkeypatch.setattr(staging, "STAGED_AT_ONCE", staged_at_once)
    stock(*(Item(name, {"price": 50.0}, later_prices=SALE) for name in ("Dot", "Elm")))
    for now, price in [(999, 50), (1_000, 30), (1_999, 30), (2_000, 50)]:
        change_prices(database, now)
        assert stored(database, "Dot").specs["price"] == price
        assert not is_due(database, now)
    assert not is_due(database, 10**10)


def test_each_variant_has_its_own_sale(stock, database):
    small, large = Variant({"price": 50.0}, "S", later_prices=SALE), Variant({"price": 70.0}, "L")
    stock(Item("Dot", variants=(small, large)))
    change_prices(database, 1_500)
    on_sale = replace(small, specs={"price": 30.0}, later_prices=SALE[1:])
    assert stored(database, "Dot").variants == (on_sale, large)


def test_a_sale_that_began_and_ended_unseen_leaves_the_usual_price(stock, database):
    stock(Item("Dot", {"price": 45.0}, later_prices=SALE))
    change_prices(database, 3_000)
    assert stored(database, "Dot").specs["price"] == 50


def test_ask_has_the_current_price_though_no_server_ran(stock, crowdpick):
    stock(Item("Dot", {"price": 50.0}, later_prices=SALE[:1]))
    found = json.loads(crowdpick("ask", "-r", "lamps", "--want", "price<=40", "--json").stdout)
    assert [item["name"] for item in found["items"]] == ["Dot"]


async def test_the_server_changes_a_price_when_its_time_comes(stock, manager, clock):
    stock(Item("Dot", {"price": 50.0}, later_prices=(LaterPrice(clock() + 60, 30.0),)))
    for price in (50, 30):
        await change_due_prices(Turns(manager))
        assert stored(manager.database, "Dot").specs["price"] == price
        clock.advance(60)


def test_a_sale_does_not_take_an_approved_advisor_off_the_list(stock, database, invited):
    stock(Item("Dot", {"price": 50.0}, later_prices=SALE))
    owner = person_of(invited())
    with database.write() as connection:
        id = recommenders.find(connection, "lamps").id
        definitions.change(connection, id, owner_id=owner)
        moderation.decide_listing(
            connection, id, recommenders.find(connection, "lamps").revision, True
        )
    change_prices(database, 1_500)
    with database.read() as connection:
        assert recommenders.find(connection, "lamps").is_listed


def test_a_sale_that_a_feed_dates_begins_and_ends(crowdpick, tmp_path, clock):
    def prices_under_40():
        found = crowdpick("ask", "-r", "feed", "--want", "price<=40", "--json").stdout
        return [item["amount"] for item in json.loads(found)["items"]]

    (tmp_path / "feed.csv").write_text(
        "id,title,link,availability,price,sale_price,sale_price_effective_date\n"
        "1,Dot,https://a.example/1,in stock,50 USD,30 USD,2027-01-16T00:00Z/2027-01-17T00:00Z\n"
        "2,Elm,https://a.example/2,in stock,60 USD,,\n"
    )
    crowdpick("create", "feed.csv", "-y")
    for expected in ([], [30], []):
        assert prices_under_40() == expected
        clock.advance(DAY)
