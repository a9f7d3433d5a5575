"""Whom a browser stands for, what they may manage, and whether a form is their own."""

import hashlib
import hmac
from typing import NamedTuple

from aiohttp import web

from bot.web import visitors
from domain.store import contributors, conversations, ownership, recommenders, sessions
from domain.store.database import Database
from domain.store.recommenders import Listing

SESSION_COOKIE = "crowdpick_dashboard"


class Pass(NamedTuple):
    person: int
    is_admin: bool
    listings: dict[str, Listing]
    #: The cookie that it rests on.
    secret: str
    is_by_chat: bool

    @property
    def form_token(self) -> str:
        """Another site can make the browser send the cookie, but cannot read this from a page."""
        return hmac.new(self.secret.encode(errors="replace"), b"form", hashlib.sha256).hexdigest()

    def signed(self, token: str) -> bool:
        return hmac.compare_digest(token.encode(errors="replace"), self.form_token.encode())


def passes(database: Database, request: web.Request, now: float) -> list[Pass]:
    """That of the browser's session, and that of its chat, where they open anything."""
    session, chat = request.cookies.get(SESSION_COOKIE), visitors.cookie_in(request)
    found = []
    with database.read() as connection:
        holders = [
            (session and sessions.holder(connection, session, now), session, False),
            (chat and conversations.person_at(connection, visitors.address_of(chat)), chat, True),
        ]
        for person, secret, is_by_chat in holders:
            if isinstance(person, int) and secret:
                role = contributors.role_of(connection, person)
                every = recommenders.listings(connection).items()
                own = {key: one for key, one in every if ownership.may_manage(one, person, role)}
                if own:
                    found.append(Pass(person, role == "admin", own, secret, is_by_chat))
    return found
