"""A club of phones on the real screens."""

import asyncio
import re

import pytest

from app.device import services, web_page
from tests.support.club_phones import Phone

SITE = "https://bones.example/"


class Club:
    def __init__(self, folder, monkeypatch):
        self.folder, self.monkeypatch, self.phones, self.sent = folder, monkeypatch, [], []
        for name, seconds in {
            "sending.senders._CLUB_PAUSE_SECONDS": 0,
            "club.sharing.keeping_up._SETTLE_SECONDS": 0.02,
            "club.evening.running.LOOK_SECONDS": 0.2,
            "club.evening.running._SETTLE_SECONDS": 0.02,
            "club.hooks._LOOK_SECONDS": 0.3,
            "device.taps.NATIVE_MOMENT_SECONDS": 0,
        }.items():
            monkeypatch.setattr(f"app.{name}", seconds)
        monkeypatch.setattr(services, "keep_awake", lambda _on: asyncio.sleep(0))
        monkeypatch.setattr(services, "share", self._send)
        monkeypatch.setattr(services, "save_file", self._send)
        monkeypatch.setattr("app.client.server.is_this_device", lambda _address: False)
        self.served_by("")

    def served_by(self, server):
        facts = web_page.PageFacts(server or SITE, True, (), server=server)
        self.monkeypatch.setattr(web_page, "facts", lambda: facts)

    async def _send(self, *parts):
        self.sent.append(parts[-1] or parts[0])
        return "shared"

    async def phone(self, name, route="/"):
        self.phones.append(Phone(self.folder / name))
        return await self.phones[-1].open(route)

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
        self.sent.clear()
        await phone.tap(*taps)
        await phone.until(lambda: self.sent)
        return self.sent[0].partition("#")[2]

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
        async def pick(_most):
            return [("club.json", data)]

        self.monkeypatch.setattr(services, "pick_files", pick)
        await phone.go("/shared-club")
        await phone.tap("Open a file")


@pytest.fixture
async def club(tmp_path, monkeypatch):
    club = Club(tmp_path, monkeypatch)
    yield club
    for phone in club.phones:
        phone.kill()
    met = [words for phone in club.phones for words in phone.seen]
    assert [words for words in met if re.search(r"\b(server|key|record|export)", words, re.IGNORECASE)] == []


@pytest.fixture
def served(club, bones):
    club.served_by(bones.url)
    return club
