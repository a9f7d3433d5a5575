"""These rules say when a subscriber may get a push, and read their quiet hours."""

import re

from msgspec import Struct
from msgspec.structs import replace

from domain.community.tasks.time_zones import DEFAULT_ZONE, local_time, read_clock
from domain.durations import DAY, HOUR, MINUTE, WEEK

FREQUENCIES = {"Every hour": HOUR, "3 a day": 4 * HOUR, "1 a day": DAY, "1 a week": WEEK}
#: Someone who has written this recently is awake, whatever the hour.
AWAKE_SECONDS = 15 * MINUTE
#: Pushes end after this many in a row have been ignored.
MOST_IGNORED = 5
#: A push that cannot be shown now is tried again after this long.
PUT_OFF_SECONDS = 10 * MINUTE
#: A subscriber for whom there is no question is looked at again after this long.
NOTHING_TO_ASK_SECONDS = 15 * MINUTE
#: A push that has waited longer than this, because no server ran, is routed afresh.
FRESH_SECONDS = 30 * MINUTE
#: A shopper who agrees is asked about their choice after this long.
FOLLOW_UP_SECONDS = 2 * WEEK
FOLLOW_UP_PUT_OFF_SECONDS = HOUR
_RANGE_MARK = re.compile(r"[-–—]| (?:to|until|till|and) ")


class Subscription(Struct):
    """This holds one person's push settings. Its fields are named as the table's columns."""

    person_id: int
    recommender_id: int
    #: This is the number of seconds between pushes.
    pace: int = FREQUENCIES["3 a day"]
    zone: str = DEFAULT_ZONE
    #: These are minutes after midnight.
    quiet_from: int = 22 * 60
    quiet_until: int = 8 * 60
    awake_until: float = 0.0
    #: This many pushes in a row have had no answer.
    ignored: int = 0
    #: This is when the next push is due. It is None while pushes are off.
    next_at: float | None = None

    def merged_with(self, other: "Subscription") -> "Subscription":
        """Returns the settings of two linked people. Pushes are on if either had them on.

        A setting that both have changed is taken from the one with pushes on, or else from `self`.
        """
        is_only_other_on = self.next_at is None and other.next_at is not None
        first, second = (other, self) if is_only_other_on else (self, other)
        merged = replace(first, person_id=self.person_id)
        untouched = Subscription(self.person_id, self.recommender_id)
        for setting in (("pace",), ("zone",), ("quiet_from", "quiet_until")):
            if all(getattr(first, name) == getattr(untouched, name) for name in setting):
                merged = replace(merged, **{name: getattr(second, name) for name in setting})
        return merged


def backoff_seconds(pace: float, ignored: int) -> float:
    """Returns how long a push may lie unanswered before it is withdrawn and another is sent."""
    return float(max(pace, DAY) * 2**ignored)


def change_pace(subscription: Subscription, pace: int, now: float) -> None:
    """Sets the pace, and moves the next push to where that pace would have put it."""

    def wait(pace: int) -> float:
        return backoff_seconds(pace, subscription.ignored - 1) if subscription.ignored else pace

    if subscription.next_at and subscription.next_at > now:
        subscription.next_at += wait(pace) - wait(subscription.pace)
    subscription.pace = pace


def after_push(subscription: Subscription, now: float) -> tuple[float, int]:
    """Returns the next push's time and the count of ignored ones, which has this one for now."""
    return now + backoff_seconds(subscription.pace, subscription.ignored), subscription.ignored + 1


def after_response(subscription: Subscription, now: float) -> tuple[float, int]:
    """Returns the same once the person has dealt with a task, which ends the back-off."""
    return now + subscription.pace, 0


def after_putting_off(subscription: Subscription, now: float) -> tuple[float, int]:
    """Returns the same for a push that could not be shown, and so does not count as ignored."""
    return now + PUT_OFF_SECONDS, max(subscription.ignored - 1, 0)


def has_only_an_open_push(subscription: Subscription, now: float) -> bool:
    """Tells whether the person's settings allow a push, and only their unanswered one holds it."""
    if subscription.next_at is None or subscription.ignored != 1:
        return False
    pushed_at = subscription.next_at - backoff_seconds(subscription.pace, 0)
    return pushed_at + subscription.pace <= now and not is_quiet_time(subscription, now)


def is_quiet_time(subscription: Subscription, now: float) -> bool:
    """Returns whether these are the person's quiet hours, and they have not just written."""
    start, time = subscription.quiet_from, local_time(now, subscription.zone)
    minute, day = 60 * time.hour + time.minute, 24 * 60
    is_quiet = (minute - start) % day < (subscription.quiet_until - start) % day
    return is_quiet and now >= subscription.awake_until


def read_hours(text: str) -> tuple[int, int] | None:
    """Reads quiet hours such as `22:30-7` or `from 10pm to 8am`, as minutes after midnight."""
    span = text.lower().removeprefix("from ").removeprefix("between ")
    match [read_clock(part) for part in _RANGE_MARK.split(span)]:
        case [int(start), int(end)]:
            return start, end
    return None
