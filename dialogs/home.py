"""The home dialog shows the start screen, follows links, and offers the choice of recommender."""

from typing import ClassVar

from msgspec import Struct

from dialogs.community.news import NewsDialog
from dialogs.core import permissions
from dialogs.core.dialog import Dialog
from dialogs.core.screens import Block, Button, Screen, SmallPrint, back, in_rows
from domain.community.games.invitations import code_in_link
from domain.search.sharing import is_code
from domain.text.links import CHECK_LINK, DEAD_LINK

RECOMMENDERS_A_PAGE = 30


class HomeState(Struct, omit_defaults=True):
    choosing: bool = False
    page: int = 0
    #: If this is set, the choice is among the person's own recommenders, to manage one.
    is_managing: bool = False


class HomeDialog(Dialog[HomeState]):
    name = "home"
    State = HomeState
    needs_recommender = False
    commands: ClassVar = {"start": "Show the start screen", "advisors": "Choose another advisor"}

    def screen(self) -> Screen:
        if self.turn.conversation.embedded_in and not self.turn.has_recommender:
            rows = [[Button("Try again", "/start"), Button("My data", "/data")]]
            return Screen("menu", "This advisor is closed.", buttons=rows)
        if not self.turn.has_recommender:
            rows = [[Button("Make one", "/new"), Button("My data", "/data")]]
            return Screen("menu", "No advisor is published at the moment.", buttons=rows)
        if self.state.choosing:
            return self._own_menu() if self.state.is_managing else self._recommender_menu()
        definition = self.turn.snapshot.definition
        dialogs = map(self.turn.open, self.turn.dialogs.values())
        buttons = [button for dialog in dialogs for button in dialog.entries()]
        if self.turn.listed_recommenders.keys() - {self.turn.conversation.recommender}:
            buttons.append(Button("Other advisors", "/advisors"))
        example = f", such as “{definition.example}”" if definition.example else ""
        on_offer = self.turn.snapshot.count(self.turn.snapshot.catalogue.available.bit_count())
        heading = "" if definition.title.lower() == definition.plural else f"{definition.title}: "
        blocks: list[Block] = [SmallPrint(definition.about)] if definition.about else []
        news, news_buttons = self.turn.open(NewsDialog).for_start_screen(len(blocks))
        return Screen(
            "menu",
            f"{heading}I help you choose among {on_offer}, and tell you why.\n"
            f"Answer a few questions, or type what you need{example}.",
            blocks + news,
            [*([button] for button in news_buttons), *in_rows(buttons)],
            definition.example,
        )

    def command(self, name: str, argument: str) -> None:
        if self.turn.has_recommender and (code := code_in_link(argument)):
            self.turn.command(f"/play {code}")
            return
        self.turn.enter(HomeDialog)
        self.state.choosing = name == "advisors"
        is_page_number = self.state.choosing and argument.isdecimal() and len(argument) < 10
        self.state.page = max(int(argument) - 1, 0) if is_page_number else 0
        self.state.is_managing = self.state.choosing and argument == "own"
        if own := self.turn.conversation.embedded_in:
            self.turn.conversation.recommender = own
        if name == "start" and argument and argument != own:
            self._follow_link(argument)
        elif name == "advisors" and argument.startswith("open "):
            self._open_from_list(argument.removeprefix("open "))

    def handle_text(self, text: str) -> None:
        self.state.choosing = False
        if self.turn.has_recommender:
            self.turn.main_dialog.begin_with(text)

    def help(self) -> str:
        if self.turn.has_recommender:
            return self.turn.main_dialog.help()
        return (
            "/new makes an advisor." if self.turn.has_command("new") else "Please come back later."
        )

    def back(self) -> None:
        self.state.choosing = False

    cancel = back

    def _follow_link(self, link: str) -> None:
        """Opens a shared search, the CAPTCHA, or a key with perhaps `--` and an item's code."""
        headers = self.turn.snapshots.headers
        key, _, item = (link, "", "") if link in headers else link.rpartition("--")
        if key not in headers and (link == CHECK_LINK or is_code(link)):
            self.turn.command("/verify" if link == CHECK_LINK else f"/shared {link}")
            return
        if key in headers:
            self.turn.note_link_to(key)
        if key not in headers or not self.turn.may_use(key):
            self.turn.notify(DEAD_LINK)
            return
        self.turn.conversation.recommender = key
        if item:
            self.turn.main_dialog.open_item(item)

    def _open_from_list(self, key: str) -> None:
        if key in self.turn.listed_recommenders:
            self.turn.conversation.recommender, self.state.choosing = key, False
        else:
            self.turn.notify("That advisor is no longer listed.")

    def _own_menu(self) -> Screen:
        buttons = [
            Button(header.title, f"/manage {header.key}", "answer")
            for header in permissions.owned(self.turn)
        ]
        rows = [*in_rows(buttons), [back()]]
        return Screen("menu", "Which of your advisors would you like to manage?", buttons=rows)

    def _recommender_menu(self) -> Screen:
        current = self.turn.conversation.recommender
        usable = list(self.turn.listed_recommenders.items())
        page = min(self.state.page, (len(usable) - 1) // RECOMMENDERS_A_PAGE)
        first, end = page * RECOMMENDERS_A_PAGE, (page + 1) * RECOMMENDERS_A_PAGE
        buttons = [
            Button(header.title, f"/advisors open {key}", "answer", selected=key == current)
            for key, header in usable[first:end]
        ]
        # The command counts pages from 1.
        paging = [Button("Earlier", f"/advisors {page}")] if page else []
        if end < len(usable):
            paging.append(Button("More", f"/advisors {page + 2}", hint=str(len(usable) - end)))
        rows = [*in_rows(buttons), *in_rows(paging), [back()]]
        return Screen("menu", "What would you like advice on?", buttons=rows)
