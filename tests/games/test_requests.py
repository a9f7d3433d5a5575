"""The main round is a shopper's request: where it comes from, how it is played, what it teaches."""

from pathlib import Path

import pytest

from domain.community.games import evidence, waiting
from domain.community.games.career import FIRST_SETTLING_SECONDS
from domain.community.games.shopper_requests import NETWORKS_NEEDED, SEARCH_SECONDS
from domain.store.learning import votes
from domain.store.trust import bans
from tests.games.playing import both_say, pair_up, play_out, wait
from tests.games.test_pairs import FIRST_DEADLINE

REAL, EXAMPLE = "Real shoppers asked for: ", "An example request: "
ADVISORS = Path(__file__).parents[2] / "training" / "advisors"


def search(shopper, text="wildlife under 1437"):
    shopper.say(f"/find {text}").say("/results")
    assert shopper.screen.kind == "results"
    return shopper


def real_requests(player):
    asked = [round.question for round in player.say("/start").alone().match.rounds]
    return [one.subject for one in asked if one.request and not one.is_example]


def picks(manager):
    with manager.database.read() as connection:
        return list(votes.current_picks(connection, 1))


@pytest.fixture
def wildlife(player):
    """Gives every player the same first round."""
    for name in ("Shopper One", "Shopper Two"):
        search(player(name))


def test_with_no_shoppers_the_requests_are_called_examples(ann):
    assert EXAMPLE in ann.alone().text
    assert real_requests(ann) == []


def test_wishes_that_two_established_shoppers_share_come_first_and_are_rounded(wildlife, ann):
    assert f"{REAL}Wildlife · Up to $2,000\n" in ann.alone().text
    assert "1,437" not in ann.text
    assert "Shopper" not in ann.text


def test_only_what_the_shoppers_have_in_common_is_shown(ann, player):
    search(player("One"), "a nikon for wildlife under 1500")
    search(player("Two"), "wildlife under 1900, weather sealed")
    assert real_requests(ann) == ["Wildlife · Up to $2,000"]


def test_typed_words_never_reach_a_game(crowdpick, player, tmp_path):
    rows = "".join(f"Lamp {n},{10 + 7 * n},{n % 5 + 1},A zqword glow\n" for n in range(12))
    (tmp_path / "lamps.csv").write_text(f"name,price,weight (kg),description\n{rows}")
    crowdpick("create", tmp_path / "lamps.csv", "--key", "lamps", "-y")
    for name in ("One", "Two"):
        assert "“zqword”" in search(player(name, recommender="lamps"), "zqword under 80").text
    ann = player("Ann", recommender="lamps").alone()
    assert all("zqword" not in round.question.subject for round in ann.match.rounds)


def test_neither_scripts_nor_a_players_own_search_bring_out_one_persons_search(ann, player):
    search(player("One"))
    search(ann)
    for network in range(NETWORKS_NEEDED - 1):
        search(player(network=network))
    assert real_requests(ann) == []


@pytest.mark.parametrize("network", [7, None])
def test_any_number_of_strangers_on_one_network_or_on_none_plant_nothing(ann, player, network):
    for _ in range(2 * NETWORKS_NEEDED):
        search(player(network=network))
    assert real_requests(ann) == []


def test_newcomers_on_many_networks_get_one_round_of_a_match(ann, player):
    for text in ("sport under 1200", "travel under 800", "portrait under 2000"):
        for network in range(NETWORKS_NEEDED):
            search(player(network=network), text)
    assert len(real_requests(ann)) == 1


def test_old_searches_and_banned_shoppers_make_no_request(ann, bob, player, manager):
    first, _ = search(player("One")), search(player("Two"))
    with manager.database.write() as connection:
        bans.ban(connection, first.person, 1, 0)
    assert real_requests(ann) == []
    manager.clock.advance(SEARCH_SECONDS + 1)
    search(player("Three"))
    assert real_requests(bob) == []


def test_each_candidate_has_facts_and_something_to_be_said_for_it(ann):
    for _ in range(3):
        for round in ann.say("/start").alone().match.rounds:
            question = round.question
            if question.kind == "request":
                assert len({(card.price, card.facts) for card in question.cards}) == 3
                assert all(card.price and card.facts for card in question.cards)
                assert all(len(reasons) > 1 for reasons in question.reasons)
        ann.play_out(lambda _: "Pass")


def test_two_who_differ_see_each_others_pick_and_reason_and_the_advisors(ann, bob):
    pair_up(ann, bob)
    question = ann.asked
    reasons = [question.reasons[option][0].label for option in (1, 2)]
    ann.play(question.labels[1], reasons[0])
    assert bob.play(question.labels[2], reasons[1]).screen.kind == "game_round"
    assert f"You said {question.labels[2]}, and Ann said {question.labels[1]}" in bob.text
    assert f"Your reason: {reasons[1]}\nAnn's reason: {reasons[0]}" in bob.text
    assert f"The advisor would take the {question.labels[0]}" in ann.look().text
    assert "No picks from the crowd yet" in ann.text
    assert ann.button("Next round").role == "continue"


def test_the_same_reason_earns_a_bonus_with_a_partner_or_with_the_advisor(ann, bob, player):
    pair_up(ann, bob)
    label = ann.asked.labels[1]
    for one in (ann, bob):
        one.play(label, "Best on balance")
    assert "The same reason, too" in bob.text
    cat = player("Cat").alone()
    cat.play(cat.asked.labels[0], cat.asked.advice.reason)
    assert "The same reason as the advisor, too" in cat.text
    assert min(bob.match.points, cat.match.points) > 7


def test_a_pick_stands_when_the_time_for_its_reason_runs_out(ann, bob):
    pair_up(ann, bob)
    label = ann.sensible
    ann.play(label)
    bob.choose(label)
    wait(FIRST_DEADLINE, ann, bob)
    assert "You both said" in bob.text


def test_skip_gives_no_reason_and_then_moves_on(ann):
    ann.alone().choose(ann.sensible)
    assert "The advisor would take" in ann.say("/skip").text
    assert "Round 2 of 8" in ann.say("/skip").text


def test_a_recording_gives_its_reason(wildlife, ann, bob):
    ann.alone().play(ann.sensible, "Best on balance").play_out()
    wait(waiting.OFFER_SECONDS, bob.queue())
    assert "reason: Best on balance" in bob.press("Play with a recording").play("Pass").text


def pick_and_leave(player, option):
    player.alone().play(player.asked.labels[option]).press("Leave").look()
    return player


def test_the_crowd_is_real_picks_with_their_count_and_outranks_the_advisor(wildlife, ann, player):
    for name, option in (("Cat", 1), ("Dan", 1), ("Eve", 2)):
        pick_and_leave(player(name), option)
    for _ in range(3):
        pick_and_leave(player(network=1).join("verified"), 0)
    pick_and_leave(player(network=2), 0)
    first, second, third = ann.alone().asked.labels
    assert f"✓ Most people said {second} too" in ann.play(second).text
    assert "3 picks, and in brackets 1 from newcomers" in ann.text
    assert f"{first}: 0 (+1)\n{second} (you): ██████ 2\n{third}: ███ 1" in ann.text


def test_a_pick_against_the_advisor_is_paid_when_the_crowd_follows(wildlife, ann, player, clock):
    pick_and_leave(ann, 2)
    for name in ("Cat", "Dan", "Eve"):
        pick_and_leave(player(name), 2)
    clock.advance(FIRST_SETTLING_SECONDS)
    assert ann.look().points == 7


def test_a_pick_moves_the_advice_only_if_its_player_is_established(wildlife, ann, player, manager):
    def score():
        cameras = manager.snapshots.catch_up("cameras")
        item = cameras.catalogue.positions[newcomer.match.rounds[0].question.items[2]]
        return cameras.knowledge["application"].cell_of(item, "wildlife").score.item()

    newcomer = player().join("verified").alone()
    before = score()
    newcomer.play(newcomer.asked.labels[2]).press("Leave").look()
    assert score() == before
    pick_and_leave(ann, 2)
    assert score() > before


def test_only_a_requests_first_picks_are_learned_from(wildlife, player, manager, monkeypatch):
    monkeypatch.setattr(evidence, "PICKS_LEARNED_FROM", 2)
    pick_and_leave(player(), 1)
    for name in ("Cat", "Dan", "Eve"):
        pick_and_leave(player(name), 1)
    assert len({row[0] for row in picks(manager)}) == 2
    assert "3 picks" in player("Fay").alone().play("Pass").text


def test_two_friends_give_one_pick(ann, bob, manager):
    bob.say(f"/play {ann.invite()}")
    both_say(ann.look(), bob, ann.sensible)
    ann.press("Leave").look()
    assert len({row[0] for row in picks(manager)}) == 1


def test_a_pair_with_a_fixed_rule_gives_no_picks(ann, bob, manager):
    for _ in range(2):
        pair_up(ann, bob)
        play_out(ann, bob, lambda player: min(player.answers, key=str.casefold))
    assert picks(manager) == []


def test_the_end_names_a_record_and_the_request_that_the_next_game_begins_with(ann):
    ann.alone().play_out()
    assert "your first record to beat" in ann.text
    promised = ann.text.partition("Next up: ")[2].partition(". What")[0]
    assert f"{EXAMPLE}{promised}\n" in ann.press("Play again").text


def test_a_rematch_offer_does_not_take_away_the_last_result(ann, bob):
    pair_up(ann, bob)
    for _ in range(8):
        both_say(ann, bob, ann.sensible)
    ann.onward().press("Rematch")
    assert "You both said" in bob.look().text
    assert "Ann would like a rematch" in bob.onward().text


@pytest.mark.parametrize("name", ["eateries", "houseplants", "laptops", "tents"])
def test_any_table_makes_a_game_with_an_answer_in_every_round(name, crowdpick, player):
    crowdpick("create", ADVISORS / name / "items.csv", "--key", "bare", "-y")
    ann = player(recommender="bare").alone().play_out()
    asked = [round.question for round in ann.match.rounds]
    assert [question.kind for question in asked].count("request") >= 4
    assert all(question.advice.remarks for question in asked)


@pytest.mark.parametrize("items", [2, 3])
def test_a_table_with_very_few_items_makes_a_game(items, crowdpick, player, tmp_path):
    rows = ["Ash,20,3", "Birch,35,2", "Cedar,60,1"][:items]
    (tmp_path / "few.csv").write_text("\n".join(["name,price,weight (kg)", *rows]))
    crowdpick("create", tmp_path / "few.csv", "--key", "few", "-y")
    ann = player(recommender="few").alone()
    assert len(ann.answers) == items
    assert "That is the match!" in ann.play_out().text
