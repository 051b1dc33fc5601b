"""Stepping through a game, its graph, its findings, and hints."""

from dataclasses import replace
from itertools import islice, pairwise
from random import Random

import pytest

from core.bots import choose, finish
from core.match.events import Adjust, Deal, Play, Score, Start
from core.match.record import Record
from core.match.rules import Bonuses, Rules
from core.match.seats import SEATS, Team
from core.match.state import apply, replay
from core.match.view import view_of
from core.review import chances, findings, hint, judging, replay_from
from core.review.masks import mask_of
from core.review.playout import Playout
from core.review.reasons import EARNS_BONUS
from core.review.sampling import Sampler
from core.table.state import Phase, table_view
from tests.support.reasons import Scene
from tests.support.reviews import played, positions
from tests.support.tables import HOUSE_RULES, random_tables, with_hidden_tiles_shuffled


def found(record, seats=SEATS):
    return [finding for finding in findings(record, 1, seats) if finding]


@pytest.fixture
def few_deals(monkeypatch):
    monkeypatch.setattr(judging, "TRIAL_DEALS", 40)
    monkeypatch.setattr(judging, "PROOF_DEALS", 200)


@pytest.mark.parametrize("number", [1, 2, 3])
def test_each_position_follows_from_the_one_before(number):
    record = played(1, games=3)
    tables, finished = positions(record, number), record.match.finished
    for step, move in enumerate(finished[number - 1].game.moves):
        assert tables[step].phase is Phase.PLAY
        assert apply(tables[step].match, move) == tables[step + 1].match
        assert replay(record.rules, replay_from(record, number, step)) == tables[step].match
    assert len(tables) == step + 2
    assert tables[-1].match.finished == finished[:number]


def test_real_table_games_count_in_the_numbering_and_a_penalty_is_no_move():
    events = played(1).events[1:]
    starter = played(1).match.finished[0].game.starter
    record = Record(events=(Score(starter, 20), *events[:4], Adjust(Team.B, 5), *events[4:]))
    assert len(positions(record, 2)) == len(positions(played(1), 1))
    assert replay_from(record, 2, 3)[-1] == Adjust(Team.B, 5)
    with pytest.raises(ValueError, match="Game 1 of this record is not"):
        positions(record, 1)


def test_only_a_finished_game_and_its_own_moves_can_be_asked_for():
    record = played(1, games=2)
    for number in (0, 2, 3):
        with pytest.raises(ValueError, match="not a finished game"):
            positions(replace(record, events=record.events[:-1]), number)
    for step in (-1, len(record.match.finished[0].game.moves)):
        with pytest.raises(ValueError, match="has no move"):
            replay_from(record, 1, step)


@pytest.mark.parametrize("seed", range(4))
def test_the_graph_ends_in_the_result_and_a_pass_leaves_it_level(seed):
    record = played(seed)
    (finished,), graph = record.match.finished, list(chances(record, 1))
    assert len(graph) == len(positions(record, 1))
    assert all(0 <= chance <= 1 for chance in graph)
    assert graph[-1] == {Team.A: 1, Team.B: 0, None: 0.5}[finished.outcome.team]
    for step, move in enumerate(finished.game.moves):
        assert isinstance(move, Play) or graph[step] == graph[step + 1]


def test_the_graph_favours_the_team_that_goes_on_to_win(monkeypatch):
    monkeypatch.setattr("core.review.graph.PLAYOUTS", 20)
    graphs = [list(chances(played(seed, level="club"), 1)) for seed in range(10)]
    assert sum(abs(graph[-5] - graph[-1]) < 0.5 for graph in graphs) >= 8


def test_findings_are_true_and_hold_up_on_other_deals():
    record = played(2)
    tables, moves, results = positions(record, 1), record.match.finished[0].game.moves, found(record)
    assert len(results) >= 2
    for finding in results:
        match = tables[finding.step].match
        view = view_of(match, finding.played.seat)
        assert finding.played == moves[finding.step]
        assert finding.better in view.legal
        assert Scene(match, finding.better, finding.played).bears_out(finding.reason)
        (again,) = finish(judging.compare(view, finding.played, [finding.better], 1000, Random("other")))
        assert finding.points >= 1
        assert again.mean == pytest.approx(finding.points, abs=4 * again.error + 1e-9)


@pytest.mark.parametrize(("edge", "share"), [(0, (0, 0.02)), (8, (0.95, 1))])
def test_noise_hardly_ever_makes_a_finding_and_a_real_gain_does(monkeypatch, edge, share):
    noise, compare, tried = Random(0), judging.compare, set()

    def noisy(view, made, rivals, *rest):
        tried.add(view)
        step, sign = Playout(view, made.seat).step(made), 1 if made.seat.team is Team.A else -1
        monkeypatch.setattr(
            Playout, "margin", lambda _, hands, first: 120 * noise.random() + sign * edge * (first != step)
        )
        return compare(view, made, rivals, *rest)

    monkeypatch.setattr(judging, "compare", noisy)
    monkeypatch.setattr(Sampler, "deal", lambda *_: [])
    count = sum(len(found(played(seed))) for seed in range(8))
    assert len(tried) > 50
    assert share[0] <= count / len(tried) <= share[1]


def test_the_masters_own_moves_are_never_faulted():
    assert found(played(3, level="master")) == []


@pytest.mark.usefixtures("few_deals")
def test_a_move_that_master_likes_is_faulted_where_it_gives_up_the_bonus_for_passing_everyone():
    plain = played(0, level="master")
    finding, *_ = found(replace(plain, rules=Rules(target=500, bonuses=Bonuses(all_pass=100))))
    assert (finding.reason.template, found(plain)) == (EARNS_BONUS, [])


def test_opening_with_a_double_is_worth_more_where_the_next_players_pass_earns_a_bonus():
    match = positions(played(1), 1)[0].match
    view = view_of(match, match.game.to_move[0])
    double, other = (next(p for p in view.legal if p.tile.is_double is kind) for kind in (True, False))
    with_bonus, without = (
        finish(judging.compare(replace(view, rules=rules), other, [double], 300, Random(1)))[0].mean
        for rules in (Rules(bonuses=Bonuses(opening_pass=100)), Rules())
    )
    assert 2 < with_bonus - without < 50


def test_the_prize_for_a_win_is_that_of_the_game_in_hand():
    view = view_of(positions(played(1), 1)[-2].match, None)
    view = replace(view, rules=Rules(bonuses=Bonuses(first_games=(100, 75))))
    hands = [mask_of(hand) for hand in positions(played(1), 1)[-2].match.game.hands]
    prizes = [Playout(view, view.to_move[0], won).points(hands).bonuses for won in range(3)]
    assert list(map(abs, prizes)) == [100, 75, 0]


def twin_until(record, step, random):
    """A game that looks the same to the seat on turn until that move, with other hidden tiles and ending."""
    game = record.match.finished[0].game
    moves, seat = game.moves[: step + 1], game.moves[step].seat
    masks = Sampler(view_of(positions(record, 1)[step].match, seat)).deal(random)
    hands = tuple(
        tuple(tile for index, tile in enumerate(record.rules.tiles) if masks[holder] >> index & 1)
        + tuple(move.tile for move in moves[:-1] if isinstance(move, Play) and move.seat is holder)
        for holder in SEATS
    )
    twin = Record(record.rules).extended(Start(game.starter), Deal(hands), *moves)
    while twin.match.game:
        twin = twin.extended(random.choice(view_of(twin.match, twin.match.game.to_move[0]).legal))
    assert twin.match.finished[0].game.hands != game.hands
    return twin


@pytest.mark.usefixtures("few_deals")
def test_hidden_tiles_never_change_a_finding():
    pairs = [(record, finding) for record in map(played, range(6)) for finding in found(record)]
    assert len(pairs) >= 3
    for record, finding in pairs:
        assert finding in found(twin_until(record, finding.step, Random(0)), [finding.played.seat])


@pytest.mark.usefixtures("few_deals")
@pytest.mark.parametrize("name", sorted(HOUSE_RULES.keys() - {"no_five_doubles", "same_team_starts"}))
def test_a_seat_gets_its_own_findings_under_each_rule_that_bears_on_a_game(name):
    records = (played(seed, rules=HOUSE_RULES[name]) for seed in range(20))
    record, every = next((record, its) for record in records if (its := found(record)))
    team = every[0].played.seat.team
    assert found(record, team.seats) == [each for each in every if each.played.seat.team is team]


def test_the_work_between_pauses_is_bounded(monkeypatch):
    margin, calls = Playout.margin, []
    monkeypatch.setattr(Playout, "margin", lambda *given: calls.append(1) or margin(*given))
    totals = [len(calls) for _ in islice(findings(played(2), 1, SEATS[:1]), 200)]
    assert totals[-1] > 1000
    assert max(after - before for before, after in pairwise(totals)) <= 75


@pytest.mark.parametrize("seed", range(3))
def test_a_hint_is_the_masters_action_with_a_reason_for_a_choice_of_tiles(seed):
    for table in random_tables(Rules(target=50), seed):
        for seat in table.awaited:
            view = table_view(table, seat)
            action, reason = finish(hint(view))
            assert action == choose("master", view, Random(0))
            assert (reason is not None) == (isinstance(action, Play) and len(view.known.legal) > 1)
            assert reason is None or reason.values["tile"] == action.tile
            twin = with_hidden_tiles_shuffled(table, seat, Random(0))
            assert finish(hint(table_view(twin, seat))) == (action, reason)
