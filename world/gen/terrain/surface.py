"""Level bands and seas, and the soil that each biome lays over bare rock."""

import numpy as np

from voxelsea.world.base.arrays import U16x2, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.blocks import AIR, BlockRegistry
from voxelsea.world.gen.recipe import Band, Biome, Sea, Surface, at
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn, is_steep
from voxelsea.world.gen.terrain.smoothing import add_band
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.jit.kernels import helper, kernel

SOILS = ("top", "filler", "bed", "cliff")
TOP, FILLER, BED, CLIFF = range(4)
_CLIFF_THICKNESS = 12  # a cliff is seen from the side, so its strata must run deeper


def band_stage(layer: Band, kit: Kit) -> Stage:
    state, (low, high) = kit.state(layer.block, "block"), layer.y
    firm = bool(kit.blocks.tables.opaque[state])

    def lay(draft: ProtoColumn) -> None:
        _lay_band(draft, low, high, state, firm)
        if firm:
            add_band(draft, low, high)

    return lay


def sea_stage(layer: Sea, kit: Kit) -> Stage:
    liquid = kit.state(layer.block, "block")
    return lambda draft: _flood(draft.states, layer.level, liquid)


def surface_stage(layer: Surface, kit: Kit) -> Stage:
    rock, soils = kit.state(layer.covers, "covers"), compile_soils(kit.recipe.biomes, kit.blocks)
    return lambda draft: _cover_rock(draft, soils, rock, layer.steep, layer.thickness)


def compile_soils(biomes: dict[str, Biome], blocks: BlockRegistry) -> U16x3:
    """[biome, soil, y]. A list of blocks repeats upward as strata."""
    soils = np.empty((len(biomes), len(SOILS), HEIGHT), np.uint16)
    for number, (name, biome) in enumerate(biomes.items()):
        for kind, soil in enumerate(SOILS):
            with at(f"biomes.{name}.{soil}"):
                strata = np.atleast_1d(getattr(biome, soil)).tolist()
                soils[number, kind] = np.resize([blocks.parse(s) for s in strata], HEIGHT)
    return soils


@kernel
def _lay_band(draft: ProtoColumn, low: int, high: int, state: int, firm: bool) -> None:
    draft.states[low : high + 1].ravel()[:] = state
    ground = draft.ground.ravel()
    for spot in range(len(ground) if firm else 0):
        ground[spot] = max(ground[spot], high)


@kernel
def _flood(states: U16x3, level: int, liquid: int) -> None:
    """Fills the air below a level."""
    cells = states[:level].ravel()
    for cell in range(len(cells)):
        cells[cell] = liquid if cells[cell] == AIR else cells[cell]


@helper
def _is_all(states: U16x3, y: int, state: int) -> bool:
    same = True
    for z in range(SIDE):
        for x in range(SIDE):
            same &= states[y, z, x] == state
    return same


@helper
def _cover(
    draft: ProtoColumn,
    x: int,
    z: int,
    bottom: int,
    rock: int,
    soil: U16x2,
    cliff: bool,
    thickness: int,
) -> None:
    """Covers each stretch of rock from above, so the ground beneath an overhang has soil too."""
    above, buried = AIR, 0
    for y in range(min(draft.ground[z + RIM, x + RIM] + 1, HEIGHT - 1), bottom - 1, -1):
        if draft.states[y, z, x] != rock:
            above, buried = draft.states[y, z, x], 0
        elif buried < (_CLIFF_THICKNESS if cliff else thickness):
            dry = FILLER if buried else TOP
            draft.states[y, z, x] = soil[CLIFF if cliff else dry if above == AIR else BED, y]
            buried += 1


@kernel
def _cover_rock(draft: ProtoColumn, soils: U16x3, rock: int, steep: float, thickness: int) -> None:
    exposed = 0
    while exposed < HEIGHT and _is_all(draft.states, exposed, rock):
        exposed += 1
    bottom = max(0, exposed - max(thickness, _CLIFF_THICKNESS))
    for z in range(SIDE):
        for x in range(SIDE):
            soil = soils[draft.biomes[z + RIM, x + RIM]]
            _cover(draft, x, z, bottom, rock, soil, is_steep(draft, x, z, steep), thickness)
