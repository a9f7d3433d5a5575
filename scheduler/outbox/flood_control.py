"""Flood control decides when each chat may be sent a message, and puts replies ahead of pushes."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from time import monotonic
from typing import NamedTuple

from scheduler.runtime.rate_limits import Rate, TokenBuckets

_ALL_CHATS = "all chats"


class FloodLimits(NamedTuple):
    """A channel accepts messages at these rates, for one chat and for all chats together."""

    chat: Rate
    overall: Rate
    #: This returns the rate of a chat that has one of its own, such as a group.
    own_rate: Callable[[str], Rate | None] = lambda _: None


class FloodControl:
    """This makes each send wait for its chat's limit, and then queue for the overall limit."""

    def __init__(self, limits: FloodLimits) -> None:
        self._limits = limits
        self._buckets = TokenBuckets(monotonic)
        self._pushes_resume_at = 0.0
        self._replies: OrderedDict[str, asyncio.Future[None]] = OrderedDict()
        self._pushes: OrderedDict[str, asyncio.Future[None]] = OrderedDict()
        self._timer: asyncio.TimerHandle | None = None

    async def admit(self, chat: str, has_reply: Callable[[], bool]) -> None:
        """Returns when one message may go to the chat. A chat must ask for one at a time."""
        rate = self._limits.own_rate(chat) or self._limits.chat
        if wait := self._buckets.wait(rate, chat):
            await asyncio.sleep(wait)
        queue = self._replies if has_reply() else self._pushes
        admitted = queue[chat] = asyncio.get_running_loop().create_future()
        self._admit_waiting()
        await admitted
        self._buckets.spend(rate, chat)

    def prioritise(self, chat: str) -> None:
        """Moves the chat's waiting push among the replies, because a reply now waits behind it."""
        if chat in self._pushes:
            self._replies[chat] = self._pushes.pop(chat)
            self._admit_waiting()

    def pause_pushes(self, seconds: float) -> None:
        self._pushes_resume_at = max(self._pushes_resume_at, monotonic() + seconds)

    def _admit_waiting(self) -> None:
        """Admits as many chats as the overall limit allows, and sets a timer for the next."""
        if self._timer:
            self._timer.cancel()
            self._timer = None
        while queue := self._replies or self._pushes:
            wait = self._buckets.wait(self._limits.overall, _ALL_CHATS)
            if queue is self._pushes:
                wait = max(wait, self._pushes_resume_at - monotonic())
            if wait > 0:
                self._timer = asyncio.get_running_loop().call_later(wait, self._admit_waiting)
                return
            _, admitted = queue.popitem(last=False)
            if not admitted.cancelled():
                self._buckets.spend(self._limits.overall, _ALL_CHATS)
                admitted.set_result(None)
