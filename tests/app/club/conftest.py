"""A club of phones on the real screens."""

import re

import pytest

from app.device import web_page
from tests.support.club_phones import Phone
from tests.support.phones import Phones


class Club(Phones):
    def __init__(self, folder, monkeypatch):
        super().__init__(folder, monkeypatch, Phone)
        for name, seconds in {
            "sending.senders._CLUB_PAUSE_SECONDS": 0,
            "club.sharing.keeping_up._SETTLE_SECONDS": 0.02,
            "club.evening.running.LOOK_SECONDS": 0.2,
            "club.evening.running._SETTLE_SECONDS": 0.02,
            "club.hooks._LOOK_SECONDS": 0.3,
        }.items():
            monkeypatch.setattr(f"app.{name}", seconds)

    async def keeper(self, *records, status=""):
        ana = await self.phone("ana", "/ladder")
        for record in records:
            await ana.app.matches.save(record)
        await ana.tap("Start or join a club")
        await ana.type("The club’s name", "Tuesdays")
        await ana.type("Your name", "Ana")
        await ana.tap("Start the club")
        await ana.sees(status or ("Up to date at" if web_page.facts().server else "Results travel by link"))
        return ana

    async def link(self, phone, *taps):
        """The route of what those taps send."""
        return (await self.sent_by(phone, *taps)).partition("#")[2]

    async def invitation(self, phone, button="Invite a member"):
        await phone.go("/shared-club")
        return await self.link(phone, button, "Share the link")

    async def member(self, name, inviter):
        phone = await self.phone(name, await self.invitation(inviter))
        await phone.sees("Which of these is you?")
        await phone.tap(name)
        await phone.sees("Up to date at")
        return phone

    async def open_file(self, phone, data):
        self.to_pick = [("club.json", data)]
        await phone.go("/shared-club")
        await phone.tap("Open a file")


@pytest.fixture
async def club(tmp_path, monkeypatch):
    club = Club(tmp_path, monkeypatch)
    yield club
    club.kill()
    met = [words for phone in club.phones for words in phone.seen]
    assert [words for words in met if re.search(r"\b(server|key|record|export)", words, re.IGNORECASE)] == []


@pytest.fixture
def served(club, bones):
    club.served_by(bones.url)
    return club
