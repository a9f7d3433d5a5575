"""A contributor gives a reason on a phone, and a shopper reads it as text."""

from tests.support.browser import IN_BROWSER, browser_site, chromium, open_tab
from tests.support.contributors import invitation

__all__ = ["browser_site", "chromium", "open_tab"]

pytestmark = IN_BROWSER

LINE = "Locks on through the <b>net</b>"


async def test_a_reason_reaches_a_shopper(open_tab, manager, tmp_path):
    author, shopper = await open_tab(), await open_tab()
    await shopper.say("sport under 2500")
    await shopper.say("/results")
    first = next(label for label in await shopper.labels() if label.startswith("1. "))
    await author.say(f"/join {invitation(manager)}")
    await author.say(f"/review {first[3:]}")
    await author.press("I have used it")
    await author.say(LINE)
    await author.page.screenshot(path=tmp_path / "task.png")
    await author.say("100%")
    await shopper.say("/results")
    assert LINE in await shopper.text()
    await shopper.page.screenshot(path=tmp_path / "results.png")
    await shopper.press("Why?")
    await shopper.press("This helped")
    await shopper.page.screenshot(path=tmp_path / "why.png")
    assert "I will tell whoever wrote it" in await shopper.text()
    for tab in (author, shopper):
        assert (tab.errors, await tab.overflow()) == ([], 0)
