"""The server has the routes that openapi.yaml describes, and sends only what it describes."""

import asyncio
import tomllib
from typing import get_args

import pytest
from aiohttp import web
from openapi_spec_validator import OpenAPIV31SpecValidator

from bot.channels.web import api, parsing, serialization
from bot.channels.web.page import OPENAPI
from dialogs.core import screens
from dialogs.core.events import LONGEST_TEXT
from dialogs.home import HomeDialog
from tests.support.contributors import invitation
from tests.support.openapi import (
    DOCUMENT,
    OPERATIONS,
    CheckedVisitor,
    check_response,
    resolved,
    validate,
)
from tests.support.script import contributing, play
from tests.support.server import ROOT
from tests.support.web_exhibits import push

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
SCHEMAS = DOCUMENT["components"]["schemas"]
FILE = {"Content-Type": "application/octet-stream"}


@pytest.fixture
async def visitor(site):
    return CheckedVisitor.at(site)


def kinds(visitor):
    return {screen["kind"] for screen in visitor.seen}


def blocks(visitor):
    return {block["type"]: block for screen in visitor.seen for block in screen["blocks"]}


def test_the_document_is_valid_openapi():
    OpenAPIV31SpecValidator(DOCUMENT).validate()
    assert PROJECT["version"].startswith(DOCUMENT["info"]["version"])


async def test_the_routes_are_those_that_are_described(site):
    routes = {
        (route.method, route.resource.canonical) for route in site.service.app.router.routes()
    }
    of_api = {route for route in routes if route[1].startswith(("/api/", "/health"))}
    assert {route for route in of_api if route[0] != "HEAD"} == set(OPERATIONS)


async def test_the_server_gives_out_the_document(visitor):
    response = await visitor.request("GET", "/api/openapi.yaml")
    assert await response.text() == OPENAPI.read_text("utf-8")
    cached = {"If-None-Match": response.headers["ETag"]}
    assert (await visitor.request("GET", "/api/openapi.yaml", headers=cached)).status == 304


def test_the_kinds_and_limits_are_those_of_the_code():
    assert SCHEMAS["Screen"]["properties"]["kind"]["enum"] == list(get_args(screens.Kind))
    tags = {block.__struct_config__.tag for block in get_args(screens.Block)}
    assert {
        resolved(one)["properties"]["type"]["const"] for one in SCHEMAS["Block"]["oneOf"]
    } == tags
    assert set(SCHEMAS["Block"]["discriminator"]["mapping"]) == tags
    assert SCHEMAS["Message"]["properties"]["text"]["maxLength"] == LONGEST_TEXT
    assert SCHEMAS["EventId"]["maxLength"] == parsing.LONGEST_ID


@pytest.mark.parametrize("name", ["Card", "Point", "Table", "Scale", "Chart", "Bar", "Control"])
def test_a_block_that_is_sent_whole_has_each_field_described(name):
    """A field that is usually empty would not show in a conversation."""
    assert set(SCHEMAS[name]["properties"]) - {"type"} == set(
        getattr(screens, name).__struct_fields__
    )


async def test_a_field_that_is_not_described_fails_the_check(visitor, monkeypatch):
    button = serialization._button
    monkeypatch.setattr(serialization, "_button", lambda *given: button(*given) | {"colour": "red"})
    with pytest.raises(Exception, match="'colour' was unexpected"):
        await visitor.say("/start")


async def test_a_status_that_is_not_described_fails_the_check(visitor, monkeypatch):
    monkeypatch.setattr(api, "_json", lambda content: web.json_response(content, status=201))
    with pytest.raises(AssertionError, match="201 is not described"):
        await visitor.say("/start")


async def test_a_shoppers_screens(visitor):
    await play(visitor)
    await visitor.press("Fine-tune")
    await visitor.press("Up to")
    await visitor.say("/wishes")
    shown = {"menu", "question", "results", "repairs", "detail", "explanation", "comparison"}
    assert kinds(visitor) >= shown | {"wishes", "notice"}
    assert set(blocks(visitor)) >= {"card", "table", "chart", "control", "aside"}


async def test_both_kinds_of_captcha(visitor):
    await visitor.say("/task")
    assert (await visitor.request("GET", blocks(visitor)["lettering"]["picture"])).status == 200
    await visitor.press("I can't see it")
    assert "work" in blocks(visitor)


async def test_a_contributors_screens(visitor, manager):
    await play(visitor, contributing(invitation(manager)))
    assert kinds(visitor) >= {"captcha", "task"}
    assert "scale" in blocks(visitor)


async def test_a_players_screens(visitor, manager):
    await visitor.say(f"/join {invitation(manager)}")
    await visitor.say("/play alone")
    await visitor.press("All cameras")
    while "game_over" not in kinds(visitor):
        assert len(visitor.seen) < 100
        moves = (one for one in visitor.buttons if one.get("role") in ("answer", "continue"))
        await visitor.send(press=next(moves)["id"])
    assert "game_round" in kinds(visitor)


async def test_an_invitation_to_a_timed_game(site, manager):
    host, friend = CheckedVisitor.at(site), CheckedVisitor.at(site)
    for player in (host, friend):
        await player.say(f"/join {invitation(manager)}")
    await host.say("/play friend")
    payload = (await host.press("All cameras"))[-1]["start_link"]
    assert (await friend.say(f"/start {payload}"))[-1]["countdown"]


async def test_the_screen_of_a_fault(visitor, monkeypatch):
    monkeypatch.setattr(HomeDialog, "handle_text", lambda *_: 1 / 0)
    await visitor.say("hello")
    assert "error" in kinds(visitor)


async def test_a_code_to_copy_and_a_download(visitor):
    await visitor.say("/data")
    await visitor.press("Link")
    await visitor.say("/data")
    await visitor.press("Download my data")
    assert "copy" in blocks(visitor)
    assert (await visitor.request("GET", blocks(visitor)["attachment"]["url"])).status == 200


async def test_an_upload(visitor, manager):
    await visitor.say(f"/join {invitation(manager)}")
    assert (await visitor.say("/new"))[-1]["wants_file"]
    assert "input" in kinds(visitor)
    path, data = "/api/upload?id=file&name=teas.csv", b"name,price\nSencha,4\n"
    assert (await visitor.request("POST", path, data=data, headers=FILE)).status == 200


async def test_a_shops_item_and_a_click_on_its_link(visitor, crowdpick, tmp_path):
    (tmp_path / "boots.csv").write_text(
        "Handle,Title,Option1 Name,Option1 Value,Variant Price,Image Src\n"
        "ridge,Ridge Boot,Size,40,80,https://boots.example/ridge.png\n"
        "ridge,,,41,95,\nfell,Fell Boot,Size,41,140,\n"
    )
    shop = ("--link", "https://boots.example", "--currency", "GBP")
    await asyncio.to_thread(crowdpick, "create", "boots.csv", "--key", "boots", *shop, "-y")
    await visitor.say("/start boots")
    await visitor.say("size 41")
    await visitor.say("/results")
    assert {"variant", "link"} <= set((await visitor.get("/api/search"))["items"][0])
    await visitor.press("1. ")
    click = next(button["click"] for button in visitor.buttons if "click" in button)
    assert (await visitor.request("POST", click)).status == 204


@pytest.mark.parametrize(
    ("said", "field"),
    [
        (["travel, under £600, weight is very important"], "price_basis"),
        (["medium format under 200"], "repairs"),
        (["I need a silent shutter"], "assumed"),
        (["I have a Canon 80D with a 70-200 f/4. sport, 2000 max"], "owned"),
        (["travel", "/results", "not the first one"], "ruled_out"),
    ],
)
async def test_a_search(visitor, said, field):
    for text in said:
        await visitor.say(text)
    assert (await visitor.get("/api/search"))[field]


async def test_what_an_unknown_visitor_reads(visitor):
    assert await visitor.get("/health") == {"status": "ok"}
    assert await visitor.get("/api/chat") == {"screens": []}
    assert (await visitor.get("/api/history"))["starts_after"] is None
    assert (await visitor.get("/api/search"))["items"] == []


@pytest.mark.parametrize("path", ["/api/chat", "/api/history"])
async def test_pages_of_history(visitor, path):
    for _ in range(api.EXCHANGES_A_PAGE + 1):
        await visitor.say("/start")
    before = (await visitor.get(path))["earlier"]
    assert "earlier" not in await visitor.get(f"{path}?after=0&before={before}")


async def test_a_stream_with_a_reply_and_a_push(site, visitor):
    await visitor.say("travel, under 900")
    async with visitor.stream() as stream:
        schema = (await check_response(stream.response))["x-event-data"]
        await site.service.turns.take(push(site, visitor.address))
        exchanges = [await stream.next(), await stream.next()]
    for exchange in exchanges:
        validate(exchange, schema)
    assert [exchange["said"] for exchange in exchanges] == ["travel, under 900", None]
