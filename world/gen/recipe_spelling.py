"""Lets a recipe file be written in any letter case.

The names of noises, layers and the like stay as their author declared them, since they are part of
the seeds. Values of the wrong type are passed on as they are, for the schema to report.
"""

from collections.abc import Collection, Mapping
from typing import Any

from voxelsea.world.base.letter_case import with_lower_keys
from voxelsea.world.gen.recipe_types import at

NAMED_TABLES = ("noise", "splines", "biomes", "trees", "places", "layers")
_KEYWORD_KEYS = ("kind", "shape", "on", "replaces")
# The keys whose values are names of noises or splines.
_FIELD_KEYS = (
    *("input", "points", "times", "plus", "when", "height", "noise"),
    *("roughness", "ridges", "roof", "density", "above", "below", "floor", "ceiling"),
)


def lower_keys(recipe: dict[str, Any]) -> dict[str, Any]:
    """Puts the schema's keys in lower case, and the values that are its keywords."""
    with at("the top"):
        recipe = with_lower_keys(recipe)
    for title, table in recipe.items():
        with at(title):
            if title in NAMED_TABLES and isinstance(table, dict):
                recipe[title] = {name: _lowered(entry) for name, entry in table.items()}
            else:
                recipe[title] = _lowered(table)
    return recipe


def match_names(recipe: dict[str, Any]) -> dict[str, Any]:
    """Spells each use of a name as its declaration does."""
    tables = {title: recipe[title] for title in NAMED_TABLES if isinstance(recipe.get(title), dict)}
    fields = [*tables.get("noise", ()), *tables.get("splines", ())]
    names: dict[str, Collection[str]] = dict.fromkeys(_FIELD_KEYS, fields)
    names["biomes"] = tables.get("biomes", ())
    names["tree"] = tables.get("trees", ())
    names["before"] = names["leads_to"] = tables.get("layers", ())
    matched = dict(recipe)
    for title, table in tables.items():
        matched[title] = {name: _matched(entry, "", names) for name, entry in table.items()}
    if "spawn" in recipe:
        matched["spawn"] = _matched(recipe["spawn"], "", names)
    return matched


def _lowered(value: Any, key: str = "") -> Any:
    if isinstance(value, dict) and key == "legend":  # there, C and c are different letters
        return {letter: _lowered(entry) for letter, entry in value.items()}
    if isinstance(value, dict):
        return {inner: _lowered(part, inner) for inner, part in with_lower_keys(value).items()}
    if isinstance(value, list):
        return [_lowered(part) for part in value]
    return value.lower() if key in _KEYWORD_KEYS and isinstance(value, str) else value


def _matched(value: Any, key: str, names: Mapping[str, Collection[str]]) -> Any:
    """`names` has, for each key that refers to something, the names that it may use."""
    if isinstance(value, dict) and key == "when":
        return {_as_declared(field, names[key]): limits for field, limits in value.items()}
    if isinstance(value, dict):
        return {inner: _matched(part, inner, names) for inner, part in value.items()}
    if isinstance(value, list):
        return [_matched(part, key, names) for part in value]
    return _as_declared(value, names.get(key, ())) if isinstance(value, str) else value


def _as_declared(name: str, declared: Collection[str]) -> str:
    """If several names differ only in case, one must be given exactly."""
    matches = [other for other in declared if other.lower() == name.lower()]
    return matches[0] if len(matches) == 1 else name
