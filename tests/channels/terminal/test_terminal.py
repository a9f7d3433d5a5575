import io
import subprocess
import sys

import pytest
from rich.console import Console

from bot.channels.terminal.channel import Terminal
from bot.channels.terminal.drawing import draw
from dialogs.core.screens import Button, Card, Point, Screen, Table
from tests.support.contributors import invitation
from tests.support.script import contributing, play
from tests.support.terminal import TerminalDriver


@pytest.fixture
def person(manager):
    return TerminalDriver(manager)


async def test_the_scripted_conversation_passes_in_the_terminal(person):
    await play(person)


async def test_the_contributors_script_passes_in_the_terminal(person, manager):
    await play(person, contributing(invitation(manager)))


def test_a_push_arrives_with_no_server_running(person):
    person.terminal.enter("/subscribe")
    assert person.terminal.show_pushed()
    assert "a few seconds for shoppers" in person.out.getvalue()


def test_the_command_reads_numbers_and_words_and_remembers_the_search(database_url):
    def session(typed):
        command = [sys.executable, "-m", "bot", "chat"]
        return subprocess.run(
            command, input=typed, capture_output=True, text=True, check=True
        ).stdout

    assert "Sport · Up to $900" in session("1\n1\n900\n/quit\n")
    assert "Last search: Sport · Up to $900" in session("")


def test_peoples_text_is_neither_markup_nor_a_control_sequence():
    name = "[bold]<3[/bold] :smile:\x1b[2J"
    blocks = [Card(name, name, name, [Point("+", name, name)]), Table([[name, name]], ["", name])]
    console = Console(file=io.StringIO(), width=200)
    console.print(draw(Screen("detail", name, blocks, [[Button(name, id="1.0")]])))
    shown = console.file.getvalue()
    assert shown.count("[bold]<3[/bold] :smile:") == 10
    assert "\x1b" not in shown


def test_what_another_terminal_of_the_same_person_does_arrives_unasked(manager, person):
    person.terminal.enter("/start")
    assert not person.terminal.show_pushed()
    Terminal(manager, Console(file=io.StringIO())).enter("/find")
    assert person.terminal.show_pushed()
    assert "What will you mostly shoot?" in person.out.getvalue()


def test_a_path_that_is_dragged_in_is_read_and_a_wrong_one_is_told(person, manager, tmp_path):
    (tmp_path / "my teas.csv").write_text("name,price\nAssam,4\n")
    for line in (f"/join {invitation(manager)}", "/new", "~nobody-here/teas.csv"):
        person.terminal.enter(line)
    assert "That file cannot be used" in person.out.getvalue()
    person.terminal.enter(r"my\ teas.csv")
    assert "I am working on my teas.csv" in person.out.getvalue()


async def test_a_download_is_saved_in_the_working_folder(manager, tmp_path):
    person = TerminalDriver(manager)
    await person.say("birds in the marsh")
    await person.say("/data")
    await person.press("Download my data")
    assert "Saved as" in await person.text()
    assert "birds in the marsh" in (tmp_path / "my-data.json").read_text("utf-8")
