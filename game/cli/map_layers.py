"""The layers of `voxelsea map`."""

import colorsys
import math

import numpy as np

from voxelsea.game.client.maps.chart import Legend, MapImage, block_colour, swatch
from voxelsea.game.client.maps.terrain import terrain_colours, terrain_fields
from voxelsea.game.client.progress_bars import progress_bar
from voxelsea.world.base.arrays import F64x2, F64x3, U8x3
from voxelsea.world.base.errors import UsageError, unknown
from voxelsea.world.base.space import HEIGHT, SIDE
from voxelsea.world.content.block_types import AIR
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.noise.fields import FieldCompiler
from voxelsea.world.gen.search.survey import Spot, Survey, Surveyor

PIXELS = 1024
LONGEST_SLICE = 4096
_CAVE = np.array((14, 12, 18))
_SEA_HUES = (0.68, 0.46)
_LAND_HUES = (0.76, 1.46)  # past 1, a hue wraps around
_TONES = ((0.3, 0.95), (0.8, 0.55), (0.75, 0.9))  # saturation and value
_COLD_TO_HOT = np.array(
    [(32, 58, 150), (98, 168, 220), (240, 240, 226), (238, 158, 66), (158, 30, 38)]
)


def draw_layer(generator: Generator, layer: str, centre: Spot, size: int) -> MapImage:
    """Draws "terrain", "biomes", "slice" or any of the recipe's fields, such as "erosion"."""
    if layer == "slice":
        return _draw_slice(generator, centre, size)
    fields = {name.lower(): name for name in FieldCompiler(generator.recipe, generator.seed).names}
    if layer not in ("terrain", "biomes", *fields):
        raise UsageError(unknown("layer", layer, ("terrain", "biomes", "slice", *fields)))
    wanted = terrain_fields(generator)
    if layer in fields:
        wanted.append(fields[layer])
    spacing = math.ceil(size / PIXELS)
    surveyor = Surveyor(generator.recipe, generator.seed)
    survey = surveyor.survey(centre, spacing, size // spacing, wanted)
    if layer == "terrain":
        colours, legend = _terrain_layer(generator, survey)
    elif layer == "biomes":
        colours, legend = _biome_layer(generator, survey)
    else:
        colours, legend = _field_layer(survey.fields[fields[layer]])
    zoom = PIXELS // len(colours)
    east, south = survey.spot(*survey.biomes.shape)
    extent = f"x {survey.west:,} to {east:,}, z {survey.north:,} to {south:,}; north is up"
    return MapImage(_zoomed(colours, zoom), zoom / spacing, extent, legend)


def _zoomed(colours: F64x3, zoom: int) -> U8x3:
    return np.clip(colours.round(), 0, 255).astype(np.uint8).repeat(zoom, 0).repeat(zoom, 1)


def _terrain_layer(generator: Generator, survey: Survey) -> tuple[F64x3, Legend]:
    """Colours the land as it looks. The legend has each biome's median colour."""
    colours = terrain_colours(generator, survey)
    legend = {}
    for biome in np.unique(survey.biomes).tolist():
        typical = np.median(colours[survey.biomes == biome], axis=0)
        legend[generator.biomes.names[biome]] = swatch(typical)
    return colours, legend


def _biome_layer(generator: Generator, survey: Survey) -> tuple[F64x3, Legend]:
    """Colours each biome as its recipe says, or else in blues for sea and other hues for land."""
    names = generator.biomes.names
    palette = np.zeros((len(names), 3))
    for is_sea, (first, last) in ((True, _SEA_HUES), (False, _LAND_HUES)):
        group = [n for n, name in enumerate(names) if generator.is_under_the_sea(name) == is_sea]
        for rank, number in enumerate(group):
            hue = (first + (last - first) * rank / len(group)) % 1
            palette[number] = 255 * np.array(colorsys.hsv_to_rgb(hue, *_TONES[rank % 3]))
    for number, biome in enumerate(generator.recipe.biomes.values()):
        if biome.on_map:
            palette[number] = list(bytes.fromhex(biome.on_map[1:]))
    legend = {names[n]: swatch(palette[n]) for n in np.unique(survey.biomes).tolist()}
    return palette[survey.biomes], legend


def _field_layer(values: F64x2) -> tuple[F64x3, Legend]:
    """Colours a field as a heat map."""
    low = values.min()
    high = values.max()
    if low >= -1 and high <= 1:
        low, high = -1, 1
    stops = np.linspace(low, high, len(_COLD_TO_HOT))
    colours = np.dstack([np.interp(values, stops, channel) for channel in _COLD_TO_HOT.T])
    pairs = list(zip(stops, _COLD_TO_HOT, strict=True))
    return colours, {f"{stop:.3g}": swatch(colour) for stop, colour in reversed(pairs)}


def _draw_slice(generator: Generator, centre: Spot, size: int) -> MapImage:
    """Draws a cross-section of the real blocks, from west to east. Underground air is black."""
    if size > LONGEST_SLICE:
        raise UsageError(f"a slice is at most {LONGEST_SLICE:,} blocks long, not {size:,}")
    blocks = generator.blocks
    west = centre[0] - size // 2
    z = centre[1]
    slices = []
    columns = range(west // SIDE, (west + size - 1) // SIDE + 1)
    with progress_bar("Generating", len(columns)) as bar:
        for x in columns:
            column = generator.column((x, z // SIDE))
            slices.append(column.states[::-1, z % SIDE])  # the top row first
            bar.update()
    start = west % SIDE
    states = np.hstack(slices)[:, start : start + size]
    present, counts = np.unique(states, return_counts=True)
    palette = np.zeros((present.max() + 1, 3))
    palette[present] = [block_colour(blocks, state) for state in present.tolist()]
    colours = palette[states]
    opaque_above = np.cumsum(blocks.tables.opaque[states], axis=0)
    colours[(states == AIR) & (opaque_above > 2)] = _CAVE
    commonest = present[np.argsort(-counts, kind="stable")[:20]].tolist()
    legend = {"cave": swatch(_CAVE)}
    for state in commonest:
        legend[blocks[state].name] = swatch(palette[state])
    zoom = max(1, min(PIXELS // size, 4))
    extent = f"x {west:,} to {west + size:,} at z {z:,}, from y 0 to {HEIGHT - 1}"
    return MapImage(_zoomed(colours, zoom), zoom, extent, legend)
