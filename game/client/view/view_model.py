"""The small motions of the player's view: a sprint's zoom, the bob of a step, and the hand."""

import math

from voxelsea.game.items.catalogue import about
from voxelsea.game.player.interaction import SWING_TICKS
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.session import Session
from voxelsea.render.frame.scene import Hand
from voxelsea.world.base.space import Point, look_direction

_SPRINT_ZOOM, _ZOOM_RATE = 1.1, 12
_SWAP_SECONDS = 0.1  # to lower one item, and again to raise the next
_MUNCH = 0.04
_BOB = (0.035, 0.07)  # sideways and down, in blocks


class ViewModel:
    def __init__(self, session: Session, settings: Settings) -> None:
        self._session, self._settings = session, settings
        self.zoom = 1.0
        self._item, self._lowered = session.inventory.held, 0.0

    def follow(self, seconds: float) -> None:
        wanted = _SPRINT_ZOOM if self._session.player.sprinting else 1
        self.zoom = wanted + (self.zoom - wanted) * math.exp(-_ZOOM_RATE * seconds)
        swapping = self._item != self._session.inventory.held
        self._lowered = max(self._lowered + (1 if swapping else -1) * seconds / _SWAP_SECONDS, 0)
        if self._lowered >= 1:
            self._item, self._lowered = self._session.inventory.held, 1

    def bobbed(self, eye: Point, blend: float) -> Point:
        right, up = self._bob(blend)
        east, _, south = look_direction(self._session.player.yaw + 90, 0)
        return eye[0] + east * right, eye[1] + up, eye[2] + south * right

    def hand(self, blend: float) -> Hand:
        ticks = self._session.clock.tick + blend - self._session.hands.swung_at
        right, up = self._bob(blend)
        chewed = (self._session.hands.uses.chewed or -blend) + blend
        sway = -right, up / 2 + _MUNCH * abs(math.sin(chewed / 2))
        swing, raised = min(ticks / SWING_TICKS, 1), min(chewed / 4, 1)
        return Hand(self._item, swing, self._lowered, sway, raised, bool(about(self._item).tool))

    def _bob(self, blend: float) -> tuple[float, float]:
        steps, vigour = self._session.gait.between_ticks(blend)
        lean, size = math.cos(math.pi * steps), vigour * self._settings.view_bobbing
        return _BOB[0] * lean * size, -_BOB[1] * lean * lean * size
