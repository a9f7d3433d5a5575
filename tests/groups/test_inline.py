"""Typing the bot's name and a search in any chat offers results to send there."""

from itertools import count

import pytest

from tests.store.filling import everything
from tests.support.bot_api.rules import parse_html
from tests.support.telegram import until

_ids = count(1)


def type_query(api, person, text):
    id = str(next(_ids))
    api.inline.waiting.add(id)
    api.feed.add({"inline_query": {"id": id, "from": person.user, "query": text, "offset": ""}})
    return id


@pytest.fixture
def offered(api, service, ann):
    async def ask(text):
        id = type_query(api, ann, text)
        await until(lambda: id in api.inline.answers)
        return api.inline.answers[id]

    return ask


def text_of(result):
    return parse_html(result["input_message_content"]["message_text"])


def payload_of(result):
    return result["reply_markup"]["inline_keyboard"][0][0]["url"].partition("?start=")[2]


async def test_a_search_offers_the_list_and_each_item(offered, ann):
    whole, *items = (await offered("travel under 900"))["results"]
    assert "Up to $900" in whole["title"]
    assert len(items) == 5
    assert f"3. {items[2]['title']}" in text_of(whole)
    await ann.say(f"/start {payload_of(whole)}")
    assert f"3. {items[2]['title']}" in ann.labels[-1]
    await ann.say(f"/start {payload_of(items[4])}")
    assert items[4]["title"] in await ann.text()


async def test_an_empty_query_offers_the_example(offered):
    assert (await offered(""))["results"]


@pytest.mark.parametrize("text", ["wibble <b> wobble", "\x00", "full frame under 100", "9" * 256])
async def test_nonsense_and_the_impossible_get_a_way_into_the_private_chat(offered, ann, text):
    answer = await offered(text)
    await ann.say(f"/start {answer['button']['start_parameter']}")
    assert "leads nowhere" not in await ann.text()


async def test_what_someone_owns_or_says_beside_is_not_sent(offered, ann):
    await ann.say("I have a Nikon D750. portraits")
    results = (await offered("I have a Canon 80D, travel under 900 with Aunt Zelda"))["results"]
    assert results
    for private in ("D750", "80D", "Zelda"):
        assert private not in str(results)


async def test_typing_stores_nothing_and_overtaken_queries_are_passed_over(
    api, service, ann, database
):
    before, text = everything(database), "travel under 900"
    ids = [type_query(api, ann, text[:end]) for end in range(len(text) + 1)]
    await until(lambda: ids[-1] in api.inline.answers)
    assert len(api.inline.answers) < len(ids)
    assert everything(database) == before


@pytest.mark.parametrize("text", ["which lens for birds on a Sony a6400?", "bird lens for Sony"])
async def test_a_question_about_companions_offers_companions(offered, text):
    whole = (await offered(text))["results"][0]
    assert all("mm f/" in name for name in whole["description"].split(", "))
    assert payload_of(whole).startswith("s-")


async def test_dropping_the_item_of_a_list_of_companions_keeps_its_wishes(offered, ann):
    whole = (await offered("which lens for birds on a Sony a6400?"))["results"][0]
    await ann.say(f"/start {payload_of(whole)}")
    await ann.press("Drop it")
    assert "Wildlife" in ann.messages[-1].text
    assert "lenses fit" in ann.messages[-1].text
