"""Questions of fact get the figure, after a yes, a no or the winner."""

import pytest

from domain.advice.answers.facts import facts, which
from domain.advice.answers.topics import Enquiry
from tests.support.recommenders import position, ranking_of, snapshot_of, with_votes

RACER, TOURER, FOLDER, MYSTERY = range(4)


@pytest.mark.parametrize(
    ("topic", "text"),
    [
        (Enquiry("gears"), "Tourer: gears 18."),
        (Enquiry("folding", True), "No. Tourer: not folding."),
        (Enquiry("folding", False), "Yes. Tourer: not folding."),
        (Enquiry("frame", "carbon"), "No. Tourer: frame Alloy."),
        (Enquiry("weight", 12.0, "<="), "Yes. Tourer: weight 11 kg."),
    ],
)
def test_yes_or_no_is_said_of_what_was_asked(bikes, topic, text):
    assert facts(ranking_of(bikes), [TOURER], [topic]) == text


def test_a_missing_fact_is_named_and_is_never_a_no(bikes):
    text = facts(ranking_of(bikes), [FOLDER, MYSTERY], [Enquiry("folding", True)])
    assert text == "Yes. Folder: folding.\nMystery: I have no data on folding."


def test_free_text_is_given_as_it_stands():
    definition = 'key = "inns"\n[product_attributes.phone]\ntype = "text"\n'
    inns = snapshot_of({"The Anchor": {"phone": "01223 353554"}}, definition)
    assert facts(ranking_of(inns), [0], [Enquiry("phone")]) == "The Anchor: phone 01223 353554."


def test_a_direction_names_the_winner_and_the_gap(bikes):
    text = facts(ranking_of(bikes), [TOURER, FOLDER], [Enquiry("price", "low")])
    assert text.startswith("The Folder is cheaper, by €300.")


def test_one_item_is_judged_against_the_catalogue(bikes):
    text = facts(ranking_of(bikes), [RACER], [Enquiry("weight", "low")])
    assert text.startswith("Yes. Racer: weight 7 kg.")
    assert "from 7 kg to 13 kg" in text


@pytest.mark.parametrize(("bare", "includes"), [(True, "body only"), (False, "with the ")])
def test_a_price_follows_the_search_and_says_what_it_includes(camera_snapshot, bare, includes):
    item = position(camera_snapshot, "Canon EOS R50")
    ranking = ranking_of(camera_snapshot, bare=bare)
    text = facts(ranking, [item], [Enquiry("price")])
    assert f"${ranking.shortlist.column('price').at(item):,.0f}" in text
    assert includes in text


def test_an_opinion_says_once_what_it_rests_on(bikes):
    voted = with_votes(bikes, [("Tourer", "ride", "commute", 1.0)] * 5)
    text = facts(ranking_of(voted), [TOURER, RACER], [Enquiry("ride", "commute")])
    assert text.splitlines() == [
        "Yes. Tourer: good for commute.",
        "Racer: nobody has rated it for commute yet.",
        "Going by 5 votes.",
    ]


def test_a_user_attribute_as_such_gives_its_best_values(bikes):
    assert facts(ranking_of(bikes), [RACER], [Enquiry("ride")]).startswith(
        "Racer: best for racing."
    )


def test_which_names_only_those_that_have_it(bikes):
    text = which(ranking_of(bikes), [RACER, TOURER, FOLDER], [Enquiry("folding", True)]).text
    assert text == "Only the Folder: folding."


def test_if_none_in_view_has_it_the_best_that_fits_and_does_is_named(bikes):
    text = which(ranking_of(bikes), [RACER, TOURER], [Enquiry("folding", True)]).text
    assert text.startswith("Neither.\nTry the Folder (€600)")


def test_an_item_that_misses_a_must_is_not_offered_instead(bikes):
    text = which(ranking_of(bikes, "gears>=10"), [RACER, TOURER], [Enquiry("folding", True)]).text
    assert "Try" not in text
    assert "the Folder, misses “Gears at least 10”" in text
