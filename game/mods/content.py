"""Loads a world's content with the TOML and textures of its mods."""

from collections.abc import Mapping

from voxelsea.game.mods.installed import InstalledMod
from voxelsea.render.terrain.atlas import check_item_textures
from voxelsea.render.terrain.meshing.faces import Faces
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.registry import Content, load_content
from voxelsea.world.content.textures import MissingTextureError


def additions_with(mods: Mapping[str, InstalledMod]) -> Additions:
    return Additions.read({name: mod.folder for name, mod in mods.items()})


def files_of(additions: Additions, name: str) -> dict[str, bytes]:
    """Those that a mod has given."""
    prefix = f"mods/{name}/"
    return {path: data for path, data in additions.contents.items() if path.startswith(prefix)}


def content_with(
    remembered_blocks: str, mods: Mapping[str, InstalledMod]
) -> tuple[Content, dict[str, str]]:
    """The content with as many of some mods as will load, and what is wrong with each other one."""
    if not mods:
        return load_content(remembered_blocks), {}
    try:
        return _checked_content(remembered_blocks, mods), {}
    except (GameError, OSError):
        content = load_content(remembered_blocks)  # a mistake in the player's own files is raised
    sound: dict[str, InstalledMod] = {}
    problems = {}
    for name, mod in mods.items():
        try:
            content = _checked_content(remembered_blocks, sound | {name: mod})
            sound[name] = mod
        except MissingTextureError as error:
            problems[name] = f"it needs the texture {mod.folder / error.file}"
        except (GameError, OSError) as error:
            problems[name] = str(error)
    return content, problems


def _checked_content(remembered_blocks: str, mods: Mapping[str, InstalledMod]) -> Content:
    """Textures are read at once, or a missing one would keep the whole world from being drawn."""
    additions = additions_with(mods)
    content = load_content(remembered_blocks, additions)
    if any(files_of(additions, name) for name in mods):
        check_item_textures(content)
        for name in Faces(content.blocks).textures:
            content.textures.image(f"blocks/{name}")
    return content
