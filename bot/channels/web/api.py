"""This is the HTTP API, which openapi.yaml describes."""

import asyncio
import re

import msgspec
from aiohttp import web

from bot.byte_quotas import STORED_FILES, STORED_TURNS, Sender
from bot.channels.web import files, limits, visitors
from bot.channels.web.history_pages import EXCHANGES_A_PAGE, HistoryPage, read_page
from bot.channels.web.origins import Origins
from bot.channels.web.parsing import announced_file, read_file, read_message, read_seq
from bot.channels.web.presence import Presence
from bot.channels.web.refusals import Refusal, malformed
from bot.channels.web.serialization import Json, exchange_json, reply_json, screens_json
from bot.channels.web.streams import MOST_HISTORY_BYTES_SENT, Streams
from bot.images import pictures
from bot.rates import UPLOADS
from bot.search_json import no_search_json, search_json
from bot.service import Service
from dialogs.core.events import Address, Event, Press, Reply, Text, Upload
from dialogs.core.screens import CaptchaImage, Screen, read_screens
from dialogs.core.turn import LEAVING_COMMANDS
from dialogs.shop.current_search import CurrentSearch, current_search
from domain.advice.ranking.ranking import Ranking
from domain.advice.ranking.shortlist import Shortlist
from domain.community.trust.networks import network_bucket
from domain.store.conversations.conversations import Exchange
from scheduler.runtime.rate_limits import Rate

_KEY = re.compile(r"[A-Za-z0-9_-]{0,40}")


class ChatApi:
    """This handles the API's routes. Each request is checked for its origin and its rate."""

    def __init__(
        self,
        service: Service,
        presence: Presence,
        streams: Streams,
        origins: Origins,
        known: visitors.Visitors,
        visitor_limits: limits.VisitorLimits,
    ) -> None:
        self._turns = service.turns
        self._quotas = service.quotas
        self._manager = service.turns.manager
        self._presence = presence
        self._authenticators = service.authenticators
        self._streams = streams
        self._downloads = service.downloads
        self._clicks = service.clicks
        self._visitors = known
        self._origins = origins
        self._limits = visitor_limits

    def routes(self) -> list[web.RouteDef]:
        return [
            web.post("/api/chat", self.take_turn),
            web.get("/api/chat", self.recent_screens),
            web.get("/api/search", self.search),
            web.post("/api/upload", self.upload),
            web.post("/api/clicks/{seq}/{item}", self.click),
            web.get("/api/history", self.history),
            web.get("/api/stream", self.stream, allow_head=False),
            web.get("/api/pictures/{seq}/{place}", self.picture),
            web.get("/api/files/{seq}/{place}", self.file, allow_head=False),
        ]

    async def take_turn(self, request: web.Request) -> web.Response:
        self._origins.refuse_foreign(request)
        network = self._origins.network(request)
        if address := self._signed_in(request):
            sender = self._admit_turn(address, network)
            reply = await self._take(
                self._event(request, address, *await read_message(request)), sender
            )
            return _json(reply_json(reply))
        sent_token = visitors.token_in(request)
        if not sent_token:
            self._turns.overload.check_new_visitor()
        token = sent_token or visitors.new_token()
        address = visitors.address_of(token)
        sender = self._admit_turn(address, network)
        event = self._event(request, address, *await read_message(request))
        if not (sent_token and self._visitors.knows(address)):
            self._turns.overload.check_new_visitor()
            self._limits.spend(limits.NEW_VISITORS, network)
        # A chat that was unlinked is still cached as known, and becomes a new person too.
        event = event._replace(network=network_bucket(network))
        reply = await self._take(event, sender)
        self._visitors.remember(address)
        self._presence.renew(address)
        response = _json(reply_json(reply))
        if not sent_token:
            visitors.set_cookie(response, token, self._origins.is_https(request))
        return response

    async def upload(self, request: web.Request) -> web.Response:
        address = self._visitor(request, UPLOADS)
        if address is None:
            raise Refusal(401, "unknown_visitor", "Send a message first.")
        network, file = self._origins.network(request), announced_file(request)
        sender = self._admit_turn(address, network)
        if not self._manager.expects_files(address):
            # The dialog says why it takes no file, and needs none of its bytes for that.
            reply = await self._take(
                self._event(request, address, file.id, Upload(file.name, b"")), sender
            )
            return _json(reply_json(reply))
        self._limits.check_bytes(STORED_FILES, sender)
        with self._limits.upload(address.key, network, file.most_bytes):
            upload = Upload(file.name, await read_file(request, file))
            reply = await self._take(self._event(request, address, file.id, upload), sender)
        self._limits.spend_bytes(STORED_FILES, sender, len(upload.data))
        return _json(reply_json(reply))

    async def recent_screens(self, request: web.Request) -> web.Response:
        page = self._page(request, self._visitor(request, limits.READS))
        return _json({"screens": screens_json(_screens(page.exchanges)), **_earlier(page)})

    async def search(self, request: web.Request) -> web.Response:
        address = self._visitor(request, limits.READS)
        found = await self._turns.inspect(address, current_search) if address else None
        return _json(await asyncio.to_thread(_search_json, found) if found else no_search_json())

    async def history(self, request: web.Request) -> web.Response:
        address = self._visitor(request, limits.READS)
        # This is read first, so a deletion in between shows as a change the next time.
        starts_after = self._manager.starts_after(address) if address else None
        page = self._page(request, address)
        response = _json(
            {
                "exchanges": [exchange_json(exchange) for exchange in page.exchanges],
                **_earlier(page),
                "starts_after": starts_after,
                "now": self._manager.clock(),
                "commands": {
                    name: line
                    for name, line in self._manager.commands.items()
                    if not (name in LEAVING_COMMANDS and _embedded_in(request))
                },
            }
        )
        if token := visitors.cookie_in(request):  # Each visit renews the cookie.
            visitors.set_cookie(response, token, self._origins.is_https(request))
        return response

    async def stream(self, request: web.Request) -> web.StreamResponse:
        after = read_seq(request.headers.get("Last-Event-ID") or request.query.get("after", "0"))
        address = self._visitor(request, limits.READS)
        if address is None or address.channel != visitors.CHANNEL:
            raise Refusal(401, "unknown_visitor", "Send a message first.")
        network = self._origins.network(request)
        with self._limits.stream(address.key, network):
            sender = limits.sender(address.key, network)
            return await self._streams.serve(request, address, after, sender)

    async def picture(self, request: web.Request) -> web.Response:
        seq, place = read_seq(request.match_info["seq"]), read_seq(request.match_info["place"])
        address = self._visitor(request, limits.PICTURES)
        if address is None:
            raise web.HTTPNotFound
        # All pictures wait for one thread, so these two limits also bound its queue.
        self._limits.spend(limits.PICTURES_OF_NETWORK, self._origins.network(request))
        self._limits.spend(limits.PICTURES_IN_ALL, limits.EVERYONE)
        for screen in _screens(self._latest(address, seq - 1)):
            block = screen.blocks[place] if place < len(screen.blocks) else None
            if screen.seq == seq and isinstance(block, CaptchaImage):
                png = await pictures.draw_in_thread(block)
                return web.Response(body=png, content_type="image/png")
        raise web.HTTPNotFound

    async def file(self, request: web.Request) -> web.StreamResponse:
        seq, place = read_seq(request.match_info["seq"]), read_seq(request.match_info["place"])
        address = self._visitor(request, limits.READS)
        if address is None:
            raise web.HTTPNotFound
        block = await asyncio.to_thread(files.find, self._manager.database, address, seq, place)
        network = self._origins.network(request)
        return await files.send(request, self._downloads, address, network, block)

    async def click(self, request: web.Request) -> web.Response:
        """Counts a click on a link that this visitor was shown."""
        seq, item = read_seq(request.match_info["seq"]), read_seq(request.match_info["item"])
        if address := self._visitor(request, limits.READS):
            screens = _screens(self._latest(address, seq - 1))
            buttons = (one for screen in screens for one in screen.all_buttons())
            if any(button.url and button.item == item for button in buttons):
                await self._clicks.count(item, address.key, self._origins.network(request))
                return web.Response(status=204)
        raise web.HTTPNotFound

    def _admit_turn(self, address: Address, network: str) -> Sender:
        """Counts a turn before its body is read, so that one that is then refused counts too."""
        sender = limits.sender(address.key, network)
        self._limits.spend(limits.TURNS, address.key)
        self._limits.check_bytes(STORED_TURNS, sender)
        return sender

    def _event(
        self, request: web.Request, address: Address, id: str, body: Text | Press | Upload
    ) -> Event:
        """Adds the address to the event's id, since two linked browsers may use the same ids."""
        id, site = f"{id}:{address.key[:8]}", f"{self._origins.own(request)}/"
        zone = request.headers.get("Time-Zone", "")
        return Event(address, id, body, embedded_in=_embedded_in(request), site=site, zone=zone)

    async def _take(self, event: Event, sender: Sender) -> Reply:
        self._quotas.note_sender(sender)
        return await self._turns.take(event)

    def _visitor(self, request: web.Request, rate: Rate) -> Address | None:
        """Returns the sender's address and charges `rate`, or None if they never sent a message."""
        self._origins.refuse_foreign(request)
        token = visitors.token_in(request)
        address = self._signed_in(request) or (visitors.address_of(token) if token else None)
        if not (address and self._visitors.knows(address)):
            return None
        self._limits.spend(rate, address.key)
        return address

    def _signed_in(self, request: web.Request) -> Address | None:
        """Returns the sender's address in another channel, if that channel vouches for them."""
        scheme, _, credentials = request.headers.get("Authorization", "").partition(" ")
        if scheme.lower() not in self._authenticators:
            return None
        address = self._authenticators[scheme.lower()](credentials)
        if address is None or not self._visitors.knows(address):
            raise Refusal(401, "bad_sign_in", "Please open this again from your chat.")
        return address

    def _page(self, request: web.Request, address: Address | None) -> HistoryPage:
        after = read_seq(request.query.get("after", "0"))
        before = read_seq(request.query["before"]) if "before" in request.query else None
        if address is None:
            return HistoryPage([])
        if address.channel == visitors.CHANNEL:
            self._presence.renew(address)
        return read_page(self._manager, address, after, before)

    def _latest(self, address: Address, after: int) -> list[Exchange]:
        return self._manager.history(address, after, EXCHANGES_A_PAGE, MOST_HISTORY_BYTES_SENT)


def _embedded_in(request: web.Request) -> str:
    """Returns the key of the recommender that the page is confined to, if it is embedded."""
    key = request.headers.get("Crowdpick-Embedded", "")
    if not _KEY.fullmatch(key):
        raise malformed("Crowdpick-Embedded must be the key of an advisor.")
    return key


def _screens(exchanges: list[Exchange]) -> list[Screen]:
    return [screen for exchange in exchanges for screen in read_screens(exchange.screens)]


def _earlier(page: HistoryPage) -> Json:
    return {} if page.earlier is None else {"earlier": page.earlier}


def _search_json(found: CurrentSearch) -> Json:
    return search_json(Ranking(Shortlist(found.snapshot, found.search)), ignored=found.ignored)


def _json(content: Json) -> web.Response:
    return web.Response(body=msgspec.json.encode(content), content_type="application/json")
