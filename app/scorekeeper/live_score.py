"""Sending a real table's score to those who watch it. The scorekeeper never waits for this.

`live/ID` holds a shared match's server, code and token, and what the server last took.
"""

from __future__ import annotations

import asyncio
import contextlib
from typing import Any

from app import routes
from app.client.address import server_address
from app.client.errors import RefusedError, UnreachableError
from app.client.server import Server, new_id
from app.state.app import App
from app.state.matches import Stored
from app.state.prompts import Option
from app.texts import _
from app.widgets import sharing
from app.widgets.qr_code import QrCode
from core.fair_deal import digest
from core.formats.record_json import write_record

_RETRY_SECONDS = 3


async def share_live(app: App, match_id: str) -> None:
    """Start sharing if need be, and show the code."""
    share = await app.live_scores.get(match_id)
    if "code" not in share:
        server = Server(server_address(app.preferences.now))
        base = await server.link_base()
        share = await app.live_scores.update(match_id, server=server.address, id=share.get("id") or new_id())
        reply = await server.call("POST", "scores", {"id": share["id"]})
        link = f"{base}#{routes.room(reply['code'])}"
        share = await app.live_scores.update(
            match_id, code=reply["code"], token=reply["token"], link=link, version=0
        )
    keep_sending(app)
    answer = await app.prompts.ask(
        _("Code {code}").format(code=share["code"]),
        [Option(_("Share the link"), "link"), Option(_("Stop sharing"), "stop")],
        text=_("Anyone with this code sees the score as you keep it, and can’t change it."),
        dismiss=_("OK"),
        picture=lambda size: QrCode(share["link"], size),
    )
    if answer == "link":
        await sharing.share(app, share["link"])
    elif answer == "stop":
        await _stop(app, match_id, share)


def keep_sending(app: App) -> None:
    app.run_alone("live scores", lambda: _send_for_ever(app))


async def _send_for_ever(app: App) -> None:
    changed = asyncio.Event()

    def on_change(*_what: object) -> None:
        changed.set()

    app.library.subscribe(on_change)
    app.live_scores.subscribe(on_change)
    while True:
        changed.clear()
        shares = await app.live_scores.all()
        sent = [await _send(app, match_id, share) for match_id, share in shares.items() if "code" in share]
        await (changed.wait() if all(sent) else asyncio.sleep(_RETRY_SECONDS))


async def _send(app: App, match_id: str, share: dict[str, Any]) -> bool:
    """False if it must be tried again."""
    stored = await app.library.load(match_id)
    try:
        if not isinstance(stored, Stored):
            await _stop(app, match_id, share)
        elif digest(stored.text) != share.get("sent"):
            # The version is spent before it is sent, so a lost reply can't make a later score look old.
            version = (await app.live_scores.update(match_id, version=share["version"] + 1, sent=None))[
                "version"
            ]
            body = {"version": version, "record": write_record(stored.record)}
            await Server(share["server"]).call("PUT", f"scores/{share['code']}", body, share["token"])
            await app.live_scores.update(match_id, sent=digest(stored.text))
    except UnreachableError:
        return False
    except RefusedError as refusal:
        if refusal.is_final:
            await app.live_scores.remove(match_id)
        elif refusal.status != 429:  # This score will never be taken; the next may be.
            await app.live_scores.update(match_id, sent=isinstance(stored, Stored) and digest(stored.text))
        return refusal.status != 429
    return True


async def _stop(app: App, match_id: str, share: dict[str, Any]) -> None:
    with contextlib.suppress(RefusedError):
        await Server(share["server"]).call("DELETE", f"scores/{share['code']}", token=share["token"])
    await app.live_scores.remove(match_id)
