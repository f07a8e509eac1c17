"""The small motions of the player's view: a sprint's zoom, the bob of a step, and the hand."""

import math

from voxelsea.game.client.session import Session
from voxelsea.game.client.view.player_models import shown_item, shown_skin
from voxelsea.game.items.names import BOW
from voxelsea.game.player.bow import FULL_DRAW_TICKS
from voxelsea.game.player.interaction import SWING_TICKS
from voxelsea.render.frame.scene import Hand
from voxelsea.world.base.space import Point, look_direction

_SPRINT_ZOOM, _ZOOM_RATE = 1.1, 12
_AIMING_ZOOM, _AIMING_SHIFT = 0.15, 0.16
_SWAP_SECONDS = 0.1  # to lower one item, and again to raise the next
_MUNCH = 0.04
_BOB = (0.035, 0.07)  # sideways and down, in blocks


class ViewModel:
    """The first-person animation: how the hand swings, the view bobs, and a sprint widens it."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self.zoom = 1.0
        self._item = session.inventory.held
        self._lowered = 0.0

    def follow(self, seconds: float) -> None:
        wanted = _SPRINT_ZOOM if self._session.player.sprinting else 1
        wanted -= _AIMING_ZOOM * self._draw() ** 2
        self.zoom = wanted + (self.zoom - wanted) * math.exp(-_ZOOM_RATE * seconds)
        held = self._session.inventory.held
        step = seconds / _SWAP_SECONDS
        self._lowered = self._lowered + step if self._item != held else max(self._lowered - step, 0)
        if self._lowered >= 1:
            self._item = held
            self._lowered = 1

    def bobbed(self, eye: Point, blend: float) -> Point:
        right, up = self._bob(blend)
        east, _, south = look_direction(self._session.player.yaw + 90, 0)
        return eye[0] + east * right, eye[1] + up, eye[2] + south * right

    def hand(self, blend: float) -> Hand:
        session = self._session
        since_swing = session.interaction.ticks + blend - session.interaction.swung_at
        eating_ticks = session.interaction.eating.ticks
        eaten = eating_ticks + blend if eating_ticks else 0
        right, up = self._bob(blend)
        draw = self._draw()
        if draw and self._item == BOW:
            picture = f"{BOW}_drawn_{1 + int(2 * draw)}"
            return Hand(picture, 1, 0, (-right - _AIMING_SHIFT * min(3 * draw, 1), up / 2 + 0.05))
        return Hand(
            item=shown_item(session.player) if self._item == session.inventory.held else self._item,
            swing=min(since_swing / SWING_TICKS, 1),
            lowered=self._lowered,
            sway=(-right, up / 2 + _MUNCH * abs(math.sin(eaten / 2))),
            raised=min(eaten / 4, 1),
            gripped=bool(session.content.items[self._item].tool),
            skin=shown_skin(session, session.player),
        )

    def _draw(self) -> float:
        """How far the bow is drawn, from 0 to 1."""
        return min(self._session.interaction.bow.drawn_ticks / FULL_DRAW_TICKS, 1)

    def _bob(self, blend: float) -> tuple[float, float]:
        """How far a step has moved the eye to the right, and up."""
        if not self._session.settings.view_bobbing or self._session.bodies.shows_own:
            return 0, 0
        steps, pace = self._session.footsteps.between_ticks(blend)
        lean = math.cos(math.pi * steps)
        return _BOB[0] * lean * pace, -_BOB[1] * lean * lean * pace
