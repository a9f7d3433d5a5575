"""This pushes shoppers' questions to the simulated community, by the real rules or at random."""

from collections.abc import Iterator
from copy import deepcopy

import numpy as np
from msgspec.structs import replace

from benchmarks.tasks.community import ROUTED_ANSWERS, Community
from benchmarks.tasks.world import KINDS, World
from domain.community.questions.routing import INTEREST, Respondent, question_pushes
from domain.community.questions.threads import CrowdQuestion
from domain.community.tasks.profile import Profile
from domain.learning.snapshot import Snapshot
from tests.support.snapshots import cameras

SEEDS, QUESTIONS = range(100, 105), 100


def table() -> Iterator[list[str]]:
    yield [
        "the community",
        "questions are about",
        "replies are",
        "random",
        "routed",
        "share",
        "medians",
    ]
    shipped = cameras()
    snapshot = Snapshot(
        shipped.definition, [replace(item, id=id) for id, item in enumerate(shipped.items)]
    )
    counts: dict[tuple[str, str, str], list[tuple[float, int]]] = {}
    for seed in SEEDS:
        community = Community(World(snapshot, seed, "nothing"), seed, routed=True)
        for stage, answers in (("is new", 0), ("has given 2,000 answers", ROUTED_ANSWERS)):
            list(community.run(answers))
            for about, items in _items_asked_about(community).items():
                for replies in ("forgotten", "remembered"):
                    pushes = _pushes(community, items, remembers=replies == "remembered")
                    counts.setdefault((stage, about, replies), []).extend(pushes)
    for labels, pairs in counts.items():
        (at_random, routed), medians = np.mean(pairs, axis=0), np.median(pairs, axis=0)
        figures = (f"{at_random:.1f}", f"{routed:.1f}", f"{routed / at_random:.2f}")
        yield [*labels, *figures, "{:.0f} and {:.0f}".format(*medians)]


def _items_asked_about(community: Community) -> dict[str, list[int]]:
    """Draws only items that somebody knows, since no routing finds anyone for the rest."""
    world = community.world
    owned = [item for known in world.known for item in known]
    shown = [item for three in world.shown(world.snapshot) for item in three if item in owned]
    pools = {"items as often as they are known": owned, "items in shoppers' results": shown}
    return {name: community.random.choice(pool, QUESTIONS).tolist() for name, pool in pools.items()}


def _pushes(community: Community, items: list[int], remembers: bool) -> Iterator[tuple[float, int]]:
    """Yields for each item the pushes that random order needs on average, and the router's.

    With `remembers`, replies go into profiles as they do in the chat, those from hearsay too.
    """
    world, now = community.world, community.now
    people = np.arange(len(world.kinds))
    reliability = community.learner.snapshot.vote_model.reliabilities.of(people)
    profiles: list[Profile] = deepcopy(community.profiles)
    random = np.random.default_rng(items)

    def respondent(at: int) -> Respondent:
        return Respondent(at, profiles[at], reliability[at] * community.learner.integrity[at], now)

    everyone = {at: respondent(at) for at in random.permutation(people).tolist()}
    for item in items:
        knowing = {person for person, known in enumerate(world.known) if item in known}
        question = CrowdQuestion(1, (item,), 1, now, None, 1, 0, "", "", True, 0, 0, False)
        asked: set[int] = set()
        while not asked & knowing:
            pushes = question_pushes(
                [question], [*everyone.values()], [], {1: asked}, world.snapshot.catalogue, now
            )
            # If the router gives up, it is charged for asking everybody.
            asked |= {push.person for push in pushes} or set(people.tolist())
        yield (len(people) + 1) / (len(knowing) + 1), len(asked)
        for person in sorted(asked) if remembers else ():
            if person in knowing or random.random() < KINDS[world.kinds[person]].bluffs:
                profiles[person].note_answer(item, INTEREST, now)
            else:
                profiles[person].unknown.add(item)
            everyone[person] = respondent(person)
