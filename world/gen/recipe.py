"""A recipe: the data that, with a seed, decides every block. docs/recipes.md explains each key."""

import contextlib
from collections.abc import Iterator
from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import BORDER, HEIGHT

MOST_POINTS = 16
MOST_BIOMES = 255
LARGEST = 1e6  # of any number or field

Item = TypeVar("Item")
Several = Annotated[tuple[Item, ...], Meta(max_length=128)]
Level = Annotated[int, Meta(ge=0, lt=HEIGHT)]
Number = Annotated[float, Meta(ge=-LARGEST, le=LARGEST)]
Place = Annotated[int, Meta(ge=-BORDER, le=BORDER)]
Share = Annotated[float, Meta(ge=0, le=1)]
Scale = Annotated[float, Meta(ge=1, le=LARGEST)]
OctaveCount = Annotated[int, Meta(ge=1, le=8)]
Length = Annotated[int, Meta(ge=1, le=48)]
Colour = Annotated[str, Meta(pattern=r"^#[0-9a-fA-F]{6}\Z")]
FieldRef = Number | str  # a constant, or the name of a flat noise or a spline
Curve = Annotated[tuple[tuple[Number, Item], ...], Meta(min_length=1, max_length=MOST_POINTS)]
Strata = str | Annotated[tuple[str, ...], Meta(min_length=1, max_length=HEIGHT)]
Ranges = Annotated[dict[str, tuple[Number, Number]], Meta(max_length=16)]


class RecipeError(GameError):
    def __init__(self, place: str, problem: object) -> None:
        super().__init__(f"the recipe is not valid at {place}: {problem}")


@contextlib.contextmanager
def at(place: str) -> Iterator[None]:
    """Says where in the recipe a mistake is, unless a narrower place has been named."""
    try:
        yield
    except RecipeError:
        raise
    except GameError as error:
        raise RecipeError(place, error) from None


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        for key in ("points", "squash", "size"):
            places = [place for place, _ in getattr(self, key, ())]
            if places != sorted(set(places)):
                raise ValueError(f"`{key}` must be in rising order")
        ranges = {key: getattr(self, key, ()) for key in ("y", "depth", "length", "trunk")}
        for key, limits in (*ranges.items(), *getattr(self, "when", {}).items()):
            if list(limits) != sorted(limits):
                raise ValueError(f"the range of `{key}` must have its lower end first")


class Warp(_Entry, frozen=True):
    by: Annotated[float, Meta(ge=0, le=10_000)]
    scale: Scale
    octaves: OctaveCount = 1


class Noise(_Entry, frozen=True):
    scale: Annotated[tuple[Scale, ...], Meta(min_length=2, max_length=3)]
    kind: Literal["perlin", "simplex"] = "perlin"
    octaves: OctaveCount = 1
    gain: Share = 0.5
    ridged: bool = False
    warp: Warp | None = None


class Spline(_Entry, frozen=True):
    input: str
    points: Curve[FieldRef]
    times: FieldRef = 1.0
    plus: FieldRef = 0.0


class Biome(_Entry, frozen=True):
    when: Ranges = {}
    top: Strata = "grass_block"
    filler: Strata = "dirt"
    bed: Strata = "sand"
    cliff: Strata = "stone"
    grass: Colour = "#88c24e"
    foliage: Colour = "#62ad38"
    water: Colour = "#3694d8"
    on_map: Colour | None = None


class Tree(_Entry, frozen=True):
    shape: Literal[
        "round", "branching", "cone", "umbrella", "giant", "weeping", "palm", "boulder", "antlers"
    ]
    wood: str
    leaves: str
    trunk: tuple[Length, Length]
    radius: Annotated[float, Meta(ge=1, le=6)]
    afloat: bool = False


class Rule(_Entry, frozen=True, kw_only=True):
    """Where something happens, and how often."""

    biomes: Several[str] = ()
    y: tuple[Level, Level] = (0, HEIGHT - 1)
    depth: tuple[Number, Number] = (-LARGEST, 4.0)
    density: FieldRef = 1.0
    chance: Share = 1.0


class TreeRule(Rule, frozen=True):
    tree: str
    submerged: bool = False


class CoverRule(Rule, frozen=True):
    on: Several[str]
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


class SpringRule(Rule, frozen=True):
    block: str
    fall: Length = 4


class Vein(_Entry, frozen=True):
    block: str
    y: tuple[Annotated[int, Meta(ge=-HEIGHT, le=HEIGHT)], Annotated[int, Meta(ge=0, le=2 * HEIGHT)]]
    count: Annotated[int, Meta(ge=0, le=64)]
    radius: Annotated[float, Meta(ge=0.5, le=8)]


class _Layer(_Entry, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Band(_Layer, frozen=True):
    block: str
    y: tuple[Level, Level]


class Terrain(_Layer, frozen=True):
    block: str
    height: FieldRef
    noise: str = ""
    roughness: FieldRef = 0.0
    squash: Curve[Share] = ((0.0, 1.0),)


class Volume(_Layer, frozen=True):
    block: str
    noise: str


class Sea(_Layer, frozen=True):
    level: Level
    block: str = "water"


class Surface(_Layer, frozen=True):
    covers: str
    steep: Number = 1.5
    thickness: Annotated[int, Meta(ge=1, le=16)] = 4


class Caves(_Layer, frozen=True):
    size: Curve[Number]
    noise: str = ""
    swell: Share = 1.0
    ridges: Annotated[tuple[str, ...], Meta(max_length=3)] = ()
    roof: FieldRef = 0.0

    def __post_init__(self) -> None:
        super().__post_init__()
        if len(self.ridges) == 1:
            raise ValueError("`ridges` needs two or three noises, or none")


class Veins(_Layer, frozen=True):
    within: str
    rules: Several[Vein]


class TreesLayer(_Layer, frozen=True, tag="trees"):
    rules: Several[TreeRule]
    spacing: Annotated[int, Meta(ge=2, le=64)] = 4
    steep: Number = 1.25


class Cover(_Layer, frozen=True):
    rules: Several[CoverRule]


class Springs(_Layer, frozen=True):
    rules: Several[SpringRule]


class Subtract(_Layer, frozen=True):
    noise: str
    threshold: Number = 0.0
    y: tuple[Level, Level] = (0, HEIGHT - 1)


class Add(Subtract, frozen=True, kw_only=True):
    block: str


class Cut(_Layer, frozen=True):
    above: FieldRef | None = None
    below: FieldRef | None = None

    def __post_init__(self) -> None:
        if (self.above is None) == (self.below is None):
            raise ValueError("a cut needs either `above` or `below`")


class Sphere(_Layer, frozen=True):
    block: str
    center: tuple[Place, Place, Place]
    radius: Annotated[float, Meta(gt=0, le=LARGEST)]


class Box(_Layer, frozen=True):
    block: str
    corners: tuple[tuple[Place, Place, Place], tuple[Place, Place, Place]]


class Stamp(_Layer, frozen=True):
    at: tuple[Place, Level, Place]
    model: Annotated[tuple[str, ...], Meta(min_length=1, max_length=HEIGHT)]
    legend: dict[Annotated[str, Meta(min_length=1, max_length=1)], str]


class Heightmap(_Layer, frozen=True):
    block: str
    image: bytes  # a PNG. A recipe file gives its path as `file`, or this in base 64
    at: tuple[Place, Place]
    y: tuple[Level, Level]
    scale: Annotated[float, Meta(ge=0.25, le=1024)] = 1.0


_Land = Band | Terrain | Volume | Sea | Surface | Caves | Veins | TreesLayer | Cover | Springs
Painted = Add | Subtract | Cut | Sphere | Box | Stamp | Heightmap
Layer = _Land | Painted


class Sight(_Entry, frozen=True):
    """Something that a new player should find nearby."""

    within: Annotated[int, Meta(ge=16, le=512)]
    beyond: Annotated[int, Meta(ge=0, le=512)] = 0
    biomes: Several[str] = ()
    when: Ranges = {}

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.beyond > self.within:
            raise ValueError("`beyond` must not be more than `within`")


class Spawn(_Entry, frozen=True):
    at_origin: bool = False
    biomes: Several[str] = ()
    near: Annotated[tuple[Sight, ...], Meta(max_length=8)] = ()
    cave_mouth: Annotated[int, Meta(ge=0, le=256)] = 0


class Recipe(_Entry, frozen=True):
    layers: Annotated[dict[str, Layer], Meta(min_length=1, max_length=32)]
    biomes: Annotated[dict[str, Biome], Meta(min_length=1, max_length=MOST_BIOMES)]
    noise: Annotated[dict[str, Noise], Meta(max_length=64)] = {}
    splines: Annotated[dict[str, Spline], Meta(max_length=128)] = {}
    trees: Annotated[dict[str, Tree], Meta(max_length=64)] = {}
    spawn: Spawn = Spawn()
