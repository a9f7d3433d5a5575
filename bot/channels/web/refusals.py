"""Every failure of the API is a JSON object with a code and a sentence."""

import logging
import math
import sqlite3

from aiohttp import web
from aiohttp.typedefs import Handler

from domain.store.db.database import Busy, DatabaseError
from scheduler.runtime.loading import TooManyLoads
from scheduler.runtime.retries import warn_of_outage
from scheduler.runtime.turn_queue import Overloaded

log = logging.getLogger(__name__)


class Refusal(Exception):
    """A refusal ends a request with an HTTP status, an error code and a message for the user."""

    def __init__(self, status: int, code: str, message: str, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status
        self.code = code
        self.retry_after = retry_after

    def response(self) -> web.Response:
        response = web.json_response({"error": self.code, "message": str(self)}, status=self.status)
        if self.retry_after:
            response.headers["Retry-After"] = str(math.ceil(self.retry_after))
        if self.status == 401:
            response.headers["WWW-Authenticate"] = "Bearer"
        return response


def malformed(message: str) -> Refusal:
    return Refusal(400, "malformed", message)


@web.middleware
async def as_json(request: web.Request, handler: Handler) -> web.StreamResponse:
    """Turns whatever an API handler raises into a JSON response."""
    # Other channels share the application, and answer for their own routes.
    if not request.path.startswith(("/api/", "/health")):
        return await handler(request)
    try:
        return await handler(request)
    except Refusal as refusal:
        return refusal.response()
    except web.HTTPNotFound:
        return Refusal(404, "not_found", "There is nothing at this address.").response()
    except web.HTTPMethodNotAllowed as error:
        response = Refusal(405, "wrong_method", f"Use {error.headers['Allow']}.").response()
        response.headers["Allow"] = error.headers["Allow"]
        return response
    except TooManyLoads as error:
        return Refusal(429, "too_many", str(error), retry_after=error.wait_seconds).response()
    except Overloaded as error:
        log.warning("%s", error)
        message = "I have too much to answer just now. Please send that again in a moment."
        return Refusal(503, "overloaded", message, retry_after=3).response()
    except (Busy, DatabaseError, sqlite3.Error) as error:  # Taking the lock uses the bare driver.
        warn_of_outage(log, error)
        message = "I cannot save anything just now. Please send that again in a moment."
        return Refusal(503, "unavailable", message, retry_after=2).response()
    except Exception:
        log.exception("A request failed")
        return Refusal(500, "fault", "Something went wrong on the server.").response()
