"""What a person sees."""

import pytest

from dialogs.core.screens import Button, CaptchaImage, Screen
from dialogs.home import HomeDialog
from tests.support.bot_api.groups import USERNAME
from tests.support.bot_api.server import SHOWING
from tests.support.script import play
from tests.support.telegram import Person, serving, until

CAPTCHA = Screen(
    "captcha",
    "Type the letters.",
    [CaptchaImage("Letters", "KX7QZ", 987654)],
    [[Button("Again", "/start")]],
)


@pytest.mark.parametrize("webhook", [False, True], ids=["polling", "webhook"])
async def test_the_script_of_every_channel(api, manager, webhook):
    async with serving(api, manager, webhook):
        await play(Person(api))
        await until(lambda: not api.queries)
    assert {call.status for call in api.made(*SHOWING)} == {200}
    assert bool(api.made("getUpdates")) != webhook


async def test_the_service_learns_the_address(api, service):
    await until(lambda: service.links)
    assert service.links["Telegram"] == f"https://t.me/{USERNAME}"


async def test_a_press_edits_in_place_and_typing_gets_a_new_message(person):
    await person.say("/start")
    await person.press("Find")
    await person.say("wibble wobble")
    assert person.methods == ["sendMessage", "editMessageText", "sendMessage"]
    assert "I did not understand" in person.messages[-1].text
    assert "What will you mostly shoot?" in person.messages[-1].text


async def test_a_notice_is_a_message_of_its_own_and_the_screen_above_it_still_works(person):
    await person.say("/find travel")
    await person.say("/wishes")
    wishes = person.messages[-1]
    await person.say("/help")
    assert person.messages[-2] is wishes
    assert not person.messages[-1].buttons
    await person.press("Results", on=wishes)
    assert "1. " in person.messages[-1].text
    assert "earlier message" not in person.messages[-1].text


async def test_a_deep_link_opens_its_item(person, camera_snapshot):
    item = camera_snapshot.items[3]
    await person.say(f"/start cameras--{item.code}")
    assert item.name in await person.text()


async def test_a_double_tap_acts_once_and_shows_no_error(person, api):
    await person.say("/find")
    person.tap("Travel")
    person.tap("Travel")
    await until(lambda: not api.queries and len(person.methods) > 1)
    await person.say("back")
    assert person.methods == ["sendMessage", "editMessageText", "sendMessage"]
    assert "What is your budget" in person.messages[0].text
    assert "earlier message" not in person.messages[0].text
    assert "What will you mostly shoot?" in await person.text()


async def test_after_not_modified_the_keyboard_is_still_there(api, manager, post):
    person = Person(api)
    async with serving(api, manager):
        await person.say("/find")
        question = person.messages[0]
        await person.press("Travel")
    async with serving(api, manager):
        person.tap("Travel", on=question)
        await until(lambda: len(person.methods) == 3 and post.is_empty())
    assert api.made("editMessageText")[-1].status == 400
    assert len(person.messages) == 1
    assert person.messages[0].buttons


async def test_a_query_that_is_too_old_still_acts(person, api):
    await person.say("/start")
    api.fail("answerCallbackQuery", "query is too old and response timeout expired")
    await person.press("Find")
    assert "What will you mostly shoot?" in await person.text()


async def test_a_query_is_answered_while_the_edit_is_still_on_its_way(person, api):
    await person.say("/start")
    release = api.hold("editMessageText")
    person.tap("Find")
    await until(lambda: not api.queries)
    release.set()


@pytest.mark.parametrize("restart", [False, True], ids=["at once", "after a restart"])
async def test_an_old_button_is_answered_below_and_its_message_is_kept(api, manager, restart):
    person = Person(api)
    async with serving(api, manager):
        await person.say("/start")
        start = person.messages[0]  # A phone may still show it so after its buttons are removed.
        await person.say("/find")
        if not restart:
            person.tap("Find", on=start)
            await until(lambda: len(person.messages) == 3)
    if restart:
        async with serving(api, manager):
            person.tap("Find", on=start)
            await until(lambda: len(person.messages) == 3)
    assert person.methods == ["sendMessage"] * 3
    assert "What will you mostly shoot?" in person.messages[-1].text


async def test_a_working_button_further_up_is_answered_below(person):
    await person.say("/find")
    await person.say("wibble wobble")
    await person.press("Travel", on=person.messages[0])
    assert person.methods == ["sendMessage"] * 3
    assert "What is your budget" in person.messages[-1].text


async def test_a_reply_that_cannot_be_edited_in_is_sent_anew(person, api):
    await person.say("/start")
    api.fail("editMessageText", "message can't be edited")
    await person.press("Find")
    assert "What will you mostly shoot?" in person.messages[1].text


async def test_text_becomes_a_photo_in_place_and_a_photo_is_followed_by_text(
    person, api, monkeypatch
):
    await person.say("/find")
    with monkeypatch.context() as patched:
        patched.setattr(HomeDialog, "screen", lambda _: CAPTCHA)
        await person.press("Back")
    assert person.messages[0].photo
    assert "Type the letters." in await person.text()
    await person.press("Again")
    assert person.methods == ["sendMessage", "editMessageMedia", "sendMessage"]
    words = [v for call in api.calls for v in call.parameters.values() if not isinstance(v, bytes)]
    assert "KX7QZ" not in str(words)
    assert "987654" not in str(words)


async def test_a_person_named_like_markup_who_types_markup_is_answered(api, service):
    person = Person(api, name="<3")
    for text in ("/start", "<3 & <b>", "why not <3?", "<" * 4096, "/name <3", "/me"):
        await person.say(text)
    assert "<3" in await person.text()
    assert {call.status for call in api.made(*SHOWING)} == {200}


@pytest.mark.parametrize(
    ("kind", "content", "what"),
    [
        ("message", {"sticker": {}}, "stickers"),
        ("message", {"voice": {}}, "voice notes"),
        ("message", {"photo": [{}]}, "photos"),
    ],
)
async def test_what_cannot_be_read_gets_one_reply_with_a_way_on(person, kind, content, what):
    await person.send(kind, **content)
    assert f"I cannot read {what}" in await person.text()
    assert person.messages[-1].buttons


async def test_an_edit_is_a_correction_and_one_that_changes_nothing_is_silent(person):
    await person.send(text="wildlife under 900", message_id=500)
    person.post("edited_message", text="wildlife under 900", message_id=500)
    await person.send("edited_message", text="travel under 900", message_id=500)
    assert len(person.messages) == 2
    assert person.messages[1].text.startswith("Travel · Up to $900")


async def test_a_caption_is_read_and_the_rest_of_its_album_gets_no_reply(person):
    person.post(photo=[{}], media_group_id="77", caption="for wildlife, under 900")
    person.post(photo=[{}], media_group_id="77")
    person.write("/wishes")
    await until(lambda: person.messages and "Save this search" in person.labels[-1])
    assert len(person.messages) == 2
    assert "Up to $900" in person.messages[0].text


async def test_an_album_gets_one_reply(person):
    for _ in range(3):
        person.post(photo=[{}], media_group_id="77")
    person.write("/find")
    await until(lambda: person.messages and "shoot?" in person.messages[-1].text)
    assert len(person.messages) == 2


async def test_channels_bots_and_service_messages_get_no_reply(person, api):
    person.post("channel_post", text="/start", chat={"id": -200, "type": "channel"})
    person.post(text="/start", **{"from": {"id": 2, "is_bot": True}})
    person.post(pinned_message={})
    person.post("edited_message", location={"latitude": 1, "longitude": 2})
    api.feed.add({"message": "nonsense"})
    api.queries.add("inline")
    api.feed.add({"callback_query": {"id": "inline", "inline_message_id": "1", "data": "1.0"}})
    await person.say("/find")
    await until(lambda: not api.feed.pending and not api.queries)
    assert len(api.made(*SHOWING)) == 1
