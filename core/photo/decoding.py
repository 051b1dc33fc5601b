"""A picture file's pixels, where there is no browser to decode it. app/web/camera.js does the same."""

import warnings
from io import BytesIO

from PIL import Image, ImageOps, UnidentifiedImageError

from core.errors import EmptyFile, FileTooLarge
from core.photo.count import (
    LONG_SIDE,
    MAX_BYTES,
    MAX_PIXELS,
    NotAPicture,
    Photo,
    PictureDamaged,
    PictureTooLarge,
)

FORMATS = ("JPEG", "PNG", "WEBP", "AVIF", "GIF", "BMP")


def decode(data: bytes) -> Photo:
    if not data:
        raise EmptyFile
    if len(data) > MAX_BYTES:
        raise FileTooLarge(megabytes=MAX_BYTES // 10**6)
    try:
        # Pillow warns of a large picture, for which we have our own limit, and of flawed EXIF data.
        with warnings.catch_warnings(action="ignore"):
            picture = _upright(Image.open(BytesIO(data), formats=FORMATS))
    except UnidentifiedImageError:
        raise NotAPicture from None
    except Image.DecompressionBombError:
        raise PictureTooLarge from None
    except (OSError, SyntaxError, ValueError):
        raise PictureDamaged from None
    shown = BytesIO()
    picture.save(shown, "JPEG")
    return Photo(picture.width, picture.height, picture.tobytes(), shown.getvalue())


def _upright(picture: Image.Image) -> Image.Image:
    if picture.width * picture.height > MAX_PIXELS:
        raise PictureTooLarge
    if picture.mode == "I;16":
        picture = picture.point(lambda grey: grey / 256)
    if picture.mode != "RGB":
        layer = picture.convert("RGBA")
        picture = Image.alpha_composite(Image.new("RGBA", layer.size, "black"), layer).convert("RGB")
        picture.info = layer.info
    picture.thumbnail((LONG_SIDE, LONG_SIDE), reducing_gap=1)
    return ImageOps.exif_transpose(picture)
