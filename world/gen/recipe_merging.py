"""Lays a recipe file's tables over those of the preset that it starts from."""

from typing import Any

from voxelsea.world.base.errors import unknown
from voxelsea.world.gen.recipe_spelling import NAMED_TABLES
from voxelsea.world.gen.recipe_types import RecipeError

Table = dict[str, Any]
_LANDMARKS = ("structure", "waterfalls", "flooded_caves", "lining")  # kinds of layer


def merged_with_base(base: Table, changes: Table) -> Table:
    """A whole recipe. The base's structures make way for what the changes remove or replace."""
    whole = merged(base, changes)
    biomes, layers = whole.get("biomes"), whole.get("layers")
    if not (isinstance(biomes, dict) and isinstance(layers, dict)):
        return whole  # for the schema to report
    # New biomes go first, or the base's last one, which fits anywhere, would hide them.
    new = {name: biome for name, biome in biomes.items() if name not in base["biomes"]}
    return whole | {"biomes": new | biomes, "layers": _without_orphans(layers, base, biomes)}


def merged(base: Table, changes: Table, *path: str) -> Table:
    """Tables merge key by key, `false` removes one, and any other value replaces the base's."""
    result = dict(base)
    place = ".".join(path)
    for as_written, value in changes.items():
        is_other_case = as_written not in base and as_written.lower() in base
        key = as_written.lower() if is_other_case and path[-1:] != ("legend",) else as_written
        own = result.get(key)
        if isinstance(own, dict) and value is False:
            del result[key]
        elif isinstance(own, dict) and isinstance(value, dict) and _replaces(own, value):
            del result[key]  # so that it runs last, as any new layer does
            result[as_written] = value
        elif isinstance(own, dict) and isinstance(value, dict):
            result[key] = merged(own, value, *path, key)
        elif value is False and place in NAMED_TABLES:
            raise RecipeError(place, unknown("name", key, base))
        else:
            result[key] = value
    return result


def _replaces(layer: Table, changes: Table) -> bool:
    """Whether a layer has the name of a landmark of another kind, and so takes its place."""
    return layer.get("kind") in _LANDMARKS and changes.get("kind", layer["kind"]) != layer["kind"]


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
