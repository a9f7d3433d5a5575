"""A score can carry a line of why, which shoppers are then quoted."""

import re

import pytest
from sqlalchemy import Engine, event

from domain.community.tasks.need import need_of
from domain.learning.standing import FIRST_HAND_WEIGHT
from domain.store.learning import vote_arrays
from domain.store.trust import bans
from tests.account.people import delete, holders, person_of, rows
from tests.questions.people import heard, newcomer
from tests.support.chat import Chat
from tests.support.contributors import exported, tick

SEARCH = "wildlife under 2500"
PRAISE, CRITICISM = "Locks on through the reeds", "The buffer fills in two seconds"


@pytest.fixture
def item(manager):
    return Chat(manager, "scout").say(SEARCH).say("/results").results[0]


def at_wildlife(person, item):
    person.say(f"/review {item}")
    while "wildlife" not in person.question:
        person.press("Skip")
    return person


def explain(person, item, line=PRAISE, score="100%"):
    return at_wildlife(person, item).say(line).answer(score)


def lines(person):
    return rows(person, "SELECT topic, text FROM reason ORDER BY id")


def evidence(manager):
    return need_of(manager.snapshots.catch_up("cameras").knowledge["application"]).evidence.sum()


def test_a_tap_alone_stores_the_vote_and_goes_on(invited, manager):
    person = invited().say("/task").work_until("How good")
    before = len(exported(manager))
    assert person.answers == ["0%", "25%", "50%", "75%", "100%"]
    assert person.answer().screen.kind == "task"
    assert len(exported(manager)) == before + 1


def test_results_quote_the_wished_use_for_and_against(invited, item, chat):
    explain(invited().say(f"/know {item}"), item)
    explain(invited(), item, CRITICISM, "25%")
    invited().say(f"/review {item}").say("Follows runners well").answer("100%")
    chat.say(SEARCH).say("/results")
    assert f"+ “{PRAISE}” (someone who has used it)" in chat.text
    assert f"- “{CRITICISM}” (a contributor)" in chat.text
    assert "runners" not in chat.text
    assert PRAISE in chat.say(f"why the {item}?").text


def test_the_most_helpful_line_is_quoted_and_its_author_hears(invited, item, chat):
    author = explain(invited(), item).say("/start")
    chat.say(SEARCH).say("/results").say(f"why the {item}?").press("This helped").press(
        "This helped"
    )
    explain(invited(), item, "A later line of praise")
    assert PRAISE in Chat(chat.manager, "next").say(SEARCH).say("/results").text
    assert f"Your reason on the {item} has helped 1 shopper." in heard(author)
    assert "Shoppers helped: 1" in author.say("/me").text


def test_quotes_cost_a_results_turn_one_indexed_query(invited, item, manager):
    explain(invited(), item)
    explain(invited(), item, CRITICISM, "25%")
    Chat(manager, "first").say(SEARCH).say("/results")
    shopper, statements = Chat(manager, "second").say(SEARCH), []

    def note(connection, cursor, statement, parameters, *_):
        statements.append((statement, parameters))

    event.listen(Engine, "before_cursor_execute", note)
    try:
        assert PRAISE in shopper.say("/results").text
    finally:
        event.remove(Engine, "before_cursor_execute", note)
    [(query, parameters)] = [one for one in statements if re.search(r" (reason|quote)\b", one[0])]
    with manager.database.read() as connection:
        if connection.dialect.name == "sqlite":
            plan = connection.exec_driver_sql(f"EXPLAIN QUERY PLAN {query}", parameters).all()
            assert "ix_reason_item_id_topic_status" in str(plan)


def test_a_newcomers_line_waits_and_their_claim_of_use_is_not_shown(manager, admin, item, chat):
    author = explain(newcomer(manager, "new").say(f"/know {item}"), item)
    assert "once the owner has read it" in author.text
    assert PRAISE not in chat.say(SEARCH).say("/results").text
    assert f"{item}: Wildlife" in admin.say("/posts").text
    admin.press("Approve")
    assert f"“{PRAISE}” (a contributor)" in chat.say("/results").text


def test_a_report_hides_a_line_from_its_reporter_and_reaches_the_owner(invited, admin, item, chat):
    explain(invited(), item)
    chat.say(SEARCH).say("/results").say(f"why the {item}?").press("Report it")
    assert PRAISE not in chat.say("/results").text
    assert PRAISE in Chat(chat.manager, "next").say(SEARCH).say("/results").text
    assert "A reader has reported it" in admin.say("/posts").text
    admin.press("Remove")
    assert not lines(admin)
    assert len(exported(chat.manager)) == 1


def test_a_line_goes_with_a_ban_and_with_its_author(invited, item, chat, database):
    author = explain(invited(), item)
    assert PRAISE in chat.say(SEARCH).say("/results").text
    person = person_of(author)
    with database.write() as connection:
        bans.ban(connection, person, 1, 0)
    assert PRAISE not in chat.say("/results").text
    delete(author)
    assert not holders(database, PRAISE)


def test_undo_takes_the_line_back_and_keeps_it_for_the_next_tap(invited, item):
    person = explain(invited(), item).press("Undo")
    assert not lines(person)
    assert lines(person.answer("75%")) == [("application=wildlife", PRAISE)]


def test_a_contrary_score_retires_the_line_until_it_is_undone(invited, item, chat):
    person = explain(invited(), item).say("/cancel").say(f"/review {item}")
    while person.screen.kind == "task":
        person.press("Skip")
    at_wildlife(person, item).answer("0%")
    assert PRAISE not in chat.say(SEARCH).say("/results").say(f"why the {item}?").text
    person.press("Undo")
    assert PRAISE in chat.say("/results").text


def test_a_remark_in_the_form_goes_to_the_use_that_it_names(invited):
    remark = "great for birds with a long lens"
    ahead = invited().say("/review nikon z8").say(remark).answer().answer()
    behind = invited().say("/review nikon z9").answer().answer().answer().say(remark)
    assert "(4 of" in behind.question
    assert lines(ahead) == [("application=wildlife", remark)] * 2


@pytest.mark.parametrize(
    ("typed", "line"), [("75%, sharp and quick", "sharp and quick"), ("Good, but slow",) * 2]
)
def test_a_score_and_its_line_can_be_one_message(invited, manager, typed, line):
    person = invited().say("/review nikon z8").say(typed)
    assert [vote.score for vote in exported(manager)] == [0.75]
    assert lines(person) == [("application=sport", line)]


def test_a_line_can_follow_its_score(invited):
    person = invited().say("/review nikon z8").answer().press("Say why").say(PRAISE)
    assert "(2 of" in person.question
    assert lines(person) == [("application=sport", PRAISE)]


def test_a_line_can_follow_a_push_and_be_dropped(invited, manager):
    person = invited().be_present().say("/subscribe").press("Done")
    tick(manager)
    person.pushed()
    assert len(lines(person.answer().say(PRAISE))) == 1
    assert not lines(person.press("Drop my reason"))
    assert len(exported(manager)) == 1


@pytest.mark.parametrize("text", ["birds under 1500", "I need something light for travel"])
def test_a_search_below_a_task_is_no_reason(invited, text):
    assert invited().say("/task").work_until("How good").say(text).screen.kind != "task"


@pytest.mark.parametrize("text", ["too long " * 20, "!!! ???"])
def test_what_cannot_be_a_line_is_refused_and_the_question_stays(invited, text):
    person = invited().say("/review nikon z8").say(text)
    assert not person.understood
    assert not lines(person.answer())


def test_use_is_asked_once_and_raises_the_weight_of_earlier_votes_too(invited, manager):
    person = invited().say("/review nikon z8").answer("50%")
    hearsay = evidence(manager)
    assert "(2 of" in person.press("I have used it").question
    assert evidence(manager) == pytest.approx(FIRST_HAND_WEIGHT * hearsay)
    person.press("I have not")
    assert evidence(manager) == pytest.approx(hearsay)
    assert "I have used it" not in person.answer().labels


def test_a_newcomer_gains_nothing_by_claiming_use(manager, database):
    newcomer(manager, "modest").say("/review nikon z8").answer()
    newcomer(manager, "bold").say("/review nikon z8").press("I have used it").answer()
    snapshot = manager.snapshots.catch_up("cameras")
    with database.read() as connection:
        counted, waiting = vote_arrays.all_votes_by_standing(connection, snapshot, "application")
    modest, bold = waiting.votes.weight
    assert (len(counted), modest) == (0, bold)


def test_an_older_vote_keeps_its_weight(invited, manager, database):
    person = invited().say("/review nikon z8").answer("50%")
    with database.write() as connection:
        connection.exec_driver_sql("UPDATE evaluation SET first_hand = NULL")
    before = evidence(manager)
    person.say("/know nikon z8")
    assert evidence(manager) == before


def test_a_line_that_came_after_its_score_is_moved_with_a_tap(invited):
    person = invited().say("/review nikon z8").answer().say("Sure and quick")
    person.press("That was for my last answer").answer()
    assert lines(person) == [("application=sport", "Sure and quick")]


@pytest.mark.parametrize("text", ["thanks a lot", "see you later", "never used it"])
def test_what_is_no_reason_is_not_published_after_a_push(invited, manager, text):
    person = invited().be_present().say("/subscribe").press("Done")
    tick(manager)
    person.pushed()
    assert not lines(person.answer().say(text))


def test_beside_the_next_question_the_button_names_what_was_scored(invited):
    person = invited().say("/review nikon z8")
    asked = person.screen.text
    subject = person.answer().button("Say why").label.removeprefix("Say why: ")
    assert subject.lower() in asked.lower()
    assert subject.lower() not in person.screen.text.splitlines()[-1].lower()
