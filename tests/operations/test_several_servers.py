"""Several servers behave as one."""

import asyncio
import signal
import time
from functools import partial

from sqlalchemy import text

from dialogs.core.events import Address
from dialogs.core.screens import Screen, write_screens
from domain.store.conversations import conversations, outbox
from domain.store.people import contributors
from tests.support.matches import Seat, first_answer, move_on
from tests.support.telegram import Person, until

MATCH_OVER = "That is the match!"


def invitation(database):
    with database.write() as connection:
        return f"/join {contributors.invite(connection, 'invited', time.time())}"


def count(database, rows):
    with database.read() as connection:
        return connection.scalar(text(f"SELECT count(*) FROM {rows}"))


def queue_notice(database, people, words):
    """Puts a message into the outbox, from a process that is neither of the servers."""
    with database.write() as connection:
        for person in people:
            address = Address("telegram", str(person.id), queued=True)
            id = conversations.person_at(connection, address)
            written = write_screens([Screen("notice", words)])
            outbox.add(connection, id, address, written, None, True, time.time())


async def wait_for_screen(visitor, words):
    deadline = time.monotonic() + 20
    while True:
        visitor.screens = (await visitor.get())["screens"]
        if words in visitor.screens[-1]["text"]:
            return
        assert time.monotonic() < deadline, [screen["text"] for screen in visitor.screens[-4:]]
        await asyncio.sleep(0.03)


async def labels_of(visitor):
    return [button["label"] for row in visitor.screens[-1]["buttons"] for button in row]


async def turns_sent_to_both_servers_happen_once_and_one_after_another(fleet):
    here = fleet.visitor(fleet.servers[0])
    [first] = await here.say("/start")
    there = fleet.visitor(fleet.servers[1], same_as=here)
    replies = await asyncio.gather(
        *(tab.send(id=f"help-{id}", text="/help") for id in range(10) for tab in (here, there))
    )
    assert replies[::2] == replies[1::2]
    numbers = sorted(screen["seq"] for reply in replies[::2] for screen in reply)
    assert numbers == list(range(first["seq"] + 1, first["seq"] + 1 + len(numbers)))
    assert [screen["seq"] for screen in (await there.get())["screens"]][1:] == numbers


async def a_stream_shows_what_happens_at_the_other_server_and_one_push(fleet, database):
    here = fleet.visitor(fleet.servers[0])
    *_, last = await here.say(invitation(database))
    async with fleet.visitor(fleet.servers[1], same_as=here).stream(last["seq"]) as stream:
        subscribed = await here.say("/subscribe")
        assert (await stream.next())["screens"] == subscribed
        assert (await stream.next())["screens"][-1]["kind"] == "task"
    await asyncio.sleep(0.5)  # Both servers hold further push rounds.
    assert count(database, "assignment WHERE pushed") == 1
    assert count(database, "turn WHERE event_id LIKE 'signal-%'") == 1


async def people_at_different_servers_play_a_whole_match(fleet, database):
    players = list(map(fleet.visitor, fleet.servers))
    for player in players:
        await player.say(invitation(database))
        await player.say("/play")
    await asyncio.gather(*(player.press("All") for player in players))
    seats = [Seat(one, partial(labels_of, one), partial(wait_for_screen, one)) for one in players]
    for number in range(1, 9):
        label = await first_answer(seats, number)
        await asyncio.gather(*(seat.answer(label) for seat in seats))
        await move_on(seats, number)
    for player in players:
        await wait_for_screen(player, MATCH_OVER)
    assert count(database, "game_result") == 2
    assert count(database, "(SELECT DISTINCT match_id FROM game_result) AS played") == 1


async def a_restore_takes_both_servers_back_to_the_backup(fleet, crowdpick):
    here = fleet.visitor(fleet.servers[0])
    await here.say("canon")
    await asyncio.to_thread(crowdpick, "backup", "saved.gz")
    await here.say("under 700")
    await here.say("/results")
    assert "Up to $700" in await here.text()
    await asyncio.to_thread(crowdpick, "restore", "saved.gz", "--replace")
    for tab in (here, fleet.visitor(fleet.servers[1], same_as=here)):
        await tab.say("/results")
        assert "Canon" in await tab.text()
        assert "Up to $700" not in await tab.text()


async def test_browsers_cannot_tell_two_servers_from_one(fleet, database, crowdpick):
    await turns_sent_to_both_servers_happen_once_and_one_after_another(fleet)
    await a_stream_shows_what_happens_at_the_other_server_and_one_push(fleet, database)
    await people_at_different_servers_play_a_whole_match(fleet, database)
    await a_restore_takes_both_servers_back_to_the_backup(fleet, crowdpick)


async def test_one_server_serves_telegram_and_another_takes_over_when_it_dies(fleet, database):
    api, people = fleet.api, [Person(fleet.api, id) for id in range(1, 17)]
    await asyncio.gather(*(person.say("/start") for person in people))
    for words in "12":
        queue_notice(database, people, words)
    await until(lambda: not count(database, "outbox"))
    assert all([m.text for m in person.messages[1:]] == ["1", "2"] for person in people)
    [leader] = [server for server in fleet.servers if server.has_been_leader]

    await leader.kill()
    queue_notice(database, people, "3")
    people[0].write("/help")
    await asyncio.gather(fleet.start(), until(lambda: len(people[0].messages) == 5))
    await until(lambda: not count(database, "outbox"))
    assert all([m.text for m in person.messages[1:4]] == ["1", "2", "3"] for person in people)
    assert all(len(person.messages) == 4 for person in people[1:])

    living = [server for server in fleet.servers if server is not leader]
    [successor] = [server for server in living if server.has_been_leader]
    successor.process.send_signal(signal.SIGTERM)
    assert await successor.ended() == 0
    await people[1].say("/help")
    assert all(server.has_been_leader for server in living)
    assert not [call for call in api.calls if call.status == 409]
