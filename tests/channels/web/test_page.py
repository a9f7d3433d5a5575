from playwright.async_api import expect

from bot.images.pictures import LETTERING_WIDTH, draw
from domain.durations import HOUR
from tests.support.browser import DESKTOP, IN_BROWSER, PATIENCE_MS, PHONE
from tests.support.chat import Chat
from tests.support.contributors import invitation
from tests.support.script import SCRIPT, play
from tests.support.web_exhibits import EXHIBITS, LETTERING, MARKUP, PICTURE, push

pytestmark = IN_BROWSER
expect.set_options(timeout=PATIENCE_MS)


async def said(tab):
    bubbles = await tab.page.locator(".said").all_text_contents()
    return [text.removeprefix("You: ") for text in bubbles]


async def tab_to(tab, label):
    for _ in range(30):
        await tab.page.keyboard.press("Tab")
        if (await tab.page.evaluate("document.activeElement.innerText")).startswith(label):
            return
    raise AssertionError(f"the Tab key never reaches {label!r}")


async def test_the_shared_script_passes_on_a_phone_with_nothing_from_another_host(tab):
    for step in SCRIPT:
        await play(tab, [step])
        assert await tab.overflow() == 0, step
    assert tab.errors == []
    assert [url for url in tab.requests if not url.startswith(tab.url + "/")] == []


async def test_the_keyboard_alone_is_enough(open_tab):
    tab = await open_tab(device=DESKTOP)
    keyboard = tab.page.keyboard
    for label in ("Find a camera", "Travel"):
        await expect(tab.current).to_be_focused()
        await tab_to(tab, label)
        await tab.reply_to(keyboard.press("Enter"))
    await keyboard.type("900")
    await tab.reply_to(keyboard.press("Enter"))
    assert "Up to $900" in await tab.text()
    await expect(tab.box).to_be_focused()
    for key in ("Shift+Tab", "Enter"):
        await keyboard.press(key)
    await tab_to(tab, "Show what fits")
    await tab.reply_to(keyboard.press("Enter"))
    await tab_to(tab, "1. ")
    await tab.reply_to(keyboard.press("Space"))
    assert "I'll take this one" in await tab.labels()


async def test_a_reload_restores_the_chat_with_only_the_current_buttons(tab):
    await tab.press("Find")
    await tab.press("Travel")
    before = await tab.text()
    await tab.open()
    assert (await tab.text(), await said(tab)) == (before, ["Find a camera", "Travel"])
    assert await tab.page.locator("#transcript button").count() == len(await tab.labels())
    await expect(tab.page.locator("#announcer")).to_be_empty()
    await tab.press("Back")
    await expect(tab.page.locator("#announcer")).to_contain_text("What will you mostly shoot?")
    await expect(tab.page.locator("#announcer")).not_to_contain_text("budget")


async def test_someone_who_returns_hours_later_is_greeted(tab, clock):
    await tab.press("Find")
    clock.advance(5 * HOUR)
    await tab.reply_to(tab.page.reload())
    assert "I help you choose" in await tab.text()


async def test_a_deep_link_is_followed_once(open_tab, camera_snapshot):
    item = camera_snapshot.items[0]
    tab = await open_tab(f"/?start=cameras--{item.code}")
    assert item.name in await tab.text()
    assert tab.page.url == tab.url + "/"


async def test_pushes_and_other_tabs_arrive_live_and_leave_typing_alone(tab, browser_site):
    await tab.box.fill("half a thou")
    await tab.reply_to(browser_site.service.turns.take(push(browser_site, await tab.address())))
    await expect(tab.page.locator("#announcer")).to_contain_text("How well does it suit")
    await expect(tab.box).to_be_focused()
    await expect(tab.box).to_have_value("half a thou")
    twin = await tab.twin()
    await tab.reply_to(twin.press("4"))
    assert await said(tab) == await said(twin) == ["4"]


async def test_the_page_catches_up_after_the_server_was_away(tab, browser_site):
    await browser_site.stop()
    await expect(tab.page.get_by_role("status")).to_contain_text("Reconnecting")
    browser_site.manager.handle(push(browser_site, await tab.address()))
    await tab.reply_to(browser_site.start())
    await expect(tab.page.get_by_role("status")).to_be_empty()
    await expect(tab.page.locator(".exchange")).to_have_count(2)


async def test_a_message_whose_reply_was_lost_is_sent_again_and_counts_once(tab):
    ids = []

    async def lose_the_first_reply(route):
        ids.append(route.request.post_data_json["id"])
        response = await route.fetch()
        await (route.abort() if len(ids) == 1 else route.fulfill(response=response))

    await tab.page.route("**/api/chat", lose_the_first_reply)
    await tab.press("Find")
    assert ids == [ids[0]] * 2
    assert (await said(tab), await tab.seq()) == (["Find a camera"], 2)


async def test_a_busy_server_is_waited_for_however_often_it_refuses(tab):
    ids, notes = [], []

    async def refuse_five_times(route):
        ids.append(route.request.post_data_json["id"])
        notes.extend(await tab.page.locator(".unsent").all_text_contents())
        busy = {"status": 503, "headers": {"Retry-After": "0.01"}, "json": {"message": "Busy."}}
        await (route.fulfill(**busy) if len(ids) <= 5 else route.continue_())

    await tab.page.route("**/api/chat", refuse_five_times)
    await tab.press("Find")
    assert ids == [ids[0]] * 6
    assert "I will keep trying" in notes[-1]
    await expect(tab.page.locator(".unsent")).to_have_count(0)


async def test_offline_is_said_and_the_message_goes_afterwards(tab):
    await tab.page.context.set_offline(True)
    await expect(tab.page.get_by_role("status")).to_contain_text("offline")
    await tab.page.get_by_role("button", name="Help", exact=True).click()
    await expect(tab.page.get_by_role("button", name="Try again")).to_be_visible()
    await tab.reply_to(tab.page.context.set_offline(False))
    assert await said(tab) == ["/help"]


async def test_a_lost_cookie_starts_a_new_chat_rather_than_a_silent_one(tab):
    await tab.press("Find")
    await tab.page.context.clear_cookies()
    await tab.say("/results")
    assert await said(tab) == ["/results"]


async def test_a_long_reply_is_shown_from_its_start_and_a_double_click_is_one_press(tab):
    await tab.say("/results")
    await tab.reply_to(tab.current.locator(".card button").first.dblclick(delay=100))
    await tab.press("Specs")
    assert len(await said(tab)) == 3
    await expect(tab.current.get_by_role("heading")).to_be_in_viewport(ratio=1)
    await expect(tab.current.get_by_role("button").last).not_to_be_in_viewport()
    await expect(tab.page.get_by_role("button", name="Scroll down")).to_be_visible()


async def test_markup_stays_text_and_no_screen_is_wider_than_a_phone(tab):
    for name in EXHIBITS:
        await tab.say(f"/show {name}")
        assert await tab.overflow() == 0, name
    await tab.say("/show markup")
    await tab.say(MARKUP)
    assert (await said(tab))[-1] == MARKUP
    await expect(tab.with_buttons.get_by_role("heading")).to_have_text(MARKUP)
    await expect(tab.with_buttons.get_by_role("cell")).to_have_text([MARKUP] * 3)
    await expect(tab.page.locator("#transcript :is(script, img)")).to_have_count(0)
    assert tab.errors == []


async def test_a_scale_names_its_steps_and_arrows_move_without_answering(tab):
    await tab.say("/show scale")
    scale = tab.current.get_by_role("group", name="For travel")
    await scale.get_by_role("button", name="1: Useless").press("ArrowRight")
    await expect(scale.get_by_role("button", name="2: Poor")).to_be_focused()
    await tab.reply_to(scale.get_by_role("button", name="4: Good").tap())
    assert await said(tab) == ["/show scale", "4"]


async def test_lettering_is_a_picture_with_the_box_ready_for_its_answer(tab):
    await tab.say("/show lettering")
    await expect(tab.current.get_by_alt_text(LETTERING.alt)).to_have_js_property(
        "naturalWidth", LETTERING_WIDTH
    )
    await expect(tab.page.get_by_placeholder("Letters")).to_be_focused()
    assert LETTERING.secret not in await tab.page.content()


async def test_an_items_picture_is_fetched_only_when_asked_for(tab):
    await tab.page.route(PICTURE, lambda route: route.fulfill(body=draw(LETTERING)))
    await tab.say("/show picture")
    assert PICTURE not in tab.requests
    await tab.current.get_by_role("button", name="Show picture").click()
    await expect(tab.current.get_by_alt_text("An item")).to_have_js_property(
        "naturalWidth", LETTERING_WIDTH
    )


async def test_under_a_notice_the_list_keeps_its_buttons_also_after_a_reload(tab):
    await tab.say("/results")
    labels = await tab.labels()
    await tab.say("/help")
    await tab.open()
    await tab.say("/nonsense")
    await expect(tab.page.locator("[data-kind=results]")).to_have_count(1)
    await expect(tab.box).to_have_attribute("placeholder", "Type another wish, or a name")
    assert await tab.labels() == labels
    await tab.press("1. ")
    await expect(tab.page.locator("[data-kind=results] button")).to_have_count(3)
    assert tab.errors == []


async def test_earlier_messages_can_be_loaded_without_moving_the_page(tab, manager):
    chat = Chat(manager, (await tab.address()).key, "web")
    typed = [f"/unknown{number}" for number in range(40)]
    for text in typed:
        chat.say(text)
    await tab.open()
    assert await said(tab) == typed[10:]
    earlier = tab.page.get_by_role("button", name="Show earlier messages")
    await earlier.tap()
    await expect(earlier).to_be_hidden()
    assert await said(tab) == typed
    await expect(tab.page.get_by_text("You: /unknown10", exact=True)).to_be_in_viewport()
    assert await tab.page.locator("#transcript button").count() == len(await tab.labels())


BROKEN_WORDS = """() => {
  const broken = [];
  const transcript = document.querySelector("#transcript");
  const texts = document.createTreeWalker(transcript, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    if (texts.currentNode.parentElement.offsetWidth === 1) continue; // It is for screen readers.
    for (const word of texts.currentNode.data.matchAll(/[A-Za-z]{2,20}/g)) {
      const range = new Range();
      range.setStart(texts.currentNode, word.index);
      range.setEnd(texts.currentNode, word.index + word[0].length);
      if (range.getClientRects().length > 1) broken.push(word[0]);
    }
  }
  return broken;
}"""


async def test_no_word_is_broken_on_a_small_phone(open_tab, manager):
    tab = await open_tab(device=PHONE | {"viewport": {"width": 320, "height": 568}})
    steps = [f"/join {invitation(manager, 'admin')}", "/name Ann", "/review nikon z8", "50%", "/me"]
    for text in [*steps, "/top", "/subscribe", "/data", "/play", "/play alone", "/manage"]:
        await tab.say(text)
        assert await tab.page.evaluate(BROKEN_WORDS) == [], text
        assert await tab.overflow() == 0, text


async def test_pushes_start_in_the_browsers_time_zone(open_tab):
    tab = await open_tab(timezone_id="America/Denver")
    await tab.say("/subscribe")
    assert "(America/Denver)" in await tab.text()
