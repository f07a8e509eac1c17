"""A map of the terrain as generated. It reads only the noise fields, so any area is quick."""

from collections.abc import Mapping

import numpy as np

from voxelsea.game.client.maps.chart import block_colour, flooded_and_shaded
from voxelsea.game.client.maps.edits import paint_edits
from voxelsea.render.horizon.edited_columns import EditedColumn
from voxelsea.render.packs.pack import NO_PACK, ResourcePack
from voxelsea.world.base.arrays import F64x1, F64x2, F64x3, U8x3
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.content.block_types import TINTS
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe import TreeRule, TreesLayer
from voxelsea.world.gen.recipe_types import FieldRef
from voxelsea.world.gen.search.survey import Spot, Survey, Surveyor

_CLIFF_SLOPE = 1.4


def terrain_picture(
    generator: Generator,
    centre: Spot,
    spacing: int,
    pixels: int,
    edited: Mapping[ColumnKey, EditedColumn] | None = None,
    pack: ResourcePack = NO_PACK,
) -> U8x3:
    """Draws a square of terrain `pixels` across, with `spacing` blocks to a pixel."""
    surveyor = Surveyor(generator.recipe, generator.seed)
    survey = surveyor.survey(centre, spacing, pixels, terrain_fields(generator))
    colours = terrain_colours(generator, survey, pack)
    paint_edits(colours, generator, survey, edited or {}, pack)
    return colours.clip(0, 255).astype(np.uint8)


def terrain_fields(generator: Generator) -> list[FieldRef]:
    """Returns the fields that a survey must have for `terrain_colours`."""
    return [generator.height, *(rule.density for rule, _ in _tree_rules(generator))]


def terrain_colours(generator: Generator, survey: Survey, pack: ResourcePack = NO_PACK) -> F64x3:
    """Returns a colour for each point of a survey. Trees are random dots, as dense as real ones."""
    height = survey.fields[generator.height]
    top, cliff, bed = (_soil_colours(generator, soil, pack) for soil in ("top", "cliff", "bed"))
    south, east = np.gradient(height, survey.spacing)
    steep = (np.hypot(east, south) > _CLIFF_SLOPE)[..., None]
    colours = np.where(steep, cliff[survey.biomes], top[survey.biomes])
    rng = np.random.default_rng(0)
    for rule, spacing in _tree_rules(generator):
        tree = generator.recipe.trees[rule.tree]
        canopy = survey.fields[rule.density] * rule.chance * np.pi * (tree.radius / spacing) ** 2
        wooded = rng.random(height.shape) < 1 - np.exp(-canopy)  # crowns overlap
        for biome in generator.biomes.numbers(rule.biomes):
            leaves = _colour_in_biome(generator, tree.leaves, biome, pack)
            colours[wooded & (survey.biomes == biome)] = 0.8 * leaves
    depth = np.maximum(generator.sea_level - 1 - height, 0)
    water = generator.biomes.tints[survey.biomes, TINTS.index("water")]
    ground = np.where(depth[..., None] > 0, bed[survey.biomes], colours)
    return flooded_and_shaded(ground, water, depth, (south, east))


def _tree_rules(generator: Generator) -> list[tuple[TreeRule, int]]:
    """Returns the rules for trees on dry land, each with its layer's spacing."""
    layers = [layer for layer in generator.recipe.layers.values() if isinstance(layer, TreesLayer)]
    return [(rule, layer.spacing) for layer in layers for rule in layer.rules if not rule.submerged]


def _soil_colours(generator: Generator, soil: str, pack: ResourcePack) -> F64x2:
    """Returns the colour of each biome's "top", "cliff" or "bed" block."""
    names = [np.atleast_1d(getattr(biome, soil))[0] for biome in generator.recipe.biomes.values()]
    return np.array(
        [_colour_in_biome(generator, name, biome, pack) for biome, name in enumerate(names)]
    )


def _colour_in_biome(generator: Generator, block: str, biome: int, pack: ResourcePack) -> F64x1:
    tints = dict(zip(TINTS, generator.biomes.tints[biome] / 255, strict=True))
    return block_colour(generator.blocks, generator.blocks.parse(block), tints, pack)
