"""Scoring for two or three, a substitute, and the score said aloud, through the real screens."""

import asyncio
import csv
import io

import pytest

from app.device import services, taps, web_page
from app.history.transfer import as_csv
from app.wording.games import sheet_text
from core.match.events import Count, Score, Start, Substitute
from core.match.record import Pair
from core.match.seats import Seat, Team
from tests.support.device import scored
from tests.support.screen import Screen

pytestmark = pytest.mark.anyio


@pytest.fixture
async def phone(storage, monkeypatch):
    running = []

    async def start(route):
        running.append(await Screen().start(storage, route))
        return running[-1]

    monkeypatch.setattr(taps, "NATIVE_MOMENT_SECONDS", 0)
    monkeypatch.setattr(services, "keep_awake", lambda _on: asyncio.sleep(0))
    yield start
    for screen in running:
        screen.kill()
    await asyncio.sleep(0)


async def record_of(screen):
    return (await screen.app.matches.load(screen.app.navigator.route.split("/")[2])).record


def table_of(*records):
    return list(csv.DictReader(io.StringIO(as_csv(records).decode("utf-8-sig"))))


async def test_three_players_from_the_first_screen_to_history(phone):
    screen = await phone("/new")
    await screen.type("Their partner", "Left out")
    await screen.tap("3 players")
    await screen.type("Player 1", "Ana")
    await screen.type("Player 3", "Cruz")
    await screen.tap("Start", "Who starts?…", "Cruz starts", "Blocked", "5", "5", "9")
    assert "Ana and Player 2 share the lowest count." in screen.words
    await screen.tap("Save: 0 to 0 to 0")
    assert "Ana starts: game 1 was tied" in screen.words
    await screen.tap("Five doubles", "Ana")
    assert "Player 2 starts: Ana laid down five doubles" in screen.words
    await screen.tap("Blocked", "31", "12", "7")
    assert "Cruz has the lowest count, and takes 31 from Ana and 12 from Player 2." in screen.words
    await screen.tap("Save: 0 to 0 to 43", "Ana won", "1", "2", "0", "Save: 120 to 0 to 43")
    await screen.tap("Game 3: Ana 120…", "Change to: Cruz won", "Save: 0 to 0 to 163")
    assert {"Cruz won", "Cruz 163, Winner", "A shutout!"} <= set(screen.words)

    record = await record_of(screen)
    assert record.teams == (Pair(("Ana",)), Pair(("",)), Pair(("Cruz",)))
    assert sheet_text(record).splitlines()[:2] == ["Cruz won", "Ana 0, Player 2 0, Cruz 163"]
    *_, block, _won, of_four = table_of(record, scored("four", Count((31, 12, 7, 14))))
    columns = ("Player 3", "Player 4", "Pips 3", "Pips 4", "Total 1", "Total 3", "Match winner")
    assert [block[name] for name in columns] == ["Cruz", "", "7", "", "0", "43", "Cruz"]
    assert [of_four[name] for name in columns] == ["Cruz", "Dee", "7", "14", "26", "", ""]

    screen = await phone(screen.app.navigator.route)
    await screen.tap("Rematch", "Who starts?…", "Enter the opening draw")
    await screen.tap(*(f"{pips} pips" for pips in (5, 5, 2, 3, 6, 4)), "Save: Cruz starts")
    assert "Cruz starts: 6-4 beat 5-5 and 3-2 in the draw" in screen.words
    history = " ".join((await phone("/history")).words)
    assert "Ana 0, Player 2 0, Cruz 163. Cruz won" in history


async def test_two_players_count_two_hands_and_the_next_match_is_for_four(phone):
    screen = await phone("/new")
    await screen.tap("2 players", "Start", "Blocked", "20", "3", "Save: 0 to 20")
    await screen.tap("More", "Names and substitutes")
    await screen.type("Player 2", "Ben")
    await screen.tap("Save")
    assert "Ben starts: won game 1" in screen.words
    screen = await phone("/new")
    await screen.tap("Start")
    assert (await record_of(screen)).rules.players == 4


async def test_a_substitute_is_named_from_the_next_game_and_can_be_corrected(phone, library):
    await library.save(scored("m", Start(Team.A), Count((31, 12, 7, 14)), Score(Team.A, 4)))
    screen = await phone("/match/m")
    await screen.tap("More", "Names and substitutes", "A substitute takes a seat", "Dee")
    await screen.type("Who takes the seat?", "ana")
    await screen.tap("Save")
    assert len((await record_of(screen)).events) == 3
    await screen.type("Who takes the seat?", "Eli")
    await screen.tap("Save", "Eli in for Dee…", "Correct the substitute", "Cruz", "Save")
    assert (await record_of(screen)).events[3:] == (Substitute(Seat.NORTH, "Eli"),)

    await screen.tap("Game 1: Ana & Cruz 26…", "Correct the numbers")
    assert "Cruz · lowest: 7" in screen.words
    await screen.tap("Back", "Ana & Eli won", "1", "2", "0", "Save: 150 to 0")
    assert "Ana & Cruz won" in screen.words
    record = await record_of(screen)
    assert sheet_text(record).splitlines()[-2:] == ["Eli in for Cruz", "Game 3: Ana & Eli 120 (won)"]
    assert [line["Player 3"] for line in table_of(record)] == ["Cruz", "Cruz", "Eli"]
    assert "Total 3" not in table_of(record)[0]
    await screen.tap("Rematch")
    assert (await record_of(screen)).teams[0] == Pair(("Ana", "Eli"))


async def test_the_score_is_said_after_each_game_only_when_asked_for(phone, library, monkeypatch):
    said = []
    monkeypatch.setattr(web_page, "say", said.append)
    await library.save(scored("m"))
    screen = await phone("/match/m")
    await screen.tap("Ben & Dee won", "9", "Save…")
    await screen.app.preferences.set(say_score=True)
    await screen.tap("Ana & Cruz won", "4", "1", "Save…")
    await screen.tap("More", "Penalty", "Take points off: Ana & Cruz", "1", "Save…")
    await screen.app.preferences.set(language="es")
    await screen.settle()
    await screen.tap("Ganaron Ana & Cruz", "1", "1", "0", "Guardar…")
    await screen.app.preferences.set(language="en")
    await screen.settle()
    assert said == ["Ana and Cruz, 41. Ben and Dee, 9.", "Ana y Cruz, 150. Ben y Dee, 9. Ganaron Ana y Cruz."]
