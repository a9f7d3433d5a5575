"""Contributors with their trust and its reasons, bans, and points."""

from collections.abc import Iterator
from functools import partial
from io import StringIO
from typing import NamedTuple

import numpy as np

from bot.dashboard.desk import PAGE_ROWS, Desk, Done, File, Page, found
from domain.knowledge.belief import Estimate
from domain.store import bans, checks, contributors, roster, testimony
from domain.store.roster import Entry
from domain.tables.writing import write_rows
from domain.trust import reasons
from domain.trust.reasons import Compared

#: The reasons rest on this many of a person's latest answers.
COMPARED = 200


class Rated(NamedTuple):
    entry: Entry
    reliability: float

    @property
    def trust(self) -> float:
        counts = not self.entry.is_banned and self.entry.role != "guest"
        return self.entry.integrity * self.reliability * counts

    @property
    def verdict(self) -> str:
        if self.entry.is_banned:
            return "Banned"
        if self.entry.role == "guest":
            return "Held until they pass a CAPTCHA"
        return reasons.verdict(self.entry.integrity, self.reliability)


ORDERS = {"points": "Most points first", "doubted": "Least trusted first", "banned": "Banned first"}


def everyone(desk: Desk) -> Page:
    here, named = (desk.connection, desk.listing.id), desk.text("find")
    order = desk.option("order", list(ORDERS))
    if order == "doubted":
        people = desk.page_of(_least_trusted_first(desk, named))
    else:
        people = desk.paged(partial(roster.by_points, *here, named, banned_first=order == "banned"))
    count, banned = roster.count(*here)
    values = {
        "people": people,
        "rated": _rated(desk, roster.entries(*here, people.rows)),
        "given": roster.given(*here, people.rows),
        "count": count,
        "banned": banned,
        "orders": ORDERS,
        "order": order,
    }
    return Page("people", values)


def one(desk: Desk) -> Page:
    connection, entry = desk.connection, _entry(desk)
    answers = list(_compared(desk, entry))
    of_integrity = ["Was only imported, so is taken at their word."]
    if entry.role:
        record = contributors.load(connection, entry.id)
        of_integrity = reasons.integrity_reasons(
            checks.results(connection, entry.id),
            record.captchas_passed,
            record.captchas_failed,
            record.challenged,
        )
    values = {
        "one": _rated(desk, [entry])[0],
        "given": roster.given(connection, desk.listing.id, [entry.id])[entry.id],
        "of_integrity": of_integrity,
        "of_reliability": reasons.reliability_reasons([compared for _, compared in answers]),
        "answers": answers[:PAGE_ROWS],
    }
    return Page("person", values)


def points(desk: Desk) -> File:
    earners = roster.earners(desk.connection, desk.listing.id)
    rows: list[list[object]] = [["contributor", "name", "points", "agreed", "judged", "trust"]]
    for rated in sorted(_rated(desk, earners), key=lambda one: (-one.entry.points, one.entry.id)):
        e = rated.entry
        rows.append([e.handle, e.name or "", e.points, e.agreed, e.judged, round(rated.trust, 2)])
    write_rows(rows, text := StringIO())
    name = f"{desk.listing.key}-points.csv"
    return File(text.getvalue().encode(), "text/csv; charset=utf-8", name)


def ban(desk: Desk) -> Done:
    entry = _entry(desk)
    bans.ban(desk.connection, entry.id, desk.listing.id, desk.now)
    return Done(f"{entry.called} is banned. Their answers no longer count, and a refit is due.")


def restore(desk: Desk) -> Done:
    entry = _entry(desk)
    bans.restore(desk.connection, entry.id, desk.listing.id)
    return Done(f"{entry.called} is restored. Their answers count again, and a refit is due.")


def _least_trusted_first(desk: Desk, named: str) -> list[int]:
    """Reliability is in the fit, so the database cannot sort by it. NaN comes last."""
    people, integrity = roster.integrities(desk.connection, desk.listing.id, named)
    trust = integrity * desk.snapshot.crowd.trust.of(people)
    return list(people[np.argsort(trust, kind="stable")].tolist())


def _entry(desk: Desk) -> Entry:
    return found(roster.find(desk.connection, desk.listing.id, desk.id("person")))


def _rated(desk: Desk, entries: list[Entry]) -> list[Rated]:
    ids = np.array([entry.id for entry in entries], np.intp)
    return list(map(Rated, entries, desk.snapshot.crowd.trust.of(ids).tolist()))


def _compared(desk: Desk, entry: Entry) -> Iterator[tuple[testimony.Answer, Compared]]:
    snapshot = desk.snapshot
    cells: dict[tuple[str, str], Estimate] = {}
    for answer in testimony.answers_by(desk.connection, snapshot.id, entry.id, COMPARED):
        knowledge, key = snapshot.knowledge.get(answer.attribute), (answer.attribute, answer.value)
        item = snapshot.catalogue.positions.get(answer.item_id)
        if knowledge and item is not None and answer.value in knowledge.attribute.positions:
            if key not in cells:
                cells[key] = knowledge.cell(knowledge.attribute.positions[answer.value])
            said = answer.value if knowledge.attribute.choice == "single" else answer.score
            crowd, votes = cells[key].crowd.item(item), int(cells[key].votes.item(item))
            yield answer, Compared(said, crowd, votes, answer.seconds)
