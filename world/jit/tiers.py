"""The order in which kernels are compiled, so that a first launch waits for as few as it can."""

import re
from enum import IntEnum

from voxelsea.world.jit import cache
from voxelsea.world.jit.sources import ROOT, source

_KERNEL = re.compile(r"^@(?:quick_)?kernel\ndef (\w+)", re.MULTILINE)


class Tier(IntEnum):
    """What some kernels are for. Each tier is compiled before the next."""

    VIEW = 0  # generating a world, and drawing it
    PLAY = 1  # walking, building and blasting in it
    REST = 2  # creatures, and what no frame waits for
    SMOOTH = 3  # only for smooth worlds, where they count as VIEW


# A module is in the tier of the first of these that begins its name, or else in PLAY.
_PREFIXES = {
    "world.smooth.": Tier.SMOOTH,
    "world.gen.terrain.smoothing": Tier.SMOOTH,
    "render.terrain.smooth.": Tier.SMOOTH,
    "game.creatures.aiming": Tier.PLAY,
    "game.creatures.": Tier.REST,
    "render.horizon.boxes": Tier.REST,
    "world.editing.floods": Tier.REST,
    "world.gen.terrain.csg": Tier.REST,
    "world.gen.": Tier.VIEW,
    "world.grid.": Tier.VIEW,
    "world.physics.immersion": Tier.VIEW,
    "world.physics.reactions": Tier.VIEW,
    "world.physics.sampling": Tier.VIEW,
    "render.horizon.": Tier.VIEW,
    "render.sea.falls": Tier.VIEW,
    "render.terrain.": Tier.VIEW,
}


def tier_of(module: str, *, smooth: bool) -> Tier:
    name = module.removeprefix("voxelsea.")
    tiers = (tier for prefix, tier in _PREFIXES.items() if name.startswith(prefix))
    tier = next(tiers, Tier.PLAY)
    return Tier.VIEW if smooth and tier == Tier.SMOOTH else tier


def all_kernels() -> dict[str, list[str]]:
    """The names of the game's kernels, by module. It reads the source, and imports nothing."""
    kernels = {}
    for layer in ("world", "render", "game"):
        for path in sorted((ROOT / layer).rglob("*.py")):
            module = ".".join(("voxelsea", *path.relative_to(ROOT).with_suffix("").parts))
            if names := _KERNEL.findall(source(module)):
                kernels[module] = names
    return kernels


def modules_to_compile() -> list[str]:
    """The modules with any kernel that has not been compiled for this processor."""
    return [
        module
        for module, names in all_kernels().items()
        if not all(cache.has(cache.native_path(module, name)) for name in names)
    ]
