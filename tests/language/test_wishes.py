import pytest

from domain.language.reading import Reading
from domain.language.responses.revising import revised
from domain.search.wishes import Search, Wish


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("full-frame", "sensor=full_frame"),
        ("Micro Four Thirds", "sensor=mft"),
        ("a point n shoot with a flippy screen", "body=compact articulated_screen=yes"),
        ("I know the basics", "usertype=amateur"),
        ("my first camera", "usertype=beginner"),
        ("my first dslr", "usertype=beginner body=dslr"),
        ("at least aps-c", "sensor>=aps_c"),
        ("the camera should cost 500", "price<=500"),
        ("bigger than aps-c", "sensor>=full_frame"),
        ("no bigger than aps-c", "sensor<=aps_c"),
        ("a compact from 2010 or earlier", "body=compact year<=2010"),
        ("very high usability", "usability=very_high"),
        ("pocket sized, it will get wet", "weight=low? weather_sealed=yes?"),
        ("must fit in my pocket, for snorkelling", "weight=low? pocketable=yes waterproof=yes"),
        ("sends the pics straight to my iphone", "wifi=yes"),
        ("ice hockey", "application=sport"),
        ("two weeks in Peru", "application=travel"),
    ],
)
def test_a_value_is_read_by_name_label_or_synonym(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


def test_typos_are_mended(cameras):
    wishes = "application=portrait application=wildlife body=mirrorless brand=canon"
    assert cameras.wishes("potrait and wildlfe, mirorless cannon") == wishes


@pytest.mark.parametrize(("typed", "meant"), [("cheep", "cheap"), ("for hikeing", "for hiking")])
def test_a_word_that_is_spelled_by_ear_is_mended(cameras, typed, meant):
    assert cameras.wishes(typed) == cameras.wishes(meant) != ""


@pytest.mark.parametrize(
    "text",
    [
        "short",
        "a canton",
        "support",
        "the bride",
        "I expect so",
        "video games",
        "I can on Sundays",
        "why is this so hard",
        "I live in Peru",
        "tiny houses",
        "been at the paper since 2011",
        "the boiler cost $900",
        "I hold it up for 20 min",
        "the rooms are small",
    ],
)
def test_ordinary_words_are_no_wishes(cameras, text):
    assert cameras.changes(text) == Reading()


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("no dslr or bridge", "body!=dslr body!=bridge"),
        ("no sony, nikon or canon", "brand!=sony brand!=nikon brand!=canon"),
        ("not sony, canon", "brand!=sony brand=canon"),
        ("not sony and under 500", "brand!=sony price<=500"),
        ("any brand but sony", "brand!=sony"),
        ("sony is out", "brand!=sony"),
        ("wifi yes, dslr no", "wifi=yes body!=dslr"),
        ("my second nikon broke. I'm done with them", "brand!=nikon"),
        ("my sony annoys me, a different brand please", "brand!=sony"),
        ("not that I dislike sony", ""),
        ("dslrs are too heavy", "body!=dslr"),
        ("nothing bulky", "weight=low?"),
        ("shouldn't hunt in low light", "application=low_light"),
        ("won't buy one without a viewfinder", "viewfinder=yes"),
        ("if it's over 500 forget it", "price<=500"),
        ("under 24mp won't do", "megapixels>=24"),
        ("two dead sonys and a dead nikon. done with both", "brand!=sony brand!=nikon"),
        ("ditching my dslr for mirrorless", "body=mirrorless"),
        ("I hate my bird photos", "application=wildlife"),
        ("sony let me down", "brand!=sony"),
        ("my portraits are awful", "application=portrait"),
        ("I can't hold anything heavy", "weight=low?"),
        ("it must not have wifi", "wifi=no"),
        ("hate not having a viewfinder", "viewfinder=yes"),
        ("I hate when a camera has no wifi", "wifi=yes?"),
        ("I hate missing birds", "application=wildlife"),
        ("missed the otter. never again", "application=wildlife"),
        ("not a bulky black slr", "weight=low? body!=dslr"),
        ("anything over 350 grams stays home", "weight<=350"),
    ],
)
def test_a_negation_reaches_as_far_as_its_list(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("ideally canon, must have a viewfinder", "brand=canon? viewfinder=yes"),
        ("under 900, wifi and 4k would be nice", "price<=900 wifi=yes? video_4k=yes?"),
        ("it rains a lot here", "weather_sealed=yes@4?"),
        ("nikon, if possible", "brand=nikon?"),
        ("ideally 500, max 700", "price<=500? price<=700"),
    ],
)
def test_what_would_be_nice_is_no_must(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


@pytest.mark.parametrize(
    ("text", "dropped"),
    [
        ("I don't care about video", ("application", "video")),
        ("no video", ("application", "video")),
        ("forget the viewfinder", ("viewfinder", None)),
        ("no viewfinder needed", ("viewfinder", None)),
        ("doesn't matter what brand", ("brand", None)),
        ("heavy is fine", ("weight", None)),
        ("no budget", ("price", None)),
    ],
)
def test_what_does_not_matter_is_dropped(cameras, text, dropped):
    assert cameras.changes(text) == Reading(dropped=(dropped,))


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("my canon dslr died, want mirrorless", "body=mirrorless"),
        ("switching from canon to sony", "brand=sony"),
        ("I have a 12mp phone and 500 to spend", "price<=500"),
        ("I had a canon for years, same brand please", "brand=canon"),
        ("my nikon doesn't have wifi", ""),
    ],
)
def test_what_someone_owns_is_no_wish(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("500, actually 900", "price<=900"),
        ("sony, no actually canon", "brand=canon"),
        ("sony. hmm, canon instead", "brand=canon"),
        ("mirrorless. video. scratch that", "body=mirrorless"),
        ("I was going to say video, but portraits", "application=portrait"),
    ],
)
def test_a_correction_replaces_what_it_corrects(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


@pytest.mark.parametrize(
    ("text", "shifts"),
    [
        ("cheaper", [("price", "lower")]),
        ("too expensive", [("price", "lower")]),
        ("a bigger sensor", [("sensor", "higher")]),
        ("better autofocus", [("autofocus", "higher")]),
        ("a bit lighter", [("weight", "lower")]),
        ("more zoom", [("zoom", "higher")]),
        ("cheaper and lighter", [("price", "lower"), ("weight", "lower")]),
        ("cheaper or lighter", [("price", "lower"), ("weight", "lower")]),
    ],
)
def test_a_comparative_is_a_shift(cameras, text, shifts):
    assert cameras.changes(text) == Reading(shifts=tuple(shifts))


@pytest.mark.parametrize(
    ("text", "wishes"),
    [
        ("above all wildlife, and a bit of video", "application=wildlife@5 application=video@2"),
        ("weight is most important", "weight=low@5?"),
        ("price matters most, max 500", "price<=500@5"),
        ("sport, and the viewfinder is important", "application=sport viewfinder=yes@4"),
    ],
)
def test_importance_is_said_in_words(cameras, text, wishes):
    assert cameras.wishes(text) == wishes


def test_a_hint_gives_way_to_what_is_said_outright(cameras):
    assert cameras.wishes("forests") == "application=landscape?"
    assert cameras.wishes("foxes in the forest") == "application=wildlife"
    assert cameras.wishes("my starter kit bores me, keen hobbyist") == "usertype=amateur"


def test_refusing_one_kind_of_a_feature_leaves_the_others(cameras):
    assert cameras.wishes("an EVF") == "viewfinder=yes"
    assert cameras.wishes("can't stand EVFs") == ""
    assert cameras.wishes("can't stand viewfinders") == "viewfinder=no"


def test_a_hint_that_no_item_of_the_stated_kind_meets_is_no_wish(cameras):
    assert cameras.wishes("it has to come with a lens") == "lens_included=yes?"
    assert cameras.wishes("a dslr that comes with a lens") == "body=dslr"


@pytest.mark.parametrize(
    ("earlier", "text", "wish"),
    [
        ("", "bigger sensor", Wish("sensor", ">=", "aps_c", must=False)),
        ("", "smaller sensor", Wish("sensor", "<=", "mft", must=False)),
        ("", "a bigger sensor than my phone", Wish("sensor", ">=", "aps_c", must=False)),
        ("aps-c", "bigger sensor", Wish("sensor", ">=", "full_frame", must=False)),
    ],
)
def test_a_shift_from_no_item_prefers_that_end(cameras, camera_snapshot, earlier, text, wish):
    search = Search(cameras.read(earlier).wishes)
    assert revised(search, cameras.read(text), camera_snapshot).search.wishes == (wish,)


def test_the_budget_has_words_of_its_own(cameras):
    assert cameras.changes("body only, used is fine") == Reading(bare=True, second_hand=True)
    assert cameras.changes("with a lens, not used") == Reading(
        (Wish("discontinued", "=", False),), bare=False, second_hand=False
    )
    assert cameras.read("it will be used for sport").second_hand is None


@pytest.mark.parametrize(
    ("text", "ignored"),
    [
        ("needs GPS", ("GPS",)),
        ("travel, with bluetooth and gps", ("bluetooth", "gps")),
        ("wildlife, budget 2000. I have a 70-300", ("70-300",)),
        ("street, and it must be Pink", ("Pink",)),
        ("travel, under 900 please", ()),
    ],
)
def test_what_is_stated_and_not_used_is_named_as_it_was_typed(cameras, text, ignored):
    assert cameras.read(text).ignored == ignored
