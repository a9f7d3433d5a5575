"""This module starts and stops the Telegram channel with the server.

All of its work runs in background tasks, so the server never waits for Telegram.
"""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Any, TypeVar

from aiohttp import web
from telegram import Bot
from telegram.request import BaseRequest

from bot.channels.telegram import mini_app, profile, receiving
from bot.channels.telegram.api import Api
from bot.channels.telegram.counted_links import GO_PATH, CountedLinks
from bot.channels.telegram.handler import UpdateHandler
from bot.channels.telegram.limits import FLOOD_LIMITS
from bot.channels.telegram.outbox_notes import MiniAppFollower, leave_notes
from bot.channels.telegram.receiving import WEBHOOK_PATH, Poller, Webhook
from bot.channels.telegram.sender import MessageSender
from bot.channels.telegram.updates import CHANNEL
from bot.service import Service
from dialogs.core.manager import Manager
from domain.store.db.database import Busy, DatabaseError
from scheduler.outbox.chores import Chores
from scheduler.outbox.failures import Refused, SendFailed, TooFast
from scheduler.outbox.flood_control import FloodControl, FloodLimits
from scheduler.outbox.sender import STOP_SECONDS, OutboxSender
from scheduler.runtime.leases import LeaderLease
from scheduler.runtime.retries import ThrottledWarnings, backoff_delays

log = logging.getLogger(__name__)

T = TypeVar("T")


def attach(
    service: Service, request: BaseRequest | None = None, limits: FloodLimits = FLOOD_LIMITS
) -> None:
    """Adds the Telegram channel to a service.

    A test or a benchmark passes `request` and `limits` to put a stand-in in Telegram's place.
    """
    channel = _Channel(service, request, limits)
    service.app.cleanup_ctx.append(channel.running)


class _Channel:
    def __init__(self, service: Service, request: BaseRequest | None, limits: FloodLimits) -> None:
        assert service.settings.telegram_token
        given = service.settings.telegram_token.get_secret_value()
        token = given.strip() or given  # A token read from a file may end in a newline.
        self._service = service
        self._warnings = ThrottledWarnings(log)
        self._api = Api(token, str(service.settings.telegram_api_url), request)
        public_url = service.settings.public_url
        links = CountedLinks(str(public_url), token, service.clicks) if public_url else None
        if links:
            service.app.router.add_get(GO_PATH, links.follow)
        flood_control = FloodControl(limits)
        self._chores = Chores(flood_control)
        self._sender = MessageSender(
            self._api,
            service,
            self._chores,
            f"{str(public_url).rstrip('/')}/app" if public_url else None,
            links,
        )
        self._lease = LeaderLease(service.turns, CHANNEL)
        self._outbox = OutboxSender(
            service.turns, self._lease, CHANNEL, self._sender.split, self._api.check, flood_control
        )
        self._handler = UpdateHandler(
            self._api, service.turns, self._outbox, service.quotas, self._link
        )
        self._webhook = Webhook(token, self._handler, self._warnings)
        self._follower = MiniAppFollower(service.turns)
        if public_url:
            service.turns.listeners.append(self._follower.on_reply)
            clock = service.turns.manager.clock
            service.authenticators["tma"] = lambda signed: mini_app.user_of(signed, token, clock())
            service.app.router.add_post(WEBHOOK_PATH, self._webhook.receive)

    async def running(self, _: web.Application) -> AsyncIterator[None]:
        self._finding_link = asyncio.create_task(self._retry(self._fetch_link))
        tasks = [self._finding_link, asyncio.create_task(self._lead_when_possible())]
        yield
        await _stop(tasks)
        await self._handler.stop()
        await self._follower.stop()
        await self._api.close()

    async def _link(self) -> str:
        return await asyncio.shield(self._finding_link)

    async def _lead_when_possible(self) -> None:
        """Sends and receives whenever this process holds the channel's lease.

        Only the leader polls and sends. With a webhook, every process receives updates.
        """
        while True:
            async with self._lease.acquired():
                tasks = list(map(asyncio.create_task, (self._outbox.run(), self._receive())))
                try:
                    await self._lease.renew_until_lost()
                finally:
                    await _stop(tasks)
                    await self._chores.stop()
                    await self._hand_over()
            self._handler.apologise_until_there_is_a_leader()

    async def _hand_over(self) -> None:
        """Tells the next leader which messages wait for news, so that a match stays in its own."""
        turns = self._service.turns
        now = turns.manager.clock()
        if notes := self._sender.hand_over(now):
            with suppress(Busy, DatabaseError):
                await turns.write(partial(leave_notes, notes=notes, now=now), STOP_SECONDS)

    async def _receive(self) -> None:
        """Publishes the bot's profile, and meanwhile keeps the webhook set or polls, for ever."""
        link = await self._link()
        async with asyncio.TaskGroup() as meanwhile:
            for step in profile.STEPS:
                meanwhile.create_task(self._retry(partial(self._publish, step)))
            if public_url := self._service.settings.public_url:
                await self._keep_webhook(receiving.webhook_url(public_url), link)
            else:
                await self._keep_polling(link)

    async def _keep_webhook(self, url: str, link: str) -> None:
        await self._retry(partial(self._webhook.register, self._api, url))
        log.info("The bot is at %s, by webhook", link)
        while True:
            await asyncio.sleep(receiving.WEBHOOK_CHECK_SECONDS)
            await self._retry(partial(self._webhook.restore_if_lost, self._api, url))

    async def _keep_polling(self, link: str) -> None:
        await self._retry(partial(self._api.call, Bot.delete_webhook))
        log.info("The bot is at %s, by polling", link)
        poller = Poller(self._api, self._handler)
        try:
            while True:
                await self._retry(poller.poll)
        finally:
            await poller.stop()

    async def _fetch_link(self) -> str:
        """Asks Telegram for the bot's t.me link, and gives it to the service to show."""
        me = await self._api.call_json("getMe", {})
        link = self._service.links["Telegram"] = f"https://t.me/{me['username']}"
        return link

    async def _publish(self, step: Callable[[Api, Manager], Awaitable[None]]) -> None:
        try:
            await step(self._api, self._service.turns.manager)
        except Refused as refusal:
            log.info("%s Part of the bot's profile is not set.", refusal)

    async def _retry(self, step: Callable[[], Awaitable[T]]) -> T:
        """Repeats a step until it succeeds, with a growing pause between the attempts."""
        backoff = backoff_delays()
        while True:
            pause = next(backoff)
            try:
                return await step()
            except TooFast as failure:
                pause = failure.seconds
            except SendFailed as failure:
                self._warnings.warn(f"{str(failure).rstrip('.')}. Trying again.")
            except Exception as error:  # Only its type is sure to be free of the token.
                self._warnings.warn(
                    f"Telegram's answer makes no sense ({type(error).__name__})."
                    " Check TELEGRAM_API_URL."
                )
            await asyncio.sleep(pause)


async def _stop(tasks: list[asyncio.Task[Any]]) -> None:
    for task in tasks:
        task.cancel()
    await asyncio.wait(tasks)
