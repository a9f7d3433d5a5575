"""This dialog tells people what came of their contributions, and owners what waits for them."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import ClassVar

from msgspec import Struct

from dialogs.community.news_stories import STORIES, Story
from dialogs.core.dialog import Dialog
from dialogs.core.events import Signal
from dialogs.core.screens import Block, Button, Card, Screen, back
from dialogs.questions.screens import is_browsing, shows_waiting, way_back
from domain.community.news import CHORES, LINGER_SECONDS, News, sending_time
from domain.durations import MINUTE
from domain.store.community import news
from domain.store.conversations import signals
from domain.store.tasks import subscriptions

#: The start screen and a message have the first number of stories at most, and /news the second.
FEW_STORIES, MOST_STORIES = 3, 10


class NewsState(Struct, omit_defaults=True):
    last_sent_at: float = 0.0
    #: The last message was a correction, so another one has to keep to the pace.
    has_corrected: bool = False


class NewsDialog(Dialog[NewsState]):
    name = news.DIALOG
    State = NewsState
    commands: ClassVar = {"news": "What came of your questions, answers and requests"}

    def screen(self) -> Screen:
        shown = list(islice(self._stories(self._latest()), MOST_STORIES))
        blocks, buttons = self._show(shown, first_block=0)
        text = "Your news, the latest first." if shown else "There is no news for you."
        return Screen("menu", text, blocks, [*([button] for button in buttons), [back()]])

    def for_start_screen(self, first_block: int) -> tuple[list[Block], list[Button]]:
        """Returns a card for each piece of fresh news, and the buttons that go with them."""
        since = self.turn.now - LINGER_SECONDS
        fresh = [one for one in self._latest() if one.seen_at is None or one.seen_at > since]
        fresh.sort(key=lambda one: one.seen_at is not None)
        found = list(islice(self._unsettled(fresh), FEW_STORIES + 1))
        blocks, buttons = self._show(found[:FEW_STORIES], first_block, title="News")
        return blocks, buttons + [Button("More news", "/news")] * (len(found) > FEW_STORIES)

    def help(self) -> str:
        return "I also send you news as it happens. /stop ends that."

    def command(self, name: str, argument: str) -> None:
        """Opens the list, or what the piece of news with the given id is about."""
        named = (one for one in self._latest() if str(one.id) == argument)
        for one, story in self._stories(named):
            if story.command:
                self.turn.go_home()
                self.turn.switch_to(one.recommender_id)
                self.turn.command(story.command)
                return
        self.turn.enter(NewsDialog)

    def signal(self, signal: Signal) -> bool:
        """Sends the news that the person has not heard, as a notice that leaves their screen."""
        turn = self.turn
        unheard = [one for one in self._latest() if not one.is_sent and one.seen_at is None]
        # A browser that is closed finds the notice later, but a blocked bot can deliver nothing.
        if not unheard or (turn.address.queued and not turn.is_reachable):
            return False
        due_at = self._sending_time(unheard)
        if due_at and due_at > turn.now:
            signals.drop(turn.connection, turn.person, self.name, [signal.name])
            turn.raise_signal(turn.person, signal, due_at)
        if due_at != turn.now:
            return False
        stories = list(islice(self._unsettled(unheard), FEW_STORIES + 1))
        texts = [story.text for _, story in stories]
        if texts:
            news.mark_sent(turn.connection, [one.id for one in unheard])
            rest = "/news has more" if len(texts) > FEW_STORIES else "/news keeps this"
            ending = f"{rest}, and /stop ends such messages."
            turn.notify("\n\n".join([*texts[:FEW_STORIES], ending]))
            self.state.last_sent_at, turn.leaves_screen_alone = turn.now, True
            self.state.has_corrected = _has_correction(unheard)
            self._offer_reply(stories[:FEW_STORIES])
        return bool(texts)

    def _offer_reply(self, told: list[tuple[News, Story]]) -> None:
        """A screen that still waits for the answer is out of date, so it goes even if in use."""
        turn = self.turn
        awaited = [pair for pair in told if shows_waiting(turn, pair[1].command)]
        one, story = (awaited or told)[0]
        if (
            story.wants_reply
            and turn.has_recommender
            and is_browsing(turn)
            and (awaited or not turn.is_engaged())
        ):
            turn.aside, turn.leaves_screen_alone = turn.notices.pop(), False
            turn.aside.buttons = [[way_back(), Button(story.label, f"/news {one.id}", lasts=True)]]

    def _sending_time(self, unheard: list[News]) -> float | None:
        turn, last_sent_at = self.turn, self.state.last_sent_at
        has_written_since = turn.conversation.last_event_at >= last_sent_at
        keeps_pace = not has_written_since or all(one.kind in CHORES for one in unheard)
        keeps_pace &= self.state.has_corrected or not _has_correction(unheard)
        subscription = subscriptions.load(turn.connection, turn.person)
        due_at = sending_time(subscription, turn.now, last_sent_at, keeps_pace)
        is_playing = due_at == turn.now and turn.has_recommender and self._is_playing()
        return turn.now + MINUTE if is_playing else due_at

    def _is_playing(self) -> bool:
        return self.turn.dialogs[self.turn.conversation.active].is_live and self.turn.is_engaged()

    def _latest(self) -> list[News]:
        """Returns the news from the recommenders that this chat may use, the newest first."""
        turn = self.turn
        found = news.latest(turn.connection, turn.person)
        # Two linked people may both have had the same news.
        distinct = {(one.recommender_id, one.kind, one.subject): one for one in reversed(found)}
        usable = (one for one in distinct.values() if turn.may_use_id(one.recommender_id))
        return sorted(usable, reverse=True)

    def _stories(self, pieces: Iterable[News]) -> Iterator[tuple[News, Story]]:
        """Yields each piece with its story, and removes those that no longer have one."""
        turn = self.turn
        for one in pieces:
            is_from_here = turn.key_of(one.recommender_id) == turn.conversation.recommender
            with turn.visiting(one.recommender_id):
                story = STORIES[one.kind](turn, one)
                title = turn.snapshots.headers[turn.conversation.recommender].title
            if story is None:
                news.remove(turn.connection, one.id)
            else:
                yield one, story if is_from_here else story._replace(text=f"{title}: {story.text}")

    def _unsettled(self, pieces: Iterable[News]) -> Iterator[tuple[News, Story]]:
        return ((one, story) for one, story in self._stories(pieces) if not story.is_settled)

    def _show(
        self, shown: list[tuple[News, Story]], first_block: int, title: str = ""
    ) -> tuple[list[Block], list[Button]]:
        unseen = [one.id for one, _ in shown if one.seen_at is None]
        news.mark_seen(self.turn.connection, unseen, self.turn.now)
        buttons = [
            Button(story.label, f"/news {one.id}", card=at, lasts=True)
            for at, (one, story) in enumerate(shown, first_block)
            if story.command
        ]
        return [Card(title, text=story.text) for _, story in shown], buttons


def _has_correction(pieces: list[News]) -> bool:
    return any(one.kind == "answer_changed" for one in pieces)
