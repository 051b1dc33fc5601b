"""What a photo was found to show. Places are in pixels from its top left corner."""

from dataclasses import dataclass
from enum import StrEnum

from core.errors import N_, Refusal
from core.match.tiles import Tile

WEIGHTS = "pip_counter.npz"
"""The networks' file, in assets/."""
MAX_BYTES = 40_000_000
MAX_PIXELS = 120_000_000
LONG_SIDE = 1600
"""Whoever decodes a photo turns it upright and shrinks it to this, since more would only take longer."""

Point = tuple[float, float]


class NotAPicture(Refusal):
    code = "not_a_picture"
    template = N_("The file isn’t a picture that Bones can open. Use a JPEG, PNG or WebP.")


class PictureDamaged(Refusal):
    code = "picture_damaged"
    template = N_("The picture is damaged or cut short.")


class PictureTooLarge(Refusal):
    code = "picture_too_large"
    template = N_("The picture is over the limit of {megapixels} megapixels.")

    def __init__(self) -> None:
        super().__init__(megapixels=MAX_PIXELS // 10**6)


@dataclass(frozen=True)
class Photo:
    width: int
    height: int
    pixels: bytes
    """Row by row from the top, with red, green, blue and perhaps alpha for each pixel."""
    jpeg: bytes
    """The same, to show."""


class Advice(StrEnum):
    """What to change for a better photo."""

    MORE_LIGHT = "more_light"
    CLOSER = "closer"
    WHOLE_TILES = "whole_tiles"
    SPREAD_OUT = "spread_out"
    FROM_ABOVE = "from_above"


ADVICE = {
    Advice.MORE_LIGHT: N_("More light would help."),
    Advice.CLOSER: N_("A closer photo would help."),
    Advice.WHOLE_TILES: N_("Get each tile whole into the photo."),
    Advice.SPREAD_OUT: N_("Spread the tiles out, with nothing else near."),
    Advice.FROM_ABOVE: N_("A steady photo from above, with no glare, would help."),
}


@dataclass(frozen=True)
class SeenTile:
    tile: Tile
    sure: bool
    outline: tuple[Point, ...]
    pips: tuple[Point, ...]
    pip_radius: float

    @property
    def middle(self) -> Point:
        return sum(x for x, _ in self.outline) / 4, sum(y for _, y in self.outline) / 4


@dataclass(frozen=True)
class Count:
    tiles: tuple[SeenTile, ...]
    missed: tuple[Point, ...]
    """Where there seem to be pips that belong to none of the tiles."""
    advice: Advice | None
    """Given whenever anything is in doubt."""

    @property
    def total(self) -> int:
        return sum(each.tile.pips for each in self.tiles)

    @property
    def sure(self) -> bool:
        return self.advice is None
