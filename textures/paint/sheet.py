"""A contact sheet for judging the art: each texture enlarged and tiled, then sample text."""

import math

import numpy as np
from PIL import Image

from . import font, palette
from .canvas import SIZE, Pixels, over

COLUMNS = 9
CARD_WIDTH, CARD_HEIGHT = 212, 162
MARGIN = 12
BACKGROUND = (52, 60, 76, 255)
SPACE_WIDTH = 3
TINTS = {
    "grass_block_top": palette.GRASS_TINT,
    "grass_block_side_overlay": palette.GRASS_TINT,
    "short_grass": palette.GRASS_TINT,
    "oak_leaves": palette.FOLIAGE_TINT,
    "jungle_leaves": palette.FOLIAGE_TINT,
    "acacia_leaves": palette.FOLIAGE_TINT,
    "fern": palette.GRASS_TINT,
    "water": palette.WATER_TINT,
}
SAMPLES = (
    "The quick brown fox jumps over the lazy dog. PACK MY BOX WITH FIVE DOZEN LIQUOR JUGS!",
    "".join(map(chr, range(33, 128))),
)


def _as_in_game(blocks: dict[str, Pixels]) -> dict[str, Pixels]:
    """Applies the tints, and the grass overlay, that the game would."""
    shown = blocks | {
        name: (blocks[name] * np.array(tint) // 255).astype(np.uint8)
        for name, tint in TINTS.items()
    }
    shown["grass_block_side"] = over(shown["grass_block_side"], shown["grass_block_side_overlay"])
    return shown


def _typeset(text: str, glyphs: Pixels) -> Pixels:
    """Renders one line of text in the font."""
    letters = []
    for character in text:
        cell = font.cell(glyphs, ord(character))
        inked = np.flatnonzero(cell[..., 3].any(axis=0))
        width = inked[-1] + 2 if inked.size else SPACE_WIDTH
        letters.append(cell[:, :width])
    return np.hstack(letters)


def contact_sheet(blocks: dict[str, Pixels], glyphs: Pixels) -> Image.Image:
    text_top = MARGIN + math.ceil(len(blocks) / COLUMNS) * CARD_HEIGHT
    line_height = 3 * font.CELL_HEIGHT
    size = (MARGIN + COLUMNS * CARD_WIDTH, text_top + len(SAMPLES) * line_height + MARGIN)
    sheet = Image.new("RGBA", size, BACKGROUND)

    def show(pixels: Pixels, zoom: int, x: int, y: int) -> None:
        sheet.alpha_composite(Image.fromarray(pixels.repeat(zoom, 0).repeat(zoom, 1)), (x, y))

    for index, (name, pixels) in enumerate(_as_in_game(blocks).items()):
        row, column = divmod(index, COLUMNS)
        x, y = MARGIN + column * CARD_WIDTH, MARGIN + row * CARD_HEIGHT
        show(pixels, 8, x, y)
        show(np.tile(pixels, (4, 2, 1)), 2, x + 8 * SIZE + 4, y)
        show(_typeset(name, glyphs), 1, x, y + 8 * SIZE + 2)
    for index, sample in enumerate(SAMPLES):
        show(_typeset(sample, glyphs), 3, MARGIN, text_top + index * line_height)
    return sheet
