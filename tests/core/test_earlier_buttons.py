"""A button works for as long as what it means is still valid."""

from dialogs.core.events import Press
from domain.durations import HOUR
from tests.support.contributors import tick


def results(chat, text="travel under 900"):
    return chat.say(text).say("/results")


def test_an_item_on_an_earlier_list_opens_from_anywhere(worked_example, chat):
    name, item, more = results(chat).results[1], chat.button("2. "), chat.button("More")
    results(chat, "wildlife under 3000").say("/start dslr").say("/help")
    assert chat.send(Press(item.id)).screen.blocks[0].title == name
    assert "earlier message" in chat.send(Press(more.id)).text


def test_a_second_tick_on_the_same_keyboard_counts(chat):
    first, second, *_ = results(chat).press("Compare").screen.all_buttons()
    for button in (first, second, second, first):
        chat.send(Press(button.id))
    ticked = [button.label for button in chat.screen.all_buttons() if button.selected]
    assert ticked == [first.label, second.label]


def test_a_late_tap_does_not_answer_the_next_task(invited):
    ann = invited().say("/task")
    first, second, *_ = ann.screen.all_buttons()
    assert "earlier message" in ann.send(Press(first.id)).send(Press(second.id)).text


def test_a_push_leaves_the_screen_above_it_working_until_the_search_goes_on(
    invited, manager, clock
):
    ann = results(invited().be_present().say("/subscribe"))
    listed, more, why = ann.screen.seq, ann.button("More"), ann.button("Why?")
    clock.advance(HOUR)
    tick(manager)
    assert [(screen.kind, screen.keeps) for screen in ann.pushed()] == [("task", listed)]
    assert ann.answer().screen.keeps == listed
    assert "4. " in ann.send(Press(more.id)).text
    assert not ann.screen.keeps
    assert "earlier message" in ann.send(Press(why.id)).text


def test_a_made_up_id_gets_the_notice(chat):
    for id in ("", "0.0", "1.99", "9" * 30 + ".0", "²", "-1.0"):
        assert "error" not in results(chat).send(Press(id)).kinds
        assert chat.screen.kind == "results"


def test_an_item_from_the_list_of_another_search_says_which_search_it_is_for(chat):
    item = results(chat).button("2. ")
    assert "present search" not in chat.say("/wishes").send(Press(item.id)).text
    results(chat, "/find wildlife under 3000")
    assert "your present search (Wildlife · Up to $3,000)" in chat.send(Press(item.id)).text
