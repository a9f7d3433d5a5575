"""Members answer the question of the day with a tap, each under their own standing."""

import asyncio
import json
from collections import Counter

import pytest
from sqlalchemy import text

from dialogs.core.events import Address
from domain.community import groups
from domain.durations import DAY, HOUR
from domain.store.conversations import conversations
from domain.store.people import public_names
from scheduler.jobs.groups import ask_groups
from tests.account.people import delete, link
from tests.support.bot_api.chats import topic
from tests.support.contributors import Contributor, exported
from tests.support.telegram import Person
from tests.support.telegram_groups import Group, payload_of


@pytest.fixture
async def question(group, admin, settled):
    await group.ask(admin, "/daily@bot on")
    await settled()
    return group.messages[-1]


@pytest.fixture
def answer(group, question):
    return lambda person, place: group.tap(person, question.buttons[place]["text"], question)


@pytest.fixture
def next_day(service, clock, settled):
    async def pass_a_day():
        clock.advance(DAY)
        await ask_groups(service.turns)
        await settled()

    return pass_a_day


def in_private(manager, person):
    """Returns the same person's private chat, without Telegram in between."""
    chat = Contributor(manager, "unused")
    chat.address = Address("telegram", str(person.id))
    return chat


async def test_nobody_sees_an_answer_until_the_result_and_the_leaderboard(
    group, question, answer, member, next_day, manager
):
    for id, name, place in ((11, "Ann", 0), (12, "Bob", 0), (13, "", 1)):
        assert (await answer(await member(id, name), place)).startswith("Noted: ")
    assert group.messages[-1] is question
    assert [vote.source for vote in exported(manager)] == ["task"] * 3
    await next_day()
    *_, closed, result, following = group.messages
    assert not closed.buttons
    assert f"{question.buttons[0]['text']}: ██ 2" in result.text
    for line in ("1. Ann: 3 points", "1. Bob: 3 points", "3. A member: 1 point"):
        assert line in result.text
    assert following.text != question.text
    assert following.is_silent
    assert await answer(await member(14), 0) == "That question is closed."


async def test_a_tap_can_be_changed_and_earns_once(answer, member, manager, rows):
    ann = await member(11)
    for place in (0, 0, 1, 2):
        toast = await answer(ann, place)
    assert toast.startswith("Changed to")
    assert len(rows("SELECT id FROM evaluation")) == 1
    assert rows("SELECT points FROM standing") == [(1,)]


async def test_a_tap_changes_no_conversation_and_writes_to_nobody(api, answer, ann, admin, rows):
    await ann.say("travel under 900")
    query = "SELECT state FROM conversation WHERE state != '{}'"
    before = rows(query)
    await answer(ann, 0)
    await answer(admin, 0)
    assert rows(query) == before
    assert (len(ann.messages), api.made("sendMessage", chat=admin.id)) == (1, [])


async def test_a_guests_answer_waits_for_the_captcha(api, question, answer, ann, manager):
    assert "once you pass a short check" in await answer(ann, 0)
    assert api.made("answerCallbackQuery")[-1].parameters["show_alert"]
    assert exported(manager) == []
    chat = in_private(manager, ann).say(f"/start {payload_of(question)}").solve()
    assert "They count a little for now" in chat.text
    assert len(exported(manager)) == 1


async def test_guests_are_in_the_result_and_not_on_the_leaderboard(group, answer, ann, next_day):
    await answer(ann, 0)
    await next_day()
    assert "Your answers count once you pass /verify" in group.messages[-2].text
    assert "1 not counted yet" in group.messages[-2].text
    assert "Leaders" not in group.messages[-2].text
    assert "/verify" in (await group.ask(ann, "/help@bot")).text
    await ann.say("/help")
    assert "/verify" in await ann.text()


async def test_a_name_is_shown_only_once_it_is_approved(group, answer, ann, manager, next_day):
    chat = in_private(manager, ann).say("/verify").solve().say("/name Ann")
    await answer(ann, 0)
    await next_day()
    assert "1. A member" in group.messages[-2].text
    with manager.database.write() as connection:
        person = conversations.person_at(connection, chat.address)
        public_names.decide(
            connection, person, manager.snapshots.headers["cameras"].id, "Ann", True
        )
    assert "1. Ann" in (await group.ask(ann, "/top@bot")).text


async def test_the_banned_and_the_challenged_cannot_answer(answer, member, database, rows):
    ann, bob = await member(11), await member(12)
    with database.write() as connection:
        people = [conversations.person_at(connection, Address("telegram", k)) for k in ("11", "12")]
        ban = (
            "INSERT INTO ban (recommender_id, person_id, at) SELECT id, :person, 0 FROM recommender"
        )
        connection.execute(text(ban), {"person": people[0]})
        challenge = "UPDATE contributor SET challenged = true WHERE person_id = :person"
        connection.execute(text(challenge), {"person": people[1]})
    assert "takes no contributions" in await answer(ann, 0)
    assert "short check first" in await answer(bob, 0)
    assert rows("SELECT id FROM evaluation") == []


async def test_a_question_cannot_be_answered_from_another_group(api, question, ann):
    elsewhere = Group(api, -77)
    assert "closed" in await elsewhere.tap(ann, question.buttons[0]["text"], question)


async def test_answers_are_downloaded_linked_and_deleted(
    group, answer, member, manager, next_day, rows
):
    ann, bob = await member(11, "Ann"), await member(12)
    await answer(ann, 0)
    await answer(bob, 1)
    await next_day()
    chat = in_private(manager, ann)
    data = json.loads(chat.say("/data").press("Download my data").download().text)
    assert len(data["group_answer"]) == 1
    link(chat, in_private(manager, bob))
    assert len(rows("SELECT label FROM group_answer")) == 1
    await asyncio.to_thread(delete, chat)
    assert rows("SELECT label FROM group_answer") == []
    assert "Nobody has points" in (await group.ask(ann, "/top@bot")).text


async def test_questions_go_to_the_topic_where_they_were_turned_on(api, group, admin, next_day):
    api.chats.topics.add((group.chat.id, 7))
    await group.ask(admin, "/daily@bot on", **topic(7))
    await next_day()
    assert [message.thread for message in group.messages] == [7, 7, 7]


async def test_a_group_that_never_answers_is_asked_no_more(group, question, next_day):
    for _ in range(groups.MOST_UNANSWERED + 2):
        await next_day()
    _, *questions, last = group.messages
    assert len({message.text for message in questions}) == groups.MOST_UNANSWERED
    assert "stopped asking" in last.text
    assert not any(message.buttons for message in questions)


async def test_turning_it_off_brings_the_result(api, group, admin, answer, settled, next_day):
    await answer(Person(api, 12), 0)
    await group.tap(admin, "Turn the question of the day off", group.messages[0])
    await settled()
    await next_day()
    settings, question, result = group.messages
    assert "Question of the day: off" in settings.text
    assert not question.buttons
    assert "1 answer." in result.text


@pytest.mark.parametrize(("late", "days"), [(0, 1), (3 * HOUR, 1), (20 * HOUR, 2), (5 * DAY, 6)])
def test_a_late_question_keeps_its_time_of_day(late, days):
    assert groups.next_question_at(1000, 1000 + late) == 1000 + days * DAY


@pytest.mark.parametrize(
    ("answers", "most"), [("aa", ""), ("abc", ""), ("aab", "a"), ("aabb", "ab")]
)
def test_only_a_shared_view_earns_more(answers, most):
    assert groups.most_common(Counter(answers)) == list(most)


async def test_next_from_another_topic_says_where_the_question_goes(api, group, admin, question):
    api.chats.topics.add((group.chat.id, 7))
    elsewhere = await group.ask(admin, "/daily@bot next", **topic(7))
    assert "goes to the topic in which" in elsewhere.text


async def test_the_first_typed_reply_to_a_question_is_told_to_tap(
    api, group, ann, question, settled, next_day
):
    for _ in range(2):
        before = len(group.messages)
        group.write(ann, "@bob do you know?", replying_to=question)
        await settled()
        assert len(group.messages) == before
        group.write(ann, "Excellent", replying_to=question)
        group.write(Person(api, 12), "good for travel", replying_to=question)
        await settled()
        [hint] = group.messages[before:]
        assert "tap a button" in hint.text
        await next_day()
        question = group.messages[-1]
