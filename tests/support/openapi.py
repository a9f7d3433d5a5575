"""The API's OpenAPI document, and a visitor who fails on anything that it does not describe."""

import re
from copy import deepcopy
from functools import reduce

from openapi_schema_validator import OAS31Validator
from openapi_spec_validator.readers import read_from_filename

from bot.channels.web.page import OPENAPI
from tests.support.web import Visitor

DOCUMENT, _ = read_from_filename(str(OPENAPI))
OPERATIONS = {
    (method.upper(), path): operation
    for path, methods in DOCUMENT["paths"].items()
    for method, operation in methods.items()
}


def resolved(part):
    steps = part["$ref"].split("/")[1:] if "$ref" in part else None
    return reduce(lambda within, step: within[step], steps, DOCUMENT) if steps else part


def _close(part):
    """Clients are to accept new fields, but the server may send none that is not described."""
    if isinstance(part, dict) and "required" in part and "properties" in part:
        part["additionalProperties"] = False
    inner = part.values() if isinstance(part, dict) else part if isinstance(part, list) else ()
    for each in inner:
        _close(each)


_CLOSED = deepcopy(DOCUMENT)
_close(_CLOSED)
_VALIDATOR = OAS31Validator(_CLOSED)


def validate(value, schema):
    schema = deepcopy(schema)
    _close(schema)
    _VALIDATOR.evolve(schema=schema).validate(value)


def operation_of(response):
    """Returns the operation that was asked for, or one with the response for asking amiss."""
    at_path = {
        method: operation
        for (method, path), operation in OPERATIONS.items()
        if re.fullmatch(re.sub(r"\{\w+\}", "[^/]+", path), response.url.path)
    }
    status, name = ("405", "WrongMethod") if at_path else ("404", "NotFound")
    amiss = {"responses": {status: DOCUMENT["components"]["responses"][name]}}
    return at_path.get(response.method, amiss)


async def check_response(response):
    """Checks the status, the headers and the body, and returns the body's description."""
    responses = operation_of(response)["responses"]
    assert str(response.status) in responses, f"{response.status} is not described"
    described = resolved(responses[str(response.status)])
    for name, header in described.get("headers", {}).items():
        if name in response.headers or resolved(header).get("required"):
            validate(response.headers.get(name), resolved(header)["schema"])
    if "content" not in described:
        assert not await response.read()
        return None
    content = described["content"][response.content_type]
    if response.content_type == "application/json":
        validate(await response.json(), content["schema"])
    return content


def check_request(response, body):
    """Checks that a request that was accepted is one that the document allows."""
    operation, sent = operation_of(response), response.request_info
    parameters = list(map(resolved, operation.get("parameters", ())))
    in_query = {one["name"]: one.get("required") for one in parameters if one["in"] == "query"}
    assert {name for name in in_query if in_query[name]} <= set(sent.url.query) <= set(in_query)
    if "requestBody" in operation:
        content = operation["requestBody"]["content"][sent.headers["Content-Type"]]
        if body is not None:
            validate(body, content["schema"])


class CheckedVisitor(Visitor):
    """This visitor holds every request and response to the document, and keeps all screens."""

    def __init__(self, url, headers):
        super().__init__(url, headers)
        self.seen = []

    @classmethod
    def at(cls, site):
        return site.closing(cls(site.url, {}))

    async def request(self, method, path, **options):
        response = await super().request(method, path, **options)
        await check_response(response)
        if response.ok:
            check_request(response, options.get("json"))
        return response

    async def send(self, **fields):
        self.seen += await super().send(**fields)
        return self.screens
