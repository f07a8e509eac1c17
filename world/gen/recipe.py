"""The schema of a world recipe: the data that, with a seed, decides every block.

docs/recipes.md explains each key.
"""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, HEIGHT

MAX_POINTS = 16
MAX_BIOMES = 255
MAX_VALUE = 1e6  # of any number or field, either side of zero

T = TypeVar("T")
ShortList = Annotated[tuple[T, ...], Meta(max_length=128)]
YLevel = Annotated[int, Meta(ge=0, lt=HEIGHT)]
Number = Annotated[float, Meta(ge=-MAX_VALUE, le=MAX_VALUE)]
Coordinate = Annotated[int, Meta(ge=-BORDER, le=BORDER)]
Fraction = Annotated[float, Meta(ge=0, le=1)]
Scale = Annotated[float, Meta(ge=1, le=MAX_VALUE)]
OctaveCount = Annotated[int, Meta(ge=1, le=8)]
Length = Annotated[int, Meta(ge=1, le=48)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
FieldRef = Number | str  # a value at each x and z: a constant, or the name of a 2D noise or spline
Curve = Annotated[tuple[tuple[Number, T], ...], Meta(min_length=1, max_length=MAX_POINTS)]
Strata = str | Annotated[tuple[str, ...], Meta(min_length=1, max_length=HEIGHT)]
Ranges = Annotated[dict[str, tuple[Number, Number]], Meta(max_length=16)]


class RecipeError(GameError):
    """A mistake in a recipe, with the dotted path of the key at which it was found."""

    def __init__(self, place: str, problem: object) -> None:
        super().__init__(f"the recipe is not valid at {place}: {problem}")


@contextlib.contextmanager
def at(place: str) -> Iterator[None]:
    """Turns a GameError raised within it into a RecipeError at `place`. The innermost one wins."""
    try:
        yield
    except RecipeError:
        raise
    except GameError as error:
        raise RecipeError(place, error) from None


class _RecipeTable(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The base of every table in a recipe. It checks that curves and ranges are in order."""

    def __post_init__(self) -> None:
        for key in ("points", "squash", "size"):
            inputs = [x for x, _ in getattr(self, key, ())]
            if inputs != sorted(set(inputs)):
                raise ValueError(f"`{key}` must be in rising order")
        ranges = {key: getattr(self, key, ()) for key in ("y", "depth", "length", "trunk")}
        for key, limits in (*ranges.items(), *getattr(self, "when", {}).items()):
            if list(limits) != sorted(limits):
                raise ValueError(f"the range of `{key}` must have its lower end first")


class Warp(_RecipeTable, frozen=True):
    """Domain warping: a second noise that moves each point before a noise is sampled there."""

    by: Annotated[float, Meta(ge=0, le=10_000)]
    scale: Scale
    octaves: OctaveCount = 1


class Noise(_RecipeTable, frozen=True):
    """The settings of a 2D or 3D fractal noise."""

    scale: Annotated[tuple[Scale, ...], Meta(min_length=2, max_length=3)]
    kind: Literal["perlin", "simplex"] = "perlin"
    octaves: OctaveCount = 1
    gain: Fraction = 0.5
    ridged: bool = False
    warp: Warp | None = None


class Spline(_RecipeTable, frozen=True):
    """A field that maps another through a piecewise linear curve, then scales and offsets it."""

    input: str
    points: Curve[FieldRef]
    times: FieldRef = 1.0
    plus: FieldRef = 0.0


class Biome(_RecipeTable, frozen=True):
    """A biome: the ranges of fields in which it occurs, its surface blocks and its tints."""

    when: Ranges = {}
    top: Strata = "grass_block"
    filler: Strata = "dirt"
    bed: Strata = "sand"
    cliff: Strata = "stone"
    grass: Colour = "#88c24e"
    foliage: Colour = "#62ad38"
    water: Colour = "#3694d8"
    on_map: Colour | None = None


class Tree(_RecipeTable, frozen=True):
    """A kind of tree, boulder or coral head: its shape, blocks and size."""

    shape: Literal[
        "round", "branching", "cone", "umbrella", "giant", "weeping", "palm", "boulder", "antlers"
    ]
    wood: str
    leaves: str
    trunk: tuple[Length, Length]
    radius: Annotated[float, Meta(ge=1, le=6)]
    afloat: bool = False


class PlacementRule(_RecipeTable, frozen=True, kw_only=True):
    """The conditions that tree, decoration and spring rules share: where, and how often."""

    biomes: ShortList[str] = ()
    y: tuple[YLevel, YLevel] = (0, HEIGHT - 1)
    depth: tuple[Number, Number] = (-MAX_VALUE, 4.0)
    density: FieldRef = 1.0
    chance: Fraction = 1.0


class TreeRule(PlacementRule, frozen=True):
    """Where a kind of tree grows."""

    tree: str
    submerged: bool = False


class DecorationRule(PlacementRule, frozen=True):
    """Where a plant grows, or where a block is replaced by a coat such as moss or ice."""

    on: ShortList[str]
    coat: str = ""
    plant: str = ""
    tip: str = ""
    length: tuple[Length, Length] = (1, 1)
    hanging: bool = False
    submerged: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        if not (self.coat or self.plant):
            raise ValueError("a rule needs a `coat` or a `plant`")


class SpringRule(PlacementRule, frozen=True):
    """Where a source of water or lava is set into a rock face."""

    block: str
    fall: Length = 4


class OreRule(_RecipeTable, frozen=True):
    """The block, heights, number and size of one kind of ore blob."""

    block: str
    y: tuple[Annotated[int, Meta(ge=-HEIGHT, le=HEIGHT)], Annotated[int, Meta(ge=0, le=2 * HEIGHT)]]
    count: Annotated[int, Meta(ge=0, le=64)]
    radius: Annotated[float, Meta(ge=0.5, le=8)]


class _Layer(_RecipeTable, frozen=True, tag_field="kind"):
    """The base of every layer: one step of generation, chosen by its `kind` key."""


class BandLayer(_Layer, frozen=True, tag="band"):
    """Fills a range of heights with one block."""

    block: str
    y: tuple[YLevel, YLevel]


class TerrainLayer(_Layer, frozen=True, tag="terrain"):
    """Raises land to a height field, with 3D noise for overhangs."""

    block: str
    height: FieldRef
    noise: str = ""
    roughness: FieldRef = 0.0
    squash: Curve[Fraction] = ((0.0, 1.0),)


class VolumeLayer(_Layer, frozen=True, tag="volume"):
    """Fills wherever a 3D noise is above zero."""

    block: str
    noise: str


class SeaLayer(_Layer, frozen=True, tag="sea"):
    """Fills the air below a level with a liquid."""

    level: YLevel
    block: str = "water"


class SurfaceLayer(_Layer, frozen=True, tag="surface"):
    """Turns the top of the bare rock into each biome's surface blocks."""

    covers: str
    steep: Number = 1.5
    thickness: Annotated[int, Meta(ge=1, le=16)] = 4


class CavesLayer(_Layer, frozen=True, tag="caves"):
    """Carves caverns, or tunnels if it has `ridges`."""

    size: Curve[Number]
    noise: str = ""
    swell: Fraction = 1.0
    ridges: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    roof: FieldRef = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.ridges) == 1:
            raise ValueError("`ridges` needs two or three noises, or none")


class OresLayer(_Layer, frozen=True, tag="veins"):
    """Scatters blobs of ore through one kind of rock."""

    within: str
    rules: ShortList[OreRule]


class TreesLayer(_Layer, frozen=True, tag="trees"):
    """Plants at most one tree in each plot of a grid."""

    rules: ShortList[TreeRule]
    spacing: Annotated[int, Meta(ge=2, le=64)] = 4
    steep: Number = 1.25


class DecorationLayer(_Layer, frozen=True, tag="cover"):
    """Puts plants and coats on floors and ceilings."""

    rules: ShortList[DecorationRule]


class SpringsLayer(_Layer, frozen=True, tag="springs"):
    """Sets sources of water and lava into rock faces."""

    rules: ShortList[SpringRule]


class SubtractLayer(_Layer, frozen=True, tag="subtract"):
    """Erases wherever a 3D noise is above a threshold."""

    noise: str
    threshold: Number = 0.0
    y: tuple[YLevel, YLevel] = (0, HEIGHT - 1)


class AddLayer(SubtractLayer, frozen=True, kw_only=True, tag="add"):
    """Fills wherever a 3D noise is above a threshold."""

    block: str


class CutLayer(_Layer, frozen=True, tag="cut"):
    """Erases everything above or below a field."""

    above: FieldRef | None = None
    below: FieldRef | None = None

    def __post_init__(self) -> None:
        if (self.above is None) == (self.below is None):
            raise ValueError("a cut needs either `above` or `below`")


class SphereLayer(_Layer, frozen=True, tag="sphere"):
    """Fills a sphere, or erases it if the block is air."""

    block: str
    center: tuple[Coordinate, Coordinate, Coordinate]
    radius: Annotated[float, Meta(gt=0, le=MAX_VALUE)]


class BoxLayer(_Layer, frozen=True, tag="box"):
    """Fills a box, or erases it if the block is air."""

    block: str
    corners: tuple[
        tuple[Coordinate, Coordinate, Coordinate], tuple[Coordinate, Coordinate, Coordinate]
    ]


class StructureLayer(_Layer, frozen=True, tag="stamp"):
    """Places a model that is drawn as rows of letters."""

    at: tuple[Coordinate, YLevel, Coordinate]
    model: Annotated[tuple[str, ...], Meta(min_length=1, max_length=HEIGHT)]
    legend: dict[Annotated[str, Meta(min_length=1, max_length=1)], str]


class HeightmapLayer(_Layer, frozen=True, tag="heightmap"):
    """Fills up to the heights in a greyscale PNG."""

    block: str
    image: bytes  # a PNG. A recipe file gives its path as `file`, or this in base 64
    at: tuple[Coordinate, Coordinate]
    y: tuple[YLevel, YLevel]
    scale: Annotated[float, Meta(ge=0.25, le=1024)] = 1.0


_NaturalLayer = (
    BandLayer
    | TerrainLayer
    | VolumeLayer
    | SeaLayer
    | SurfaceLayer
    | CavesLayer
    | OresLayer
    | TreesLayer
    | DecorationLayer
    | SpringsLayer
)
CsgLayer = (
    AddLayer | SubtractLayer | CutLayer | SphereLayer | BoxLayer | StructureLayer | HeightmapLayer
)
Layer = _NaturalLayer | CsgLayer


class Landmark(_RecipeTable, frozen=True):
    """A biome or a range of fields that a new player should find near the spawn."""

    within: Annotated[int, Meta(ge=16, le=512)]
    beyond: Annotated[int, Meta(ge=0, le=512)] = 0
    biomes: ShortList[str] = ()
    when: Ranges = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.beyond > self.within:
            raise ValueError("`beyond` must not be more than `within`")


class SpawnRules(_RecipeTable, frozen=True):
    """What the search for the spawn point looks for."""

    at_origin: bool = False
    biomes: ShortList[str] = ()
    near: Annotated[tuple[Landmark, ...], Meta(max_length=8)] = ()
    cave_mouth: Annotated[int, Meta(ge=0, le=256)] = 0


class Recipe(_RecipeTable, frozen=True):
    """A whole world recipe: its layers, and the noises, splines, biomes and trees they use."""

    layers: Annotated[dict[str, Layer], Meta(min_length=1, max_length=32)]
    biomes: Annotated[dict[str, Biome], Meta(min_length=1, max_length=MAX_BIOMES)]
    noise: Annotated[dict[str, Noise], Meta(max_length=64)] = {}
    splines: Annotated[dict[str, Spline], Meta(max_length=128)] = {}
    trees: Annotated[dict[str, Tree], Meta(max_length=64)] = {}
    spawn: SpawnRules = SpawnRules()
