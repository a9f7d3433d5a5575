import asyncio
import hashlib
import hmac
import json
import threading
from urllib.parse import urlencode

import aiohttp
import pytest

from bot.channels.telegram import outbox_notes
from bot.channels.telegram.mini_app import VALID_SECONDS
from bot.images import pictures
from tests.support.bot_api.server import TOKEN
from tests.support.telegram import Person, serving, until


async def open_chart(person):
    await person.say("travel, under 1200")
    await person.say("/results")
    await person.press("Fine-tune")
    await person.press("Up to")


async def test_a_chart_is_a_picture_edited_in_place_and_back_reaches_a_text_screen(person):
    await open_chart(person)
    messages = len(person.messages)
    await person.press("No limit")
    assert person.methods[-2:] == ["editMessageMedia"] * 2
    assert len(person.messages) == messages
    assert "cameras; no. " in await person.text()
    await person.press("Back")
    assert person.methods[-2:] == ["editMessageMedia", "sendMessage"]
    assert "Your wishes against the results" in await person.text()


async def test_drawing_a_chart_holds_up_nobody_else(api, person, monkeypatch):
    drawing, may_finish, draw = threading.Event(), threading.Event(), pictures.draw

    def slowly(block):
        drawing.set()
        may_finish.wait(20)
        return draw(block)

    monkeypatch.setattr(pictures, "draw", slowly)
    waiting = asyncio.create_task(open_chart(person))
    await asyncio.to_thread(drawing.wait, 20)
    await Person(api, id=7).say("/start")
    assert not waiting.done()
    may_finish.set()
    await waiting


def signed(user, at, token=TOKEN):
    fields = {"auth_date": str(int(at)), "user": json.dumps({"id": user, "first_name": "<3 &"})}
    lines = "\n".join(f"{name}={value}" for name, value in fields.items())
    key = hmac.new(b"WebAppData", token.encode(), hashlib.sha256).digest()
    return urlencode(fields | {"hash": hmac.new(key, lines.encode(), hashlib.sha256).hexdigest()})


async def post(url, proof, text):
    headers = {"Authorization": f"tma {proof}"}
    async with aiohttp.request(
        "POST", f"{url}/api/chat", json={"id": 1, "text": text}, headers=headers
    ) as response:
        return response.status, await response.json()


async def test_the_mini_app_steers_the_same_conversation_and_the_chart_in_the_chat_follows(
    api, manager, clock, monkeypatch
):
    monkeypatch.setattr(outbox_notes, "FOLLOW_SECONDS", 0.01)
    async with serving(api, manager, webhook=True) as (_, url):
        person = Person(api)
        await open_chart(person)
        opener = {"text": "Open with sliders", "web_app": {"url": f"{url}/app"}}
        assert opener in person.messages[-1].buttons
        sent, chart = len(person.methods), person.messages[-1]
        status, reply = await post(url, signed(person.id, clock.now), "Most")
        assert (status, reply["screens"][-1]["panel"]) == (200, "price")
        await until(lambda: person.messages[-1] != chart)
        assert "✓ Most" in person.labels[-1]
        await person.say("/results")
        assert "(matters most)" in await person.text()
        assert person.methods[sent:] == ["editMessageMedia", "sendMessage"]


@pytest.mark.parametrize(
    "forge",
    [
        lambda id, now: signed(id, now, "1:another-bot"),
        lambda id, now: signed(7, now).replace("+7%2C", f"+{id}%2C"),
        lambda id, now: signed(id, now - VALID_SECONDS - 1),
        lambda id, now: "hash=%ff",
    ],
    ids=["another key", "another user", "too old", "nonsense"],
)
async def test_the_mini_app_refuses_data_that_telegram_did_not_just_sign(
    api, manager, clock, forge
):
    async with serving(api, manager, webhook=True) as (_, url):
        person = Person(api)
        await person.say("/start")
        assert (await post(url, forge(person.id, clock.now), "/me"))[0] == 401
