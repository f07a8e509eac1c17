"""Compares the mods on the disk with the content that an open world has."""

from collections.abc import Collection
from typing import NamedTuple

from voxelsea.game.mods.content import additions_with, content_with, files_of
from voxelsea.game.mods.installed import InstalledMod
from voxelsea.game.mods.switches import usable_mods
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import Additions
from voxelsea.world.world import World


class LoadingPlan(NamedTuple):
    """Which of a world's mods can start."""

    mods: dict[str, InstalledMod]
    problems: dict[str, str]  # of the others that it lists
    is_outdated: bool = False  # opening the world again would give it other content
    lacking_content: Collection[str] = ()  # the mods of whose files it has none yet


def plan_loading(world: World) -> LoadingPlan:
    """It raises if the player's own additions have a mistake."""
    loaded = world.blocks.additions
    mods, problems = usable_mods(world.file.meta)
    try:
        is_the_same = not _differ(loaded, additions_with(mods), problems)
    except (GameError, OSError):  # the next step finds whose fault that is
        is_the_same = False
    if is_the_same:
        return LoadingPlan(mods, problems)
    content, broken = content_with(world.file.info.added_blocks, mods)
    latest = content.blocks.additions
    problems |= broken
    sound = {name: mod for name, mod in mods.items() if name not in broken}
    lacking = [name for name in sound if files_of(latest, name) and not files_of(loaded, name)]
    return LoadingPlan(sound, problems, _differ(loaded, latest, problems), lacking)


def _differ(loaded: Additions, latest: Additions, out_of_order: Collection[str]) -> bool:
    """The world goes on with the files that it has of a mod that is broken or gone."""
    kept = loaded.contents
    for name in out_of_order:
        for path in files_of(loaded, name):
            del kept[path]
    return kept != latest.contents
