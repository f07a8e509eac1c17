"""The daylight that comes through ice, which the grid's own light treats as opaque or nearly so."""

from voxelsea.render.terrain.meshing.faces import FaceTables
from voxelsea.render.terrain.meshing.shading import BESIDE
from voxelsea.render.terrain.meshing.snapshot import PLANE, Snapshot, padded
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.jit.kernels import helper

_BRIGHTEST = 15
_DIMMEST = 6  # light is also scattered in from the sides, so the thickest ice still has this


@helper
def _daylight_at(snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, at: int) -> int:
    """Returns a level of skylight: one less for each block of ice or snow, and none under rock."""
    thickness = 0
    for above in range(at, padded(-1, snapshot.top, -1), PLANE):
        state = snapshot.states[above]
        if faces.ice[state] or faces.snow[state]:
            thickness += 1
        elif blocks.opaque[state]:
            return 0
    return max(_BRIGHTEST - thickness, _DIMMEST)


@helper
def lit_through_ice(
    snapshot: Snapshot, blocks: BlockTables, faces: FaceTables, at: int, side: int, lights: int
) -> int:
    """Raises the skylight at each corner of a face of ice to the mean of what comes down there."""
    for corner in range(4):
        a, b = BESIDE[side, corner, 0], BESIDE[side, corner, 1]
        total = 0
        for cell in (at, at + a, at + b, at + a + b):
            total += _daylight_at(snapshot, blocks, faces, cell)
        shift = 16 * corner + 12
        level = max((total + 2) // 4, lights >> shift & 15)
        lights = lights & ~(15 << shift) | level << shift
    return lights
