"""This gives tests a client for the dashboard, and sample data for each of its pages."""

import html
import re

from domain.authoring.updates.reports import ChangeLine, UpdateChoices, UpdateReport, pack
from domain.catalogue.items import Item
from domain.community.trust.waves import find_waves
from domain.files.votes import VoteRow
from domain.store.authoring import definitions, feeds, item_updates
from domain.store.community import (
    forum,
    moderation,
    question_answers,
    questions,
    reasons,
    suggestions,
    text_review,
)
from domain.store.learning import votes
from domain.store.people import codes, contributors
from domain.store.shop import misses
from domain.store.trust import checks, integrity, wave_activity
from tests.support.contributors import Contributor, invitation
from tests.support.visitors import add_visitors

MARKUP = '<img src=x onerror="alert(1)">'


class DashboardClient:
    def __init__(self, site, key="cameras"):
        self.site, self.base = site, f"/dashboard/{key}/"
        self.browser = site.visitor()

    async def join(self, role):
        await self.browser.say(f"/join {invitation(self.site.manager, role)}")
        return self

    @property
    def person(self):
        return self.site.identity(self.browser.address).person

    async def get(self, path):
        return await self.browser.request("GET", path if path[0] == "/" else self.base + path)

    async def read(self, path):
        return await visible_text(await self.get(path))

    async def token(self):
        page = await (await self.get("/dashboard/sign-out")).text()
        return "".join(re.findall(r'name="token" value="(\w+)"', page))

    async def post(self, path, headers=None, **fields):
        form = {"token": await self.token()} | fields
        path = path if path[0] == "/" else self.base + path
        return await self.browser.request("POST", path, data=form, headers=headers)

    async def do(self, path, **fields):
        return await visible_text(await self.post(path, **fields))


async def visible_text(response):
    assert response.status == 200, await response.text()
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", await response.text())).split())


def make_owner(manager, person, key):
    recommender = manager.snapshots.catch_up(key).id
    with manager.database.write() as connection:
        definitions.change(connection, recommender, owner_id=person)


def dashboard_code(manager, person):
    with manager.database.write() as connection:
        return codes.issue(connection, "dashboard", person, manager.clock())


def add_sample_data(manager):
    """Gives the cameras a contributor whose every word is markup. Returns the ids by name."""
    Contributor(manager, "author").join().say("/name <img src=x> Eve").say("/task")
    snapshot, now = manager.snapshots.catch_up("cameras"), manager.clock()
    item, rival = snapshot.items[:2]
    with manager.database.write() as connection:
        person = contributors.person_with_name(connection, "<imgsrc=x>eve")
        record = contributors.load(connection, person)
        by_author = (connection, snapshot.id, person)
        sport = ("application", "sport")
        vote = votes.add(*by_author, VoteRow("", item.id, *sport, 0.25, 4.0, "task"), now)
        reasons.add(connection, person, vote, "application=sport", MARKUP, "public", now)
        votes.add_pick(*by_author, sport, item.id, [item.id, rival.id], "task", now)
        contributors.award(connection, person, snapshot.id, 7)
        for kind in ("not_understood", "unsatisfied"):
            misses.note(*by_author, kind, MARKUP, now)
        suggestions.add(*by_author, None, Item(MARKUP, {"price": 99.0}), now)
        request = forum.open_request(*by_author, MARKUP, now)
        forum.reply(connection, request, person, MARKUP, now)
        fact = f"sensor={item.specs['sensor']}"
        failed = checks.CheckAnswer(person, item.id, fact, "mft", False, 4)
        checks.dispute(connection, checks.add(connection, failed))
        integrity.reassess(connection, record)
        question = questions.add(connection, snapshot.id, [item.id], now)
        questions.join(connection, snapshot.id, question, person, now, (MARKUP, "markup"))
        answer = question_answers.add(
            connection, question, person, (MARKUP, "", None), "public", now
        )
        return {
            "question": question,
            "answer": answer,
            "reason": reasons.latest(connection, snapshot.id, 0, 1)[0].id,
            "person": person,
            "item": item.id,
            "fact": fact,
            "request": request,
            "reply": moderation.replies(connection, snapshot.id, request, 0, 1)[0].id,
            "suggestion": suggestions.waiting(connection, snapshot.id)[0].id,
            "table": "ratings",
        }


def add_sample_update(manager):
    """Gives the cameras a feed, and an update from it that waits and is full of markup."""
    report = UpdateReport(MARKUP, [MARKUP], lines=1)
    waiting = item_updates.ItemUpdate(1, MARKUP, True, "waiting", None, UpdateChoices(), report, 0)
    with manager.database.write() as connection:
        feeds.set_address(connection, 1, "http://127.0.0.1:9/feed", True, manager.clock())
        changes = pack([ChangeLine(*[MARKUP] * 6)])
        return {"update": item_updates.add(connection, waiting, changes, b"")}


def add_sample_newcomers(manager):
    """Adds a wave of newcomers who post markup. Returns what names the wave and one post."""
    add_visitors(manager, 5, networks=[1], text=MARKUP)
    until = int(manager.clock()) + 1
    with manager.database.read() as connection:
        [wave] = find_waves(wave_activity.of_uninvited(connection, 1, 0, until).visitors)
        [text] = text_review.waiting(connection, 1, 0, 1)
    waiting = {"text_id": text.id, "kind": text.kind, "fingerprint": text.fingerprint}
    return waiting | {"wave": wave.number, "until": until}
