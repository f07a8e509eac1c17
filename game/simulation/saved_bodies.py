"""Bodies and drops as JSON. See docs/save-format.md."""

import functools
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from voxelsea.game.core.drops import Drops
from voxelsea.game.items.stacks import Stack
from voxelsea.game.simulation.bodies import KINDS, Bodies, Kind, new_bodies
from voxelsea.world.base.space import Point
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.storage.file import decoded

_NUMBERS = ("position", "velocity", "turn", "spin", "size", "timer")
_DROP_NUMBERS = ("position", "velocity", "timer", "keeping")
_Timer = Annotated[int, Meta(gt=-(2**30), lt=2**30)]


class _Saved(msgspec.Struct):
    kind: Kind
    block: str
    position: Point
    velocity: Point
    turn: tuple[float, float]
    spin: tuple[float, float]
    size: Annotated[float, Meta(gt=0, le=1)]
    timer: _Timer


class _SavedDrop(msgspec.Struct):
    stack: Stack
    position: Point
    velocity: Point
    timer: _Timer
    keeping: Annotated[int, Meta(ge=0, lt=2**30)]


def encode_bodies(bodies: Bodies, blocks: BlockRegistry) -> str:
    name = functools.cache(lambda state: str(blocks[state]))
    rows = zip(*(bodies.array[key].tolist() for key in ("kind", "state", *_NUMBERS)), strict=True)
    saved = [_Saved(KINDS[kind], name(state), *rest) for kind, state, *rest in rows]
    return msgspec.json.encode(saved).decode()


def decode_bodies(text: str, blocks: BlockRegistry) -> Bodies:
    if not (saved := decoded(text, list[_Saved], "the saved bodies are")):
        return Bodies(new_bodies(0))
    numbers = {key: np.array([getattr(body, key) for body in saved]) for key in _NUMBERS}
    kinds, states = [KINDS.index(b.kind) for b in saved], [blocks.adopt(b.block) for b in saved]
    return Bodies(new_bodies(len(saved), kind=kinds, state=states, **numbers))


def encode_drops(drops: Drops) -> str:
    rows = zip(drops.stacks(), *(drops.array[key].tolist() for key in _DROP_NUMBERS), strict=True)
    return msgspec.json.encode([_SavedDrop(*row) for row in rows]).decode()


def decode_drops(text: str) -> list[_SavedDrop]:
    return decoded(text, list[_SavedDrop], "the saved drops are")


def restore_drops(text: str, drops: Drops) -> None:
    if saved := decode_drops(text):
        numbers = {key: np.array([getattr(drop, key) for drop in saved]) for key in _DROP_NUMBERS}
        drops.lay([drop.stack for drop in saved], **numbers)
