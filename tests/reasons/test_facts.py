"""What shoppers miss becomes a task, and people who agree fill it in."""

import pytest
from sqlalchemy import text

from domain.community.facts import FactAnswer, agreed_value
from domain.durations import DAY
from domain.store.authoring import feeds
from domain.store.trust import bans, vouching, wave_bans
from scheduler.jobs.refit import refit
from tests.account.people import delete, person_of, rows
from tests.questions.people import newcomer
from tests.support.chat import Chat
from tests.support.contributors import Contributor, tick

ITEM = "Kodak Pixpro WPZ2"
QUESTION = f"how much does the {ITEM} weigh?"
SEARCH = "wildlife under 2500"


def give(person, value, item=ITEM):
    assert item in person.say(f"/know {item}").say("/task").screen.text
    return person.say(value)


def answer_now(manager):
    return Chat(manager, "reader").say("/find").say(QUESTION).text


@pytest.fixture
def asked(chat):
    assert "no data on weight" in chat.say(QUESTION).text


@pytest.fixture
def filled(asked, invited):
    return give(invited(), "176 g"), give(invited(), "177")


def test_two_who_agree_fill_a_value_and_it_is_marked(asked, invited, manager, chat):
    give(invited(), "176 g")
    assert "no data on weight" in answer_now(manager)
    assert "shoppers now see it" in give(invited(), "0.177 kg").text
    assert "176 g (from people)" in answer_now(manager)
    assert "Weight (from people): 176 g" in chat.say(f"specs of the {ITEM}").text
    assert ITEM in chat.say("/find kodak under 180 g").say("/results").results
    assert f"not from the catalogue: the {ITEM}'s weight (176 g, 2 agree)" in chat.text


def test_a_converted_amount_is_no_more_precise_than_the_catalogue(asked, invited, manager):
    assert "Noted: 176 g" in give(invited(), "6.2 oz").text
    give(invited(), "177")
    assert "176 g (from people)" in answer_now(manager)


def test_only_those_who_know_the_item_are_asked_and_a_push_asks_too(asked, invited, manager):
    assert "miss a fact" not in invited().say("/task").text
    owner = invited().be_present().say(f"/know {ITEM}").say("/subscribe").press("Done")
    tick(manager)
    assert "Weight (g): type the number" in owner.pushed()[-1].text


def test_a_must_on_an_unknown_value_asks_for_it(chat, invited):
    chat.say("/find kodak under 300 g").say("/results")
    assert "Weight (g): type the number" in invited().say(f"/know {ITEM}").say("/task").text


def test_asking_for_a_task_again_repeats_an_unanswered_fact(asked, invited, clock):
    person = invited().say(f"/know {ITEM}").say("/task")
    clock.advance(3600)
    assert "Weight (g): type the number" in person.say("/task").text
    assert "miss a fact" not in person.press("Skip").say("/task").text


def test_a_wish_to_stop_is_no_value(asked, invited):
    assert "nothing unasked" in give(invited(), "turn these off").text


def test_a_yes_or_no_is_a_tap(chat, invited):
    chat.say("is the Leica M11 weather sealed?")
    for _ in range(2):
        invited().say("/know Leica M11").say("/task").answer("No")
    assert "(from people)" in chat.say("is the Leica M11 weather sealed?").text


@pytest.mark.parametrize("typed", ["heavy", "176 kg", "-176", "176 mm"])
def test_an_unreadable_or_unbelievable_value_is_refused(asked, invited, typed):
    person = give(invited(), typed)
    assert not person.understood
    assert "Weight (g): type the number" in person.screen.text
    assert not rows(person, "SELECT id FROM fact_answer")


def test_newcomers_count_only_once_they_are_established(asked, manager, database):
    people = [person_of(give(newcomer(manager, key), "176")) for key in "abc"]
    assert "no data" in answer_now(manager)
    with database.write() as connection:
        for person in people[:2]:
            vouching.establish(connection, person, 1, "vouched", 0)
    assert "176 g" in answer_now(manager)


def test_a_ban_withdraws_a_value_and_lifting_it_brings_it_back(filled, manager, database):
    person = person_of(filled[0])
    with database.write() as connection:
        bans.ban(connection, person, 1, 0)
    assert "no data" in answer_now(manager)
    with database.write() as connection:
        bans.lift(connection, person, 1)
    assert "176 g" in answer_now(manager)


def test_a_banned_wave_loses_its_values_at_the_refit(asked, manager, database):
    people = [person_of(give(newcomer(manager, key), "176")) for key in "ab"]
    with database.write() as connection:
        for person in people:
            vouching.establish(connection, person, 1, "earned", 0)
    assert "176 g" in answer_now(manager)
    assert wave_bans.ban(database, 1, 1, people, manager.clock())
    refit(database, "cameras")
    assert "no data" in answer_now(manager)


@pytest.mark.parametrize("withdraw", [delete, lambda person: person.press("Undo")])
def test_deleting_or_undoing_withdraws_a_value(filled, manager, withdraw):
    withdraw(filled[1])
    assert "no data" in answer_now(manager)


def test_the_owners_value_wins_and_the_export_never_has_peoples(
    filled, manager, crowdpick, tmp_path
):
    [line] = [one for one in crowdpick("export", "items").stdout.splitlines() if ITEM in one]
    assert ",176," not in line
    (tmp_path / "items.csv").write_text(f"name,weight\n{ITEM},190\n")
    crowdpick("import", "items", tmp_path / "items.csv")
    assert "190 g" in answer_now(manager)
    assert "people" not in answer_now(manager)


def price_card(manager, key):
    return Chat(manager, key).say(SEARCH).say("/results").screen.blocks[0]


def test_a_stale_estimate_is_renewed_and_a_feed_ends_that(manager, clock, invited, database):
    item = price_card(manager, "early").title.removeprefix("1. ")
    assert not rows(invited(), "SELECT id FROM fact WHERE replaces != ''")
    clock.advance(200 * DAY)
    price_card(manager, "late")
    for _ in range(2):
        person = invited().say(f"/know {item}").say("/task")
        while "some months old" not in person.screen.text:
            person.press("I cannot say")
        person.answer(person.answers[0])
    assert "(from people)" in price_card(manager, "later").subtitle
    with database.write() as connection:
        feeds.set_address(connection, 1, "http://127.0.0.1:9/feed", True, None)
    assert "people" not in price_card(manager, "last").subtitle
    assert not rows(person, "SELECT id FROM fact WHERE replaces != ''")


def test_a_shops_prices_stock_and_allergens_are_never_asked(manager, clock, crowdpick, tmp_path):
    attributes = {"price": "number", "in_stock": "boolean", "nut_free": "boolean", "hot": "boolean"}
    (tmp_path / "jams.toml").write_text(
        'key = "jams"\nnoun = "jam"\n[budget]\nattribute = "price"\n'
        + "".join(f'[product_attributes.{k}]\ntype = "{t}"\n' for k, t in attributes.items())
    )
    (tmp_path / "jams.csv").write_text(f"name,{','.join(attributes)}\nPlum,,,,\nFig,4,yes,yes,no\n")
    crowdpick("create", tmp_path / "jams.toml")
    crowdpick("import", "items", tmp_path / "jams.csv", "-r", "jams")
    clock.advance(400 * DAY)
    shopper = Contributor(manager, "shopper", "jams").say("/results")
    for question in (
        "how much is Plum?",
        *(f"is Plum {k}?" for k in ("in stock", "nut free", "hot")),
    ):
        shopper.say(question)
    assert rows(shopper, "SELECT attribute FROM fact") == [("hot",)]


@pytest.mark.parametrize(
    ("said", "agreed"),
    [
        ([(1, 100.0), (1, 100.0)], None),
        ([(1, 100.0), (2, 150.0)], None),
        ([(1, 100.0), (2, 150.0), (3, 101.0)], 100.0),
        ([(1, True), (2, True), (3, False), (4, False)], None),
        ([(1, "red"), (2, "blue"), (2, "red")], "red"),
    ],
)
def test_a_value_needs_two_sources_and_two_thirds_of_all(said, agreed):
    found = agreed_value([FactAnswer(source, value, 2, 0) for source, value in said], False)
    assert (found and found.value) == agreed


def test_a_fact_that_only_built_in_lenses_have_is_not_asked_of_a_body(chat, manager):
    assert "no data" in chat.say("what is the closest focus of the a6400?").text
    with manager.database.read() as connection:
        assert not connection.scalar(text("SELECT count(*) FROM fact"))
