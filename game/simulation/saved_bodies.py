"""Bodies as JSON. See docs/save-format.md."""

import functools
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta

from game.simulation.bodies import KINDS, Bodies, Kind, new_bodies
from world.blocks import Blocks
from world.errors import GameError
from world.space import Point

_NUMBERS = ("position", "velocity", "turn", "spin", "size", "timer")


class _Saved(msgspec.Struct):
    kind: Kind
    block: str
    position: Point
    velocity: Point
    turn: tuple[float, float]
    spin: tuple[float, float]
    size: Annotated[float, Meta(gt=0, le=1)]
    timer: Annotated[int, Meta(gt=-(2**30), lt=2**30)]


def encode_bodies(bodies: Bodies, blocks: Blocks) -> str:
    name = functools.cache(lambda state: str(blocks[state]))
    rows = zip(*(bodies.array[key].tolist() for key in ("kind", "state", *_NUMBERS)), strict=True)
    saved = [_Saved(KINDS[kind], name(state), *rest) for kind, state, *rest in rows]
    return msgspec.json.encode(saved).decode()


def decode_bodies(text: str, blocks: Blocks) -> Bodies:
    try:
        saved = msgspec.json.decode(text, type=list[_Saved])
    except msgspec.DecodeError as error:
        raise GameError(f"the saved bodies are damaged: {error}") from None
    if not saved:
        return Bodies(new_bodies(0))
    numbers = {key: np.array([getattr(body, key) for body in saved]) for key in _NUMBERS}
    kinds, states = [KINDS.index(b.kind) for b in saved], [blocks.adopt(b.block) for b in saved]
    return Bodies(new_bodies(len(saved), kind=kinds, state=states, **numbers))
