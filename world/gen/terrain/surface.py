"""Level bands and seas, and the soil that each biome lays over bare rock."""

import numpy as np

from voxelsea.world.base.arrays import U16x2, U16x3
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen.recipe import BandLayer, Biome, SeaLayer, SurfaceLayer
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.terrain.proto_column import RIM, ProtoColumn, is_steep
from voxelsea.world.gen.terrain.smoothing import add_band_depths
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.jit.kernels import helper, kernel

SOILS = ("top", "filler", "bed", "cliff")
TOP, FILLER, BED, CLIFF = range(4)
_CLIFF_THICKNESS = 12  # a cliff is seen from the side, so its strata must run deeper


def band_stage(layer: BandLayer, context: LayerContext) -> Stage:
    state = context.state(layer.block, "block")
    low, high = layer.y
    opaque = bool(context.blocks.tables.opaque[state])

    def stage(proto: ProtoColumn) -> None:
        _lay_band(proto, low, high, state, opaque)
        if opaque:
            add_band_depths(proto, low, high)

    return stage


def sea_stage(layer: SeaLayer, context: LayerContext) -> Stage:
    liquid = context.state(layer.block, "block")
    return lambda proto: _flood(proto.states, layer.level, liquid)


def surface_stage(layer: SurfaceLayer, context: LayerContext) -> Stage:
    rock = context.state(layer.covers, "covers")
    soils = compile_soils(context.recipe.biomes, context.blocks)
    return lambda proto: _cover_rock(proto, soils, rock, layer.steep, layer.thickness)


def compile_soils(biomes: dict[str, Biome], blocks: BlockRegistry) -> U16x3:
    """The state of each biome's soils, as [biome, soil, y]. A list of blocks repeats as strata."""
    soils = np.empty((len(biomes), len(SOILS), HEIGHT), np.uint16)
    for number, (name, biome) in enumerate(biomes.items()):
        for kind, soil in enumerate(SOILS):
            with at(f"biomes.{name}.{soil}"):
                strata = np.atleast_1d(getattr(biome, soil)).tolist()
                soils[number, kind] = np.resize([blocks.parse(s) for s in strata], HEIGHT)
    return soils


@kernel
def _lay_band(proto: ProtoColumn, low: int, high: int, state: int, opaque: bool) -> None:
    proto.states[low : high + 1].ravel()[:] = state
    if opaque:
        ground = proto.ground.ravel()
        for xz in range(len(ground)):
            ground[xz] = max(ground[xz], high)


@kernel
def _flood(states: U16x3, level: int, liquid: int) -> None:
    """Fills the air below a level."""
    cells = states[:level].ravel()
    for cell in range(len(cells)):
        cells[cell] = liquid if cells[cell] == AIR else cells[cell]


@helper
def _is_all(states: U16x3, y: int, state: int) -> bool:
    """Whether every cell at one height has this state."""
    same = True
    for z in range(SIDE):
        for x in range(SIDE):
            same &= states[y, z, x] == state
    return same


@helper
def _cover_stack(
    proto: ProtoColumn,
    x: int,
    z: int,
    bottom: int,
    rock: int,
    soil: U16x2,
    cliff: bool,
    thickness: int,
) -> None:
    """Lays soil on every run of rock at one x and z, so ground under an overhang has it too."""
    above = AIR  # the block over this run of rock
    buried = 0  # the cells of soil laid in it so far
    for y in range(min(proto.ground[z + RIM, x + RIM] + 1, HEIGHT - 1), bottom - 1, -1):
        if proto.states[y, z, x] != rock:
            above = proto.states[y, z, x]
            buried = 0
        elif buried < (_CLIFF_THICKNESS if cliff else thickness):
            if cliff:
                kind = CLIFF
            elif above != AIR:
                kind = BED
            else:
                kind = FILLER if buried else TOP
            proto.states[y, z, x] = soil[kind, y]
            buried += 1


@kernel
def _cover_rock(proto: ProtoColumn, soils: U16x3, rock: int, steep: float, thickness: int) -> None:
    exposed = 0  # the lowest height that is not solid rock throughout
    while exposed < HEIGHT and _is_all(proto.states, exposed, rock):
        exposed += 1
    bottom = max(0, exposed - max(thickness, _CLIFF_THICKNESS))
    for z in range(SIDE):
        for x in range(SIDE):
            soil = soils[proto.biomes[z + RIM, x + RIM]]
            _cover_stack(proto, x, z, bottom, rock, soil, is_steep(proto, x, z, steep), thickness)
