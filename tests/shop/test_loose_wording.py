"""Names, other people's things and questions about kinds are read as a person would read them."""

import pytest

from tests.support.answers import answer_to, search_of


@pytest.fixture
def shopper(chat):
    return chat.say("travel, under 1500").press("Show me now")


@pytest.mark.parametrize(
    ("question", "name"),
    [
        ("any downsides to the R6 II I should know about?", "Canon EOS R6 Mark II:"),
        ("how heavy is the X100 V I saw?", "Fujifilm X100V:"),
        ("what is the a7's weight?", "Sony a7:"),
        ("what is the R5’s battery life?", "Canon EOS R5:"),
        ("what is the a7 III's weight?", "Sony a7 III:"),
        ("what is the Zf's weight?", "Nikon Zf:"),
        ("how heavy is the a7S III?", "Sony a7S III:"),
    ],
)
def test_the_word_after_a_name_does_not_make_it_another_model(shopper, question, name):
    assert name in answer_to(shopper, question)


@pytest.mark.parametrize(
    "aside",
    [
        "My second shooter has the a7 IV and hates the menus lol",
        "my neighbour uses a D750",
        "a guy at the club owns an R5",
        "I went to Iceland last year and my old camera died in the rain",
    ],
)
def test_an_aside_gives_the_shopper_no_gear_and_no_complaint(shopper, aside):
    before = search_of(shopper)
    assert "could not take" not in shopper.say(aside).text
    assert search_of(shopper) == before


@pytest.mark.parametrize(
    "text",
    ["my daughter has a D3100 and wants to shoot birds", "my friend has my old D3100, birds"],
)
def test_what_the_person_being_bought_for_has_counts_as_owned(chat, text):
    assert "Your Nikon D3100" in chat.say(text).text


@pytest.mark.parametrize("text", ["no used stuff", "nothing second hand"])
def test_turning_used_ones_down_takes_them_off_the_first_page(chat, text):
    assert "No longer made" in chat.say("wildlife and travel, 500 max").say("show me").text
    assert "No longer made" not in chat.say(text).text
    assert any(wish.attribute == "discontinued" for wish in search_of(chat).wishes)
    chat.say("used is fine")
    assert all(wish.attribute != "discontinued" for wish in search_of(chat).wishes)


@pytest.mark.parametrize(
    ("question", "opening"),
    [
        ("are full frame cameras expensive?", "In price, cameras that are “Full frame” run from"),
        ("is mirrorless heavy?", "In weight, cameras that are “Mirrorless” run from"),
        ("is APS-C good in low light?", "For low light, APS-C"),
    ],
)
def test_a_question_about_a_kind_is_answered_for_the_kind(shopper, question, opening):
    assert answer_to(shopper, question).startswith(opening)


def test_they_all_means_the_page_while_two_of_it_are_compared(shopper):
    third = shopper.results[2]
    shopper.say("compare 1 and 2")
    assert third in answer_to(shopper, "do they all have a viewfinder?")
    assert third not in answer_to(shopper.say("compare 1 and 2"), "do both have a viewfinder?")


def test_a_grade_can_be_asked_for_in_the_words_of_its_label(shopper):
    shopper.say("it needs eye tracking")
    assert ("autofocus", "tracking") in [(w.attribute, w.value) for w in search_of(shopper).wishes]


def test_a_word_that_only_qualifies_a_feature_is_not_explained(shopper):
    assert "Type:" not in answer_to(shopper, "what does body stabilizer mean, do I need that?")


def test_preferring_a_new_one_rules_nothing_out(shopper):
    assert "Still made (if possible" in shopper.say("I would prefer a new one").text


def test_the_lightest_kit_is_named_among_all_in_view(shopper):
    names = shopper.results
    answer_to(shopper, "how old is the second one?")
    lines = answer_to(shopper, "which is lightest with the lens?").splitlines()
    assert "lighter, by" in lines[0]
    assert all(name in line for name, line in zip(names, lines[1:], strict=True))


@pytest.mark.parametrize(
    ("question", "part"),
    [
        ("whats the difference between the lenses", "mm f/"),
        ("what if I skip the lens", "body only"),
        ("is used a bad idea?", "fair risk"),
        ("what does STM mean?", "focus motor"),
    ],
)
def test_a_question_about_the_purchase_gets_its_own_answer(shopper, question, part):
    assert part in answer_to(shopper, question)


def test_questions_about_named_items_open_no_list(chat):
    chat.say("is 450 fair for a used D750?").say("and is 900 fair for an a7 III?")
    assert "Sony a7 III" in chat.text
    assert "results" not in chat.kinds


def test_being_done_with_a_kind_refuses_it(shopper):
    shopper.say("I definitely want mirrorless, done with DSLRs")
    wished = {(w.op, w.value) for w in search_of(shopper).wishes if w.attribute == "body"}
    assert ("=", "mirrorless") in wished
    assert ("=", "dslr") not in wished


def test_a_name_without_its_generation_means_the_one_on_the_screen(chat):
    chat.say("compare the X-T30 III and the X-M5")
    assert "X-T30 III" in answer_to(chat, "is the xt30 lighter than the xm5?")
    assert "X-T30 III" not in answer_to(chat, "how heavy is the original xt30?")
    assert "Fujifilm X-T30:" in answer_to(chat, "is the xt30 lighter than the xt30 iii?")


def test_no_verdict_is_given_on_the_extra_for_an_unknown_item(shopper):
    assert "Yes" not in shopper.say("is the Zorblat XM55 worth the extra over the first one?").text


def test_weight_with_the_lens_is_no_question_about_prices(shopper):
    assert "g with the lens" in answer_to(shopper, "how much it weighs with lens?")


def test_preferring_more_of_something_sets_no_must(shopper):
    shopper.say("ideally more megapixels")
    assert [w.must for w in search_of(shopper).wishes if w.attribute == "megapixels"] == [False]


def test_the_cheaper_of_two_is_not_said_to_cost_extra(chat):
    chat.say("compare the R50 and the R8")
    assert "R50 is the cheaper of the two" in answer_to(chat, "is the first worth the extra money?")


def test_a_superlative_on_two_compared_items_names_one_that_beats_both(shopper):
    assert "Of all" in answer_to(shopper.say("compare 1 and 2"), "which is the lightest?")
