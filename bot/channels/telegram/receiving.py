"""This module receives updates from Telegram, by polling or by webhook.

Telegram forgets an update once it is confirmed, so both ways confirm only after the turn's commit.
The library's `Updater` confirms first, and would lose updates in a crash.
"""

import asyncio
import hmac
import json
from itertools import takewhile

from aiohttp import web
from telegram import Bot, WebhookInfo

from bot.channels.telegram.api import Api
from bot.channels.telegram.handler import StartedUpdate, UpdateHandler
from bot.channels.telegram.updates import ALLOWED_UPDATES
from scheduler.outbox.failures import Unavailable
from scheduler.runtime.retries import ThrottledWarnings

LONG_POLL_SECONDS = 25
#: This pause avoids a tight loop with a server that does not hold the call open.
IDLE_SECONDS = 0.05
#: While an update is still being handled, the poller looks this often for newer ones.
PATIENCE_SECONDS = 0.2
WEBHOOK_CHECK_SECONDS = 30
WEBHOOK_PATH = "/telegram/webhook"
BODY_TIMEOUT_SECONDS = 10
SECRET_HEADER = "X-Telegram-Bot-Api-Secret-Token"
_REFUSED = "403"


class Poller:
    """The poller fetches updates. It confirms them by asking for later ones in its next poll.

    It does not wait for a slow update. Telegram offers that one again with the newer ones, so it
    survives a crash, and the poller starts only those that it has not seen.
    """

    def __init__(self, api: Api, handler: UpdateHandler) -> None:
        self._api = api
        self._handler = handler
        self._offset: int | None = None
        self._unconfirmed: list[StartedUpdate] = []

    async def poll(self) -> None:
        asking = {
            "offset": self._offset,
            "timeout": LONG_POLL_SECONDS,
            "allowed_updates": ALLOWED_UPDATES,
        }
        updates = await self._api.call_json("getUpdates", asking, long_poll=LONG_POLL_SECONDS)
        # The offset has done its work of confirming. It is dropped, because after an idle week
        # Telegram starts its ids anew, perhaps below the offset.
        self._offset = None
        seen = {each.update["update_id"] for each in self._unconfirmed}
        self._unconfirmed += self._handler.start([u for u in updates if u["update_id"] not in seen])
        if not self._unconfirmed:
            await asyncio.sleep(IDLE_SECONDS)
            return
        try:
            await self._handler.wait_for(self._unconfirmed, PATIENCE_SECONDS)
        except Unavailable:
            self._unconfirmed = []
            raise
        if committed := list(takewhile(lambda each: each.is_committed, self._unconfirmed)):
            self._offset = committed[-1].update["update_id"] + 1
            del self._unconfirmed[: len(committed)]

    async def stop(self) -> None:
        """Leaves the unconfirmed updates to whoever polls next."""
        await self._handler.abandon(self._unconfirmed)


def webhook_url(public_url: object) -> str:
    return str(public_url).rstrip("/") + WEBHOOK_PATH


def missed_updates(info: WebhookInfo) -> list[str]:
    """Returns the kinds of update that the bot needs and is not sent. An empty list allows all."""
    allowed = info.allowed_updates or ALLOWED_UPDATES
    return [kind for kind in ALLOWED_UPDATES if kind not in allowed]


class Webhook:
    """The webhook takes the updates that Telegram posts. It confirms each with status 200."""

    def __init__(self, token: str, handler: UpdateHandler, warnings: ThrottledWarnings) -> None:
        # The secret comes from the token, so it is the same in every process and after a restart.
        self._secret = hmac.new(token.encode(), b"crowdpick webhook", "sha256").hexdigest()
        self._handler = handler
        self._warnings = warnings

    async def register(self, api: Api, url: str) -> None:
        await api.call(
            Bot.set_webhook, url, secret_token=self._secret, allowed_updates=ALLOWED_UPDATES
        )

    async def restore_if_lost(self, api: Api, url: str) -> None:
        """Sets the webhook again if it is gone. Any program with the token can take it away."""
        info = await api.call(Bot.get_webhook_info)
        if info.url != url:
            self._warnings.warn(
                "Another program with this bot's token has removed or replaced the webhook."
                " It is being set again."
            )
            await self.register(api, url)
        elif info.pending_update_count and _REFUSED in (info.last_error_message or ""):
            # Telegram does not tell the secret, but it does tell that its posts are refused.
            self._warnings.warn(
                "The webhook refuses Telegram's updates. It is being set again, in case another"
                " program has changed its secret. If this goes on, check the proxy in front of it."
            )
            await self.register(api, url)
        elif missed_updates(info):
            await self.register(api, url)

    async def receive(self, request: web.Request) -> web.Response:
        offered = request.headers.get(SECRET_HEADER, "").encode(errors="replace")
        if not hmac.compare_digest(offered, self._secret.encode()):
            return web.Response(status=403, text="The secret token is wrong.")
        try:
            # aiohttp reads a mebibyte at most, and the server tells it to inflate nothing.
            async with asyncio.timeout(BODY_TIMEOUT_SECONDS):
                update = json.loads(await request.read())
        except (ValueError, RecursionError, TimeoutError, ConnectionError):
            update = None
        if not (isinstance(update, dict) and isinstance(update.get("update_id"), int)):
            return web.Response(status=400, text="That is not an update.")
        try:
            await self._handler.wait_for(self._handler.start([update]))
        except Unavailable as failure:
            self._warnings.warn(str(failure))
            return web.Response(status=503, text="Try again.")
        return web.Response()
