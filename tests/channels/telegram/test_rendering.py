"""Any screen becomes messages that Telegram takes."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.channels.telegram.messages import compose
from dialogs.core.screens import (
    Bar,
    Button,
    CaptchaImage,
    Card,
    Chart,
    Copyable,
    Point,
    Scale,
    Screen,
    SmallPrint,
    Table,
)
from tests.support.bot_api import rules


def seen(message):
    """The message's text, if the Bot API's rules allow it and its keyboard."""
    field = "caption" if message.drawing else "text"
    rules.keyboard({"inline_keyboard": message.keyboard})
    return rules.shown_text({field: message.html, "parse_mode": "HTML"}, field)


def only(*blocks, text="", buttons=()):
    [message] = compose([Screen("explanation", text, list(blocks), list(buttons))])
    return message


def test_notices_join_the_screen_that_follows():
    [message] = compose([Screen("notice", "Saved."), Screen("explanation", "", [Card("One")])])
    assert seen(message) == "Saved.\n\nOne"


def test_a_name_like_markup_is_shown_as_written_in_every_place():
    name = "<3 &amp; <b>"
    blocks = [
        Card(name, name, name, [Point("+", name, name)]),
        Table([[name, name, name]], ["", name, name]),
        Table([[name, name]]),
        Scale(name, [name]),
        SmallPrint(name),
        CaptchaImage(name, "ABC", 1),
    ]
    message = only(*blocks, text=name, buttons=[[Button(name, id="1.0")]])
    assert seen(message).count(name) == 20
    assert message.keyboard[0][0]["text"] == name


def test_buttons_show_hints_selection_styles_and_links():
    row = [
        Button("Travel", id="1.0", hint="12", selected=True),
        Button("Done", id="1.1", role="continue"),
        Button("Shop", url="https://example.org/1"),
        Button("Odd", url="javascript:alert(1)"),
    ]
    assert only(buttons=[row]).keyboard == [
        [
            {"text": "✓ Travel · 12", "callback_data": "1.0", "style": "success"},
            {"text": "Done", "callback_data": "1.1", "style": "primary"},
            {"text": "Shop", "url": "https://example.org/1"},
        ]
    ]


def test_a_label_too_long_for_a_button_is_spelt_out_and_keeps_its_hint():
    label = "Raise the budget to $4,499 and treat Beginner as nice to have, not as a must"
    message = only(buttons=[[Button(label, id="1.0", hint="2 left")]])
    assert label in seen(message)
    assert message.keyboard[0][0]["text"].endswith("… · 2 left")


def test_a_scale_has_a_legend_and_a_wide_one_wraps_evenly():
    steps = [Button(str(step), id=f"1.{step}") for step in range(11)]
    message = only(Scale("How good?", ["Useless", "Superb"]), buttons=[steps])
    assert seen(message) == "How good?\n0: useless … 10: superb"
    assert [len(row) for row in message.keyboard] == [6, 5]


def test_too_many_buttons_keep_the_way_out():
    rows = [[Button(str(n), id=f"1.{n}")] for n in range(150)] + [[Button("Back", id="1.150")]]
    keyboard = only(buttons=rows).keyboard
    assert (len(keyboard), keyboard[-1][0]["text"]) == (100, "Back")


def test_a_table_is_read_downwards_at_phone_width():
    rows = [["Price", "$9", "$12"], ["Roast", "Light, with stone fruit", "Dark, with cocoa"]]
    assert seen(only(Table(rows, ["", "Morning Blend", "Evening Blend"]))).splitlines() == [
        "① Morning Blend",
        "② Evening Blend",
        "",
        "Price",
        "① $9   ② $12",
        "Roast",
        "① Light, with stone fruit",
        "② Dark, with cocoa",
    ]


@pytest.mark.parametrize(("rows", "is_folded"), [(10, False), (11, True)])
def test_a_long_table_folds_into_an_expandable_quote(rows, is_folded):
    message = only(Table([[f"Row {n}", "yes"] for n in range(rows)]))
    assert ("<blockquote expandable>" in message.html) == is_folded
    assert seen(message).count("yes") == rows


def test_only_a_cards_picture_is_previewed():
    assert only(Card("One", picture="https://example.org/1.png")).preview.endswith("1.png")
    assert only(text="See https://example.org").preview is None


@pytest.mark.parametrize(
    ("text", "messages"),
    [("&" * 4096, 1), ("&" * 4097, 2), ("😀" * 2048, 1), ("x" + "😀" * 2048, 2)],
    ids=["at the limit", "over it", "emoji at the limit", "an emoji across it"],
)
def test_length_is_counted_in_utf16_after_parsing(text, messages):
    parts = [seen(message) for message in compose([Screen("notice", text)])]
    assert (len(parts), "".join(parts)) == (messages, text)


def test_a_long_reply_breaks_between_words_with_the_buttons_last():
    screen = Screen("explanation", "word " * 2000, buttons=[[Button("Back", id="1.0")]])
    messages = compose([screen])
    assert [word for message in messages for word in seen(message).split()] == ["word"] * 2000
    assert [bool(message.keyboard) for message in messages] == [False, False, True]


def test_text_too_long_for_a_caption_goes_before_the_photo():
    text, photo = compose([Screen("captcha", "x" * 1100, [CaptchaImage("Letters", "ABC", 1)])])
    assert (seen(text), seen(photo)) == ("x" * 1100, "Letters")


words = st.builds(
    lambda text, times: text * times,
    st.text("a<>&;/b \n😀é", max_size=8),
    st.sampled_from([1, 1, 40, 900]),
)
cells = st.lists(words, max_size=4)
blocks = st.one_of(
    st.builds(Card, words, words, words, st.lists(st.builds(Point, st.just("!"), words, words))),
    st.builds(lambda row, times, top: Table([row] * times, top), cells, st.integers(0, 120), cells),
    st.builds(SmallPrint, words),
    st.builds(CaptchaImage, words, st.just("ABC"), st.just(1)),
)
rows = st.lists(st.builds(Button, words, hint=words, id=words), max_size=12)


@settings(max_examples=60)
@given(words, st.lists(blocks, max_size=3), st.lists(rows, max_size=3))
def test_every_screen_is_within_every_limit(text, blocks, buttons):
    for message in compose([Screen("explanation", text, blocks, buttons)]):
        seen(message)
        seen(message.plain())


@pytest.mark.parametrize("label", ["微单相机", "미러리스", "ミラーレス", "กล้อง", "كاميرا", "कैमरा"])
def test_a_chart_with_letters_that_the_font_lacks_is_written_out(label):
    message = only(Chart("Body", "Most are these.", [Bar(label, 0.5, "3 cameras")]))
    assert message.drawing is None
    assert seen(message).endswith(f"{label}: 3 cameras\n████████")


@pytest.mark.parametrize("label", ["€500–€900", "Беззеркальная", "Φωτογραφική", "Máy ảnh ≥ 2×"])
def test_other_charts_are_pictures(label):
    assert only(Chart("Body", "Most are these.", [Bar(label, 0.5, "3 cameras")])).drawing


def test_a_code_or_a_link_has_a_button_that_copies_it_if_telegram_allows_its_length():
    link = "https://example.org/?start=houseplants"
    blocks = Copyable("Send", "/claim AB12"), Copyable("Link", link), Copyable("Page", "x" * 257)
    assert only(*blocks).keyboard == [
        [{"text": "Copy /claim AB12", "copy_text": {"text": "/claim AB12"}}],
        [{"text": "Copy: Link", "copy_text": {"text": link}}],
    ]


def test_a_basis_that_several_points_share_is_said_once():
    points = [Point("+", "Light", "from specs"), Point("+", "Fast", "from specs")]
    points += [Point("-", "Fiddly", "9 votes"), Point("!", "Sold out")]
    assert seen(only(Card(points=points))).splitlines() == [
        "✅ Light",
        "✅ Fast",
        "❌ Fiddly (9 votes)",
        "⚠️ Sold out",
        "Unless noted: from specs",
    ]
