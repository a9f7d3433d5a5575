"""An owner sees the facts and reasons that come from people, and can remove them."""

from tests.dashboard.client import MARKUP
from tests.questions.people import newcomer
from tests.reasons.test_facts import ITEM, QUESTION, give


async def test_a_reason_can_be_removed(sample_ids, admin):
    assert MARKUP in await admin.read("crowd")
    await admin.do("crowd/reasons/{reason}/remove".format(**sample_ids))
    assert "No reason is public yet" in await admin.read("crowd")


async def test_a_newcomers_reason_waits_under_review(manager, admin):
    newcomer(manager, "new").say("/review nikon z8").say("75%, quick and sure")
    assert "quick and sure A reason on Nikon Z8: Sport" in await admin.read("review")


async def test_a_fact_can_be_removed(chat, invited, admin, manager):
    chat.say(QUESTION)
    give(invited(), "176")
    give(invited(), "176")
    assert f"{ITEM}: weighs 176 g" in await admin.read("crowd")
    [item] = manager.snapshots.catch_up("cameras").catalogue.crowd_facts
    await admin.do(f"crowd/facts/{item}/remove", attribute="weight")
    assert "no data on weight" in chat.say(QUESTION).text
