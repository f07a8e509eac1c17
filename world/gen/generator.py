"""Turns a recipe and a seed into columns. A column never depends on any other."""

from collections.abc import Callable
from typing import Any

import numpy as np

from voxelsea.world.base.arrays import U16x3
from voxelsea.world.base.space import COLUMN_SHAPE, HEIGHT, SECTION_CELLS, SECTIONS, SIDE, ColumnKey
from voxelsea.world.content.block_physics import physics_of
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.gen import recipe as kinds
from voxelsea.world.gen.features.decoration import cover_stage
from voxelsea.world.gen.features.ores import veins_stage
from voxelsea.world.gen.features.spring_flow import run_springs
from voxelsea.world.gen.features.springs import springs_stage
from voxelsea.world.gen.features.structures import stamp_stage
from voxelsea.world.gen.features.trees import trees_stage
from voxelsea.world.gen.noise.fields import FieldCompiler, sample_fields
from voxelsea.world.gen.recipe import Recipe, at
from voxelsea.world.gen.terrain import csg
from voxelsea.world.gen.terrain.caves import caves_stage
from voxelsea.world.gen.terrain.climate import Biomes
from voxelsea.world.gen.terrain.proto_column import (
    AREA,
    LEVELS,
    MARGIN,
    PATCH,
    RIM,
    STEP,
    VOID,
    ProtoColumn,
)
from voxelsea.world.gen.terrain.shape import terrain_stage, volume_stage
from voxelsea.world.gen.terrain.smoothing import finish_smooth
from voxelsea.world.gen.terrain.stage import Kit, Stage
from voxelsea.world.gen.terrain.surface import band_stage, compile_soils, sea_stage, surface_stage
from voxelsea.world.grid.column import SavedColumn
from voxelsea.world.grid.grid import Climate, Column

_STAGES: dict[type, Callable[[Any, Kit], Stage]] = {
    kinds.Band: band_stage,
    kinds.Terrain: terrain_stage,
    kinds.Volume: volume_stage,
    kinds.Sea: sea_stage,
    kinds.Surface: surface_stage,
    kinds.Caves: caves_stage,
    kinds.Veins: veins_stage,
    kinds.TreesLayer: trees_stage,
    kinds.Cover: cover_stage,
    kinds.Springs: springs_stage,
    kinds.Add: csg.noise_stage,
    kinds.Subtract: csg.noise_stage,
    kinds.Cut: csg.cut_stage,
    kinds.Sphere: csg.sphere_stage,
    kinds.Box: csg.box_stage,
    kinds.Heightmap: csg.heightmap_stage,
    kinds.Stamp: stamp_stage,
}


class Generator:
    def __init__(
        self, recipe: Recipe, seed: int, blocks: BlockRegistry, *, smooth: bool = False
    ) -> None:
        self.recipe, self.seed, self.blocks, self.smooth = recipe, seed, blocks, smooth
        self._fields = FieldCompiler(recipe, seed)
        self.biomes = Biomes(recipe.biomes, self._fields)
        self.sea_level, self._stages = 0, []
        for name, layer in recipe.layers.items():
            place = f"layers.{name}"
            kit = Kit(
                recipe, seed, blocks, self._fields, self.biomes, self.sea_level, place, smooth
            )
            with at(place):
                self._stages.append(_STAGES[type(layer)](layer, kit))
            if isinstance(layer, kinds.Sea):
                self.sea_level = max(self.sea_level, layer.level)
        self._paints = any(isinstance(layer, kinds.Painted) for layer in recipe.layers.values())
        self._check_unused_names()
        lands = [layer for layer in recipe.layers.values() if isinstance(layer, kinds.Terrain)]
        self.height = lands[0].height if lands else HEIGHT / 2  # the field that a map goes by

    def _check_unused_names(self) -> None:
        """A mistake in a part that no layer reads is still a mistake."""
        fields, wishes = FieldCompiler(self.recipe, self.seed), self.recipe.spawn
        for name in self.recipe.splines:
            fields.index(name)
        compile_soils(self.recipe.biomes, self.blocks)
        for name, tree in self.recipe.trees.items():
            with at(f"trees.{name}"):
                for block in (tree.wood, tree.leaves):
                    self.blocks.parse(block)
        with at("spawn"):
            self.biomes.numbers(wishes.biomes)
            for sight in wishes.near:
                self.biomes.numbers(sight.biomes)
                for name in sight.when:
                    fields.index(name)

    def is_under_the_sea(self, biome: str) -> bool:
        _, highest = self.recipe.biomes[biome].when.get(str(self.height), (0, HEIGHT))
        return highest < self.sea_level

    def column(self, key: ColumnKey, saved: SavedColumn | None = None) -> Column:
        """A lit column. A saved one keeps its blocks, and takes only its climate from here."""
        sections = np.zeros(((2 + self.smooth) * SECTIONS, SECTION_CELLS), np.uint16)
        states, _, *nearness = sections.reshape(-1, *COLUMN_SHAPE)
        draft, climate = self._begin(key[0] * SIDE, key[1] * SIDE, states)
        if saved is None:
            updates = run_springs(sections, self._finish(draft).springs, physics_of(self.blocks))
            if self.smooth:
                finish_smooth(draft, self.blocks, *nearness)
            return Column.lit(sections, climate, updates, self.blocks.tables)
        states[:] = saved.states
        if self.smooth and saved.nearness is not None:
            nearness[0][:] = saved.nearness
        return Column.lit(sections, climate, saved.updates, self.blocks.tables, saved.hermite)

    def proto_column(self, west: int, north: int) -> ProtoColumn:
        """An unlit column, whose springs have not run. It starts on the lattice."""
        return self._finish(self._begin(west, north, np.zeros(COLUMN_SHAPE, np.uint16))[0])

    def _begin(self, west: int, north: int, states: U16x3) -> tuple[ProtoColumn, Climate]:
        corner = west - MARGIN * STEP, north - MARGIN * STEP
        fields = sample_fields(self._fields.program, *corner, STEP, PATCH)
        biomes, tints = self.biomes.of_draft(fields)
        density = np.full((LEVELS, PATCH, PATCH), VOID)
        ground, undermined = np.full((AREA, AREA), -1), np.zeros((AREA, AREA), np.bool_)
        erased = np.zeros((HEIGHT * self._paints, AREA, AREA), np.bool_)
        springs = np.zeros((SIDE, SIDE), np.uint8)
        depths = np.full((HEIGHT * self.smooth, SIDE, SIDE), VOID)
        draft = ProtoColumn(
            west,
            north,
            fields,
            density,
            biomes,
            ground,
            undermined,
            erased,
            states,
            springs,
            depths,
        )
        return draft, Climate(biomes[RIM:-RIM, RIM:-RIM], tints)

    def _finish(self, draft: ProtoColumn) -> ProtoColumn:
        for stage in self._stages:
            stage(draft)
        return draft
