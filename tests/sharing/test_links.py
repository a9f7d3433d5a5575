"""A share link opens the same search for someone else, and says nothing about who made it."""

import re
from base64 import urlsafe_b64encode

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from dialogs.core.screens import Copyable
from domain.search import sharing
from domain.search.sharing import SharedSearch
from domain.search.wishes import Search, Wish
from tests.support.chat import Chat

LONG = (
    "travel and portraits under 2500, mirrorless, Sony or Canon or Nikon, weather sealed, with a"
    " viewfinder, stabilized, 4k video, under 900 g, at least 20 megapixels"
)


def code_of(chat):
    [link] = [block for block in chat.screens[0].blocks if isinstance(block, Copyable)]
    code = link.text.partition("?start=")[2]
    assert re.fullmatch(r"[A-Za-z0-9_-]{1,64}", code)
    return code


@pytest.fixture
def friend(manager):
    return Chat(manager, "friend")


@pytest.mark.parametrize(
    ("text", "prefix"),
    [("birds under 1500", "s-"), ("travel under £700, no Sony", "s-"), (LONG, "r-")],
)
def test_a_link_opens_the_same_results(chat, friend, text, prefix):
    results = chat.say(text).say("/results").results
    heading = chat.screen.text
    code = code_of(chat.press("Share"))
    assert code.startswith(prefix)
    assert friend.say(f"/start {code}").results == results
    assert friend.screen.text == heading
    friend.say("under 400")
    assert chat.say("/results").results == results


def test_a_link_opens_the_same_comparison(chat, friend):
    table = (
        chat.say("travel under 900")
        .say("/results")
        .press("Compare", "Compare the first")
        .screen.blocks
    )
    assert friend.say(f"/start {code_of(chat.press('Share'))}").screen.blocks == table


def test_gear_stays_with_its_owner(chat, friend):
    chat.say("I have a Canon 80D. travel under 900").say("/results").press("Share")
    assert "What you own" in chat.text
    friend.say("I have a Nikon D750. portraits").say(f"/start {code_of(chat)}")
    assert "80D" not in friend.text
    assert "D750" in friend.text
    assert "Portrait" in friend.press("Back").text


def test_there_is_nothing_to_share_before_a_search(chat):
    assert "no search to share" in chat.say("/share").text


@pytest.mark.parametrize("code", ["s-", "s-AAAAAAAA", "r-é", "s-" + "A" * 61])
def test_a_broken_link_leads_to_the_start(chat, code):
    assert "leads nowhere" in chat.say(f"/start {code}").text


def test_words_that_the_catalogue_lacks_are_left_out(camera_snapshot):
    known, typed = Wish("brand", "=", "canon"), Wish("brand", "=", "for my aunt Zelda")
    assert sharing.impersonal(Search((known, typed)), camera_snapshot.catalogue).wishes == (known,)


def test_links_that_people_have_sent_still_open(camera_snapshot):
    search = Search((Wish("application", "=", "travel"), Wish("price", "<=", 900.0)))
    assert sharing.unpacked(
        "s-Nw17GJKSzvdx5AySzjyvjTzNA4SSAwU", camera_snapshot.catalogue
    ) == SharedSearch(search, (3, 5))


def test_no_code_that_someone_makes_up_breaks_a_turn(chat, camera_snapshot):
    catalogue = camera_snapshot.catalogue
    key = sharing._key_digest("cameras")
    subjects = [
        digest
        for digest, (_, value) in sharing._Subjects(catalogue).by_digest.items()
        if value is None
    ]
    subjects = st.sampled_from(subjects) | st.sampled_from(
        list(sharing._Subjects(catalogue).by_digest)
    )
    heads = st.builds(lambda digest, manner: digest << 8 | manner, subjects, st.integers(0, 100))
    amounts, ids = st.integers(-5, 3000) | st.floats(), st.integers(-1, 400)
    currencies = st.sampled_from(["GBP", "USD", "?"])
    said = st.none() | st.tuples(amounts, currencies)
    wishes = st.lists(heads | st.tuples(heads, amounts | st.just("zz"), said), max_size=2)
    options = (st.booleans(), st.booleans(), st.none() | currencies, st.none() | ids)

    @given(st.tuples(wishes, st.lists(ids, max_size=3), *options, st.lists(ids, max_size=2)))
    def open_link(packed):
        code = urlsafe_b64encode(key + msgspec.msgpack.encode(packed)).decode().rstrip("=")
        assert "error" not in chat.say(f"/start s-{code}").kinds

    open_link()


def test_a_link_into_the_companions_advisor_leads_back_and_knows_ones_gear(chat, manager):
    code = code_of(Chat(manager, "other").say("/start lenses").say("wildlife").say("/share"))
    chat.say("I own a Sony a6400, travel under 900").say(f"/start {code}")
    assert "gone over to my advisor for lenses" in chat.text
    assert "Your Sony a6400" in chat.text
    assert any("Travel" in label for label in chat.press("Back to cameras").labels)
