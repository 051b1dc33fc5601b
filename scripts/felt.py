"""Writes assets/felt.png: the table's cloth, which darkens towards its edges."""

from pathlib import Path

from PIL import Image, ImageOps

from app.widgets.theme import CLOTH

if __name__ == "__main__":
    cloth = ImageOps.colorize(Image.radial_gradient("L"), *CLOTH)
    cloth.quantize().save(Path(__file__).parent.parent / "assets" / "felt.png", optimize=True)
