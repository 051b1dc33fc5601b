"""How this phone's copy of the club stands, in one line."""

from __future__ import annotations

from datetime import datetime

import flet as ft

from app.club.job import ClubJob
from app.texts import _, ngettext
from app.widgets import kit, theme
from app.wording.times import time_of_day, when
from core.documents import kinds
from core.documents.device.copy import Copy
from core.documents.device.membership import Trouble


def status_line(job: ClubJob, copy: Copy, *, centred: bool = False) -> ft.Control:
    ink = theme.ALERT if copy.membership.trouble else theme.MUTED
    return kit.announced(kit.text(_words(job, copy), 14, ink, text_align=kit.CENTRE if centred else None))


def _words(job: ClubJob, copy: Copy) -> str:
    club, synced_at = copy.membership, job.club.stored and job.club.stored.synced_at
    if club.trouble is Trouble.SHUT_OUT:
        return _("The club no longer knows this phone. Scan a new invitation, and nothing is lost.")
    if club.trouble and club.is_keeper:
        return _("The club is gone from its address. Put it back under “The club’s address”.")
    if club.trouble:
        return _("The club is gone from its address. Ask its keeper for a new invitation.")
    if not club.code:
        return _("Results travel by link. Send yours, and open the others’.")
    if waiting := len({version.key for version in copy.waiting if version.kind == kinds.MATCH}):
        return ngettext("{n} match waits to be sent.", "{n} matches wait to be sent.", waiting)
    if not synced_at:
        return _("Fetching the club…")
    moment = datetime.fromtimestamp(synced_at).astimezone()
    if moment.date() == datetime.now().astimezone().date():
        return _("Up to date at {time}").format(time=time_of_day(moment))
    return _("Up to date on {date}").format(date=when(moment.isoformat()))
