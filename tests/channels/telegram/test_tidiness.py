"""A chat keeps no dead buttons, and gets no message that it does not need."""

import asyncio
import math

from dialogs.core.screens import Button, Screen
from dialogs.games.resuming import resume_matches
from tests.support.bot_api.chats import topic
from tests.support.contributors import invitation, tick
from tests.support.matches import agree, on_telegram
from tests.support.telegram import Person, serving, until


async def test_a_question_loses_its_buttons_when_it_is_answered_by_typing(person):
    for text in ("/find", "wibble wobble", "travel"):
        await person.say(text)
    await until(lambda: [bool(labels) for labels in person.labels] == [False, False, True])


async def test_a_keyboard_from_before_a_restart_is_removed_once_it_is_pressed(api, manager):
    person = Person(api)
    async with serving(api, manager):
        await person.say("/find")
    async with serving(api, manager):
        await person.say("travel")
        await person.press("Wildlife", on=person.messages[0])
        await until(lambda: not person.labels[0])
    assert "earlier message" in api.toasts[0]


async def test_removing_a_keyboard_holds_up_no_reply(api, person):
    api.hold("editMessageReplyMarkup", times=math.inf)
    for text in ("/find", "travel", "under 900"):
        await person.say(text)
    assert "Up to $900" in await person.text()


async def test_results_have_eight_buttons_and_the_rest_one_tap_away(person):
    await person.say("travel under 900")
    await person.press("Show me now")
    assert person.labels[-1][3:] == ["Why?", "Compare", "More", "Change wishes", "Options…"]
    await person.unfold()
    assert {"Cheaper", "Fine-tune", "Share", "Back"} < set(person.labels[-1])
    await person.press("Share")
    assert person.messages[-1].buttons[0]["copy_text"]["text"].startswith("https://t.me/")
    assert "127.0.0.1" not in person.messages[-1].text


async def test_an_items_card_has_eight_buttons_and_the_rest_one_tap_away(person):
    for text in ("birds under 2000", "/results"):
        await person.say(text)
    await person.press("1. ")
    assert len(person.labels[-1]) == 8
    assert {"I'll take this one", "Specs", "See offers", "Back"} < set(person.labels[-1])
    await person.press("Rule it out")
    assert "Not the " in person.messages[-1].text


async def test_the_first_push_keeps_its_settings_one_tap_away(person, manager):
    for text in (f"/join {invitation(manager)}", "/subscribe"):
        await person.say(text)
    await asyncio.to_thread(tick, manager)
    await until(lambda: "Skip" in person.labels[-1])
    assert person.labels[-1][-3:] == ["Skip", "Stop", "Options…"]
    await person.press("1 a week")
    assert "✓ 1 a week" in person.labels[-1]


async def test_a_tick_is_never_folded_away(person, manager):
    for text in (f"/join {invitation(manager)}", "/topics"):
        await person.say(text)
    await person.press("Travel")
    assert "✓ Travel" in person.labels[-1]


async def test_an_earlier_list_keeps_its_items_and_they_work(person):
    for text in ("travel under 900", "/results", "wildlife under 3000"):
        await person.say(text)
    await until(lambda: len(person.labels[1]) == 3)
    name = person.labels[1][1].removeprefix("2. ")
    await person.press("2. ", on=person.messages[1])
    assert f"\n\n{name}\n" in person.messages[-1].text


async def test_two_quick_ticks_both_count(person):
    for text in ("travel under 900", "/results"):
        await person.say(text)
    await person.press("Compare")
    for label in person.labels[-1][:2]:
        person.tap(label)
    await until(lambda: "Compare these two" in person.labels[-1])


async def test_a_push_leaves_the_buttons_above_it(person, post):
    for text in ("travel under 900", "/results"):
        await person.say(text)
    await until(lambda: not person.labels[0])
    listed = int(person.messages[1].buttons[0]["callback_data"].partition(".")[0])
    for number in (90, 91):
        buttons = [[Button("Good", id=f"{number}.0")]]
        post.leave(person.id, Screen("task", "A task", buttons=buttons, keeps=listed))
    await until(lambda: len(person.labels) == 4 and not person.labels[2])
    assert len(person.labels[1]) == 8


async def test_a_small_notice_after_a_press_is_a_toast(api, person):
    await person.say("/find travel")
    await person.say("/wishes")
    await person.press("Save this search")
    await person.press("Results")
    assert api.toasts[0].startswith("Saved.")
    assert person.methods == ["sendMessage", "sendMessage", "editMessageText"]


async def test_a_toast_that_comes_too_late_is_a_message(api, person):
    await person.say("/find travel")
    await person.say("/wishes")
    api.fail("answerCallbackQuery", "query is too old and response timeout expired")
    await person.press("Save this search")
    assert person.messages[-1].text.startswith("Saved.")


async def test_a_late_tap_on_the_newest_message_gets_only_a_toast(api, person):
    await person.say("/find")
    question = person.messages[0]
    await person.press("Travel")
    await person.press("Wildlife", on=question)
    assert "earlier message" in api.toasts[0]
    await person.press("Back")
    assert person.methods == ["sendMessage", "editMessageText", "editMessageText"]


async def test_a_push_is_silent_and_a_reply_is_not(person, post):
    await person.say("/start")
    post.leave(person.id, Screen("notice", "A task for you"))
    await until(post.is_empty)
    assert [message.is_silent for message in person.messages] == [False, True]


async def test_replies_files_and_pushes_stay_in_the_topic_while_it_exists(api, person, post):
    api.chats.topics.add((person.id, 9))
    await person.send(text="/data", **topic(9))
    await person.press("Download my data")
    post.leave(person.id, Screen("notice", "A task for you"))
    await until(post.is_empty)
    assert [message.thread for message in person.messages] == [9] * 4
    api.chats.topics.clear()
    post.leave(person.id, Screen("notice", "Another"))
    await until(post.is_empty)
    assert (person.messages[-1].text, person.messages[-1].thread) == ("Another", None)


async def test_a_reply_to_a_topic_that_has_just_been_deleted_still_arrives(api, person):
    api.fail("sendMessage", "TOPIC_DELETED")
    await person.send(text="/start", **topic(9))
    assert person.messages[0].thread is None


async def test_a_run_of_tasks_lives_in_one_message(person, manager):
    await person.say(f"/join {invitation(manager)}")
    await person.say("/task")
    for _ in range(8):
        await person.press(person.labels[-1][0])
    assert len(person.messages) == 2


async def matched(api, manager):
    players = Person(api, 1), Person(api, 2)
    for player in players:
        await player.say(f"/join {invitation(manager)}")
        await player.say("/play")
        await player.press("All")
    return players


async def test_a_match_stays_in_its_message_across_a_restart(api, manager, post, clock):
    async with serving(api, manager):
        players = await matched(api, manager)
        await until(lambda: all("Round 1 " in one.messages[-1].text for one in players))
        await until(post.is_empty)
    rounds = [player.messages[-1] for player in players]
    with manager.database.write() as connection:
        resume_matches(connection, clock(), clock())
    async with serving(api, manager):
        await until(lambda: all(one.messages[-1] not in rounds for one in players))
    assert [len(player.messages) for player in players] == [2, 2]


async def test_a_match_lives_in_one_message_for_each_player(api, service, manager):
    players = first, second = await matched(api, manager)
    await agree(list(map(on_telegram, players)), rounds=4)
    await first.press("Pass")
    assert "Waiting for" in first.messages[-1].text
    await second.press("Leave")
    await until(lambda: "had to go" in first.messages[-1].text)
    assert [len(player.messages) for player in players] == [2, 2]


async def test_a_partner_who_comes_after_a_long_wait_is_announced_anew(api, person, manager, clock):
    await person.say("/play friend")
    await person.press("All")
    code = person.messages[-1].text.partition("/play ")[2].split()[0]
    clock.advance(120)
    await Person(api, 2).say(f"/play {code}")
    await until(lambda: "Round 1 " in person.messages[-1].text)
    assert [message.is_silent for message in person.messages] == [False, False]


async def test_a_question_shows_its_answers_and_keeps_the_rest_one_tap_away(person):
    await person.say("birds under 1500")
    assert person.labels[-1][3:] == ["Doesn't matter", "Back", "Show me now", "Options…"]
    await person.unfold()
    assert "Undo" in person.labels[-1]
    await person.press("Beginner")
    assert "Left out" not in person.messages[-1].text


async def test_the_way_back_from_a_shared_search_is_in_sight(person):
    await person.say("travel under 900")
    await person.say("/share")
    copy = person.messages[-1].buttons[0]
    assert copy["text"] == "Copy: Link for Telegram"
    await person.say("/find birds")
    await person.say(f"/start {copy['copy_text']['text'].partition('?start=')[2]}")
    assert "Back to my own search" in person.labels[-1]
    await person.press("Back to my own search")
    assert "Wildlife" in person.messages[-1].text
