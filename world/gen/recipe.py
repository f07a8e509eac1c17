"""A recipe: the TOML that, with a seed, decides every block of a world."""

from pathlib import Path
from typing import Annotated

import msgspec
from msgspec import Meta

from world.blocks import DATA
from world.errors import GameError, UsageError, unknown
from world.space import HEIGHT

MOST_BYTES = 1 << 20
_PRESETS = DATA / "presets"

Level = Annotated[int, Meta(ge=0, lt=HEIGHT)]
Number = Annotated[float, Meta(ge=-1e6, le=1e6)]
Scale = Annotated[float, Meta(ge=1, le=1e6)]
Colour = Annotated[str, Meta(pattern="^#[0-9a-fA-F]{6}$")]


class _Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Noise(_Entry, frozen=True):
    """Two scales make a flat field of OpenSimplex; three make a volume of Perlin noise."""

    scale: Annotated[tuple[Scale, ...], Meta(min_length=2, max_length=3)]
    octaves: Annotated[int, Meta(ge=1, le=8)] = 1
    gain: Annotated[float, Meta(gt=0, le=1)] = 0.5
    ridged: bool = False


class Spline(_Entry, frozen=True):
    """A field made from earlier ones. A point's value is a number or another field."""

    input: str
    points: Annotated[list[tuple[Number, Number | str]], Meta(min_length=1, max_length=64)]
    plus: str = ""

    def __post_init__(self) -> None:
        places = [place for place, _ in self.points]
        if places != sorted(set(places)):
            raise ValueError("points must be in rising order")


class Biome(_Entry, frozen=True):
    when: dict[str, tuple[Number, Number]] = {}
    top: str = "grass_block"
    filler: str = "dirt"
    bed: str = "sand"
    cliff: str = "stone"
    grass: Colour = "#7fbf4f"
    foliage: Colour = "#5fa83a"
    water: Colour = "#3a7fd0"


class _Layer(_Entry, frozen=True, tag_field="kind", tag=str.lower):
    pass


class Band(_Layer, frozen=True):
    block: str
    y: tuple[Level, Level]


class Terrain(_Layer, frozen=True):
    """Solid where `height - y + roughness * noise` is above zero."""

    block: str
    height: str
    roughness: str
    noise: str


class Sea(_Layer, frozen=True):
    level: Level
    block: str = "water"


class Surface(_Layer, frozen=True):
    """Covers a block with each biome's soil, or with its cliff where `height` is steep."""

    covers: str
    height: str
    steep: Number
    depth: Annotated[int, Meta(ge=1, le=16)] = 4


Layer = Band | Terrain | Sea | Surface


class Recipe(_Entry, frozen=True):
    layers: Annotated[list[Layer], Meta(min_length=1, max_length=64)]
    biomes: Annotated[dict[str, Biome], Meta(min_length=1, max_length=255)]
    noise: Annotated[dict[str, Noise], Meta(max_length=64)] = {}
    splines: Annotated[dict[str, Spline], Meta(max_length=128)] = {}


def parse_recipe(text: str) -> Recipe:
    try:
        return msgspec.toml.decode(text, type=Recipe)
    except (msgspec.DecodeError, RecursionError) as error:
        raise GameError(f"the recipe is not valid: {error}") from None


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


def read_preset(name: str) -> str:
    if name.lower() not in preset_names():
        raise UsageError(unknown("preset", name, preset_names()))
    return read_recipe(_PRESETS / f"{name.lower()}.toml")


def read_recipe(path: Path) -> str:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_BYTES + 1)
    except UnicodeDecodeError:
        raise GameError(f"{path} is not UTF-8 text") from None
    if len(text) > MOST_BYTES:
        raise GameError(f"{path} is too long for a recipe; the limit is 1 MiB")
    return text
