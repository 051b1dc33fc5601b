"""Sets of tiles as bit masks, which make playouts several times as fast."""

from __future__ import annotations

from collections.abc import Iterable

from core.match.tiles import Tile, full_set

BIT = {tile: 1 << index for index, tile in enumerate(full_set(9))}
TILE = {bit: tile for tile, bit in BIT.items()}


def mask_of(tiles: Iterable[Tile]) -> int:
    return sum(BIT[tile] for tile in tiles)


SUIT = [mask_of(tile for tile in BIT if number in tile) for number in range(10)]
_ONES, _TWOS, _FOURS, _EIGHTS, _SIXTEENS = (
    mask_of(tile for tile in BIT if tile.pips >> place & 1) for place in range(5)
)


def pips_of(mask: int) -> int:
    """
    >>> pips_of(mask_of([Tile(9, 9), Tile(4, 3)]))
    25
    """
    return (
        (mask & _ONES).bit_count()
        + 2 * (mask & _TWOS).bit_count()
        + 4 * (mask & _FOURS).bit_count()
        + 8 * (mask & _EIGHTS).bit_count()
        + 16 * (mask & _SIXTEENS).bit_count()
    )
