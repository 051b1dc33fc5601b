"""Each format on the desk's real screens, with no server."""

import asyncio
import csv
import io
from datetime import UTC, datetime

import pytest

from app.device import services, taps
from app.state.club_store import new_copy, random_id
from app.state.desks import FILES
from app.tournament import list_screen, local_desk
from app.tournament.desk.exports import matches_csv, standings_csv
from app.tournament.team_list import screen as add_teams
from app.widgets.server_card import ServerStatus
from core.club.ladder import counted as ladder_matches
from core.documents.device.membership import new_membership
from core.match.events import Score
from core.match.record import Pair
from core.match.seats import Team
from core.messages import tournament_file
from core.tournament.choice import FormatChoice, Kind
from tests.support.desks import until
from tests.support.device import scored
from tests.support.screen import Screen

pytestmark = pytest.mark.anyio
NAMES = ["Ash", "Bay", "Cove", "Dune", "Elm", "Fern", "Glen", "Hill"]


class Desk(Screen):
    async def state(self):
        (text,) = (await self.app.storage.items(FILES)).values()
        return tournament_file.loads(text)

    def sees(self, words):
        assert any(words in each for each in self.words), (
            f"{self.words} {self.app.prompts.question} {self.app.navigator._history}"
        )

    async def begin(self, choice, count, *settings):
        await self.tap(*choice, "Add the teams")
        await self.type("One team a line", "\n".join(f"{n}: {n} One & {n} Two" for n in NAMES[:count]))
        await self.tap(f"Add {count} teams", "Check in every team")
        if settings:
            await self.tap("More", "Settings and timing", *settings, "Save")
        await self.tap("Make the draw", "Seed as listed")

    async def score(self, match, totals):
        state = await self.state()
        await self.tap("Tables", f"Table {match.table}.…", "Result with a score")
        for side, total in zip(state.sides(match), totals, strict=True):
            await self.type(side.title, str(total))
        await self.tap("Save…")

    async def play(self, rounds=99, totals=lambda match: (160, 20 + match.number)):
        while tables := [t.match for t in (await self.state()).tables if t.match and t.match.round <= rounds]:
            await self.score(tables[0], totals(tables[0]))


@pytest.fixture
async def desk(storage, monkeypatch):
    async def nothing(_on):
        pass

    monkeypatch.setattr(taps, "NATIVE_MOMENT_SECONDS", 0)
    monkeypatch.setattr(add_teams, "_TYPING_PAUSE_SECONDS", 0)
    monkeypatch.setattr(local_desk, "_SHOW_SECONDS", 0)
    monkeypatch.setattr(list_screen, "use_server", lambda _ui: ServerStatus("", failed=True))
    monkeypatch.setattr(services, "keep_awake", nothing)
    screen = await Desk().start(storage, "/tournaments")
    await screen.tap("Start it on this device only")
    yield screen
    screen.kill()
    await asyncio.sleep(0)


def when(at):
    return datetime.fromtimestamp(at, UTC).isoformat()


def swiss(screen):
    return next(words for words in screen.words if "Swiss. " in words)


async def test_double_elimination_is_one_tap_more_and_has_no_limit_on_tables(desk):
    await desk.begin(["Double elimination…"], 3)
    settings = (await desk.state()).settings
    assert (settings.format, settings.tables) == (FormatChoice(), None)
    await desk.tap("Table 1…")
    assert len(desk.app.prompts.question.options) <= 6


async def test_the_recommendation_follows_the_hall(desk):
    desk.sees("best fit")
    roomy = swiss(desk)
    await desk.tap("Hours in the hall: less", "Hours in the hall: less")
    assert swiss(desk) != roomy
    await desk.tap("Change the house rules", "Cuban…", "Done", "Tables: less", "Add the teams")
    settings = (await desk.state()).settings
    assert (settings.format.kind, settings.tables, settings.rules.target) == (Kind.SWISS, 5, 100)


async def test_too_many_rounds_are_refused_with_the_cause_and_the_format_can_be_changed(desk):
    await desk.begin([], 3)
    assert "rounds are too many" in desk.app.prompts.question.text
    await desk.tap("OK", "Make the draw", "Change the format", "All play all…", "Save")
    await desk.tap("Make the draw", "Seed as listed")
    desk.sees("Round 1 of 3 · Rests: ")


@pytest.mark.slow
async def test_a_swiss_with_all_that_halls_do(desk):
    await desk.begin([], 7, "Rounds: less", "The best 4", "Waits for me to look", "Whole totals")
    rounds = (await desk.state()).planned_rounds
    await desk.tap(f"Not called yet. Round 1 of {rounds}…", "Glen · 0–0", "Ash · 0–0", "Call it")
    desk.sees("Table 1. Glen v Dune")
    desk.sees("Bye: Ash")

    await desk.tap("Standings", "Add teams")
    await desk.type("One team a line", "Hill: Hill One & Hill Two")
    await desk.tap("Add 1 team", "Hill…", "Let them in late", "Against Ash", "Tables")
    await desk.tap("Table 4. Ash v Hill…", "No-show or forfeit", "Hill")
    await desk.play()
    await desk.tap("Standings", "Bay…")
    assert desk.app.prompts.question.text.splitlines() == [
        "Place 2: won 1, lost 0 · margin +138 · points 160",
        "Behind Glen on margin, +138 to +139.",
        "Ahead of Cove on margin, +138 to +137.",
        "",
        "Round 1: beat Elm 160–22 (margin +138 · points 160)",
    ]
    await desk.tap("Cancel", "Hill…", "Withdraw", "Tables", "Not called yet…", "Call it")
    await desk.play()
    await desk.tap("Matches", "Match 1 ·…", "Correct: Dune won")
    assert (await desk.state()).team("t4").wins > 0

    await desk.tap("More", "Settings and timing", *["Rounds: less"] * (rounds - 2), "Save")
    await desk.tap("Tables", "Not called yet. The best 4…")
    desk.sees("Just missed it")
    await desk.tap("Call it")
    desk.sees("semi-final")
    await desk.play()
    state = await desk.state()
    desk.sees(f"Champions: {state.team(state.champion).name}")
    header, first, *_ = csv.reader(io.StringIO(standings_csv(state).decode("utf-8-sig")))
    best = state.team(state.champion)
    assert (header[-2:], first[-2:]) == (["Margin", "Points"], [str(best.margin), str(best.points)])
    await desk.tap("Matches", "Bracket")
    desk.sees("Save the picture")
    await desk.tap("Back", "Log")
    desk.sees("Called round 3")


async def test_a_round_robin_that_ends_level_and_counts_on_the_ladder(desk):
    await desk.begin(["All play all…"], 3)
    beats = {"t1": "t2", "t2": "t3", "t3": "t1"}
    await desk.play(totals=lambda match: (150, 90) if beats[match.teams[0]] == match.teams[1] else (90, 150))
    desk.sees("They finished level")
    await desk.tap("Bay…", "Make them the champions")
    desk.sees("Champions: Bay")
    await desk.tap("Standings", "Cross table")
    desk.sees("1\n×\n150–90\n90–150")

    # One table's phone has its match already, with the partners and the sides in another order.
    first = (await desk.state()).matches[0]
    sides = tuple(Pair(side.players[::-1]) for side in (await desk.state()).sides(first)[::-1])
    await desk.app.matches.save(
        scored("kept", Score(Team.A, 150), teams=sides, started=when(first.called_at))
    )
    await desk.tap("Back")
    for names in (("Count it on the ladder", "Count it"), ("It is on the ladder",)):
        await desk.tap(*names)
        assert desk.app.prompts.question.title == "3 matches are on the ladder"
        await desk.tap("OK")
    counted = [one for one in await desk.app.matches.summaries() if one.id != "kept"]
    assert [sorted(one.totals) for one in counted] == [[90, 150]] * 2
    assert all(one.totals[one.winner] == 150 for one in counted)
    await desk.tap("It is on the ladder", "Take it off the ladder")
    assert [one.id for one in await desk.app.matches.summaries()] == ["kept"]
    desk.sees("Count it on the ladder")


async def test_single_elimination_has_a_bracket_and_no_standings(desk):
    await desk.begin(["Single elimination…"], 5)
    desk.sees("quarter-final")
    await desk.play()
    state = await desk.state()
    assert ("Standings" in desk.words, len(state.matches), bool(state.champion)) == (False, 4, True)
    await desk.tap("Matches", "Bracket")
    desk.sees("Save the picture")


async def test_people_who_come_alone_reach_the_club(desk):
    await desk.app.club.adopt(new_copy(new_membership("Club", random_id)), 0)
    await desk.app.find("club.sharing.keeping_up.keep_up")()
    await desk.tap("People come alone, and change partners", "Add the players")
    await desk.type("One name a line", "Ash & Bay\n" + "\n".join(NAMES[2:]) + "\nIvy\nZed")
    await desk.tap("Leave out Zed", "Edit Bay…")
    await desk.type("Name", "Bea")
    await desk.tap("Done", "Add 9 players", "Check in everyone")
    assert not any("partner." in words or "single players" in words for words in desk.words)
    await desk.tap("Make the draw", "Seed as listed")
    state = await desk.state()
    assert [team.pair for team in state.teams[:2]] == [Pair(("Ash", "")), Pair(("Bea", ""))]
    match = state.tables[0].match
    one, other = (side.title for side in state.sides(match))
    await desk.tap(f"Table 1. {one} v {other}…", f"{other} won", "Log")
    desk.sees(f"Match 1: {other} won")
    state = await desk.state()
    assert [state.team(team).wins for team in match.partners] == [0, 1]
    assert f"{one},{other},,,{other}" in matches_csv(state).decode()

    await desk.tap("More", "Settings and timing", *["Rounds: less"] * (state.planned_rounds - 1), "Save")
    await desk.play()
    leader = state.team((await desk.state()).level_leaders[1])
    await desk.tap(
        f"{leader.name}. place 1…", "Make them the champions", "Count it on the ladder", "Count it"
    )
    assert "1 with no score or no players’ names is left out." in desk.app.prompts.question.text
    await until(lambda: desk.app.club.club.matches)
    club, state = desk.app.club.club, await desk.state()
    ((first, *others),) = (results.finishers for results in club.tournaments.values())
    assert (first.place, first.team.title, others[0].place, len(others)) == (1, leader.name, 2, 8)
    assert [match.teams for match in club.matches] == [state.sides(state.matches[1])]

    await desk.tap("OK", "Matches", "Match 2 ·…", "Clear the result")
    await until(lambda: not ladder_matches(desk.app.club.club.matches))
    assert await desk.app.matches.summaries() == ()
