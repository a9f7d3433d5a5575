"""A verdict agrees with the list, and gives facts as its reasons."""

from itertools import combinations

import pytest

from domain.advice.answers.topics import Enquiry
from domain.advice.answers.verdicts import catch, difference, gain_over, pick, why_not_kind
from domain.advice.explanation.comparison import specification_rows
from domain.advice.explanation.contrast import why_not
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.search.wishes import Search
from tests.support.recommenders import position, ranking_of, snapshot_of, with_votes

RACER, TOURER, FOLDER, MYSTERY = range(4)


@pytest.mark.parametrize("use", ["travel", "sport", "video", "portrait"])
@pytest.mark.parametrize("budget", [800, 2500])
def test_the_pick_is_the_one_that_stands_higher_on_the_list(camera_snapshot, use, budget):
    ranking = ranking_of(camera_snapshot, f"application={use}", f"price<={budget}")
    for higher, lower in combinations([placed.item for placed in ranking.top(15)], 2):
        assert pick(ranking, [lower, higher]).item == higher


def test_a_pick_gives_a_reason_and_says_when_the_runner_up_is_better(bikes):
    text = pick(ranking_of(bikes, "ride=racing"), [TOURER, RACER]).text
    assert text.startswith("I would get the Racer: weight 7 kg (vs 11 kg).")
    assert "Take the Tourer if this matters more: costs €1,100 less." in text


def test_votes_are_given_as_the_reason_where_they_decide(bikes):
    voted = with_votes(bikes, [("Folder", "ride", "commute", 1.0)] * 5)
    text = pick(ranking_of(voted, "ride=commute"), [TOURER, FOLDER]).text
    assert text.startswith("I would get the Folder: rated higher for commute.")


def test_an_item_that_misses_a_must_loses_and_the_must_is_named(bikes):
    item, text = pick(ranking_of(bikes, "ride=racing", "price<=1000"), [RACER, TOURER])
    assert item == TOURER
    assert "The Racer is over your budget (€2,000)." in text


def test_when_all_miss_a_must_the_nearer_is_still_named(bikes):
    item, text = pick(ranking_of(bikes, "price<=100"), [RACER, FOLDER])
    assert item == FOLDER
    assert text.startswith("Neither is on your list, but the Folder comes closer")


def test_topics_are_judged_whatever_the_list_says(bikes):
    ranking = ranking_of(bikes, "price=low")
    assert pick(ranking, [RACER, FOLDER]).item == FOLDER
    assert pick(ranking, [RACER, FOLDER], [Enquiry("ride", "racing")]).item == RACER
    assert pick(ranking, [RACER, FOLDER], [Enquiry("gears")]).item == RACER


def test_nothing_is_picked_on_a_topic_that_the_data_is_silent_on(bikes):
    assert pick(ranking_of(bikes), [RACER, FOLDER], [Enquiry("ride", "commute")]).item is None


def test_one_item_gets_a_yes_or_the_item_to_get_instead(bikes):
    ranking = ranking_of(bikes, "ride=racing", "price<=1000")
    assert pick(ranking, [TOURER]).text.startswith("Yes")
    assert pick(ranking, [RACER]).text.startswith("No")
    assert pick(ranking, [RACER]).item == TOURER


def test_equal_items_are_called_equal():
    twins = ranking_of(snapshot_of({"Castor": {"gears": 3}, "Pollux": {"gears": 3}}))
    assert "The Pollux is much like it" in pick(twins, [0, 1]).text
    assert "no real difference" in difference(twins, [0, 1])


def test_the_difference_that_is_wished_for_comes_first(bikes):
    assert difference(ranking_of(bikes, "gears=high"), [TOURER, FOLDER]).splitlines() == [
        "For the Tourer: gears 18 (vs 6), weight 11 kg (vs 13 kg).",
        "For the Folder: costs €300 less.",
    ]


def test_without_wishes_what_most_uses_need_comes_before_the_brand(camera_snapshot):
    items = [position(camera_snapshot, name) for name in ("Canon EOS R8", "Nikon Z5 II")]
    ranking = ranking_of(camera_snapshot)
    assert "stabilised" in difference(ranking, items)
    rows = [row[0] for row in specification_rows(ranking, items, differing_only=True)]
    assert rows.index("Stabilisation") < rows.index("Brand")


def test_the_price_of_what_one_owns_is_no_gain_or_loss(bikes):
    text = gain_over(ranking_of(bikes, "ride=racing"), [RACER], TOURER)
    assert text == "Over your Tourer, the Racer gains: weight 7 kg (vs 11 kg), gears 22 (vs 18)."


def test_the_catch_has_unmet_wishes_caveats_and_where_it_trails(bikes):
    text = catch(ranking_of(bikes, "ride=racing", "folding=yes?"), RACER)
    assert all(part in text for part in ("misses “Folding”", "clip pedals", "more."))


def test_a_beginner_is_spared_the_small_points(camera_snapshot):
    item = position(camera_snapshot, "Canon EOS R10")
    assert "matters a little" in catch(ranking_of(camera_snapshot, "application=sport"), item)
    novice = ranking_of(camera_snapshot, "application=sport", "usertype=beginner", "price<=900")
    assert "matters a little" not in catch(novice, item)


def test_no_catch_is_made_up(bikes):
    assert catch(ranking_of(bikes), MYSTERY) == "I know of no catch with the Mystery."


def test_why_not_a_kind_gives_its_place_or_the_must_that_it_misses(bikes):
    ranking = ranking_of(bikes, "weight=low", "price<=1000")
    assert "the Folder (€600) is number 2" in why_not_kind(ranking, Enquiry("frame", "steel"), [1])
    assert "There is one here" in why_not_kind(ranking, Enquiry("frame", "alloy"), [1])
    assert "Racer, is over your budget" in why_not_kind(ranking, Enquiry("frame", "carbon"), [1])


def test_an_item_that_was_ruled_out_is_said_to_be(bikes):
    ranking = Ranking(Shortlist(bikes, Search(ruled_out=(bikes.items[RACER].id,))))
    assert "you ruled it out" in why_not(ranking, RACER).summary
    assert "you ruled out" in pick(ranking, [RACER, TOURER]).text
