"""What blocks are made of."""

import functools

import msgspec

from voxelsea.world.content.declarations import own_entries


class Material(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One entry of materials.toml, where the keys are explained."""

    resistance: float
    hardness: float
    density: float = 2.5
    bounce: float = 0.0
    falls: bool = False
    explodes: bool = False
    sound: str = "stone"
    tool: str = ""
    tier: int = 0
    burns: int = 0


@functools.cache
def load_materials() -> dict[str, Material]:
    return own_entries("materials.toml", Material)
