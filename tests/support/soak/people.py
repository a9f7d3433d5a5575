"""What simulated people do. Each goes by the labels on the screen, so on either channel."""

import asyncio
from itertools import takewhile

from tests.support.soak.clients import LOOK_SECONDS, Browser, Telegram

WISHES = [
    "kids' football indoors, first real camera, about 900, not sony",
    "travel, light, under 1200",
    "wildlife, weather sealed",
    "full frame under 500",
    "nikon z8",
    "/find",
]
#: The buttons below a task's answers begin with one of these.
NO_ANSWERS = ("I have ", "I don't know", "Say why", "Report")


async def shop(client: Browser | Telegram, closing: asyncio.Event, pause: float) -> None:
    while not closing.is_set():
        labels = [label for label in client.view.buttons if label != "Play a game"]
        if labels and client.random.random() < 0.75:
            await client.press(client.random.choice(labels))
        else:
            await client.say(client.random.choice(WISHES))
        await asyncio.sleep(pause)


async def contribute(client: Browser | Telegram, closing: asyncio.Event, pause: float) -> None:
    while not closing.is_set():
        if "Stop" in client.view.buttons:
            answers = takewhile(lambda label: not label.startswith(NO_ANSWERS), client.view.buttons)
            await client.press(client.random.choice(list(answers) or ["Skip"]))
        else:
            await client.say("/task")
        await asyncio.sleep(pause)


async def play(client: Browser | Telegram, closing: asyncio.Event, pause: float) -> None:
    """At closing time a player leaves by the button, and so is told their score."""
    while True:
        await client.look()
        labels = list(client.view.buttons)
        way_out = [label for label in labels if label in ("Leave", "Cancel")]
        onward = [label for label in labels if label.startswith(("Next", "See my", "Play with"))]
        topics = [label for label in labels if label.startswith("All ")]
        if closing.is_set() and not (way_out or onward):
            return
        if closing.is_set():
            await client.press((way_out or onward)[0])
        elif "Pass" in labels:
            # Alphabetical order is something that two strangers can agree on.
            answers = sorted(labels[: labels.index("Pass")])
            await client.press(answers[client.random.random() < 0.15])
        elif "No reason" in labels:
            await client.press(client.random.choice(labels[: labels.index("No reason") + 1]))
        elif onward or topics:
            await client.press((onward or topics)[0])
        elif way_out:
            await asyncio.sleep(LOOK_SECONDS)
        else:
            await client.say("/play")
        await asyncio.sleep(pause)
