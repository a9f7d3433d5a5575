"""A shopper's public yes-or-no question can be a group's question of the day."""

import pytest

from domain.community.questions.yes_or_no import is_yes_or_no
from tests.account.people import holders
from tests.questions.people import OVERHEATING
from tests.support.telegram import Person


@pytest.fixture
def daily(group, admin, settled):
    async def ask(command="on"):
        await group.ask(admin, f"/daily@bot {command}")
        await settled()
        return group.messages[-1]

    return ask


async def test_a_tap_reaches_the_asker(invited, group, daily, member, rows, service):
    asker = invited().say(f"/ask {OVERHEATING}")
    question = await daily()
    assert OVERHEATING in question.text
    ann = await member(11)
    await group.tap(ann, "No", question)
    await group.tap(ann, "Yes", question)
    assert rows("SELECT text, stance, status FROM question_answer") == [("Yes", "yes", "public")]
    assert rows("SELECT points FROM standing WHERE points > 0") == [(1,)]
    assert "1 person said yes" in asker.say("/question 1").text
    # The news is worded as a correction if the first tap had been passed on already.
    news = asker.say("/news").text
    assert ("“Yes”" in news, "“No”" in news) == (True, False)
    assert OVERHEATING not in (await daily("next")).text


async def test_a_strangers_tap_waits_for_review(invited, group, daily, api, rows):
    invited().say(f"/ask {OVERHEATING}")
    await group.tap(Person(api, 12), "Yes", await daily())
    assert rows("SELECT status FROM question_answer") == [("waiting",)]


async def test_unreviewed_and_open_questions_stay_out_of_groups(invited, guest, daily):
    guest.say(f"/ask {OVERHEATING}")
    invited().say("/ask how loud is the shutter of the Nikon Z6 II?")
    assert "A shopper asks" not in (await daily()).text


async def test_the_question_goes_with_its_asker(invited, group, daily, member, database):
    asker = invited().say(f"/ask {OVERHEATING}")
    question = await daily()
    asker.say("/data").press("Delete my data", "Delete everything")
    assert not holders(database, OVERHEATING)
    assert await group.tap(await member(11), "Yes", question) == "That question is closed."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (OVERHEATING, True),
        ("R50: is the grip deep enough?", True),
        ("is the grip deep or shallow?", False),
        ("does anyone know how long it films?", False),
        ("is it loud? does it rattle?", False),
        ("which strap fits?", False),
    ],
)
def test_only_a_plain_question_takes_a_yes_or_no(text, expected):
    assert is_yes_or_no(text) is expected
