"""The bracket's geometry, cut into sheets that each fit a screen or a page.

Each side is a tree, in which a line leads to the winner's next match. The finals end the winners' side.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import NamedTuple, TypeAlias

from core.tournament.bracket import Side, Takes
from core.tournament.state import Tournament
from core.tournament.views import Fixture

BOX_WIDTH, GAP = 264, 28
COLUMN, ROW, HEADING = BOX_WIDTH + GAP, 92, 36
_MIDDLE = 54
"""From the top of a box's caption to the rule between its two teams."""
_ONWARD = 56
_TITLE = 0.045
"""The height of a sheet's title, as a share of the page's width."""

Round: TypeAlias = tuple[Side, int]


class Fit(NamedTuple):
    columns: int
    rows: int
    aspect: float
    """A page's height, as a share of its width."""


SCREEN, PAPER = Fit(4, 6, 0.57), Fit(7, 12, 0.63)


@dataclass(frozen=True, slots=True)
class Box:
    match: Fixture
    x: int
    y: int
    onward: int | None
    """The number of the winner's next match, where that is on another sheet."""


@dataclass(frozen=True, slots=True)
class Sheet:
    side: Side
    headings: tuple[tuple[int, Round], ...]
    boxes: tuple[Box, ...]
    lines: str
    """An SVG path."""
    width: int
    height: int


@dataclass(frozen=True, slots=True)
class _Tree:
    match: Fixture
    feeders: tuple["_Tree", ...]
    rows: int


def draw(state: Tournament, fit: Fit) -> list[list[Sheet]]:
    """Pages. Small sheets share one, at one scale."""
    onward = {source: match.number for match in state.matches for source in _won_before(match)}
    sheets = []
    for side in (Side.WINNERS, Side.LOSERS):
        matches = [each for each in state.matches if (each.side is Side.LOSERS) == (side is Side.LOSERS)]
        for trees in _bands(matches, fit):
            sheets += [_sheet(side, group, onward) for group in _packed(trees, fit.rows)]
    return _stacked(sheets, fit.aspect)


def _stacked(sheets: Sequence[Sheet], aspect: float) -> list[list[Sheet]]:
    pages: list[list[Sheet]] = []
    for sheet in sheets:
        together = [*pages[-1], sheet] if pages else [sheet]
        width = max(each.width for each in together)
        if pages and sum(each.height for each in together) <= width * (aspect - _TITLE * len(pages[-1])):
            pages[-1] = [replace(each, width=width) for each in together]
        else:
            pages.append([sheet])
    return pages


def _round(match: Fixture) -> Round:
    return match.side, match.round


def _rounds(matches: Sequence[Fixture]) -> list[Round]:
    return sorted({_round(match) for match in matches}, key=lambda each: (each[0] is Side.FINAL, each[1]))


def _won_before(match: Fixture) -> list[str]:
    return [origin.match for origin in match.origins if origin and origin.takes is Takes.WINNER]


def _bands(matches: Sequence[Fixture], fit: Fit) -> list[list[_Tree]]:
    """The fewest even runs of rounds in which no tree is too tall."""
    rounds = _rounds(matches)
    for count in range(max(1, ceil(len(rounds) / fit.columns)), len(rounds) + 1):
        cuts = [ceil(len(rounds) * at / count) for at in range(count + 1)]
        runs = [rounds[cuts[at] : cuts[at + 1]] for at in range(count)]
        bands = [_forest([match for match in matches if _round(match) in run]) for run in runs]
        if all(tree.rows <= fit.rows for band in bands for tree in band):
            return bands
    return []


def _forest(matches: Sequence[Fixture]) -> list[_Tree]:
    roots: dict[str, _Tree] = {}
    for match in matches:
        feeders = tuple(roots.pop(source) for source in _won_before(match) if source in roots)
        roots[match.id] = _Tree(match, feeders, sum(tree.rows for tree in feeders) or 1)
    return list(roots.values())


def _packed(trees: Sequence[_Tree], rows: int) -> list[list[_Tree]]:
    groups: list[list[_Tree]] = []
    for tree in trees:
        if not groups or sum(each.rows for each in groups[-1]) + tree.rows > rows:
            groups.append([])
        groups[-1].append(tree)
    return groups


def _matches(trees: Sequence[_Tree]) -> Iterator[Fixture]:
    for tree in trees:
        yield from _matches(tree.feeders)
        yield tree.match


def _sheet(side: Side, trees: Sequence[_Tree], onward: dict[str, int]) -> Sheet:
    lefts = {each: 2 + at * COLUMN for at, each in enumerate(_rounds(list(_matches(trees))))}
    boxes: list[Box] = []
    lines: list[str] = []
    rows = 0

    def place(tree: _Tree, leads_to: int | None = None) -> Box:
        nonlocal rows
        feeders = [place(feeder) for feeder in tree.feeders]
        if feeders:
            y = (feeders[0].y + feeders[-1].y) // 2
        else:
            y, rows = HEADING + rows * ROW, rows + 1
        x = lefts[_round(tree.match)]
        lines.extend(f"M{f.x + BOX_WIDTH} {f.y + _MIDDLE}H{x - GAP // 2}V{y + _MIDDLE}H{x}" for f in feeders)
        boxes.append(Box(tree.match, x, y, leads_to))
        return boxes[-1]

    for tree in trees:
        place(tree, onward.get(tree.match.id))
    # A floor on the size keeps a few matches from being blown up to fill the sheet.
    width = max(3, len(lefts)) * COLUMN - GAP + 4 + (_ONWARD if any(box.onward for box in boxes) else 0)
    headings = tuple((x, each) for each, x in lefts.items())
    return Sheet(side, headings, tuple(boxes), "".join(lines), width, HEADING + rows * ROW)
