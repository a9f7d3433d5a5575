"""These functions make and read the codes of share links, whether or not they need a row."""

from msgspec.structs import replace

from domain.learning.snapshot import Snapshot
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.store.db.database import Connection
from domain.store.shop import shared_searches


def code_for(connection: Connection, snapshot: Snapshot, shared: SharedSearch, now: float) -> str:
    if code := sharing.packed_code(shared, snapshot.catalogue):
        return code
    code = sharing.stored_code(shared, snapshot.definition)
    shared_searches.save(connection, code, snapshot.id, shared, now)
    return code


def search_in(connection: Connection, snapshot: Snapshot, code: str) -> SharedSearch | None:
    """Returns what the code stands for in this recommender, without items that are gone."""
    if not (sharing.is_code(code) and sharing.key_in(code, [snapshot.definition.key])):
        return None
    if code.startswith(sharing.STORED_PREFIX):
        shared = shared_searches.find(connection, code)
    else:
        shared = sharing.unpacked(code, snapshot.catalogue)
    if shared is None:
        return None
    items, focus, shown = (
        tuple(dict.fromkeys(item for item in ids if item in snapshot.catalogue.positions))
        for ids in (shared.items, shared.focus, shared.shown)
    )
    companions = shared.companions if snapshot.pairings else None
    return replace(shared, items=items, focus=focus, companions=companions, shown=shown)
