"""Updates on their way to the bot, which stay until it confirms them."""

import asyncio
from contextlib import suppress

import aiohttp

from tests.support.bot_api import rules
from tests.support.bot_api.rules import require

REDELIVERY_SECONDS = 0.05


class Feed:
    def __init__(self):
        self.pending = []
        self.next_id = 700_000
        self.url = self.secret = None
        self.allowed = []
        self._last_error = {}
        self._changed = asyncio.Event()
        self._poller = None

    def add(self, update):
        """Numbers a new update. One that has a number is delivered again."""
        if "update_id" not in update:
            update = {"update_id": self.next_id, **update}
            self.next_id += 1
        if not self.allowed or set(update) & set(self.allowed):
            self.pending.append(update)
            self._wake()
        return update

    async def get_updates(self, call):
        self.allowed = call.get("allowed_updates", self.allowed)
        require(not self.url, "Conflict: can't use getUpdates method while webhook is active", 409)
        self.pending = [u for u in self.pending if u["update_id"] >= call.get("offset", 0)]
        me = self._poller = object()
        self._wake()
        with suppress(TimeoutError):
            async with asyncio.timeout(call.get("timeout", 0)):
                while not self.pending and self._poller is me:
                    await self._changed.wait()
        require(self._poller is me, "Conflict: terminated by other getUpdates request", 409)
        return self.pending[: min(call.get("limit", 100), 100)]

    def set_webhook(self, call):
        rules.webhook(call.get("url", ""), call.get("secret_token"))
        self.allowed = call.get("allowed_updates", self.allowed)
        self.url, self.secret, self._poller = call["url"], call.get("secret_token"), None
        return self._restart(call)

    def get_webhook_info(self, _):
        info = {"url": self.url or "", "has_custom_certificate": False}
        info |= {"allowed_updates": self.allowed} if self.allowed else {}
        return info | self._last_error | {"pending_update_count": len(self.pending)}

    def delete_webhook(self, call):
        self.url = self.secret = None
        return self._restart(call)

    async def post_to_webhook(self):
        async with aiohttp.ClientSession() as session:
            while True:
                while not (self.url and self.pending):
                    await self._changed.wait()
                update = self.pending[0]
                headers = {"X-Telegram-Bot-Api-Secret-Token": self.secret} if self.secret else {}
                with suppress(aiohttp.ClientError):
                    async with session.post(self.url, json=update, headers=headers) as response:
                        if 200 <= response.status < 300:
                            self.pending.remove(update)
                            continue
                        why = f"Wrong response from the webhook: {response.status}"
                        self._last_error = {"last_error_message": why}
                await asyncio.sleep(REDELIVERY_SECONDS)

    def _restart(self, call):
        if call.get("drop_pending_updates"):
            self.pending = []
        self._wake()
        return True

    def _wake(self):
        self._changed.set()
        self._changed = asyncio.Event()
