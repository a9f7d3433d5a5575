"""This module runs the turn for each update, whether it came by polling or by webhook."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import nullcontext, suppress
from functools import partial
from typing import NamedTuple

from cachetools import LRUCache
from telegram import Bot
from telegram.constants import CallbackQueryLimit, PollingLimit, UpdateType

from bot.byte_quotas import STORED_FILES, STORED_TURNS, ByteQuotas, Sender
from bot.channels.telegram import group_updates, updates
from bot.channels.telegram.api import Api
from bot.channels.telegram.apologies import Apologies
from bot.channels.telegram.folding import is_unfolding
from bot.channels.telegram.group_handler import GroupHandler
from bot.channels.telegram.inline import InlineQueries
from bot.channels.telegram.limits import shorten
from bot.channels.telegram.ordering import ChatOrder
from bot.channels.telegram.outbox_notes import leave_notes
from bot.channels.telegram.showing import Destination
from bot.channels.telegram.toasts import toast_of
from bot.channels.telegram.updates import Blocked, PendingUpload, Update
from bot.rates import UPLOADS
from dialogs.core.events import Address, Event, Press, Reply, Unreadable, Upload
from dialogs.groups.answering import PrivateNotice
from domain.store.db import leases
from domain.store.db.database import Busy, DatabaseError
from domain.store.db.outages import reason
from scheduler.outbox.failures import SendFailed, Unavailable
from scheduler.outbox.sender import OutboxSender
from scheduler.runtime.loading import TooManyLoads
from scheduler.runtime.rate_limits import Rate, TokenBuckets
from scheduler.runtime.retries import ThrottledWarnings
from scheduler.runtime.turns import Turns

log = logging.getLogger(__name__)

FETCH_SECONDS = 20
SELF_HOSTED_FILES = (
    "A self-hosted Bot API server must run with --local, and share its folder with this server."
)
#: This is longer than the margin in which a lease that has been given up still looks held.
LEASE_CHECK_SECONDS = 2
#: Telegram takes one reply a second for a chat, so any more would only pile up in the outbox.
TURNS = Rate(per_second=1, burst=120, what="messages")
#: This many chats fill a shared commit. More would only keep the event loop from its other work.
CHATS_AT_ONCE = 24
#: A file is in memory from its download until its turn has stored it.
FILES_AT_ONCE = 2


class StartedUpdate(NamedTuple):
    """An update with the task that handles it."""

    update: Update
    task: asyncio.Task[None]

    @property
    def is_committed(self) -> bool:
        return self.task.done() and not self.task.exception()


class UpdateHandler:
    """The handler turns updates into committed turns, within each chat's rate limits."""

    def __init__(
        self,
        api: Api,
        turns: Turns,
        sender: OutboxSender,
        quotas: ByteQuotas,
        find_link: Callable[[], Awaitable[str]],
    ) -> None:
        """`find_link` returns the bot's t.me link, once Telegram has told it."""
        self._groups = GroupHandler(api, turns, find_link)
        self._inline = InlineQueries(api, turns, find_link)
        self._api = api
        self._turns = turns
        self._outbox = sender
        self._quotas = quotas
        self._files_in_memory = asyncio.Semaphore(FILES_AT_ONCE)
        self._tasks: set[asyncio.Task[None]] = set()
        self._order = ChatOrder()
        self._warnings = ThrottledWarnings(log)
        #: These updates have had their turn, but Telegram may still offer them again.
        self._done: LRUCache[int, bool] = LRUCache(2 * PollingLimit.MAX_LIMIT)
        self._captioned_albums: LRUCache[str, bool] = LRUCache(PollingLimit.MAX_LIMIT)
        self._buckets = TokenBuckets(turns.manager.clock, turns.is_limited)
        self._apologies = Apologies(api, turns.manager.clock)

    def start(self, batch: list[Update]) -> list[StartedUpdate]:
        """Starts the turns of a batch of updates, for the caller to `wait_for`.

        Each chat's updates run in order, and in a group each member's. Different chats run
        concurrently, so that they share a commit.
        """
        started, places = [], asyncio.Semaphore(CHATS_AT_ONCE)
        for update in batch:
            work = partial(self._handle_once, update, places)
            chat = updates.chat_of(update) or group_updates.sender_in_group(update)
            started.append(StartedUpdate(update, self._order.start(chat, work)))
        return started

    async def wait_for(self, started: list[StartedUpdate], seconds: float | None = None) -> None:
        """Waits until the updates' turns are committed, or the time is up.

        If this raises `Unavailable`, they have all been abandoned, and none may be confirmed.
        """
        tasks = [each.task for each in started]
        done, _ = await asyncio.wait(tasks, timeout=seconds, return_when=asyncio.FIRST_EXCEPTION)
        for task in done:
            try:
                task.result()
            except Exception as error:
                await self.abandon(started)
                await self._apologise_for_delay(*(each.update for each in started))
                raise Unavailable(
                    f"Telegram's updates wait for the database: {reason(error)}"
                ) from error

    async def abandon(self, started: list[StartedUpdate]) -> None:
        """Stops handling updates that Telegram will offer again."""
        await self._order.abandon({each.task for each in started})

    def apologise_until_there_is_a_leader(self) -> None:
        """Starts to tell those who write of the delay, after this process has lost the lease."""
        self._in_background(self._apologise_while_lease_is_free())

    async def stop(self) -> None:
        await self._order.stop()
        for task in self._tasks:
            task.cancel()
        await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._apologies.stop()

    def _in_background(self, work: Coroutine[None, None, None]) -> None:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    async def _handle_once(self, update: Update, places: asyncio.Semaphore) -> None:
        if update["update_id"] in self._done:
            return
        # A file or a group's admins may be long in coming, and must keep no place from others.
        may_be_slow = updates.has_file(update) or group_updates.sender_in_group(update)
        async with nullcontext() if may_be_slow else places:
            await self._handle_one(update)
            self._done[update["update_id"]] = True
            # A turn by itself never yields, and its reply should not wait for the whole batch.
            await asyncio.sleep(0)

    async def _handle_one(self, update: Update) -> None:
        query, reply, notice = updates.query_id(update), None, None
        is_limited = query and self._buckets.wait(TURNS, updates.chat_of(update) or "")
        try:
            parsed = updates.parse(update)
            if inline := update.get(UpdateType.INLINE_QUERY):
                self._in_background(self._inline.answer(str(inline["from"]["id"]), inline))
            elif group_updates.sender_in_group(update):
                notice = await self._groups.handle(update)
            elif isinstance(parsed, Blocked):
                await self._outbox.give_up_on(parsed.chat)
            elif parsed and not self._is_rest_of_album(update):
                reply = await self._take_turn(parsed)
        except (Busy, DatabaseError):
            raise
        except Exception:
            # If the database works, the fault lies with this update, which must not block others.
            await self._turns.write(lambda _: None)
            log.exception("Update %s cannot be handled, and is skipped", update["update_id"])
        # A press can be answered only once, and the outbox does that if there is a toast.
        if query and not is_limited and not (reply and toast_of(reply.screens)):
            self._in_background(self._answer_query(query, notice))

    def _is_rest_of_album(self, update: Update) -> bool:
        """Tells whether this is one more picture of an album whose caption has been read."""
        album = updates.album_of(update)
        if album is None or updates.has_file(update):
            return False
        if "caption" in update["message"]:
            self._captioned_albums[album] = True
            return False
        return album in self._captioned_albums

    async def _take_turn(self, parsed: Event | PendingUpload) -> Reply | None:
        chat, rate = _chat(parsed), TURNS if isinstance(parsed, Event) else UPLOADS
        sender = Sender(chat, network=chat)  # Telegram does not tell where a person is.
        if (
            self._buckets.wait(rate, chat)
            or self._quotas.wait(STORED_TURNS, sender)
            or (rate is UPLOADS and self._quotas.wait(STORED_FILES, sender))
        ):
            self._apologies.for_rate_limit(_destination(parsed))
            return None
        if (
            isinstance(parsed, Event)
            and isinstance(parsed.body, Press)
            and is_unfolding(parsed.body.button)
        ):
            notes = {chat: updates.read_context(parsed.context or "")}
            now = self._turns.manager.clock()
            await self._turns.write(partial(leave_notes, notes=notes, now=now))
            self._buckets.spend(rate, chat)
            return None
        try:
            if isinstance(parsed, Event):
                reply = await self._turns.take(parsed)
            else:
                reply = await self._take_file(parsed, sender)
        except TooManyLoads:
            self._buckets.spend(rate, chat)
            self._apologies.for_rate_limit(_destination(parsed))
            return None
        # The turn is counted only now, so that Telegram's own retries use up nobody's allowance.
        if not reply.repeated:
            self._buckets.spend(rate, chat)
        self._apologies.answered(int(chat))
        return reply

    async def _take_file(self, upload: PendingUpload, sender: Sender) -> Reply:
        """Takes a file's turn. A file that the dialog would refuse is not downloaded."""
        if not self._turns.manager.expects_files(upload.event.who):
            return await self._turns.take(upload.event._replace(body=Upload(upload.name, b"")))
        async with self._files_in_memory:
            event = await self._download(upload)
            reply = await self._turns.take(event)
        if isinstance(event.body, Upload):
            self._quotas.spend(STORED_FILES, sender, len(event.body.data))
        return reply

    async def _apologise_while_lease_is_free(self) -> None:
        while True:
            await asyncio.sleep(LEASE_CHECK_SECONDS)
            with suppress(Busy, DatabaseError), self._turns.manager.database.read() as connection:
                if not leases.is_free(connection, updates.CHANNEL, self._turns.manager.clock()):
                    return
            await self._apologise_for_delay()

    async def _apologise_for_delay(self, *stuck: Update) -> None:
        """Apologises for the stuck updates, and for those that still wait at Telegram.

        Asking for updates without an offset confirms none of them.
        """
        waiting = list(stuck)
        with suppress(SendFailed):  # Telegram refuses this call while a webhook is set.
            waiting += await self._api.call_json("getUpdates", {"timeout": 0})
        for update in waiting:
            parsed = updates.parse(update)
            if update["update_id"] not in self._done and isinstance(parsed, Event | PendingUpload):
                self._apologies.for_delay(_destination(parsed))

    async def _download(self, upload: PendingUpload) -> Event:
        """Downloads a file, and returns the event that carries it."""
        event = upload.event
        try:
            async with asyncio.timeout(FETCH_SECONDS):
                return event._replace(
                    body=Upload(upload.name, await self._api.download(upload.file_id))
                )
        except (SendFailed, TimeoutError) as failure:
            why = str(failure) or f"It took over {FETCH_SECONDS} seconds."
            self._warnings.warn(f"A file could not be fetched. {why} {SELF_HOSTED_FILES}")
            return event._replace(
                body=Unreadable("that file, because Telegram did not hand it over")
            )

    async def _answer_query(self, query: str, notice: PrivateNotice | None) -> None:
        """Stops the pressed button's spinner. It also stops by itself, so a failure is ignored."""
        with suppress(SendFailed):
            text = notice and shorten(
                notice.text, CallbackQueryLimit.ANSWER_CALLBACK_QUERY_TEXT_LENGTH
            )
            is_alert = notice and notice.is_important
            await self._api.call(Bot.answer_callback_query, query, text, is_alert)


def _chat(parsed: Event | PendingUpload) -> str:
    who = parsed.who if isinstance(parsed, Event) else parsed.event.who
    assert isinstance(who, Address)
    return who.key


def _destination(parsed: Event | PendingUpload) -> Destination:
    context = parsed.context if isinstance(parsed, Event) else parsed.event.context
    assert context
    return Destination(int(_chat(parsed)), updates.read_context(context).thread)
