"""Fonts and icons."""

import io
from collections.abc import Iterator

from fontTools import subset  # type: ignore[import-untyped]
from PIL import Image, ImageDraw, ImageFont

from cardprob.core.cards import Suit
from web.bundle.environment import NODE_MODULES

ICON_SIZES = (192, 512)
FELT, PAPER = "#1f5c44", "#f4f2ec"

_SYMBOLS = NODE_MODULES / (
    "@fontsource/noto-sans-symbols-2/files/noto-sans-symbols-2-symbols-400-normal.woff"
)


def files() -> Iterator[tuple[str, bytes]]:
    for script in ("latin", "cyrillic"):
        inter = NODE_MODULES / f"@fontsource-variable/inter/files/inter-{script}-wght-normal.woff2"
        yield f"fonts/inter-{script}.woff2", inter.read_bytes()
    yield "fonts/suits.woff", _suit_signs()
    for size in ICON_SIZES:
        yield f"icon-{size}.png", _icon(size)


def _suit_signs() -> bytes:
    options, suits = subset.Options(flavor="woff"), io.BytesIO()
    font, cutter = subset.load_font(_SYMBOLS, options), subset.Subsetter(options)
    cutter.populate(text="".join(suit.symbol for suit in Suit))
    cutter.subset(font)
    subset.save_font(font, suits, options)
    return suits.getvalue()


def _icon(size: int) -> bytes:
    """A spade on felt, small enough to survive any mask that a phone puts over it."""
    icon, png = Image.new("RGB", (size, size), FELT), io.BytesIO()
    font = ImageFont.truetype(_SYMBOLS, 0.7 * size)
    left, top, right, bottom = font.getbbox("♠")
    corner = (size - left - right) / 2, (size - top - bottom) / 2
    ImageDraw.Draw(icon).text(corner, "♠", PAPER, font)
    icon.save(png, "png")
    return png.getvalue()
