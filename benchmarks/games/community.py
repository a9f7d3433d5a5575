"""Simulated players go through the real dialog: honest ones, random ones, and pairs with a rule.

Those with a rule are given every advantage. They have been invited, so their answers count, they
take as long as anyone, they always meet their own kind, and they change partners for each match.
"""

import asyncio
import tempfile
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from itertools import count
from random import Random

import numpy as np
from scipy.stats import spearmanr

from benchmarks.tables import print_rows
from bot.wiring import DIALOGS
from dialogs.core.events import Address, Event, Press, Text
from dialogs.core.manager import Manager
from dialogs.core.screens import read_screens
from domain.community.games import evidence
from domain.community.games.evidence import GamePick, GameVote, RequestPick
from domain.community.games.match import Match
from domain.community.games.parts import parts_of
from domain.community.games.questions import GOOD_STEP, STEPS, GameQuestion
from domain.community.games.scoring import week_score
from domain.community.tasks.profile import Profile
from domain.learning.snapshot import Snapshot
from domain.learning.votes.fit import fit_votes
from domain.learning.votes.reliability import without_negligible
from domain.learning.votes.topics import Topic
from domain.store.conversations import conversations
from domain.store.games import matches, players
from domain.store.learning import vote_arrays
from domain.store.operations.opening import open_database
from domain.store.people import contributors
from scheduler.jobs.refit import refit
from scheduler.jobs.signals import deliver_due
from scheduler.runtime.turns import Turns

#: The games are about one brand, so that a small community's votes meet on the same cells.
PART, PART_LABEL, USE = "brand=canon", "Canon", "application"
HONEST, OF_EACH_OTHER_KIND, MATCHES_EACH, SEEDS = 48, 6, 8, 3
#: The truth lies this far from the specifications, and an honest opinion from the truth.
SPECIFICATION_ERROR, NOISE = 0.1, 0.12
SPOTS_A_CATCH = 0.8
FIRST_TRY_SECONDS, LATER_TRY_SECONDS, BETWEEN_MATCHES_SECONDS = 7, 4, 15
#: Reading three cards and giving a reason takes this long, and reading a result this long.
REQUEST_SECONDS, RESULT_SECONDS = 15, 5
MONDAY = 1_799_625_600.0

RULES: dict[str, Callable[[list[str], Random], str]] = {
    "random": lambda labels, random: random.choice(labels),
    "first button": lambda labels, _: labels[0],
    "first in the alphabet": lambda labels, _: min(labels),
    "a secret rule": lambda labels, _: min(labels, key=lambda label: zlib.crc32(label.encode())),
}


class Simulation:
    """Holds a new installation, its clock, and the true scores that honest players perceive."""

    def __init__(self, folder: str, seed: int) -> None:
        self.now, self.random, self.ids = MONDAY, Random(seed), count()
        database = open_database(f"sqlite:///{folder}/{seed}.db")
        self.manager = Manager(database, DIALOGS, "cameras", lambda: self.now, Random(seed))
        self.cameras = self.manager.snapshots.catch_up("cameras")
        numpy = np.random.default_rng(seed)
        priors = {key: known.parameters.prior.mean for key, known in self.cameras.knowledge.items()}
        self.truth = {
            key: np.clip(prior + numpy.normal(0, SPECIFICATION_ERROR, prior.shape), 0, 1)
            for key, prior in priors.items()
        }

    def perceived_score(self, item: int, key: str, value: object) -> float:
        """Returns an item's score as one honest person sees it at this moment."""
        row = self.cameras.definition.user_attributes[key].positions[str(value)]
        true = self.truth[key][row, self.cameras.catalogue.positions[item]]
        return float(true) + self.random.gauss(0, NOISE)

    def opinion(self, question: GameQuestion) -> int:
        """Returns the option that an honest player chooses."""
        (key, value), item = Topic.from_key(question.topic), question.items[0]
        if question.truth is not None:
            guess = self.random.randrange(len(question.options))
            return question.truth if self.random.random() < SPOTS_A_CATCH else guess
        if question.kind == "score":
            return int(np.abs(np.array(STEPS) - self.perceived_score(item, key, value)).argmin())
        if question.kind == "request" and not question.topic:
            return self.random.randrange(len(question.options))
        if question.kind in ("pick", "request"):
            return int(
                np.argmax([self.perceived_score(rival, key, value) for rival in question.items])
            )
        return int(
            np.argmax(
                [self.perceived_score(item, key, o) if o else GOOD_STEP for o in question.options]
            )
        )

    def match(self, id: int) -> Match:
        with self.manager.database.read() as connection:
            match = matches.load(connection, id)
        assert match
        return match


class SimulatedPlayer:
    def __init__(self, simulation: Simulation, kind: str) -> None:
        self.simulation, self.kind = simulation, kind
        self.address = Address("simulated", str(next(simulation.ids)))
        self.seconds, self.scores, self.open_cells = 0.0, list[int](), 0
        with simulation.manager.database.write() as connection:
            code = contributors.invite(connection, "invited", simulation.now)
        self.send(Text(f"/join {code}"))
        with simulation.manager.database.write() as connection:
            conversations.set_reachable(connection, self.address, conversations.FOREVER)
            opened = conversations.lock_and_load(connection, self.address, "")
        assert opened
        self.person = opened.person

    def send(self, body: Text | Press) -> None:
        event = Event(self.address, str(next(self.simulation.ids)), body)
        asyncio.run(Turns(self.simulation.manager).take(event))

    def buttons(self, role: str) -> dict[str, str]:
        [latest] = self.simulation.manager.history(self.address, most=1)
        screen = read_screens(latest.screens)[-1]
        return {b.label: str(b.id) for b in screen.all_buttons() if b.role == role}

    def answer(self, question: GameQuestion) -> None:
        buttons, rule = self.buttons("answer"), RULES.get(self.kind)
        if rule:
            label = rule([*buttons], self.simulation.random)
        else:
            label = question.labels[self.simulation.opinion(question)]
        self.send(Press(buttons[label]))
        if question.reasons:
            reasons = self.buttons("answer")
            self.send(Press(reasons[(rule or RULES["random"])([*reasons], self.simulation.random)]))

    def move_on(self) -> None:
        for id in self.buttons("continue").values():
            self.send(Press(id))


def play(simulation: Simulation, pair: list[SimulatedPlayer], id: int) -> None:
    began, manager = simulation.now, simulation.manager
    for player in pair:
        player.send(Text(f"/play {PART_LABEL}"))
    snapshot = manager.snapshots.catch_up("cameras")
    with manager.database.read() as connection:
        agenda = manager.snapshots.agenda(connection, snapshot, simulation.now)
    while not (match := simulation.match(id)).ending:
        round = match.rounds[match.at]
        if match.at and not round.tries:
            simulation.now += RESULT_SECONDS
            for player in pair:
                player.move_on()
        first_try = FIRST_TRY_SECONDS if round.question.request is None else REQUEST_SECONDS
        shown, usual = simulation.now, LATER_TRY_SECONDS if round.tries else first_try
        times = sorted(usual * simulation.random.lognormvariate(0, 0.3) for _ in pair)
        for player, seconds in zip(simulation.random.sample(pair, 2), times, strict=True):
            simulation.now = shown + seconds
            player.answer(round.question)
    simulation.now += BETWEEN_MATCHES_SECONDS
    asyncio.run(deliver_due(Turns(manager)))
    for seat, player in enumerate(pair):
        player.seconds += simulation.now - began
        player.scores.append(match.points)
        for number in range(len(match.rounds)):
            match evidence.opinion_in(match, number, seat, Profile()):
                case GameVote(item, key):
                    pass
                case GamePick(topic, item) | RequestPick(for_use=GamePick(topic, item)):
                    key = topic.key
                case _:
                    continue
            cell = agenda.rows[key], snapshot.catalogue.positions[item]
            player.open_cells += bool(agenda.wanted[cell])


def scores_from(simulation: Simulation, people: list[int]) -> np.ndarray:
    """Returns the part's scores for each use, learned from these people's votes alone."""
    blank, votes, picks = simulation.cameras, {}, {}
    with simulation.manager.database.read() as connection:
        for key in blank.knowledge:
            where = (connection, blank, key)
            voted, picked = vote_arrays.all_votes_by_standing(*where)[0], vote_arrays.picks(*where)
            votes[key] = voted[np.isin(voted.person, people)]
            picks[key] = picked[np.isin(picked.person, people)]
    fitted = Snapshot(blank.definition, blank.items, fit_votes(blank.knowledge, votes, picks))
    scores = [fitted.knowledge[USE].cell(use).score for use in range(len(simulation.truth[USE]))]
    return np.array(scores)[:, blank.catalogue.index(parts_of)[PART].items]


def simulate(folder: str, seed: int, by_kind: dict, by_voters: dict) -> None:
    simulation, ids = Simulation(folder, seed), count(1)
    sizes = {"honest": HONEST} | dict.fromkeys(RULES, OF_EACH_OTHER_KIND)
    groups = {
        kind: [SimulatedPlayer(simulation, kind) for _ in range(size)]
        for kind, size in sizes.items()
    }
    for _ in range(MATCHES_EACH):
        shuffled = [simulation.random.sample(group, len(group)) for group in groups.values()]
        pairs = [group[at : at + 2] for group in shuffled for at in range(0, len(group), 2)]
        for pair in simulation.random.sample(pairs, len(pairs)):
            play(simulation, pair, next(ids))
        refit(simulation.manager.database, "cameras")

    trust = simulation.manager.snapshots.catch_up("cameras").vote_model.reliabilities
    with simulation.manager.database.read() as connection:
        for player in (player for group in groups.values() for player in group):
            where = (connection, player.person, simulation.cameras.id)
            integrity = contributors.load(connection, player.person).integrity
            weight = without_negligible(integrity * trust.of(np.array([player.person]))).item()
            by_kind[player.kind].update(
                players=1,
                first=player.scores[0],
                later=np.mean(player.scores[1:]),
                week=week_score(players.history(*where, simulation.now), simulation.now),
                total=contributors.participation(*where).points,
                weight=weight,
                useful=player.open_cells * (weight > 0),
                minutes=player.seconds / 60,
            )

    truth = simulation.truth[USE][:, simulation.cameras.catalogue.index(parts_of)[PART].items]
    people = {kind: [player.person for player in group] for kind, group in groups.items()}
    honest = scores_from(simulation, people["honest"])
    voter_groups = {"nobody": [], "honest players": people["honest"]}
    voter_groups |= {f"honest and {kind}": people["honest"] + people[kind] for kind in RULES}
    voter_groups["everyone"] = [person for group in people.values() for person in group]
    for name, voters in voter_groups.items():
        scores = scores_from(simulation, voters)
        uses = list(zip(scores, honest, strict=True))
        by_voters[name].update(
            error=np.sqrt(np.mean((scores - truth) ** 2)),
            order=np.mean([spearmanr(*use).statistic for use in uses]),
            top=np.mean([len({*a.argsort()[-5:]} & {*b.argsort()[-5:]}) for a, b in uses]),
        )
    simulation.manager.database.close()


def _player_rows(by_kind: dict[str, Counter[str]]) -> Iterator[list[str]]:
    points = {
        "first": "first match",
        "later": "later matches",
        "week": "week's score",
        "total": "lasting points",
    }
    yield [
        "simulated players",
        *points.values(),
        "weight of an answer",
        "useful answers a minute",
    ]
    for kind, sums in by_kind.items():
        means = [f"{sums[key] / sums['players']:.0f}" for key in points]
        weight, useful = sums["weight"] / sums["players"], sums["useful"] / sums["minutes"]
        yield [kind, *means, f"{weight:.2f}", f"{useful:.2f}"]


def _learning_rows(by_voters: dict[str, Counter[str]]) -> Iterator[list[str]]:
    yield [
        "learned from",
        "error of the scores",
        "rank correlation with honest",
        "same in the top five",
    ]
    for name, sums in by_voters.items():
        error, order, top = (sums[key] / SEEDS for key in ("error", "order", "top"))
        yield [name, f"{error:.4f}", f"{order:.4f}", f"{top:.2f}"]


def main() -> None:
    by_kind: dict[str, Counter[str]] = defaultdict(Counter)
    by_voters: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(SEEDS):
            simulate(folder, seed, by_kind, by_voters)
    print_rows(_player_rows(by_kind))
    print()
    print_rows(_learning_rows(by_voters))
