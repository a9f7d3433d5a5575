"""This dialog gives a shopper links to what they see, and opens such a link for someone else."""

from typing import ClassVar

from msgspec import Struct
from msgspec.structs import replace

from dialogs.core import permissions
from dialogs.core.dialog import Dialog
from dialogs.core.screens import Block, Button, Copyable, Screen
from dialogs.sharing import codes, places
from dialogs.shop import state
from dialogs.shop.companion_search import go_over, with_shoppers_facts
from dialogs.shop.dialog import ShopDialog
from domain.advice.explanation.gear import gear_names
from domain.advice.ranking.own_item import search_among_companions
from domain.learning.snapshot import Snapshot
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.search.wishes import Gear
from domain.text.links import DEAD_LINK, start_link

_KEEP, _DROP = "keep", "drop"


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
            code, _, choice = argument.partition(" ")
            self._open(code, choice)

    def _share(self) -> None:
        turn, step = self.turn, self.turn.open(ShopDialog).state.step
        items = places.items_of(step.view)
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
            Copyable(f"Link for {name}", start_link(address, code))
            for name, address in addresses.items()
        ]
        what = "comparison" if len(items) > 1 else "search"
        text = f"Whoever opens the link gets this {what}, to change as they like."
        if search != step.search:
            text += " What you own and words of your own are left out, so their list may differ."
        turn.notices.append(Screen("notice", text, links))

    def _open(self, code: str, choice: str) -> None:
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
        was_in, turn.conversation.recommender = turn.conversation.recommender, key
        is_from_items = turn.snapshot.definition.companion_of == was_in and turn.may_use(was_in)
        if is_from_items:
            self._come_over_from(was_in)
        self._show(shared, code, choice, has_come_over=is_from_items)

    def _come_over_from(self, items_advisor: str) -> None:
        """Says that the link leads to the companions' advisor, and brings the person's gear."""
        turn = self.turn
        with turn.visiting(turn.snapshots.headers[items_advisor].id):
            snapshot, search = turn.snapshot, turn.open(ShopDialog).state.step.search
            is_partner = snapshot.definition.companion and go_over(turn)
        if is_partner:
            shop = turn.open(ShopDialog).state
            shop.step = with_shoppers_facts(shop.step, search_among_companions(snapshot, search))

    def _show(self, shared: SharedSearch, code: str, choice: str, has_come_over: bool) -> None:
        """Opens the search on the person's own gear. The asker's joins it only by their choice."""
        turn = self.turn
        navigator = turn.enter(ShopDialog).navigator
        own = navigator.step.search
        search = sharing.opened_by(shared.search, own, turn.snapshot.catalogue)
        navigator.forget_typed()
        navigator.show(places.step_of(shared).view, search)
        if not own.wishes:  # They have no search in this advisor for Back to return to.
            navigator.shop.history.clear()
        places.resume_talk(navigator, shared)
        askers = shared.search.gear - own.gear
        names = gear_names(turn.snapshot, askers)
        if choice == _KEEP:
            search = replace(search, gear=own.gear | askers)
            navigator.shop.step = replace(navigator.step, search=search)
        elif choice and isinstance(navigator.step.view, state.ForOwnItem) and not own.gear.items:
            turn.active.press(state.OpenCompanions())  # The wishes outlast the asker's item.
        elif names and not choice:
            context = navigator.context_of(state.Step(search=replace(search, gear=Gear())))
            subject = " · ".join([*context.wishes_parts(), *map(context.name, shared.items)])
            turn.aside = _whose_gear(subject, names, code)
        if own.wishes and own != search and not (choice or has_come_over):
            turn.notify("This is a shared search. /back returns to your own.")
            turn.offered = [[Button("Back to my own search", "/back", "continue")]]


def _whose_gear(subject: str, names: list[str], code: str) -> Screen:
    text = (
        f"{subject or 'No wishes yet'}\n\n"
        f"This search was made for what its asker owns: {' · '.join(names)}."
        " Shall I keep that as yours?"
    )
    keep = Button("Keep it: I own that", f"/shared {code} {_KEEP}", "answer")
    drop = Button("Drop it: that is not mine", f"/shared {code} {_DROP}", "answer")
    return Screen("question", text, buttons=[[keep], [drop]])
