"""Influence is earned: the number of identities buys almost nothing."""

import numpy as np
import pytest
from sqlalchemy import text

from domain.advice.explanation.contrast import differences
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.community.tasks.need import need_of
from domain.community.trust.networks import network_bucket
from domain.community.trust.standing import LEAST_DAYS
from domain.learning.standing import FIRST_HAND_WEIGHT, SELF_CHOSEN_WEIGHT
from domain.learning.votes.newcomers import LARGEST_SHIFT
from domain.search.wishes import Search, Wish
from domain.store.conversations import conversations
from domain.store.trust import vouching
from scheduler.jobs.refit import refit
from tests.support.contributors import Contributor, exported
from tests.support.influence import KEY, SCRIPTS, Installation

WILDLIFE = Search((Wish(KEY, "=", "wildlife"),))
POOR = "Nikon D3500"
WORDS = """
key = "wines"

[user_attributes.taste]
choice = "multiple"
values = ["dry"]
open = true
"""


@pytest.fixture
def site(database):
    return Installation(database, seed=1)


@pytest.fixture
def newcomer(manager):
    """Makes someone who has passed the CAPTCHA, and nothing more."""

    def make(key, network=None, recommender="cameras"):
        return Contributor(manager, key, recommender, network=network).say("/task").solve()

    return make


def position(snapshot, name):
    return [item.name for item in snapshot.items].index(name)


def score(snapshot, item):
    return snapshot.knowledge[KEY].cell_of(item, "wildlife").score.item()


def ids(accounts):
    return {account.id for account in accounts}


def establish(site, accounts, reason):
    with site.database.write() as connection:
        for account in accounts:
            vouching.establish(connection, account.id, site.snapshot.id, reason, site.now)
    site.refit()


def review(person, use, label, name=POOR):
    person.say(f"/review {name}")
    while use not in person.question:
        person.press("Skip")
    return person.answer(label)


def test_visitors_who_choose_a_poor_camera_teach_the_ranking_nothing(manager, database):
    for number in range(20):
        visitor = Contributor(manager, f"v{number}", network=number)
        visitor.say("wildlife").say(POOR).press("I'll take this one")
    refit(database, "cameras")
    assert not manager.snapshots.catch_up("cameras").choice_model.choices


def test_newcomers_reorder_only_the_first_ten_and_only_a_little(site):
    before = Ranking(Shortlist(site.snapshot, WILDLIFE)).top(30)
    items = [entry.item for entry in before]
    accounts = site.accounts(60, networks=range(20))
    site.promote(accounts, "wildlife", items[10], items[:9])
    site.refit()
    ranking = Ranking(Shortlist(site.snapshot, WILDLIFE))
    after = ranking.top(30)
    assert [entry.item for entry in after[10:]] == items[10:]
    assert [entry.item for entry in after[:10]] != items[:10]
    assert 0 < max(abs(entry.newcomer_shift) for entry in after) <= LARGEST_SHIFT
    assert [entry.score for entry in after] == sorted((e.score for e in after), reverse=True)
    assert ranking.top(2) == after[:2]
    gap = sum(difference.points for difference in differences(ranking, after[0], after[5]))
    assert gap == pytest.approx(after[0].score - after[5].score)
    assert not site.snapshot.rating_model.raters
    assert not site.snapshot.choice_model.choices


def test_newcomers_from_one_network_count_as_one(site):
    first, second = site.top(WILDLIFE, 2)
    site.promote(site.accounts(1, networks=[7]), "wildlife", first, [])
    site.promote(site.accounts(40, networks=[8]), "wildlife", second, [])
    site.refit()
    sums = site.snapshot.knowledge[KEY].newcomers
    assert sums.weight.sum(axis=0).tolist() == pytest.approx([1, 1])


def test_a_newcomers_answers_are_kept_earn_points_and_count_fully_once_vouched_for(
    newcomer, manager, database
):
    snapshot = manager.snapshots.catch_up("cameras")
    poor = position(snapshot, POOR)
    person = review(newcomer("new"), "wildlife", "100%")
    assert "+1 point" in person.text
    assert len(exported(manager)) == 1
    assert "Newcomer" in person.say("/me").text
    refit(database, "cameras")
    assert score(manager.snapshots.catch_up("cameras"), poor) == score(snapshot, poor)
    assert "1 vote not yet confirmed" in person.say("/find wildlife").say(f"why not {POOR}").text
    with database.write() as connection:
        id = conversations.person_at(connection, person.address)
        vouching.establish(connection, id, snapshot.id, "vouched", 0)
    assert score(manager.snapshots.catch_up("cameras"), poor) > score(snapshot, poor) + 0.05
    assert "Established: your answers count" in person.say("/me").text


def test_five_established_people_overrule_the_specifications_through_the_form(invited, manager):
    snapshot = manager.snapshots.catch_up("cameras")
    worst = min(range(len(snapshot.items)), key=lambda item: score(snapshot, item))
    assert score(snapshot, worst) < 0.25
    for _ in range(5):
        review(invited(network=1), "wildlife", "100%", snapshot.items[worst].name)
    assert score(manager.snapshots.catch_up("cameras"), worst) > 0.7


def test_an_answer_on_an_item_that_one_chose_weighs_less_than_a_routed_one(invited, manager):
    def evidence():
        knowledge = manager.snapshots.catch_up("cameras").knowledge.values()
        return sum(need_of(attribute).evidence.sum() for attribute in knowledge)

    def added_by(person):
        before = evidence()
        person.answer()
        return evidence() - before

    review(invited(), "wildlife", "50%")
    by_form = evidence()
    routed = added_by(invited().say("/task").work_until("How"))
    assert by_form == pytest.approx(SELF_CHOSEN_WEIGHT * routed)
    owner = invited().say("/know nikon z8").say("/task").work_until("is the Nikon Z8")
    assert added_by(owner) == pytest.approx(FIRST_HAND_WEIGHT * by_form)


@pytest.mark.parametrize(("reason", "voters"), [("earned", 1), ("vouched", 6)])
def test_a_network_has_one_voice_unless_the_owner_has_vouched_for_its_people(site, reason, voters):
    poor = position(site.snapshot, POOR)
    accounts = site.accounts(6, networks=[3])
    site.promote(accounts, "wildlife", poor, [])
    establish(site, accounts, reason)
    assert site.snapshot.knowledge[KEY].cell_of(poor, "wildlife").votes == voters


def test_honest_newcomers_earn_standing_and_scripts_that_copy_the_product_do_not(site):
    regulars = site.accounts(6, role="invited")
    people = site.accounts(3, networks=range(3))
    scripts = [site.accounts(1, judge, networks=[9])[0] for judge in SCRIPTS.values()]
    for day in range(1, 31):
        site.answer_tasks(people + scripts, 15)
        site.answer_tasks(regulars, 20)
        if site.established() >= ids(people):
            break
        assert day >= LEAST_DAYS or site.established() == ids(regulars)
        site.next_day()
    assert site.established() == ids(regulars + people)


def test_those_who_earned_their_standing_cannot_let_others_in(site):
    insiders = site.accounts(6, networks=range(6))
    establish(site, insiders, "earned")
    friends = site.accounts(3, networks=range(6, 9))
    for _ in range(8):
        site.answer_tasks(friends, 20)
        site.answer_tasks(insiders, 20)
        site.next_day()
    assert site.established() == ids(insiders)
    establish(site, insiders, "vouched")
    assert site.established() & ids(friends)


def test_established_people_are_asked_first_what_newcomers_have_answered(
    newcomer, invited, database
):
    review(newcomer("new"), "wildlife", "100%")
    refit(database, "cameras")
    assert invited().say("/task").question.count("wildlife") == 1


def test_newcomers_keep_no_question_from_anyone(teas, manager, newcomer):
    teas("Assam")
    for number in range(5):
        assert newcomer(f"n{number}", recommender="teas").screen.kind == "task"
    assert Contributor(manager, "regular", "teas").join().say("/task").screen.kind == "task"


def test_a_word_that_only_newcomers_typed_is_shown_to_nobody(
    crowdpick, tmp_path, manager, newcomer, invited
):
    (tmp_path / "wines.toml").write_text(WORDS)
    (tmp_path / "wines.csv").write_text("name\nRioja\n")
    crowdpick("create", "wines.toml")
    crowdpick("import", "items", "wines.csv", "-r", "wines")

    def values():
        return manager.snapshots.catch_up("wines").definition.user_attributes["taste"].values

    for number in range(3):
        assert "Noted" in newcomer(f"n{number}", number, "wines").say("buy at spamshop").text
    invited("wines").say("/task").say("buy at spamshop")
    assert values() == ["dry"]
    for _ in range(2):
        invited("wines").say("/review rioja").say("oaky")
    assert values() == ["dry", "oaky"]


def test_a_networks_shoppers_raise_demand_once_a_week(manager, database, clock):
    def demand_after(key, network):
        Contributor(manager, key, network=network).say("wildlife").say("/results")
        with database.read() as connection:
            return connection.scalar(text("SELECT sum(demand) FROM attention"))

    once = demand_after("first", 1)
    assert demand_after("second", 1) == pytest.approx(once)
    assert demand_after("third", 2) == pytest.approx(2 * once)
    clock.advance(7 * 86_400)
    assert demand_after("fourth", 1) == pytest.approx(2 * once / 1.5 + once)


def test_a_block_of_addresses_is_one_network_and_a_bucket_names_none():
    assert network_bucket("192.0.2.1") == network_bucket("192.0.2.254")
    assert network_bucket("2001:db8:1:1::/64") == network_bucket("2001:db8:1:ffff::/64")
    assert network_bucket("192.0.2.1") != network_bucket("198.51.100.1")
    buckets = np.bincount([network_bucket(f"10.{a}.{b}.1") for a in range(160) for b in range(256)])
    assert np.median(buckets) >= 9
