"""This module answers inline queries, which come with every few keys that someone types."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from telegram.constants import ParseMode

from bot.channels.telegram.api import Api
from bot.channels.telegram.limits import shorten
from bot.channels.telegram.messages import LONGEST_LABEL, compose
from bot.channels.telegram.updates import CHANNEL
from dialogs.core.dispatch import printable_text
from dialogs.core.events import Address
from dialogs.groups.suggesting import ResultToShare, results_to_share
from scheduler.outbox.failures import SendFailed
from scheduler.runtime.loading import TooManyLoads
from scheduler.runtime.rate_limits import Rate, TokenBuckets
from scheduler.runtime.retries import surviving_failure
from scheduler.runtime.turns import Turns

log = logging.getLogger(__name__)

QUERIES = Rate(per_second=2, burst=40)
#: Telegram answers the same person's same query by itself for this long.
CACHE_SECONDS = 60
MOST_PEOPLE_AT_ONCE = 200
LONGEST_TITLE = 120


class InlineQueries:
    """A query stores nothing and is soon out of date, so one that cannot be answered is dropped."""

    def __init__(self, api: Api, turns: Turns, find_link: Callable[[], Awaitable[str]]) -> None:
        self._api = api
        self._turns = turns
        self._find_link = find_link
        self._buckets = TokenBuckets(turns.manager.clock, turns.is_limited)
        #: Each person who is being answered has their latest query here, until it is taken up.
        self._waiting: dict[str, dict[str, Any] | None] = {}

    async def answer(self, user: str, query: dict[str, Any]) -> None:
        """Answers a person's queries one at a time, and passes over those that are overtaken."""
        if user in self._waiting:
            self._waiting[user] = query
            return
        if len(self._waiting) >= MOST_PEOPLE_AT_ONCE or self._turns.overload.is_behind:
            return
        self._waiting[user] = query
        try:
            await asyncio.sleep(0)  # The rest of the batch may have later keys.
            while (latest := self._waiting[user]) and not self._buckets.wait(QUERIES, user):
                self._waiting[user] = None
                self._buckets.spend(QUERIES, user)
                with surviving_failure(log, "An inline query"), suppress(SendFailed, TooManyLoads):
                    await self._answer(Address(CHANNEL, user), latest)
        finally:
            del self._waiting[user]

    async def _answer(self, who: Address, query: dict[str, Any]) -> None:
        link, text = await self._find_link(), printable_text(str(query.get("query", "")))
        key = await self._turns.inspect(who, lambda turn: turn.conversation.recommender)
        manager = self._turns.manager
        found = await self._turns.read(lambda: results_to_share(manager, key, text, link), who)
        answer = {
            "inline_query_id": query["id"],
            "results": [_article(*numbered) for numbered in enumerate(found.results)],
            "cache_time": CACHE_SECONDS,
            "is_personal": True,  # Each person searches the advisor that they are in.
        }
        if found.payload:
            label = shorten(found.label, LONGEST_LABEL)
            answer["button"] = {"text": label, "start_parameter": found.payload}
        await self._api.call_json("answerInlineQuery", answer)


def _article(number: int, result: ResultToShare) -> dict[str, Any]:
    messages = compose([result.screen])
    return {
        "type": "article",
        "id": str(number),
        "title": shorten(result.title, LONGEST_TITLE),
        "description": shorten(result.description, LONGEST_TITLE),
        "input_message_content": {
            "message_text": messages[0].html,
            "parse_mode": ParseMode.HTML,
            "link_preview_options": {"is_disabled": True},
        },
        "reply_markup": {"inline_keyboard": messages[-1].keyboard},
    }
