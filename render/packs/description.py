"""What a pack says of itself, for a list of packs: its description and its icon."""

import contextlib
from pathlib import Path
from typing import NamedTuple

from voxelsea.render.packs.archive import open_pack
from voxelsea.world.base.arrays import U8x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.animations import LONGEST_MCMETA, parse_mcmeta
from voxelsea.world.content.texture_images import decode_texture
from voxelsea.world.formats.text_components import text_of, without_formatting

_LONGEST_TEXT = 200
_FIRST_SQUARE = b'{"animation": {"frames": [0]}}'


class PackDescription(NamedTuple):
    """A pack's own words and picture. Either may be missing."""

    text: str
    icon: U8x3 | None


def describe_pack(path: Path) -> PackDescription:
    """Raises an error only if there is no pack to describe."""
    text = ""
    icon = None
    with open_pack(path) as files:
        with contextlib.suppress(GameError, ValueError, TypeError, RecursionError):
            match parse_mcmeta(files.read("pack.mcmeta", LONGEST_MCMETA + 1)):
                case {"pack": {"description": description}}:
                    text = without_formatting(text_of(description))[:_LONGEST_TEXT]
        with contextlib.suppress(GameError):
            icon = decode_texture("pack.png", files.read("pack.png"), _FIRST_SQUARE).frames[0]
    return PackDescription(text, icon)
