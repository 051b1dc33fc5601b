"""Each way in which a tournament's routes say no, and the status of the core's own refusals."""

import functools

from starlette.requests import Request
from starlette.responses import Response

from core.errors import Refusal
from core.tournament import errors
from server.api.bodies import reply
from server.api.refusals import ApiRefusal
from server.api.routing import Handler

_STATUS: dict[type[Refusal], int] = {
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


class NotOrganiser(ApiRefusal):
    status, code = 403, "not_organiser"
    template = "That takes the organiser's key, and this is a table's card."


class NotCard(ApiRefusal):
    status, code = 403, "not_card"
    template = "That takes a table's card, and this is the organiser's key."


class WrongTable(ApiRefusal):
    status, code = 403, "wrong_table"
    template = "This card is for table {table}, and that match isn't there."


class StaleLength(ApiRefusal):
    status, code = 409, "stale_length"
    template = "The tournament has changed since that copy."


class TooManyReports(ApiRefusal):
    status, code = 429, "too_many_reports"
    template = "This table has already sent {most} reports on that match. Go to the desk."


def explained(handler: Handler) -> Handler:
    """A refusal of the core's keeps its code and gains `details`, so that the app can translate it."""

    @functools.wraps(handler)
    async def answer(request: Request) -> Response:
        try:
            return await handler(request)
        except ApiRefusal:
            raise
        except Refusal as refusal:
            details = {key: str(value) for key, value in refusal.details.items()}
            body: dict[str, object] = {"error": refusal.code, "message": str(refusal), "details": details}
            if isinstance(refusal, errors.WouldAffect):
                body["affected"] = refusal.affected
            if refusal.event is not None:
                body["event"] = refusal.event
            return reply(body, _STATUS.get(type(refusal), 422))

    return answer
