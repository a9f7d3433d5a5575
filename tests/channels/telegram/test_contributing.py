import pytest

from tests.support.contributors import invitation
from tests.support.script import contributing, play
from tests.support.telegram import Person, until


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch, no_outside_settings):
    monkeypatch.setenv("CROWDPICK_PUSH_INTERVAL", "0.05")


async def test_the_contributors_script(person, manager):
    await play(person, contributing(invitation(manager)))


async def test_a_push_arrives_and_is_answered_although_another_subscriber_has_blocked_the_bot(
    api, person, manager
):
    blocker = Person(api, id=7)
    await blocker.say("/subscribe")
    blocker.block()
    await person.say(f"/join {invitation(manager)}")
    await person.say("/subscribe")
    await until(lambda: "a few seconds for shoppers" in person.messages[-1].text)
    await person.press(person.messages[-1].buttons[0]["text"])
    assert "That helps the next shopper" in await person.text()
