from dialogs.core import long_messages
from domain.language.reading import Doubt, Reading
from domain.search.wishes import Wish
from domain.store.shop import misses


def wishes_of(chat):
    return chat.screen.text.partition("\n")[0].split(" · ")


def test_each_wish_in_a_message_is_shown_and_can_be_undone_with_one_tap(chat):
    chat.say("wildlife, not sony, about £600")
    assert wishes_of(chat) == ["Wildlife", "Not Sony", "Up to £600 ($762)"]
    assert wishes_of(chat.press("✕ Not Sony")) == ["Wildlife", "Up to £600 ($762)"]
    assert [label for label in chat.labels if "✕" in label] == ["✕ Wildlife", "✕ Up to £600"]
    assert not any("✕" in label for label in chat.say("/results").labels)


def test_undoing_a_correction_brings_back_what_it_overruled(chat):
    chat.say("travel under 1200").say("/results").say("actually 900")
    assert wishes_of(chat.press("✕ Up to $900")) == ["Travel", "Up to $1,200"]


def test_an_ambiguous_part_is_asked_about(chat, monkeypatch):
    options = (Wish("megapixels", ">=", 24.0),), (Wish("fps", ">=", 24.0),)
    reading = Reading((Wish("application", "=", "sport"),), doubts=(Doubt("24", options),))
    monkeypatch.setattr(long_messages, "read", lambda *_, **__: reading)
    assert "What do you mean by “24”?" in chat.say("sport, 24").text
    assert wishes_of(chat.press("Burst")) == ["Sport", "Burst at least 24 frames a second"]


def test_the_owner_learns_what_was_not_understood_and_what_nothing_satisfies(chat, database):
    chat.say("Qwrtz").say("medium format under 300").say("/results").say("/help")
    with database.read() as connection:
        found = [
            misses.commonest(connection, 1, kind, 9) for kind in ("not_understood", "unsatisfied")
        ]
    assert [[miss.text for miss in some] for some in found] == [
        ["qwrtz"],
        ["Medium format · Up to $300"],
    ]


def test_what_was_said_not_to_matter_is_not_asked(chat):
    chat.say("weddings, money is no object")
    while chat.screen.kind == "question":
        assert "budget" not in chat.screen.text
        chat.say("skip")


def test_older_used_items_are_offered_from_further_above_the_budget(chat):
    assert chat.say("used full frame under 1000").say("/results").results
