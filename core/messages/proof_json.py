"""The proof of fair dealing as JSON."""

from __future__ import annotations

from core.errors import N_
from core.match.fair_deal import DIGEST, Proof
from core.match.seats import SEATS
from core.messages.fields import Field


def read_proof(field: Field) -> Proof:
    values = field["values"].items()
    if len(values) > len(SEATS):
        field["values"].refuse(N_("a list of {0}"), len(SEATS))
    links = field["links"].items()
    return Proof(
        read_digest(field["chain_end"]), tuple(map(read_digest, values)), tuple(map(read_digest, links))
    )


def write_proof(proof: Proof) -> dict[str, object]:
    return {"chain_end": proof.chain_end, "values": list(proof.values), "links": list(proof.links)}


def read_digest(field: Field) -> str:
    if not isinstance(field.value, str) or not DIGEST.fullmatch(field.value):
        field.refuse(N_("64 lower-case hex digits"))
    return field.value
