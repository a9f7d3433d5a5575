"""The ticker runs jobs at intervals. What is due is in the database, so a stall loses nothing."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import Any

from apscheduler.schedulers.asyncio import AsyncIOScheduler
from apscheduler.triggers.base import BaseTrigger

from scheduler.runtime.retries import surviving_failure, warn_of_outage

log = logging.getLogger(__name__)

CLOCK_CHECK_SECONDS = 1.0


class _Interval(BaseTrigger):  # type: ignore[misc]
    """This counts from now. APScheduler's own would list every tick that a clock jump skips."""

    def __init__(self, seconds: float) -> None:
        self.length = timedelta(seconds=seconds)

    def get_next_fire_time(self, previous_fire_time: datetime | None, now: datetime) -> datetime:
        return now + self.length if previous_fire_time else now


class Ticker:
    """This wraps APScheduler, so that no job overlaps itself or is ended by a failure."""

    def __init__(self) -> None:
        # APScheduler logs every run, and warns of every tick that it skips during a long one.
        logging.getLogger("apscheduler").setLevel(logging.ERROR)
        # By default a tick that is more than a second late is dropped.
        defaults = {"misfire_grace_time": None, "coalesce": True, "max_instances": 1}
        self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults=defaults)
        self._running: set[asyncio.Task[Any]] = set()

    def every(self, seconds: float, job: Callable[[], Awaitable[object]]) -> None:
        """Runs the job as soon as the ticker starts, and then at this interval."""

        async def tick() -> None:
            task = asyncio.current_task()
            assert task
            self._running.add(task)
            task.add_done_callback(self._running.discard)
            # Stopping cancels the job, which is no fault.
            with (
                surviving_failure(log, "A background job", partial(warn_of_outage, log)),
                suppress(asyncio.CancelledError),
            ):
                await job()

        self._scheduler.add_job(tick, _Interval(seconds), next_run_time=datetime.now(UTC))

    def start(self) -> None:
        self._scheduler.start()
        self._clock_watcher = asyncio.create_task(self._watch_clock())

    async def stop(self) -> None:
        """Cancels the jobs, and lets them end their subprocesses."""
        self._clock_watcher.cancel()
        self._scheduler.shutdown(wait=False)
        await asyncio.sleep(0)  # APScheduler shuts down in the loop's next pass.
        await asyncio.gather(*self._running)

    async def _watch_clock(self) -> None:
        """Brings back the ticks that lie too far ahead because the system clock was set back."""
        while True:
            await asyncio.sleep(CLOCK_CHECK_SECONDS)
            now = datetime.now(UTC)
            for job in self._scheduler.get_jobs():
                if job.next_run_time > now + job.trigger.length:
                    job.modify(next_run_time=now)
