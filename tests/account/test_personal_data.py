"""A person can link their chats, download their data, and have it deleted."""

import json

from sqlalchemy import select

from domain.community.lifetimes import ERASED_SECONDS
from domain.community.trust.captcha import FIRST_LOCKOUT_SECONDS
from domain.durations import DAY
from domain.store.db import tables
from scheduler.jobs.housekeeping import tidy
from scheduler.jobs.refit import refit
from scheduler.runtime.turns import Turns
from tests.support.contributors import Contributor, exported, tick


def link(first, second):
    code = first.say("/data").press("Link another chat").screens[0].text.split()[-1]
    return second.say(f"/link {code}").press("Yes, link them"), code


def rows_by_table(database):
    with database.read() as connection:
        return {t.name: connection.execute(select(t)).all() for t in tables.metadata.sorted_tables}


def test_linked_chats_have_one_history_and_one_score(invited, guest, manager):
    phone = invited().say("/name <3").say("/review nikon z8").answer("0%").answer()
    guest.say("/task").solve().say("/review nikon z8").answer("100%").say("/rate nikon z9").answer()
    guest, code = link(phone, guest)
    for chat in (phone, guest):
        assert "Cameras: <3\n\nPoints: 3" in chat.say("/me").text
    assert [(row.value, row.score) for row in exported(manager) if row.value == "sport"] == [
        ("sport", 1.0)
    ]
    history = manager.history(phone.address, most=100)
    assert history == manager.history(guest.address, most=100)
    assert {"/name <3", "/rate nikon z9"} <= {exchange.said for exchange in history}
    seqs = [screen["seq"] for exchange in history for screen in json.loads(exchange.screens)]
    assert seqs == sorted(set(seqs))
    assert "not valid" in Contributor(manager, "thief").say(f"/link {code}").press("Yes").text


def test_a_push_goes_to_the_chat_that_was_last_used(invited, manager, clock, database):
    phone, browser = invited(queued=True), Contributor(manager, "browser").be_present()
    clock.advance(1)
    link(phone, browser)
    browser.say("/subscribe").press("Done")
    queued = len(rows_by_table(database)["outbox"])
    tick(manager)
    assert browser.pushed()
    assert len(rows_by_table(database)["outbox"]) == queued


def test_the_download_has_the_persons_data_and_nobody_elses(invited):
    invited().say("/name neighbour").say("/review nikon z9").answer()
    person = invited().say("macro").say("/review nikon z8").answer("50%").say("/data")
    file = person.press("Download my data").download()
    data = json.loads(file.text)
    assert [(row["item"], row["value"], row["score"]) for row in data["evaluation"]] == [
        ("Nikon Z8", "sport", 0.5)
    ]
    assert "macro" in [turn["said"] for turn in data["turn"]]
    assert "neighbour" not in file.text


async def test_deleting_leaves_nothing_and_reaches_what_was_learned(
    invited, manager, database, clock
):
    person = invited().say("/name <3").say("qwrtz").say("nikon z8").press("I'll take this one")
    person.say("/review nikon z8").answer().say("/rate nikon z8").answer().say("/subscribe")
    person.say("/forum").press("New request").say("More!")
    refit(database, "cameras")
    assert manager.snapshots.catch_up("cameras").rating_model.raters == 1
    person.say("/data").press("Delete my data", "Delete everything")
    assert not manager.snapshots.catch_up("cameras").knowledge["application"].tally.count.any()
    refit(database, "cameras")
    snapshot = manager.snapshots.catch_up("cameras")
    assert (snapshot.rating_model.raters, len(snapshot.vote_model.reliabilities.people)) == (0, 0)
    clock.advance(ERASED_SECONDS + 1)
    await tidy(Turns(manager))
    left = {name for name, rows in rows_by_table(database).items() if rows}
    assert left <= {
        "recommender",
        "item",
        "fit",
        "attention",
        "ended_chat",
        "fingerprint",
        "deletion",
        "seq_floor",
        "shipment",
    }


async def test_after_a_years_silence_a_shopper_is_forgotten_and_a_contributor_keeps_their_answers(
    invited, guest, manager, database, clock
):
    contributor = invited().say("macro").say("/review nikon z8").answer()
    guest.say("macro")
    clock.advance(366 * DAY)
    await tidy(Turns(manager))
    assert len(rows_by_table(database)["person"]) == len(exported(manager)) == 1
    assert not any(label.startswith("Last search") for label in contributor.say("/start").labels)


def test_linking_keeps_the_search_and_deleting_unlinks(invited, guest):
    phone = invited().say("travel under 700")
    link(phone, guest)
    assert "Travel · Up to $700" in guest.say("/results").text
    phone.say("/data").press("Delete my data", "Delete everything").say("macro")
    assert guest.manager.history(guest.address) == []


async def test_deleting_lifts_no_lockout_after_failed_captchas(guest, manager, clock):
    guest.say("/task").say("x").say("x").say("x")
    clock.advance(FIRST_LOCKOUT_SECONDS + 1)
    guest.say("/task").say("x").say("x").say("x")
    guest.say("/data").press("Delete my data", "Delete everything")
    clock.advance(ERASED_SECONDS + 1)
    await tidy(Turns(manager))
    assert "too many tries" in guest.say("/task").text
