"""A shopper gets whole kits, at today's prices, that go with what they own."""

import csv
import json
import re

import pytest

from dialogs.core.screens import Card


def cards(chat):
    return [block for block in chat.screen.blocks if isinstance(block, Card)]


def results(chat, text):
    return chat.say(text).say("/results")


def test_a_safari_gets_a_telephoto_lens_with_each_parts_price(crowdpick):
    first = json.loads(crowdpick("ask", "safari, under 2000", "--json").stdout)["items"][0]
    [lens] = [part for part in first["parts"] if "mm" in part["name"]]
    assert int(re.search(r"(\d+)mm", lens["name"])[1]) >= 300
    assert lens["amount"] < first["amount"] <= 2000


def test_a_result_has_its_character_then_what_decides_and_the_basis_is_given_once(chat):
    results(chat, "wildlife, beginner, under 1500")
    for card in cards(chat):
        assert card.text.endswith(".")
        assert [point.tone for point in card.points[:2]] == ["+", "+"]
    assert "%" not in chat.text
    assert chat.text.count("specifications") == chat.text.count("estimates as of") == 1
    assert "%" in chat.press("1.").text


def test_a_value_that_meets_the_main_need_is_not_named_as_the_catch(chat):
    results(chat, "wildlife, under 1500")
    assert not re.search(r"reaches [6-9]\d\d mm, which holds it back", chat.text)


def test_a_beginner_is_told_why_a_feature_matters_and_an_expert_is_not(chat):
    assert "a bird fills the frame" in results(chat, "wildlife, beginner, under 1500").text
    assert "a bird fills the frame" not in chat.say("expert").say("under 6000").text


def test_the_lens_is_swapped_with_a_tap_and_the_list_follows(chat):
    camera = results(chat, "wildlife, mirrorless, under 2000").results[0]
    other = chat.press("1.", "Swap the lens").answers[1]
    assert other in cards(chat.press(other))[0].subtitle
    assert other in cards(chat.say(camera))[0].subtitle


def test_which_lens_is_answered_for_each_result(chat):
    results(chat, "portrait, mirrorless, under 2000").say("which lens?")
    assert chat.screens[0].text.count("I would add the") == 3


def test_a_lens_for_the_shoppers_own_camera_is_named(chat):
    assert (
        "For your Sony a7 III I would get the Sigma 85mm f/1.4 DG DN Art for Sony E"
        in chat.say("a portrait lens for my a7 III").text
    )


def test_the_lenses_advisor_offers_only_what_fits_the_named_camera(chat):
    results(chat.say("/start lenses"), "a portrait lens for my a7 III")
    assert chat.results[0] == "Sigma 85mm f/1.4 DG DN Art for Sony E"


@pytest.mark.parametrize(
    ("text", "owned"),
    [
        ("I have an 80D with a 70-200 f/4", ["Canon EOS 80D", "Canon EF 70-200mm f/4L USM"]),
        ("I own a D750 and a nifty fifty", ["Nikon D750", "Nikon AF-S 50mm f/1.8G"]),
        ("I want to keep my F-mount glass", ["Nikon F mount lenses"]),
        ("I have some Canon lenses", ["Canon EF mount lenses"]),
        ("I have a Z6 and lots of lenses", ["Nikon Z6", "Nikon Z mount lenses"]),
        ("I own an a6000 and a Sigma 56", ["Sony a6000", "Sigma 56mm f/1.4 DC DN for Sony E"]),
        ("Pentax shooter with a drawer of K mount lenses", ["Pentax K mount lenses"]),
        ("I'm 72, not technical", []),
        ("I have a 70-300", []),
        ("I have 600 to spend", []),
        ("my 80D was stolen", []),
        ("what would I gain over my 80D?", []),
    ],
)
def test_gear_is_recognised_as_people_name_it(crowdpick, text, owned):
    answer = json.loads(crowdpick("ask", text, "--json").stdout)
    assert answer.get("owned", []) == [f"Your {name}" for name in owned]


def test_an_owner_gets_bodies_for_their_lenses_and_hears_what_switching_costs(chat):
    results(chat, "I have an 80D with a 70-200 f/4. sport, under 2000")
    assert all(name.startswith("Canon") for name in chat.results)
    assert re.fullmatch(
        r"About \S+ camera \S+ \+ Canon Mount Adapter EF-EOS R \$129", cards(chat)[0].subtitle
    )
    assert chat.text.count("Over your Canon EOS 80D:") == 3
    # Another system serves as well only with more money.
    assert "Switching to the" not in chat.text
    assert "Switching to the" in results(chat, "under 4000").text


def test_an_owner_is_not_offered_a_lesser_camera_first(chat):
    results(chat, "I have a D750 and lots of lenses. portrait, under 2500")
    assert not {"Nikon D750", "Nikon D610", "Nikon D7500"} & set(chat.results)
    assert chat.results[0].startswith("Nikon Z")


def test_an_owner_hears_when_a_lens_would_help_more(chat):
    results(chat, "I have an R50. wildlife, under 1500")
    assert "A lens would help more than a new camera: the " in chat.text


def test_an_owner_who_lacks_only_the_lens_is_offered_their_own_camera_with_it(chat):
    results(chat, "I have a Sony a7 III and a 28-75. wildlife, under 1500")
    assert chat.results[0] == "Sony a7 III"
    assert "your own camera + " in chat.text
    assert "Over your Sony a7 III" not in str(cards(chat)[0])
    assert "step up from your" not in chat.press("1.").text
    assert "28-75" not in chat.press("Swap the lens").text


def test_an_owner_whose_lens_does_the_job_is_not_offered_their_own_camera(chat):
    results(chat, "I have a Sony a7 III and a 28-75. landscape, under 3000")
    assert "Sony a7 III" not in chat.results


def test_gear_outlasts_a_new_search_and_can_be_removed(chat):
    results(chat, "I have an 80D with a 70-200 f/4. sport").say("/find")
    assert "Your Canon EOS 80D" in chat.text
    assert "70-200" not in chat.say("/wishes").press("Forget: Your Canon EF 70-200").screen.text
    assert "Your Canon EOS 80D" not in chat.say("I sold my 80D").screen.text


def test_someone_who_gave_pounds_sees_pounds_marked_as_converted(chat):
    results(chat, "travel, under £900")
    assert all(re.match(r"About £\d+ \(converted\)", card.subtitle) for card in cards(chat))
    assert not any("$" in card.subtitle for card in cards(chat))


def test_used_is_fine_compares_the_budget_with_used_prices(chat):
    results(chat, "full frame, portrait, 900 max, used is fine")
    assert all(" used" in card.subtitle for card in cards(chat))


def test_a_chosen_kit_has_a_link_for_each_part(chat):
    results(chat, "wildlife, mirrorless, under 2000").press("1.", "I'll take this one")
    links = [button.url for button in chat.screen.all_buttons() if button.label.startswith("Buy")]
    assert len(links) >= 2
    assert all(link.startswith("https://") for link in links)


def test_what_a_use_implies_is_shown_as_assumed_and_goes_with_it(chat):
    results(chat, "youtube, under 700").say("/wishes")
    assert "Selfie screen (assumed)" in chat.labels
    assert "Selfie screen (assumed)" not in chat.say("street instead").say("/wishes").labels


def first_kit(crowdpick, text):
    return json.loads(crowdpick("ask", text, "--json").stdout)["items"][0]


@pytest.mark.parametrize("budget", [700, 900, 1100, 1300, 1600])
def test_a_beginner_gets_no_adapter(crowdpick, budget):
    parts = first_kit(crowdpick, f"macro, beginner, canon, mirrorless, under {budget}")["parts"]
    assert not [part for part in parts if "Adapter" in part["name"]]


def test_a_lens_that_comes_in_the_box_is_included_and_never_free(crowdpick, chat):
    text = "canon, dslr, beginner, under 580"
    [lens] = first_kit(crowdpick, text)["parts"]
    assert 0 < lens["amount"] < 579
    assert cards(results(chat, text))[0].subtitle.endswith("included")
    assert "included" in chat.say("how much is the lens of the first one?").screens[0].text


def test_two_uses_that_no_one_lens_serves_get_word_of_a_second(chat):
    results(chat, "architecture and wildlife, under 2500")
    assert re.search(r"needs a second lens\. With the .+mm.+ it comes to \$", chat.text)


def test_two_uses_that_one_lens_serves_get_no_second(chat):
    assert "second lens" not in results(chat, "travel and landscape, under 2500").text


def test_the_subject_decides_the_lens_and_not_its_setting(crowdpick):
    [lens] = first_kit(crowdpick, "deer at dusk, under 2200")["parts"]
    assert int(re.search(r"(\d+)mm", lens["name"])[1]) >= 300


def test_a_place_points_at_a_lens_on_the_list_for_the_shoppers_own_camera(chat):
    second = cards(chat.say("a portrait lens for my a7 III"))[1].title
    assert chat.say("tell me about the second one").screens[0].text.startswith(second)


def test_a_place_picks_a_lens_on_the_swap_screen(chat):
    results(chat, "wildlife, mirrorless, under 2000")
    other = chat.press("1.", "Swap the lens").answers[1]
    assert other in cards(chat.say("the second one"))[0].subtitle


def test_choices_keep_the_shoppers_gear_through_an_import_and_an_export(crowdpick, tmp_path):
    gear = {
        "search.owns": "Canon EOS 80D|Canon EOS R50",
        "search.companions": "Canon RF 50mm f/1.8 STM",
        "search.fittings": "canon_ef",
        "search.may_switch": "yes",
        "search.paired": "Canon RF 16mm f/2.8 STM",
    }
    file = tmp_path / "choices.csv"
    file.write_text(f"item,{','.join(gear)}\nCanon EOS R7,{','.join(gear.values())}\n")
    crowdpick("import", "choices", file)
    [row] = csv.DictReader(crowdpick("export", "choices").stdout.splitlines())
    assert gear.items() <= row.items()


def test_an_owner_of_one_cheap_lens_is_kept_in_their_system_where_that_costs_little(chat):
    results(chat, "I have a 6D and a nifty fifty. portraits, under 1900, used is fine")
    assert chat.results[0].startswith("Canon")
