import pytest

from tests.support.browser import IN_BROWSER
from tests.support.contributors import invitation
from tests.support.script import contributing, play

pytestmark = IN_BROWSER


@pytest.fixture(autouse=True)
def quick_rounds(monkeypatch, no_outside_settings):
    monkeypatch.setenv("CROWDPICK_PUSH_INTERVAL", "0.05")


async def test_the_contributors_script(tab, manager):
    await play(tab, contributing(invitation(manager)))


async def test_a_pushed_task_arrives_in_the_open_tab(tab, manager):
    await tab.say(f"/join {invitation(manager)}")
    await tab.say("/subscribe")
    await tab.page.get_by_text("a few seconds for shoppers").first.wait_for()
    await tab.press("Skip")
    assert "Thank you" in await tab.text()


async def test_the_buttons_of_a_quote_stand_apart(tab, invited):
    person = invited().say("/review nikon z8")
    while "wildlife" not in person.question:
        person.press("Skip")
    person.say("Locks on through the reeds").answer("100%")
    await tab.page.set_viewport_size({"width": 390, "height": 800})
    for text in ("wildlife", "/results", "why the nikon z8?"):
        await tab.say(text)
    buttons = (tab.page.get_by_role("button", name=name) for name in ("This helped", "Report it"))
    helped, report = [await button.bounding_box() for button in buttons]
    assert report["x"] - helped["x"] - helped["width"] >= 6
