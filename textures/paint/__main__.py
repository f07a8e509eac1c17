"""Repaint the blocks, the sprites, the models and the font."""

import argparse
from pathlib import Path

from PIL import Image

from . import blocks, font, models, sprites
from .sheet import contact_sheet

TEXTURES = Path(__file__).parent.parent


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m voxelsea.textures.paint", description=__doc__)
    parser.add_argument("--sheet", type=Path, metavar="FILE", help="write a contact sheet instead")
    sheet = parser.parse_args().sheet
    if sheet:
        contact_sheet(blocks.paint(), font.paint()).save(sheet, "PNG")
        return
    textures = {f"blocks/{name}": pixels for name, pixels in blocks.paint().items()}
    for name, pixels in (textures | sprites.paint() | models.paint()).items():
        (TEXTURES / name).parent.mkdir(exist_ok=True)
        Image.fromarray(pixels).save(TEXTURES / f"{name}.png")
    Image.fromarray(font.paint()).save(TEXTURES / "font.png")


if __name__ == "__main__":
    main()
