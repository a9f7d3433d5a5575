"""These limits are too high for a person to meet, and stop a script from crowding people out."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager

from bot.byte_quotas import ByteQuotas, Quota, Sender
from bot.channels.web.refusals import Refusal
from dialogs.core.events import LARGEST_UPLOAD
from domain.community.trust.networks import network_bucket
from scheduler.runtime.rate_limits import Rate, TokenBuckets

#: This has room for 500 people behind one address to load the page and its files together.
REQUESTS = Rate(per_second=200, burst=20_000, what="requests")
REFUSALS = Rate(per_second=5, burst=300, what="refused requests")
TURNS = Rate(per_second=10, burst=300, what="messages")
READS = Rate(per_second=20, burst=300, what="requests")
PICTURES = Rate(per_second=1, burst=30, what="pictures")
PICTURES_OF_NETWORK = Rate(per_second=3, burst=300, what="pictures")
PICTURES_IN_ALL = Rate(per_second=15, burst=900, what="pictures")
NEW_VISITORS = Rate(per_second=1, burst=500, what="new visitors from your network")

MOST_STREAMS_PER_VISITOR = 16
MOST_STREAMS_PER_NETWORK = 500
MOST_STREAMS = 5_000

MOST_UPLOAD_BYTES_PER_VISITOR = LARGEST_UPLOAD
MOST_UPLOAD_BYTES_PER_NETWORK = 2 * LARGEST_UPLOAD
MOST_UPLOAD_BYTES = 3 * LARGEST_UPLOAD
EVERYONE = "all"


def sender(visitor: str, network: str) -> Sender:
    """Counts bytes by the block of addresses, since whoever has one can usually get the others."""
    return Sender(visitor, f"block {network_bucket(network)}")


class VisitorLimits:
    """This keeps a token bucket for each rate and key, and counts what is open at once."""

    def __init__(
        self, clock: Callable[[], float], enforced: bool, quotas: ByteQuotas | None = None
    ) -> None:
        """The server's `quotas` are passed in where bytes are counted with other channels."""
        self._enforced = enforced
        self._buckets = TokenBuckets(clock, enforced)
        self._quotas = quotas or ByteQuotas(clock, enforced)
        self._streams: Counter[str] = Counter()
        self._upload_bytes: Counter[str] = Counter()

    def spend(self, rate: Rate, key: str) -> None:
        """Counts one request, or refuses it if the key is over the rate."""
        self.check(rate, key)
        self.count(rate, key)

    def check(self, rate: Rate, key: str) -> None:
        _refuse_for(self._buckets.wait(rate, key), rate)

    def count(self, rate: Rate, key: str) -> None:
        self._buckets.spend(rate, key)

    def check_bytes(self, quota: Quota, sender: Sender) -> None:
        _refuse_for(self._quotas.wait(quota, sender), quota[0])

    def spend_bytes(self, quota: Quota, sender: Sender, size: int) -> None:
        self._quotas.spend(quota, sender, size)

    def stream(self, visitor: str, network: str) -> AbstractContextManager[None]:
        """Counts a stream while it is open, or refuses it if too many are."""
        most = {
            visitor: MOST_STREAMS_PER_VISITOR,
            network: MOST_STREAMS_PER_NETWORK,
            EVERYONE: MOST_STREAMS,
        }
        message = "Too many chats are open at once."
        return _holding(self._streams, 1, most if self._enforced else {}, message)

    def upload(self, visitor: str, network: str, size: int) -> AbstractContextManager[None]:
        """Sets memory aside for a file until it is stored, or refuses it if there is none."""
        most = {visitor: MOST_UPLOAD_BYTES_PER_VISITOR, network: MOST_UPLOAD_BYTES_PER_NETWORK}
        most = (most if self._enforced else {}) | {EVERYONE: MOST_UPLOAD_BYTES}
        message = "Too many files are on their way. Please send yours again in a moment."
        return _holding(self._upload_bytes, size, most, message)


def _refuse_for(wait: float, rate: Rate) -> None:
    if wait:
        message = f"Too many {rate.what} at once. Please wait a moment."
        raise Refusal(429, "too_many", message, retry_after=wait)


@contextmanager
def _holding(held: Counter[str], amount: int, most: dict[str, int], message: str) -> Iterator[None]:
    if any(held[key] + amount > most[key] for key in most):
        raise Refusal(429, "too_many", message, retry_after=10)
    held.update(dict.fromkeys(most, amount))
    try:
        yield
    finally:
        for key in most:
            held[key] -= amount
            if not held[key]:
                del held[key]
