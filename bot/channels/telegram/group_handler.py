"""This module carries out the updates from groups, within the limits of each group and member."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from bot.channels.telegram import group_updates
from bot.channels.telegram.api import Api
from bot.channels.telegram.group_updates import (
    GroupMoved,
    GroupUpdate,
    MemberRequest,
    MemberTap,
    RightsChanged,
)
from bot.channels.telegram.limits import GROUP_MESSAGES
from bot.channels.telegram.updates import Update
from dialogs.groups import answering, commands, daily, settings
from dialogs.groups.answering import PrivateNotice
from domain.store.groups import chats
from scheduler.outbox.failures import SendFailed
from scheduler.runtime.rate_limits import Rate, TokenBuckets
from scheduler.runtime.turns import Turns

#: More answers than this would wait in the outbox for over a minute, so no more are made.
REQUESTS = Rate(GROUP_MESSAGES.per_second, burst=20)
#: One member cannot use up what the whole group may ask.
MEMBERS_REQUESTS = Rate(per_second=1 / 10, burst=10)
BUSY_NOTICES = Rate(per_second=1 / 60, burst=1, what="busy notices")
MEMBERS_TAPS = Rate(per_second=1 / 2, burst=10)
ADMIN_CHECK_SECONDS = 5
TOO_FAST = PrivateNotice("That is too much at once. Please wait a minute.")


class GroupHandler:
    def __init__(self, api: Api, turns: Turns, find_link: Callable[[], Awaitable[str]]) -> None:
        self._api = api
        self._turns = turns
        self._find_link = find_link
        self._buckets = TokenBuckets(turns.manager.clock, turns.is_limited)

    async def handle(self, update: Update) -> PrivateNotice | None:
        """Commits the update's effect, and returns what to tell the member if it was a press."""
        link = await self._find_link()
        parsed: GroupUpdate | None = group_updates.parse(update, link.rpartition("/")[2])
        match parsed:
            case MemberRequest():
                return await self._answer(parsed, link)
            case MemberTap():
                return await self._take_tap(parsed)
            case GroupMoved(group, key):
                manager = self._turns.manager
                await self._turns.write(lambda c: daily.follow_move(manager, c, group, key, link))
            case RightsChanged(group, is_member=False):
                await self._turns.write(partial(chats.remove, address=group))
            case RightsChanged(group, may_write=may_write):
                await self._turns.write(lambda c: chats.set_may_write(c, group, may_write))
        return None

    async def _answer(self, request: MemberRequest, link: str) -> PrivateNotice | None:
        event, member, manager = request.event, str(request.sender), self._turns.manager
        if self._buckets.wait(REQUESTS, event.group.key):
            if event.calling == "direct":
                await self._say_skipped(request, link, commands.BUSY, event.group.key)
            return TOO_FAST
        if self._buckets.wait(MEMBERS_REQUESTS, member):
            if event.calling != "passing":
                whom = f"{event.group.key} {member}"
                was_told = await self._say_skipped(request, link, commands.TOO_MANY_OF_YOURS, whom)
                self._buckets.spend(REQUESTS, event.group.key, was_told)
            return TOO_FAST
        if event.needs_admin:
            is_admin = await self._is_admin(request)
            if request.query and not is_admin:
                self._buckets.spend(MEMBERS_REQUESTS, member)
                return PrivateNotice(settings.refusal(is_admin))
            event = event._replace(is_from_admin=is_admin)
        has_replied = await self._turns.write(lambda c: commands.respond(manager, c, event, link))
        self._buckets.spend(MEMBERS_REQUESTS, member, has_replied or event.needs_admin)
        self._buckets.spend(REQUESTS, event.group.key, has_replied)
        return None

    async def _say_skipped(self, request: MemberRequest, link: str, reason: str, whom: str) -> bool:
        """Tells a group or a member at most once a minute. A press has a notice of its own."""
        if request.query or self._buckets.wait(BUSY_NOTICES, whom):
            return False
        self._buckets.spend(BUSY_NOTICES, whom)
        event, manager = request.event, self._turns.manager
        await self._turns.write(lambda c: commands.say_skipped(manager, c, event, link, reason))
        return True

    async def _is_admin(self, request: MemberRequest) -> bool | None:
        """Asks Telegram each time, so a former admin has no say. Returns None without an answer."""
        chat = int(request.event.group.key)
        if request.sender < 0:  # Only an anonymous admin can write in the group's own name.
            return request.sender == chat
        # `getChatMember` is sure to work only for a bot that is an admin itself.
        with suppress(SendFailed, TimeoutError):
            async with asyncio.timeout(ADMIN_CHECK_SECONDS):
                admins = await self._api.call_json("getChatAdministrators", {"chat_id": chat})
            return any(admin["user"]["id"] == request.sender for admin in admins)
        return None

    async def _take_tap(self, tap: MemberTap) -> PrivateNotice:
        if self._buckets.wait(MEMBERS_TAPS, tap.member.key):
            return TOO_FAST
        take = partial(answering.take_answer, group=tap.group, button=tap.button)
        manager = self._turns.manager
        notice = await self._turns.write(lambda c: manager.act_as(c, tap.member, take))
        self._buckets.spend(MEMBERS_TAPS, tap.member.key)
        return notice
