"""A section's quads are sorted into groups, so that a frame can take some and leave others."""

from voxelsea.render.terrain.meshing.faces import SOLID, TRANSLUCENT, FaceTables
from voxelsea.world.jit.kernels import helper

# Each of these is six groups, one for each direction that a face can point in.
DRY = 0
WET = 6
LEAVES = 12
INNER_LEAVES = 18
# Each of these is two groups, dry and then wet, whose faces point in any direction.
CUT_OUT = 24
LARGE_PLANTS = 26
SMALL_PLANTS = 28
# The translucent faces. The surface of open water is kept apart, twice: by cells, and merged.
TRANSLUCENT_FACES = 30
WATER_CELLS = 31
MERGED_WATER = 32
LAVA = 33
# Smooth ground: dry and wet triangles, the same for those that leave the section, and vertices.
GROUND = 34
GROUND_OVERHANG = 36
GROUND_GROUPS = 5
GROUPS = GROUND + GROUND_GROUPS


@helper
def group_of(faces: FaceTables, face: int, wet: bool, behind_leaves: bool) -> int:
    side: int = faces.side[face]
    if faces.layer[face] == TRANSLUCENT:
        return TRANSLUCENT_FACES
    if faces.liquid[face]:
        return LAVA
    if faces.layer[face] == SOLID:
        return (WET if wet else DRY) + side
    if faces.leafy[face] and not wet:
        return (INNER_LEAVES if behind_leaves else LEAVES) + side
    if faces.thin[face]:
        return (SMALL_PLANTS if faces.scattered[face] else LARGE_PLANTS) + wet
    return CUT_OUT + int(wet)
