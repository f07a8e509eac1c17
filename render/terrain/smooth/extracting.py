"""Extracts one section's surface from its density, in the way that the settings ask for."""

from typing import NamedTuple

from voxelsea.render.terrain.smooth.marching import march_cubes
from voxelsea.render.terrain.smooth.octree import LOWEST, build_octree
from voxelsea.render.terrain.smooth.shading import ShadedMesh, ShadingSamples, shade_surface
from voxelsea.render.terrain.smooth.simplifying import simplify
from voxelsea.world.base.space import SIDE
from voxelsea.world.content.block_tables import BlockTables
from voxelsea.world.jit.kernels import routine
from voxelsea.world.smooth.dual_contouring import crossed_cubes, cubes_between, dual_contour
from voxelsea.world.smooth.field import DensityField

EXTRACTORS = ("adaptive", "dual_contouring", "marching_cubes")
ADAPTIVE, DUAL_CONTOURING, MARCHING_CUBES = range(len(EXTRACTORS))
_SHADED_WITHIN = 2  # samples beyond a cube, for its normals and its shading


class SmoothResolution(NamedTuple):
    """How finely smooth ground is meshed, and by which extractor."""

    extractor: int = ADAPTIVE
    scale: int = 1  # blocks between the samples that are read
    error: float = 0.0  # this and the next are for the octree: see `simplify`
    growth: int = 1

    @property
    def has_octree(self) -> bool:
        return self.extractor == ADAPTIVE and self.scale == 1

    @property
    def rim(self) -> int:
        """The samples that it reads beyond a section, on each side."""
        return (-LOWEST if self.has_octree else self.scale) + _SHADED_WITHIN

    def grown(self, growth: int) -> "SmoothResolution":
        """For a column that is further away."""
        return self._replace(growth=growth) if self.has_octree else self


@routine
def extract_surface(
    field: DensityField, samples: ShadingSamples, blocks: BlockTables, resolution: SmoothResolution
) -> ShadedMesh:
    scale = resolution.scale
    if resolution.extractor == MARCHING_CUBES:
        return shade_surface(field, samples, blocks, march_cubes(field, scale))
    if resolution.extractor == DUAL_CONTOURING or scale > 1:
        low = -scale, -scale, -scale
        crossed = crossed_cubes(field, cubes_between(low, (SIDE, SIDE, SIDE), scale), scale)
        return shade_surface(field, samples, blocks, dual_contour(field, crossed, low, scale))
    octree = build_octree(field)
    surface = dual_contour(field, octree.leaves, (LOWEST, LOWEST, LOWEST), 1)
    full = shade_surface(field, samples, blocks, surface)
    return simplify(octree, full, resolution.error, resolution.growth)
