"""These helpers let tests play games through the chat."""

import asyncio
import re

from domain.store.conversations import conversations
from domain.store.games import matches
from scheduler.jobs.signals import deliver_due
from scheduler.runtime.turns import Turns
from tests.support.contributors import Contributor

THINKING_SECONDS = 3
OPINIONS = ("score", "choice", "strength")


def deliver(manager):
    asyncio.run(deliver_due(Turns(manager)))


def wait(seconds, *players):
    """Lets time pass a second at a time, as it does for a running server."""
    manager = players[0].manager
    for _ in range(seconds):
        manager.clock.advance(1)
        deliver(manager)
    for player in players:
        player.pushed()


class Player(Contributor):
    def __init__(self, *args, **options):
        super().__init__(*args, **options)
        self.be_present()
        with self.manager.database.write() as connection:
            self.person = conversations.lock_and_load(connection, self.address, "").person

    def queue(self, topic="All"):
        return self.say("/play").press(topic)

    def alone(self, topic="All"):
        return self.say("/play alone").press(topic)

    def invite(self):
        return re.search(r"/play (\w+)", self.say("/play friend").press("All").text)[1]

    def look(self):
        """Delivers the signals that are due, and reads what they sent."""
        deliver(self.manager)
        self.pushed()
        return self

    def choose(self, label):
        self.manager.clock.advance(THINKING_SECONDS)
        return self.press(label)

    def onward(self):
        """Moves on from a round's result, if that is on screen."""
        buttons = self.screen.all_buttons()
        is_result = self.screen.kind == "game_round" and any(b.role == "continue" for b in buttons)
        return self.press(self.labels[0]) if is_result else self

    def play(self, label, reason="No reason"):
        """Answers the open round, with the reason if one is asked for."""
        return self.onward().choose(label).because(reason)

    def because(self, reason):
        return self.press(reason) if "No reason" in self.labels else self

    @property
    def match(self):
        """Reads the stored match, for the right answers and for what no screen shows."""
        with self.manager.database.read() as connection:
            latest = connection.exec_driver_sql("SELECT id FROM game_match ORDER BY id DESC")
            found = (matches.load(connection, id) for id in latest.scalars().all())
            return next(m for m in found if self.person in [s.person for s in m.players])

    @property
    def asked(self):
        match = self.match
        return match.rounds[match.at].question

    @property
    def sensible(self):
        """Returns a fact's right answer, or an opinion that varies and follows no rule."""
        match = self.match
        question = match.rounds[match.at].question
        option = question.truth if question.is_fact else (match.at + match.id) % 3
        # Naming no strength is no vote, and tests count the votes.
        labels = [label for label in question.labels if label != "None of these"]
        return labels[option % len(labels)]

    @property
    def points(self):
        with self.manager.database.read() as connection:
            query = f"SELECT coalesce(sum(points), 0) FROM standing WHERE person_id = {self.person}"
            return connection.exec_driver_sql(query).scalar_one()

    def play_out(self, choose=lambda player: player.sensible):
        """Plays a game without a live partner to its end."""
        while self.onward().screen.kind != "game_over":
            self.play(choose(self))
        return self.look()

    def pass_until(self, *kinds):
        """Passes the rounds of a game for one, up to the first of these kinds."""
        while self.onward().asked.kind not in kinds:
            self.press("Pass")
        return self


def pair_up(first, second, topic="All"):
    first.queue(topic)
    second.queue(topic)
    first.look()


def both_say(first, second, label, other=None):
    """Plays a try, and leaves both at its result."""
    second.onward()
    first.play(label)
    second.press(other or label).because("No reason")
    first.look()


def move_on(*players):
    for player in players:
        player.onward()


def both_pass_until(first, second, *kinds):
    while first.asked.kind not in kinds:
        both_say(first, second, "Pass")
    move_on(first, second)


def play_out(first, second, choose=lambda player: player.sensible):
    while "game_over" not in (first.onward().screen.kind, second.onward().screen.kind):
        both_say(first, second, choose(first), choose(second))
