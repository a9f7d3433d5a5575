"""Strangers' questions and answers are reviewed, can be reported, and go with their authors."""

import json

from domain.durations import DAY
from domain.store.community import questions
from domain.store.trust import bans
from tests.account.people import delete, history_of, holders, link, person_of, rows
from tests.questions.people import (
    ASK,
    ONLY_IN_4K,
    OVERHEATING,
    REWORDED,
    THE_SAME,
    heard,
    newcomer,
    search_of,
)


def test_a_strangers_question_is_hidden_until_it_is_approved(guest, admin, invited):
    assert "The owner reads it" in guest.say(f"/ask {OVERHEATING}").text
    other = invited()
    for text in ("/task", "/questions R50", "/question 1", REWORDED):
        assert OVERHEATING not in other.say("/start").say(text).text
    assert "1 name or post" in heard(admin)
    assert "Canon EOS R50" in admin.say("/posts").text
    admin.press("Approve")
    assert OVERHEATING in other.say("/task").text


def test_a_hidden_question_gets_the_answer_to_its_public_twin(guest, admin, invited):
    guest.say(f"/ask {OVERHEATING}")
    assert OVERHEATING not in invited().say(f"/ask {THE_SAME}").text
    assert "No name or post" in admin.say("/posts").text
    helper = invited().say("/task")
    assert THE_SAME in helper.text
    helper.say(ONLY_IN_4K)
    assert ONLY_IN_4K in heard(guest)


def test_a_newcomers_answer_is_passed_on_once_it_is_approved(asker, admin, manager, chat):
    assert "once the owner has read it" in newcomer(manager, "n").say("/task").say(ONLY_IN_4K).text
    assert ONLY_IN_4K not in heard(asker) + chat.say(REWORDED).text
    assert OVERHEATING in admin.say("/posts").text
    admin.press("Approve")
    assert ONLY_IN_4K in heard(asker)


def test_a_strangers_report_hides_an_answer_only_from_them(asker, author, admin, chat):
    chat.say(REWORDED).press("Report", ONLY_IN_4K)
    assert ONLY_IN_4K not in chat.say(REWORDED).text
    assert ONLY_IN_4K in asker.say(REWORDED).text
    assert "A reader has reported it" in admin.say("/posts").text
    admin.press("Remove")
    assert ONLY_IN_4K not in asker.say(REWORDED).text


def test_an_established_report_hides_it_until_the_owner_decides(asker, author, admin, chat):
    asker.say(REWORDED).press("Report", ONLY_IN_4K)
    assert ONLY_IN_4K not in chat.say(REWORDED).text
    admin.say("/posts").press("Approve")
    chat.say(REWORDED).press("Report", ONLY_IN_4K)
    assert "No name or post" in admin.say("/posts").text


def test_a_contributor_reports_a_question(asker, admin, invited):
    assert OVERHEATING not in invited().say("/task").press("Report this question").text
    assert OVERHEATING not in invited().say("/task").text
    assert OVERHEATING in admin.say("/posts").text


def test_a_banned_authors_answer_is_hidden(author, chat, manager, clock):
    person, recommender = person_of(author), manager.snapshots.catch_up("cameras").id
    with manager.database.write() as connection:
        bans.ban(connection, person, recommender, clock())
    assert ONLY_IN_4K not in chat.say(REWORDED).text


def test_words_go_with_their_author(asker, author, chat, database):
    heard(asker)
    chat.say(REWORDED).press("This helped")
    assert {person for _, person in holders(database, "30 minutes of")} == {person_of(author)}
    delete(author)
    assert holders(database, "30 minutes of") == set()
    assert "[deleted]" in history_of(chat)
    delete(asker)
    assert holders(database, "overheat when") == set()


def test_a_question_outlasts_its_first_asker_in_anothers_words(asker, invited, database, clock):
    second = invited().say(f"/ask {THE_SAME}")
    delete(asker)
    assert THE_SAME in invited().say("/task").text
    delete(second)
    with database.write() as connection:
        assert questions.forget(connection, clock() + DAY, 10) == 1


def test_typing_a_known_question_stores_no_wording(author, chat):
    chat.say(THE_SAME)
    assert rows(chat, "SELECT text FROM asking ORDER BY id") == [(OVERHEATING,), ("",)]


def test_the_download_has_ones_own_words_only(asker, author):
    data = json.loads(author.say("/data").press("Download my data").download().text)
    assert [row["text"] for row in data["question_answer"]] == [ONLY_IN_4K]
    assert "asking" not in data


def test_linked_people_answer_once(asker, author, invited, chat):
    both = link(invited().say("/task").say("Yes, it does."), author)
    assert "1 person said yes" in chat.say(REWORDED).text
    assert "Points: 1\n" in both.say("/me").text


def test_the_owner_makes_an_attribute_of_a_frequent_question(asker, author, admin, invited):
    invited().say(THE_SAME)
    invited().say(REWORDED).press("This helped")
    invited().say(REWORDED)
    invited().say("/ask does the Z30 get hot when recording video?")
    assert "3 shoppers have asked" in admin.say("/start").text
    assert "Asked 4 times, about 2 cameras" in admin.press("Make it an attribute").text
    assert "Nothing was changed" in admin.say("x" * 300).text
    assert "is now an attribute" in admin.say("Stays cool").text
    assert "overheat" not in admin.say("/frequent").text
    assert "Stays cool" in admin.say("/manage").press("Attributes").labels
    assert "Only this advisor's owner" in asker.say("/frequent").text


def test_an_attribute_that_a_question_became_can_be_wished_for_and_asked_about(asker, admin, chat):
    admin.say("/frequent").press("Make an attribute of 1").say("Overheats when filming")
    chat.say("travel, and it must not overheat when filming")
    assert ("overheats_when_filming", "no") in [
        (w.attribute, w.value) for w in search_of(chat).wishes
    ]
    assert ASK in chat.say("does the R10 overheat when filming?").labels


def test_a_removed_answer_leaves_the_screens_that_showed_it(asker, author, admin):
    asker.say(REWORDED).press("Report", ONLY_IN_4K)
    admin.say("/posts").press("Remove")
    history = asker.manager.history(asker.address, most=100)
    assert not any(ONLY_IN_4K in exchange.screens for exchange in history)
