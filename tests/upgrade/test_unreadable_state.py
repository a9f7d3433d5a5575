"""What cannot be read costs the person their place in one dialog, and nothing else."""

import json

import pytest
from sqlalchemy import text

from bot.wiring import DIALOGS
from dialogs.core.dispatch import LOST_PLACE
from dialogs.core.events import Event, Signal, Text
from dialogs.core.screens import UNREADABLE_REPLY, read_screens
from scheduler.jobs.signals import deadlines_due
from tests.games.playing import Player, both_say, pair_up, wait
from tests.support.contributors import exported

LAST_SEARCH = "Last search: Macro"


def run(person, statement, **values):
    with person.manager.database.write() as connection:
        result = connection.execute(text(statement), {"id": person.person, **values})
        return result.scalar() if result.returns_rows else None


def stored(person):
    return run(person, "SELECT state FROM conversation WHERE person_id = :id")


def store(person, state):
    run(person, "UPDATE conversation SET state = :state WHERE person_id = :id", state=state)


def change(person, **fields):
    store(person, json.dumps(json.loads(stored(person)) | fields))


def change_state(person, key, state):
    change(person, states=json.loads(stored(person))["states"] | {key: state})


def replace(person, old, new):
    assert old in stored(person)
    store(person, stored(person).replace(old, new))


def notices(person):
    return [screen.text for screen in person.screens[:-1]]


@pytest.fixture
def person(manager):
    """Has an answer, a half-done form and a saved search, and is in the middle of another."""
    person = Player(manager, "person").join().say("/review nikon z8").answer("75%")
    person.say("/find sport").say("/wishes").press("Save this search")
    yield person.say("/find macro").say("/wishes")
    assert "Saved: Sport" in person.say("/start").labels
    assert LOST_PLACE not in person.text
    assert [row.score for row in exported(manager)] == [0.75]
    seqs = [s.seq for one in manager.history(person.address) for s in read_screens(one.screens)]
    assert len(seqs) > 8
    assert seqs == sorted(set(seqs))


def test_an_unknown_view_costs_neither_the_wishes_nor_another_dialogs_state(person):
    others = json.loads(stored(person))["states"]["contribute cameras"]
    replace(person, '["Wishes"]', '["Gone"]')
    assert notices(person.press("Save this search")) == [LOST_PLACE]
    assert json.loads(stored(person))["states"]["contribute cameras"] == others
    assert person.press(LAST_SEARCH).results


@pytest.mark.parametrize("is_active", [True, False])
@pytest.mark.parametrize("dialog", DIALOGS, ids=lambda dialog: dialog.name)
def test_start_works_whichever_dialogs_state_is_unreadable(person, dialog, is_active):
    change_state(person, f"{dialog.name} cameras" if dialog.per_recommender else dialog.name, 7)
    change(person, active=dialog.name if is_active else "data")
    assert notices(person.say("/start")) == [LOST_PLACE]
    assert (LAST_SEARCH in person.labels) == (dialog.name != "shop")


def test_an_unreadable_task_gives_way_to_a_new_one(person):
    replace(person, '["Ask",', '["Gone",')
    assert person.say("/task").kinds == ["notice", "task"]


@pytest.mark.parametrize("action", [',["Gone"]', ""])
@pytest.mark.parametrize("how", ["press", "say"])
def test_unreadable_buttons_are_drawn_again_and_then_work(person, action, how):
    replace(person, ',["Save"]', action)
    assert notices(getattr(person, how)("Save this search"))[0] == LOST_PLACE
    assert LOST_PLACE not in person.press("Save this search").text
    assert "Saved: Macro" in person.say("/start").labels


def test_an_unknown_active_dialog_gives_way_to_the_start_screen(person):
    change(person, active="gone")
    assert notices(person.press("Save this search")) == [LOST_PLACE]
    assert LAST_SEARCH in person.labels


def test_a_signal_for_an_unknown_dialog_is_dropped_and_the_next_reply_says_so(person, manager):
    assert manager.handle(Event(person.person, "signal", Signal("gone", "due"))).screens == []
    assert notices(person.say("/results")) == [LOST_PLACE]
    assert person.results


def test_a_loss_that_a_silent_signal_finds_is_told_with_the_next_reply(person, manager):
    change_state(person, "play", {"view": "gone"})
    assert manager.handle(Event(person.person, "signal", Signal("play", "show", 9))).screens == []
    assert notices(person.say("/results")) == [LOST_PLACE]


@pytest.mark.parametrize("field", ["seq", "recommender", "active", "screen", "heard_at"])
def test_an_unreadable_field_of_the_conversation_costs_no_dialog_its_state(person, field):
    change(person, **{field: [None]})
    assert notices(person.press("Save this search")) == [LOST_PLACE]
    assert LAST_SEARCH in person.labels


@pytest.mark.parametrize("state", ["", "[]", '{"seq": 3, "sta', '{"states": 1}'])
def test_a_wholly_unreadable_conversation_starts_afresh_with_rising_numbers(person, state):
    before = person.screen.seq
    store(person, state)
    assert notices(person.say("/start")) == [LOST_PLACE]
    assert person.screens[0].seq == before + 1


@pytest.mark.parametrize("reply", ["[{", '[{"kind": "gone", "text": ""}]'])
def test_a_notice_stands_in_for_an_unreadable_reply(person, manager, reply):
    seq = person.send(Text("/results"), id="once").screen.seq
    run(person, "UPDATE turn SET screens = :reply WHERE event_id = 'once'", reply=reply)
    [shown] = read_screens(manager.history(person.address)[-1].screens)
    assert (shown.text, shown.seq) == (UNREADABLE_REPLY, seq)
    assert person.send(Text("/results"), id="once").screens == [shown]
    download = person.say("/data").press("Download my data").download()
    assert UNREADABLE_REPLY in download.text


def test_a_chat_with_unreadable_state_and_history_can_be_linked(person, manager):
    other = Player(manager, "other").say("/data").press("Link another chat")
    link = other.screens[0].text.rpartition(": ")[2]
    store(other, "{")
    run(other, "UPDATE turn SET screens = '{' WHERE person_id = :id")
    assert "Linked." in person.say(link).press("Yes, link them").text


def test_an_unreadable_match_ends_for_both_players(person, manager):
    partner = Player(manager, "partner")
    pair_up(person, partner)
    run(person, "UPDATE game_match SET state = '{}'")
    assert notices(person.press("Pass"))[0] == LOST_PLACE
    assert notices(partner.say("/start")) == [LOST_PLACE]
    pair_up(person, partner)
    assert person.screen.kind == partner.screen.kind == "game_round"


def test_an_unreadable_match_does_not_stay_overdue(person, manager):
    pair_up(person, Player(manager, "partner"))
    run(person, "UPDATE game_match SET state = '{}'")
    wait(60, person)
    manager.clock.advance(3_600)
    assert deadlines_due(manager, 10) == []
    assert notices(person.say("/play")) == [LOST_PLACE]


def test_an_unreadable_match_does_not_block_the_queue(manager):
    host, first, second = (Player(manager, key) for key in ("host", "first", "second"))
    run(host.queue(), "UPDATE game_match SET state = '{}'")
    pair_up(first, second)
    assert first.screen.kind == second.screen.kind == "game_round"


def test_a_player_whose_state_is_unreadable_leaves_the_match_with_their_points(manager):
    first, second = Player(manager, "first"), Player(manager, "second")
    pair_up(first, second)
    both_say(first, second, first.sensible)
    replace(first.onward(), '"view":"match"', '"view":"gone"')
    assert notices(first.press("Pass"))[0] == LOST_PLACE
    assert first.points > 0
    assert second.look().screen.kind == "game_over"
