"""Pictures with no tiles, and a real room's detail. Without them the networks see tiles in gravel."""

from functools import cache
from importlib import metadata

import cv2
import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from scripts.photo.paint import Array, blend, colour, noise, scrawl, step
from scripts.photo.tables import paint_table

# Those of scikit-image's sample photos that are CC0 or in the public domain.
PHOTOS = (
    "astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "grass.png", "gravel.png",
    "hubble_deep_field.jpg", "rocket.jpg", "text.png",
)  # fmt: skip
SIZE = 256


@cache
def _photo(name: str) -> Array:
    path = metadata.distribution("scikit-image").locate_file(f"skimage/data/{name}")
    return cv2.imread(str(path), cv2.IMREAD_COLOR_RGB) / np.float32(255)


def _part_of_a_photo(rng: Generator) -> Array:
    photo, zoom = _photo(rng.choice(PHOTOS)), float(np.exp(rng.uniform(-1, 0.8)))
    photo = cv2.resize(photo, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA if zoom < 1 else 1)
    middle = rng.uniform(0.2, 0.8, 2) * photo.shape[1::-1]
    warp = cv2.getRotationMatrix2D(middle.tolist(), rng.choice([0, rng.uniform(0, 360)]), 1)
    warp[:, 2] += SIZE / 2 - middle
    part = cv2.warpAffine(photo, warp, (SIZE, SIZE), borderMode=cv2.BORDER_REFLECT)
    part = 1 - part if rng.random() < 0.25 else part
    return part * colour(rng, saturation=(0, 0.5), value=(0.8, 1.5))


def _writing(rng: Generator) -> Array:
    page = np.tile(colour(rng, saturation=(0, 0.3)), (SIZE, SIZE, 1))
    size = rng.uniform(5, 22)
    for _ in range(int(500 / size)):
        scrawl(rng, page, size)
    return cv2.GaussianBlur(page, (0, 0), rng.uniform(0.5, 1))


def paint_clutter(rng: Generator) -> NDArray[np.uint8]:
    def table(rng: Generator) -> Array:
        return paint_table(rng, SIZE, colour(rng))

    kinds = [_part_of_a_photo, table, _writing]
    picture = kinds[rng.choice(3, p=[0.65, 0.27, 0.08])](rng)
    for _ in range(rng.integers(3)):  # Things before other things.
        cover = step(noise(rng, picture.shape, *rng.uniform(1, 14, 2)) * 20 - 8)
        blend(picture, _part_of_a_photo(rng), cover)
    return (step(picture) * 255).astype(np.uint8)
