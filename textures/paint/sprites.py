"""Every texture that is not a block's, by its folder and name."""

from . import gear, goods, signs, tools
from .canvas import Pixels


def paint() -> dict[str, Pixels]:
    folders = {"items": tools.paint_items() | gear.paint() | goods.paint(), "signs": signs.paint()}
    return {f"{folder}/{name}": own[name] for folder, own in folders.items() for name in own}
