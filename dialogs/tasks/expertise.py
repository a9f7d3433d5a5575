"""`ExpertiseDialog` lets a contributor say which items and topics they know."""

from typing import ClassVar

from msgspec import Struct

from dialogs.core.contributor import CurrentContributor
from dialogs.core.dialog import Dialog, Tagged
from dialogs.core.item_names import items_called, name_of
from dialogs.core.screens import Button, Screen, in_rows
from domain.community.tasks.profile import MOST_KNOWN, Profile
from domain.durations import MINUTE
from domain.learning.snapshot import Snapshot
from domain.learning.votes.topics import topics_of

LISTED_AT_MOST = 30


class ToggleExpertise(Tagged, tag="Toggle"):
    """This adds or removes an item, given by its id, or a topic, given by its key."""

    what: int | str


class ExpertiseState(Struct, omit_defaults=True):
    on_topics: bool = False
    candidates: list[int] = []


class ExpertiseDialog(Dialog[ExpertiseState]):
    name = "expertise"
    State = ExpertiseState
    Action = ToggleExpertise
    commands: ClassVar = {"know": "Say what you know about", "topics": ""}

    def screen(self) -> Screen:
        snapshot, profile = (
            self.turn.snapshot,
            self.turn.cached(CurrentContributor).participation.profile,
        )
        draw = _topics_screen if self.state.on_topics else self._items_screen
        return draw(snapshot, profile)

    def help(self) -> str:
        return "Type the names of what you have used, or tap topics. Tasks then follow them."

    def is_engaged(self, idle_seconds: float) -> bool:
        return idle_seconds < 2 * MINUTE

    def command(self, name: str, argument: str) -> None:
        self.turn.enter(ExpertiseDialog)
        self.state = ExpertiseState(on_topics=name == "topics")
        if argument:
            self.handle_text(argument)

    def press(self, action: ToggleExpertise) -> None:
        profile = self.turn.cached(CurrentContributor).profile
        if isinstance(action.what, str):
            profile.liked_topics ^= {action.what}
        elif action.what in profile.known:
            self.turn.cached(CurrentContributor).tell_use(action.what, None)
            self.state.candidates = [*self.state.candidates, action.what][-LISTED_AT_MOST:]
        else:
            self._add([action.what])

    def handle_text(self, text: str) -> None:
        matches, self.state.candidates = items_called(self.turn, text)
        self.state.on_topics = False
        self._add(matches)

    def _add(self, items: list[int]) -> None:
        profile = self.turn.cached(CurrentContributor).profile
        room = max(MOST_KNOWN - len(profile.known), 0)
        if len(items) > room:
            self.turn.notify(f"I keep at most {MOST_KNOWN}. Please remove one first.")
        for item in items[:room]:
            self.turn.cached(CurrentContributor).tell_use(item, True)
        profile.known.update(items[:room])
        profile.self_chosen.update(items[:room])
        profile.unknown -= profile.known

    def _items_screen(self, snapshot: Snapshot, profile: Profile) -> Screen:
        listed = dict.fromkeys([*self.state.candidates, *sorted(profile.known)])
        buttons = [
            Button(
                name_of(snapshot, item),
                ToggleExpertise(item),
                "answer",
                selected=item in profile.known,
            )
            for item in list(listed)[:LISTED_AT_MOST]
            if item in snapshot.catalogue.positions
        ]
        text = f"Which {snapshot.definition.plural} have you used?"
        text += " Type their names, and I will ask you about those first."
        text += " A tap adds or removes one." if buttons else ""
        rows = [*in_rows(buttons), _last_row(Button("My topics", "/topics"))]
        return Screen("input", text, buttons=rows, placeholder="One name, or several")


def _topics_screen(snapshot: Snapshot, profile: Profile) -> Screen:
    definition, liked = snapshot.definition, profile.liked_topics
    buttons = [
        Button(
            topic.label(definition),
            ToggleExpertise(topic.key),
            "answer",
            selected=topic.key in liked,
        )
        for topic in topics_of(definition)[: 2 * LISTED_AT_MOST]
    ]
    rows = [*in_rows(buttons), _last_row(Button(f"My {definition.plural}", "/know"))]
    text = "Which topics do you know best? You will get more of them."
    return Screen("question", text, buttons=rows)


def _last_row(switch: Button) -> list[Button]:
    return [switch, Button("Done", "/task", "continue")]
