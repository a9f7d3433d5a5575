"""A strict Bot API on loopback, which records every call and can be told to fail."""

import asyncio
import inspect
import json
import time
from dataclasses import dataclass

from aiohttp import web

from tests.support.bot_api import rules
from tests.support.bot_api.chats import Chats
from tests.support.bot_api.feed import Feed
from tests.support.bot_api.groups import BOT
from tests.support.bot_api.inline import InlineAnswers
from tests.support.bot_api.profile import BotProfile
from tests.support.bot_api.rules import Refusal, require

TOKEN = "123456:loopback-only-NotARealToken"
SHOWING = ("sendMessage", "sendPhoto", "editMessageText", "editMessageMedia")
_JSON_FIELDS = {"chat_id", "message_id", "offset", "limit", "timeout", "allowed_updates", "media"}
_JSON_FIELDS |= {"reply_markup", "link_preview_options", "commands", "drop_pending_updates"}
_JSON_FIELDS |= {"message_thread_id", "disable_notification", "scope", "menu_button"}
_JSON_FIELDS |= {"reply_parameters", "results", "button", "show_alert", "is_personal"}


@dataclass
class Call:
    method: str
    parameters: dict
    at: float
    #: None until it has been answered.
    status: int | None = None

    @property
    def chat(self):
        return self.parameters.get("chat_id")


@dataclass
class Fault:
    """What happens to the next `times` calls of a method, in one chat or in any."""

    method: str
    chat: int | None = None
    times: float = 1
    refusal: Refusal | None = None
    #: The call waits for this before it has any effect.
    until: asyncio.Event | None = None
    #: The call has its effect, and then the connection is "dropped", or the answer is
    #: "withheld" or "replaced".
    answer: str | None = None
    #: A gateway answers with a page of this status, in place of the call or of its lost answer.
    page: int | None = None


class BotApi:
    def __init__(self):
        self.chats = Chats()
        self.feed = Feed()
        self.calls = []
        self.faults = []
        self.profile = BotProfile(self.chats)
        #: The texts with which callback queries were answered.
        self.toasts = []
        #: What people have uploaded, by file id.
        self.files = {}
        #: A self-hosted server keeps the files in this folder, and serves none of them.
        self.folder = None
        #: Callback queries that have not been answered.
        self.queries = set()
        self.inline = InlineAnswers()
        #: These settings are made with BotFather.
        self.me = BOT | {"can_join_groups": True, "supports_inline_queries": True}
        self.me["can_read_all_group_messages"] = False
        self._methods = {
            "getMe": lambda _: self.me,
            "getChatAdministrators": self.chats.get_chat_administrators,
            "answerInlineQuery": self.inline.answer,
            **self.profile.methods,
            "answerCallbackQuery": self._answer_callback_query,
            "getUpdates": self.feed.get_updates,
            "setWebhook": self.feed.set_webhook,
            "getWebhookInfo": self.feed.get_webhook_info,
            "deleteWebhook": self.feed.delete_webhook,
            "sendMessage": self.chats.send_message,
            "sendDocument": self.chats.send_document,
            "getFile": self._get_file,
            "sendPhoto": self.chats.send_photo,
            "editMessageText": self.chats.edit_message_text,
            "editMessageMedia": self.chats.edit_message_media,
            "editMessageReplyMarkup": self.chats.edit_message_reply_markup,
        }

    async def __aenter__(self):
        app = web.Application()
        app.router.add_post("/bot{token}/{method}", self._handle)
        app.router.add_get("/file/bot{token}/{path}", self._serve_file)
        self._runner = web.AppRunner(
            app, access_log=None, shutdown_timeout=0.01, handler_cancellation=True
        )
        await self._runner.setup()
        self._port = 0
        await self.come_up()
        self._posting = asyncio.create_task(self.feed.post_to_webhook())
        return self

    async def __aexit__(self, *_):
        self._posting.cancel()
        await asyncio.wait([self._posting])
        await self._runner.cleanup()

    async def come_up(self):
        self._site = web.TCPSite(self._runner, "127.0.0.1", self._port)
        await self._site.start()
        self._port = self._runner.addresses[0][1]
        self.url = f"http://127.0.0.1:{self._port}"

    async def go_down(self):
        await self._site.stop()
        for connection in self._runner.server.connections:
            connection.force_close()

    def fail(self, method, description, status=400, chat=None, times=1, **parameters):
        return self._inject(Fault(method, chat, times, Refusal(description, status, **parameters)))

    def hold(self, method, chat=None, times=1):
        """The calls wait until the event that this returns is set."""
        return self._inject(Fault(method, chat, times, until=asyncio.Event())).until

    def lose_answer(self, method, how, chat=None, times=1):
        return self._inject(Fault(method, chat, times, answer=how))

    def gateway_answers(self, method, status, times=1, after_passing_on=False):
        answer = "replaced" if after_passing_on else None
        return self._inject(Fault(method, None, times, answer=answer, page=status))

    def made(self, *methods, chat=None):
        return [c for c in self.calls if c.method in methods and chat in (None, c.chat)]

    def _inject(self, fault):
        self.faults.append(fault)
        return fault

    def _fault(self, call):
        for fault in self.faults:
            if fault.times > 0 and fault.method == call.method and fault.chat in (None, call.chat):
                fault.times -= 1
                return fault
        return Fault(call.method)

    async def _handle(self, request):
        call = Call(request.match_info["method"], await _parameters(request), time.monotonic())
        self.calls.append(call)
        fault = self._fault(call)
        if fault.page and not fault.answer:
            return _gateway_page(fault.page)
        try:
            require(request.match_info["token"] == TOKEN, "Unauthorized", 401)
            require(call.method in self._methods, "Not Found: method not found", 404)
            if fault.until:
                await fault.until.wait()
            if fault.refusal:
                raise fault.refusal
            result = self._methods[call.method](call.parameters)
            result = await result if inspect.isawaitable(result) else result
        except Refusal as refusal:
            call.status = refusal.status
            return web.json_response(refusal.body, status=refusal.status)
        call.status = 200
        if fault.answer == "replaced":
            return _gateway_page(fault.page)
        if fault.answer == "dropped":
            request.transport.abort()
        elif fault.answer == "withheld":
            await asyncio.Event().wait()
        return web.json_response({"ok": True, "result": result})

    def _get_file(self, call):
        id = call.get("file_id")
        require(id in self.files, "invalid file_id")
        require(len(self.files[id]) <= 20 * 2**20, "file is too big")
        path = str(self.folder / TOKEN / id) if self.folder else id
        return {"file_id": id, "file_unique_id": id, "file_path": path}

    async def _serve_file(self, request):
        if request.match_info["token"] != TOKEN or self.folder:
            raise web.HTTPNotFound
        return web.Response(body=self.files[request.match_info["path"]])

    def _answer_callback_query(self, call):
        require(rules.units(call.get("text", "")) <= 200, "MESSAGE_TOO_LONG")
        require(call.get("callback_query_id") in self.queries, "query is too old")
        self.queries.remove(call["callback_query_id"])
        self.toasts += filter(None, [call.get("text")])
        return True


def _gateway_page(status):
    return web.Response(status=status, text=f"<h1>{status}</h1>", content_type="text/html")


async def _parameters(request):
    if request.content_type == "application/json":
        return await request.json()
    parameters = {}
    for name, value in (await request.post()).items():
        if isinstance(value, web.FileField):
            with value.file:
                parameters[name] = value.file.read()
        else:
            parameters[name] = json.loads(value) if name in _JSON_FIELDS else value
    return parameters
