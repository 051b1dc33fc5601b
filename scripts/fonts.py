"""Make the fonts that the app fetches when a name first needs them. It needs `pip install fonttools`.

    scripts/fonts.py NotoSansCJK-Regular.ttc noto-color-emoji-emoji-400-normal.woff2

The first is in Debian's fonts-noto-cjk, and the second in npm's @fontsource/noto-color-emoji.
"""

import subprocess
import sys
from pathlib import Path

FONTS = Path(__file__).resolve().parent.parent / "assets" / "fonts"
SIMPLIFIED_CHINESE_FACE = 2
# Each country's older character set lists what it commonly writes. These are the first bytes to keep.
COMMON = {
    "gb2312": range(0xA1, 0xF8),
    "big5": range(0xA1, 0xC7),
    "cp932": [*range(0x81, 0xF0), *range(0xFA, 0xFD)],
    "euc_kr": range(0xA1, 0xC9),
}


def common_letters() -> set[str]:
    pairs = (
        bytes([first, second]).decode(encoding, "replace")
        for encoding, firsts in COMMON.items()
        for first in firsts
        for second in range(0x40, 0xFF)
    )
    half_width_kana = map(chr, range(0xFF61, 0xFFA0))
    return {letter for letter in pairs if len(letter) == 1 and letter != "\ufffd"} | {*half_width_kana}


def subset(source: str, name: str, *options: str) -> None:
    command = [sys.executable, "-m", "fontTools.subset", source, f"--output-file={FONTS / name}"]
    subprocess.run([*command, "--flavor=woff2", "--no-hinting", *options], check=True)


def main(cjk: str, emoji: str) -> None:
    subset(
        cjk,
        "NotoSansCJK-Regular.woff2",
        f"--font-number={SIMPLIFIED_CHINESE_FACE}",
        f"--text={''.join(sorted(common_letters()))}",
        "--layout-features=ccmp",
        "--desubroutinize",
    )
    # Flutter draws the COLR table, of which the SVG table is a larger copy.
    subset(emoji, "NotoColorEmoji-Regular.woff2", "--unicodes=*", "--drop-tables+=SVG")


if __name__ == "__main__":
    main(*sys.argv[1:])
