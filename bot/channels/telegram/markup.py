"""This module writes screens as Telegram's HTML, and escapes every string that they hold."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from dialogs.core.screens import (
    Attachment,
    Block,
    CaptchaImage,
    Card,
    Chart,
    Control,
    Copyable,
    Countdown,
    Point,
    ProofOfWork,
    Scale,
    Screen,
    SmallPrint,
    Table,
    bar_text,
    scale_legend,
)
from domain.text.wording import counted

#: Roughly this many characters fit on one line of a message on a phone.
PHONE_WIDTH = 36
LONG_TABLE_ROWS = 10
ROWS_LEFT_EXPANDED = 6
SHORT_HEADING = 10
LONGEST_BAR = 16

_TONES = {"+": "✅", "~": "➖", "-": "❌", "!": "⚠️"}
_NUMERALS = "①②③④⑤⑥⑦⑧⑨⑩⑪⑫⑬⑭⑮⑯⑰⑱⑲⑳"


class Paragraph(NamedTuple):
    """A paragraph of HTML. No tag spans two lines, so it can be split between any of them."""

    lines: list[str]
    collapsed: bool = False

    @property
    def html(self) -> str:
        text = "\n".join(self.lines)
        return f"<blockquote expandable>{text}</blockquote>" if self.collapsed else text


def escape(text: str) -> str:
    return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def paragraphs(screen: Screen, pictures: Sequence[Block]) -> Iterator[Paragraph]:
    """Yields the text of a screen, without its files, its keyboard and the given pictures."""
    yield Paragraph([escape(screen.text)])
    for block in screen.blocks:
        match block:
            case Card():
                yield _card(block)
            case Table():
                yield from _table(block)
            case Scale():
                legend = scale_legend(block, screen.buttons[0]) if screen.buttons else ""
                yield _paragraph(_tagged("b", block.label), _tagged("i", legend))
            case Copyable():
                # Telegram makes a link tappable, and copies code when it is tapped.
                is_link = block.text.startswith("http")
                text = escape(block.text) if is_link else _tagged("code", block.text)
                yield _paragraph(_tagged("b", block.label), text)
            case SmallPrint():
                yield Paragraph([_tagged("i", block.text)])
            case Control():
                yield Paragraph(_control(block, screen))
            case Chart() if block not in pictures:
                yield _chart(block)
            case CaptchaImage() | Chart() | Attachment():
                pass  # It is a photo or a document of its own.
            case ProofOfWork():
                pass  # Only the Mini App can solve it, and the keyboard opens that.
    if screen.countdown:
        yield Paragraph([_deadline(screen.countdown)])
    # A button cuts a long label short, so the message says it in full, unless it names the link.
    yield Paragraph(
        [
            f"▸ {escape(button.label)}"
            for button in screen.all_buttons()
            if len(button.label) > PHONE_WIDTH
            and button.card is None
            and not (button.url and button.label.rpartition(": ")[2] in screen.text)
        ]
    )
    # An inline keyboard cannot put a hint into the input field.
    if screen.placeholder and screen.placeholder not in screen.text:
        yield Paragraph([f"✏️ {_tagged('i', screen.placeholder)}"])


def _tagged(tag: str, text: str) -> str:
    return f"<{tag}>{escape(text)}</{tag}>" if text.strip() else ""


def _paragraph(*lines: str) -> Paragraph:
    return Paragraph([line for line in lines if line])


def _deadline(countdown: Countdown) -> str:
    """Writes a deadline that the Telegram app counts down by itself.

    Counting down by editing the message would break the flood limits.
    """
    time = f'unix="{int(countdown.ends_at)}" format="r"'
    return f"⏱ Deadline: <tg-time {time}>in {counted(countdown.seconds, 'second')}</tg-time>"


def _control(control: Control, screen: Screen) -> list[str]:
    """Says in the text how a control is set, because a keyboard's rows have no headings."""
    place = screen.blocks.index(control)
    chosen = [b.label for b in screen.all_buttons() if b.card == place and b.selected]
    if not control.label or control.style != "slider":
        return [_tagged("i", control.label)]
    return [f"{_tagged('b', control.label)}: {escape(', '.join(chosen))}"]


def _chart(chart: Chart) -> Paragraph:
    """Writes a chart in characters, so that the app's own fonts show its labels."""
    lines = [_tagged("b", chart.title), escape(chart.caption)]
    for bar in chart.bars:
        lines += [escape(bar_text(bar, chart)), "█" * round(LONGEST_BAR * bar.length) or "▏"]
    return _paragraph(*lines)


def _card(card: Card) -> Paragraph:
    heading = _tagged("b", card.title), escape(card.subtitle)
    usual = _usual_basis(card.points)
    points = [_point(point, usual) for point in card.points]
    footnote = _tagged("i", f"Unless noted: {usual}") if usual else ""
    return _paragraph(*heading, escape(card.text), *points, footnote)


def _usual_basis(points: list[Point]) -> str:
    """Returns the basis that is said only once, which saves a phone several lines."""
    bases = Counter(point.basis for point in points if point.basis or point.tone != "!")
    if "" in bases:  # A claim without a basis would seem to have the usual one.
        return ""
    return next((basis for basis, times in bases.most_common(1) if times > 1), "")


def _point(point: Point, usual_basis: str) -> str:
    basis = f" <i>({escape(point.basis)})</i>" if point.basis not in ("", usual_basis) else ""
    return f"{_TONES[point.tone]} {escape(point.text)}{basis}"


def _table(table: Table) -> Iterator[Paragraph]:
    """Lists a table row by row, because columns would wrap on a phone.

    Each value is marked with its column's heading, or with a numeral if the headings are long.
    """
    marks = headings = table.header[1:]
    if len(headings) == 1:
        yield Paragraph([_tagged("b", headings[0])])
    elif any(len(heading) > SHORT_HEADING for heading in headings):
        marks = [*_NUMERALS, *headings[len(_NUMERALS) :]]
        key = zip(marks, headings, strict=False)
        yield Paragraph([f"{escape(mark)} {_tagged('b', heading)}" for mark, heading in key])
    lines = [_row(row[0], row[1:], marks if len(headings) > 1 else []) for row in table.rows if row]
    expanded = ROWS_LEFT_EXPANDED if len(lines) > LONG_TABLE_ROWS else len(lines)
    yield Paragraph(lines[:expanded])
    if lines[expanded:]:
        yield Paragraph(lines[expanded:], collapsed=True)


def _row(name: str, cells: Sequence[str], marks: Sequence[str]) -> str:
    if not marks:
        return ": ".join(filter(None, [_tagged("b", name), escape(" · ".join(cells))]))
    values = [f"{mark} {cell or '–'}" for mark, cell in zip(marks, cells, strict=False)]
    beside = "   ".join(values)
    shown = beside if len(beside) <= PHONE_WIDTH else "\n".join(values)
    return f"{_tagged('b', name)}\n{escape(shown)}".strip()
