"""Whatever the advisor, the search and the question, there is a short answer."""

import re
from random import Random

import pytest

from domain.advice.answers.buying import buying, extras
from domain.advice.answers.facts import facts, which
from domain.advice.answers.money import other_budget, worth
from domain.advice.answers.sentences import MOST_LINES
from domain.advice.answers.topics import Enquiry
from domain.advice.answers.verdicts import catch, difference, gain_over, pick, why_not_kind
from domain.advice.ranking.method import Method
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.search.wishes import Search, Wish
from tests.support.recommenders import snapshot_of, with_votes


def any_topic(snapshot, random):
    attribute = random.choice(list(snapshot.definition.declared_attributes.values()))
    kind = getattr(attribute, "type", "enum")
    values = {"boolean": [True, False], "number": [10.0, 700.0]}.get(kind, attribute.values)
    value = random.choice([None, "low", "high", *random.choices(values, k=4)])
    ops = ["<=", ">="] if isinstance(value, float) else ["=", "=", "!="]
    return Enquiry(attribute.key, value, random.choice(ops) if value in values else "=")


def every_answer(snapshot, random):
    size = snapshot.catalogue.size
    wanted = (any_topic(snapshot, random) for _ in range(random.randrange(6)))
    wishes = (Wish(key, op, value, random.random() < 0.5) for key, value, op in wanted)
    like, ruled_out = random.choices([None, None, None, snapshot.items[0].id], k=2)
    search = Search(tuple(wishes), random.random() < 0.3, like=like, ruled_out=(ruled_out or 0,))
    method = random.choice([Method.DEFAULT] * 6 + list(Method))
    ranking = Ranking(Shortlist(snapshot, search.valid_in(snapshot.definition), method))
    items = random.choices(range(size), k=random.randrange(6))
    topics = [any_topic(snapshot, random) for _ in range(random.randint(1, 2))]
    item = random.randrange(size)
    return [
        facts(ranking, items, topics),
        which(ranking, items, topics).text,
        *(pick(ranking, items, asked).text for asked in ((), topics)),
        *(ask(ranking, items) for ask in (difference, worth, extras, buying)),
        *(other_budget(ranking, way, None) for way in ("lower", "higher")),
        gain_over(ranking, items, item),
        catch(ranking, item),
        why_not_kind(ranking, topics[0], items),
        worth(ranking, [item], 450),
    ]


@pytest.mark.parametrize("advisor", ["cameras", "bikes", "voted", "blank"])
def test_every_answer_is_a_few_whole_lines_without_percentages(advisor, camera_snapshot, bikes):
    votes = [("Folder", "ride", "commute", 0.9), ("Racer", "comfort", "high", 1.0)] * 3
    snapshot = {
        "cameras": camera_snapshot,
        "bikes": bikes,
        "voted": with_votes(bikes, votes),
        "blank": snapshot_of({"One": {}, "Other": {}}),
    }[advisor]
    random = Random(1)
    for _ in range(150):
        for text in every_answer(snapshot, random):
            lines = text.split("\n")
            # Each part of a kit has its link on a line of its own.
            assert text
            assert sum("://" not in line for line in lines) <= MOST_LINES
            assert all(line.endswith((".", ":")) or "://" in line for line in lines), text
            assert not re.search(r"\d%\s|\bnan\b|Unknown|  |\.\.|[:,] ?[.,]|\(\)", text), text
