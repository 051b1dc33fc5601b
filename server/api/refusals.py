"""Each way in which the API says no. The core's own refusals go out as 422."""

from typing import ClassVar

from core.errors import Refusal
from server.store.errors import DatabaseUnavailableError, DiskFullError


class ApiRefusal(Refusal):
    status: ClassVar[int]

    def __init__(self, **details: object) -> None:
        super().__init__(**details)
        self.extra: dict[str, object] = {}
        """More keys for the reply."""
        self.headers: dict[str, str] = {}


class BadToken(ApiRefusal):
    status, code = 401, "bad_token"
    template = "The token is missing, wrong or no longer good."

    def __init__(self) -> None:
        super().__init__()
        self.headers["WWW-Authenticate"] = "Bearer"


class UnknownCode(ApiRefusal):
    status, code = 404, "unknown_code"
    template = "Nothing here has that code."


class UnknownRoute(ApiRefusal):
    status, code = 404, "unknown_route"
    template = "The API has no such route. /api/v1/openapi.json lists them."


class WrongMethod(ApiRefusal):
    status, code = 405, "wrong_method"
    template = "This route takes {allowed}."

    def __init__(self, allowed: str) -> None:
        super().__init__(allowed=allowed)
        self.headers["Allow"] = allowed


class BodyTooSlow(ApiRefusal):
    status, code = 408, "body_too_slow"
    template = "The request's body didn't arrive."


class IdReused(ApiRefusal):
    status, code = 409, "id_reused"
    template = "This id was already used for a different request."


class TokenRevoked(ApiRefusal):
    status, code = 409, "token_revoked"
    template = "This request's token has since been revoked. Send a new request with a new id."


class BodyTooLarge(ApiRefusal):
    status, code = 413, "body_too_large"
    template = "The request is over the limit of {most} bytes."


class BadJson(ApiRefusal):
    status, code = 422, "bad_json"
    template = "The request's body must be one JSON object."


class TooFast(ApiRefusal):
    status, code = 429, "too_fast"
    template = "Too many {what}. Try again in {seconds} s."

    def __init__(self, what: str, seconds: int) -> None:
        super().__init__(what=what, seconds=seconds)
        self.headers["Retry-After"] = str(seconds)


class TooManyOpen(ApiRefusal):
    status, code = 429, "too_many_open"
    template = "This address already has the limit of {most} open {what}."


class ServerFault(ApiRefusal):
    status, code = 500, "server_fault"
    template = "The server has a fault. Its log says more."


class Unavailable(ApiRefusal):
    status, code = 503, "unavailable"
    template = "The server can't use its database just now. Send the same request again."

    def __init__(self) -> None:
        super().__init__()
        self.headers["Retry-After"] = "1"


class DiskFull(Unavailable):
    code = "disk_full"
    template = "The server's disk is full, so nothing was saved. Send the same request once it has room."


def refusal_for(error: DatabaseUnavailableError) -> Unavailable:
    return DiskFull() if isinstance(error, DiskFullError) else Unavailable()
