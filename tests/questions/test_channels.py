"""One person asks, another answers a push, and a third gets the answer with no wait."""

import pytest

from tests.questions.people import ASK, OVERHEATING, REWORDED
from tests.support.bot_api.server import BotApi
from tests.support.browser import IN_BROWSER, PHONE, Tab, chromium
from tests.support.contributors import invitation
from tests.support.telegram import Person, serving, until

__all__ = ["chromium"]

pytestmark = IN_BROWSER

ANSWER = "Yes, after <b>30</b> minutes & a *warning*."


async def arrives(person, words):
    if isinstance(person, Tab):
        await person.page.locator("main").get_by_text(words).first.wait_for()
    else:
        await until(lambda: any(words in message.text for message in person.messages))


@pytest.mark.parametrize(
    "channels", [("web", "web", "web"), ("web", "telegram", "web"), ("telegram", "web", "telegram")]
)
async def test_three_people(chromium, manager, monkeypatch, channels):
    monkeypatch.setenv("CROWDPICK_PUSH_INTERVAL", "0.2")
    async with BotApi() as api, serving(api, manager) as (_, url):
        contexts = [await chromium.new_context(reduced_motion="reduce", **PHONE) for _ in channels]
        asker, owner, third = [
            await Tab(await context.new_page(), url).open() if name == "web" else Person(api, id)
            for id, (name, context) in enumerate(zip(channels, contexts, strict=True), 1)
        ]
        for person in (asker, owner):
            await person.say(f"/join {invitation(manager)}")
        await asker.say(OVERHEATING)
        await asker.press(ASK)
        await owner.say("/subscribe")
        await arrives(owner, OVERHEATING)
        await owner.say(ANSWER)
        await arrives(asker, ANSWER)

        await third.say(REWORDED)
        await arrives(third, ANSWER)
        await third.press("This helped")
        await arrives(owner, "has helped 1 shopper")
        for person, context in zip((asker, owner, third), contexts, strict=True):
            if isinstance(person, Tab):
                assert (person.errors, await person.overflow()) == ([], 0)
            await context.close()
