"""What 482b15c stored opens whole, and each conversation goes on from the buttons on its screen."""

import pytest

from dialogs.core.dispatch import LOST_PLACE
from dialogs.core.events import Address
from dialogs.core.screens import UNREADABLE_REPLY, read_screens
from domain.store.conversations import conversations
from domain.store.shop import shoppers
from tests.games.playing import Player, play_out
from tests.support.chat import Chat, Clock
from tests.support.contributors import exported, tick
from tests.support.owners import finish_work
from tests.upgrade.releases import THEN, Shipper, installation_of_release


@pytest.fixture(params=["database", "backup"])
def database_url(request, tmp_path, monkeypatch):
    """The release's own catalogue is shipped, since a newer one changes what the screens show."""
    Shipper(tmp_path, monkeypatch).ship()
    with installation_of_release(request.param, tmp_path, monkeypatch) as url:
        yield url


@pytest.fixture
def clock():
    return Clock(THEN["now"])


class Returning(Player):
    """Someone who still has the release's last screen in front of them, and must lose nothing."""

    def __init__(self, manager, key):
        Chat.__init__(self, manager, key)
        self.then = THEN["people"][key]
        self.address = Address("test", key, self.then["queued"])
        self.screens = read_screens(manager.history(self.address)[-1].screens)
        assert (self.screen.seq, self.screen.text) == (self.then["seq"], self.then["text"])
        assert {b.label: b.id for b in self.screen.all_buttons()} == self.then["buttons"]
        with manager.database.read() as connection:
            self.person = conversations.person_at(connection, self.address)

    def send(self, body, id=None):
        before = self.screen.seq
        super().send(body, id or f"after-the-upgrade-{before}")
        assert self.screens[0].seq > before
        assert "error" not in self.kinds
        assert LOST_PLACE not in self.text
        assert "earlier message" not in self.text
        return self


@pytest.fixture
def returning(manager):
    return lambda key: Returning(manager, key)


def test_everyone_can_read_their_history_and_start_again(returning, manager):
    for key in THEN["people"]:
        person = returning(key)
        history = manager.history(person.address, most=1_000)
        assert not any(UNREADABLE_REPLY in exchange.screens for exchange in history)
        assert person.say("/start").screen.kind == "menu"


def test_the_dashboard_still_counts_its_shoppers(returning, database):
    person = returning("shopper").person
    with database.read() as connection:
        [search] = shoppers.searches_of(connection, 1, [person]).values()
        places = shoppers.exits(connection, 1, since=0, until=THEN["now"] + 1)
    assert [wish.value for wish in search.wishes] == ["sport"]
    assert "Question price" in places


def test_a_search_goes_on_and_a_saved_one_opens(returning):
    shopper = returning("shopper").press("Up to $1,200")
    assert "Sport · Up to $1,200" in shopper.text
    assert "What is your budget" in shopper.press("Back").text
    assert shopper.say("/start").press("Saved: ").results
    assert "Wildlife · Up to $1,500" in shopper.text


def test_the_answers_and_all_three_fits_are_there(returning, manager):
    snapshot = manager.snapshots.catch_up("cameras")
    assert len(exported(manager)) == THEN["answers"]
    assert snapshot.vote_model.attributes
    assert len(snapshot.rating_model.rated)
    assert snapshot.choice_model.choices == 24
    browser = returning("browser").press("1. ")
    assert browser.screen.blocks[0].title == THEN["results"][0]
    assert browser.press("Back").results == THEN["results"]
    assert "24 votes averaging 75%" in browser.say("/find sport").say("nikon z8").text


@pytest.mark.parametrize(
    ("key", "label", "reply", "new_answers"),
    [
        ("score", "75%", "Noted: 75%", 1),
        ("choice", "High", "Noted: high", 1),
        ("series", "25%", "(3 of 4)", 1),
        ("form", "50%", "(3 of 16)", 1),
        ("pick", "Leica D-Lux 8", "How good is the Leica D-Lux 8 for travel?", 0),
        ("stars", "2 ★", "Noted: 2 stars", 0),
        ("ten ratings", "5 ★", "(3 of 10)", 0),
    ],
)
def test_an_open_task_is_answered(returning, manager, key, label, reply, new_answers):
    assert reply in returning(key).answer(label).text
    assert len(exported(manager)) == THEN["answers"] + new_answers


def test_an_open_check_is_marked(returning):
    person = returning("check").answer("L-Mount").press("Skip")
    assert "The catalogue is wrong" in person.labels


def test_an_answer_from_before_is_undone(returning, manager):
    assert "(1 of 16)" in returning("form").press("Undo").question
    assert len(exported(manager)) == THEN["answers"] - 1


def test_a_captcha_is_solved_and_the_task_follows(returning):
    assert returning("captcha").solve().screen.kind == "task"


def test_a_match_is_played_to_its_end(returning):
    ann, bob = returning("Ann"), returning("Bob")
    assert "You both said Landscape" in bob.choose(THEN["Ann's move"]).text
    assert "Round 3 of 8" in ann.look().onward().text
    play_out(ann, bob)
    assert ann.look().points == bob.look().points == ann.match.points > 16


def test_a_subscriber_changes_the_pace_and_gets_a_task(returning, manager, clock):
    person = returning("subscriber")
    assert person.press("Every hour").button("Every hour").selected
    assert "22:00 to 08:00" in person.text
    clock.advance(2 * 3_600)
    tick(manager)
    assert person.pushed()[-1].kind == "task"


def test_a_forum_thread_takes_a_vote_and_a_reply(returning):
    assert "2 votes" in returning("voter").press("I want this too").text
    asker = returning("asker").press("Reply").say("A little.")
    assert "Is it scented?" in asker.text
    assert "2 votes, 1 reply" in asker.text


def test_an_owner_approves_a_suggestion_and_still_manages_the_advisor(returning, manager):
    owner = returning("owner").press("Approve")
    assert "€12.50" in Chat(manager, "new").say("/start plants").say("String of hearts").text
    assert "Points: 10" in returning("suggester").say("/me").text
    assert "A dark room" in owner.say("/manage").press("Attributes", "Use").labels


def test_a_half_made_advisor_is_finished(returning, manager):
    finish_work(returning("new owner").press("Looks right")).press("Skip", "Skip", "Publish")
    assert "17 ferns" in Chat(manager, "new").say("/start ferns").text


def test_a_waiting_upload_is_worked_on(returning):
    assert "18 palms and 8 columns" in finish_work(returning("uploader")).say("palm").text
