from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.wiring import DIALOGS
from dialogs.core.manager import Manager
from domain.community.tasks import push_schedule
from domain.community.tasks.need import MOST_AT_ONCE
from domain.durations import DAY, HOUR
from domain.store.conversations import conversations
from scheduler.jobs.refit_scheduling import load_new_fits, refit_due
from scheduler.runtime.turns import Turns
from tests.support.chat import Chat
from tests.support.contributors import tick


@pytest.fixture
def subscriber(invited):
    return invited(queued=True).say("/subscribe").press("Done")


def pushes_during(person, hours, answering=False, step=HOUR / 2):
    """Returns the times at which pushes arrive."""
    times, clock = [], person.manager.clock
    for _ in range(int(hours * HOUR / step)):
        tick(person.manager)
        if any(screen.kind == "task" for screen in person.pushed()):
            times.append(clock.now)
            if answering:
                person.press(person.answers[-1])
        clock.advance(step)
    return times


def test_nothing_is_pushed_before_subscribing_or_after_stopping(invited):
    person = invited(queued=True)
    assert pushes_during(person, 2) == []
    assert pushes_during(person.say("/subscribe").say("/stop"), 2) == []


def test_the_first_task_comes_with_the_next_round_even_at_night(invited, clock):
    clock.advance(14 * HOUR)
    assert len(pushes_during(invited(queued=True).say("/subscribe").press("Done"), 1)) == 1


def test_pushes_keep_to_the_pace_and_to_quiet_hours_in_the_persons_zone(subscriber, clock):
    subscriber.say("/pushes").press("Every hour", "Time zone").say("tokyo").press(
        "Quiet hours"
    ).say("8pm to 6am")
    subscriber.press("Done")
    clock.advance(push_schedule.AWAKE_SECONDS)
    times = pushes_during(subscriber, 24, answering=True)
    hours = [datetime.fromtimestamp(at, ZoneInfo("Asia/Tokyo")).hour for at in times]
    assert hours == list(range(6, 20))


def test_an_ignored_push_backs_off_and_in_the_end_stops(subscriber):
    times = pushes_during(subscriber, 40 * 24, step=DAY)
    assert [(at - times[0]) / DAY for at in times] == [0, 1, 3, 7, 15]
    assert "I have stopped sending" in subscriber.text


def test_subscribing_again_brings_no_second_unanswered_push(subscriber):
    assert len(pushes_during(subscriber, 1)) == 1
    assert pushes_during(subscriber.say("/subscribe"), 3) == []


def test_a_push_waits_until_the_shopping_is_over(subscriber, clock):
    began = clock.now
    [at] = pushes_during(subscriber.say("wildlife under 1500").say("/results"), 2, step=300)
    assert at - began >= 30 * 60
    assert "Wildlife · Up to $1,500" in subscriber.say("/results").text


def test_a_browser_is_told_so_and_gets_pushes_only_while_it_is_open(invited, manager):
    manager.links["Telegram"] = "https://t.me/example_bot"
    person = invited().say("/subscribe")
    assert "only while this chat is open" in person.text
    assert person.button("Get them on Telegram").url == "https://t.me/example_bot"
    assert pushes_during(person, 2) == []
    assert len(pushes_during(person.be_present(), 1)) == 1


def test_blocking_the_bot_ends_the_pushes_and_everyone_else_still_gets_theirs(invited, manager):
    blocker, other = (invited(queued=True).say("/subscribe").press("Done") for _ in range(2))
    with manager.database.write() as connection:
        conversations.set_reachable(connection, blocker.address, 0)
    assert len(pushes_during(other, 1)) == 1
    assert pushes_during(blocker.say("/start"), 1) == []


def test_a_stall_at_the_due_time_gives_exactly_one_push(subscriber, clock):
    pushes_during(subscriber.say("/pushes").press("Every hour", "Done"), 1, answering=True)
    clock.advance(3 * DAY)
    assert len(pushes_during(subscriber, 0.1, step=1 * 60)) == 1


@pytest.mark.parametrize("eve", ["2027-03-27", "2027-10-30"])
def test_a_change_of_clocks_gives_exactly_one_push(invited, clock, eve):
    clock.now = (
        datetime.fromisoformat(f"{eve} 02:30").replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()
    )
    person = invited(queued=True).say("/subscribe").say("Berlin")
    person.press("1 a day", "Quiet hours", "None", "Done")
    assert len(pushes_during(person, 47, answering=True)) == 2


def test_two_servers_push_once(subscriber, manager, database, clock):
    other = Manager(database, DIALOGS, "cameras", clock)
    for server in (other, manager, other):
        tick(server)
    assert len(subscriber.pushed()) == 1


def test_a_round_does_not_overfill_a_task(teas, invited, manager):
    teas("Assam")
    people = [invited("teas", queued=True).say("/subscribe").press("Done") for _ in range(8)]
    tick(manager)
    assert sum(len(person.pushed()) for person in people) == MOST_AT_ONCE


def test_a_push_from_one_recommender_leaves_a_search_in_another_whole(teas, invited, clock):
    teas("Assam")
    person = invited("teas", queued=True).say("/subscribe").say("/start cameras").say("macro")
    person.say("/results")
    clock.advance(HOUR)
    assert len(pushes_during(person, 1)) == 1
    assert "Noted" in person.answer().text
    assert "Last search: Macro" in person.say("/start cameras").labels


def test_a_shopper_is_asked_later_about_their_choice_only_with_consent(invited, manager, clock):
    asked, silent, regretful = (
        invited(queued=True).say("nikon z8").press("I'll take this one") for _ in range(3)
    )
    asked.press("Ask me about it", "Ask me about it")
    regretful.press("Ask me about it").say("/stop")
    clock.advance(14 * DAY)
    tick(manager)
    assert [len(person.pushed()) for person in (asked, silent, regretful)] == [1, 0, 0]
    assert "Nikon Z8 for sport" in asked.press("Review it").question


async def test_a_subprocess_refits_after_new_answers_and_the_server_takes_it_up(invited, manager):
    invited().say("/review nikon z8").answer()
    turns = Turns(manager)
    await refit_due(turns)
    await load_new_fits(turns)
    header = manager.snapshots.headers["cameras"]
    assert header.fitted_changes == header.changes > 0
    assert manager.snapshots.catch_up("cameras").vote_model.attributes


def test_another_process_sees_an_answer_in_its_very_next_turn(invited, database, clock):
    elsewhere = Chat(Manager(database, DIALOGS, "cameras", clock), "shopper").say("sport")
    person = invited().say("/review nikon z8").answer("50%")
    assert "1 vote averaging 50%" in elsewhere.say("nikon z8").text
    person.press("Undo")
    assert "vote averaging" not in elsewhere.say("nikon z8").text


def test_a_frequency_that_is_chosen_under_an_unanswered_push_holds_for_the_next(subscriber):
    assert len(pushes_during(subscriber, 1)) == 1
    assert (
        pushes_during(subscriber.say("/pushes").press("1 a week", "Done"), 6 * 24, step=DAY) == []
    )
    assert len(pushes_during(subscriber, 2 * 24, step=DAY)) == 1
