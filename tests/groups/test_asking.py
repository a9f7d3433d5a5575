"""In a group the bot gives one short answer when it is asked, and is otherwise silent."""

import pytest

from bot.channels.telegram.limits import FLOOD_LIMITS
from scheduler.runtime.rate_limits import TokenBuckets
from tests.support.bot_api.chats import DATE, topic
from tests.support.bot_api.groups import BOT, MESSAGES_A_MINUTE
from tests.support.telegram import Person, until
from tests.support.telegram_groups import AT_BOT, payload_of

OTHER_BOT = {"id": 2, "is_bot": True, "first_name": "B", "username": "other_bot"}


async def test_find_gets_one_short_reply_whose_button_goes_on_in_private(group, ann, settled, rows):
    asked = group.write(ann, "/find@bot birds under 1500")
    await settled()
    [answer] = group.messages
    assert answer.reply_to == asked["message_id"]
    assert "Up to $1,500" in answer.text
    assert len(answer.text) < 900
    assert [button["text"] for button in answer.buttons] == ["Go on in private"]
    assert rows("SELECT id FROM person") == []
    await ann.say(f"/start {payload_of(answer)}")
    for label in ann.labels[-1][:3]:
        assert label in answer.text


async def test_a_mention_is_answered_in_its_topic(api, group, ann):
    group.chat.status = "administrator"
    api.chats.topics.add((group.chat.id, 7))
    answer = await group.ask(ann, "what is good for travel under 900, @bot?", **topic(7))
    assert (answer.thread, "Up to $900" in answer.text) == (7, True)


async def test_a_thread_of_replies_is_no_topic(group, ann):
    answer = await group.ask(ann, "/find@bot travel", message_thread_id=3)
    assert answer.thread is None
    assert answer.reply_to


async def test_a_reply_changes_that_answers_search_and_leaves_the_answer_alone(api, group, ann):
    birds = await group.ask(ann, "/find@bot birds under 1500")
    await group.ask(ann, "/find@bot travel under 500")
    changed = await group.ask(Person(api, 12), "no Canon", replying_to=birds)
    assert "Up to $1,500" in changed.text
    assert "Canon EOS" not in changed.text
    assert group.messages[0] is birds


async def test_a_reply_can_ask_about_the_items(group, ann):
    answer = await group.ask(ann, "/find@bot travel under 900")
    second = answer.text.partition("2. ")[2].splitlines()[0]
    reply = await group.ask(ann, "how heavy is the second one?", replying_to=answer)
    assert second in reply.text
    assert " g" in reply.text


async def test_the_bot_never_answers_unasked_even_if_it_is_sent_everything(group, ann, settled):
    group.chat.status = "administrator"
    answer = await group.ask(ann, "/find@bot travel")
    for text in (
        "a camera for birds under 1500",
        "/find@other_bot birds",
        "/ban spammer",
        "@bot_fan birds under 1500",
        "write to me@bot.example about birds",
        "thanks to @bot",
        "I asked @bot yesterday, it is great for travel",
        "@bot is great for travel",
    ):
        group.write(ann, text)
    for text in (
        "thanks!",
        "lol",
        "ok",
        "I bought the R50 last year and love it",
        "@carol cheaper?",
    ):
        group.write(ann, text, replying_to=answer)
    group.write(ann, "/find@bot birds", forward_origin={"type": "hidden_user"})
    group.write(ann, "@bot birds", is_automatic_forward=True, sender_chat={"id": -5})
    group.write(ann, "@bot birds", via_bot=BOT)
    group.write(ann, "/find@bot birds", **{"from": OTHER_BOT})
    group.post(ann, new_chat_members=[BOT])
    group.set_status("member")
    await settled()
    assert group.messages == [answer]


async def test_someone_who_writes_as_a_channel_is_answered(group, ann):
    as_channel = {"from": OTHER_BOT, "sender_chat": {"id": -5, "type": "channel"}}
    assert "1. " in (await group.ask(ann, "/find@bot travel", **as_channel)).text


async def test_a_members_own_search_and_gear_neither_appear_nor_change(group, ann, rows):
    await ann.say("I have a Canon 80D. portraits under 2000")
    before = rows("SELECT state FROM conversation")
    answer = await group.ask(ann, "/find@bot travel")
    assert answer.text.splitlines()[0] == "Travel"
    for command in ("me", "data", "saved", "results", "link"):
        assert "only in a private chat" in (await group.ask(ann, f"/{command}@bot")).text
    assert rows("SELECT state FROM conversation") == before


@pytest.mark.parametrize(
    ("text", "part"),
    [
        ("/find@bot", "such as “/find "),
        ("/help@bot", "speak only when asked"),
        ("/find@bot <b>wibble", "did not find a wish"),
        ("/find@bot full frame under 100", "You could "),
        ("/find@bot compare the Canon R8 and the Sony a7C", "a7C"),
        ("/top@bot", "Nobody has points"),
    ],
)
async def test_whatever_is_asked_gets_a_way_on(group, ann, text, part):
    assert part in (await group.ask(ann, text)).text


async def test_an_edit_corrects_the_answer_and_a_repeat_has_no_effect(api, group, ann, settled):
    asked = group.write(ann, "/find@bot travel under 90")
    await settled()
    api.feed.add({"message": asked})
    for text in (asked["text"], f"/find{AT_BOT} travel under 900"):
        api.feed.add({"edited_message": asked | {"text": text, "edit_date": DATE + 9}})
    await settled()
    [answer] = group.messages
    assert "Up to $900" in answer.text
    assert len(api.made("sendMessage", "editMessageText")) == 2


def test_no_minute_has_more_messages_than_a_group_takes(clock):
    rate, buckets, sent_at = FLOOD_LIMITS.own_rate("-100"), TokenBuckets(clock), []
    for _ in range(100):
        clock.advance(buckets.wait(rate, "-100"))
        buckets.spend(rate, "-100")
        sent_at.append(clock())
    assert all(b - a > 60 for a, b in zip(sent_at, sent_at[MESSAGES_A_MINUTE:], strict=False))
    assert FLOOD_LIMITS.own_rate("100") is None


async def test_one_member_cannot_use_up_the_groups_answers(api, group, ann, settled):
    for _ in range(30):
        group.write(ann, "/find@bot travel")
    await settled()
    assert len(group.messages) == 11
    assert "You have asked a lot" in group.messages[-1].text
    assert "Wildlife" in (await group.ask(Person(api, 12), "/find@bot wildlife")).text


async def test_a_member_whose_replies_are_over_the_limit_is_told(group, ann, settled):
    answer = await group.ask(ann, "/find@bot travel")
    for _ in range(12):
        group.write(ann, "cheaper", replying_to=answer)
    await settled()
    assert ["You have asked a lot" in one.text for one in group.messages] == [False] * 10 + [True]


@pytest.mark.parametrize(
    ("text", "part", "goes_on"),
    [
        ("cheaper", "Wildlife", True),
        ("no Canon", "Up to $1,500", True),
        ("more", "4. ", True),
        ("why?", "is my first choice", True),
        ("travel", "Travel", False),
        ("portrait lens for Sony", "lenses fit", False),
    ],
)
async def test_find_as_a_reply_goes_on_unless_it_is_a_new_search(group, ann, text, part, goes_on):
    answer = await group.ask(ann, "/find@bot birds under 1500")
    reply = await group.ask(ann, f"/find@bot {text}", replying_to=answer)
    assert part in reply.text
    assert ("Wildlife" in reply.text) == goes_on


async def test_groups_and_their_admins_have_menus_of_their_own(api, service):
    await until(lambda: "settings" in api.profile.commands("all_chat_administrators"))
    assert api.profile.commands("all_group_chats") == ["find", "top", "help"]


@pytest.mark.parametrize(("label", "is_kept"), [("Keep it", True), ("Drop it", False)])
async def test_the_askers_gear_becomes_the_openers_only_by_a_tap(group, ann, label, is_kept):
    answer = await group.ask(ann, "/find@bot I have a Canon 80D, indoor sport under 2000")
    await ann.say(f"/start {payload_of(answer)}")
    assert "what its asker owns: Canon EOS 80D" in await ann.text()
    assert "Up to $2,000" in await ann.text()
    await ann.press(label)
    assert "Up to $2,000" in ann.messages[-1].text
    await ann.say("/find travel")
    assert ("Your Canon EOS 80D" in ann.messages[-1].text) == is_kept


async def test_the_askers_gear_is_not_remembered_if_the_opener_types_on(group, ann):
    answer = await group.ask(ann, "/find@bot which lens for birds on a Sony a6400?")
    await ann.say(f"/start {payload_of(answer)}")
    await ann.say("/find travel")
    assert "Your Sony" not in ann.messages[-1].text


@pytest.mark.parametrize("call", ["/find@bot", "@bot", "@bot ?"])
async def test_a_bare_call_answers_the_question_that_it_replies_to(api, group, ann, call):
    group.chat.status = "administrator"
    question = group.write(Person(api, 12), "what is good for birds under 1500?")
    assert "Up to $1,500" in (await group.ask(ann, call, reply_to_message=question)).text


async def test_a_burst_gets_one_notice_that_the_bot_is_busy(api, group, rows):
    for id in range(100, 125):
        group.write(Person(api, id), "/find@bot travel")
        await until(lambda: not api.feed.pending)
    await until(lambda: len(rows("SELECT id FROM outbox")) == 1)
    assert len(group.messages) == MESSAGES_A_MINUTE
    [(waiting,)] = rows("SELECT screens FROM outbox")
    assert "Too many are asking" in waiting


async def test_a_reply_that_mentions_a_member_gets_no_answer(group, ann, settled):
    answer = await group.ask(ann, "/find@bot travel")
    group.write(ann, "@bob what do you think?", replying_to=answer)
    entity = {"type": "text_mention", "offset": 0, "length": 3, "user": ann.user}
    group.write(ann, "Bob what do you think?", replying_to=answer, entities=[entity])
    await settled()
    assert group.messages == [answer]


async def test_dropping_the_askers_item_keeps_the_search_for_companions(group, ann):
    answer = await group.ask(ann, "/find@bot which lens for birds on a Sony a6400?")
    await ann.say(f"/start {payload_of(answer)}")
    await ann.press("Drop it")
    assert "Wildlife" in ann.messages[-1].text
    assert "lenses fit" in ann.messages[-1].text
    assert "a6400" not in ann.messages[-1].text
