"""Parts of real photos with no tiles in them. Without those the networks see tiles in gravel."""

from functools import cache
from importlib import metadata

import cv2
import numpy as np
from numpy.random import Generator

from scripts.photo.paint import Array, colour

# Those of scikit-image's sample photos that are CC0 or in the public domain.
PHOTOS = (
    "astronaut.png", "brick.png", "camera.png", "chelsea.png", "coffee.png", "grass.png", "gravel.png",
    "hubble_deep_field.jpg", "rocket.jpg", "text.png",
)  # fmt: skip
SHARES = np.array([4, 2, 3, 1, 3, 1, 1, 1, 2, 2]) / 20


@cache
def _photo(name: str, halved: bool) -> Array:
    path = metadata.distribution("scikit-image").locate_file(f"skimage/data/{name}")
    photo = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB) / np.float32(255)
    return cv2.pyrDown(photo) if halved else photo


def part_of_a_photo(rng: Generator, size: int) -> Array:
    photo = _photo(rng.choice(PHOTOS, p=SHARES), rng.random() < 0.4)
    middle = rng.uniform(0.15, 0.85, 2) * photo.shape[1::-1]
    zoom = float(np.exp(rng.uniform(-0.35, 0.9)))
    warp = cv2.getRotationMatrix2D(middle.tolist(), rng.choice([0, rng.uniform(0, 360)]), zoom)
    warp[:, 2] += size / 2 - middle
    part = cv2.warpAffine(photo, warp, (size, size), borderMode=cv2.BORDER_REFLECT)
    part = 1 - part if rng.random() < 0.25 else part
    contrast = rng.uniform(1, 2)
    tint = colour(rng, saturation=(0, 0.6), value=(0.8, 1.3))
    return np.clip(cv2.transform((part - part.mean()) * contrast + part.mean(), np.diag(tint)), 0, 1)
