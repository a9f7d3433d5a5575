"""This module reads the recommenders that this program ships, and those of the first release."""

import hashlib
import re
from importlib import metadata
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import NamedTuple

SHIPPED: Traversable = files("domain.catalogue") / "shipped"
#: The first release kept no record of what it had installed, so that record is here.
_FIRST_EDITIONS = files("domain.catalogue") / "first_release"
FIRST_RELEASE = "0.1.0"


class ShippedFolder(NamedTuple):
    """This is one shipped recommender's files, which are parsed only if they are news."""

    key: str
    definition: str
    items: bytes

    @property
    def digest(self) -> str:
        return hashlib.sha256(self.definition.encode() + b"\0" + self.items).hexdigest()


def folders() -> list[ShippedFolder]:
    """Returns the folders that have a definition, the first release's first and then by name."""
    found = [
        ShippedFolder(
            folder.name,
            (folder / "recommender.toml").read_text("utf-8"),
            (folder / "items.csv").read_bytes(),
        )
        for folder in SHIPPED.iterdir()
        if (folder / "recommender.toml").is_file()
    ]
    return sorted(found, key=lambda folder: (not is_in_first_release(folder.key), folder.key))


def first_release_file(key: str) -> Traversable:
    return _FIRST_EDITIONS / f"{key}.json.gz"


def is_in_first_release(key: str) -> bool:
    return first_release_file(key).is_file()


def release() -> str:
    """Returns this program's version. A copy that was never installed has none, and gives ""."""
    try:
        return metadata.version("crowdpick")
    except metadata.PackageNotFoundError:
        return ""


def is_later(version: str, than: str) -> bool:
    """Compares two versions. One such as 1.2.0.dev0 comes before 1.2.0, and "" is never earlier."""
    return bool(than) and _order(version) > _order(than)


def _order(version: str) -> tuple[list[int], bool]:
    numbers = re.match(r"\d+(\.\d+)*", version)
    is_final = not re.search(r"dev|\d(a|b|rc)\d", version.partition("+")[0])
    return list(map(int, numbers[0].split("."))) if numbers else [], is_final
