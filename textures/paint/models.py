"""The textures of the box models, by folder and name."""

from voxelsea.render.models.declared import build_model
from voxelsea.render.models.registry import PLAYER_MODELS
from voxelsea.world.content.declarations import own_entries
from voxelsea.world.content.models import ModelEntry

from . import armour, gear
from .canvas import Pixels
from .creatures import animals, monsters, sea_animals, sea_monsters, small_life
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
    **armour.OUTFITS,
    **animals.OUTFITS,
    **monsters.OUTFITS,
    **sea_animals.OUTFITS,
    **sea_monsters.OUTFITS,
    **small_life.OUTFITS,
}


def paint() -> dict[str, Pixels]:
    models = {model.name: model for model in PLAYER_MODELS}
    for name, entry in own_entries("models.toml", ModelEntry).items():
        models |= dict.fromkeys(entry.textures or (name,), build_model(name, entry))
    return {f"models/{name}": unfold(model, _OUTFITS[name]) for name, model in models.items()}
