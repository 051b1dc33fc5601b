"""Lights a picture, and photographs it badly."""

import cv2
import numpy as np
from numpy.random import Generator

from core.photo.pixels import Pixels
from scripts.photo.paint import Array, blend, noise, step


def photograph(rng: Generator, picture: Array) -> Pixels:
    picture = _light(rng, picture)
    if rng.random() < 0.15:  # A shaking hand.
        side = int(rng.choice([5, 5, 7]))
        streak = np.zeros((side, side), np.float32)
        x, y = rng.integers(side, size=2).tolist()
        cv2.line(streak, (x, y), (side - 1 - x, side - 1 - y), 1)
        picture = cv2.filter2D(picture, -1, streak / streak.sum())
    elif rng.random() < 0.35:
        picture = cv2.GaussianBlur(picture, (0, 0), rng.uniform(0.4, 1.5))
    elif rng.random() < 0.6:
        picture += (picture - cv2.GaussianBlur(picture, (0, 0), 1.2)) * rng.uniform(0.2, 1.2)
    picture += rng.standard_normal((*picture.shape[:2], 1), np.float32) * rng.uniform(0, 0.17) ** 2
    if rng.random() < 0.15:  # A cheap sensor's blotches of colour.
        blotches = rng.standard_normal((*rng.integers(60, 160, 2), 3), np.float32) * rng.uniform(0.01, 0.05)
        picture += cv2.resize(blotches, picture.shape[1::-1])
    photo = (step(picture) * 255).astype(np.uint8)
    if rng.random() < 0.4:
        _, packed = cv2.imencode(".jpg", photo, [cv2.IMWRITE_JPEG_QUALITY, int(rng.integers(35, 95))])
        photo = cv2.imdecode(packed, cv2.IMREAD_COLOR)
    return photo


def _light(rng: Generator, picture: Array) -> Array:
    """A lamp's pool and its colour, the photographer's shadow, and the lamp's image in the table."""
    light = np.exp(noise(rng, picture.shape, 2) * rng.uniform(0, 0.28))
    tint = 1 + np.array([1, 0, -1.3]) * rng.normal(0.04, 0.1) + rng.normal(0, 0.025, 3)
    picture = cv2.transform(picture * light[..., None], np.diag(tint * rng.uniform(0.65, 1.25)))
    if rng.random() < 0.4:
        shade = np.diag(rng.uniform(0.22, 0.75) * rng.uniform(0.88, 1.12, 3))
        blend(picture, cv2.transform(picture, shade), _shadow(rng, len(picture)))
    if rng.random() < 0.18:
        flecks = noise(rng, picture.shape, rng.uniform(20, 150)) * rng.uniform(0, 0.15)
        blend(picture, 1, step(noise(rng, picture.shape, 3) + flecks - 0.6) * rng.uniform(0.2, 0.7))
    return picture


def _shadow(rng: Generator, size: int) -> Array:
    """Of a head, or of arms and fingers."""
    if rng.random() < 0.4:
        return step(noise(rng, (size, size), rng.uniform(2, 4)) * rng.uniform(2, 40))
    shadow = np.zeros((size, size), np.float32)
    for _ in range(rng.integers(1, 5)):
        cv2.line(shadow, *rng.integers(-40, size + 40, (2, 2)).tolist(), 1, int(rng.integers(20, 90)))
    return cv2.blur(shadow, (int(rng.choice([2, 3, 6, 12])),) * 2)
