"""People who come from one network count as about one person. No address is stored for that."""

import hashlib
from functools import lru_cache
from ipaddress import ip_network

#: Whoever has one address of such a block can usually get the others. The keys are IP versions.
PREFIX_LENGTHS = {4: 24, 6: 48}
#: About 4,000 blocks of IPv4 share each bucket, so a bucket does not tell where someone is.
BUCKETS = 4_096


@lru_cache(1_024)
def network_bucket(address: str) -> int:
    """Returns the number that is stored in place of an IP address or a block of addresses."""
    try:
        network = ip_network(address, strict=False)
    except ValueError:  # A client on a Unix socket has no address.
        return 0
    block = network.supernet(new_prefix=PREFIX_LENGTHS[network.version])
    return int.from_bytes(hashlib.sha256(str(block).encode()).digest()[:4]) % BUCKETS
