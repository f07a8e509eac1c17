"""Turns a recipe and a seed into columns. A column never depends on any other."""

import copy
import functools
from collections.abc import Callable, Iterable
from typing import Any, Self

import numpy as np

from voxelsea.world.base.arrays import U8x2, U8x4, U16x3
from voxelsea.world.base.errors import unknown
from voxelsea.world.base.space import COLUMN_SHAPE, HEIGHT, SECTION_CELLS, SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen import recipe as schema
from voxelsea.world.gen.features.decoration import decoration_stage
from voxelsea.world.gen.features.lining import lining_stage
from voxelsea.world.gen.features.ores import ores_stage
from voxelsea.world.gen.features.spring_flow import run_springs
from voxelsea.world.gen.features.springs import springs_stage
from voxelsea.world.gen.features.stamp import stamp_stage
from voxelsea.world.gen.features.trees import trees_stage
from voxelsea.world.gen.noise.fields import FieldCompiler, sample_fields
from voxelsea.world.gen.recipe import Recipe
from voxelsea.world.gen.recipe_structures import StructureLayer, WaterfallsLayer
from voxelsea.world.gen.recipe_types import RecipeError, at
from voxelsea.world.gen.structures.buildings import StructurePlanner
from voxelsea.world.gen.structures.planner import Planner
from voxelsea.world.gen.structures.waterfalls import WaterfallPlanner
from voxelsea.world.gen.terrain import csg
from voxelsea.world.gen.terrain.caves import caves_stage
from voxelsea.world.gen.terrain.climate import Biomes
from voxelsea.world.gen.terrain.flooded_caves import flooded_caves_stage
from voxelsea.world.gen.terrain.lattices import Lattice, Lattices, Shape, shaped
from voxelsea.world.gen.terrain.proto_column import (
    LATTICE_SIDE,
    LEVELS,
    MARGIN,
    NO_DENSITY,
    PADDED_SIDE,
    RIM,
    STEP,
    ProtoColumn,
)
from voxelsea.world.gen.terrain.shape import terrain_stage, volume_stage
from voxelsea.world.gen.terrain.smoothing import finish_smooth
from voxelsea.world.gen.terrain.stage import LayerContext, Stage
from voxelsea.world.gen.terrain.surface import band_stage, compile_soils, sea_stage, surface_stage
from voxelsea.world.grid.column import Climate, Column, SavedColumn

_STAGES: dict[type, Callable[[Any, LayerContext], Stage]] = {
    schema.BandLayer: band_stage,
    schema.TerrainLayer: terrain_stage,
    schema.VolumeLayer: volume_stage,
    schema.SeaLayer: sea_stage,
    schema.SurfaceLayer: surface_stage,
    schema.CavesLayer: caves_stage,
    schema.FloodedCavesLayer: flooded_caves_stage,
    schema.LiningLayer: lining_stage,
    schema.OresLayer: ores_stage,
    schema.TreesLayer: trees_stage,
    schema.DecorationLayer: decoration_stage,
    schema.SpringsLayer: springs_stage,
    schema.AddLayer: csg.noise_stage,
    schema.SubtractLayer: csg.noise_stage,
    schema.CutLayer: csg.cut_stage,
    schema.SphereLayer: csg.sphere_stage,
    schema.BoxLayer: csg.box_stage,
    schema.HeightmapLayer: csg.heightmap_stage,
    schema.StampLayer: stamp_stage,
}
# The layers that change neither where the ground is, nor what stands on it.
_UNSEEN_BY_PLANNERS = (
    schema.SurfaceLayer
    | schema.OresLayer
    | schema.LiningLayer
    | schema.SpringsLayer
    | schema.DecorationLayer
    | schema.PlannedLayer
)
_MAKING_GROUND = schema.TerrainLayer | schema.VolumeLayer | schema.BandLayer | schema.CsgLayer
_UNSEEN_AT_SEA = _UNSEEN_BY_PLANNERS | schema.CavesLayer | schema.TreesLayer


class Generator:
    """The terrain generator of one world: its recipe's layers, compiled for its seed."""

    def __init__(
        self, recipe: Recipe, seed: int, blocks: BlockRegistry, *, smooth: bool = False
    ) -> None:
        self.recipe = recipe
        self.seed = seed
        self.blocks = blocks
        self.smooth = smooth
        self._fields = FieldCompiler(recipe, seed)
        self.biomes = Biomes(recipe.biomes, self._fields)
        self.sea_level = 0
        self.planners: dict[str, Planner] = {}  # by the name of their layer
        self._stages: dict[str, Stage] = {}
        self._shapes: list[Shape] = []
        for name, layer in recipe.layers.items():
            place = f"layers.{name}"
            context = LayerContext(
                recipe,
                seed,
                blocks,
                self._fields,
                self.biomes,
                self.sea_level,
                place,
                smooth,
                self._shapes,
            )
            with at(place):
                self._stages[name] = self._compile(name, layer, context)
            if isinstance(layer, schema.SeaLayer):
                self.sea_level = max(self.sea_level, layer.level)
        self._check_unused_names()
        self.lattices = Lattices(self._fields.program, self._shapes, may_share=_may_share(recipe))
        layers = recipe.layers.values()
        self._has_csg = any(isinstance(layer, schema.CsgLayer) for layer in layers)
        terrains = [layer for layer in layers if isinstance(layer, schema.TerrainLayer)]
        self.height = terrains[0].height if terrains else HEIGHT / 2  # the field that maps draw

    def _compile(self, name: str, layer: schema.Layer, context: LayerContext) -> Stage:
        if not isinstance(layer, schema.PlannedLayer):
            return _STAGES[type(layer)](layer, context)
        is_at_sea = isinstance(layer, StructureLayer) and layer.on == "sea_bed"
        stages = self._stages_without(_UNSEEN_AT_SEA if is_at_sea else _UNSEEN_BY_PLANNERS)
        probe = functools.partial(self._generate, stages.values())
        earlier = list(self.planners.values())
        if isinstance(layer, WaterfallsLayer):
            self.planners[name] = WaterfallPlanner(layer, context, probe, earlier)
        else:
            self.planners[name] = StructurePlanner(layer, context, probe, earlier)
        return self.planners[name].stamp

    def _stages_without(self, kinds: Any) -> dict[str, Stage]:
        layers = self.recipe.layers
        return {
            name: own for name, own in self._stages.items() if not isinstance(layers[name], kinds)
        }

    def without_structures(self) -> Self:
        """The generator of the same land with nothing planned on it."""
        bare = copy.copy(self)
        bare.planners = {}
        bare._stages = self._stages_without(schema.PlannedLayer)
        return bare

    def _check_unused_names(self) -> None:
        """Reports mistakes in the parts of the recipe that no layer reads."""
        fields = FieldCompiler(self.recipe, self.seed)
        for name in self.recipe.splines:
            fields.index(name)
        compile_soils(self.recipe.biomes, self.blocks)
        for name, tree in self.recipe.trees.items():
            with at(f"trees.{name}"):
                for block in (tree.wood, tree.leaves):
                    self.blocks.parse(block)
        for name, place in self.recipe.places.items():
            with at(f"places.{name}"):
                self.blocks.parse(place.block)
                fields.index(place.density)
        for name, layer in self.recipe.layers.items():
            tables = layer.loot.values() if isinstance(layer, StructureLayer) else ()
            for destination in {entry.leads_to for table in tables for entry in table} - {""}:
                if destination not in self.planners:
                    problem = unknown("structure", destination, self.planners)
                    raise RecipeError(f"layers.{name}.loot", problem)
        with at("spawn"):
            self.biomes.numbers(self.recipe.spawn.biomes)
            for landmark in self.recipe.spawn.near:
                self.biomes.numbers(landmark.biomes)
                for name in landmark.when:
                    fields.index(name)

    def is_under_the_sea(self, biome: str) -> bool:
        """Whether a biome occurs only at heights below sea level."""
        _, highest = self.recipe.biomes[biome].when.get(str(self.height), (0, HEIGHT))
        return highest < self.sea_level

    def column(
        self, key: ColumnKey, saved: SavedColumn | None = None, added: Iterable[Stage] = ()
    ) -> Column:
        """Generates and lights a column. A saved one keeps its blocks, and gains its climate.

        The `added` stages, such as a mod's, follow the recipe's.
        """
        planes = 3 if self.smooth else 2  # states, light and nearness
        sections = np.zeros((planes * SECTIONS, SECTION_CELLS), np.uint16)
        states, _, *nearness = sections.reshape(-1, *COLUMN_SHAPE)
        if saved is None:
            lattice = self.lattices.of_column(key)
            proto, climate = self._empty_proto_column(key[0] * SIDE, key[1] * SIDE, lattice, states)
            for stage in (*self._stages.values(), *added):
                stage(proto)
            updates = run_springs(sections, proto.springs, self.blocks.physics)
            if self.smooth:
                finish_smooth(proto, self.blocks, *nearness)
            return Column.lit(sections, climate, updates, self.blocks.tables)
        states[:] = saved.states
        if self.smooth and saved.nearness is not None:
            nearness[0][:] = saved.nearness
        climate = _climate(*self.biomes.of_column(self.lattices.fields_of(key)))
        return Column.lit(sections, climate, saved.ticks, self.blocks.tables, saved.hermite)

    def proto_column(self, west: int, north: int) -> ProtoColumn:
        """Generates a column's blocks, but neither lights it nor lets its springs flow.

        `west` and `north` may be any multiples of STEP.
        """
        return self._generate(self._stages.values(), west, north)

    def _generate(self, stages: Iterable[Stage], west: int, north: int) -> ProtoColumn:
        corner = west - MARGIN * STEP, north - MARGIN * STEP
        fields = sample_fields(self._fields.program, *corner, STEP, LATTICE_SIDE)
        lattice = shaped(fields, self._shapes, west, north)
        proto, _ = self._empty_proto_column(west, north, lattice, np.zeros(COLUMN_SHAPE, np.uint16))
        for stage in stages:
            stage(proto)
        return proto

    def _empty_proto_column(
        self, west: int, north: int, lattice: Lattice, states: U16x3
    ) -> tuple[ProtoColumn, Climate]:
        """Chooses the biomes, ready for the first layer."""
        biomes, tints = self.biomes.of_column(lattice.fields)
        padded = PADDED_SIDE, PADDED_SIDE
        proto = ProtoColumn(
            west=west,
            north=north,
            fields=lattice.fields,
            shapes=lattice.shapes,
            density=np.full((LEVELS, LATTICE_SIDE, LATTICE_SIDE), NO_DENSITY),
            biomes=biomes,
            ground=np.full(padded, -1),
            ground_carved=np.zeros(padded, np.bool_),
            trunks=np.zeros(padded, np.bool_),
            near_caves=np.zeros((LEVELS, LATTICE_SIDE, LATTICE_SIDE), np.bool_),
            erased=np.zeros((HEIGHT if self._has_csg else 0, *padded), np.bool_),
            states=states,
            springs=np.zeros((SIDE, SIDE), np.uint8),
            depths=np.full((HEIGHT if self.smooth else 0, SIDE, SIDE), NO_DENSITY),
        )
        return proto, _climate(biomes, tints)


def _climate(biomes_with_rim: U8x2, tints: U8x4) -> Climate:
    return Climate(biomes_with_rim[RIM:-RIM, RIM:-RIM], tints)


def _may_share(recipe: Recipe) -> bool:
    """Whether a column comes out the same from a batch's lattice as from its own.

    They differ in the floating rock of a column's outer rings. Caves look at one of those, but can
    tell only if a second layer has made ground before them.
    """
    grounds = 0
    for layer in recipe.layers.values():
        grounds += isinstance(layer, _MAKING_GROUND)
        if isinstance(layer, schema.CavesLayer) and grounds > 1:
            return False
    return True
