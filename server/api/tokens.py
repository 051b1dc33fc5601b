"""Tokens and request ids. Both are secrets, so the database holds only their hashes."""

import hashlib
import hmac
import json
import secrets
from dataclasses import dataclass

from starlette.requests import Request

from server.api.refusals import BadToken

_CANONICAL = json.JSONEncoder(sort_keys=True, check_circular=False)


def fingerprint(*parts: object) -> str:
    # Part by part gives the same text as the whole list would, and a string needs no encoder set up.
    return hashlib.sha256(f"[{', '.join(map(_CANONICAL.encode, parts))}]".encode()).hexdigest()


def new_id() -> str:
    """For a client that sent none, and so can't repeat its request."""
    return secrets.token_hex(32)


def bearer(request: Request) -> str | None:
    """The fingerprint of the request's token, or None if it has no Authorization header."""
    for name, value in request.scope["headers"]:
        if name == b"authorization":
            scheme, _, token = value.decode("latin-1").partition(" ")
            if scheme.lower() != "bearer":
                raise BadToken
            return fingerprint(token.strip())
    return None


def required_bearer(request: Request) -> str:
    if (token := bearer(request)) is None:
        raise BadToken
    return token


@dataclass(frozen=True, slots=True)
class Receipt:
    """Stored with a change, so that the request which made it is known when it comes again."""

    key: str
    body: str

    @staticmethod
    def of(sender: str, request_id: str, body: object) -> "Receipt":
        # 128 bits each, since every move stores a pair.
        return Receipt(fingerprint(sender, request_id)[:32], fingerprint(body)[:32])


class TokenIssuer:
    """Derives each token from its request, so that a repeat gets the same one though none is stored."""

    def __init__(self, key: str) -> None:
        self._key = key.encode()

    def derive(self, *parts: str) -> str:
        return hmac.new(self._key, json.dumps(parts).encode(), "sha256").hexdigest()
