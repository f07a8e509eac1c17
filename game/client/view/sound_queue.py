"""The sounds that wait to be played. It works the same if nobody listens."""

from collections import deque

import numpy as np

from voxelsea.game.protocol.events import SoundEvent
from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.space import Point
from voxelsea.world.content.blocks import BlockRegistry

_MOST_WAITING = 32


class SoundQueue:
    """The latest sounds that the speakers have yet to play."""

    def __init__(self, blocks: BlockRegistry) -> None:
        self._blocks = blocks
        self._waiting = deque[SoundEvent](maxlen=_MOST_WAITING)

    def add(self, sound: str, position: Point | None, loudness: float = 1.0) -> None:
        self._waiting.append(SoundEvent(sound, position, loudness))

    def add_block(self, verb: str, position: Point, state: int, loudness: float = 1.0) -> None:
        """The sound of a block's material: for "step", "place" or "break"."""
        family = self._blocks.material_of(self._blocks[state]).sound
        self.add(f"{verb}_{family}", position, loudness)

    def add_nearest(self, sound: str, places: F64x2, ear: Point, loudness: float = 1.0) -> None:
        if len(places):
            x, y, z = places[np.square(places - ear).sum(axis=1).argmin()].tolist()
            self.add(sound, (x, y, z), loudness)

    def take(self) -> list[SoundEvent]:
        sounds = list(self._waiting)
        self._waiting.clear()
        return sounds
