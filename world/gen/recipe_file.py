"""Reads recipes from TOML, and packs them whole for a world to keep."""

import re
import tomllib
import typing
from pathlib import Path
from typing import Any

import msgspec

from world.blocks import DATA
from world.errors import GameError, UsageError, unknown
from world.gen import recipe
from world.gen.recipe import Biome, Layer, Noise, Recipe, RecipeError, Spline, Tree, at

MOST_BYTES = 1 << 20
_PRESETS = DATA / "presets"
_TABLES = {"noise": Noise, "splines": Spline, "biomes": Biome, "trees": Tree, "layers": Layer}

_Table = dict[str, Any]


def preset_names() -> list[str]:
    return sorted(path.stem for path in _PRESETS.glob("*.toml"))


def read_preset(name: str) -> Recipe:
    return read_recipe(_preset_path(name))


def read_recipe(path: Path) -> Recipe:
    table = _read_table(path)
    # One entry at a time first, because msgspec leaves names out of the place that it reports.
    for title, kind in _TABLES.items():
        for name, entry in _convert(table.get(title, {}), dict, title).items():
            _convert(entry, kind, f"{title}.{name}")
    whole: Recipe = _convert(table, Recipe, "")
    return whole


def pack_recipe(whole: Recipe) -> str:
    """With every default written out, so that nothing a later version changes can move it."""
    return msgspec.json.encode(whole).decode()


def unpack_recipe(text: str) -> Recipe:
    try:
        return msgspec.json.decode(text, type=Recipe)
    except msgspec.DecodeError as error:
        raise GameError(f"the world's recipe is damaged: {error}") from None


def _preset_path(name: str) -> Path:
    if name.lower() not in preset_names():
        raise UsageError(unknown("preset", name, preset_names()))
    return _PRESETS / f"{name.lower()}.toml"


def _read_table(path: Path) -> _Table:
    try:
        with path.open(encoding="utf-8-sig") as file:
            text = file.read(MOST_BYTES + 1)
        if len(text) > MOST_BYTES:
            raise GameError(f"{path} is too long for a recipe; the limit is 1 MiB")
        table = tomllib.loads(text)
    except UnicodeDecodeError:
        raise GameError(f"{path} is not UTF-8 text") from None
    except (ValueError, RecursionError) as error:
        raise GameError(f"the recipe is not valid TOML: {error}") from None
    if "base" not in table:
        return table
    with at("base"):
        base = _read_table(_preset_path(_convert(table.pop("base"), str, "base")))
    # New biomes go first, or the base's last one, which fits anywhere, would hide them.
    biomes = _convert(table.get("biomes", {}), dict, "biomes")
    base["biomes"] = {n: {} for n in biomes if n not in base["biomes"]} | base["biomes"]
    return _merged(base, table)


def _merged(base: _Table, changes: _Table) -> _Table:
    """Tables merge key by key, `false` removes one, and any other value replaces the base's."""
    merged = dict(base)
    for key, value in changes.items():
        if isinstance(base.get(key), dict) and value is False:
            del merged[key]
        elif isinstance(base.get(key), dict) and isinstance(value, dict):
            merged[key] = _merged(base[key], value)
        else:
            merged[key] = value
    return merged


def _convert(value: object, kind: Any, place: str) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        problem: object
        problem, _, inner = str(error).partition(" - at `$")
        if stray := re.fullmatch("Object contains unknown field `(.*)`", problem, re.DOTALL):
            problem = unknown("key", stray[1], _all_keys() - {stray[1]})
        elif inner == ".kind`" and kind is Layer:
            kinds = [layer.__name__.lower() for layer in typing.get_args(Layer)]
            problem = unknown("kind", str(typing.cast(_Table, value)["kind"]), kinds)
        raise RecipeError((place + inner[:-1]).lstrip(".") or "the top", problem) from None


def _all_keys() -> set[str]:
    structs = [kind for kind in vars(recipe).values() if isinstance(kind, msgspec.StructMeta)]
    return {"base", *(key for struct in structs for key in struct.__struct_fields__)}
