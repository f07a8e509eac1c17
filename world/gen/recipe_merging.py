"""Lays a recipe file's tables over those of the preset that it starts from."""

from typing import Any

from voxelsea.world.base.errors import unknown
from voxelsea.world.gen.recipe_spelling import NAMED_TABLES
from voxelsea.world.gen.recipe_types import RecipeError

Table = dict[str, Any]


def merged_with_base(base: Table, changes: Table) -> Table:
    """A whole recipe. The base's structures make way for what the changes remove or replace."""
    merged = _merged(base, changes)
    biomes, layers = merged.get("biomes"), merged.get("layers")
    if not (isinstance(biomes, dict) and isinstance(layers, dict)):
        return merged  # for the schema to report
    # New biomes go first, or the base's last one, which fits anywhere, would hide them.
    new = {name: biome for name, biome in biomes.items() if name not in base["biomes"]}
    return merged | {"biomes": new | biomes, "layers": _without_orphans(layers, base, biomes)}


def has_changes(recipe: Table, changes: Table) -> bool:
    """Whether a whole recipe has every value that some changes set, and none that they remove."""
    keys = {key.lower(): key for key in recipe}
    for key, value in changes.items():
        own = recipe.get(keys.get(key.lower(), key), False)
        if not _agrees(own, value):
            return False
    return True


def _agrees(own: Any, value: Any) -> bool:
    if isinstance(own, dict) and isinstance(value, dict):
        return has_changes(own, value)
    if isinstance(own, list | tuple) and isinstance(value, list):
        return len(own) == len(value) and all(map(_agrees, own, value))
    return bool(own == value)


def _merged(base: Table, changes: Table, *path: str) -> Table:
    """Tables merge key by key, `false` removes one, and any other value replaces the base's."""
    merged = dict(base)
    place = ".".join(path)
    for as_written, value in changes.items():
        key = as_written.lower() if as_written.lower() in base else as_written
        key = as_written if as_written in base else key
        own = merged.get(key)
        if isinstance(own, dict) and value is False:
            del merged[key]
        elif isinstance(own, dict) and isinstance(value, dict) and not _replaces(own, value):
            merged[key] = _merged(own, value, *path, key)
        elif value is False and place in NAMED_TABLES:
            raise RecipeError(place, unknown("name", key, base))
        else:
            merged[key] = value
    return merged


def _replaces(layer: Table, changes: Table) -> bool:
    """Whether a layer of another kind has the name of a structure, and so takes its place."""
    return layer.get("kind") == "structure" and changes.get("kind", "structure") != "structure"


def _without_orphans(layers: Table, base: Table, biomes: Table) -> Table:
    """Takes the biomes that were removed out of the structures. One that has none left goes."""
    removed = base["biomes"].keys() - biomes.keys()
    kept = {}
    for name, layer in layers.items():
        named = layer.get("biomes") if _is_structure(layer) else None
        if not (named and isinstance(named, list)):
            kept[name] = layer
        elif left := [biome for biome in named if str(biome) not in removed]:
            kept[name] = layer | {"biomes": left}
    gone = [name for name in base["layers"] if not _is_structure(kept.get(name))]
    return {name: _without_maps_to(gone, layer) for name, layer in kept.items()}


def _is_structure(layer: Any) -> bool:
    return isinstance(layer, dict) and layer.get("kind") == "structure"


def _without_maps_to(gone: list[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_maps_to(gone, part) for key, part in value.items()}
    if isinstance(value, list):
        kept = (own for own in value if not (isinstance(own, dict) and own.get("leads_to") in gone))
        return [_without_maps_to(gone, part) for part in kept]
    return value
