"""`voxelsea template`: draws the blank texture of a model, for a player to paint on."""

import colorsys
from pathlib import Path

import numpy as np
from PIL import Image

from voxelsea.game.mods.content import additions_with
from voxelsea.game.mods.installed import installed_mods
from voxelsea.render.models.declared import build_model
from voxelsea.world.base.errors import GameError, UsageError, unknown
from voxelsea.world.content.declarations import read_entries
from voxelsea.world.content.models import ModelEntry

_HUE_STEP = 0.382  # from one box to the next, so that no two are alike
_BRIGHTNESS = {"front": 1.0, "top": 0.88, "left": 0.76, "right": 0.76, "back": 0.62, "bottom": 0.5}


def draw_template(name: str, out: Path) -> None:
    """Each box has a hue, and each of its faces a shade. It prints where they are."""
    if out.suffix.lower() != ".png":
        raise UsageError(f"a texture is a PNG, so {out} must end in .png")
    mods = {mod.name: mod for mod in installed_mods().values() if not mod.problem}
    entries = read_entries("models.toml", ModelEntry, additions_with(mods))
    if name not in entries:
        raise unknown("model", name, entries)
    if out.exists():
        raise GameError(f"{out} exists already, and may have been painted")
    side = entries[name].texture_size
    pixels = np.zeros((side, side, 4), np.uint8)
    lines = []
    for number, (box, faces) in enumerate(build_model(name, entries[name]).patches.items()):
        for face, (left, top, width, height) in faces.items():
            colour = colorsys.hsv_to_rgb(number * _HUE_STEP % 1, 0.45, _BRIGHTNESS[face])
            pixels[top : top + height, left : left + width] = np.multiply((*colour, 1), 255)
        corners = (f"{face} {x},{y}" for face, (x, y, *size) in faces.items() if all(size))
        lines.append(f"{box}: {'  '.join(corners)}")
    out.parent.mkdir(parents=True, exist_ok=True)
    Image.fromarray(pixels).save(out, "PNG")
    print(*lines, sep="\n")
