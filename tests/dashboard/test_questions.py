"""An owner sees what shoppers ask, reviews it, and makes an attribute of it."""

from tests.dashboard.client import MARKUP

QUESTION = "does the R50 <i>overheat</i>?"


async def test_a_frequent_question_becomes_an_attribute(sample_ids, admin, manager):
    assert MARKUP in await admin.read("questions")
    path = "questions/{question}/attribute".format(**sample_ids)
    assert "is now an attribute" in await admin.do(path, label="Stays cool")
    assert "stays_cool" in manager.snapshots.catch_up("cameras").definition.user_attributes
    assert "Asked most" not in await admin.read("questions")


async def test_answers_and_questions_can_be_removed(sample_ids, admin):
    await admin.do("questions/{question}/answers/{answer}/remove".format(**sample_ids))
    assert "No answer yet" in await admin.read("questions")
    await admin.do("questions/{question}/remove".format(**sample_ids))
    assert MARKUP not in await admin.read("questions")


async def test_a_strangers_question_waits_under_review(guest, admin):
    guest.say(f"/ask {QUESTION}")
    assert QUESTION not in await admin.read("questions")
    assert f"{QUESTION} A question about the Canon EOS R50" in await admin.read("review")
