"""These helpers link and delete people through the chat, and search what is stored."""

import re

from sqlalchemy import select, text

from domain.store.conversations import conversations
from domain.store.db import tables
from scheduler.jobs.deleting import take_step
from tests.games.playing import deliver

#: Such a code looks random, so it may have any short word in it.
SHARE_CODE = r"start=[sr]-[\w-]+"


def person_of(chat):
    with chat.manager.database.read() as connection:
        return conversations.person_at(connection, chat.address)


def link(giver, taker):
    """Links the chats, which leaves the taker's person."""
    code = giver.say("/data").press("Link another chat").screens[0].text.split()[-1]
    assert "Linked." in taker.say(f"/link {code}").press("Yes, link them").text
    giver.person = taker.person = person_of(taker)
    return taker


def delete(chat):
    chat.say("/data").press("Delete my data", "Delete everything")
    while take_step(chat.manager.database):
        pass
    deliver(chat.manager)


def rows(chat, query):
    with chat.manager.database.read() as connection:
        return [tuple(row) for row in connection.execute(text(query))]


def stored_bytes(database):
    """Returns every row of every table as its table, its person if it has one, and its bytes."""
    with database.read() as connection:
        return [
            (table.name, row.get("person_id"), b"|".join(map(_as_bytes, row.values())).lower())
            for table in tables.metadata.sorted_tables
            for row in connection.execute(select(table)).mappings()
        ]


def holders(database, words):
    """Returns the table and the person of each row that has the words, in any letter case."""
    sought = words.lower().encode()
    found = stored_bytes(database)
    return {
        (table, who)
        for table, who, data in found
        if sought in re.sub(SHARE_CODE.encode(), b"", data)
    }


def history_of(chat):
    exchanges = chat.manager.history(chat.address, most=1_000)
    text = "\n".join(f"{exchange.said}\n{exchange.screens}" for exchange in exchanges)
    return re.sub(SHARE_CODE, "", text)


def post(chat, words):
    return chat.say("/forum").press("New request").say(words)


def suggest(chat, name):
    return fill_in(chat, name).press("Send it")


def fill_in(chat, name):
    chat.say(f"/add {name}")
    while "Send it" not in chat.labels:
        chat.press("No, it is new" if "No, it is new" in chat.labels else "I don't know")
    return chat


def _as_bytes(cell):
    return cell if isinstance(cell, bytes) else str(cell).encode()
