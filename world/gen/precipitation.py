"""Where it rains, snows or stays dry. No key of a recipe says so, and so it is inferred."""

import numpy as np

from voxelsea.world.base.arrays import U8x2
from voxelsea.world.base.space import SIDE, ColumnKey
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.noise.fields import FieldCompiler, sample_fields
from voxelsea.world.gen.recipe import DecorationLayer

SNOW_LINE = 200  # from this height up, what falls is snow however warm the land is
ARID = 255  # in place of a snow line, where nothing falls
_ARID_WORDS = ("desert", "badlands", "savanna")
_FROZEN_SOILS = {"snow_block", "ice", "packed_ice"}
_SNOWY_DENSITY = 0.5
_SPACING = 2  # between samples of the fields, in blocks
_KEPT_COLUMNS = 1024


class Precipitation:
    """The snow line of each spot in a world: below it rain falls, and from it up snow.

    It is at the bottom of the world where the top soil is frozen, and as low as the generator lays
    thin snow. A biome is arid by its name, or if a rule plants cactus in it by name.
    """

    def __init__(self, generator: Generator) -> None:
        recipe = generator.recipe
        blocks = generator.blocks

        def name_of(text: str) -> str:
            return blocks[blocks.parse(text)].name

        layers = [layer for layer in recipe.layers.values() if isinstance(layer, DecorationLayer)]
        rules = [rule for layer in layers for rule in layer.rules if rule.plant]
        with_cactus = {b for rule in rules if name_of(rule.plant) == "cactus" for b in rule.biomes}
        self._by_biome = np.full(len(recipe.biomes), SNOW_LINE, np.uint8)
        for number, (name, biome) in enumerate(recipe.biomes.items()):
            if name in with_cactus or any(word in name.lower() for word in _ARID_WORDS):
                self._by_biome[number] = ARID
            elif set(map(name_of, np.atleast_1d(biome.top).tolist())) <= _FROZEN_SOILS:
                self._by_biome[number] = 0

        fields = FieldCompiler(recipe, generator.seed)
        self._snow_rules = [
            (generator.biomes.numbers(rule.biomes), fields.index(rule.density), rule.y[0])
            for rule in rules
            if name_of(rule.plant) == "snow"
        ]
        self._program = fields.program
        self._known: dict[ColumnKey, U8x2] = {}

    def snow_lines(self, key: ColumnKey, biomes: U8x2) -> U8x2:
        """The snow line, or ARID, at each [z, x] of a column that has these biomes."""
        if key not in self._known:
            if len(self._known) >= _KEPT_COLUMNS:
                del self._known[next(iter(self._known))]
            self._known[key] = self._find_snow_lines(key, biomes)
        return self._known[key]

    def _find_snow_lines(self, key: ColumnKey, biomes: U8x2) -> U8x2:
        lines: U8x2 = self._by_biome[biomes]
        corner = key[0] * SIDE, key[1] * SIDE
        fields = sample_fields(self._program, *corner, _SPACING, SIDE // _SPACING)
        for numbers, field, lowest in self._snow_rules:
            density = fields[field].repeat(_SPACING, axis=0).repeat(_SPACING, axis=1)
            snowy = np.isin(biomes, numbers) & (density >= _SNOWY_DENSITY) & (lines != ARID)
            lines[snowy] = np.minimum(lines[snowy], np.clip(lowest, 0, SNOW_LINE))
        return lines
