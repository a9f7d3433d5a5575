"""An owner sees what shoppers ask, reviews it, and makes an attribute of it."""

import pytest

QUESTION, ANSWER = "does the R50 <i>overheat</i>?", "Yes, <script>in summer</script>"


@pytest.fixture
def answered(invited):
    invited().say(f"/ask {QUESTION}")
    invited().say("/task").say(ANSWER)


async def test_a_frequent_question_becomes_an_attribute(answered, admin, manager):
    page = await admin.read("questions")
    assert QUESTION in page
    assert ANSWER in page
    assert "is now an attribute" in await admin.do("questions/1/attribute", label="Stays cool")
    assert "stays_cool" in manager.snapshots.catch_up("cameras").definition.user_attributes
    assert "Asked most" not in await admin.read("questions")


async def test_answers_and_questions_can_be_removed(answered, admin):
    await admin.do("questions/1/answers/1/remove")
    assert "No answer yet" in await admin.read("questions")
    await admin.do("questions/1/remove")
    assert QUESTION not in await admin.read("questions")


async def test_a_strangers_question_waits_under_review(guest, admin):
    guest.say(f"/ask {QUESTION}")
    assert QUESTION not in await admin.read("questions")
    assert f"{QUESTION} A question about the Canon EOS R50" in await admin.read("review")
