"""A reply is about what was said, and a message that moves nothing is told why."""

import pytest

from domain.search.wishes import Wish
from tests.support.answers import answer_to, search_of
from tests.support.shops import OUTFITTER, install, product, variant

VACUUMS = """
key = "vacuums"
noun = "vacuum"
plural = "vacuums"
word_search = false
[product_attributes]
price = { type = "number", unit = "GBP", metric = "LIB" }
type = { type = "enum" }
runtime = { type = "number", unit = "min", metric = "MIB" }
brushes = { type = "number" }
cordless = { type = "boolean" }
pet_tool = { type = "boolean", label = "Pet tool" }
category = { type = "enum" }
"""
STOCK = [
    product(
        name,
        "Floor care",
        price,
        type=kind,
        runtime=minutes,
        cordless=True,
        pet_tool=for_pets,
        brushes=1.0 + for_pets,
    )
    for name, price, kind, minutes, for_pets in [
        ("Wisp", 80, "handheld", 10.0, False),
        ("Reed", 200, "stick", 40.0, False),
        ("Lance", 250, "stick", 60.0, False),
        ("Disc", 300, "robot", 100.0, False),
        ("Hound", 350, "upright", 30.0, True),
    ]
]


@pytest.fixture
def vacuums(database, chat):
    install(database, VACUUMS, STOCK)
    return chat.say("/start vacuums")


def test_a_question_that_only_hints_at_a_feature_gets_no_yes_or_no(vacuums):
    vacuums.say("robot")
    assert answer_to(vacuums, "will it scare my cat?").startswith("I have no data on “scare my")
    assert answer_to(vacuums, "does it pick up dog hair?").startswith("No.")


@pytest.mark.parametrize(
    "question", ["which one runs the longest", "which cordless one has the longest runtime?"]
)
def test_a_superlative_is_answered_by_the_winner(vacuums, question):
    vacuums.say("a cordless stick")
    assert answer_to(vacuums, question).startswith("The Lance leads on runtime")


def test_a_no_before_a_refusal_is_no_second_denial(vacuums):
    vacuums.say("cordless").say("no not a handheld, I have a big house")
    assert Wish("type", "!=", "handheld") in search_of(vacuums).wishes


def test_a_preference_that_moves_nothing_points_to_an_item_that_meets_it(chat):
    chat.say("sport, under 900, beginner").say("just show me")
    for said in ("ideally a Leica", "I'd prefer a Leica"):
        assert chat.say(said).text.startswith("The best for your other wishes do not meet “Leica”")
        assert "nearest match, the Leica" in chat.text


def test_a_preference_that_is_only_assumed_is_acknowledged(chat):
    assert chat.say("macro, under 1500").say("I have arthritis").text.startswith("I will lean")


@pytest.mark.parametrize(
    "said", ["my friend says gopros are better is that true", "aren't gopros better?"]
)
def test_praise_of_another_kind_gets_its_best_item(chat, said):
    before = search_of(chat.say("vlogging under 700").say("show me"))
    assert "the GoPro Hero" in chat.say(said).text
    assert search_of(chat) == before


def test_words_from_a_card_are_explained(chat):
    assert "a bee fills" in chat.say("macro").say("what does 1x life size mean?").text


def test_a_lead_in_weight_says_that_it_leaves_the_companions_out(chat):
    chat.say("sport, under 900").say("show me")
    assert "lighter without the lens" in answer_to(chat, "which of these is the lightest?")


def test_a_small_count_that_is_demanded_filters(vacuums):
    assert vacuums.say("it has to have two brushes").results == ["Hound"]


def test_a_value_that_is_only_accepted_comes_with_a_way_to_insist(chat):
    assert "“only Canon”" in chat.say("travel, under 900").say("I'll stick with Canon then").text
    assert Wish("brand", "=", "canon") in search_of(chat.say("only Canon")).wishes


@pytest.mark.parametrize("said", ["200 tops", "ugh not Sony"])
def test_a_word_that_says_nothing_is_not_named_as_unused(chat, said):
    assert "could not take" not in chat.say("travel").say(said).text


@pytest.mark.parametrize(
    "said", ["not the first one, the second one please", "no not the first, the second"]
)
def test_an_item_that_is_set_against_a_refused_one_stays(chat, said):
    _, second, _ = chat.say("travel under 1000, show me").results
    assert len(search_of(chat.say(said)).ruled_out) == 1
    assert second in chat.text


def test_it_is_the_item_that_was_just_admired(chat):
    _, second, _ = shown = chat.say("travel under 1000, show me").results
    reply = chat.say("The second one looks lovely. How much does it weigh?").text
    assert [name for name in shown if f"{name}: weighs" in reply] == [second]


def test_praise_of_a_makers_feature_gets_that_feature_of_each(chat):
    chat.say("sport under 2500, show me")
    reply = answer_to(chat, "everyone on reddit says sony autofocus is better, is that true?")
    assert all(name in reply for name in chat.results)


def test_an_amount_is_explained_by_its_format(chat):
    assert "no data" not in chat.say("portraits").say("is f/1.4 better than f/2.8?").text


def test_someone_who_was_away_gets_their_wishes(chat):
    chat.say("travel under 1000, show me")
    assert "Up to $1,000" in chat.say("sorry, baby was crying. where were we?").text


@pytest.mark.parametrize(
    "said",
    [
        "hmm i need that",
        "oh I definitely need one then",
        "that's a must. doesn't have to be a stick",
    ],
)
def test_a_feature_that_was_just_asked_about_can_be_demanded(vacuums, said):
    vacuums.say("a cordless stick").say("does it have a pet tool?").say(said)
    assert Wish("pet_tool", "=", True) in search_of(vacuums).wishes


@pytest.mark.parametrize("said", ["do I need that?", "I don't need that", "I need that one"])
def test_a_feature_is_not_demanded_by_a_question_or_a_denial(vacuums, said):
    vacuums.say("a cordless stick").say("does it have a pet tool?").say(said)
    assert Wish("pet_tool", "=", True) not in search_of(vacuums).wishes


@pytest.mark.parametrize("said", ["he's only 70 so that's fine", "she is 85"])
def test_an_age_is_no_budget(vacuums, said):
    before = search_of(vacuums.say("a cordless stick"))
    assert search_of(vacuums.say(said)) == before


@pytest.mark.parametrize(
    "said", ["ok forget fuji, what about ricoh", "my wife says to get a Ricoh?"]
)
def test_a_maker_that_is_put_forward_gets_its_best_item(chat, said):
    reply = chat.say("street, 1500 tops, show me").say(said).text
    assert ("Ricoh GR" in reply, "No, for all" in reply) == (True, False)


def test_two_makers_are_compared_on_what_is_asked(chat):
    chat.say("travel under 1500, show me")
    assert answer_to(chat, "fuji vs canon battery?").count("shots a charge") == 2


def test_a_country_that_comes_up_later_leaves_a_typed_currency(chat):
    chat.say("travel, 2000 euros").say("I live in Norway and it rains a lot")
    assert search_of(chat).currency == "EUR"


@pytest.mark.parametrize(
    "question",
    [
        "does the a6400 viewfinder lag?",
        "does the a6400 wifi drop out a lot?",
        "has the weather sealing on the OM-5 ever failed for anyone?",
        "does the a6400 screen block the microphone when flipped up?",
        "does the R7 stabilizer make noise?",
        "does 4k on the R8 overheat?",
        "does the canon R50 V get hot when recording long videos?",
        "is the R50 V noisy when recording videos?",
        "does the Canon R6 Mark II rattle when recording videos?",
        "does the Z5 have viewfinder blackout?",
        "has the R50 got wifi issues?",
        "can I use the flash and the mic at the same time on the R50?",
        "is the shutter on the x-t5 loud enough to annoy people at a wedding?",
        "is the grip on the canon r50 v too small for big hands?",
    ],
)
def test_having_a_feature_is_no_yes_to_what_is_said_of_it(chat, question):
    reply = chat.say(question).text
    assert (reply.startswith("I have no data on"), "Yes" in reply) == (True, False)
    assert "Ask people who own it" in chat.labels


@pytest.mark.parametrize(
    "question",
    [
        "has the R50 got wifi at all?",
        "does the R50 screen flip around?",
        "does the R50 support raw files?",
        "does the Z5 offer proper weather sealing",
        "is the R8 a full frame camera?",
        "is the R7 weather sealed against dust?",
    ],
)
def test_a_question_for_the_feature_itself_gets_its_yes(chat, question):
    reply = chat.say(question).text
    assert (reply.startswith("Yes."), "no data" in reply) == (True, False)


def test_a_choice_between_two_values_gets_the_one_that_holds(chat):
    assert chat.say("is the R50 mirrorless or a dslr?").text.startswith("Canon EOS R50: mirrorless")


@pytest.mark.parametrize(
    "said",
    [
        "camera for our new baby, 800",
        "new baby coming, want nice indoor pictures, 800 bucks",
        "camera for my new job, 800",
    ],
)
def test_something_else_that_is_new_asks_for_no_new_item(chat, said):
    assert "discontinued" not in {wish.attribute for wish in search_of(chat.say(said)).wishes}


def test_a_first_question_about_a_sum_sets_the_budget(chat):
    search = search_of(chat.say("what's a good all-rounder for 3 grand"))
    assert Wish("price", "<=", 3000.0) in search.wishes


def test_a_follow_up_keeps_the_part_of_the_question_that_had_no_data(chat):
    chat.say("does the a6700 overheat when filming 4k?")
    reply = chat.say("what about the a6400?").text
    assert (reply.startswith("I have no data on “overheat"), "Yes" in reply) == (True, False)


@pytest.mark.parametrize(
    "question",
    [
        "does the R50 lack a viewfinder?",
        "is the R50 missing ibis?",
        "will dust be a problem for the R50?",
        "should I worry about rain with the R50?",
        "does the R50 not have wifi?",
        "is the R50 bad for travel?",
        "does the ZV-E10 struggle with video?",
        "is the a6400 battery bad?",
    ],
)
def test_a_question_put_the_other_way_round_gets_the_facts_and_no_verdict(chat, question):
    assert chat.say(question).text.startswith(("Canon EOS R50: ", "Sony "))


def test_a_size_that_is_sold_out_is_called_so(database, chat):
    sizes = (variant("S", "Red", 80), variant("M", "Red", 80, available=False))
    install(database, OUTFITTER, [product("Fell Jacket", "Jackets", variants=sizes)])
    reply = chat.say("/start outfitter").say("jacket").say("does it come in size M?").text
    assert "No. Fell Jacket: size M is sold out, which leaves size S." in reply


def test_a_wish_is_dropped_by_a_word_of_its_label(vacuums):
    vacuums.say("cordless, with a pet tool").say("I don't care about the tool")
    assert [wish.attribute for wish in search_of(vacuums).wishes] == ["cordless"]


def test_a_first_message_that_only_names_an_item_records_no_choice(database, chat):
    install(database, OUTFITTER, [product("Marble Run", "Toys", 30, "Choking hazard.")])
    reply = chat.say("/start outfitter").say("marble run for my toddler").text
    assert ("I have noted it" in reply, "Choking hazard" in reply) == (False, True)
