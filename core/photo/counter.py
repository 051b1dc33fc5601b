"""From a photo's pixels to its tiles, and to what is in doubt."""

from collections import Counter
from statistics import median

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from core.match.tiles import Tile
from core.photo.count import Advice, Count, Photo, Point, SeenTile
from core.photo.finding import FINER_SIDES, WIDTHS, Sweep, leads_in, sweep
from core.photo.networks import CELL, Networks
from core.photo.pixels import CORNERS, Floats, Pyramid, peaks, white_of, within
from core.photo.reading import Reading, read

SURE = 0.9
HIGHEST_SURE = 12
SMALLEST_SURE = 20
"""A tile's width in pixels, below which its pips run together."""
DARK = 60


class PipCounter:
    def __init__(self, weights: bytes) -> None:
        self._networks = Networks(weights)

    def count(self, taken: Photo) -> Count:
        picture = np.frombuffer(taken.pixels, np.uint8).reshape(taken.height, taken.width, -1)
        photo = Pyramid(picture)
        sweeps = sweep(self._networks, photo)
        readings = read(self._networks, photo, leads_in(sweeps))
        if sweeps and _may_be_far(_tiles_among(readings), sweeps[0]):
            sweeps = [*sweep(self._networks, photo, FINER_SIDES), *sweeps]
            readings = read(self._networks, photo, leads_in(sweeps))
        tiles = _in_reading_order(_tiles_among(readings))
        missed = _missed(tiles, readings, sweeps)
        _avoid_repeats(tiles)
        seen = Counter(frozenset(tile.numbers) for tile in tiles)
        doubtful = [
            tile
            for tile in tiles
            if seen[frozenset(tile.numbers)] > 1 or _is_cut_off(tile, photo) or not _is_clear(tile)
        ]
        dark = white_of(picture[::8, ::8, :3]) < DARK
        advice = None
        if doubtful or missed or (not tiles and (dark or not sweeps)):
            advice = Advice.MORE_LIGHT if dark else _advice(photo, tiles, doubtful, missed)
        shown = (_shown(tile, sure=not any(tile is other for other in doubtful)) for tile in tiles)
        return Count(tuple(shown), tuple(missed), advice)


def _may_be_far(tiles: list[Reading], finest: Sweep) -> bool:
    """Then a larger copy is worth its time, which is that of all the rest twice over."""
    return finest.scale < 1 and (
        not tiles or min(tile.width for tile in tiles) * finest.scale < WIDTHS[0] + 1
    )


def _tiles_among(readings: list[Reading]) -> list[Reading]:
    """Tiles don't lie on each other, and those of one set are of one size. The likelier reading stands."""
    tiles: list[Reading] = []
    for reading in sorted(readings, key=lambda each: -each.real * (1 + each.strength)):
        likely = _is_likely(reading) and _shows_its_pips(reading)
        if likely and _is_of_a_size(reading, tiles) and not any(_overlap(reading, tile) for tile in tiles):
            tiles.append(reading)
    return tiles


def _is_likely(reading: Reading) -> bool:
    """One plain half is enough for a tile in doubt, since a finger or a shadow may be on the other."""
    plain_half = bool(reading.real_halves.max() > 0.98)
    return reading.real + reading.strength / 4 > 1.06 or (plain_half and reading.strength > 0.55)


def _shows_its_pips(reading: Reading) -> bool:
    """Flecks of glare and grain can make a pattern, with nothing in it that is plainly a pip."""
    return not any(reading.numbers) or any(heat > 0.4 for spots in reading.spots for heat, _ in spots)


def _is_of_a_size(reading: Reading, tiles: list[Reading]) -> bool:
    return not tiles or 0.45 < reading.width / median(tile.width for tile in tiles) < 2.2


def _avoid_repeats(tiles: list[Reading]) -> None:
    """A set has one of each tile, so a less clear reading gives way, if it has a likely second choice."""
    taken: set[Tile] = set()
    for tile in sorted(tiles, key=lambda tile: tile.choices()[0], reverse=True):
        free = (numbers for _, numbers in tile.choices() if Tile.of(*numbers) not in taken)
        tile.numbers = next(free, tile.numbers)
        taken.add(Tile.of(*tile.numbers))


def _overlap(one: Reading, other: Reading) -> bool:
    return bool(one.covers(other.halves.mean(1)).any() or other.covers(one.halves.mean(1)).any())


def _in_reading_order(tiles: list[Reading]) -> list[Reading]:
    rows: list[list[Reading]] = []
    for tile in sorted(tiles, key=lambda tile: tile.middle[1]):
        if not rows or tile.middle[1] - rows[-1][0].middle[1] > 0.7 * tile.width:
            rows.append([])
        rows[-1].append(tile)
    return [tile for row in rows for tile in sorted(row, key=lambda tile: tile.middle[0])]


def _is_clear(tile: Reading) -> bool:
    """Each look gave the same numbers, and the pips, taken one by one, don't say otherwise."""
    for number, spots in zip(tile.numbers, tile.spots, strict=True):
        if not sum(heat > 0.5 for heat, _ in spots) <= number <= min(len(spots), HIGHEST_SURE):
            return False
    return (
        tile.real > SURE and tile.chances[(0, 1), tile.numbers].min() > SURE and tile.width >= SMALLEST_SURE
    )


def _is_cut_off(tile: Reading, photo: Pyramid) -> bool:
    """Whether a place where a pip could be is outside the photo."""
    places = np.concatenate([within(half, CORNERS * 0.6) for half in tile.halves])
    return bool((places < 0).any() or (places > (photo.width, photo.height)).any())


def _missed(tiles: list[Reading], readings: list[Reading], sweeps: list[Sweep]) -> list[Point]:
    """Where the reader half believed in a tile with pips, or the finder saw pips, off all the tiles."""
    width = median([tile.width for tile in tiles]) if tiles else None
    places = [
        (reading.middle, reading.width)
        for reading in readings
        if reading.real * reading.strength > (0.12 if _is_of_a_size(reading, tiles) else 0.6)
        and any(reading.numbers)
        and not any(_overlap(reading, tile) for tile in tiles)
    ]
    fitting = [each for each in sweeps if width is None or WIDTHS[0] <= width * each.scale <= WIDTHS[1]]
    for each in fitting or sweeps[:1]:
        size = width or 24 / each.scale
        places += [(place, size) for place in _stray_pips(each, tiles, size)]
    missed: list[Point] = []
    for place, size in places:
        if all(np.hypot(*(place - other)) > 1.5 * size for other in missed):
            missed.append(_point(place))
    return missed


def _stray_pips(found: Sweep, tiles: list[Reading], width: float) -> list[Floats]:
    """The middles of patches with pips, each about half a tile wide."""
    pipped = found.cells[..., 1].copy()
    cells = np.indices(pipped.shape, np.float32)
    places = found.places(cells[0, ...], cells[1, ...])
    for tile in tiles:
        pipped[tile.covers(places.reshape(-1, 2), 0.1).reshape(pipped.shape)] = 0
    side = min(max(2, round(0.5 * width * found.scale / CELL)), *pipped.shape)
    patches = sliding_window_view(pipped, (side, side)).mean((2, 3))
    return [places[row + side // 2, column + side // 2] for row, column in peaks(patches, 0.65)]


def _advice(photo: Pyramid, tiles: list[Reading], doubtful: list[Reading], missed: list[Point]) -> Advice:
    if not tiles:
        return Advice.CLOSER
    width = float(median([tile.width for tile in tiles]))
    at_edge = any(min(x, y, photo.width - x, photo.height - y) < 0.8 * width for x, y in missed)
    if at_edge or any(_is_cut_off(tile, photo) for tile in doubtful):
        return Advice.WHOLE_TILES
    if width < max(SMALLEST_SURE, max(photo.width, photo.height) / 25):
        return Advice.CLOSER
    return Advice.SPREAD_OUT if missed else Advice.FROM_ABOVE


def _shown(tile: Reading, *, sure: bool) -> SeenTile:
    pips = [
        place for number, spots in zip(tile.numbers, tile.spots, strict=True) for _, place in spots[:number]
    ]
    outline = (*tile.halves[0, 2:], *tile.halves[1, :1:-1])
    radius = tile.width * (0.12 if max(tile.numbers) <= 9 else 0.095)
    return SeenTile(
        Tile.of(*tile.numbers), sure, tuple(map(_point, outline)), tuple(map(_point, pips)), radius
    )


def _point(place: Floats) -> Point:
    return float(place[0]) + 0.5, float(place[1]) + 0.5
