"""A group's answer follows whatever the shop does with a message, and a reply goes on from it."""

import re

import pytest

from dialogs.core.events import Address
from dialogs.core.screens import Card, Table, plain_text, read_screens
from dialogs.groups.commands import GroupEvent, respond
from domain.advice.ranking.ranking import Ranking


@pytest.fixture
def thread(manager, rows):
    """Asks the first text, and replies with each next one. Returns the last answer, if any."""
    for key in ("cameras", "lenses"):
        manager.snapshots.catch_up(key)

    def ask(*texts, after=None):
        screen = after
        for text in texts:
            code = screen.buttons[0][0].url.partition("?start=")[2] if screen else ""
            id, group = str(len(rows("SELECT * FROM group_event"))), Address("test", "-1", True)
            event = GroupEvent(group, id, "" if code else "find", text, "", "", not code, code)
            with manager.database.write() as connection:
                if not respond(manager, connection, event, "https://t.me/bot"):
                    return None
            [screen] = read_screens(rows("SELECT screens FROM outbox ORDER BY id")[-1][0])
        return screen

    return ask


def titles(screen):
    return [block.title for block in screen.blocks if isinstance(block, Card)]


def amounts(text):
    return [int(digits.replace(",", "")) for digits in re.findall(r"\$([\d,]+)", text)]


def test_replies_go_on_from_the_companions_for_a_named_item(thread):
    question = "which lens for birds on a Sony a6400?"
    first = thread(question)
    assert "Wildlife · Already owned: Sony a6400" in first.text
    lenses = [title[3:] for title in titles(first)]
    assert thread(question, "how heavy is the second one?").text.startswith(lenses[1])
    assert not {title[3:] for title in titles(thread(question, "more"))} & set(lenses)
    assert "is my first choice" in thread(question, "why?").text
    for shift in ("cheaper", "something wider"):
        assert lenses[0] not in plain_text(thread(question, shift))


@pytest.fixture
def reorder(monkeypatch):
    """Moves the fourth item to the top of every ranking from then on, as votes may."""
    top = Ranking.top

    def reordered(ranking, limit):
        found = top(ranking, max(limit, 4))
        return [*found[3:4], *found[:3], *found[4:]][:limit]

    return lambda: monkeypatch.setattr(Ranking, "top", reordered)


@pytest.mark.parametrize(
    "question", ["travel", "birds under 1500, no Nikon", "which lens for birds on a Sony a6400?"]
)
def test_places_mean_the_items_that_the_answer_showed(thread, reorder, question):
    answer = thread(question)
    names = [title[3:] for title in titles(answer)]
    assert "order has changed" not in thread("why?", after=answer).text
    reorder()
    assert titles(thread(question)) != titles(answer)
    assert thread("how heavy is the first one?", after=answer).text.startswith(f"{names[0]}:")
    assert titles(thread("tell me about number 2", after=answer)) == [names[1]]
    later = thread("how heavy is the first one?", "and the third?", after=answer)
    assert later.text.startswith(f"{names[2]}:")
    assert titles(thread("compare 1 and 3", after=answer)) == [names[0], names[2]]
    assert not {title[3:] for title in titles(thread("more", after=answer))} & set(names)
    assert titles(thread("more", "tell me about number 1", after=answer)) == [names[0]]
    why = thread("why?", after=answer).text
    assert "order has changed" in why
    assert names[0] in why.partition("The order")[0]


def test_cheaper_sets_a_cap_below_a_list_without_wishes(thread):
    answer = thread("I have a Sony a6400, what should I upgrade to?")
    cheaper = thread("cheaper", after=answer)
    assert amounts(cheaper.text)[0] < amounts(answer.blocks[0].subtitle)[0]
    assert titles(cheaper) != titles(answer)


def test_macro_is_a_use_of_a_lens(thread):
    answer = thread("portrait lens for Sony", "macro for Canon")
    assert "Macro" in answer.text
    assert "could not take" not in plain_text(answer)


def test_an_item_that_was_asked_about_says_which_must_it_misses(thread):
    for text in ("what about the Sony a1?", "compare the Sony a1 and the first one"):
        assert plain_text(thread("travel under 1000", text)).count("Misses a must") == 1
    assert "Misses" not in plain_text(thread("travel under 1000", "specs of the first one"))


def test_a_reply_that_addresses_a_member_by_name_gets_no_answer(thread):
    for text in (
        "Bob, what do you think?",
        "what do you think, bob?",
        "hey Mark, would you get the second one?",
        "Bob, is it heavy?",
        "Oksana, which one?",
        "Priya, is the second one any good?",
    ):
        assert thread("travel under 900", text) is None, text
    for text in (
        "Hmm, what do you think?",
        "Sony, if you can",
        "Cheaper, please",
        "Pricey, anything cheaper?",
        "Expensive, can you show cheaper ones?",
        "Weight, can you compare?",
        "Interesting, how heavy is the first?",
    ):
        assert thread("travel under 900", text), text


def test_a_companion_alone_is_answered_by_its_own_advisor_and_so_is_a_reply(thread):
    for text in ("portrait lens for Sony", "what glass should I get for weddings on Nikon Z"):
        assert "lenses fit" in thread(text).text
    assert "Portrait · Sony · Up to $600" in thread("portrait lens for Sony", "under 600").text
    assert "cameras fit" in thread("portrait lens for Sony", "I need a camera for travel").text


@pytest.mark.parametrize("more", ["more", "show me more", "any others?"])
def test_more_turns_the_page(thread, more):
    third = titles(thread("birds under 1500", more, more))
    assert [title[:2] for title in third] == ["7.", "8.", "9."]
    assert third[0][3:] in thread("birds under 1500", more, more, "how heavy is the first?").text
    assert titles(thread("birds under 1500", more, "no Canon"))[0].startswith("1. ")


def test_it_means_the_item_that_the_last_answer_named(thread):
    [line] = thread("birds under 1500", "what about Sony?", "how heavy is it?").text.splitlines()
    assert line.partition(":")[0] in thread("birds under 1500", "what about Sony?").text
    assert line.startswith("Sony")


def test_a_short_question_repeats_the_last(thread):
    third = titles(thread("travel"))[2][3:]
    answer = thread("travel", "how heavy is the second one?", "and the third?")
    assert answer.text.startswith(f"{third}: weighs")


def test_reasons_specifications_and_likeness_are_followed(thread):
    assert "is my first choice" in thread("travel", "why?").text
    assert Table in map(type, thread("travel", "specs of the first one").blocks)
    assert "Like the " in thread("travel", "something like the second one").text
    assert "Travel" not in thread("travel", "start over, birds under 1500").text


def test_a_choice_is_only_shown(thread, rows):
    assert titles(thread("I'll take the Canon R8")) == ["Canon EOS R8"]
    assert rows("SELECT * FROM choice") == []


def test_what_members_tell_each_other_gets_no_answer(thread):
    for text in (
        "I use mine for birds mostly",
        "the Sony is great for video",
        "Canon is overrated lol",
        "has anyone tried the Z50?",
        "I shoot weddings with the a7 III",
        "my wife has the second one",
        "+1 for the Sony",
    ):
        assert thread("travel under 900", text) is None, text


def test_a_wish_in_a_whole_sentence_is_answered(thread):
    for text, part in (
        ("my budget is 800", "Up to $800"),
        ("I need it for video too", "Video"),
        ("it is too heavy", "Weight up to"),
        ("I have a Canon 80D", "Already owned: Canon EOS 80D"),
    ):
        assert part in plain_text(thread("travel under 900", text)), text


async def test_where_to_buy_is_answered_with_buttons_and_replies_still_go_on(group, ann):
    listed = await group.ask(ann, "/find@bot birds under 2000")
    for_all = await group.ask(ann, "where can I buy?", listed)
    for_one = await group.ask(ann, "where can I buy the first one?", listed)
    for answer, links in ((for_all, 3), (for_one, 2)):  # The first is a body with a lens.
        assert "http" not in answer.text
        assert [button["text"][:5] for button in answer.buttons[:-1]] == ["Buy: "] * links
    assert "Wildlife" in (await group.ask(ann, "cheaper", for_one)).text
