"""An edited message is a correction."""

from dialogs.core.edits import MESSAGES_REMEMBERED
from dialogs.core.events import Text
from tests.support.contributors import exported


def write(chat, message, text):
    return chat.send(Text(text, message))


def edit(chat, message, text):
    return chat.send(Text(text, message, is_edit=True))


def test_the_last_message_is_taken_back_before_its_new_text_is_read(chat):
    write(chat, 1, "under 900")
    write(chat, 2, "for wildlife")
    for use in ("travel", "portraits"):
        edit(chat, 2, f"for {use}")
    assert chat.screen.text.startswith("Up to $900 · Portrait")
    assert "Wildlife" not in chat.press("Back").screen.text


def test_a_first_message_and_a_command_are_corrected_too(chat):
    assert "Wildlife" not in edit(write(chat, 1, "wildlife"), 1, "travel").screen.text
    assert edit(write(chat, 2, "/fnd macro"), 2, "/find macro").screen.text.startswith("Macro")


def test_an_edit_that_changes_nothing_is_silent(chat):
    write(chat, 1, "travel")
    assert edit(chat, 1, "travel").screens == []
    for message in range(2, 2 + MESSAGES_REMEMBERED):
        write(chat, message, "/help")
    assert edit(chat, 1, "travel").screens == []


def test_an_edit_further_up_keeps_what_came_after_it(chat):
    write(chat, 1, "travel under 900")
    write(chat, 2, "no Sony")
    text = edit(chat, 1, "travel under 1200").screen.text
    assert ("$1,200" in text, "$900" in text, "Sony" in text) == (True, False, True)


def test_an_edit_never_answers_the_next_question(invited, manager):
    ann = invited().say("/review Canon EOS R8")
    write(ann, 1, "75")
    assert "acted on that message already" in edit(ann, 1, "50").text
    assert [vote.score for vote in exported(manager)] == [0.75]


def test_a_slip_that_was_not_understood_can_be_mended_in_any_dialog(invited, manager):
    ann = invited().say("/review Canon EOS R8")
    edit(write(ann, 1, "7t5"), 1, "75")
    assert [vote.score for vote in exported(manager)] == [0.75]


def test_an_edit_further_up_withdraws_what_it_no_longer_says(chat):
    write(chat, 1, "/find wildlife under 900, I have a Canon 80D")
    write(chat, 2, "under 700")
    write(chat, 3, "no Sony")
    for use in ("Travel", "Portrait"):
        wishes = edit(chat, 1, f"/find {use} under 900").screen.text.splitlines()[0]
        assert set(wishes.split(" · ")) == {use, "Up to $700", "Not Sony"}


def test_an_edit_further_up_brings_back_what_the_message_overruled(chat):
    for message, text in enumerate(("travel under 900", "under 500", "no Sony"), 1):
        write(chat, message, text)
    assert "Up to $900" in edit(chat, 2, "never mind").screen.text
