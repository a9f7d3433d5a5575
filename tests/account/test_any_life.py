"""Whatever people do, and in whatever order, their data stays theirs and others lose nothing.

Each name and text is a word that occurs nowhere else, so every table's bytes can be searched.
"""

import json
import re
import shutil
from contextlib import ExitStack, closing
from itertools import count
from random import Random

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule, run_state_machine_as_test

from bot.wiring import DIALOGS
from dialogs.core.manager import Manager
from domain.community.games import scoring
from domain.community.games.match import ALONE_SECONDS
from domain.community.quotes import MARK
from domain.durations import HOUR
from domain.store.games import matches, players
from domain.store.operations.opening import open_database
from domain.store.people import contributors
from tests.account import people
from tests.games.playing import Player, deliver
from tests.support.chat import Clock
from tests.support.postgres import SERVER, copy_of_template

CHATS = 4
chats = st.integers(0, CHATS - 1)
others = st.integers(1, CHATS - 1)
#: Eight rounds finish a match, and fewer leave it running for whatever comes next.
rounds = st.sampled_from([8, 1, 5])
#: The turns that make a link add rows to these tables.
WRITTEN_BY_LINKING = {"turn", "conversation", "outbox", "change", "fingerprint", "lease", "quote"}
WORD = re.compile(rb"zq\d+x")


class Reader(Player):
    def send(self, body, id=None):
        super().send(body, id)
        assert "error" not in self.kinds
        assert MARK not in self.text + "".join(self.labels)
        return self


class Lives(RuleBasedStateMachine):
    def __init__(self, new_database, happened):
        super().__init__()
        self.closing, self.happened = ExitStack(), happened
        self.database = self.closing.enter_context(closing(new_database(self.closing)))
        self.manager = Manager(self.database, DIALOGS, "cameras", Clock(), Random(1))
        self.numbers = count()
        #: This has the author of every word so far, or None once they have deleted their data.
        self.authors = {}
        self.chats = [self.newcomer() for _ in range(CHATS)]

    def newcomer(self):
        number = next(self.numbers)
        chat = Reader(self.manager, f"chat-{number}", queued=number % 2 == 0).join("admin")
        return chat.say(f"/name {self.word(chat)}")

    def word(self, chat):
        word = f"zq{next(self.numbers)}x"
        self.authors[word.encode()] = chat.person
        return word.title()

    def two(self, first, offset):
        return self.chats[first], self.chats[(first + offset) % CHATS]

    def play(self, players, most):
        for _ in range(most):
            for number, player in enumerate(players):
                if "No reason" in player.look().onward().labels:
                    player.press("No reason")
                elif player.screen.kind == "game_round" and player.answers:
                    match = player.match
                    self.happened.add(match.mode)
                    # Partners differ in one round, whose result then tells the other's answer.
                    label = "Pass" if number and match.at == 1 else player.sensible
                    player.play(label, "Best on balance")

    @rule(first=chats, offset=others, most=rounds, rematch=st.booleans())
    def play_together(self, first, offset, most, rematch):
        pair = self.two(first, offset)
        for player in pair:
            player.say("/start").queue()
        self.play(pair, most)
        if rematch:
            self.rematch(first)
            self.rematch((first + offset) % CHATS)
            self.play(pair, 2)

    @rule(who=chats)
    def rematch(self, who):
        if "Rematch" in self.chats[who].look().onward().labels:
            self.chats[who].press("Rematch")
            self.happened.add("rematch")

    @rule(who=chats, most=rounds)
    def play_alone(self, who, most):
        self.play([self.chats[who].say("/start").alone()], most)

    @rule(who=chats, most=rounds)
    def play_a_recording(self, who, most):
        player = self.chats[who].say("/start").queue()
        self.manager.clock.advance(7)
        assert "looking for a partner" not in player.look().screen.text
        if "Play with a recording" in player.labels:
            self.play([player.press("Play with a recording")], most)

    @rule()
    def everyone_plays_on(self):
        self.play(self.chats, 1)

    @rule(who=chats)
    def rename(self, who):
        self.chats[who].say(f"/name {self.word(self.chats[who])}")

    @rule(first=chats, offset=others)
    def post_and_reply(self, first, offset):
        author, reader = self.two(first, offset)
        people.post(author, f"{self.word(author)} is missing, {'and sorely missed, ' * 3}I think")
        reader.say("/forum").press("Zq", "Reply").say(self.word(reader))
        author.say("/forum").say(author.labels[0])
        if "replied to" in author.look().say("/news").text:
            self.happened.add("news")

    @rule(first=chats, offset=others)
    def suggest_and_look_around(self, first, offset):
        author, reader = self.two(first, offset)
        people.suggest(author, self.word(author)).say("/task")
        for command in ("/start", "/news", "/routing", "/top", "/play top"):
            reader.say(command)
        # An approved name would belong to the catalogue, and outlive its author.
        reader.say("/suggestions").press("Decline")
        author.look().say("/news")

    @rule(first=chats, offset=others)
    def link(self, first, offset):
        self.link_chats(*self.two(first, offset))

    def link_chats(self, giver, taker):
        gone, kept = giver.person, taker.person
        if gone == kept:
            return
        before = self.scores_after_leaving(giver, taker)
        pending, size = self.pending_points(), self.stored_size()
        earned = before["points", gone] + before["points", kept]
        from_games = self.game_points(gone, kept)
        people.link(giver, taker)
        taken_back = from_games - self.game_points(kept)
        assert taken_back >= 0
        assert self.pending_points() == pending
        # Ids may gain a digit.
        assert self.stored_size() <= size * 1.01
        for chat in self.chats:
            chat.person = kept if chat.person == gone else chat.person
        self.authors = {word: kept if by == gone else by for word, by in self.authors.items()}
        after = self.scores()
        assert after["points", kept] == earned - taken_back
        for (kind, person), score in before.items():
            if kind != "points" or person not in (gone, kept):
                assert after[kind, kept if person == gone else person] >= score
        self.happened.add("link")

    @rule(who=chats, gives_code=st.booleans())
    def change_phones(self, who, gives_code):
        """Links a chat that has no row of most kinds, which is then kept or merged."""
        self.chats.append(self.newcomer())
        self.link_chats(*[self.chats[who], self.chats[-1]][:: 1 if gives_code else -1])
        self.chats[who] = self.chats.pop()

    @rule(who=chats)
    def unlink(self, who):
        stays = self.chats[who].say("/data").press("Unlink others")
        self.replace([c for c in self.chats if c.person == stays.person and c is not stays])

    @rule(who=chats)
    def delete(self, who):
        leaver = self.chats[who]
        gone, before = leaver.person, self.scores_after_leaving(leaver)
        people.delete(leaver)
        self.authors = {word: None if by == gone else by for word, by in self.authors.items()}
        after = self.scores()
        assert all(after[key] >= score for key, score in before.items() if key[1] != gone)
        for table in ("game_seat", "game_result", "game_career", "quote", "news"):
            assert not people.rows(leaver, f"SELECT 1 FROM {table} WHERE person_id = {gone}")
        self.replace([chat for chat in self.chats if chat.person == gone])
        self.happened.add("delete")

    def replace(self, gone):
        self.chats = [self.newcomer() if chat in gone else chat for chat in self.chats]

    def scores_after_leaving(self, *leavers):
        for chat in leavers:
            chat.say("/start").look()
        return self.scores()

    def game_points(self, *persons):
        """Returns the people's lasting points from matches, each of which pays a person once."""
        results = people.rows(
            self.chats[0],
            "SELECT match_id, seat, person_id, points FROM game_result WHERE is_collected",
        )
        with self.database.read() as connection:
            paid = [
                (id, person, int(points * matches.load(connection, id).seats[seat].share))
                for id, seat, person, points in results
                if person in persons
            ]
        paying = [(id, person) for id, person, points in paid if points]
        assert len(paying) == len(set(paying))
        return sum(points for _, _, points in paid)

    def pending_points(self):
        states = people.rows(self.chats[0], "SELECT state FROM game_career")
        return sum(w["points"] for (state,) in states for w in json.loads(state).get("wagers", []))

    def stored_size(self):
        stored = people.stored_bytes(self.database)
        return sum(len(data) for table, _, data in stored if table not in WRITTEN_BY_LINKING)

    def scores(self):
        """Returns each person's points, and their week's score as it would be worked out now."""
        found = {}
        with self.database.read() as connection:
            for person in {chat.person for chat in self.chats}:
                history = players.history(connection, person, 1, self.manager.clock())
                career = players.career(connection, person, 1)
                found["points", person] = contributors.participation(connection, person, 1).points
                found["week", person] = scoring.week_score(history, self.manager.clock())
                found["best", person], found["wagers", person] = career.best, len(career.wagers)
        return found

    @invariant()
    def words_are_only_in_their_authors_rows(self):
        for table, person, data in people.stored_bytes(self.database):
            for word in WORD.findall(data):
                assert self.authors[word] is not None, (word, table)
                assert self.authors[word] == person, (word, table)

    @invariant()
    def a_match_holds_nothing_of_anybody(self):
        for (state,) in people.rows(self.chats[0], "SELECT state FROM game_match"):
            assert json.loads(state)["seats"] == []
            assert not re.search(r'"(moves|seconds|recorded)":\[[^]]|person|habits', state)

    def teardown(self):
        with self.closing:
            for seconds in [HOUR] * 5 + [ALONE_SECONDS]:
                self.manager.clock.advance(seconds)
                deliver(self.manager)
            with self.database.read() as connection:
                ids = connection.exec_driver_sql("SELECT id FROM game_match").scalars().all()
                assert all(matches.load(connection, id).ending for id in ids)
            assert not people.rows(
                self.chats[0], "SELECT 1 FROM game_result WHERE NOT is_collected"
            )
            assert not any(MARK in people.history_of(chat) for chat in self.chats)


def test_peoples_data_stays_theirs_and_nobody_else_loses(new_database_file, tmp_path, caplog):
    files, happened = (tmp_path / f"{number}.db" for number in count()), set()

    def new_database(stack):
        if SERVER:
            return open_database(stack.enter_context(copy_of_template()))
        return open_database(f"sqlite:///{shutil.copy(new_database_file, next(files))}")

    run_state_machine_as_test(
        lambda: Lives(new_database, happened),
        settings=settings(
            max_examples=12,
            stateful_step_count=25,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
    assert happened == {"pair", "alone", "recorded", "rematch", "link", "delete", "news"}
    assert "A dialog failed" not in caplog.text
