"""The textures of the box models, by folder and name."""

from voxelsea.render.models.registry import MODELS

from . import gear
from .canvas import Pixels
from .skins import diver, explorer, farmer, miner, robot, sailor
from .unfolding import unfold

_OUTFITS = {
    "diver": diver.OUTFIT,
    "sailor": sailor.OUTFIT,
    "explorer": explorer.OUTFIT,
    "miner": miner.OUTFIT,
    "farmer": farmer.OUTFIT,
    "robot": robot.OUTFIT,
    "diving_mask": gear.MASK,
    "air_tank": gear.AIR_TANK,
    "flippers": gear.FLIPPERS,
}


def paint() -> dict[str, Pixels]:
    return {f"models/{model.name}": unfold(model, _OUTFITS[model.name]) for model in MODELS}
