"""Reads recipes from TOML, and packs them as JSON for a world to keep."""

import datetime
import functools
import re
import tomllib
import typing
from pathlib import Path
from typing import Any

import msgspec

from voxelsea.world.base.errors import GameError, UsageError, unknown
from voxelsea.world.base.letter_case import find_file
from voxelsea.world.base.toml_text import parse_toml
from voxelsea.world.content.additions import DATA
from voxelsea.world.gen.recipe import Biome, Layer, Noise, Recipe, RecipeError, Spline, Tree, at
from voxelsea.world.gen.recipe_spelling import lower_keys, match_names

MAX_BYTES = 1 << 20
_MAX_IMAGE_BYTES = 1 << 19  # so that a recipe can hold one in base 64
_PRESETS = DATA / "presets"
_TABLES = {"noise": Noise, "splines": Spline, "biomes": Biome, "trees": Tree, "layers": Layer}
_LAYERS = {layer.__struct_config__.tag: layer for layer in typing.get_args(Layer)}

_Table = dict[str, Any]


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


def read_recipe(path: Path) -> Recipe:
    """Reads and validates a recipe file, merged with the preset that it names as its `base`."""
    table = match_names(_read_table(path))
    layers = _convert(table.get("layers", {}), dict, "layers")
    table["layers"] = _resolve_layers(layers, path.parent)
    # One entry at a time first, because msgspec leaves names out of the place that it reports.
    for title, kind in _TABLES.items():
        for name, entry in _convert(table.get(title, {}), dict, title).items():
            _convert(entry, kind, f"{title}.{name}")
    recipe: Recipe = _convert(table, Recipe, "")
    return recipe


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


def _read_table(path: Path) -> _Table:
    """Parses a recipe file, and merges it over its `base` if it has one."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MAX_BYTES + 1)
        if len(text) > MAX_BYTES:
            raise GameError(f"{path} is too long for a recipe; the limit is 1 MiB")
        table = lower_keys(parse_toml(text))
    except UnicodeDecodeError:
        raise GameError(f"{path} is not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise GameError(f"the recipe is not valid TOML: {error}") from None
    if "base" not in table:
        return table
    with at("base"):
        base = _read_table(_preset_path(_convert(table.pop("base"), str, "base")))
    merged = _merged(base, table)
    biomes = _convert(merged.get("biomes", {}), dict, "biomes")
    # New biomes go first, or the base's last one, which fits anywhere, would hide them.
    new = {name: biome for name, biome in biomes.items() if name not in base["biomes"]}
    return merged | {"biomes": new | biomes}


def _resolve_layers(layers: _Table, folder: Path) -> _Table:
    """Applies the keys that only a file may have: `before`, and a heightmap's `file`."""
    order = list(layers)
    for name, layer in layers.items():
        if not isinstance(layer, dict):
            continue
        if "before" in layer:
            place = f"layers.{name}.before"
            other = _convert(layer.pop("before"), str, place)
            order.remove(name)
            if other not in order:
                raise RecipeError(place, unknown("layer", other, order))
            order.insert(order.index(other), name)
        if "file" in layer and layer.get("kind") == "heightmap":
            place = f"layers.{name}.file"
            file_name = _convert(layer.pop("file"), str, place)
            with at(place):
                layer["image"] = _read_image(folder / file_name)
    return {name: layers[name] for name in order}


def _read_image(path: Path) -> bytes:
    try:
        with (path if path.exists() else find_file(path)).open("rb") as file:
            image = file.read(_MAX_IMAGE_BYTES + 1)
    except (OSError, ValueError) as error:
        raise GameError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if len(image) > _MAX_IMAGE_BYTES:
        raise GameError(f"{path} is too large for a height map; the limit is 512 KiB")
    return image


def _merged(base: _Table, changes: _Table, *path: str) -> _Table:
    """Returns `base` with changes applied.

    Tables merge key by key, `false` removes one, and any other value replaces the base's.
    """
    merged = dict(base)
    place = ".".join(path)
    for as_written, value in changes.items():
        key = as_written.lower() if as_written.lower() in base else as_written
        if isinstance(merged.get(key), dict) and value is False:
            del merged[key]
        elif isinstance(merged.get(key), dict) and isinstance(value, dict):
            merged[key] = _merged(merged[key], value, *path, key)
        elif value is False and place in _TABLES:
            raise RecipeError(place, unknown("name", key, base))
        else:
            merged[key] = value
    return merged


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
        table = getattr(table, "item_type", table)  # a list of tables
        table = getattr(table, "types", [table])[0]  # an optional one
    keys = {field.name for field in table.fields}
    if not path and kind is Recipe:
        keys.add("base")
    if not path and kind in _LAYERS.values():
        keys.add("before")
    return keys
