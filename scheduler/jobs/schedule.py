"""This lists the periodic jobs. Each is safe to run in several processes at once."""

from collections.abc import Awaitable, Callable
from functools import partial

from domain.authoring.updates.addresses import Networks
from domain.durations import HOUR
from scheduler.jobs.deleting import delete_recommenders, delete_rows, scrub_files
from scheduler.jobs.feeds import fetch_due_feeds
from scheduler.jobs.groups import ask_groups
from scheduler.jobs.housekeeping import forget_old_matches, tidy
from scheduler.jobs.prices import change_due_prices
from scheduler.jobs.pushes import push_round
from scheduler.jobs.refit_scheduling import load_new_fits, refit_due
from scheduler.jobs.signals import deliver_due
from scheduler.jobs.updates import process_updates
from scheduler.jobs.uploads import process_addresses, process_uploads
from scheduler.runtime.ticker import Ticker
from scheduler.runtime.turns import Turns


def add_jobs(ticker: Ticker, turns: Turns, push_interval: float, feed_networks: Networks) -> None:
    """Gives the ticker every job, with its interval in seconds."""
    intervals: dict[Callable[[Turns], Awaitable[None]], float] = {
        deliver_due: 0.25,
        push_round: push_interval,
        ask_groups: 2,
        refit_due: 1,
        load_new_fits: 2,
        process_uploads: 0.5,
        process_updates: 0.5,
        partial(process_addresses, allowed=feed_networks): 1,
        partial(fetch_due_feeds, allowed=feed_networks): 1,
        change_due_prices: 1,
        delete_rows: 0.5,
        delete_recommenders: 5,
        scrub_files: 1,
        tidy: 300,
        forget_old_matches: HOUR,
    }
    for job, seconds in intervals.items():
        ticker.every(seconds, partial(_run, job, turns))


async def _run(job: Callable[[Turns], Awaitable[None]], turns: Turns) -> None:
    """Runs the job once the server has time for it, unless turns depend on it."""
    if job not in (deliver_due, load_new_fits):
        await turns.give_way()
    await job(turns)
