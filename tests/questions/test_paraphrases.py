"""Two wordings ask the same if they mean the same, whatever the product."""

import pytest

from domain.language.meaning.paraphrases import (
    SIMILAR,
    ask_the_same,
    likeness,
    named_question,
    stance_of,
)


@pytest.mark.parametrize(
    ("stored", "same", "other"),
    [
        ("does it leak in heavy rain", "is it really waterproof", "is it heavy"),
        ("do they run small", "are they true to size", "do they stretch"),
        ("is it safe for cats", "is it toxic to pets", "is it safe for children"),
        ("is the battery ok in the cold", "battery life in winter", "is the battery ok for video"),
    ],
)
def test_a_paraphrase_is_found_and_a_near_miss_is_not(stored, same, other):
    assert likeness(same, stored) >= SIMILAR > likeness(other, stored)


def test_another_items_name_is_part_of_the_question(camera_snapshot):
    catalogue = camera_snapshot.catalogue
    asked = [
        named_question(f"does the R50 take the {n}'s battery?", catalogue) for n in ("R8", "R7")
    ]
    [item] = asked[0].names[0][1].items
    assert likeness(*(one.subject(item, catalogue) for one in asked)) < SIMILAR


@pytest.mark.parametrize(
    ("question", "answer", "stance"),
    [
        ("is it loud?", "Yep, very.", "yes"),
        ("is it loud?", "It does not bother me", "no"),
        ("does it work in the cold?", "No problems at all", ""),
        ("how loud is it?", "No louder than a phone", ""),
    ],
)
def test_only_a_plain_opening_is_a_yes_or_a_no(question, answer, stance):
    assert stance_of(question, answer) == stance


@pytest.mark.parametrize(
    ("stored", "other"),
    [
        ("is the menu confusing ?", "is the menu available in german ?"),
        ("is the menu confusing ?", "is the menu touch operated ?"),
        ("is it loud ?", "is it quiet ?"),
        ("is it loud ?", "is it not loud ?"),
        ("is it loud ?", "how loud is it ?"),
        ("is it light ?", "does it have a light ?"),
        ("does it work with a card ?", "does it work without a card ?"),
        ("is it louder than #5 ?", "is #5 louder than it ?"),
        ("does it overheat when filming ?", "does it overheat ?"),
        ("does it overheat when filming ?", "does it overheat when charging ?"),
    ],
)
def test_a_telling_word_without_a_counterpart_makes_another_question(stored, other):
    assert not ask_the_same(other, stored)


@pytest.mark.parametrize(
    ("stored", "same"),
    [
        ("does the overheat when filming ?", "will it get hot while recording video"),
        ("is it safe for kids ?", "anyone know if this is really safe for children"),
        ("do they leak ?", "are these leaking"),
    ],
)
def test_small_words_and_plain_synonyms_leave_a_question_the_same(stored, same):
    assert ask_the_same(same, stored)
