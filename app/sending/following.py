"""Moving what this device holds to a server's new address, each thing once the server there has proved it."""

from __future__ import annotations

import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from app.application import App
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server
from app.online.held_seats import held_seats
from app.online.stored import StoredSeat
from app.state.club import MEMBERSHIP, RELEASED_MEMBERSHIP
from app.state.collection import ALONE, changes
from app.state.desks import StoredDesk
from app.state.outbox import REQUEST


@dataclass(frozen=True)
class _Held:
    server: str
    code: str
    tokens: tuple[str, ...]
    letter: tuple[str, str]
    """The kind of letter that goes with it, and what that is about."""
    move: Callable[[str], Awaitable[object]] | None = None


async def follow(app: App, server: Server, asked: set[object]) -> set[str]:
    """Gives the addresses that something has left. `asked` remembers what the server couldn't prove."""
    left = set()
    for held in await _all_held(app):
        was = Server.of(held)
        if was.address != server.address:
            await server.meet()
            if was.id not in ("", server.id) or (server.address, held.tokens) in asked:
                continue
            if not any([await server.owns(held.code, token) for token in held.tokens if token]):
                asked.add((server.address, held.tokens))
                continue
            if held.move:
                await held.move(server.stored_as)
            left.add(was.address)
        # Also for one that has moved already, in case the app was closed just then.
        await _move_letters(app, held, held.server if was.address == server.address else server.stored_as)
    if left:
        app.other_tabs.changes += 1  # Screens then read what is stored again.
        app.outbox.try_now()
    return left


async def follow_known_server(app: App) -> None:
    """For an address that came by no link: typed in, or named by the site."""
    asked: set[object] = set()
    async for _change in changes(app.preferences, app.other_tabs):
        if app.known_server:
            with contextlib.suppress(UnreachableError, RefusedError, OSError):
                await follow(app, Server(app.known_server), asked)


async def _move_letters(app: App, held: _Held, server: str) -> None:
    for letter in app.outbox.letters:
        if (letter.kind, letter.about) == held.letter:
            await app.outbox.readdress(letter, server)
        elif letter.kind == REQUEST == held.letter[0] and letter.about.startswith(held.letter[1]):
            await app.outbox.readdress(letter, server.partition("#")[0])


async def _all_held(app: App) -> list[_Held]:
    def mover(kind: Any, name: str, edit: Callable[..., Any] = replace) -> Callable[[str], Awaitable[object]]:
        return lambda server: app.collection(kind).change(name, partial(edit, server=server))

    held = [
        _Held(seat.server, code, (seat.token,), ("leave", code), mover(StoredSeat, code))
        for code, seat in (await held_seats(app.storage, app.collections)).items()
    ]
    for name, live in (await app.live_scores.all()).items():
        held.append(_Held(live.server, live.code, (live.token,), ("score", name), mover(type(live), name)))
    for name, entry in (await app.entries.all()).items():
        move = mover(type(entry), name)
        held.append(_Held(entry.server, entry.tournament, (entry.card,), ("report", name), move))
    for name, desk in (await app.collection(StoredDesk).all()).items():
        code, move = desk.code or desk.left_code, mover(StoredDesk, name)
        held.append(_Held(desk.server, code, (desk.token,), (REQUEST, f"tournaments/{code}/"), move))
    held += [
        _Held(one.server, one.about, (str(one.body.get("token")),), (one.kind, one.about))
        for one in app.outbox.letters
        if one.kind == "stop_score"
    ]
    if await app.storage.get(RELEASED_MEMBERSHIP):
        await app.find("club.sharing.keeping_up.open_club")()
    if await app.storage.get(MEMBERSHIP):
        from app.state.club_store import StoredClub  # The club's code is slow to load.

        if stored := await app.collection(StoredClub).get(ALONE):
            club = stored.membership
            move = mover(
                StoredClub, ALONE, lambda now, **to: replace(now, membership=replace(now.membership, **to))
            )
            held.append(
                _Held(club.server, club.code, (club.token, club.key, club.invitation), ("club", ""), move)
            )
    return [one for one in held if one.server and one.code]
