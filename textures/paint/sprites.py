"""The textures that are not blocks', by folder and name: item icons, and those of `signs`."""

from . import (
    boating,
    equipment,
    ironwork,
    materials,
    produce,
    signs,
    spawn_eggs,
    tools,
    treasure,
    weapons,
)
from .canvas import Pixels


def paint() -> dict[str, Pixels]:
    items = tools.paint() | equipment.paint() | materials.paint()
    items |= weapons.paint() | produce.paint() | spawn_eggs.paint()
    items |= boating.paint() | treasure.paint() | ironwork.icons()
    textures = {f"items/{name}": pixels for name, pixels in items.items()}
    return textures | {f"signs/{name}": pixels for name, pixels in signs.paint().items()}
