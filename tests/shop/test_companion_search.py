"""Someone who asks for a companion alone is taken to the companions' advisor."""

import pytest


@pytest.mark.parametrize(
    "text",
    [
        "portrait lens for Sony",
        "best lens for portraits on Sony under 600",
        "/find what's the best lens for astro?",
        "cheap telephoto for nikon z",
        "a macro lens under 500",
        "I need a lens",
        "I have a Sony, need a lens for birds",
        "just a lens for portraits on Canon",
    ],
)
def test_a_companion_alone_goes_over_and_says_how_to_return(chat, text):
    assert "/advisors leads back to cameras" in chat.say(text).text
    assert "lenses" in chat.screen.text
    assert "Find a camera" in chat.press("Back to cameras").labels


@pytest.mark.parametrize(
    "text",
    [
        "camera and lens for birds under 2000",
        "wildlife under 2000 with a long lens",
        "travel with interchangeable lenses",
        "under 900, lens included",
        "I have Canon lenses",
        "what is a prime lens?",
        "a portrait lens for my a6400",
    ],
)
def test_other_talk_of_companions_stays(chat, text):
    assert "gone over" not in chat.say(text).text


def test_during_a_search_only_a_companion_for_a_make_leaves_it(chat):
    chat.say("birds under 1500").say("/results")
    for text in ("a long lens", "which lens should I get?"):
        assert "gone over" not in chat.say(text).text
    assert "gone over" in chat.say("portrait lens for Canon").text
    assert "Up to $1,500" in chat.press("Back to cameras").say("/results").text


FOR_OWN_ITEM = "which lens for birds on a Sony a6400?"


@pytest.mark.parametrize("text", ["cheaper", "something wider", "more"])
def test_the_companions_advisor_goes_on_from_a_list_for_ones_own_item(chat, text):
    first = chat.say(FOR_OWN_ITEM).screen.blocks[0].title
    chat.say(text)
    assert "gone over" in chat.text
    assert "Your Sony a6400" in chat.text
    assert chat.results
    assert first not in chat.results


def test_why_gives_the_reasons_for_the_listed_companions(chat):
    second = chat.say(FOR_OWN_ITEM).screen.blocks[1].title
    assert "+ Reaches 600 mm" in chat.say("why?").text
    assert chat.say("why the second one?").text.startswith(f"{second}:\n+ ")
