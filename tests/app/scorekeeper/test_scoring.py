from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.scorekeeper.editor import MatchEditor
from app.scorekeeper.entry.count_pad import COUNTS
from app.scorekeeper.entry.draft import Draft
from app.scorekeeper.entry.preview import preview
from app.scorekeeper.entry.tally import DELETE, PLUS, Tally
from app.scorekeeper.forms import form_for
from app.state.matches import ChangedElsewhereError, MatchStore
from app.wording.games import describe_row, why_they_start
from app.wording.names import Names
from core import codec
from core.match import sheet
from core.match.events import Adjust, Count, Draw, LayDown, Score, Start
from core.match.record import Pair, Record
from core.match.seats import Seat, Team
from core.match.tiles import Tile
from tests.support.cases import read_cases
from tests.support.device import NAMED, scored

pytestmark = pytest.mark.anyio
A, B = Team


async def keeper_of(library, *events):
    return MatchEditor(library, await library.save(scored("one", *events)))


def typed(editor, form_name, *sums, correcting=None):
    form = form_for(form_name, editor.record.match, Names(NAMED))
    draft = Draft(editor, form, form_name, correcting)
    for field, keys in enumerate(sums):
        draft.choose(field)
        for key in keys:
            draft.press(key)
    return draft


@settings(derandomize=True)
@given(st.lists(st.sampled_from([*"0123456789", PLUS, DELETE, 9, 0]), max_size=60))
def test_the_keypad_shows_the_sum_that_it_saves(keys):
    tally = Tally()
    for key in keys:
        tally = tally.pick_half(key) if isinstance(key, int) else tally.press(key)
    shown = [int(number) for number in str(tally).replace("+", " ").split()]
    assert tally.value == (sum(shown) if shown else None)
    assert not str(tally).startswith("+")
    assert "+  +" not in str(tally)


async def test_a_block_names_the_winner_and_the_reason(library):
    shown = preview(typed(await keeper_of(library, Score(A, 86)), "blocked", "31", "12", "7", "9+5"))
    assert shown.headline == "Ana & Cruz score 26."
    assert shown.detail == "Cruz has the lowest count, so that team takes 12 from Ben and 14 from Dee."
    assert (shown.action, shown.lowest) == ("Save: 112 to 0", (2,))


async def test_nearly_every_block_takes_one_tap_for_each_hand_and_scores_as_its_case_says(library):
    editor, blocks, one_tap_each = await keeper_of(library), 0, 0
    for case in read_cases("matches.jsonl"):
        rules = codec.read(Record, case["record"]).rules
        editor.stored = replace(editor.stored, record=replace(editor.record, rules=rules))
        for game in case["expect"]["games"]:
            if game["ending"] in ("blocked", "tied") and game["pips"]:
                draft = typed(editor, "blocked")
                for count in game["pips"]:
                    draft.give_count(count)
                outcome = draft.revision().record.match.finished[-1].outcome
                assert (outcome.ending, outcome.team, outcome.points) == (
                    game["ending"],
                    game["team"],
                    game["points"],
                )
                blocks, one_tap_each = blocks + 1, one_tap_each + (max(game["pips"]) < COUNTS)
    assert one_tap_each / blocks > 0.99


async def test_one_count_of_a_block_is_corrected_by_choosing_its_player(library):
    draft = typed(await keeper_of(library, Count((31, 12, 7, 14))), "blocked", correcting=0)
    draft.choose(1)
    draft.give_count(6)
    assert draft.revision().record.events == (Count((31, 6, 7, 14)),)


def test_halves_pair_into_tiles_and_delete_takes_back_one_tap():
    tally = Tally().pick_half(9).pick_half(8).pick_half(0).pick_half(4).pick_half(6)
    assert (tally.tiles, str(tally), tally.value) == (((9, 8), (0, 4), (6,)), "17 + 4 + 6", 27)
    assert tally.press(DELETE).press(DELETE).pick_half(5).tiles == ((9, 8), (0, 5))


@pytest.mark.parametrize(
    ("form", "sums", "why"),
    [
        ("won-0", ["271"], "270 at most"),
        ("won-1", ["0"], "it was a tie"),
        ("blocked", ["153", "9", "9", "8"], "152 at most"),
        ("blocked", ["0", "0", "9", "8"], "low tiles"),
    ],
)
async def test_an_impossible_number_cannot_be_saved_and_says_why(library, form, sums, why):
    shown = preview(typed(await keeper_of(library), form, *sums))
    assert not shown.ready
    assert why in shown.detail


async def test_a_carried_score_may_already_have_won(library):
    revision = typed(await keeper_of(library), "carry", "160", "40").revision()
    assert (revision.record.match.totals, revision.record.match.winner) == ((160, 40), A)


async def test_a_carried_score_gives_the_totals_on_the_paper_whatever_was_kept_before(library):
    revision = typed(await keeper_of(library, Score(A, 80), Score(B, 40)), "carry", "100", "40").revision()
    assert (revision.record.match.totals, revision.record.events[2:]) == ((100, 40), (Adjust(A, 20),))


async def test_a_tie_has_its_own_row_and_later_rows_stay_in_line():
    record = scored("one", Score(A, 41), Count((9, 9, 20, 30)), Adjust(B, -10), Score(B, 38))
    assert [describe_row(row, Names(NAMED)) for row in sheet.rows(record.rules, record.events)] == [
        "Game 1: Ana & Cruz 41 (won)",
        "Game 2: tied",
        "Ben & Dee: -10 (penalty)",
        "Game 3: Ben & Dee 38 (won)",
    ]


async def test_a_correction_that_wins_sooner_lists_what_it_would_drop(library):
    editor = await keeper_of(library, Score(A, 10), Score(A, 100), LayDown(Seat.EAST), Score(B, 30))
    revision = typed(editor, "won-0", "60", correcting=0).revision()

    assert [row.event for row in revision.dropped] == [LayDown(Seat.EAST), Score(B, 30)]
    assert editor.record.match.totals == (110, 30)
    await editor.commit(revision)
    assert (editor.record.match.totals, editor.record.match.winner) == ((160, 0), A)
    await editor.undo()
    assert (await library.load("one")).record.match.totals == (110, 30)


async def test_deleting_a_penalty_can_win_the_match_sooner(library):
    editor = await keeper_of(library, Score(A, 100), Adjust(A, -20), Score(A, 60), Score(B, 5))
    revision = editor.replacing(1, base=editor.stored)
    assert [row.event for row in revision.dropped] == [Score(B, 5)]


async def test_a_correction_can_reopen_a_won_match(library):
    editor = await keeper_of(library, Score(A, 100), Score(A, 60))
    await editor.commit(typed(editor, "won-1", correcting=1).revision())
    match = editor.record.match
    assert (match.totals, match.winner, match.starter.team) == ((100, 60), None, B)
    assert [summary.id for summary in library.open] == ["one"]


async def test_undo_and_redo_are_stored_and_undo_outlives_a_restart(library):
    editor = await keeper_of(library, Score(A, 41))
    await editor.commit(editor.adding(Start(A), LayDown(Seat.SOUTH)))
    await editor.undo()
    await editor.undo()
    assert (await library.load("one")).record.events == ()
    await editor.redo()
    await editor.redo()
    assert len((await library.load("one")).record.events) == 3
    assert not editor.can_redo


@pytest.mark.parametrize("correcting", [0, None])
async def test_an_entry_is_refused_if_another_tab_changed_the_match(library, storage, correcting):
    editor = await keeper_of(library, Score(A, 41), Score(B, 20))
    draft = typed(editor, "won-0", "14", correcting=correcting)
    other = MatchEditor(MatchStore(storage), editor.stored)
    await other.commit(other.replacing(0, base=other.stored))
    editor.follow(await library.load("one"))

    with pytest.raises(ChangedElsewhereError):
        await editor.commit(draft.revision())
    assert (await library.load("one")).record.events == (Score(B, 20),)


@pytest.mark.parametrize(
    ("events", "why"),
    [
        ([Draw((Tile(5, 5), Tile(6, 4)))], "6-4 beat 5-5 in the draw"),
        ([Score(A, 9), Score(B, 9)], "winners of game 2"),
        ([Start(A), Score(None, 0)], "game 1 was tied"),
        ([Start(A), LayDown(Seat.NORTH)], "Cruz laid down five doubles"),
        ([Score(A, 9), Start(B)], "the table says so"),
    ],
)
def test_the_screen_says_why_a_team_starts(events, why):
    match = scored("one", *events).match
    assert (match.starter.team, why_they_start(match, Names(NAMED))) == (B, why)


def test_names_are_optional_one_by_one():
    names = Names((Pair(("", "Cruz {0}")), Pair()))
    assert [names.won(A), names.won(B)] == ["Cruz {0} & partner won", "They won"]
    assert list(map(names.seat, Seat)) == ["Cruz {0}’s partner", "Them 1", "Cruz {0}", "Them 2"]
