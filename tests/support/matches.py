"""Plays a match for two through any channel's driver."""

from tests.support.telegram import until

ROUNDS = 8


class Seat:
    """Joins a driver with its ways to read its buttons' labels and to wait for some words."""

    def __init__(self, driver, labels, sees):
        self.driver, self.labels, self.sees = driver, labels, sees

    async def answer(self, label):
        await self.driver.press(label)
        if "No reason" in await self.labels():
            await self.driver.press("Best on balance")


def in_browser(tab):
    return Seat(tab, tab.labels, lambda words: tab.current.get_by_text(words).first.wait_for())


def on_telegram(person):
    async def labels():
        return person.labels[-1]

    return Seat(person, labels, lambda words: until(lambda: words in person.messages[-1].text))


async def first_answer(seats, number):
    """Waits until both are in the round, and returns an answer for them to agree on."""
    for seat in seats:
        await seat.sees(f"Round {number} of {ROUNDS}")
    return (await seats[0].labels())[0]


async def move_on(seats, number):
    for seat in seats:
        await seat.sees("You both said")
        await seat.driver.press("Next round" if number < ROUNDS else "See my score")


async def agree(seats, rounds=ROUNDS):
    for number in range(1, rounds + 1):
        label = await first_answer(seats, number)
        for seat in seats[:: 1 if number % 2 else -1]:
            await seat.answer(label)
        await move_on(seats, number)
