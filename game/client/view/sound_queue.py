"""The sounds that wait to be played. It works the same if nobody listens."""

from collections import deque
from typing import NamedTuple

import numpy as np

from voxelsea.game.protocol.events import SoundEvent
from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.space import Point
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.voices import Call

_MOST_WAITING = 32


class Cry(NamedTuple):
    """A creature's call, to play at a place. Unlike other sounds, calls belong to a world."""

    sound: str  # such as "pig hurt"
    position: Point
    call: Call
    speed: float


class SoundQueue:
    """The latest sounds that the speakers have yet to play."""

    def __init__(self, blocks: BlockRegistry) -> None:
        self._blocks = blocks
        self._waiting = deque[SoundEvent](maxlen=_MOST_WAITING)
        self._cries = deque[Cry](maxlen=_MOST_WAITING)

    def add(self, sound: str, position: Point | None, loudness: float = 1.0) -> None:
        self._waiting.append(SoundEvent(sound, position, loudness))

    def add_block(self, verb: str, position: Point, state: int, loudness: float = 1.0) -> None:
        """The sound of a block's material: for "step", "patter", "place" or "break"."""
        family = self._blocks.material_of(self._blocks[state]).sound
        self.add(f"{verb}_{family}", position, loudness)

    def add_nearest(self, sound: str, places: F64x2, ear: Point, loudness: float = 1.0) -> None:
        if len(places):
            x, y, z = places[np.square(places - ear).sum(axis=1).argmin()].tolist()
            self.add(sound, (x, y, z), loudness)

    def add_cry(self, cry: Cry) -> None:
        self._cries.append(cry)

    def take_cries(self) -> list[Cry]:
        cries = list(self._cries)
        self._cries.clear()
        return cries

    def take(self) -> list[SoundEvent]:
        sounds = list(self._waiting)
        self._waiting.clear()
        return sounds
