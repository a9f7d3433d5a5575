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
    await tab.press("Done")
    await tab.page.get_by_text("a few seconds for shoppers").first.wait_for()
    await tab.press("Skip")
    assert "Thank you" in await tab.text()
