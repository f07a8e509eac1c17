"""The layers of `voxelsea map`."""

import colorsys

import numpy as np

from voxelsea.game.client.maps.chart import Chart, Legend, block_colour, swatch
from voxelsea.game.client.maps.terrain import terrain_colours, terrain_fields
from voxelsea.game.client.progress_bars import progress_bar
from voxelsea.world.base.arrays import F64x2, F64x3, U8x3
from voxelsea.world.base.errors import UsageError, unknown
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.blocks import AIR
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.noise.fields import FieldCompiler
from voxelsea.world.gen.search.survey import Spot, Survey, Surveyor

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
    fields = {name.lower(): name for name in FieldCompiler(generator.recipe, generator.seed).names}
    if layer not in ("terrain", "biomes", *fields):
        raise UsageError(unknown("layer", layer, ("terrain", "biomes", "slice", *fields)))
    spacing, wanted = -(-size // PIXELS), terrain_fields(generator)
    wanted += [fields[layer]] if layer in fields else []
    surveyor = Surveyor(generator.recipe, generator.seed)
    survey = surveyor.survey(centre, spacing, size // spacing, wanted)
    if layer == "terrain":
        colours, legend = _terrain(generator, survey)
    elif layer == "biomes":
        colours, legend = _biomes(generator, survey)
    else:
        colours, legend = _field(survey.fields[fields[layer]])
    zoom, (east, south) = PIXELS // len(colours), survey.spot(*survey.biomes.shape)
    extent = f"x {survey.west:,} to {east:,}, z {survey.north:,} to {south:,}; north is up"
    return Chart(_enlarged(colours, zoom), zoom / spacing, extent, legend)


def _enlarged(colours: F64x3, zoom: int) -> U8x3:
    return np.clip(colours.round(), 0, 255).astype(np.uint8).repeat(zoom, 0).repeat(zoom, 1)


def _terrain(generator: Generator, survey: Survey) -> tuple[F64x3, Legend]:
    colours = terrain_colours(generator, survey)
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
