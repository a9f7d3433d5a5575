"""`PushDialog` holds a person's push settings, and receives the signals that deliver pushes."""

from typing import ClassVar, Literal

from msgspec import Struct

from dialogs.core.contributor import CurrentContributor
from dialogs.core.dialog import Dialog, Tagged
from dialogs.core.events import Signal
from dialogs.core.item_names import name_of
from dialogs.core.screens import Block, Button, Screen, SmallPrint, back, in_rows
from dialogs.core.turn import CHOOSING_SECONDS, Turn
from dialogs.tasks import push_delivery, stop_requests
from dialogs.tasks.dialog import TaskDialog
from domain.community.tasks import push_schedule, time_zones
from domain.community.tasks.push_schedule import Subscription
from domain.store.conversations import signals
from domain.store.tasks import subscriptions
from domain.text.links import start_link

QUIET_HOURS = [(22, 8), (20, 10), (0, 7), (0, 0)]


class SetFrequency(Tagged, tag="Pace"):
    seconds: int


class SetQuietHours(Tagged, tag="Quiet"):
    """This action has whole hours."""

    start: int
    end: int


class SetZone(Tagged, tag="Zone"):
    zone: str


class OpenSetting(Tagged, tag="Open"):
    view: Literal["settings", "quiet", "zone"]


class PushState(Struct, omit_defaults=True):
    view: Literal["settings", "quiet", "zone", "follow_up"] = "settings"
    item: int = 0
    #: The person has touched a setting, so pushes wait.
    is_adjusting: bool = False
    #: The person has just subscribed, so a first task that had to wait comes when they leave.
    is_starting: bool = False
    #: The place that was typed may lie in any of these zones.
    zones: list[str] = []


class PushDialog(Dialog[PushState]):
    name = "pushes"
    State = PushState
    Action = SetFrequency | SetQuietHours | SetZone | OpenSetting
    needs_recommender = False
    commands: ClassVar = {
        "subscribe": "Get a quick question now and then",
        "stop": "Stop all messages that you did not ask for",
        "unsubscribe": "",
        "askme": "",
        "pushes": "",
        "maybestop": "",
        "astyped": "",
    }

    @classmethod
    def command_in(cls, turn: Turn, text: str) -> str | None:
        return stop_requests.command_for(turn, text, cls.name)

    def screen(self) -> Screen:
        view, subscription = self.state.view, self._subscription()
        leave = [back(OpenSetting("settings"))]
        if view == "follow_up":
            name = name_of(self.turn.snapshot, self.state.item)
            text = f"You chose the {name}, and said that I may ask. How is it?"
            review = Button("Review it", f"/review #{self.state.item}", "continue")
            return Screen("menu", text, buttons=[[review, Button("Not now", "/start", "navigate")]])
        if view == "zone" and self.state.zones:
            zones = [Button(self._clock_in(z), SetZone(z), "answer") for z in self.state.zones]
            return Screen("question", "Which of these is your time?", [], [*in_rows(zones), leave])
        if view == "zone":
            text = "Where are you? Type a large city, your country, or the time on your clock."
            return Screen("input", text, buttons=[leave], placeholder="Berlin, UTC-5 or 14:30")
        if view == "quiet":
            now = (subscription.quiet_from, subscription.quiet_until)
            hours = [
                Button(
                    _hours(60 * start, 60 * end),
                    SetQuietHours(start, end),
                    "answer",
                    selected=(60 * start, 60 * end) == now,
                )
                for start, end in QUIET_HOURS
            ]
            rows = [*in_rows(hours), leave]
            return Screen(
                "question", "When shall I keep quiet?", [], rows, "Or type hours, like 22:30-7"
            )
        return self._settings(subscription)

    def entries(self) -> list[Button]:
        waiting = self.turn.cached(CurrentContributor).participation.profile.follow_ups
        listed = self.turn.snapshot.catalogue.positions
        due = [item for item, at in waiting.items() if at <= self.turn.now and item in listed][:1]
        return [
            Button(f"Review your {name_of(self.turn.snapshot, i)}", f"/review #{i}") for i in due
        ]

    def help(self) -> str:
        return "Choose how often I may send a question, and when I must not. /stop ends them."

    def is_engaged(self, idle_seconds: float) -> bool:
        return self.state.is_adjusting and idle_seconds < CHOOSING_SECONDS

    def command(self, name: str, argument: str) -> None:
        if name == "askme":
            push_delivery.agree_to_follow_up(self.turn, self.name, argument)
        elif name == "subscribe":
            self._subscribe()
        elif name == "pushes":
            self._adjust(argument)
        elif name == "maybestop" and argument:
            stop_requests.ask_what_is_meant(self.turn, argument)
        elif name == "astyped" and argument:
            self.turn.active.handle_text(argument)
        elif name in ("stop", "unsubscribe"):
            self._stop()

    def press(self, action: SetFrequency | SetQuietHours | SetZone | OpenSetting) -> None:
        subscription = self._subscription()
        self.state.view = action.view if isinstance(action, OpenSetting) else "settings"
        self.state.zones, self.state.is_adjusting = [], True
        if isinstance(action, SetFrequency):
            push_schedule.change_pace(subscription, action.seconds, self.turn.now)
        elif isinstance(action, SetQuietHours):
            subscription.quiet_from, subscription.quiet_until = 60 * action.start, 60 * action.end
        elif isinstance(action, SetZone):
            subscription.zone = action.zone
        self._save(subscription)

    def handle_text(self, text: str) -> None:
        view, now = self.state.view, self.turn.now
        if view == "quiet" and (hours := push_schedule.read_hours(text)):
            subscription, self.state.view = self._subscription(), "settings"
            subscription.quiet_from, subscription.quiet_until = hours
            self._save(subscription)
        elif view == "quiet":
            self.turn.not_understood("Please give the start and the end, like 22:30-7.")
        elif view != "follow_up" and (zones := time_zones.read_zones(text, now, view == "zone")):
            self.state.view, self.state.zones, self.state.is_adjusting = "zone", zones, True
            if len(zones) == 1:
                self.press(SetZone(zones[0]))
        elif view == "zone" or (view == "settings" and text.isdecimal()):
            self.turn.not_understood(
                "I cannot tell your time from that. Try a larger city, 14:30, 2pm or UTC+2."
            )
        else:
            super().handle_text(text)

    def forget_items(self) -> None:
        if self.state.view == "follow_up" and self.turn.active is self:
            self.turn.go_home()

    def back(self) -> None:
        if self.state.view in ("quiet", "zone"):
            self.state.view = "settings"
        else:
            self.turn.go_home()

    def leave(self) -> None:
        if self.state.is_starting:
            subscription, self.state.is_starting = self._subscription(), False
            if subscription.next_at is not None and not subscription.ignored:
                subscription.next_at = self.turn.now
                subscription.awake_until = self.turn.now + push_schedule.AWAKE_SECONDS
                self._save(subscription)

    def signal(self, signal: Signal) -> bool:
        if signal.name in ("task", "question"):
            # Settings that are open, but not in use, stay on the screen below the task.
            is_open = self.turn.active is self and self.state.view == "settings"
            show = push_delivery.show_task if signal.name == "task" else push_delivery.show_question
            return show(self.turn, signal.argument, offers_settings=is_open)
        if signal.name == "follow_up":
            return self._follow_up(signal)
        if self.turn.is_engaged():
            return False
        self.turn.notify(
            "You seem busy, so I have stopped sending questions. /subscribe restarts them."
        )
        if not push_delivery.must_keep_screen(self.turn):
            self.turn.go_home()
        return True

    def _subscribe(self) -> None:
        turn, subscription = self.turn, self._subscription()
        turn.enter(PushDialog)
        self.state = PushState(is_starting=self.state.is_starting)
        # With one push unanswered, asking again must not bring a second.
        if subscription.next_at is None or subscription.recommender_id != turn.snapshot.id:
            subscription.next_at, subscription.ignored = turn.now, 0
            self.state.is_starting = True
        subscription.recommender_id = turn.snapshot.id
        subscription.awake_until = turn.now + push_schedule.AWAKE_SECONDS
        self._save(subscription)

    def _adjust(self, setting: str) -> None:
        """Opens the settings from another dialog's button, which may name a frequency or a view."""
        if self._subscription().next_at is None:
            self.turn.notify("Questions are off. /subscribe turns them on.")
            return
        self.turn.enter(PushDialog)
        if setting in push_schedule.FREQUENCIES:
            self.press(SetFrequency(push_schedule.FREQUENCIES[setting]))
        elif setting in ("quiet", "zone"):
            self.press(OpenSetting("quiet" if setting == "quiet" else "zone"))
        else:
            self.press(OpenSetting("settings"))

    def _stop(self) -> None:
        turn, subscription = self.turn, self._subscription()
        subscription.next_at = None
        self._save(subscription)
        turn.cached(CurrentContributor).profile.follow_ups.clear()
        signals.drop(turn.connection, turn.person, self.name, ("follow_up", "paused"))
        turn.notify("I will send nothing unasked. /subscribe turns questions on again.")
        if turn.active.name in (self.name, TaskDialog.name):
            turn.active.cancel()

    def _follow_up(self, signal: Signal) -> bool:
        turn, was_in = self.turn, self.turn.conversation.recommender
        keeps_screen = push_delivery.must_keep_screen(turn)
        if not push_delivery.is_time_to_follow_up(turn, signal):
            return False
        if keeps_screen:
            name = name_of(turn.snapshot, signal.argument)
            turn.notify(f"How is the {name} that you chose? Its review is on the start screen.")
            turn.conversation.recommender = was_in
        else:
            turn.enter(PushDialog)
            self.state = PushState("follow_up", signal.argument)
        return True

    def _settings(self, subscription: Subscription) -> Screen:
        frequencies = [
            Button(label, SetFrequency(seconds), "answer", selected=seconds == subscription.pace)
            for label, seconds in push_schedule.FREQUENCIES.items()
        ]
        clock = self._clock_in(subscription.zone)
        quiet = _hours(subscription.quiet_from, subscription.quiet_until)
        text = (
            "I will send you a quick question now and then, one at a time.\n"
            f"Quiet hours: {quiet.lower()}. I take your time to be {clock}."
        )
        rows = [
            *in_rows(frequencies, most=2),
            [Button("Quiet hours", OpenSetting("quiet")), Button("Time zone", OpenSetting("zone"))],
        ]
        blocks: list[Block] = []
        if not self.turn.address.queued:
            blocks.append(SmallPrint("Here, questions can reach you only while this chat is open."))
            own = self.turn.conversation.embedded_in
            rows += [
                [Button(f"Get them on {name}", url=start_link(url, own) if own else url)]
                for name, url in self.turn.links.items()
                if name != "the web"
            ]
        rows.append(
            [Button("Turn them off", "/stop", "navigate"), Button("Done", "/start", "continue")]
        )
        return Screen("menu", text, blocks, rows)

    def _subscription(self) -> Subscription:
        found = subscriptions.load(self.turn.connection, self.turn.person)
        zone = time_zones.known_or_default(self.turn.zone)
        return found or Subscription(self.turn.person, self.turn.snapshot.id, zone=zone)

    def _clock_in(self, zone: str) -> str:
        return f"{time_zones.local_time(self.turn.now, zone):%H:%M} ({zone.replace('_', ' ')})"

    def _save(self, subscription: Subscription) -> None:
        # Reading the contributor's record creates it, and the push round needs it to be there.
        assert self.turn.cached(CurrentContributor).record
        subscriptions.save(self.turn.connection, subscription)


def _hours(start: int, end: int) -> str:
    """Words quiet hours that are given as minutes after midnight."""
    times = (f"{minutes // 60:02}:{minutes % 60:02}" for minutes in (start, end))
    return "None" if start == end else " to ".join(times)
