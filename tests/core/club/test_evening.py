"""Who plays next at a club's evening, and its tally."""

import json
from collections import Counter
from dataclasses import astuple, replace
from datetime import datetime, timedelta
from itertools import product
from pathlib import Path
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from core import codec
from core.club.calendar import next_evening
from core.club.evening import errors
from core.club.evening.events import (
    Arrive,
    CallOff,
    Configure,
    EveningSettings,
    Finish,
    Leave,
    Mode,
    MoveInLine,
    Result,
    Skip,
    StartMatch,
)
from core.club.evening.highlights import Run, Shutouts, best_moment
from core.club.evening.lineups import should_wait
from core.club.evening.log import Log, reopened, with_final_score
from core.club.evening.tally import tally
from core.errors import BadField, LaterVersion, UnknownEvent
from core.match.events import Score, Substitute
from core.match.record import Record
from core.match.seats import TEAMS, Seat, Team

SAMPLE = (Path(__file__).parents[2] / "samples" / "evening-v1.json").read_text("utf-8")
LETTERS = "ABCDEFGHIJKLMNOP" + "".join(map(chr, range(0x4E00, 0x4E40)))


def entrants(people, pairs):
    """Each person is a letter, and a fixed pair is two."""
    return [
        *(tuple(LETTERS[2 * at : 2 * at + 2]) for at in range(pairs)),
        *map(tuple, LETTERS[2 * pairs : people]),
    ]


def evening_of(people, fixed_pairs=False, pairs=0, **chosen):
    here = entrants(people, people // 2 if fixed_pairs else pairs)
    return Log().extended(Configure(EveningSettings(**chosen)), *map(Arrive, here))


def called(log):
    return ["v".join(map("".join, lineup)) for lineup in log.next_lineups.values()]


def started(log):
    starts = [
        StartMatch(f"{len(log.events)}/{table}", table, four) for table, four in log.next_lineups.items()
    ]
    return log.extended(*starts)


def result(match, winner):
    return Result(
        match.id, match.teams, winner, {Team.A: (150, 100), Team.B: (70, 150), None: (0, 0)}[winner]
    )


def played(log, winner=Team.A):
    log = started(log)
    return log.extended(*(result(match, winner) for match in log.evening.in_play.values()))


def calls(log, *winners):
    seen = called(log)
    for winner in winners:
        log = played(log, winner)
        seen += called(log)
    return " ".join(seen)


def test_winners_stay_and_losers_go_to_the_back():
    assert calls(evening_of(8, fixed_pairs=True), Team.A, Team.B, Team.A) == "ABvCD ABvEF EFvGH EFvCD"
    assert calls(evening_of(5), Team.A, Team.A, Team.A) == "ABvCD ABvEC ABvDE ABvCD"


def test_winners_get_up_at_the_limit_and_wait_behind_the_losers():
    log = evening_of(8, fixed_pairs=True, streak_limit=2)
    assert calls(log, *[Team.A] * 4) == "ABvCD ABvEF GHvCD GHvEF ABvCD"


def test_a_skip_lasts_until_their_turn_has_gone_by_and_keeps_their_place():
    log = evening_of(10, fixed_pairs=True).extended(Skip(("G", "H")))
    assert calls(log, *[Team.A] * 3) == "ABvCD ABvEF ABvIJ ABvGH"


def test_winners_who_skip_or_leave_give_up_their_seats():
    log = played(evening_of(8))
    assert called(log.extended(Leave(("A",)))) == ["BEvFG"]
    assert calls(log.extended(Skip(("A",)), Skip(("B",))), Team.A, Team.A) == "EFvGH EFvCD EFvAB"


def test_each_table_keeps_its_winners_until_too_few_are_left():
    log = played(evening_of(10, fixed_pairs=True, tables=2), Team.B)
    assert called(log) == ["CDvIJ", "GHvAB"]
    assert called(log.extended(*(Leave(tuple(pair)) for pair in ("AB", "EF", "IJ")))) == ["CDvGH"]


def test_a_match_called_off_gives_the_turn_back():
    before = played(evening_of(8, fixed_pairs=True))
    log = started(before)
    assert called(log.extended(CallOff(log.evening.in_play[1].id))) == called(before) == ["ABvEF"]


def test_a_correction_changes_the_tally_and_who_is_next_but_no_match_that_has_started():
    log = played(evening_of(6, fixed_pairs=True))
    flipped = result(log.evening.matches[0], Team.B)
    assert called(log.extended(flipped)) == ["CDvEF"]
    late = started(log).extended(flipped).evening
    assert late.in_play[1].names == tuple("ABEF")
    assert list(map(astuple, tally(late))) == [(("C", "D"), 1, 0, 80), (("A", "B"), 0, 1, -80)]


@pytest.mark.parametrize(
    ("people", "tables"),
    [(people, tables) for people in range(4, 13) for tables in range(1, people // 4 + 1)],
)
def test_rotation_is_the_best_possible(people, tables):
    """No schedule has closer turns than within one, or more different partners than there are."""
    log, possible = evening_of(people, mode=Mode.ROTATE, tables=tables), people * (people - 1) // 2
    for rounds in range(1, possible // (2 * tables) + 1):
        log = played(log)
        turns = Counter(name for match in log.evening.matches for name in match.names)
        assert max(turns.values()) - min(turns[name] for name in LETTERS[:people]) <= 1
        partners = {frozenset(team) for match in log.evening.matches for team in match.teams}
        assert len(partners) == 2 * tables * rounds


@pytest.mark.parametrize("pairs", range(2, 7))
def test_fixed_pairs_in_rotation_meet_each_other_once_before_any_twice(pairs):
    log, possible = evening_of(2 * pairs, mode=Mode.ROTATE, fixed_pairs=True), pairs * (pairs - 1) // 2
    for _match in range(possible):
        log = played(log)
    assert len({frozenset(match.teams) for match in log.evening.matches}) == possible


def test_a_latecomer_plays_soon_but_does_not_make_up_the_matches_missed():
    log = evening_of(8, mode=Mode.ROTATE)
    for _match in range(6):
        log = played(log)
    log = log.extended(Arrive(("Z",)))
    for _match in range(9):
        log = played(log)
    assert set(Counter(name for match in log.evening.matches[6:] for name in match.names).values()) == {4}


def most_meetings(log):
    """As partners, and as opponents."""
    matches = log.evening.matches
    partners = Counter(frozenset(team) for match in matches for team in match.teams)
    faced = Counter(frozenset(two) for match in matches for two in product(*match.teams))
    return max(partners.values()), max(faced.values())


def one_by_one(log, matches, seed):
    """Each match lasts 15 to 45 minutes, and a table is called as soon as it need not wait."""
    random, now, ends = Random(seed), 0, {}
    while len(log.evening.matches) < matches:
        due = {table: four for table, four in log.next_lineups.items() if not should_wait(log.evening, four)}
        for table, four in list(due.items())[: matches - len(log.evening.matches)]:
            log = log.extended(StartMatch(str(len(log.events)), table, four))
            ends[table] = now + random.uniform(15, 45)
        yield log
        now = ends.pop(table := min(ends, key=ends.get))
        log = log.extended(result(log.evening.in_play[table], Team.A))


def test_twelve_people_meet_new_people_for_eight_rounds():
    log = evening_of(12, mode=Mode.ROTATE, tables=3)
    for _round in range(8):
        log = played(log)
    partners, faced = most_meetings(log)
    assert (partners, len(log.evening.matches)) == (1, 24)
    assert faced <= 4


@pytest.mark.parametrize("seed", range(3))
def test_they_also_do_when_tables_finish_at_different_times(seed):
    *_, log = one_by_one(evening_of(12, mode=Mode.ROTATE, tables=3), 24, seed)
    partners, faced = most_meetings(log)
    assert partners == 1
    assert faced <= 4


def test_nobody_sits_out_two_calls_when_tables_finish_at_different_times():
    matches, waiting = 0, set()
    for log in one_by_one(evening_of(26, mode=Mode.ROTATE, tables=6), 40, seed=1):
        if len(log.evening.matches) > matches and len(log.evening.in_play) == 6:
            assert waiting.isdisjoint(log.evening.free)
            matches, waiting = len(log.evening.matches), set(log.evening.free)
    assert matches > 30


@pytest.mark.parametrize(
    ("people", "pairs", "tables"), [(13, 0, 3), (19, 0, 2), (26, 0, 6), (50, 0, 12), (14, 3, 3), (27, 5, 6)]
)
def test_waiting_is_shared_evenly_and_a_fixed_pair_stays_together(people, pairs, tables):
    log = evening_of(people, pairs=pairs, mode=Mode.ROTATE, tables=tables)
    for _round in range(8):
        log = played(log)
        assert max(log.evening.turns.values()) - min(log.evening.turns.values()) <= 1 + bool(pairs)
    teams = Counter(frozenset(team) for match in log.evening.matches for team in match.teams)
    fixed = [frozenset(who) for who in log.evening.line if len(who) == 2]
    assert {times for team, times in teams.items() if team not in fixed} == {1}
    assert all(team in fixed for team in teams if any(team & pair for pair in fixed))


def test_winners_stay_with_fixed_pairs_and_people_who_came_alone():
    log = Log().extended(Configure(EveningSettings()), *map(Arrive, map(tuple, ["A", "BC", "D", "E", "FG"])))
    assert calls(log, Team.B, Team.A, Team.A) == "ADvBC BCvEA BCvFG BCvDE"


def test_the_best_moment_is_a_shutout_or_else_a_run_or_else_the_closest_match():
    log = played(played(evening_of(8, fixed_pairs=True)), Team.B)
    first = log.evening.matches[0]
    assert (best_moment(Log().evening), best_moment(log.evening)) == (None, first)
    log = played(played(log))
    assert best_moment(log.evening) == Run(("E", "F"), 3)
    shutout = Result(first.id, first.teams, Team.B, (0, 150))
    assert best_moment(log.extended(shutout).evening) == Shutouts((("C", "D"),))


@pytest.mark.parametrize(
    ("days", "expected"), [([0], None), ([0, 7], 14), ([0, 14], 28), ([0, 3, 7, 10], 14), ([0, 7, 9], 14)]
)
def test_the_next_evening_follows_the_habit_of_the_club(days, expected):
    first = datetime.fromisoformat("2026-12-01T19:30")
    began = [(first + timedelta(day, minutes=minutes)).timestamp() for day in days for minutes in (8, 50)]
    assert next_evening(began, max(began)) == (expected and first + timedelta(expected))


def a_step(data, log):
    evening = log.evening
    here = {name for who in evening.line for name in who}
    away = [who for who in (*entrants(12, 6), *entrants(12, 0)) if here.isdisjoint(who)]
    starts = [
        StartMatch(f"m{len(log.events)}/{len(evening.all_matches)}", *one) for one in log.next_lineups.items()
    ]
    ends = [result(match, team) for match in evening.in_play.values() for team in TEAMS]
    kinds = [
        *[starts, ends] * 4,
        list(map(Arrive, away)),
        list(map(Leave, evening.line)),
        list(map(Skip, evening.line)),
        [MoveInLine(who, 1) for who in evening.line],
        [result(match, winner) for match in evening.matches for winner in (*TEAMS, None)],
        [CallOff(match.id, deleted) for match in evening.matches for deleted in (False, True)],
        [
            Configure(replace(evening.settings, mode=mode, tables=tables))
            for mode in Mode
            for tables in (1, 2)
        ],
        [None],
    ]
    return data.draw(st.sampled_from(data.draw(st.sampled_from([kind for kind in kinds if kind]))))


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.data(), st.sampled_from(Mode), st.integers(0, 5), st.integers(1, 3), st.sampled_from([None, 2]))
def test_any_evening_seats_only_the_ready_and_can_all_be_undone(data, mode, pairs, tables, limit):
    log = evening_of(10, mode=mode, pairs=pairs, tables=tables, streak_limit=limit)
    for _step in range(30):
        before, step = log, a_step(data, log)
        log = log.extended(step) if step else log.undone()
        if step and step == log.last_step:
            assert log.undone().evening == before.evening
        evening = log.evening
        ready = [who for who in evening.free if who not in evening.skipping]
        playing = [name for match in evening.in_play.values() for name in match.names]
        seated = [
            who for four in log.next_lineups.values() for team in four for who in evening.entrants(team)
        ]
        assert len(playing) == len(set(playing))
        assert Counter(seated) <= Counter(ready)
        free_tables = set(range(1, evening.settings.tables + 1)) - evening.in_play.keys()
        assert len(log.next_lineups) == min(len(free_tables), sum(map(len, ready)) // 4)
        if evening.settings.mode is Mode.ROTATE and seated and not playing and len({*map(len, ready)}) == 1:
            assert all(
                evening.turns[who] >= max(map(evening.turns.get, seated)) for who in {*ready} - {*seated}
            )
        finished = sum(match.winner is not None for match in evening.matches)
        assert sum(one.won * len(one.who) for one in tally(evening)) == 2 * finished
        assert sum(one.difference * len(one.who) for one in tally(evening)) == 0
    assert codec.loads(Log, codec.dumps(log)) == log
    while log.last_step:
        log = log.undone()
    assert (log.evening.line, log.evening.matches) == ((), ())


FOUR = (("A", "B"), ("C", "D"))


@pytest.mark.parametrize(
    ("events", "refusal"),
    [
        ([Arrive(("á",))], errors.AlreadyHere),
        ([Arrive(("X", "Y", "Z"))], errors.AloneOrPair),
        ([Arrive((f"p{n}",)) for n in range(96)], errors.TooManyPeople),
        ([Leave(("Z",))], errors.NotHere),
        ([Leave(("A",)), StartMatch("m", 1, FOUR)], errors.NotHere),
        ([StartMatch("m", 3, FOUR)], errors.TableNotFree),
        ([StartMatch("m", 1, FOUR), StartMatch("n", 1, FOUR)], errors.TableNotFree),
        ([StartMatch("m", 1, FOUR), StartMatch("n", 2, FOUR)], errors.AlreadyPlaying),
        ([StartMatch("m", 1, (("A", "B"), ("A", "C")))], errors.AlreadyPlaying),
        ([StartMatch("m", 1, FOUR), CallOff("m"), StartMatch("m", 1, FOUR)], errors.NotTonightsMatch),
        ([CallOff("m")], errors.NotTonightsMatch),
        ([Finish(), Arrive(("Z",))], errors.EveningOver),
    ],
)
def test_an_impossible_step_is_refused_by_name(events, refusal):
    log = evening_of(5, tables=2).extended(*events[:-1])
    with pytest.raises(refusal):
        log.extended(events[-1])


@pytest.mark.parametrize("totals", [(150, 0), (88, 162), (40, 90), (0, 1)])
@pytest.mark.parametrize("so_far", [(), (Score(Team.A, 60),)])
def test_a_final_score_ends_a_record_at_those_totals(so_far, totals):
    record = with_final_score(Record(events=so_far), totals)
    assert (record.match.totals, record.match.winner) == (totals, totals.index(max(totals)))
    assert reopened(record).events == so_far


@pytest.mark.parametrize("totals", [(90, 90), (150, 160)])
def test_a_final_score_needs_one_winner(totals):
    with pytest.raises(errors.NoSingleWinner):
        with_final_score(Record(), totals)


def test_version_1_opens_and_is_written_back_whole():
    log = codec.loads(Log, SAMPLE)
    assert list(map(astuple, tally(log.evening))) == [
        (("Ramón", "Tito"), 1, 0, 40),
        (("Ana", "Cruz"), 1, 1, 22),
        (("Ben", "Dee"), 0, 1, -62),
    ]
    assert called(log.undone()) == ["RamónTitovLuisMae"]
    assert json.loads(codec.dumps(log)) == json.loads(SAMPLE.replace('"fixed_pairs": true, ', ""))


@pytest.mark.parametrize(
    ("old", "new", "refusal"),
    [
        ('"version": 1', '"version": 2', LaterVersion),
        ('"finish"', '"raffle"', UnknownEvent),
        ('"tables": 1', '"tables": 0', BadField),
        ('"leave", "who": ["Ben"', '"leave", "who": ["Zoe"', errors.NotHere),
    ],
)
def test_a_changed_evening_is_refused(old, new, refusal):
    with pytest.raises(refusal):
        codec.loads(Log, SAMPLE.replace(old, new))


def test_the_tally_credits_a_substitute_as_the_ladder_does():
    log = evening_of(5).extended(StartMatch("m", 1, FOUR))
    games = Score(Team.A, 50), Substitute(Seat(0), "E"), Score(Team.A, 50), Score(Team.A, 50)
    log = log.following({"m": log.new_record("m").extended(*games)})
    assert [one.who for one in tally(log.evening) if one.won] == [("E",), ("B",)]
