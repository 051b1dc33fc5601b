"""The bracket's geometry, cut into sheets that each fit a screen or a page at one size of type.

Each side is a tree, in which a line leads to the winner's next match. The finals end the winners' side.
A long name makes its box wider, and then taller; it is never cut or set smaller.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple, TypeAlias

from core.tournament.choice import Kind
from core.tournament.schedule import Side, Takes
from core.tournament.state import Tournament
from core.tournament.views import Fixture
from core.tournament.wrapping import line_count, width_of

TYPE, LINE = 24, 27
"""A name's size and line height. All other lengths are in the same units."""
CAPTION, HEADING, TITLE = 23, 32, 44
"""The heights of a box's caption, a round's heading and a sheet's title."""
INSET, SCORE = 8, 64
_GAP, _PADDING, _BELOW, _ONWARD = 24, 6, 4, 62
_NARROWEST, _WIDEST = 270, 520

Round: TypeAlias = tuple[Side, int]
Point: TypeAlias = tuple[int, int]


class Fit(NamedTuple):
    width: int
    height: int


SCREEN = Fit(950, 530)
"""On a 1920 by 1080 TV, names are 28 px."""
PAPER = Fit(1260, 780)
"""On A4 or Letter, names are 14 pt."""
PICTURE = Fit(4000, 4000)
"""A phone may fail to capture a larger one."""


@dataclass(frozen=True, slots=True)
class Box:
    match: Fixture
    x: int
    y: int
    """The top of its caption."""
    slots: tuple[int, int]
    """The height of each team's part."""
    onward: int | None
    """The number of the winner's next match, where that is on another sheet."""

    @property
    def middle(self) -> int:
        return self.y + CAPTION + self.slots[0]


@dataclass(frozen=True, slots=True)
class Sheet:
    side: Side
    headings: tuple[tuple[int, Round], ...]
    boxes: tuple[Box, ...]
    lines: tuple[tuple[Point, ...], ...]
    box_width: int
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class _Tree:
    match: Fixture
    slots: tuple[int, int]
    feeders: tuple[_Tree, ...]
    height: int


def draw(state: Tournament, fit: Fit) -> list[list[Sheet]]:
    """Pages. Short sheets share one. Of a Swiss or a round robin, only the cut is drawn."""
    names = {team.id: team.name for team in state.standings}
    columns = max(2, (fit.width - _ONWARD + _GAP) // (_wanted_width(list(names.values())) + _GAP))
    width = (fit.width - _ONWARD + _GAP) // columns - _GAP
    ems = (width - 2 * INSET - SCORE) / TYPE
    slots = {team: line_count(name, ems) * LINE + _PADDING for team, name in names.items()}
    onward = {source: match.number for match in state.matches for source in _won_before(match)}
    sheets = []
    leading = Side.WINNERS if state.settings.format.kind is Kind.DOUBLE_ELIMINATION else Side.KNOCKOUT
    for side, parts in ((leading, (leading, Side.FINAL)), (Side.LOSERS, (Side.LOSERS,))):
        matches = [each for each in state.matches if each.side in parts]
        for trees in _bands(matches, slots, columns, fit.height - HEADING):
            sheets += [_sheet(side, group, onward, width) for group in _packed(trees, fit.height - HEADING)]
    return _stacked(sheets, fit.height)


def _wanted_width(names: Sequence[str]) -> int:
    """Enough for most of the names on two lines. One very long name only makes its own box tall."""
    widths = sorted(map(width_of, names)) or [0]
    return min(_WIDEST, max(_NARROWEST, ceil(widths[len(widths) * 3 // 4] * 0.6 * TYPE) + 2 * INSET + SCORE))


def _stacked(sheets: Sequence[Sheet], height: int) -> list[list[Sheet]]:
    pages: list[list[Sheet]] = []
    for sheet in sheets:
        if not pages or sum(each.height + TITLE for each in pages[-1]) + sheet.height > height:
            pages.append([])
        pages[-1].append(sheet)
    return pages


def _round(match: Fixture) -> Round:
    return match.side, match.round


def _rounds(matches: Sequence[Fixture]) -> list[Round]:
    return sorted({_round(match) for match in matches}, key=lambda each: (each[0] is Side.FINAL, each[1]))


def _won_before(match: Fixture) -> list[str]:
    return [origin.match for origin in match.origins if origin and origin.takes is Takes.WINNER]


def _bands(
    matches: Sequence[Fixture], slots: Mapping[str, int], columns: int, height: int
) -> list[list[_Tree]]:
    """The fewest even runs of rounds in which no tree is too tall."""
    rounds, bands = _rounds(matches), []
    for count in range(max(1, ceil(len(rounds) / columns)), len(rounds) + 1):
        cuts = [ceil(len(rounds) * at / count) for at in range(count + 1)]
        runs = [rounds[cuts[at] : cuts[at + 1]] for at in range(count)]
        bands = [_forest([match for match in matches if _round(match) in run], slots) for run in runs]
        if all(tree.height <= height for band in bands for tree in band):
            break
    return bands


def _forest(matches: Sequence[Fixture], slots: Mapping[str, int]) -> list[_Tree]:
    roots: dict[str, _Tree] = {}
    for match in matches:
        feeders = tuple(roots.pop(source) for source in _won_before(match) if source in roots)
        one, other = (slots[team] if team else LINE + _PADDING for team in match.teams)
        height = max(CAPTION + one + other + _BELOW, sum(tree.height for tree in feeders))
        roots[match.id] = _Tree(match, (one, other), feeders, height)
    return list(roots.values())


def _packed(trees: Sequence[_Tree], height: int) -> list[list[_Tree]]:
    groups: list[list[_Tree]] = []
    for tree in trees:
        if not groups or sum(each.height for each in groups[-1]) + tree.height > height:
            groups.append([])
        groups[-1].append(tree)
    return groups


def _matches(trees: Sequence[_Tree]) -> Iterator[Fixture]:
    for tree in trees:
        yield from _matches(tree.feeders)
        yield tree.match


def _sheet(side: Side, trees: Sequence[_Tree], onward: dict[str, int], width: int) -> Sheet:
    lefts = {each: 2 + at * (width + _GAP) for at, each in enumerate(_rounds(list(_matches(trees))))}
    boxes: list[Box] = []
    lines: list[tuple[Point, ...]] = []

    def stack(column: Sequence[_Tree], top: int, *, last: bool = False) -> list[Box]:
        placed = []
        for tree in column:
            placed.append(place(tree, top, onward.get(tree.match.id) if last else None))
            top += tree.height
        return placed

    def place(tree: _Tree, top: int, leads_to: int | None) -> Box:
        feeders, y = stack(tree.feeders, top), top
        if feeders:
            level = (feeders[0].middle + feeders[-1].middle) // 2 - CAPTION - tree.slots[0]
            y = min(max(top, level), top + tree.height - CAPTION - sum(tree.slots) - _BELOW)
        box = Box(tree.match, lefts[_round(tree.match)], y, tree.slots, leads_to)
        bend = box.x - _GAP // 2
        lines.extend(
            ((one.x + width, one.middle), (bend, one.middle), (bend, box.middle), (box.x, box.middle))
            for one in feeders
        )
        boxes.append(box)
        return box

    stack(trees, HEADING, last=True)
    headings = tuple((x, each) for each, x in lefts.items())
    extent = max(lefts.values()) + width + _ONWARD - 2, HEADING + sum(tree.height for tree in trees)
    return Sheet(side, headings, tuple(boxes), tuple(lines), width, *extent)
