"""Which of a pack's files each of the game's textures comes from. textures.toml has the facts."""

import functools
import re
import tomllib
from collections.abc import Container, Iterator
from pathlib import Path
from typing import NamedTuple

import msgspec

from voxelsea.render.packs.fitting import Patch
from voxelsea.world.content.textures import TEXTURES

_FOLDERS = {"blocks": ("block", "blocks"), "items": ("item", "items")}  # from 1.13, and before


class Layout(msgspec.Struct, forbid_unknown_fields=True):
    """How a texture is put together from the picture of one of Minecraft's models."""

    picture: str
    patches: list[Patch]
    across: int = 16
    beside: str = ""


class Source(NamedTuple):
    """The picture that a texture comes from, and its layout if that is not the texture's."""

    picture: str
    layout: Layout | None = None


class SourceTable(msgspec.Struct, forbid_unknown_fields=True):
    """The contents of textures.toml, where the keys are explained."""

    unlike: list[str]
    coloured: list[str]
    old_words: dict[str, str]
    tints: dict[str, str]
    layouts: dict[str, list[Layout]]
    blocks: dict[str, list[str]]
    items: dict[str, list[str]]


@functools.cache
def source_table() -> SourceTable:
    text = Path(__file__).with_name("textures.toml").read_text(encoding="utf-8")
    return msgspec.convert(tomllib.loads(text), SourceTable)


@functools.cache
def replaceable_textures() -> tuple[str, ...]:
    """The game's own, such as `blocks/stone`, but for an animation's later frames, as `fire_1`."""
    names = {f"{kind}/{path.stem}" for kind in _FOLDERS for path in (TEXTURES / kind).glob("*.png")}
    later_frames = {name for name in names if re.fullmatch(r"blocks/\w+_\d+", name)}
    return tuple(sorted(names - later_frames))


def source_of(texture: str, pictures: Container[str]) -> Source | None:
    """The best of some pictures for a texture, if any will do."""
    for layout in source_table().layouts.get(texture, ()):
        if layout.picture in pictures and (not layout.beside or layout.beside in pictures):
            return Source(layout.picture, layout)
    return next((Source(each) for each in picture_names(texture) if each in pictures), None)


@functools.cache
def picture_names(texture: str) -> tuple[str, ...]:
    """The pictures that will do for a texture, such as `block/water_still`, the best first."""
    kind, name = texture.split("/")
    names = list(_minecraft_names(kind, name))
    folders = _FOLDERS[kind]
    return tuple(
        each if "/" in each else f"{folder}/{each}" for folder in folders for each in names
    )


def _minecraft_names(kind: str, name: str) -> Iterator[str]:
    table = source_table()
    if all(_wildcard(pattern, f"{kind}/{name}") is None for pattern in table.unlike):
        yield name
    renamed = table.blocks if kind == "blocks" else table.items
    yield from renamed.get(name, ())
    for pattern, others in renamed.items():
        if word := _wildcard(pattern, name):
            for spelling in (word, table.old_words.get(word, word)):
                yield from (other.format(spelling) for other in others)


def _wildcard(pattern: str, name: str) -> str | None:
    """What stands for the `{}` of a pattern in a name, if it matches."""
    before, braces, after = pattern.partition("{}")
    if not braces:
        return "" if pattern == name else None
    if name.startswith(before) and name.endswith(after):
        return name.removeprefix(before).removesuffix(after)
    return None
