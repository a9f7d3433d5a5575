"""A round marks no sensible pick wrong, and says only what is true of its items."""

from random import Random

import pytest

from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.catalogue.criteria import Criterion
from domain.catalogue.pairings import NONE
from domain.community.games.keeping import ROUND_SECONDS
from domain.community.games.lineup import Lineup
from domain.community.games.opinion_advice import with_advice
from domain.community.games.questions import STEPS, GameQuestion
from domain.community.games.request_rounds import round_on, wishes_text
from domain.community.games.shopper_requests import ShopperRequest, examples
from domain.learning.votes.topics import Topic
from domain.search.wishes import Search, wishes_of
from tests.support import snapshots


@pytest.fixture(scope="module")
def cameras():
    return snapshots.cameras()


@pytest.fixture(scope="module")
def lenses(cameras):
    return snapshots.shipped("lenses").with_partner(cameras)


@pytest.fixture(scope="module")
def rounds(cameras, lenses):
    return [
        (snapshot, request, question)
        for snapshot in (cameras, lenses)
        for request in examples(snapshot)[:80]
        for kind in ("pick", "letdown")
        if (question := round_on(snapshot, request, "", kind))
    ]


@pytest.fixture
def close_call(ann, player):
    """Starts Ann's game with a request on which the advisor accepts two of the three."""
    for name in ("One", "Two"):
        player(name).say("/find video under 500").say("/results")
    return ann.alone().asked


def wish(key, value):
    return Criterion(key, "=", (value,), must=False)


def real(budget, *wishes):
    return ShopperRequest.of((*wishes, Criterion("price", "<=", (budget,))), "established")


def positions(snapshot, question):
    return [snapshot.catalogue.positions[id] for id in question.items]


def ranking_of(snapshot, request):
    return Ranking(Shortlist(snapshot, Search(wishes_of(*request.wishes))))


def words(question):
    remarks = [remark.text for remark in question.advice.remarks]
    return "\n".join([*remarks, *(card.facts for card in question.cards)])


def test_no_example_pairs_a_use_with_a_wish_that_pulls_against_it(cameras):
    texts = [wishes_text(cameras, one) for one in examples(cameras)]
    assert any("Sport · Expert" in text for text in texts)
    assert not any("Travel · Expert · Up to $500" in text for text in texts)
    assert not any("Street" in text and "DSLR" in text for text in texts)


def test_a_pick_that_suits_the_tip_better_is_never_wrong(cameras, rounds):
    request = real(500, wish("application", "travel"), wish("usertype", "expert"))
    conflicting = cameras, request, round_on(cameras, request, "", "pick")
    for snapshot, request, question in [conflicting, *rounds]:
        if question.kind == "request":
            fit = ranking_of(snapshot, request).terms[0].fit[positions(snapshot, question)]
            assert fit.argmax() in question.advice.options, question.subject


def test_every_example_has_a_wrong_answer(rounds):
    assert all(len(question.advice.options) < 3 for *_, question in rounds)


def test_a_near_tie_counts_as_right(ann, close_call):
    question = close_call
    close = question.labels[question.advice.options[1]]
    assert "✓ A close call, and your pick counts. +" in ann.play(close).text
    assert f"the {close} is about as good" in ann.text


def test_a_price_is_a_reason_only_against_dearer_items(rounds):
    for snapshot, request, question in rounds:
        column = ranking_of(snapshot, request).shortlist.column("price")
        prices = column.numbers[positions(snapshot, question)].tolist()
        for price, reasons in zip(prices, question.reasons, strict=False):
            labels = [reason.label for reason in reasons]
            if "The lowest price" in labels:
                assert price < sorted(prices)[1]
            for name, other in zip(question.labels, prices, strict=True):
                assert f"Cheaper than the {name}" not in labels or price < other


def test_companions_all_fit_the_item_that_the_round_names(cameras, lenses, rounds):
    pairings = lenses.pairings
    with_no_fitting = round_on(lenses, real(280, wish("application", "street")), "", "pick")
    asked = [with_no_fitting, *(one for snapshot, _, one in rounds if snapshot is lenses)]
    assert len(asked) > 20
    for question in asked:
        named = [f"Say they own the {item.name}. " in question.text for item in cameras.items]
        options = pairings.options_of(named.index(True))
        direct = pairings.companion[options[pairings.adapter[options] == NONE]]
        assert {*positions(lenses, question)} <= {*direct.tolist()}


def test_a_game_about_one_fitting_has_requests(lenses):
    lineup = Lineup(lenses, "mount=sony_e", examples(lenses), 0)
    assert [one.kind for one in lineup.questions(lambda: None)].count("request") >= 3


def test_a_range_of_one_value_is_stated_once(lenses, rounds):
    primes = [
        card.facts
        for snapshot, _, question in rounds
        if snapshot is lenses
        for item, card in zip(positions(lenses, question), question.cards, strict=True)
        if lenses.column("zoom").at(item) == 1
    ]
    assert max(facts.count("Fixed at") for facts in primes) == 1
    assert not any("Starts at" in facts or "Reaches" in facts for facts in primes)


def test_a_reason_comes_only_with_a_fact_that_reaches_its_bar(rounds):
    said = "\n".join(words(question) for *_, question in rounds)
    assert "APS-C sensor. A larger sensor" in said
    assert "APS-C sensor. Full frame" not in said


def test_a_reason_about_an_amount_names_its_bar(cameras):
    values = ("average", "high", "very_high")
    asked = [
        GameQuestion("choice", (one.id,), "cost_effectiveness", values, labels=values)
        for one in cameras.items
    ]
    said = "\n".join(words(with_advice(cameras, question)) for question in asked)
    about_price = [line for line in said.splitlines() if "Prices climb faster" in line]
    assert about_price
    assert all("(ideal: $2,000 or less)" in one or one.startswith("$2,000") for one in about_price)


def test_a_count_comes_before_its_noun(cameras):
    topic, labels = Topic("usertype", "expert").key, ("Weak", "So-so", "Good", "Excellent")
    asked = [GameQuestion("score", (one.id,), topic, STEPS, labels=labels) for one in cameras.items]
    said = "\n".join(words(with_advice(cameras, question)) for question in asked)
    assert "2 card slots" in said
    assert "1 card slot" in said
    assert "Card slots" not in said


def test_a_scale_keeps_its_order_in_either_direction():
    question = GameQuestion("score", (1,), "use", STEPS)
    orders = {tuple(question.shuffled_options(Random(seed))) for seed in range(20)}
    assert orders == {(0, 1, 2, 3), (3, 2, 1, 0)}


def test_the_summary_names_every_answer_that_the_advisor_accepted(ann, close_call):
    question = close_call
    right = [question.labels[option] for option in question.advice.options]
    [wrong] = set(question.labels) - set(right)
    assert f"{right[0]} or {right[1]}" in ann.play(wrong).press("Leave").text


def test_a_round_outlasts_a_refit_for_some_minutes_only():
    def first_round(snapshot, now):
        request = real(2000, wish("application", "wildlife"))
        return Lineup(snapshot, "", [request], now).questions(lambda: None)[0]

    snapshot = snapshots.cameras()
    made, refitted = first_round(snapshot, 0), snapshot.with_fit(None, None, None)
    assert first_round(refitted, ROUND_SECONDS - 1) is made
    assert first_round(snapshot, 2 * ROUND_SECONDS) is made
    assert first_round(refitted, 2 * ROUND_SECONDS) is not made
