"""The faces of a block state, from the model that its shape names."""

from collections.abc import Hashable

from voxelsea.render.terrain.meshing import fitting_models, models
from voxelsea.render.terrain.meshing.models import Face
from voxelsea.world.content.block_types import BlockState

_MODELS = models.MODELS | fitting_models.MODELS
_UNSEEN = ("waterlogged", "age")  # the properties that no model reads


def faces_of(state: BlockState) -> list[Face]:
    """Returns a state's faces, without those of any water that stands in it."""
    faces = _MODELS[state.shape.model](state)
    if flexibility := 1 - state.block.rigidity:
        rooted = state.shape.model in ("cross", "crop")
        faces = [face._replace(flexibility=flexibility, rooted=rooted) for face in faces]
    return faces


def look_of(state: BlockState) -> Hashable:
    """Returns a key that is the same for states with the same faces."""
    if state.block.shape == "stairs" and not state.block.front:  # each corner has two states
        return state.name, state.variant, *state.boxes
    seen = (value for key, value in state.properties.items() if key not in _UNSEEN)
    return state.name, state.variant, *seen
