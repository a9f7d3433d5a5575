"""Each kind of refusal has the status, code and headers that openapi.yaml describes."""

import asyncio

import pytest

from bot.channels.web import api, limits, parsing
from scheduler.runtime import overload, turns
from scheduler.runtime.rate_limits import Rate
from tests.support.openapi import (
    OPERATIONS,
    CheckedVisitor,
)

#: Each of these asks one operation for something, as a known visitor may.
CALLS = [
    (method, path.format(seq=1, place=0, item=1)) for method, path in OPERATIONS if "/api/" in path
]
CALLS.remove(("GET", "/api/openapi.yaml"))


@pytest.fixture
async def visitor(site):
    return CheckedVisitor.at(site)


async def refusal(response):
    return response.status, (await response.json())["error"]


@pytest.mark.parametrize(
    ("headers", "expected"),
    [
        ({"Authorization": "Bearer short"}, (401, "bad_token")),
        ({"Authorization": "tma old"}, (401, "bad_sign_in")),
        ({"Origin": "https://other.invalid"}, (403, "foreign_origin")),
        ({f"X-{number}": "x" * 4_000 for number in range(9)}, (431, "too_large")),
    ],
)
async def test_what_every_route_refuses(site, visitor, headers, expected):
    site.service.authenticators["tma"] = lambda _: None
    for method, path in CALLS:
        assert await refusal(await visitor.request(method, path, headers=headers)) == expected


@pytest.mark.parametrize(
    ("method", "path", "options", "expected"),
    [
        ("POST", "/api/chat", {"json": {"text": "hi"}}, (400, "malformed")),
        ("GET", "/api/history?after=x", {}, (400, "malformed")),
        ("GET", "/health", {"data": b"body"}, (400, "malformed")),
        ("GET", "/api/nothing", {}, (404, "not_found")),
        ("GET", "/api/files/1/0", {}, (404, "not_found")),
        ("GET", "/api/pictures/1/0", {}, (404, "not_found")),
        ("POST", "/api/clicks/1/1", {}, (404, "not_found")),
        ("DELETE", "/api/chat", {}, (405, "wrong_method")),
        ("POST", "/api/chat", {"json": {"id": "a", "text": "x" * 4_097}}, (413, "too_large")),
        ("POST", "/api/chat", {"data": "hi"}, (415, "not_json")),
        ("POST", "/api/upload?id=a", {"data": "hi"}, (415, "not_a_file")),
        ("POST", "/api/upload?id=a", {"data": b"hi", "compress": "gzip"}, (415, "compressed")),
    ],
)
async def test_a_wrong_request(visitor, method, path, options, expected):
    await visitor.say("/start")
    assert await refusal(await visitor.request(method, path, **options)) == expected


@pytest.mark.parametrize(("method", "path"), [("GET", "/api/stream"), ("POST", "/api/upload")])
async def test_a_stream_or_an_upload_before_any_message(visitor, method, path):
    assert await refusal(await visitor.request(method, path)) == (401, "unknown_visitor")


async def test_a_body_that_stops_arriving(visitor, monkeypatch):
    async def stalling():
        yield b"{"
        await asyncio.Event().wait()

    monkeypatch.setattr(parsing, "BODY_TIMEOUT_SECONDS", 0.05)
    json = {"Content-Type": "application/json"}
    response = await visitor.request("POST", "/api/chat", data=stalling(), headers=json)
    assert await refusal(response) == (408, "too_slow")


async def test_too_many_requests_on_any_route(visitor, monkeypatch):
    monkeypatch.setattr(limits, "REQUESTS", Rate(per_second=1, burst=1, what="requests"))
    await visitor.get("/api/chat")
    for method, path in [*CALLS, ("GET", "/api/openapi.yaml")]:
        assert await refusal(await visitor.request(method, path)) == (429, "too_many")


async def test_a_fault_of_the_server(visitor, monkeypatch):
    monkeypatch.setattr(api, "no_search_json", lambda: 1 / 0)
    assert await refusal(await visitor.request("GET", "/api/search")) == (500, "fault")


async def test_a_locked_database(visitor, database, monkeypatch):
    monkeypatch.setattr(turns, "GIVE_UP_SECONDS", 0.02)
    with database.write_alone():
        assert await refusal(await visitor.post(text="/start")) == (503, "unavailable")


async def test_an_overloaded_server(visitor, monkeypatch):
    monkeypatch.setattr(overload, "MOST_SENDERS_FOR_NEW_VISITORS", 0)
    assert await refusal(await visitor.post(text="/start")) == (503, "overloaded")
