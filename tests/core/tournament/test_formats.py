"""The rules of single elimination, round robin, Swiss and individual, and what halls do to them."""

from random import Random

import pytest

from core import codec
from core.errors import BadField
from core.match.record import Pair
from core.match.rules import Rules
from core.messages import tournament_file
from core.tournament import drawing, errors
from core.tournament import events as ev
from core.tournament.choice import FormatChoice
from core.tournament.desk.transition import replay
from core.tournament.explaining import Gap, cross_table, why
from core.tournament.schedule import Side
from core.tournament.views import Stage, Went
from tests.support.brackets import public_json
from tests.support.cases import SAMPLES
from tests.support.formats import Hall, check_hall, meetings

LATE = Pair(name="Late")


def test_single_elimination_gives_byes_to_the_top_seeds_and_they_are_no_win():
    hall = Hall("single_elimination", 6)
    assert hall.tables(1) == [("t4", "t5"), ("t3", "t6")]
    assert hall.record("t1") == (0, 0, 0)
    hall.play_out()
    assert [(m.id, m.round, m.rounds_to_final, m.final) for m in hall.state.matches][1:] == [
        ("K2", 1, 2, None),
        ("K3", 2, 1, None),
        ("K4", 2, 1, None),
        ("F1", 3, None, 1),
    ]
    assert hall.places() == {"t1": 1, "t2": 2, "t3": 3, "t4": 3, "t5": 5, "t6": 5}
    assert [team.losses for team in hall.state.teams] == [0, 1, 1, 1, 1, 1]
    assert (hall.state.champion, hall.record("t1")) == ("t1", (2, 100, 300))


def test_in_single_elimination_a_late_team_takes_a_bye_and_a_correction_clears_what_rests_on_it():
    hall = Hall("single_elimination", 3)
    hall.do(ev.LateTeam, LATE)
    assert hall.tables(1) == [("t1", "t4"), ("t2", "t3")]
    hall.play_out()
    assert hall.preview(ev.SetResult, "K1", "t3") == ["F1"]


def test_the_desk_chooses_between_withdrawn_finalists_of_a_cut():
    hall = Hall("swiss", 4, rounds=2, cut=2)
    hall.play_round()
    hall.play_round()
    hall.do(ev.Withdraw, hall["F1"].teams)
    assert hall["F1"].desk_chooses
    hall.win("F1", 1)
    assert hall.state.champion == hall["F1"].teams[1]


def test_in_a_round_robin_of_five_each_meets_each_and_rests_once_for_nothing():
    hall = Hall("round_robin", 5)
    assert sorted(paired.byes for paired in hall.state.rounds.values()) == [(f"t{n}",) for n in range(1, 6)]
    assert [match.round for match in hall.playing()] == [1, 1]
    hall.play_out()
    assert sorted(meetings(hall.state).values()) == [1] * 10
    assert [hall.record(team) for team in ("t1", "t5")] == [(4, 200, 600), (0, -200, 400)]
    table = cross_table(hall.state)
    assert (len(table), table["t4", "t2"].winner, hall.state.champion) == (20, "t2", "t1")


def test_a_round_robin_s_match_waits_only_for_its_own_teams():
    hall = Hall("round_robin", 8)
    first = hall.playing()
    with pytest.raises(errors.MatchNotReady):
        hall.do(ev.Move, "R5", 1)
    for match in first[:-1]:
        hall.play(match)
    assert sorted(match.round for match in hall.playing()) == [1, 2, 2]


def test_swiss_opens_with_the_top_half_against_the_bottom_and_a_bye_for_the_last():
    hall = Hall("swiss", 7)
    assert hall.tables(1) == [("t1", "t4"), ("t2", "t5"), ("t3", "t6")]
    assert (hall.state.rounds[1].byes, len(hall.state.matches), hall.state.planned_rounds) == (("t7",), 3, 3)
    for match in hall.playing():
        assert not hall.tables(2)
        hall.play(match)
    assert [match.round for match in hall.playing()] == [2, 2, 2]
    assert hall.state.rounds[2].byes == ("t6",)


@pytest.mark.parametrize(
    ("keys", "settings", "winner", "loser"),
    [
        ({"score": (181, 96)}, {}, (1, 29, 125), (0, -29, 96)),
        ({"score": (181, 96)}, {"whole_totals": True}, (1, 85, 181), (0, -85, 96)),
        ({"score": (140, 130)}, {}, (1, 0, 125), (0, 0, 125)),
        ({"score": (90, 60)}, {}, (1, 30, 90), (0, -30, 60)),
        ({}, {}, (1, 0, 0), (0, 0, 0)),
        ({"forfeit": True}, {}, (1, 62, 125), (0, -125, 0)),
        ({"forfeit": True, "score": (10, 99)}, {"whole_totals": True}, (1, 62, 125), (0, -125, 0)),
    ],
)
def test_what_a_result_and_a_bye_add(keys, settings, winner, loser):
    hall = Hall("swiss", 5, rules=Rules(target=125), **settings)
    hall.win("R1", **keys)
    hall.do(ev.Configure, {"rules": Rules(target=200)})
    assert [hall.record(team) for team in ("t1", "t3", "t5")] == [winner, loser, (1, 62, 125)]


def test_standings_go_by_wins_then_margin_then_points_and_say_why():
    hall = Hall("swiss", 10, rounds=1)
    for number, score in enumerate([(150, 120), (150, 20), (90, 60), (160, 120), None], start=1):
        hall.win(f"R{number}", score=score)
    assert list(hall.places().items())[:6] == [
        ("t2", 1),
        ("t1", 2),
        ("t4", 2),
        ("t3", 4),
        ("t5", 5),
        ("t10", 6),
    ]
    assert why(hall.state, "t1") == (
        ((1, "R1", Went.WON, 150, 30),),
        Gap("t2", "margin", 30, 130),
        Gap("t3", "points", 150, 90),
        ("t4",),
    )
    assert why(hall.state, "t5").below == Gap("t10", "wins", 1, 0)
    assert hall.state.champion == "t2"


def test_the_desk_chooses_among_level_leaders_and_a_correction_can_overrule_it():
    hall = Hall("swiss", 4, rounds=1)
    with pytest.raises(errors.NotLevel):
        hall.do(ev.ChooseChampion, "t1")
    hall.play_out()
    assert (hall.state.champion, hall.state.level_leaders) == (None, ("t1", "t2"))
    assert hall.places() == {"t1": 1, "t2": 1, "t3": 3, "t4": 3}
    with pytest.raises(errors.NotLevel):
        hall.do(ev.ChooseChampion, "t3")
    hall.do(ev.ChooseChampion, "t2")
    assert (hall.state.champion, hall.places()["t1"], why(hall.state, "t1").above.by) == ("t2", 2, "desk")
    hall.win("R1", score=(150, 10))
    assert hall.state.champion == "t1"


@pytest.mark.parametrize("kind", ["swiss", "round_robin"])
def test_a_cut_settles_the_places_of_the_best(kind):
    hall, random = Hall(kind, 8, cut=4), Random(1)
    while hall.playing()[0].side is Side.ROUNDS:
        assert drawing.draw(hall.state, drawing.SCREEN) == []
        hall.play_round(random)
    before, rounds = list(hall.places()), hall.state.planned_rounds
    assert hall.tables(rounds + 1) == [(before[0], before[3]), (before[1], before[2])]
    assert [team.finished for team in hall.state.standings] == [False] * 4 + [True] * 4
    for match in ("K1", "K2", "F1"):
        assert hall.state.champion is None
        hall.win(match, 1)
    assert [hall.places()[team] for team in before] == [3, 3, 1, 2, 5, 6, 7, 8]
    assert (hall.state.champion, hall["F1"].round) == (before[2], rounds + 2)
    assert why(hall.state, before[0]).above.by == "cut"
    assert [len(sheet.boxes) for page in drawing.draw(hall.state, drawing.SCREEN) for sheet in page] == [3]


def test_a_withdrawn_team_is_left_out_of_later_rounds_and_of_the_cut():
    hall = Hall("swiss", 4, rounds=2, cut=4)
    hall.do(ev.Withdraw, ("t3",))
    assert (hall.record("t1"), hall.record("t3")) == ((1, 75, 150), (0, -150, 0))
    hall.play_out()
    assert [match.id for match in hall.state.path("t3")] == ["R1"]
    assert (len(hall.state.rounds[3].cut), hall.places()["t3"]) == (3, 4)


def test_in_a_round_robin_it_forfeits_the_rest_and_two_withdrawn_teams_win_nothing():
    hall = Hall("round_robin", 6)
    hall.play_round()
    hall.do(ev.Withdraw, ("t4",))
    hall.do(ev.Withdraw, ("t1",))
    assert (hall.record("t1"), cross_table(hall.state)["t1", "t4"].winner) == ((1, 50 - 600, 150), None)
    hall.play_out()
    assert hall.state.champion == "t2"


def test_a_result_counts_for_both_partners():
    hall = Hall("individual", 6, rounds=3)
    (match,) = hall.state.matches
    assert (match.teams, match.partners, hall.state.rounds[1].byes) == (
        ("t1", "t2"),
        ("t4", "t3"),
        ("t5", "t6"),
    )
    assert [side.title for side in hall.state.sides(match)] == ["Team 1 & Team 4", "Team 2 & Team 3"]
    assert hall.state.next_match("t4") == match
    with pytest.raises(errors.WinnerNotInMatch):
        hall.do(ev.SetResult, "R1", "t4")
    hall.do(ev.Configure, {"look_first": True})
    hall.win("R1", 1, score=(70, 155))
    assert [hall.record(f"t{n}") for n in range(1, 6)] == [
        (0, -80, 70),
        (1, 80, 150),
        (1, 80, 150),
        (0, -80, 70),
        (1, 75, 150),
    ]


def test_someone_with_a_bye_takes_the_seat_of_a_partner_who_has_left():
    hall = Hall("individual", 9, rounds=2)
    hall.do(ev.Withdraw, ("t4",))
    assert hall["R1"].winner == "t2"
    hall.do(ev.Swap, 1, ("t4", "t9"), force=True)
    assert (hall["R1"].partners, hall["R1"].state) == (("t9", "t3"), Stage.PLAYING)
    assert [hall.record(team) for team in ("t1", "t4", "t9")] == [(0, 0, 0)] * 3


def test_undoing_a_clearing_gives_no_result_to_a_partner_who_came_since():
    hall = Hall("individual", 9, rounds=2)
    hall.win("R1")
    cleared = hall.do(ev.ClearResult, "R1")
    hall.do(ev.Swap, 1, ("t4", "t9"), force=True)
    with pytest.raises(errors.Superseded):
        hall.do(ev.Undo, cleared, force=True)


def test_a_report_that_waits_is_nothing_to_a_partner_who_came_since():
    hall = Hall("individual", 9, rounds=2, approval=True)
    teams, partners = hall["R1"].teams, hall["R1"].partners
    hall.do(ev.Report, "early", "R1", teams[::-1], "t1", partners=partners[::-1])
    assert hall.state.is_reported(hall["R1"])
    swap = hall.do(ev.Swap, 1, ("t4", "t9"), force=True)
    assert not hall.state.is_reported(hall["R1"])
    with pytest.raises(errors.TeamsChanged):
        hall.do(ev.Approve, "early")
    hall.do(ev.Report, "theirs", "R1", teams, "t2", partners=hall["R1"].partners)
    assert hall.state.reports["theirs"].held_for == "approval"
    hall.do(ev.Undo, swap, force=True)
    hall.do(ev.Approve, "early")
    assert (hall.record("t4")[0], [it.report.id for it in hall.state.held_reports]) == (1, ["theirs"])


def test_a_result_never_passes_to_another_partner():
    hall = Hall("individual", 9, rounds=2)
    hall.win("R1")
    assert hall.preview(ev.Swap, 1, ("t4", "t9")) == ["R1"]
    swap = hall.do(ev.Swap, 1, ("t4", "t9"), force=True)
    assert hall["R1"].winner is None
    hall.do(ev.Undo, swap, force=True)
    assert (hall["R1"].winner, hall.record("t4")) == ("t1", (1, 0, 0))


def test_the_desk_looks_at_a_round_swaps_two_teams_and_calls_it():
    hall = Hall("swiss", 5, rounds=2, look_first=True)
    assert (hall.state.matches, public_json(hall.state)["rounds"], hall.record("t5")) == ((), [], (0, 0, 0))
    hall.do(ev.Swap, 1, ("t3", "t5"))
    with pytest.raises(errors.WrongRound):
        hall.do(ev.CallRound, 2)
    hall.do(ev.CallRound, 1)
    assert (hall.tables(1), hall.record("t3")) == ([("t1", "t5"), ("t2", "t4")], (1, 75, 150))
    hall.play_round()
    looked_at = hall.state.preview
    hall.win("R1", 1, score=(0, 150))
    assert hall.state.preview[0] == 2
    assert hall.state.preview != looked_at
    hall.do(ev.Configure, {"look_first": False})
    assert [match.round for match in hall.playing()] == [2, 2]


def test_the_desk_may_put_a_level_team_in_the_cut():
    hall = Hall("swiss", 6, rounds=1, cut=2, look_first=True)
    hall.do(ev.CallRound, 1)
    hall.play_round()
    assert hall.state.preview[1].tables == (("t1", "t2"),)
    hall.do(ev.Swap, 2, ("t2", "t3"))
    hall.do(ev.CallRound, 2)
    assert hall["F1"].teams == ("t1", "t3")


@pytest.mark.parametrize("kind", ["swiss", "round_robin", "individual"])
def test_a_correction_two_rounds_back_changes_the_standings_and_no_round(kind):
    hall = Hall(kind, 8)
    hall.play_round()
    hall.play_round()
    rounds, playing, wins = hall.state.rounds, hall.playing(), hall.record("t1")[0]
    hall.win("R1", 1, score=(0, 150))
    assert (hall.state.rounds, hall.playing(), hall.record("t1")[0]) == (rounds, playing, wins - 1)
    hall.do(ev.ClearResult, "R1")
    assert (hall.playing(), hall["R1"].state) == (playing, Stage.WAITING)
    hall.play_round()
    assert hall["R1"].state is Stage.PLAYING
    check_hall(hall.state)


def test_undoing_a_round_s_last_result_takes_back_the_next_round_only_if_just_called():
    hall = Hall("swiss", 6)
    last = hall.play_round()
    called = hall.picture()
    undo = hall.do(ev.Undo, last, force=True)
    assert ([match.id for match in hall.playing()], hall.tables(2)) == (["R3"], [])
    hall.do(ev.Undo, undo)
    assert hall.picture() == called
    hall = Hall("swiss", 6)
    last = hall.play_round()
    hall.now += 600
    hall.do(ev.Undo, last)
    assert ([match.round for match in hall.playing()], hall["R3"].state) == ([2, 2, 2], Stage.WAITING)


def test_undoing_a_pairing_pairs_the_round_again_by_the_standings_of_now():
    hall = Hall("swiss", 8)
    pairing = hall.play_round() + 1
    hall.win("R1", 1, score=(0, 150))
    assert ("t1", "t2") in hall.tables(2)
    hall.do(ev.Undo, pairing, force=True)
    assert hall.tables(2)[0] == ("t5", "t2")


@pytest.mark.parametrize(("kind", "teams"), [("swiss", 5), ("individual", 7), ("round_robin", 5)])
def test_a_late_team_plays_those_with_the_bye_while_the_round_has_no_result(kind, teams):
    hall = Hall(kind, teams)
    rounds, late = hall.state.planned_rounds, f"t{teams + 1}"
    hall.do(ev.LateTeam, LATE)
    assert (hall.state.next_match(late).round, hall.state.next_match(late).state) == (1, Stage.PLAYING)
    assert not any(team.wins for team in hall.state.teams)
    hall.play_out()
    assert len(hall.state.path(late)) == rounds == len(hall.state.rounds)


def test_a_later_team_joins_the_next_swiss_round_with_nothing_and_none_joins_after_the_last():
    hall = Hall("swiss", 5, rounds=2)
    hall.win("R1")
    late = hall.do(ev.LateTeam, LATE)
    hall.play_round()
    assert (hall.record("t6"), hall.state.next_match("t6").round) == ((0, 0, 0), 2)
    hall.now += 600
    with pytest.raises(errors.Superseded):
        hall.do(ev.Undo, late)
    with pytest.raises(errors.NoOpenBye):
        hall.do(ev.LateTeam, LATE)


def test_a_late_team_in_a_round_robin_still_meets_each_other():
    hall = Hall("round_robin", 6)
    hall.play_round()
    playing = hall.playing()
    hall.do(ev.LateTeam, LATE)
    assert hall.playing() == playing
    hall.play_out()
    assert sorted(meetings(hall.state).values()) == [1] * 21


def test_one_round_more_or_fewer_once_play_has_begun():
    hall = Hall("swiss", 8, rounds=2)
    hall.play_out(Random(0))
    assert hall.state.champion
    hall.set_format(rounds=4, cut=2)
    assert (hall.state.champion, hall.state.current_round) == (None, 3)
    hall.play(hall.playing()[0])
    under_way = hall.picture()
    with pytest.raises(errors.WouldAffect):
        hall.set_format(rounds=2)
    fewer = hall.set_format(rounds=2, force=True)
    assert [match.id for match in hall.playing()] == ["F1"]
    hall.do(ev.Undo, fewer, force=True)
    assert hall.picture() == under_way


@pytest.mark.parametrize(
    ("choice", "refusal", "words"),
    [
        (("swiss", 6, 6), errors.TooManyRounds, "6 rounds are too many: a field of 6 can play 5 at most"),
        (("individual", 8, 8), errors.TooManyRounds, "can play 7"),
        (("swiss", 7, 3, 8), errors.CutTooLarge, "best 8 is larger than the field of 7"),
        (("round_robin", 3, None, 4), errors.CutTooLarge, "best 4"),
        (("swiss", 8, 3, 3), BadField, "2, 4 or 8, not 3"),
        (("swiss", 8, 0), BadField, "rounds"),
        (("round_robin", 8, 3), errors.RoundsNotSet, "Only a Swiss"),
        (("individual", 8, 3, 4), errors.NoCut, "Only a Swiss"),
        (("individual", 3), errors.TooFewPeople, "four people"),
        (("round_robin", 129), errors.RoundRobinTooLarge, "128"),
    ],
)
def test_a_format_that_does_not_suit_is_refused_with_the_cause(choice, refusal, words):
    with pytest.raises(refusal, match=words):
        Hall(*choice)


def test_after_the_draw_the_kind_is_fixed_and_the_field_still_limits():
    hall = Hall("swiss", 4)
    with pytest.raises(errors.FormatFixed):
        hall.do(ev.Configure, {"format": FormatChoice()})
    with pytest.raises(errors.TooManyRounds):
        hall.set_format(rounds=4)
    with pytest.raises(BadField, match=r"kind.*swiss.*ladder"):
        codec.read(FormatChoice, {"kind": "ladder"})


@pytest.mark.parametrize(
    ("values", "refusal"),
    [
        ((2, (("t1", "t2"), ("t3", "t4"))), errors.WrongRound),
        ((1, (("t1", "t2"),)), errors.WrongPairing),
        ((1, (("t1", "t2", "t3", "t4"),)), errors.WrongPairing),
        ((1, (("t1", "t2"), ("t3", "t4")), ("t1",)), errors.WrongPairing),
        ((1, (("t1", "t2"), ("t3", "t9"))), errors.WrongPairing),
        ((1, (), (), ("t1", "t2")), errors.WrongPairing),
    ],
)
def test_a_pairing_that_is_given_is_checked(values, refusal):
    with pytest.raises(refusal):
        Hall("swiss", 4, cut=2).do(ev.PairRound, *values)


@pytest.mark.parametrize("name", ["", "-no-shows", "-finalists", "-notes", "-rejoined"])
def test_a_tournament_of_an_earlier_release_is_double_elimination_and_goes_on(name):
    stored = tournament_file.read_file((SAMPLES / f"tournament-v1{name}.json").read_bytes())
    drawn = next(at for at, event in enumerate(stored.events) if isinstance(event, ev.Draw))
    hall = Hall("swiss", 2)
    hall.state = replay(stored.id, stored.events[: drawn + 1])
    hall.play_out()
    assert (stored.settings.format, stored.needs_pairing) == (FormatChoice(), False)
    assert {team.losses for team in hall.state.standings[1:]} == {2}
