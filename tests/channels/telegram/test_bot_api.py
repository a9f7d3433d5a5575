"""The loopback Bot API is only worth testing against if it refuses what Telegram refuses."""

import asyncio
from functools import partial

import aiohttp
import pytest

from tests.support.bot_api.server import TOKEN
from tests.support.telegram import until
from tests.support.telegram_groups import Group

CHAT = 7
PNG = b"\x89PNG picture"


@pytest.fixture
async def call(api):
    api.chats.of(CHAT)

    async def call(method, token=TOKEN, form=None, **parameters):
        body = {"data": form} if form else {"json": {"chat_id": CHAT} | parameters}
        async with session.post(f"{api.url}/bot{token}/{method}", **body) as response:
            answer = await response.json()
        return answer["result"] if answer["ok"] else f"{response.status} {answer['description']}"

    async with aiohttp.ClientSession() as session:
        yield call


def keys(*rows):
    return {"text": "hi", "reply_markup": {"inline_keyboard": rows}}


def key(data="x", **more):
    return {"text": "Go", "callback_data": data} | more


def html(text):
    return {"text": text, "parse_mode": "HTML"}


REFUSED = {
    "long text": {"text": "x" * 4097},
    "long in UTF-16": {"text": "😀" * 2049},
    "blank text": html("<b> </b>"),
    "bare <": html("I <3 it"),
    "bare &": html("this & that"),
    "unknown entity": html("a&nbsp;b"),
    "unknown tag": html("<table>x</table>"),
    "unclosed tag": html("<b>x"),
    "crossed tags": html("<b><i>x</b></i>"),
    "nested quotes": html("<blockquote><blockquote>x</blockquote></blockquote>"),
    "too much formatting": html("<b>x</b> " * 101),
    "65 bytes of data": keys([key("é" * 32 + "x")]),
    "no data": keys([key("")]),
    "a button that does nothing": keys([{"text": "Go"}]),
    "a button that does two things": keys([key(url="https://example.org")]),
    "a link to no real host": keys([{"text": "Go", "url": "http://localhost/"}]),
    "unknown style": keys([key(style="pink")]),
    "nine in a row": keys([key()] * 9),
    "101 buttons": keys(*[[key()]] * 101),
    "a stranger": {"text": "hi", "chat_id": 8},
}


@pytest.mark.parametrize("message", REFUSED.values(), ids=REFUSED)
async def test_a_message_is_refused_for(call, api, message):
    assert (await call("sendMessage", **message)).startswith("400")
    assert not api.chats.of(CHAT)


async def test_a_message_at_every_limit_is_taken_and_markup_does_not_count(call):
    message = keys(*[[key("é" * 32)] * 8] * 12, [key()] * 4) | html(f"<b>{'&lt;' * 4096}</b>")
    assert (await call("sendMessage", **message))["text"] == "<" * 4096


async def test_an_edit_must_change_a_message_that_exists(call):
    id = (await call("sendMessage", **keys([key()])))["message_id"]
    assert "not modified" in await call("editMessageText", message_id=id, **keys([key()]))
    assert "not found" in await call("editMessageText", message_id=id + 1, text="ho")
    assert (await call("editMessageText", message_id=id, text="hi"))["message_id"] == id


async def test_a_photo_has_a_short_caption_and_never_becomes_text(call):
    def photo(caption):
        form = aiohttp.FormData({"chat_id": str(CHAT), "caption": caption})
        form.add_field("photo", PNG, filename="a.png")
        return form

    assert "too long" in await call("sendPhoto", form=photo("x" * 1025))
    id = (await call("sendPhoto", form=photo("x" * 1024)))["message_id"]
    assert "no text" in await call("editMessageText", message_id=id, text="hi")


async def test_a_query_is_answered_once_and_briefly(call, api):
    api.queries.add("1")
    assert "TOO_LONG" in await call("answerCallbackQuery", callback_query_id="1", text="x" * 201)
    assert await call("answerCallbackQuery", callback_query_id="1") is True
    assert "too old" in await call("answerCallbackQuery", callback_query_id="1")


async def test_an_update_stays_until_a_higher_offset_is_asked_for(call, api):
    first, second = api.feed.add({"message": {}}), api.feed.add({"message": {}})
    assert await call("getUpdates") == await call("getUpdates") == [first, second]
    assert await call("getUpdates", offset=second["update_id"]) == [second]
    assert await call("getUpdates") == [second]


async def test_a_second_poller_ends_the_first_and_a_webhook_ends_all_polling(call, api):
    first = asyncio.create_task(call("getUpdates", timeout=20))
    await until(lambda: api.calls)
    assert await call("getUpdates") == []
    assert (await first).startswith("409")
    assert "unallowed" in await call("setWebhook", url=api.url, secret_token="a b")
    await call("setWebhook", url=api.url)
    assert (await call("getUpdates")).startswith("409")
    await call("deleteWebhook")
    assert await call("getUpdates") == []


async def test_a_wrong_token_a_block_and_a_bad_command_are_refused(call, api):
    assert (await call("getMe", token="1:wrong")).startswith("401")
    api.chats.blocked.add(CHAT)
    assert (await call("sendMessage", text="hi")).startswith("403")
    menu = [{"command": "Start", "description": "Begin"}]
    assert (await call("setMyCommands", commands=menu)).startswith("400")


async def test_a_group_refuses_what_telegram_refuses_there(api, call):
    group = Group(api, -5).chat
    send = partial(call, "sendMessage", chat_id=-5)
    web_app = {"text": "Open", "web_app": {"url": "https://a.example"}}
    assert "BUTTON_TYPE_INVALID" in await send(**keys([web_app]))
    assert "to be replied not found" in await send(text="hi", reply_parameters={"message_id": 9})
    answers = [await send(text="hi") for _ in range(21)]
    assert [isinstance(answer, dict) for answer in answers] == [True] * 20 + [False]
    for status, refusal in (("restricted", "400 Bad Request: not enough"), ("kicked", "403")):
        group.status = status
        assert (await send(text="hi")).startswith(refusal)
    assert "private chat" in await call("getChatAdministrators")


async def test_an_inline_answer_is_checked_and_taken_once(api, call):
    api.inline.waiting.add("1")
    answer = partial(call, "answerInlineQuery", inline_query_id="1")
    article = {"type": "article", "id": "a", "title": "A"}
    article["input_message_content"] = {"message_text": "hi"}
    assert "RESULT_ID_DUPLICATE" in await answer(results=[article, article])
    assert "START_PARAM" in await answer(
        results=[], button={"text": "Go", "start_parameter": "a b"}
    )
    assert await answer(results=[article]) is True
    assert "too old" in await answer(results=[article])
