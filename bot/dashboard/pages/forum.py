"""The forum's requests, with the owner's decisions and the removal of abuse."""

from functools import partial

from bot.dashboard.desk import Desk, Done, Page, found
from domain.errors import InputError
from domain.store import forum, moderation
from domain.store.moderation import Post

STATUSES: tuple[forum.Status, ...] = ("open", "accepted", "declined")
LONGEST_REPLY = 500


def requests(desk: Desk) -> Page:
    fetch = partial(forum.requests, desk.connection, desk.listing.id, desk.person)
    return Page("forum", {"requests": desk.paged(fetch)})


def thread(desk: Desk) -> Page:
    opening = _opening(desk)
    [request] = forum.requests(desk.connection, desk.listing.id, desk.person, only=opening.id)
    replies = desk.paged(partial(moderation.replies, desk.connection, opening.id))
    values = {"opening": opening, "request": request, "replies": replies, "longest": LONGEST_REPLY}
    return Page("thread", values)


def decide(desk: Desk) -> Done:
    status = desk.option("status", STATUSES)
    forum.decide(desk.connection, desk.listing.id, _opening(desk).id, status)
    how = " To add what it asks for, change the definition in the chat."
    return Done(f"The request is {status}.{how if status == 'accepted' else ''}")


def reply(desk: Desk) -> Done:
    request, text = _opening(desk).id, " ".join(desk.text("text").split())
    if not 0 < len(text) <= LONGEST_REPLY:
        raise InputError(f"A reply has 1 to {LONGEST_REPLY} characters.")
    forum.reply(desk.connection, request, desk.person, text, desk.now)
    return Done("Your reply is posted.")


def remove(desk: Desk) -> Done:
    forum.remove(desk.connection, desk.listing.id, _opening(desk).id)
    return Done("The request and its replies are removed.", then="forum")


def remove_reply(desk: Desk) -> Done:
    found(moderation.remove_reply(desk.connection, _opening(desk).id, desk.id("reply")))
    return Done("The reply is removed.")


def _opening(desk: Desk) -> Post:
    return found(moderation.opening_post(desk.connection, desk.listing.id, desk.id("request")))
