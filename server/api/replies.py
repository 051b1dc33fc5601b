"""JSON replies, and the one form in which each error is answered."""

import json
import logging
import re
from dataclasses import asdict

import orjson
from fastapi import Request, Response
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.routing import Match

from core.documents import errors as club_errors
from core.errors import MissingField, Phrase, Refusal
from core.tournament import errors
from server.api.refusals import ApiRefusal, ServerFault, UnknownRoute, WrongMethod, refusal_for
from server.store.errors import DatabaseUnavailableError

METHODS = ("GET", "POST", "PUT", "DELETE")
# The core's other refusals are 422.
_STATUS: dict[type[Refusal], int] = {
    club_errors.NotKeeper: 403,
    club_errors.UnknownClubMatch: 404,
    errors.UnknownMatch: 404,
    errors.UnknownTable: 404,
    errors.AlreadyDrawn: 409,
    errors.AlreadyUndone: 409,
    errors.MatchDone: 409,
    errors.ReportRepeated: 409,
    errors.Superseded: 409,
    errors.TeamsChanged: 409,
    errors.WouldAffect: 409,
}
_LINE_END = re.compile("\x85|\u2028|\u2029".encode())

log = logging.getLogger(__name__)


def encode(value: object) -> bytes:
    """With no character that a stream's reader could take for the end of a line."""
    try:
        data = orjson.dumps(value)
    except TypeError:
        # Such as half a surrogate pair, which a refusal may quote.
        return json.dumps(value, separators=(",", ":")).encode()
    return data if data.isascii() else _LINE_END.sub(lambda end: b"\\u%04x" % ord(end[0].decode()), data)


def reply(value: object, status: int = 200) -> Response:
    """For what the core has written. `value` may be JSON that is already encoded."""
    body = value if isinstance(value, bytes) else encode(value)
    return Response(body, status, media_type="application/json")


async def answer_error(request: Request, error: Exception) -> Response:
    refusal = _as_refusal(request, error)
    body: dict[str, object] = {"error": refusal.code, "message": str(refusal)}
    if isinstance(refusal, ApiRefusal):
        response = reply(body | refusal.extra, refusal.status)
        response.headers.update({**refusal.headers, "Access-Control-Expose-Headers": "Retry-After"})
        return response
    # With the details, the app can translate the message.
    body["details"] = {key: str(value) for key, value in refusal.details.items()}
    if phrases := {key: asdict(value) for key, value in refusal.details.items() if isinstance(value, Phrase)}:
        body["phrases"] = phrases
    if isinstance(refusal, errors.WouldAffect):
        body["affected"] = refusal.affected
    if refusal.event is not None:
        body["event"] = refusal.event
    return reply(body, _STATUS.get(type(refusal), 422))


def _as_refusal(request: Request, error: Exception) -> Refusal:
    match error:
        case Refusal():
            return error
        case DatabaseUnavailableError():
            return refusal_for(error)
        case HTTPException(status_code=404 | 405):
            return _no_route(request)
        case RequestValidationError():
            # The codec reads bodies, so FastAPI finds only that a parameter is missing.
            return MissingField(field=error.errors()[0]["loc"][-1])
    log.error("A request failed", exc_info=error)
    return ServerFault()


def _no_route(request: Request) -> Refusal:
    """Starlette's own 405 names the methods of only the first route with the path."""
    allowed = [
        method
        for method in METHODS
        for route in request.app.routes
        if route.matches({**request.scope, "method": method})[0] is Match.FULL
    ]
    return WrongMethod(", ".join(allowed)) if allowed else UnknownRoute()
