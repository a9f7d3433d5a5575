"""Only a group's admins change its settings, which follow the group and end with it."""

from sqlalchemy import text

from domain.durations import DAY
from domain.store.groups import chats, questions
from domain.store.shop import shared_searches
from scheduler.jobs.groups import ask_groups
from tests.support.telegram import until
from tests.support.telegram_groups import Group


async def test_an_admin_chooses_the_advisor_with_a_tap(worked_example, group, admin, ann, manager):
    settings = await group.ask(admin, "/settings@bot")
    title = manager.snapshots.headers["dslr"].title
    assert "Only this group's admins" in await group.tap(ann, f"Advise on {title}", settings)
    await group.tap(admin, f"Advise on {title}", settings)
    await until(lambda: f"Advisor: {title}" in group.messages[0].text)
    assert len(group.messages) == 1
    assert (await group.ask(ann, "/help@bot")).buttons[0]["url"].endswith("=dslr")


async def test_others_are_refused_and_so_is_a_former_admin(group, admin, ann):
    assert "Only this group's admins" in (await group.ask(ann, "/daily@bot on")).text
    settings = await group.ask(admin, "/settings@bot")
    group.chat.admins.clear()
    assert "Only this group's admins" in await group.tap(admin, "Turn the question", settings)


async def test_an_anonymous_admin_may_and_a_channel_may_not(group, ann):
    fake = {"from": {"id": 1087968824, "is_bot": True, "first_name": "Group"}}
    as_channel = await group.ask(ann, "/settings@bot", sender_chat={"id": -5}, **fake)
    as_group = await group.ask(ann, "/settings@bot", sender_chat=group.chat.as_json(), **fake)
    assert (bool(as_channel.buttons), bool(as_group.buttons)) == (False, True)


async def test_a_slow_check_holds_up_nobody_else(api, group, admin, ann):
    release = api.hold("getChatAdministrators")
    group.write(admin, "/settings@bot")
    assert "1. " in (await group.ask(ann, "/find@bot travel")).text
    release.set()
    await until(lambda: "Advisor: " in group.messages[-1].text)


async def test_a_failed_check_changes_nothing(api, group, admin, rows):
    api.fail("getChatAdministrators", "Internal Server Error", 500)
    assert "Please try again" in (await group.ask(admin, "/daily@bot on")).text
    assert rows("SELECT next_at FROM group_chat") == [(None,)]


async def test_an_unknown_advisor_is_refused(group, admin):
    assert "No published advisor" in (await group.ask(admin, "/advisor@bot nope")).text


async def test_being_removed_forgets_the_group_and_keeps_the_votes(group, admin, settled, rows):
    await group.ask(admin, "/daily@bot on")
    await settled()
    await group.tap(admin, group.messages[-1].buttons[0]["text"], group.messages[-1])
    group.set_status("kicked")
    await settled()
    assert rows("SELECT id FROM group_chat") == rows("SELECT label FROM group_answer") == []
    assert len(rows("SELECT id FROM evaluation")) == 1


async def test_questions_wait_while_the_bot_may_not_write(
    api, service, group, admin, clock, settled
):
    await group.ask(admin, "/daily@bot on")
    await settled()
    group.set_status("restricted", is_told=False)
    for _ in range(3):
        clock.advance(DAY)
        await ask_groups(service.turns)
        await settled()
    assert [call.status for call in api.made("sendMessage")] == [200, 200, 400]
    group.set_status("member")
    await until(lambda: len(group.messages) == 3)
    assert "Question of the day" in group.messages[-1].text


async def test_settings_follow_a_group_that_becomes_a_supergroup(
    api, service, admin, settled, rows
):
    old = Group(api, -42, "group", [admin])
    await old.ask(admin, "/daily@bot on")
    await settled()
    new = old.become_supergroup(admin)
    await settled()
    assert "Question of the day: on" in (await new.ask(admin, "/settings@bot")).text
    assert rows("SELECT key FROM group_chat") == [(str(new.chat.id),)]


async def test_a_question_follows_even_if_that_news_was_lost(
    api, service, admin, clock, settled, rows
):
    old = Group(api, -42, "group", [admin])
    await old.ask(admin, "/daily@bot on")
    await settled()
    new = old.become_supergroup(admin, is_told=False)
    clock.advance(DAY)
    await until(lambda: new.messages)
    assert "Noted" in await new.tap(admin, new.messages[0].buttons[0]["text"], new.messages[0])


async def test_a_closed_advisor_is_named_and_asks_nothing(
    service, group, admin, ann, database, clock, settled
):
    await group.ask(admin, "/advisor@bot cameras")
    await group.ask(admin, "/daily@bot on")
    await settled()
    question = group.messages[-1]
    with database.write() as connection:
        connection.execute(
            text("UPDATE recommender SET published = false, revision = revision + 1")
        )
    assert "closed" in await group.tap(ann, question.buttons[0]["text"], question)
    clock.advance(DAY)
    await ask_groups(service.turns)
    assert "advisor is closed" in (await group.ask(ann, "/find@bot travel")).text


async def test_a_silent_group_and_an_old_search_are_forgotten(group, ann, database, clock, rows):
    await group.ask(ann, "/find@bot I have a Canon 80D, travel")
    with database.write() as connection:
        for forget in (
            chats.forget_events,
            questions.forget,
            chats.forget_silent,
            shared_searches.forget,
        ):
            assert forget(connection, clock() - 1, 10) == 0
            forget(connection, clock() + 1, 10)
    assert rows("SELECT id FROM group_chat") == rows("SELECT code FROM shared_search") == []


async def test_the_open_question_goes_on_in_a_supergroup(api, service, admin, ann, clock, settled):
    old = Group(api, -42, "group", [admin])
    await old.ask(admin, "/daily@bot on")
    await settled()
    asked, new = old.messages[-1], old.become_supergroup(admin)
    await settled()
    [again], label = new.messages, asked.buttons[0]["text"]
    assert again.text == asked.text
    assert "Noted" in await old.tap(ann, label, asked)
    assert "Noted" in await new.tap(admin, label, again)
    assert "closed" in await Group(api, -43).tap(ann, label, asked)
    clock.advance(DAY)
    await ask_groups(service.turns)
    await settled()
    assert "2 answers" in new.messages[-2].text
    assert "Question of the day" in new.messages[-1].text
