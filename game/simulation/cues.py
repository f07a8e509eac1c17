"""The sounds that the simulation asks for. It plays none, and works the same if nobody listens."""

from collections import deque
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.space import Point
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.materials import load_materials

_MOST_WAITING = 32


class SoundEvent(NamedTuple):
    sound: str  # a key of RECIPES in game/client/sound/recipes.py
    position: Point | None  # None for what is all around
    loudness: float = 1.0


class Cues:
    def __init__(self, blocks: BlockRegistry) -> None:
        self._blocks, self._waiting = blocks, deque[SoundEvent](maxlen=_MOST_WAITING)

    def add(self, sound: str, position: Point, loudness: float = 1.0) -> None:
        self._waiting.append(SoundEvent(sound, position, loudness))

    def add_block(self, verb: str, position: Point, state: int, loudness: float = 1.0) -> None:
        family = load_materials()[self._blocks[state].block.material].sound
        self.add(f"{verb}_{family}", position, loudness)

    def add_nearest(self, sound: str, places: F64x2, ear: Point, loudness: float = 1.0) -> None:
        if len(places):
            x, y, z = places[np.square(places - ear).sum(axis=1).argmin()].tolist()
            self.add(sound, (x, y, z), loudness)

    def take(self) -> list[SoundEvent]:
        cues = list(self._waiting)
        self._waiting.clear()
        return cues
