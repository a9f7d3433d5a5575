"""In the browser too, a button stays for as long as it works, and a link opens a search."""

import asyncio

from playwright.async_api import expect

from domain.durations import HOUR
from domain.store.conversations import conversations
from tests.support.browser import IN_BROWSER, PATIENCE_MS
from tests.support.contributors import invitation, tick

pytestmark = IN_BROWSER
expect.set_options(timeout=PATIENCE_MS)


async def show_results(tab, text="travel under 900"):
    await tab.say(text)
    await tab.say("/results")


async def test_an_item_on_an_earlier_list_opens_also_after_a_reload(tab):
    await show_results(tab)
    name = (await tab.labels())[1].removeprefix("2. ")
    await tab.say("/find wildlife")
    await tab.open()
    await tab.reply_to(tab.page.locator("[data-kind=results] button").nth(1).click())
    assert f"\n\n{name}\n" in await tab.text()
    assert tab.errors == []


async def test_two_quick_ticks_both_count(tab):
    await show_results(tab)
    await tab.press("Compare")
    await tab.current.locator("button").evaluate_all("([a, b]) => { a.click(); b.click(); }")
    await expect(tab.current.locator("[aria-pressed=true]")).to_have_count(2)


async def test_results_keep_their_buttons_under_a_push(tab, manager, clock):
    await tab.say(f"/join {invitation(manager)}")
    await tab.say("/subscribe")
    await show_results(tab)
    address = await tab.address()
    with manager.database.write() as connection:
        conversations.set_reachable(connection, address, clock() + 2 * HOUR)
    clock.advance(HOUR)
    await asyncio.to_thread(tick, manager)
    await tab.open()
    await expect(tab.current).to_contain_text("a few seconds for shoppers")
    more = tab.page.get_by_role("button", name="More", exact=True)
    await tab.reply_to(more.click())
    assert "4. " in await tab.text()
    await expect(more).to_have_count(1)


async def test_a_share_link_opens_the_search_in_another_browser(tab, open_tab):
    await show_results(tab)
    labels = await tab.labels()
    await tab.press("Share")
    link = await tab.current.locator(".address").inner_text()
    assert await tab.overflow() == 0
    friend = await open_tab(link.removeprefix(tab.url))
    assert (await friend.labels())[:3] == labels[:3]


async def test_an_earlier_card_keeps_its_link_to_the_shops(tab):
    await show_results(tab)
    await tab.press("2. ")
    await tab.say("/find wildlife")
    card = tab.page.locator("[data-kind=detail]")
    await expect(card.get_by_role("link", name="See offers")).to_have_count(1)
    await expect(card.get_by_role("button")).to_have_count(0)


async def test_a_phone_can_send_a_share_link_through_its_own_sheet(tab):
    await tab.page.evaluate("() => { navigator.share = async (data) => (window.sent = data); }")
    await show_results(tab)
    await tab.press("Share")
    await tab.current.get_by_role("button", name="Send to…").click()
    link = await tab.current.locator(".address").inner_text()
    assert await tab.page.evaluate("window.sent") == {"url": link}
