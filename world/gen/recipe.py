"""The schema of a world recipe: the data that, with a seed, decides every block.

docs/recipes.md explains each key.
"""

from typing import Annotated, Literal

from msgspec import Meta

from voxelsea.world.base.space import HEIGHT
from voxelsea.world.gen.recipe_structures import StructureLayer, WaterfallsLayer
from voxelsea.world.gen.recipe_types import (
    MAX_BIOMES,
    MAX_VALUE,
    BaseLayer,
    Colour,
    Coordinate,
    Curve,
    FieldRef,
    Fraction,
    Length,
    Letter,
    Model,
    Number,
    OctaveCount,
    Ranges,
    RecipeTable,
    Scale,
    ShortList,
    Strata,
    YLevel,
)


class Warp(RecipeTable, frozen=True):
    """Domain warping: a second noise that moves each point before a noise is sampled there."""

    by: Annotated[float, Meta(ge=0, le=10_000)]
    scale: Scale
    octaves: OctaveCount = 1


class Noise(RecipeTable, frozen=True):
    """The settings of a 2D or 3D fractal noise."""

    scale: Annotated[tuple[Scale, ...], Meta(min_length=2, max_length=3)]
    kind: Literal["perlin", "simplex"] = "perlin"
    octaves: OctaveCount = 1
    gain: Fraction = 0.5
    ridged: bool = False
    warp: Warp | None = None


class Spline(RecipeTable, frozen=True):
    """A field that maps another through a piecewise linear curve, then scales and offsets it."""

    input: str
    points: Curve[FieldRef]
    times: FieldRef = 1.0
    plus: FieldRef = 0.0


class Biome(RecipeTable, frozen=True):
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


class Tree(RecipeTable, frozen=True):
    """A kind of tree, boulder or coral head: its shape, blocks and size."""

    shape: Literal[
        "round", "branching", "cone", "umbrella", "giant", "weeping", "palm", "boulder", "antlers"
    ]
    wood: str
    leaves: str
    trunk: tuple[Length, Length]
    radius: Annotated[float, Meta(ge=1, le=6)]
    afloat: bool = False


class PlacementRule(RecipeTable, frozen=True, kw_only=True):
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


class OreRule(RecipeTable, frozen=True):
    """The block, heights, number and size of one kind of ore blob."""

    block: str
    y: tuple[Annotated[int, Meta(ge=-HEIGHT, le=HEIGHT)], Annotated[int, Meta(ge=0, le=2 * HEIGHT)]]
    count: Annotated[int, Meta(ge=0, le=64)]
    radius: Annotated[float, Meta(ge=0.5, le=8)]


class LiningRule(RecipeTable, frozen=True):
    """The rock that lines the caves of one region."""

    block: Strata
    density: FieldRef = 1.0
    y: tuple[YLevel, YLevel] = (0, HEIGHT - 1)


class BandLayer(BaseLayer, frozen=True, tag="band"):
    """Fills a range of heights with one block."""

    block: str
    y: tuple[YLevel, YLevel]


class TerrainLayer(BaseLayer, frozen=True, tag="terrain"):
    """Raises land to a height field, with 3D noise for overhangs."""

    block: str
    height: FieldRef
    noise: str = ""
    roughness: FieldRef = 0.0
    squash: Curve[Fraction] = ((0.0, 1.0),)


class VolumeLayer(BaseLayer, frozen=True, tag="volume"):
    """Fills wherever a 3D noise is above zero."""

    block: str
    noise: str


class SeaLayer(BaseLayer, frozen=True, tag="sea"):
    """Fills the air below a level with a liquid."""

    level: YLevel
    block: str = "water"


class SurfaceLayer(BaseLayer, frozen=True, tag="surface"):
    """Turns the top of the bare rock into each biome's surface blocks."""

    covers: str
    steep: Number = 1.5
    thickness: Annotated[int, Meta(ge=1, le=16)] = 4


class CavesLayer(BaseLayer, frozen=True, tag="caves"):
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


class FloodedCavesLayer(BaseLayer, frozen=True, tag="flooded_caves"):
    """Fills the ground between two fields with water, and walls it off from any dry cave."""

    floor: FieldRef
    ceiling: FieldRef
    wall: str = "stone"


class LiningLayer(BaseLayer, frozen=True, tag="lining"):
    """Changes the rock around the caves, by region."""

    within: ShortList[str]
    rules: ShortList[LiningRule]
    roof: Annotated[int, Meta(ge=0, lt=HEIGHT)] = 8


class OresLayer(BaseLayer, frozen=True, tag="veins"):
    """Scatters blobs of ore through one kind of rock."""

    within: str
    rules: ShortList[OreRule]


class TreesLayer(BaseLayer, frozen=True, tag="trees"):
    """Plants at most one tree in each plot of a grid."""

    rules: ShortList[TreeRule]
    spacing: Annotated[int, Meta(ge=2, le=64)] = 4
    steep: Number = 1.25


class DecorationLayer(BaseLayer, frozen=True, tag="cover"):
    """Puts plants and coats on floors and ceilings."""

    rules: ShortList[DecorationRule]


class SpringsLayer(BaseLayer, frozen=True, tag="springs"):
    """Sets sources of water and lava into rock faces."""

    rules: ShortList[SpringRule]


class SubtractLayer(BaseLayer, frozen=True, tag="subtract"):
    """Erases wherever a 3D noise is above a threshold."""

    noise: str
    threshold: Number = 0.0
    y: tuple[YLevel, YLevel] = (0, HEIGHT - 1)


class AddLayer(SubtractLayer, frozen=True, kw_only=True, tag="add"):
    """Fills wherever a 3D noise is above a threshold."""

    block: str


class CutLayer(BaseLayer, frozen=True, tag="cut"):
    """Erases everything above or below a field."""

    above: FieldRef | None = None
    below: FieldRef | None = None

    def __post_init__(self) -> None:
        if (self.above is None) == (self.below is None):
            raise ValueError("a cut needs either `above` or `below`")


class SphereLayer(BaseLayer, frozen=True, tag="sphere"):
    """Fills a sphere, or erases it if the block is air."""

    block: str
    center: tuple[Coordinate, Coordinate, Coordinate]
    radius: Annotated[float, Meta(gt=0, le=MAX_VALUE)]


class BoxLayer(BaseLayer, frozen=True, tag="box"):
    """Fills a box, or erases it if the block is air."""

    block: str
    corners: tuple[
        tuple[Coordinate, Coordinate, Coordinate], tuple[Coordinate, Coordinate, Coordinate]
    ]


class StampLayer(BaseLayer, frozen=True, tag="stamp"):
    """Places a model that is drawn as rows of letters."""

    at: tuple[Coordinate, YLevel, Coordinate]
    model: Model
    legend: dict[Letter, str]


class HeightmapLayer(BaseLayer, frozen=True, tag="heightmap"):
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
    | FloodedCavesLayer
    | LiningLayer
    | OresLayer
    | TreesLayer
    | DecorationLayer
    | SpringsLayer
)
CsgLayer = (
    AddLayer | SubtractLayer | CutLayer | SphereLayer | BoxLayer | StampLayer | HeightmapLayer
)
PlannedLayer = StructureLayer | WaterfallsLayer
Layer = _NaturalLayer | CsgLayer | PlannedLayer


class Landmark(RecipeTable, frozen=True):
    """A biome or a range of fields that a new player should find near the spawn."""

    within: Annotated[int, Meta(ge=16, le=512)]
    beyond: Annotated[int, Meta(ge=0, le=512)] = 0
    biomes: ShortList[str] = ()
    when: Ranges = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.beyond > self.within:
            raise ValueError("`beyond` must not be more than `within`")


class Place(RecipeTable, frozen=True):
    """A kind of natural place, such as a crystal cave, that is known by one of its blocks."""

    block: str
    density: FieldRef = 1.0


class SpawnRules(RecipeTable, frozen=True):
    """What the search for the spawn point looks for."""

    at_origin: bool = False
    biomes: ShortList[str] = ()
    near: Annotated[tuple[Landmark, ...], Meta(max_length=8)] = ()
    cave_mouth: Annotated[int, Meta(ge=0, le=256)] = 0


class Recipe(RecipeTable, frozen=True):
    """A whole world recipe: its layers, and the noises, splines, biomes and trees they use."""

    layers: Annotated[dict[str, Layer], Meta(min_length=1, max_length=64)]
    biomes: Annotated[dict[str, Biome], Meta(min_length=1, max_length=MAX_BIOMES)]
    noise: Annotated[dict[str, Noise], Meta(max_length=64)] = {}
    splines: Annotated[dict[str, Spline], Meta(max_length=192)] = {}
    trees: Annotated[dict[str, Tree], Meta(max_length=64)] = {}
    places: Annotated[dict[str, Place], Meta(max_length=64)] = {}
    spawn: SpawnRules = SpawnRules()
