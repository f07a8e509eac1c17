"""Every box model that can be drawn."""

from voxelsea.render.models import player

MODELS = [*player.SKINS.values(), *player.GEAR.values()]
MODEL_NUMBERS = {model.name: number for number, model in enumerate(MODELS)}
