import re

from tests.support.terminal import TerminalDriver


def test_a_terminal_plays_a_whole_match_with_no_server_running(manager, bob):
    driver = TerminalDriver(manager)
    terminal = driver.terminal
    terminal.enter("/play")
    terminal.mark_present(600)
    terminal.enter("1")
    bob.queue()

    def tap(label):
        terminal.enter(re.findall(rf"\[(\d+)\] {re.escape(label)}", driver.out.getvalue())[-1])

    assert terminal.show_pushed()
    for number in range(8):
        assert re.search(r"\d+ seconds left", driver.out.getvalue())
        question, label = bob.asked, bob.sensible
        tap(label)
        if question.reasons:
            tap("No reason")
        bob.play(label)
        assert terminal.show_pushed()
        tap("Next round" if number < 7 else "See my score")
    assert "8 of 8 rounds won" in driver.out.getvalue()
