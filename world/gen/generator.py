"""Turns a recipe and a seed into columns. A column never depends on any other."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import assert_never

import numpy as np

from world.arrays import F64x3, U16x3
from world.blocks import Blocks
from world.cells import lone_column
from world.errors import GameError, unknown
from world.gen.climate import Biomes
from world.gen.fields import Fields
from world.gen.noise import compile_noises
from world.gen.recipe import Band, Layer, Recipe, Sea, Surface, Terrain
from world.gen.shape import fill_solid, terrain_density
from world.gen.surface import compile_soils, cover_rock, flood
from world.grid import Climate, Column
from world.light import light_lone_column
from world.space import SECTION_CELLS, SECTIONS, ColumnKey


@dataclass(frozen=True)
class _Draft:
    key: ColumnKey
    patch: F64x3
    climate: Climate
    states: U16x3


_Stage = Callable[[_Draft], None]


class Generator:
    def __init__(self, recipe: Recipe, seed: int, blocks: Blocks) -> None:
        self._recipe, self._seed, self.blocks = recipe, seed, blocks
        try:
            self._fields = Fields(recipe, seed)
            self.biomes = Biomes(recipe.biomes, self._fields)
            self._stages = [self._stage(layer) for layer in recipe.layers]
        except GameError as error:
            raise GameError(f"the recipe is not valid: {error}") from None

    def column(self, key: ColumnKey, saved: U16x3 | None = None) -> Column:
        """A lit column. A saved one keeps its blocks, and takes only its climate from here."""
        patch = self._fields.patch(key)
        sections = np.zeros((2 * SECTIONS, SECTION_CELLS), np.uint16)
        column = Column(sections, self.biomes.climate(patch))
        if saved is None:
            draft = _Draft(key, patch, column.climate, column.states)
            for stage in self._stages:
                stage(draft)
        else:
            column.states[:] = saved
        light_lone_column(lone_column(sections), self.blocks.tables)
        return column

    def _stage(self, layer: Layer) -> _Stage:
        match layer:
            case Band():
                state, (low, high) = self.blocks.parse(layer.block), sorted(layer.y)
                return lambda draft: draft.states[low : high + 1].fill(state)
            case Sea():
                liquid = self.blocks.parse(layer.block)
                return lambda draft: flood(draft.states, layer.level, liquid)
            case Terrain():
                return self._terrain(layer)
            case Surface():
                return self._surface(layer)
            case _:
                assert_never(layer)

    def _terrain(self, layer: Terrain) -> _Stage:
        volumes = {name: n for name, n in self._recipe.noise.items() if len(n.scale) == 3}
        if layer.noise not in volumes:
            raise unknown("3D noise", layer.noise, volumes)
        noise = compile_noises({layer.noise: volumes[layer.noise]}, self._seed)
        height, roughness = self._fields.index(layer.height), self._fields.index(layer.roughness)
        state = self.blocks.parse(layer.block)

        def stage(draft: _Draft) -> None:
            density = terrain_density(draft.patch[height], draft.patch[roughness], noise, draft.key)
            fill_solid(draft.states, density, state)

        return stage

    def _surface(self, layer: Surface) -> _Stage:
        soils = compile_soils(self._recipe.biomes, self.blocks)
        rock, height = self.blocks.parse(layer.covers), self._fields.index(layer.height)

        def stage(draft: _Draft) -> None:
            biomes, heights = draft.climate.biomes, draft.patch[height]
            cover_rock(draft.states, biomes, heights, soils, rock, layer.steep, layer.depth)

        return stage
