import asyncio
import json

import pytest

from bot.channels.web.visitors import address_of
from domain.durations import DAY
from scheduler.runtime import turns
from tests.store.filling import everything
from tests.support.script import play
from tests.support.web_exhibits import LETTERING, push

JSON = {"Content-Type": "application/json"}
TOKEN = "a-token-that-the-client-made-up"


async def test_the_shared_script_passes(visitor):
    await play(visitor)


async def test_health_is_200(visitor):
    assert await visitor.get("/health") == {"status": "ok"}


async def test_a_screen_has_its_complete_text_and_its_parts(visitor):
    [screen] = await visitor.say("/results")
    card, opener = screen["blocks"][0], screen["buttons"][0][0]
    assert (screen["seq"], screen["kind"]) == (1, "results")
    assert screen["text"].startswith(screen["lead"])
    assert card["title"] in screen["text"]
    assert opener == {"label": card["title"], "id": "1.0", "card": 0, "lasts": True}


async def test_a_button_has_an_id_or_an_address(visitor):
    [screen] = await visitor.say("/show picture")
    assert screen["buttons"] == [
        [{"label": "Open its page", "url": "https://shop.invalid/item"}],
        [{"label": "Done", "id": "1.0", "role": "continue"}],
    ]


async def test_the_first_message_sets_a_long_lived_private_cookie(visitor):
    [cookie] = (await visitor.post(text="/start")).cookies.values()
    assert (cookie["httponly"], cookie["samesite"], cookie["secure"]) == (True, "Lax", "")
    assert int(cookie["max-age"]) >= 365 * DAY


async def test_the_cookie_is_secure_only_under_https(site, monkeypatch):
    monkeypatch.setenv("CROWDPICK_PUBLIC_URL", "https://chat.invalid")
    await site.restart()
    for headers, is_secure in [
        ({}, False),
        ({"X-Forwarded-Proto": "https"}, True),
        ({"Host": "chat.invalid"}, True),
    ]:
        response = await site.visitor().post(headers, text="/start")
        assert ("Secure" in response.headers["Set-Cookie"]) == is_secure


async def test_the_token_is_never_stored(visitor, database):
    await visitor.say("/start")
    stored = repr(everything(database))
    assert visitor.address.key in stored
    assert visitor.token not in stored


async def test_a_bearer_token_works_instead_of_the_cookie(site):
    first, second = (site.visitor(Authorization=f"Bearer {TOKEN}") for _ in range(2))
    response = await first.post(text="/start")
    assert not response.cookies
    assert (await second.get())["screens"] == (await response.json())["screens"]


async def test_a_guessable_bearer_token_is_refused(site):
    assert (await site.visitor(Authorization="Bearer abc").post(text="hi")).status == 401


async def test_visitors_do_not_see_each_other(site, visitor):
    await visitor.say("/find")
    other = site.visitor()
    screens = await other.say("/start")
    assert await other.get() == {"screens": screens}


async def test_looking_creates_nobody(site, visitor, database):
    for client in (visitor, site.visitor(Authorization=f"Bearer {TOKEN}")):
        assert await client.get() == {"screens": []}
        await client.request("GET", "/")
    assert not visitor.http.cookie_jar
    assert site.identity(address_of(TOKEN)) is None
    assert everything(database)["person"] == []


async def test_recent_screens_are_oldest_first_with_pushes_and_survive_a_restart(site, visitor):
    said = await visitor.say("/start") + await visitor.say("/help")
    site.manager.handle(push(site, visitor.address))
    await site.restart()
    *screens, pushed = (await visitor.get())["screens"]
    assert screens == said
    assert (pushed["seq"], pushed["kind"]) == (4, "task")
    assert await visitor.get("/api/chat?after=3") == {"screens": [pushed]}


@pytest.mark.parametrize("id", [0, 2**70, 1.5, "abc", "\ud800\x00"], ids=ascii)
async def test_a_repeated_id_gets_the_same_screens_and_has_no_second_effect(visitor, id):
    await visitor.send(id="first", text="/find")
    replies = await asyncio.gather(*(visitor.send(id=id, text="/skip") for _ in range(3)))
    assert replies == [replies[0]] * 3
    assert len((await visitor.get())["screens"]) == 2


async def test_any_text_up_to_the_limit_gets_screens(visitor):
    for text in ["", " \n", "\x00\x1b[2J", "\ud800", "\u202e<b>", "/", "😀" * 4_096, "9" * 4_096]:
        screens = await visitor.say(text)
        assert screens
        assert "error" not in [screen["kind"] for screen in screens]


async def test_an_unknown_button_gets_a_notice_and_the_current_screen(visitor):
    await visitor.say("/find")
    for button in ["99.0", "\ud800", "x" * 5_000]:
        assert [s["kind"] for s in await visitor.send(press=button)] == ["notice", "question"]


async def test_bad_input_gets_a_clear_refusal_and_no_cookie(visitor):
    for body, status in [
        *((b, 400) for b in [b"", b"{", b"\xff\xfe\xfd", b"[]", b"[" * 20_000, b"1" * 9_000]),
        (b'{"id": NaN, "text": ""}', 400),
        *(({"id": id, "text": "hi"}, 400) for id in [None, True, "", [1], "x" * 201]),
        ({"id": 1}, 400),
        ({"id": 1, "text": 5}, 400),
        ({"id": 1, "text": "hi", "press": "1.0"}, 400),
        ({"id": 1, "text": "x" * 4_097}, 413),
        ({"id": 1, "text": "hi", "padding": "x" * 100_000}, 413),
    ]:
        data = body if isinstance(body, bytes) else json.dumps(body)
        response = await visitor.request("POST", "/api/chat", data=data, headers=JSON)
        assert response.status == status, data[:60]
        assert (await response.json())["message"]
    assert not visitor.http.cookie_jar


async def test_a_body_is_limited_even_when_its_length_hides_its_size(visitor):
    message = {"id": 1, "text": "hi", "padding": "x" * 500_000}
    for options in ({"chunked": True}, {"compress": "deflate"}):
        assert (await visitor.request("POST", "/api/chat", json=message, **options)).status == 413


async def test_every_other_mistake_is_json_too(visitor):
    for method, path, status in [
        ("POST", "/api/chat", 415),
        ("PUT", "/api/chat", 405),
        ("GET", "/api/nothing", 404),
        ("GET", "/api/chat?after=-1", 400),
        ("GET", "/api/stream", 401),
    ]:
        response = await visitor.request(method, path)
        assert (response.status, set(await response.json())) == (status, {"error", "message"})


async def test_only_the_servers_own_origin_may_send(site, visitor):
    assert (await visitor.post({"Origin": site.url}, text="/start")).status == 200
    for origin in ("https://elsewhere.invalid", "null", "http://127.0.0.1:1"):
        assert (await visitor.post({"Origin": origin}, text="/find")).status == 403
    assert len((await visitor.get())["screens"]) == 1


async def test_a_locked_database_is_503_and_the_same_id_works_later(visitor, database, monkeypatch):
    monkeypatch.setattr(turns, "GIVE_UP_SECONDS", 0.02)
    with database.write_alone():
        response = await visitor.post(id=1, text="/start")
    assert (response.status, response.headers["Retry-After"]) == (503, "2")
    assert await visitor.send(id=1, text="/start")


async def test_a_broken_database_is_503(visitor, database):
    await visitor.say("/start")
    with database.write() as connection:
        connection.exec_driver_sql("DROP TABLE turn")
    for response in (await visitor.post(text="hi"), await visitor.request("GET", "/api/chat")):
        assert (response.status, (await response.json())["error"]) == (503, "unavailable")


async def test_a_letterings_secret_is_in_no_response(visitor):
    seen = [await visitor.say("/show lettering"), await visitor.get()]
    async with visitor.stream() as stream:
        seen += [await stream.next(), await visitor.get("/api/history")]
    assert LETTERING.secret not in json.dumps(seen)
    assert str(LETTERING.seed) not in json.dumps(seen)


async def test_a_letterings_picture_is_for_its_visitor_alone(site, visitor):
    [screen] = await visitor.say("/show lettering")
    address = screen["blocks"][0]["picture"]
    response = await visitor.request("GET", address)
    assert (response.content_type, response.headers["Cache-Control"]) == ("image/png", "no-store")
    other = site.visitor()
    assert (await other.request("GET", address)).status == 404
    await other.say("/start")
    assert (await other.request("GET", address)).status == 404


async def test_every_response_has_the_security_headers(visitor):
    for path in ("/", "/static/scripts/main.js", "/api/chat", "/nothing"):
        headers = (await visitor.request("GET", path)).headers
        assert "default-src 'none'" in headers["Content-Security-Policy"]
        assert "unsafe" not in headers["Content-Security-Policy"]
        assert headers["X-Content-Type-Options"] == "nosniff"
