"""Opens a world by name, making it if need be."""

import contextlib
import json
import secrets
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

import msgspec

from voxelsea.game.core.saved_state import load_rules
from voxelsea.game.mods.content import additions_with, content_with
from voxelsea.game.mods.installed import InstalledMod, find_mod
from voxelsea.game.mods.switches import switch_mod, usable_mods
from voxelsea.game.phrases import missing_file
from voxelsea.game.schematic_structures import structure_keys
from voxelsea.world.base.errors import GameError, quoted
from voxelsea.world.content.block_loading import load_blocks, remember_added
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.registry import Content
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe_file import (
    is_made_from,
    pack_recipe,
    read_preset,
    read_recipe,
    unpack_recipe,
)
from voxelsea.world.gen.recipe_merging import Table
from voxelsea.world.gen.structures.contents import check_contents
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.file import ContentLoader, WorldFile, usual_content
from voxelsea.world.storage.info import WorldInfo
from voxelsea.world.storage.names import clean_name
from voxelsea.world.world import World

_STILL_PEACEFUL = (
    "this world stays peaceful. For monsters and hunger, choose a difficulty under Mode and rules"
    " in the pause menu, or write: difficulty normal"
)


@dataclass(frozen=True)
class WorldOptions:
    """What a player asked of a world. None leaves an option to its default."""

    seed: int | None = None
    preset: str | None = None
    recipe: Path | None = None
    mode: str | None = None
    style: str | None = None
    rules: tuple[tuple[str, str | bool], ...] = ()  # fields of `Rules`, for any world
    mods: tuple[str, ...] = ()  # to switch on, for any world

    def info(self, name: str) -> WorldInfo:
        seed = secrets.randbits(63) if self.seed is None else self.seed
        preset = "" if self.recipe else (self.preset or "default").lower()
        recipe = read_recipe(self.recipe, _read_schematic) if self.recipe else read_preset(preset)
        mode = self.mode or WorldInfo.mode
        style = self.style or WorldInfo.style
        packed = pack_recipe(recipe)
        mods = self.installed_mods()
        remembered = remember_added(packed, additions_with(mods if self.recipe else {}))
        return WorldInfo(clean_name(name), seed, preset, packed, mode, style, remembered)

    def installed_mods(self) -> dict[str, InstalledMod]:
        return {mod.name: mod for mod in map(find_mod, self.mods)}


def _read_schematic(path: Path, layer: Table) -> Table:
    return structure_keys(path, layer, load_blocks())


def generator_of(info: WorldInfo, blocks: BlockRegistry | None = None) -> Generator:
    blocks = blocks or load_blocks(info.added_blocks)
    return Generator(unpack_recipe(info.recipe), info.seed, blocks, smooth=info.smooth)


def saved_info(folder: Path, name: str, options: WorldOptions) -> WorldInfo:
    """What an existing world was made with, even while it is being played."""
    asked = options.info(name)
    entry = SaveDirectory(folder).find(name)
    if not entry.info:
        raise GameError(f"cannot open {entry.path}: {entry.problem}")
    _check_agreement(options, asked, entry.info)
    return entry.info


@contextlib.contextmanager
def open_world(
    folder: Path, name: str, options: WorldOptions, workers: int, path: Path | None = None
) -> Iterator[World]:
    """Opens or makes a world. Closing it waits for saves that have begun, but begins none."""
    if path and not path.exists():
        raise GameError(f"the world {quoted(name)} has been renamed or deleted")
    asked = options.info(name)
    directory = SaveDirectory(folder)
    path = path or directory.path_of(name)
    mods = options.installed_mods()
    content = None
    is_new = not path.exists()
    if is_new:  # these come first, so that a bad recipe leaves no world behind
        content, _ = content_with(asked.added_blocks, dict(sorted(mods.items())))
        check_contents(generator_of(asked, content.blocks).planners, content)

    def content_for(meta: Mapping[str, str]) -> Content:
        """A mod whose files do not load is left out. The simulation says why."""
        usable, _ = usable_mods(meta, mods)
        return content or content_with(WorldInfo.of(meta).added_blocks, usable)[0]

    with world_at(path, asked, workers, content_for) as world:
        _check_agreement(options, asked, world.file.info)
        for mod in mods:
            switch_mod(world.file.meta, mod, on=True)
        _set_rules(world, dict(options.rules))
        for earlier in directory.missing() if is_new else ():
            if earlier.name.casefold() == asked.name.casefold():
                world.warnings.append(f"this world is new; {missing_file(earlier)}")
        yield world


@contextlib.contextmanager
def world_at(
    path: Path | None, if_new: WorldInfo, workers: int, content_for: ContentLoader = usual_content
) -> Iterator[World]:
    """Opens or makes the world in a file. With no path, nothing of it is kept."""
    with contextlib.closing(WorldFile(path, if_new, content_for)) as file:
        world = World(file, workers)
        with world.closing:
            yield world
    for warning in file.warnings:  # such as that the backup on closing failed
        print(f"voxelsea: warning: {warning}", file=sys.stderr)


def _set_rules(world: World, asked: dict[str, str | bool]) -> None:
    """The next save keeps them. Until its first, a world from format 1 has no difficulty."""
    meta = world.file.meta
    rules = load_rules(meta)
    is_from_format_1 = meta.get("rules") and "difficulty" not in json.loads(meta["rules"])
    if is_from_format_1 and rules.mode == "survival" and "difficulty" not in asked:
        world.warnings.append(_STILL_PEACEFUL)
    if asked:
        meta["rules"] = msgspec.json.encode(msgspec.structs.replace(rules, **asked)).decode()


def _check_agreement(options: WorldOptions, asked: WorldInfo, actual: WorldInfo) -> None:
    world = f"the world {quoted(actual.name)}"
    if options.seed is not None and asked.seed != actual.seed:
        raise GameError(f"{world} already has the seed {actual.seed}, not {asked.seed}")
    if options.preset and asked.preset != actual.preset:
        made_from = f"the preset '{actual.preset}'" if actual.preset else "a recipe file"
        raise GameError(f"{world} was made from {made_from}, not the preset '{asked.preset}'")
    if options.recipe and not _has_recipe_of(actual, asked, options.recipe):
        raise GameError(f"{world} was made from a different recipe than {options.recipe}")
    if options.mode and asked.mode != actual.mode:
        raise GameError(f"{world} was made in {actual.mode} mode, not {asked.mode}")
    if options.style and asked.style != actual.style:
        raise GameError(f"{world} was made in the style '{actual.style}', not '{asked.style}'")


def _has_recipe_of(actual: WorldInfo, asked: WorldInfo, path: Path) -> bool:
    return is_made_from(unpack_recipe(actual.recipe), unpack_recipe(asked.recipe), path)
