"""A section's quads are sorted into groups, so that a frame can take some and leave others."""

from voxelsea.render.terrain.meshing.faces import SOLID, TRANSLUCENT, FaceTables
from voxelsea.world.jit.kernels import helper

# Each of these is six groups, one for each way that a face can look.
DRY, WET, LEAVES, INNER_LEAVES = 0, 6, 12, 18
# These look any way, and each is followed by its like in water. Sprigs are the smallest plants.
CUT_OUT, STALKS, SPRIGS = 24, 26, 28
# Open water has its surface twice over: as single cells, and as sheets of several.
CLEAR, RIPPLES, SHEETS = 30, 31, 32
# Smooth ground: dry and wet triangles, the same for those that leave the section, and vertices.
GROUND, FRINGE, GROUND_GROUPS = 33, 35, 5
GROUPS = GROUND + GROUND_GROUPS


@helper
def group_of(faces: FaceTables, face: int, wet: bool, behind_leaves: bool) -> int:
    side: int = faces.side[face]
    if faces.layer[face] == TRANSLUCENT:
        return CLEAR
    if faces.layer[face] == SOLID and not faces.liquid[face]:
        return (WET if wet else DRY) + side
    if faces.leafy[face] and not wet:
        return (INNER_LEAVES if behind_leaves else LEAVES) + side
    if faces.thin[face]:
        return (SPRIGS if faces.scattered[face] else STALKS) + wet
    return CUT_OUT + int(wet or faces.liquid[face])  # lava needs the same shader as the wet
