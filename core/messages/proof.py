"""How a server shows that it gave a token, before the token is sent to it.

Both sides know the token's hash. The device signs a random question with it, and the server an answer that
says whether the address asked is its own. So nobody else can answer, and relaying gains nothing.
"""

from __future__ import annotations

import hashlib
import hmac
import json
from dataclasses import dataclass
from typing import Annotated

from core.codec.marks import Longest

CODE_START = 3
"""So many letters of the code let a server find the token, and tell a stranger too little to use."""


@dataclass(frozen=True)
class Question:
    code_start: Annotated[str, Longest(CODE_START)]
    address: Annotated[str, Longest(2000)]
    nonce: str
    signature: str


@dataclass(frozen=True)
class Answer:
    id: str
    is_own_address: bool
    signature: str | None
    """None if this server knows no such token."""


def hash_of(token: str) -> str:
    """As the server's database holds it."""
    return hashlib.sha256(json.dumps([token]).encode()).hexdigest()


def ask(token: str, code: str, address: str, nonce: str) -> Question:
    return Question(code[:CODE_START], address, nonce, _sign(hash_of(token), "question", address, nonce))


def is_about(question: Question, token_hash: str) -> bool:
    expected = _sign(token_hash, "question", question.address, question.nonce)
    return question.signature.isascii() and hmac.compare_digest(question.signature, expected)


def sign_answer(question: Question, token_hash: str, *, is_own_address: bool) -> str:
    return _sign(token_hash, "own" if is_own_address else "other", question.address, question.nonce)


def is_proof(answer: Answer, question: Question, token: str) -> bool:
    return answer.signature == sign_answer(question, hash_of(token), is_own_address=answer.is_own_address)


def _sign(token_hash: str, *lines: str) -> str:
    return hmac.new(token_hash.encode(), "\n".join(lines).encode(errors="replace"), "sha256").hexdigest()
