"""Reads the game's own blocks, and merges in those that a user has added."""

import re
from collections.abc import Mapping

import msgspec

from voxelsea.world.base.errors import unknown
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.block_types import FLUIDS, BlockType
from voxelsea.world.content.blocks import BlockRegistry, split_state
from voxelsea.world.content.declarations import added_entries, mistake, own_entries, read_entries
from voxelsea.world.content.materials import Material

_ESSENTIAL = ("air", "unknown", *FLUIDS)
_INHERITED = ("behaviour", "tags", "properties", "variant_of", "grows_into")
# An added block may be older than the game's own of that name, and must not lose anything to it.
_LIMITING_TAGS = ("smooth_last", "never_smooth", "needs_power")


def load_blocks(remembered: str = "{}", additions: Additions | None = None) -> BlockRegistry:
    """The game's own blocks and the added ones, which by default are those in the data folder.

    `remembered` has what a world's recipe needs of the latter, in case they have been taken away.
    """
    additions = additions or Additions.read()
    materials = read_entries("materials.toml", Material, additions)
    declared = own_entries("blocks.toml", BlockType)
    added = added_entries("blocks.toml", BlockType, additions)
    names = declared.keys() | added.keys()
    for name, block in added.items():
        if name in _ESSENTIAL or block.shape in ("none", "liquid"):
            raise mistake("blocks.toml", name, "air and liquids cannot be changed or added")
        if block.material not in materials:
            raise mistake("blocks.toml", name, unknown("material", block.material, materials))
        for other in {block.on_wall, block.grows_into, *block.grows_on} - {"", "any", *names}:
            raise mistake("blocks.toml", name, unknown("block", other, sorted(names)))
        declared[name] = _replacing(declared[name], block) if name in declared else block
    for name in [name for name in declared if name not in added]:
        if _has_lost_its_states(declared[name], declared):
            del declared[name]
    for name, block in msgspec.json.decode(remembered, type=dict[str, BlockType]).items():
        declared.setdefault(name, _as_placeholder(block, materials))
    return BlockRegistry(declared, materials, additions)


def remember_added(recipe: str, additions: Additions) -> str:
    """The added blocks that a recipe names, as JSON for `load_blocks`."""
    words = set(re.findall(r"\w+", recipe.lower()))
    added = added_entries("blocks.toml", BlockType, additions)
    return msgspec.json.encode({name: added[name] for name in added if name in words}).decode()


def _replacing(own: BlockType, added: BlockType) -> BlockType:
    """A new look for one of the game's blocks, which still does what that did unless it says so."""
    tags = tuple(tag for tag in own.tags if tag not in _LIMITING_TAGS)
    own = msgspec.structs.replace(own, tags=tags)
    kept = {key: getattr(own, key) for key in _INHERITED if not getattr(added, key)}
    return msgspec.structs.replace(added, **kept)


def _has_lost_its_states(variant: BlockType, declared: Mapping[str, BlockType]) -> bool:
    """Whether it is a variant of a block that an addition has given other properties."""
    if not variant.variant_of:
        return False
    base, properties = split_state(variant.variant_of)
    return not properties.keys() <= declared[base].all_properties.keys()


def _as_placeholder(block: BlockType, materials: Mapping[str, Material]) -> BlockType:
    """A block that was taken away, less all that referred to other files."""
    gone = ("top", "bottom", "front", "on_wall", "grows_into", "behaviour", "variant_of")
    material = block.material if block.material in materials else "stone"
    changes = dict.fromkeys(gone, "") | {"texture": "unknown", "frames": 1, "material": material}
    return msgspec.structs.replace(block, **changes)
