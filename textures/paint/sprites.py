"""The textures that are not blocks', by folder and name: item icons, and those of `signs`."""

from . import equipment, materials, signs, tools
from .canvas import Pixels


def paint() -> dict[str, Pixels]:
    items = tools.paint() | equipment.paint() | materials.paint()
    textures = {f"items/{name}": pixels for name, pixels in items.items()}
    return textures | {f"signs/{name}": pixels for name, pixels in signs.paint().items()}
