"""These jobs remove rows that are no longer needed. Ages count only time that is believed."""

import asyncio
from collections.abc import Callable
from functools import partial

from domain.community.lifetimes import (
    ABANDONED_IMPORT_SECONDS,
    ERASED_SECONDS,
    INACTIVE_PEOPLE_KEPT_SECONDS,
    MATCHES_KEPT_SECONDS,
    NEWS_KEPT_SECONDS,
    SHARED_KEPT_SECONDS,
    TURNS_KEPT_SECONDS,
    UPLOAD_SECONDS,
)
from domain.store.account import retention
from domain.store.authoring import item_updates, upload_jobs
from domain.store.catalogue import staging
from domain.store.community import news, questions
from domain.store.conversations import conversations, quotes
from domain.store.db import clock_record
from domain.store.db.clock_record import ClockRecord
from domain.store.db.database import Connection
from domain.store.games import matches
from domain.store.groups import chats
from domain.store.groups import questions as daily_questions
from domain.store.learning import facts
from domain.store.shop import misses, shared_searches
from scheduler.runtime.clock_rules import time_ago
from scheduler.runtime.turns import Turns

ROWS_PER_BATCH = 500
BATCH_PAUSE_SECONDS = 0.05


async def tidy(turns: Turns) -> None:
    """Removes abandoned imports and uploads, old turns, and erased or long inactive people."""
    record = _clock_record(turns)
    ago = partial(time_ago, record)

    def remove_from_small_tables(connection: Connection) -> None:
        staging.drop_abandoned(connection, ago(ABANDONED_IMPORT_SECONDS))
        upload_jobs.forget(connection, ago(UPLOAD_SECONDS))
        item_updates.discard_uploads(connection, ago(UPLOAD_SECONDS))
        misses.forget(connection, ago(TURNS_KEPT_SECONDS))
        retention.remove_erased(connection, record.seen_at, ERASED_SECONDS)

    await turns.write_in_background(remove_from_small_tables)
    await _remove_in_batches(turns, conversations.forget_turns, ago(TURNS_KEPT_SECONDS))
    await _remove_in_batches(turns, quotes.forget, ago(TURNS_KEPT_SECONDS))
    await _remove_in_batches(turns, news.forget, ago(NEWS_KEPT_SECONDS))
    await _remove_in_batches(turns, chats.forget_events, ago(TURNS_KEPT_SECONDS))
    for forget in (daily_questions.forget, chats.forget_silent, shared_searches.forget):
        await _remove_in_batches(turns, forget, ago(SHARED_KEPT_SECONDS))
    for forget in (questions.forget, facts.forget):
        await _remove_in_batches(turns, forget, ago(TURNS_KEPT_SECONDS))
    await _remove_in_batches(turns, retention.expire, ago(INACTIVE_PEOPLE_KEPT_SECONDS))


async def forget_old_matches(turns: Turns) -> None:
    before = time_ago(_clock_record(turns), MATCHES_KEPT_SECONDS)
    await _remove_in_batches(turns, matches.forget, before)


def _clock_record(turns: Turns) -> ClockRecord:
    with turns.manager.database.read() as connection:
        return clock_record.load(connection) or ClockRecord(turns.manager.clock())


async def _remove_in_batches(
    turns: Turns, remove: Callable[[Connection, float, int], int], before: float
) -> None:
    """Gives each batch its own transaction, so that turns are taken in between."""
    removed = ROWS_PER_BATCH
    while removed == ROWS_PER_BATCH:
        removed = await turns.write_in_background(
            lambda connection: remove(connection, before, ROWS_PER_BATCH)
        )
        await asyncio.sleep(BATCH_PAUSE_SECONDS)
