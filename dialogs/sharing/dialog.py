"""This dialog gives a shopper links to what they see, and opens such a link for someone else."""

from typing import ClassVar

from msgspec import Struct

from dialogs.core import permissions
from dialogs.core.dialog import Dialog
from dialogs.core.screens import Block, Copyable, Screen
from dialogs.sharing import codes
from dialogs.shop import state
from dialogs.shop.dialog import ShopDialog
from domain.learning.snapshot import Snapshot
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.text.links import DEAD_LINK, start_link


class SharingState(Struct):
    pass


class SharingDialog(Dialog[SharingState]):
    """It only adds notices to the shop's screens, and is never the active dialog."""

    name = "sharing"
    State = SharingState
    commands: ClassVar = {"share": "Get a link to your search for someone else", "shared": ""}

    @classmethod
    def prepare(cls, snapshot: Snapshot) -> None:
        sharing.prepare_sharing(snapshot.catalogue)

    def screen(self) -> Screen:
        return self.turn.main_dialog.screen()

    def help(self) -> str:
        return self.turn.main_dialog.help()

    def command(self, name: str, argument: str) -> None:
        if name == "share":
            self._share()
        else:
            self._open(argument)

    def _share(self) -> None:
        turn, step = self.turn, self.turn.open(ShopDialog).state.step
        items = items_of(step.view)
        if step.search.is_empty and not items:
            turn.notify("There is no search to share yet. /find starts one.")
            return
        if not permissions.header_of(turn).published:
            turn.notify("This advisor is not published, so nobody else could open a link.")
            return
        search = sharing.impersonal(step.search, turn.snapshot.catalogue)
        code = codes.code_for(turn.connection, turn.snapshot, SharedSearch(search, items), turn.now)
        # Someone in a messenger has no use for an address that works only on the server.
        is_elsewhere = turn.address.queued and turn.links
        addresses = ({} if is_elsewhere else {"the web": turn.site}) | dict(turn.links)
        links: list[Block] = [
            Copyable(f"On {name}", start_link(address, code)) for name, address in addresses.items()
        ]
        what = "comparison" if len(items) > 1 else "search"
        text = f"Whoever opens the link gets this {what}, to change as they like."
        if search != step.search:
            text += " What you own and words of your own are left out, so their list may differ."
        turn.notices.append(Screen("notice", text, links))

    def _open(self, code: str) -> None:
        turn, headers = self.turn, self.turn.snapshots.headers
        # The oldest comes first, so that nobody can take links over by their choice of a key.
        key = sharing.key_in(code, sorted(headers, key=lambda key: headers[key].id))
        if key:
            turn.note_link_to(key)
        shared = None
        if key and turn.may_use(key):
            with turn.visiting(headers[key].id):
                shared = codes.search_in(turn.connection, turn.snapshot, code)
        if key is None or shared is None:
            turn.go_home()
            turn.notify(DEAD_LINK)
            return
        turn.conversation.recommender = key
        navigator = turn.enter(ShopDialog).navigator
        own = navigator.step.search
        search = sharing.opened_by(shared.search, own, turn.snapshot.catalogue)
        navigator.forget_typed()
        navigator.show(view_of(shared.items), search)
        if search.gear != own.gear:
            turn.notify("This search counts on what its asker owns. /wishes lets you forget that.")
        if not own.is_empty and own != search:
            turn.notify("This is a shared search. Back returns to your own.")


def items_of(view: object) -> tuple[int, ...]:
    """Returns the items that a link to this view opens. A link to any other opens the results."""
    if isinstance(view, state.SideBySide):
        return view.items
    return (view.item,) if isinstance(view, state.Detail | state.Why | state.Chosen) else ()


def view_of(items: tuple[int, ...]) -> state.View:
    if len(items) > 1:
        return state.SideBySide(items)
    return state.Detail(items[0]) if items else state.Results()
