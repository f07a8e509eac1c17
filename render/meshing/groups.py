"""A section's quads are sorted into groups, so that a frame can take some and leave others."""

from render.meshing.faces import SOLID, TRANSLUCENT, FaceTables
from world.jit import helper

# Each of these is six groups, one for each way that a face can look.
DRY, WET, LEAVES, INNER_LEAVES = 0, 6, 12, 18
# These look any way. What is in water, and lava, needs the costlier shader.
PLANTS, WET_PLANTS, CLEAR = 24, 25, 26
GROUPS = 27


@helper
def group_of(faces: FaceTables, face: int, wet: bool, behind_leaves: bool) -> int:
    side: int = faces.side[face]
    if faces.layer[face] == TRANSLUCENT:
        return CLEAR
    if faces.layer[face] == SOLID and not faces.liquid[face]:
        return (WET if wet else DRY) + side
    if faces.leafy[face] and not wet:
        return (INNER_LEAVES if behind_leaves else LEAVES) + side
    return WET_PLANTS if wet or faces.liquid[face] else PLANTS
