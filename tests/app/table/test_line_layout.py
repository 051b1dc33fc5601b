"""The line's geometry, judged only from the boxes that a screen is given."""

from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.table.line import layout as line_layout
from app.table.line.fit import ROW_LENGTHS, LineFitter
from app.table.line.layout import Box, Laid
from core.match.events import Bend, Play
from core.match.seats import Seat
from core.match.tiles import Tile
from tests.support.matches import seeds
from tests.support.positions import play

LONGEST = 37
seeded = settings(
    max_examples=70, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


def lay_out(plays, row=19):
    return line_layout.lay_out(plays, row)


def offered_bends(plays, new, row=19):
    return line_layout.offered_bends(plays, new, row)


def arm(plays, end):
    """The indexes of the tiles from the first one out to this end."""
    return [i for i, each in enumerate(plays) if i == 0 or each.end == end]


def next_play(plays, end, *, double=False):
    """A play that fits. Tiles may repeat, which makes no difference to the picture."""
    last = plays[arm(plays, end)[-1]]
    on = last.tile[end] if last.on is None else last.tile.other(last.on)
    return Play(Seat(0), Tile.of(on, on if double else (on + 1 + len(plays) % 9) % 10), on, end)


def may_take_double(plays, end):
    return not plays[arm(plays, end)[-1]].tile.is_double


def spelled(first, *ends):
    """A line from each end's tiles: "n" for a non-double, "D" a double, "L" and "R" a turn."""
    plays = (play(0, first),)
    for end, letters in enumerate(ends):
        for letter in letters:
            bend = {"L": Bend.LEFT, "R": Bend.RIGHT}.get(letter)
            plays += (replace(next_play(plays, end, double=letter == "D"), bend=bend),)
    return plays


def random_line(seed, on_end_0, doubles, turns, row=19):
    """A longest line. The middle three arguments are chances for each tile."""
    random = Random(seed)
    plays = (play(0, random.choice(["6-6", "6-3"])),)
    while len(plays) < LONGEST:
        end = int(random.random() >= on_end_0)
        room = may_take_double(plays, end) and sum(each.tile.is_double for each in plays) < 10
        new = next_play(plays, end, double=room and random.random() < doubles)
        if random.random() < turns and (bends := offered_bends(plays, new, row)):
            new = replace(new, bend=random.choice(bends))
        plays += (new,)
    return plays


def lines(*turns, rows=ROW_LENGTHS):
    """Each with the length of its rows."""
    chances = ((0.5, 0, 1, 0.2, 0.8), (0.2, 0, 0.5, 1), turns, rows)
    return st.builds(lambda *drawn: (random_line(*drawn), drawn[-1]), seeds, *map(st.sampled_from, chances))


any_lines = lines(0.3, 0, 0.1, 0.6, 1)


def gaps(a, b):
    """The felt between two boxes, across and down. Less than 0 is the length that they share."""
    return (
        max(a.x, b.x) - min(a.x + a.width, b.x + b.width),
        max(a.y, b.y) - min(a.y + a.height, b.y + b.height),
    )


def joined(a, b):
    return sorted(gaps(a, b)) == [-1, 0]


def apart(a, b):
    return max(gaps(a, b)) >= 0.5


def middle(box):
    return box.x + box.width / 2, box.y + box.height / 2


def upright(box):
    return box.height > box.width


def halves(laid):
    box = laid.box
    return [
        (Box(box.x, box.y, 1, 1), laid.first),
        (Box(box.x + box.width - 1, box.y + box.height - 1, 1, 1), laid.second),
    ]


def numbers_touching(laid, other):
    return {number for half, number in halves(laid) if max(gaps(half, other)) == 0 > min(gaps(half, other))}


def neighbours(plays):
    return {pair for end in (0, 1) for pair in pairwise(arm(plays, end))}


def heading(before, laid):
    """The way that a non-double points, from the half that joins `before` to its open one."""
    near, far = sorted((half for half, _ in halves(laid)), key=lambda half: sum(gaps(half, before.box)))
    return far.x - near.x, far.y - near.y


def test_an_empty_table_has_no_tiles_or_slots():
    line = lay_out(())
    assert (line.tiles, line.slots, line.bounds) == ((), (), Box(0, 0, 0, 0))


def test_the_first_tile_is_centred_with_its_higher_half_towards_end_0():
    line = lay_out(spelled("6-3"))
    assert line.tiles == (Laid(Box(-1, -0.5, 2, 1), 3, 6),)
    assert line.slots == (Box(1, -0.5, 2, 1), Box(-3, -0.5, 2, 1))
    assert line.bounds == Box(-3, -0.5, 6, 1)


def test_a_first_double_lies_crossways():
    line = lay_out(spelled("9-9"))
    assert line.tiles == (Laid(Box(-0.5, -1, 1, 2), 9, 9),)
    assert line.slots == (Box(0.5, -0.5, 2, 1), Box(-2.5, -0.5, 2, 1))


@seeded
@given(any_lines)
def test_neighbours_join_by_matching_halves_and_no_other_tiles_touch(drawn):
    plays, row = drawn
    tiles, pairs = lay_out(plays, row).tiles, neighbours(plays)
    assert [Tile.of(laid.first, laid.second) for laid in tiles] == [each.tile for each in plays]
    assert all(sorted((laid.box.width, laid.box.height)) == [1, 2] for laid in tiles)
    for (i, a), (j, b) in combinations(enumerate(tiles), 2):
        if (i, j) in pairs:
            assert joined(a.box, b.box)
            assert numbers_touching(a, b.box) == numbers_touching(b, a.box) == {plays[j].on}
        else:
            assert apart(a.box, b.box)


@seeded
@given(any_lines)
def test_a_double_lies_squarely_across_the_tile_before_it(drawn):
    plays, row = drawn
    tiles = lay_out(plays, row).tiles
    for i, j in neighbours(plays):
        before, box = tiles[i].box, tiles[j].box
        if plays[j].tile.is_double:
            assert upright(box) != upright(before)
        if plays[i].tile.is_double or plays[j].tile.is_double:
            (x, y), (its_x, its_y) = middle(before), middle(box)
            assert x == its_x or y == its_y


@settings(seeded, max_examples=25)
@given(any_lines)
def test_both_ends_stay_open_for_any_next_tile_and_earlier_tiles_keep_their_places(drawn):
    plays, row = drawn
    for count in range(1, LONGEST + 1):
        so_far = plays[:count]
        line = lay_out(so_far, row)
        assert apart(*line.slots)
        for end in (0, 1):
            plain, last = next_play(so_far, end), arm(so_far, end)[-1]
            assert lay_out((*so_far, plain), row).tiles[-1].box == line.slots[end]
            options = [plain, *(replace(plain, bend=bend) for bend in offered_bends(so_far, plain, row))]
            if may_take_double(so_far, end):
                options.append(next_play(so_far, end, double=True))
            for option in options:
                *earlier, new = lay_out((*so_far, option), row).tiles
                assert tuple(earlier) == line.tiles
                assert joined(new.box, earlier[last].box)
                assert [i for i, laid in enumerate(earlier) if not apart(new.box, laid.box)] == [last]


@seeded
@given(any_lines)
def test_each_end_keeps_to_its_own_half_and_the_bounds_hold_everything(drawn):
    plays, row = drawn
    line = lay_out(plays, row)
    for each, laid in zip(plays[1:], line.tiles[1:], strict=True):
        x, y = (value * (-1 if each.end else 1) for value in middle(laid.box))
        assert y < 0 or (y == 0 and x > 0)
    for box in (*line.slots, *(laid.box for laid in line.tiles)):
        assert gaps(box, line.bounds) == (-box.width, -box.height)
    assert line.bounds.width <= row


@seeded
@given(lines(0, rows=[19]))
def test_a_line_with_no_chosen_turns_fits_a_phone(drawn):
    plays, row = drawn
    for count in range(1, LONGEST + 1):
        bounds = lay_out(plays[:count], row).bounds
        assert bounds.width <= 19
        assert bounds.height <= 19


def test_the_tallest_line_fits_a_phone():
    # Found by a search over each split and each placing of the doubles.
    plays = spelled("6-6", "nnnDnnD", "nDnDnnnnnnnDnnnnnnnDnnnnnnnDn")
    assert len(plays) == LONGEST
    assert lay_out(plays).bounds.height == 19


@settings(seeded, max_examples=20)
@given(any_lines)
def test_a_turn_moves_a_tile_just_when_it_was_offered(drawn):
    plays, row = drawn
    for count in range(1, LONGEST):
        so_far, plain = plays[:count], replace(plays[count], bend=None)
        unturned = lay_out((*so_far, plain), row)
        moved = tuple(bend for bend in Bend if lay_out((*so_far, replace(plain, bend=bend)), row) != unturned)
        assert moved == offered_bends(so_far, plain, row)


@pytest.mark.parametrize(
    ("letters", "expected"),
    [("nL", (0, -1)), ("nDL", (0, -1)), ("nLL", (-1, 0)), ("nLnR", (1, 0)), ("LnRR", (0, 1))],
)
def test_left_and_right_are_as_seen_looking_towards_the_open_end(letters, expected):
    assert heading(*lay_out(spelled("6-3", letters)).tiles[-2:]) == expected
    assert heading(*lay_out(spelled("6-3", "", letters)).tiles[-2:]) == (-expected[0], -expected[1])


@pytest.mark.parametrize(
    ("letters", "expected"),
    [
        pytest.param("n", (Bend.LEFT,), id="not into the other end's half"),
        pytest.param("nL", (Bend.LEFT, Bend.RIGHT), id="both ways in the open"),
        pytest.param("nnn", (), id="not off the table, nor the turn that comes anyway"),
        pytest.param("nnnnnnnn", (Bend.RIGHT,), id="not down between two rows"),
    ],
)
def test_the_turns_on_offer(letters, expected):
    plays = spelled("6-3", letters)
    assert offered_bends(plays, next_play(plays, 0)) == expected


def test_the_first_tile_and_doubles_have_no_turns():
    plays = spelled("6-3", "n")
    assert offered_bends((), plays[0]) == ()
    assert offered_bends(plays, next_play(plays, 0, double=True)) == ()


def test_most_non_doubles_are_offered_a_turn():
    offers = [
        bool(offered_bends(plays[:count], plays[count]))
        for plays in (random_line(seed, 0.5, 0.2, 0.1) for seed in range(20))
        for count in range(1, LONGEST)
        if not plays[count].tile.is_double
    ]
    assert sum(offers) / len(offers) > 0.7


def test_a_play_that_does_not_say_its_end_is_refused():
    with pytest.raises(ValueError, match="`end`"):
        lay_out((play(0, "6-3"), play(1, "6-2", 6)))


# The middle of the felt on a small phone, a usual one, one held sideways, and a tablet.
FELTS = [Box(62, 56, 218, 300), Box(62, 56, 248, 490), Box(62, 56, 250, 215), Box(92, 80, 1078, 370)]


@settings(seeded, max_examples=12)
@given(lines(0, 0.2), st.sampled_from(FELTS))
def test_a_fitted_line_stays_on_the_felt_and_its_halves_still_match(drawn, felt):
    plays, fitter = drawn[0], LineFitter()
    for count in range(1, LONGEST + 1):
        line = fitter.fit(plays[:count], felt)
        for box in (*line.slots, *(laid.box for laid in line.tiles)):
            x, y = line.middle_of(box)
            assert abs(x - middle(felt)[0]) + box.width * line.half / 2 <= felt.width / 2 + 0.01
            assert abs(y - middle(felt)[1]) + box.height * line.half / 2 <= felt.height / 2 + 0.01
    for i, j in neighbours(plays):
        assert numbers_touching(line.tiles[i], line.tiles[j].box) == {plays[j].on}


@pytest.mark.parametrize(
    ("felt", "at_10", "at_37"), [*zip(FELTS, (25, 32, 21, 55), (13, 17, 12, 31), strict=True)]
)
def test_tiles_are_large_and_the_line_is_seldom_laid_again(felt, at_10, at_37):
    for seed in range(4):
        plays, fitter = random_line(seed, 0.5, 0.2, 0), LineFitter()
        steps = [(fitter.fit(plays[:count], felt).half, fitter.rows) for count in range(1, LONGEST + 1)]
        assert (steps[9][0] >= at_10, steps[-1][0] >= at_37) == (True, True), (steps[9], steps[-1])
        assert sum(before[1] != after[1] for before, after in pairwise(steps)) <= 5
