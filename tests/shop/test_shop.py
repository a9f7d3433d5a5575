import json
import re
from random import Random

import pytest
from sqlalchemy import text

from dialogs.core.events import Press
from tests.support.chat import Chat


@pytest.fixture
def shopper(chat):
    return chat.say("travel, beginner, under 1200").press("Show me now")


def first_price(chat):
    return int(re.search(r"\$([\d,]+)", chat.screen.blocks[0].subtitle)[1].replace(",", ""))


def test_each_answer_says_how_many_it_leaves_and_that_is_how_many_fit(chat):
    chat.say("/find")
    for label in ("Travel", "Up to $2,000", "Beginner"):
        promised = chat.button(label).hint.removesuffix(" fit")
        assert f"\n{promised} cameras fit." in chat.press(label).text


def test_tapping_through_the_questions_ends_in_results(chat):
    chat.say("/find")
    for _ in range(6):
        if chat.screen.kind == "question":
            chat.press(chat.answers[0])
    assert chat.results


def test_what_was_typed_is_not_asked_again(chat):
    assert "Does size matter?" in chat.say("travel, beginner, about 1500, not sony").text


def test_results_come_as_soon_as_no_answer_would_change_them(chat):
    assert len(chat.say("sport, beginner, about 900, not sony").results) == 3


def test_an_answer_that_would_leave_nothing_is_named_but_not_offered(chat):
    chat.say("full frame, mirrorless, landscape, keen amateur")
    assert "Left out, as no camera would fit: Up to $500" in chat.text
    assert "Up to $500" not in chat.answers


def test_a_second_use_can_be_added_right_after_the_first(chat):
    chat.say("/find").press("Sport", "Another use")
    assert "Sport" not in chat.answers
    assert "Sport · Low light" in chat.press("Low light").text
    assert "budget" in chat.screen.text


def test_a_budget_that_is_too_low_is_repaired_with_the_nearest_price(worked_example, chat):
    chat.say("/start dslr").say("macro, under 1000")
    chat.press("Raise the budget to 2,000")
    assert chat.results == ["Canon EOS 5D Mark III"]


def test_wishes_that_break_a_rule_are_told_the_rule(chat):
    chat.say("/find").press(
        "Doesn't matter", "Doesn't matter", "Doesn't matter", "Must fit a pocket"
    )
    assert "Only a compact fits a pocket" in chat.say("dslr").text
    assert chat.press(chat.answers[0]).results


def test_back_undoes_an_answer_and_in_the_end_reaches_the_start(chat):
    chat.say("/find").press("Sport", "Up to $1,200", "Back")
    assert "Sport\n" in chat.text
    assert chat.press("Back", "Back").kinds == ["menu"]


def test_results_are_paged_without_repeats(shopper):
    first = shopper.results
    assert not set(shopper.press("More").results) & set(first)
    assert shopper.labels[0].startswith("4. ")
    assert shopper.say("more").labels[0].startswith("7. ")


def test_cheaper_lowers_the_budget_below_the_first_result(shopper):
    before = first_price(shopper)
    assert first_price(shopper.press("Cheaper")) < before


def test_lighter_can_be_typed_too(shopper):
    assert "Weight up to" in shopper.say("lighter").text
    assert shopper.results


def test_more_like_this_can_be_dropped_again(shopper):
    before = shopper.results
    shopper.press("1. ", "More like this")
    assert f"Like the {before[0]}" in shopper.text
    assert before[0] not in shopper.results
    assert shopper.press("Change wishes", "Drop “like").results == before


def test_a_wish_can_be_weighed_softened_changed_and_dropped(shopper):
    assert "Travel (matters most)" in shopper.press("Change wishes", "Travel", "5").text
    shopper.press("Change wishes", "Up to", "Only nice to have")
    assert "Up to $1,200 (if possible)" in shopper.text
    assert (
        "Up to $2,000" in shopper.press("Change wishes", "Up to", "Change it", "Up to $2,000").text
    )
    assert "$1,200" not in shopper.screen.text
    assert "Beginner" not in shopper.press("Change wishes", "Beginner", "Drop it").screen.text


def test_changing_one_of_several_uses_replaces_only_that_one(shopper):
    shopper.say("video").press("Change wishes", "Travel", "Change it", "Street")
    assert "Video" in shopper.screen.text
    assert "Street" in shopper.screen.text
    assert "Travel" not in shopper.screen.text


def test_any_attribute_can_be_added_as_a_wish(shopper):
    shopper.press("Change wishes", "Add a wish", "More…", "Resolution").say("30")
    assert "Resolution at least 30 MP" in shopper.text


def test_body_only_changes_which_price_is_compared_and_shown(chat):
    chat.say("full frame mirrorless under 1500").say("/results")
    assert "body only" not in chat.text
    assert "About $1,149, body only" in chat.say("body only, canon").text


def test_with_the_body_only_the_reasons_give_that_price_too(chat):
    chat.say("travel, beginner, under 600, body only").say("canon r100")
    assert set(re.findall(r"\$\d+", chat.screen.blocks[0].subtitle)) == {"$559"}
    for steps in [(), ("Why?",), ("Details", "Good for", "Beginner")]:
        assert "$679" not in chat.press(*steps).text
    assert "Price at launch, body only: $479" in chat.say("canon r100").press("Specs").text


@pytest.mark.parametrize(
    ("wishes", "repair"),
    [
        (["sensor=full_frame", "zoom>=50"], "Accept small sensor"),
        (["mount=sony_e", "zoom>=50"], "Accept fixed lens"),
        (["brand=nikon", "sensor=medium_format"], "Accept Fujifilm as the brand"),
        (["brand=canon", "brand!=sony", "mount=sony_e"], "  Accept Sony as the brand:"),
        (["body=dslr", "zoom>=50"], "Accept bridge camera"),
    ],
)
def test_a_repair_names_what_it_changes(crowdpick, wishes, repair):
    assert repair in crowdpick("ask", *(f"--want={wish}" for wish in wishes)).stdout


def test_used_prices_bring_more_cameras_within_the_budget_and_are_marked(chat):
    chat.say("full frame under 1400").say("/results")
    before = int(re.search(r"(\d+) cameras fit", chat.text)[1])
    more = int(chat.button("Include used ones").hint)
    assert f"{before + more} cameras fit" in chat.press("Include used ones").text
    assert all(" used" in card.subtitle for card in chat.screen.blocks[:3])


def test_a_modes_caveat_is_shown_until_a_lens_settles_it(chat):
    caveat = "needs a telephoto lens"
    assert caveat in chat.say("wildlife, mirrorless, body only").say("/results").text
    assert caveat not in chat.say("with a lens").text


def test_a_name_with_a_typo_opens_the_item(chat):
    assert chat.say("fujiflim x100vi").screen.blocks[0].title == "Fujifilm X100VI"
    assert "Weight: 521 g" in chat.press("Specs").text


def test_why_not_names_the_must_and_can_let_the_item_in(shopper):
    shopper.press("Why?", "Why not another?").say("nikon z8")
    assert "Over the budget" in shopper.text
    assert re.search(r"Nikon Z8 fits, and is number \d+", shopper.press("Loosen my wishes").text)


def test_two_items_are_compared_by_tapping_or_by_name(shopper):
    first, second, _ = shopper.results
    shopper.press("Compare", first, second, "Compare these two")
    assert shopper.screen.blocks[0].header == ["", first, second]
    assert shopper.say("canon r8 or nikon z5?").screen.blocks[0].header[1:] == [
        "Canon EOS R8",
        "Nikon Z5",
    ]


def test_a_place_in_the_list_can_be_named(shopper):
    second = shopper.results[1]
    assert shopper.say("the second one").screen.blocks[0].title == second


def test_a_choice_is_recorded_with_the_wishes_and_can_be_taken_back(shopper, database):
    def choices():
        with database.read() as connection:
            return connection.execute(text("SELECT item_id, search, shown FROM choice")).all()

    shopper.press("2. ", "I'll take this one", "Back", "I'll take this one")
    [(item, search, shown)] = choices()
    assert [wish["value"] for wish in json.loads(search)["wishes"]] == ["travel", "beginner", 1200]
    assert json.loads(shown)[1] == item
    shopper.press("Not this one after all")
    assert choices() == []


def test_a_saved_search_comes_back_for_its_owner_only(shopper, manager):
    before = shopper.results
    shopper.press("Change wishes", "Save this search").say("/find").say("macro").say("/start")
    assert shopper.press("Saved: Travel").results == before
    assert "no saved searches" in Chat(manager, "stranger").say("/saved 1").text
    assert "no saved searches" in shopper.say("/saved").press("Remove one", "Travel").text


def test_a_link_opens_a_recommender_or_an_item(worked_example, chat):
    assert "Canon DSLR cameras" in chat.say("/start dslr").text
    assert chat.say("/start cameras--nikon-z9").screen.blocks[0].title == "Nikon Z9"
    assert chat.say("/start nowhere").kinds == ["notice", "menu"]
    assert "Canon DSLR cameras" in chat.press("Other advisors", "Canon DSLR").text


def test_what_is_not_understood_is_told_what_would_work(chat):
    assert "kids' football indoors" in chat.say("/find").say("qwrtz").screens[0].text


TYPED = [
    "back",
    "skip",
    "help",
    "cancel",
    "cheaper",
    "900",
    "yes",
    "why",
    "more",
    "sony a7",
    "macro",
]
TYPED += ["the second one", "compare", "not canon", "like the first but lighter", "I'll take it"]


@pytest.mark.parametrize("recommender", ["cameras", "dslr", "empty"])
def test_a_random_walk_meets_no_error_and_no_dead_end(
    worked_example, crowdpick, tmp_path, chat, recommender
):
    (tmp_path / "empty.toml").write_text('key = "empty"')
    crowdpick("create", tmp_path / "empty.toml")
    random = Random(7)
    chat.say(f"/start {recommender}")
    for _ in range(700):
        buttons = [b for b in chat.screen.all_buttons() if b.id and b.label != "Other advisors"]
        assert buttons, chat.text
        assert "error" not in chat.kinds
        if random.random() < 0.2:
            chat.say(random.choice(TYPED))
        else:
            chat.send(Press(random.choice(buttons).id))


def test_a_strength_that_several_results_share_is_explained_once(chat):
    chat.say("wildlife, under 2000, beginner").say("/results")
    assert chat.text.count("Lens reaches") > 1
    assert chat.text.count("a bird fills the frame") == 1
