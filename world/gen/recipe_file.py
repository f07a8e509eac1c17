"""Reads recipes from TOML, and packs them as JSON for a world to keep."""

import datetime
import functools
import re
import tomllib
import typing
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec

from voxelsea.world.base.errors import GameError, UsageError, unknown
from voxelsea.world.base.letter_case import find_file
from voxelsea.world.base.toml_text import parse_toml
from voxelsea.world.content.additions import DATA
from voxelsea.world.gen.recipe import (
    Biome,
    DecorationLayer,
    Layer,
    Noise,
    Place,
    Recipe,
    Spline,
    Tree,
)
from voxelsea.world.gen.recipe_merging import Table, merged, merged_with_base
from voxelsea.world.gen.recipe_spelling import lower_keys, match_names
from voxelsea.world.gen.recipe_types import RecipeError, at

MAX_BYTES = 1 << 20
_MAX_IMAGE_BYTES = 1 << 19  # so that a recipe can hold one in base 64
_PRESETS = DATA / "presets"
_STRUCTURES = DATA / "structures"
_TABLES = {
    "noise": Noise,
    "splines": Spline,
    "biomes": Biome,
    "trees": Tree,
    "places": Place,
    "layers": Layer,
}
_LAYERS = {layer.__struct_config__.tag: layer for layer in typing.get_args(Layer)}

# Reads a schematic as the keys of a structure. It is passed in, because that needs the blocks.
SchematicReader = Callable[[Path, Table], Table]


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


@functools.cache
def preset_summary(name: str) -> str:
    """The first sentence of the comment at the top of a preset's file."""
    return _preset_path(name).read_text(encoding="utf-8").removeprefix("# ").partition(".")[0]


@functools.cache
def preset_biomes() -> frozenset[str]:
    """The names of the biomes of all the presets."""
    texts = [_preset_path(name).read_text(encoding="utf-8") for name in preset_names()]
    return frozenset(biome for text in texts for biome in tomllib.loads(text).get("biomes", ()))


def read_preset(name: str) -> Recipe:
    return read_recipe(_preset_path(name))


def read_recipe(path: Path, read_schematic: SchematicReader | None = None) -> Recipe:
    """Reads and validates a recipe file, merged with the preset that it names as its `base`."""
    table = match_names(_read_with_base(path, read_schematic))
    table["layers"] = _in_order(_convert(table.get("layers", {}), dict, "layers"))
    # One entry at a time first, because msgspec leaves names out of the place that it reports.
    for title, kind in _TABLES.items():
        for name, entry in _convert(table.get(title, {}), dict, title).items():
            _convert(entry, kind, f"{title}.{name}")
    if table["layers"] and "biomes" not in table:
        raise RecipeError("the top", 'it needs `biomes`, or a preset, as in `base = "default"`')
    recipe: Recipe = _convert(table, Recipe, "")
    return recipe


def is_made_from(saved: Recipe, read: Recipe, path: Path) -> bool:
    """Whether a world's recipe is what was `read` from a file, but for changes to its `base`.

    Between releases a preset may gain entries, and its decoration may change.
    """
    written = lower_keys(_parse(path))
    for title in _TABLES:
        before, now = getattr(saved, title), getattr(read, title)
        inherited = now.keys() - {*written.get(title, ())}
        inherited = inherited if "base" in written else set()
        if list(before) != [name for name in now if name in before or name not in inherited]:
            return False
        for name, entry in before.items():
            may_differ = name in inherited and isinstance(entry, DecorationLayer)
            if entry != now[name] and not may_differ:
                return False
    return saved.spawn == read.spawn


def pack_recipe(recipe: Recipe) -> str:
    """Encodes a recipe as JSON with every default written out, so new defaults cannot change it."""
    return msgspec.json.encode(recipe).decode()


def unpack_recipe(text: str) -> Recipe:
    """Decodes the text that `pack_recipe` made."""
    try:
        return msgspec.json.decode(text, type=Recipe)
    except msgspec.DecodeError as error:
        raise GameError(f"the world's recipe is damaged: {error}") from None


def save_recipe(recipe: Recipe, folder: Path) -> Path:
    """Writes a recipe to a new TOML file in a folder, named by the time. Returns its path."""
    folder.mkdir(parents=True, exist_ok=True)
    path = folder / f"{datetime.datetime.now():%Y-%m-%d_%H.%M.%S.%f}.toml"
    path.write_bytes(msgspec.toml.encode(_without_nulls(msgspec.to_builtins(recipe))))
    return path


def _without_nulls(value: Any) -> Any:
    """Drops the keys whose value is None, because TOML has no null."""
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return value


def _preset_path(name: str) -> Path:
    if name.lower() not in preset_names():
        raise UsageError(unknown("preset", name, preset_names()))
    return _PRESETS / f"{name.lower()}.toml"


def _read_with_base(path: Path, read_schematic: SchematicReader | None) -> Table:
    table = _read_own(path, read_schematic)
    if "base" not in table:
        return table
    with at("base"):
        base = _read_with_base(_preset_path(_convert(table.pop("base"), str, "base")), None)
    return merged_with_base(base, table)


def _read_own(path: Path, read_schematic: SchematicReader | None) -> Table:
    """Parses one recipe file, and takes in the files that its layers name."""
    table = lower_keys(_parse(path))
    layers = _convert(table.get("layers", {}), dict, "layers")
    for name, layer in layers.items():
        if isinstance(layer, dict) and "file" in layer:
            with at(f"layers.{name}.file"):
                layers[name] = _with_file(layer, path.parent, read_schematic)
    for name, layer in layers.items():
        if isinstance(layer, dict) and "base" in layer:
            place = f"layers.{name}.base"
            base = _convert(layer.pop("base"), str, place)
            with at(place):
                layers[name] = merged(_read_keys(_structure_path(base)), layer)
    return table | {"layers": layers} if layers else table


def _structure_path(name: str) -> Path:
    names = sorted(path.stem for path in _STRUCTURES.glob("*.toml"))
    if name.lower() not in names:
        raise unknown("structure", name, names)
    return _STRUCTURES / f"{name.lower()}.toml"


def _read_keys(path: Path) -> Table:
    """Parses a file that holds the keys of one layer."""
    keys: Table = lower_keys({"layer": _parse(path)})["layer"]
    return keys


def _parse(path: Path) -> Table:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
        if len(text) > MAX_BYTES:
            raise GameError(f"{path} is too long for a recipe; the limit is 1 MiB")
        return parse_toml(text)
    except UnicodeDecodeError:
        raise GameError(f"{path} is not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise GameError(f"the recipe is not valid TOML: {error}") from None


def _with_file(layer: Table, folder: Path, read_schematic: SchematicReader | None) -> Table:
    """A layer with what its `file` holds: a height map, a structure's keys, or its one variant."""
    own = {key: value for key, value in layer.items() if key != "file"}
    kind = layer.get("kind", "structure")  # with none, it changes a layer of the base
    if kind not in ("heightmap", "structure") or not isinstance(layer["file"], str):
        return layer  # for the schema to report
    path = folder / layer["file"]
    try:
        path = path if path.exists() else find_file(path)
        if kind == "heightmap":
            return own | {"image": _read_image(path)}
        if path.suffix.lower() == ".toml":
            return merged(_read_keys(path), own)
    except (OSError, ValueError) as error:
        raise GameError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if read_schematic is None:
        raise GameError("a schematic cannot be used here")
    return read_schematic(path, own)


def _in_order(layers: Table) -> Table:
    """Moves each layer that has the key `before`."""
    order = list(layers)
    for name, layer in layers.items():
        if isinstance(layer, dict) and "before" in layer:
            place = f"layers.{name}.before"
            other = _convert(layer.pop("before"), str, place)
            order.remove(name)
            if other not in order:
                raise RecipeError(place, unknown("layer", other, order))
            order.insert(order.index(other), name)
    return {name: layers[name] for name in order}


def _read_image(path: Path) -> bytes:
    with path.open("rb") as file:
        image = file.read(_MAX_IMAGE_BYTES + 1)
    if len(image) > _MAX_IMAGE_BYTES:
        raise GameError(f"{path} is too large for a height map; the limit is 512 KiB")
    return image


def _convert(value: Any, kind: Any, place: str) -> Any:
    """Validates a value as a type, and rewords msgspec's complaint for the recipe's author."""
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        problem: object
        problem, _, inner = str(error).partition(" - at `$")
        if unknown_key := re.fullmatch("Object contains unknown field `(.*)`", problem, re.DOTALL):
            problem = unknown("key", unknown_key[1], _keys_at(value, kind, inner))
        elif inner == ".kind`" and kind is Layer:
            problem = unknown("kind", str(value["kind"]), _LAYERS)
        elif "regex" in problem:
            problem = 'a colour is written like "#88c24e"'
        elif inner.startswith(".when[...]"):
            inner = ".when`"
            problem = "each field needs a range of two numbers, such as `height = [0, 64]`"
        raise RecipeError((place + inner[:-1]).lstrip(".") or "the top", problem) from None


def _keys_at(value: Any, kind: Any, path: str) -> set[str]:
    """The keys that the table at a path, such as `.rules[2]`, may have."""
    if kind is Layer:
        kind = _LAYERS[value["kind"]]
    table: Any = msgspec.inspect.type_info(kind)
    for name in re.findall(r"\.(\w+)", path):
        table = next(field.type for field in table.fields if field.name == name)
        table = getattr(table, "value_type", table)  # tables by name
        table = getattr(table, "item_type", table)  # a list of tables
        kinds = getattr(table, "types", [table])  # an optional one, or one that may be a name
        table = next(own for own in kinds if hasattr(own, "fields"))
    keys = {field.name for field in table.fields}
    if not path and kind is Recipe:
        keys.add("base")
    if not path and kind in _LAYERS.values():
        keys.add("before")
    return keys
