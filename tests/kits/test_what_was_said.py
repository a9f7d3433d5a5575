"""The lens that is named is the one that is meant, and a stated wish decides the kit."""

import re

import pytest

from domain.language.meaning.companions import CompanionNames
from domain.language.rules.words import split
from tests.support.answers import search_of
from tests.support.situations import answer_to
from tests.support.snapshots import cameras

CAMERAS = cameras()
LENSES = CAMERAS.pairings.companions
VOLLEYBALL = "Got a Canon R6 and 24-105 f4. Daughter's indoor volleyball, $1500 to spend"


def first_kit(text):
    first = answer_to(CAMERAS, text)["items"][0]
    return " + ".join([first["name"], *(part["name"] for part in first["parts"])])


def optics(lens):
    return [lens.specs[key] for key in ("shortest", "longest", "aperture", "aperture_long")]


def test_every_lens_is_called_by_its_maker_size_and_aperture():
    names = LENSES.index(CompanionNames)
    for at, lens in enumerate(LENSES.items):
        size, aperture = re.search(r"([\d.-]+)mm f/([\d.-]*\d)", lens.name).groups()
        for form in ("{} {} f/{}", "{} {}mm f{}", "{} {} {}"):
            words = split(form.format(lens.name.split()[0], size, aperture))
            called = dict(names.called(words, range(len(words.texts))))
            best = [one for one, shared in called.items() if shared == max(called.values())]
            assert at in best, lens.name
            assert all(optics(LENSES.items[one]) == optics(lens) for one in best), lens.name


@pytest.mark.parametrize(
    ("typed", "lens"),
    [
        ("I have a Canon R6 and RF 24-105 f/4", "RF 24-105mm f/4L"),
        ("Got a Canon R6 and 24-105 f4", "RF 24-105mm f/4L"),
        ("I have a Canon R6 and RF 24-105 f/4.0", "RF 24-105mm f/4L"),
        ("I have a Canon R6 and 24-105 f/4-7.1", "RF 24-105mm f/4-7.1"),
        ("I have a Canon R6 and 24-105 f4 STM", "RF 24-105mm f/4-7.1"),
        ("I have a Fuji X-T3 and 18-55 2.8", "18-55mm f/2.8-4"),
    ],
)
def test_a_single_aperture_means_a_constant_one_if_there_is_one(typed, lens):
    assert lens in answer_to(CAMERAS, f"{typed}. Travel, $1500")["owned"][1]


def test_a_sum_that_is_asked_for_a_pair_is_no_budget(chat):
    text = chat.say("what about a used Canon R6 with RF 24-105 f/4 for $2400?").text
    assert "$2,400 for the Canon EOS R6 with the Canon RF 24-105mm f/4L IS USM is" in text
    assert "Up to $2,400" not in text


def test_their_camera_with_a_used_lens_leads_where_no_new_lens_does_the_job():
    assert re.match(
        r"Canon EOS R6 \+ Canon EF 70-200mm f/2.8.* \+ .*Adapter", first_kit(VOLLEYBALL)
    )


def test_new_only_gets_no_used_lens():
    assert "70-200mm f/2.8" not in first_kit(f"{VOLLEYBALL}, new only")


@pytest.mark.parametrize("budget", ["£500", "£800", "$1500", "$3000"])
def test_a_wish_for_a_good_zoom_gets_one(budget):
    kit = first_kit(f"{budget} for a travel camera with a good zoom").split(" + ")
    specs = {item.name: item.specs for item in (*CAMERAS.items, *LENSES.items)}
    assert specs[kit[:2][-1]]["zoom"] > 5


@pytest.mark.parametrize("use", ["low light video", "low light and a bit of video"])
def test_a_lens_for_low_light_is_bright(chat, use):
    text = chat.say(f"I have a Panasonic GH5, need a lens for {use}, $450").text
    assert re.search(r"I would get the [^\n]*mm f/(1\.\d|2|2\.8)(?![-\d])", text)


def test_learning_photography_takes_changeable_lenses():
    assert " + " in first_kit("First camera, just want to learn photography, $600 total")


def test_family_and_sport_get_a_lens_for_each_or_one_for_both():
    answer = answer_to(CAMERAS, "CAD 1200, family photos and kids soccer")
    named = " ".join([answer["items"][0]["parts"][0]["name"], *answer.get("advice", [])])
    assert re.search(r" 1\d-\d+mm", named)
    assert re.search(r"-\d{3}mm", named)


@pytest.mark.parametrize("typed", ["used or new", "new or used", "new or second hand"])
def test_used_or_new_allows_both(chat, typed):
    text = chat.say(f"football from the sidelines, $2000, {typed}").say("/results").text
    assert "Still made" not in text
    assert " used" in text


@pytest.mark.parametrize("typed", ["what about a cheaper lens", "is there a cheaper lens?"])
def test_a_cheaper_lens_is_a_swap(chat, typed):
    chat.say("portraits, $2000 camera and lens").say("can I swap the lens for a zoom?")
    assert "Which lens should go with" in chat.say(typed).text


@pytest.fixture
def birder(chat):
    return chat.say("wildlife, Canon, $1500").say("/results")


def test_a_swap_marks_the_present_lens_and_offers_only_what_does_the_job(birder):
    text = birder.say("swap the lens").text
    assert text.count("in the kit now") == 1
    assert not re.search(r"-\d\dmm", text)


def test_a_lens_that_is_asked_for_says_what_it_lacks(birder):
    text = birder.say("swap the lens for something wider").text
    assert re.search(r"Lacks an essential for wildlife: .*600 mm", text)


def test_a_kit_says_which_essential_it_lacks(birder):
    text = birder.say("swap the lens for the RF-S 18-45").say("/results").say("why?").text
    assert re.search(r"Lacks an essential for wildlife: lens reaches 72 mm", text)


def test_one_lens_that_does_it_all_is_a_long_zoom_and_need_not_be_built_in(chat):
    wishes = search_of(chat.say("£900 for a travel camera, one lens that does it all")).wishes
    assert {"zoom", "lens_included"} & {wish.attribute for wish in wishes} == {"zoom"}
