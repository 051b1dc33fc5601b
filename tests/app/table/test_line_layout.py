"""The line's geometry, judged only from the boxes that a screen is given."""

from dataclasses import replace
from itertools import combinations, pairwise
from random import Random

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from app.table.line.fit import fit_line
from app.table.line.layout import Box, Laid, lay_out, open_ways
from core.match.events import Bend, Play
from core.match.seats import Seat
from core.match.tiles import Tile
from tests.support.lines import played_line, turned_at_random
from tests.support.matches import seeds
from tests.support.positions import play

LONGEST = 37
seeded = settings(
    max_examples=70, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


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


def longest_line(seed, on_end_0, doubles, turns):
    """The last three arguments are chances for each tile. A turn is asked for whether it has room or not."""
    random = Random(seed)
    plays = (play(0, random.choice(["6-6", "6-3"])),)
    while len(plays) < LONGEST:
        end = int(random.random() >= on_end_0)
        new = next_play(plays, end, double=may_take_double(plays, end) and random.random() < doubles)
        plays += (replace(new, bend=random.choice(list(Bend)) if random.random() < turns else None),)
    return plays


def lines(*turns):
    chances = ((0.5, 0, 1, 0.2, 0.8), (0.2, 0, 0.5, 1), turns)
    return st.builds(longest_line, seeds, *map(st.sampled_from, chances))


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
    assert (line.tiles, line.slots, line.bounds) == ((), (), ())


def test_the_first_tile_is_centred_with_its_higher_half_towards_end_0():
    line = lay_out(spelled("6-3"))
    assert line.tiles == (Laid(Box(-1, -0.5, 2, 1), 3, 6),)
    assert line.slots == (Box(1, -0.5, 2, 1), Box(-3, -0.5, 2, 1))
    assert line.bounds == (Box(-3, -0.5, 6, 1),)


def test_a_first_double_lies_crossways():
    line = lay_out(spelled("9-9"))
    assert line.tiles == (Laid(Box(-0.5, -1, 1, 2), 9, 9),)
    assert line.slots == (Box(0.5, -0.5, 2, 1), Box(-2.5, -0.5, 2, 1))


@pytest.mark.parametrize(
    ("letters", "expected"),
    [("nL", (0, -1)), ("nDL", (0, -1)), ("nLL", (-1, 0)), ("nLnR", (1, 0)), ("LnRR", (0, 1))],
)
def test_left_and_right_are_as_seen_looking_towards_the_open_end(letters, expected):
    assert heading(*lay_out(spelled("6-3", letters)).tiles[-2:]) == expected
    assert heading(*lay_out(spelled("6-3", "", letters)).tiles[-2:]) == (-expected[0], -expected[1])


def assert_sound(plays):
    """No tile moves or overlaps, and each joins its neighbour by the matching half."""
    tiles, pairs = lay_out(plays).tiles, neighbours(plays)
    assert [Tile.of(laid.first, laid.second) for laid in tiles] == [each.tile for each in plays]
    assert all(lay_out(plays[:count]).tiles == tiles[:count] for count in range(len(plays)))
    for (i, a), (j, b) in combinations(enumerate(tiles), 2):
        if (i, j) in pairs:
            assert joined(a.box, b.box)
            assert numbers_touching(a, b.box) == numbers_touching(b, a.box) == {plays[j].on}
            assert not plays[j].tile.is_double or upright(a.box) != upright(b.box)
        elif abs(a.box.x - b.box.x) < 3 and abs(a.box.y - b.box.y) < 3:  # No tile is over 2 long.
            assert max(gaps(a.box, b.box)) >= (0 if plays[j].bend else 0.5)


@seeded
@given(any_lines)
def test_a_longest_line_is_sound_however_it_is_turned(plays):
    assert_sound(plays)


@pytest.mark.slow
def test_thousands_of_games_with_random_turns_are_sound_and_few_turns_are_refused():
    asked = refused = 0
    for seed in range(2000):
        plays, its_asked, its_refused = turned_at_random(played_line(seed), 0.25, Random(seed))
        assert_sound(plays)
        asked, refused = asked + its_asked, refused + its_refused
    assert 0 < refused < asked / 10


@settings(seeded, max_examples=12)
@given(any_lines)
def test_each_next_tile_has_room_on_each_end_and_lies_just_where_its_way_showed(plays):
    for count in range(1, LONGEST + 1):
        so_far = plays[:count]
        line = lay_out(so_far)
        assert apart(*line.slots)
        for end in (0, 1):
            for double in {False, may_take_double(so_far, end)}:
                new = next_play(so_far, end, double=double)
                ways = {way.bend: way.box for way in open_ways(so_far, new)}
                plain = lay_out((*so_far, new)).tiles[-1].box
                assert plain in ways.values()
                assert double or plain == line.slots[end]
                for bend in Bend:
                    assert lay_out((*so_far, replace(new, bend=bend))).tiles[-1].box == ways.get(bend, plain)
                for box in ways.values():
                    assert all(max(gaps(box, laid.box)) >= 0 for laid in line.tiles)


@pytest.mark.parametrize(
    ("letters", "double", "expected"),
    [
        pytest.param("n", False, [None, Bend.LEFT, Bend.RIGHT], id="each way in the open"),
        pytest.param("n", True, [None, Bend.LEFT, Bend.RIGHT], id="a double too"),
        pytest.param("nnn", False, [Bend.LEFT, Bend.RIGHT], id="not straight on where the row turns"),
        pytest.param("nLL", False, [None, Bend.RIGHT], id="not into the line itself"),
    ],
)
def test_the_ways_that_are_open(letters, double, expected):
    plays = spelled("6-3", letters)
    assert [way.bend for way in open_ways(plays, next_play(plays, 0, double=double))] == expected


def test_a_play_that_does_not_say_its_end_is_refused():
    with pytest.raises(ValueError, match="`end`"):
        lay_out((play(0, "6-3"), play(1, "6-2", 6)))


# The middle of the felt on a small phone, a usual one, one held sideways, and a tablet.
FELTS = [Box(62, 56, 218, 300), Box(62, 56, 248, 490), Box(62, 56, 250, 215), Box(92, 80, 1078, 370)]


@settings(seeded, max_examples=12)
@given(lines(0, 0.2), st.sampled_from(FELTS))
def test_the_view_holds_the_whole_line_and_its_halves_still_match(plays, felt):
    for count in range(1, LONGEST + 1):
        line = fit_line(plays[:count], felt, upright=upright(felt))
        for box in (*line.slots, *(laid.box for laid in line.tiles)):
            x, y = line.middle_of(box)
            assert abs(x - middle(felt)[0]) + box.width * line.half / 2 <= felt.width / 2 + 0.1
            assert abs(y - middle(felt)[1]) + box.height * line.half / 2 <= felt.height / 2 + 0.1
    for i, j in neighbours(plays):
        assert numbers_touching(line.tiles[i], line.tiles[j].box) == {plays[j].on}


@pytest.mark.parametrize(("felt", "smallest"), [*zip(FELTS, (13, 15, 13, 23), strict=True)])
def test_tiles_stay_large_and_most_plays_leave_the_view_still(felt, smallest):
    for seed in range(4):
        plays = longest_line(seed, 0.5, 0.2, 0)
        lines = [fit_line(plays[:count], felt, upright=upright(felt)) for count in range(1, LONGEST + 1)]
        assert lines[-1].half >= smallest
        assert len({(line.x, line.y, line.half) for line in lines}) < LONGEST / 2
