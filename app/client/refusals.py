"""A server's refusal in the language in use, found by its code. The server itself speaks English."""

from __future__ import annotations

import contextlib
from typing import Any

from app.texts import _
from core import errors
from core.club import merging
from core.club.evening import errors as evening_errors
from core.documents import errors as club_errors
from core.errors import N_, Refusal
from core.roster import refusals as roster_refusals
from core.tournament import errors as tournament_errors

# The server words these for programmers, so here they are in players' words.
_API_REFUSALS = {
    "bad_token": N_("This device no longer has that seat or key."),
    "unknown_code": N_("Nothing on this server has that code. Check it and try again."),
    "unknown_route": N_("The server doesn’t know that request. Update Bones here and on the server."),
    "wrong_method": N_("The server doesn’t know that request. Update Bones here and on the server."),
    "unknown_action": N_("The server doesn’t know that request. Update Bones here and on the server."),
    "body_too_slow": N_("The request didn’t arrive in time. Try again."),
    "body_too_large": N_("That is too large for the server."),
    "bad_json": N_("The server couldn’t read the request. Try again."),
    "id_reused": N_("The server took that for an earlier request. Try again."),
    "token_revoked": N_("This device no longer has that seat or key."),
    "too_fast": N_("Too many tries. Wait a minute, then try again."),
    "too_many_open": N_("Too many tables or pages are open from this network. Close some, or try later."),
    "server_fault": N_("The server has a fault. Its log says more."),
    "unavailable": N_("The server can’t use its database just now. Try again in a moment."),
    "disk_full": N_("The server’s disk is full, so nothing was saved."),
    "not_host": N_("Only the host can do that."),
    "unknown_match": N_("The server has no such match."),
    "stale_version": N_("The table has changed. Look again."),
    "table_expired": N_("This table has expired. Its finished games can still be read."),
    "table_full": N_("All four seats are taken."),
    "already_begun": N_("The match has already begun."),
    "seat_taken": N_("Someone has that seat."),
    "no_bot_seat": N_("There is no bot’s seat to take just now."),
    "unknown_ticket": N_("That person is no longer waiting for a seat."),
    "stale_chain": N_("A new match has begun at this table."),
    "value_given": N_("You have already added a random value for this match."),
    "not_in_play": N_("No match is being played."),
    "not_over": N_("A rematch comes after the match."),
    "tournament_match": N_("A tournament’s match has no bots and no rematch."),
    "watch_only": N_("This code only watches. The players get theirs from the table’s card or the desk."),
    "seats_empty": N_("A match needs all four seats filled."),
    "wrong_seat": N_("That needs another player’s seat."),
    "not_real_table": N_("Only a match at a real table can be shared as a score."),
    "club_full": N_("The club is full. Its keeper can erase old matches, or start another."),
    "unknown_member": N_("That device isn’t in the club."),
    "too_many_members": N_("The club has all the devices that it can. Its keeper can shut old ones out."),
    "stale_cursor": N_("The club was put back from a backup. This device is filling it again."),
    "shut_out": N_("The club no longer knows this phone. Scan a new invitation, and nothing is lost."),
    "club_gone": N_("The club is gone from its address. Ask its keeper for a new invitation."),
    "not_organiser": N_("That takes the organiser’s key, and this is a table’s card."),
    "not_card": N_("That takes a table’s card, and this is the organiser’s key."),
    "wrong_table": N_("That match isn’t at this card’s table."),
    "sign_up_closed": N_("The sign-up is closed. Ask at the desk."),
    "too_many_sign_ups": N_("Too many sign-ups are waiting. Ask at the desk."),
    "stale_length": N_("The tournament has changed. Look again."),
    "too_many_reports": N_("This table has sent too many reports on that match. Go to the desk."),
}
_CORE_REFUSALS: list[type[Refusal]] = [
    kind
    for module in (errors, tournament_errors, roster_refusals, evening_errors, club_errors, merging)
    for kind in vars(module).values()
    if isinstance(kind, type) and Refusal in kind.__bases__
]


def in_own_words(body: dict[str, Any]) -> str | None:
    """None if the code is unknown here, or its details are not the ones that our sentence has."""
    code = str(body.get("error"))
    if code in _API_REFUSALS:
        return _(_API_REFUSALS[code])
    templates = [kind.template for kind in _CORE_REFUSALS if kind.code == code]
    with contextlib.suppress(LookupError, TypeError, AttributeError):
        # Where two refusals share a code, the message tells them apart.
        template = body["message"] if body.get("message") in templates else templates[0]
        return _(template).format(**_details(body))
    return None


def _details(body: dict[str, Any]) -> dict[str, str]:
    details = dict(body.get("details", {}).items())
    for name, phrase in body.get("phrases", {}).items():
        # Only our own catalogue's words are filled in, since str.format can pad without bound.
        if (words := _(phrase["template"])) != phrase["template"]:
            details[name] = words.format(*phrase["values"])
    return details
