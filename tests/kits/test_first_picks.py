"""The first kit has the lens that the job needs, and its screens read well."""

import re

import pytest

from tests.support.situations import answer_to
from tests.support.snapshots import cameras

CAMERAS = cameras()


def first_kit(text):
    first = answer_to(CAMERAS, text)["items"][0]
    return " + ".join([first["name"], *(part["name"] for part in first["parts"])])


def results(chat, text):
    return chat.say(text).say("/results")


@pytest.mark.parametrize("budget", [600, 900, 1200, 2000])
@pytest.mark.parametrize(
    ("wish", "lens"),
    [
        ("insects close up", r"Macro|Micro| MC "),
        ("concerts in dark clubs", r"mm f/(1\.\d|2|2\.8)(?![-\d.])"),
        ("dark nightclubs, dj sets, zoom", r"mm f/(1\.\d|2|2\.8)(?![-\d.])"),
        ("trekking, mountain landscapes", r"\d+-\d+mm|^[^+]*$"),
    ],
)
def test_the_lens_suits_the_job_at_any_budget(wish, lens, budget):
    assert re.search(lens, first_kit(f"{wish}, under ${budget}"))


def test_a_trek_under_the_stars_gets_a_zoom():
    kit = first_kit("trekking, mountains and night sky, under $1500")
    built_in = [item.specs["zoom"] for item in CAMERAS.items if item.name == kit]
    assert re.search(r"\d+-\d+mm", kit) or built_in[0] > 2


@pytest.mark.parametrize("use", ["skateboarding videos", "landscapes", "at night"])
def test_no_use_rules_out_an_action_camera_that_is_asked_for(use):
    assert first_kit(f"{use}, gopro, under $500").startswith("GoPro")


def test_a_nicety_is_no_catch(chat):
    assert "stacked sensor" not in results(chat, "birds, under $1500, body only").text


def test_the_usual_basis_is_given_once_a_screen(chat):
    results(chat, "birds, under $1500").press("Why?")
    assert chat.text.count("from specifications") == 1
    chat.press("Details")
    assert chat.text.count("from specifications") == 1
    assert "Sold new" not in chat.text


def test_a_kit_that_the_shopper_put_together_stays_in_view(chat):
    first = results(chat, "birds, under $1500").results[0]
    chat.press(f"1. {first}", "Swap the lens").say("the last one").say("/results")
    assert chat.results[0] == first
    assert "because you put this kit together" in chat.press("Why?").text


@pytest.mark.parametrize("text", ["{} without the lens", "how much is {} without the lens?"])
def test_without_the_lens_is_the_price_of_the_camera(chat, text):
    first = results(chat, "birds, under $1500").results[0]
    answer = chat.say(text.format("the first one")).screens[0].text
    assert re.match(rf"The {first} sells for about .*, body only", answer)


def test_a_cheaper_budget_stays_in_the_shoppers_currency(chat):
    results(chat, "travel, under CHF 1500").press("Cheaper")
    assert re.search(r"Up to [\d,]+ CHF", chat.text)


def test_a_converted_total_is_the_sum_of_its_parts_on_every_screen(chat):
    line = re.search(r"1\. .*", results(chat, "birds, under £1200").text)[0]
    total, *parts = (int(n.replace(",", "")) for n in re.findall(r"£([\d,]+)", line))
    assert total == sum(parts)
    assert f"about £{parts[0]:,} new" in chat.press(f"1. {chat.results[0]}").text
    totals = re.findall(r"£[\d,]+", chat.press("Swap the lens").text)
    assert totals[0] == f"£{total:,}"
    assert f"About {totals[-1]} " in chat.say("the last one").text


def test_offers_are_looked_up_where_the_shoppers_currency_is_used(chat):
    assert ".co.uk/" in results(chat, "birds, under £1200").say("where can I buy the first?").text
