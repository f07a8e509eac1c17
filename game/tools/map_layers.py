"""The layers of `voxelsea map`."""

import colorsys

import numpy as np

from game.tools.chart import Chart, Legend, block_colour, swatch
from game.tools.progress import progress_bar
from world.arrays import F64x1, F64x2, F64x3, U8x3
from world.blocks import AIR, TINTS
from world.errors import UsageError, unknown
from world.gen.fields import Fields
from world.gen.generator import Generator
from world.gen.recipe import TreeRule, Trees
from world.gen.survey import Spot, Survey, Surveyor
from world.space import HEIGHT, SIDE

PIXELS = 1024
LONGEST_SLICE = 4096
_CAVE = np.array((14, 12, 18))
_HUES = {True: (0.68, 0.46), False: (0.76, 1.46)}
_TONES = ((0.3, 0.95), (0.8, 0.55), (0.75, 0.9))  # saturation and value
_COLD_TO_HOT = np.array(
    [(32, 58, 150), (98, 168, 220), (240, 240, 226), (238, 158, 66), (158, 30, 38)]
)


def draw_layer(generator: Generator, layer: str, centre: Spot, size: int) -> Chart:
    if layer == "slice":
        return _slice(generator, centre, size)
    fields = {name.lower(): name for name in Fields(generator.recipe, generator.seed).names}
    if layer not in ("terrain", "biomes", *fields):
        raise UsageError(unknown("layer", layer, ("terrain", "biomes", "slice", *fields)))
    spacing, height = -(-size // PIXELS), generator.height
    wanted = [height, *(rule.density for rule, _ in _tree_rules(generator))]
    wanted += [fields[layer]] if layer in fields else []
    surveyor = Surveyor(generator.recipe, generator.seed)
    survey = surveyor.survey(centre, spacing, size // spacing, wanted)
    if layer == "terrain":
        colours, legend = _terrain(generator, survey, survey.fields[height])
    elif layer == "biomes":
        colours, legend = _biomes(generator, survey)
    else:
        colours, legend = _field(survey.fields[fields[layer]])
    zoom, (east, south) = PIXELS // len(colours), survey.spot(*survey.biomes.shape)
    extent = f"x {survey.west:,} to {east:,}, z {survey.north:,} to {south:,}; north is up"
    return Chart(_enlarged(colours, zoom), zoom / spacing, extent, legend)


def _enlarged(colours: F64x3, zoom: int) -> U8x3:
    return np.clip(colours.round(), 0, 255).astype(np.uint8).repeat(zoom, 0).repeat(zoom, 1)


def _tree_rules(generator: Generator) -> list[tuple[TreeRule, int]]:
    """Those for dry land, each with its spacing."""
    layers = [layer for layer in generator.recipe.layers.values() if isinstance(layer, Trees)]
    return [(rule, layer.spacing) for layer in layers for rule in layer.rules if not rule.submerged]


def _soil_colours(generator: Generator, soil: str) -> F64x2:
    names = [np.atleast_1d(getattr(biome, soil))[0] for biome in generator.recipe.biomes.values()]
    return np.array([_in_biome(generator, name, biome) for biome, name in enumerate(names)])


def _in_biome(generator: Generator, block: str, biome: int) -> F64x1:
    tints = dict(zip(TINTS, generator.biomes.tints[biome] / 255, strict=True))
    return block_colour(generator.blocks, generator.blocks.parse(block), tints)


def _terrain(generator: Generator, survey: Survey, height: F64x2) -> tuple[F64x3, Legend]:
    """Lit from the north-west. Trees are a stipple as dense as the real ones."""
    top, cliff, bed = (_soil_colours(generator, soil) for soil in ("top", "cliff", "bed"))
    south, east = np.gradient(height, survey.spacing)
    steep = (np.hypot(east, south) > 1.4)[..., None]
    colours = np.where(steep, cliff[survey.biomes], top[survey.biomes])
    luck = np.random.default_rng(0)
    for rule, spacing in _tree_rules(generator):
        tree = generator.recipe.trees[rule.tree]
        share = survey.fields[rule.density] * rule.chance * np.pi * (tree.radius / spacing) ** 2
        wooded = luck.random(height.shape) < 1 - np.exp(-share)
        for biome in generator.biomes.numbers(rule.biomes):
            colours[wooded & (survey.biomes == biome)] = 0.8 * _in_biome(
                generator, tree.leaves, biome
            )
    depth = np.maximum(generator.sea_level - 1 - height, 0)[..., None]
    water = generator.biomes.tints[:, TINTS.index("water")]
    clear = 0.55 * np.exp(-depth / 7)
    sea = bed[survey.biomes] * clear + water[survey.biomes] * (1 - clear) * np.exp(-depth / 90)
    relief = np.tanh(0.7 * (east + south))[..., None]
    colours = np.where(depth > 0, sea * (1 + 0.2 * relief), colours * (1 + 0.45 * relief))
    legend = {}
    for biome in np.unique(survey.biomes).tolist():
        typical = np.median(colours[survey.biomes == biome], axis=0)
        legend[generator.biomes.names[biome]] = swatch(typical)
    return colours, legend


def _biomes(generator: Generator, survey: Survey) -> tuple[F64x3, Legend]:
    """Unless the recipe says: blues for the sea and other hues for the land, in three tones."""
    names = generator.biomes.names
    palette = np.zeros((len(names), 3))
    for wet, (first, last) in _HUES.items():
        group = [n for n, name in enumerate(names) if generator.is_under_the_sea(name) == wet]
        for rank, number in enumerate(group):
            hue = (first + (last - first) * rank / len(group)) % 1
            palette[number] = 255 * np.array(colorsys.hsv_to_rgb(hue, *_TONES[rank % 3]))
    for number, biome in enumerate(generator.recipe.biomes.values()):
        if biome.on_map:
            palette[number] = list(bytes.fromhex(biome.on_map[1:]))
    legend = {names[n]: swatch(palette[n]) for n in np.unique(survey.biomes).tolist()}
    return palette[survey.biomes], legend


def _field(values: F64x2) -> tuple[F64x3, Legend]:
    low, high = values.min(), values.max()
    if low >= -1 and high <= 1:
        low, high = -1, 1
    stops = np.linspace(low, high, len(_COLD_TO_HOT))
    colours = np.dstack([np.interp(values, stops, channel) for channel in _COLD_TO_HOT.T])
    pairs = list(zip(stops, _COLD_TO_HOT, strict=True))
    return colours, {f"{stop:.3g}": swatch(colour) for stop, colour in reversed(pairs)}


def _slice(generator: Generator, centre: Spot, size: int) -> Chart:
    """The real blocks, from west to east. Air that is under the ground is black."""
    if size > LONGEST_SLICE:
        raise UsageError(f"a slice is at most {LONGEST_SLICE:,} blocks long, not {size:,}")
    blocks, west, z, cuts = generator.blocks, centre[0] - size // 2, centre[1], []
    columns = range(west // SIDE, (west + size - 1) // SIDE + 1)
    with progress_bar("Generating", len(columns)) as bar:
        for x in columns:
            cuts.append(generator.column((x, z // SIDE)).states[::-1, z % SIDE])
            bar.update()
    states = np.hstack(cuts)[:, west % SIDE :][:, :size]
    present, counts = np.unique(states, return_counts=True)
    palette = np.zeros((present.max() + 1, 3))
    palette[present] = [block_colour(blocks, state) for state in present.tolist()]
    colours = palette[states]
    colours[(states == AIR) & (np.cumsum(blocks.tables.opaque[states], axis=0) > 2)] = _CAVE
    commonest = present[np.argsort(-counts, kind="stable")[:20]].tolist()
    legend = {"cave": swatch(_CAVE)} | {blocks[s].name: swatch(palette[s]) for s in commonest}
    zoom = max(1, min(PIXELS // size, 4))
    extent = f"x {west:,} to {west + size:,} at z {z:,}, from y 0 to {HEIGHT - 1}"
    return Chart(_enlarged(colours, zoom), zoom, extent, legend)
