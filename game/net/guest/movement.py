"""Checks a guest's predicted movement against the server's, and corrects it smoothly."""

import math
from collections import deque
from dataclasses import dataclass

from voxelsea.game.net.wire.messages import Body
from voxelsea.game.net.wire.players import body_of, set_body
from voxelsea.game.player.controller import PlayerController
from voxelsea.game.player.movement import move
from voxelsea.game.protocol.actions import Actions
from voxelsea.world.base.space import Point
from voxelsea.world.grid.grid import Grid

_NONE: Point = (0.0, 0.0, 0.0)
_OFFSET_KEEP = 0.65  # from one tick to the next
_LONGEST_GLIDE = 8.0


@dataclass
class _Step:
    """One tick that the guest has predicted: its input, and the body that came of it."""

    request: int
    actions: Actions
    facing: tuple[float, float]
    body: Body


class PredictedMovement:
    """The steps that the server has yet to confirm. After a correction they are replayed."""

    def __init__(self, grid: Grid, controller: PlayerController) -> None:
        self._grid = grid
        self._controller = controller
        self._player = controller.player
        self._steps: deque[_Step] = deque()
        self._expected = self._on_server = body_of(self._player)  # after the last handled step
        self.corrections = 0
        self.view_offset = _NONE  # hides a correction, and shrinks to nothing

    def note_step(self, request: int, actions: Actions) -> None:
        player = self._player
        self._steps.append(_Step(request, actions, (player.yaw, player.pitch), body_of(player)))

    def tick(self) -> None:
        x, y, z = (along * _OFFSET_KEEP for along in self.view_offset)
        self.view_offset = (x, y, z) if math.hypot(x, y, z) > 1e-4 else _NONE

    def receive(self, handled: int, body: Body | None, *, teleported: bool) -> None:
        self._on_server = body or self._on_server
        while self._steps and self._steps[0].request <= handled:
            self._expected = self._steps.popleft().body
        if self._expected == self._on_server:
            return
        shown = [a + b for a, b in zip(self._player.eye, self.view_offset, strict=True)]
        is_carried = self._on_server.ride and not self._on_server.hull  # which is not predicted
        self.corrections += not is_carried
        self._expected = self._on_server
        self._replay()
        x, y, z = (a - b for a, b in zip(shown, self._player.eye, strict=True))
        is_far = teleported or math.hypot(x, y, z) > _LONGEST_GLIDE
        self.view_offset = _NONE if is_far else (x, y, z)

    def _replay(self) -> None:
        player = self._player
        facing = player.yaw, player.pitch
        set_body(player, self._on_server)
        for step in self._steps:
            player.yaw, player.pitch = step.facing
            if self._controller.has_ground:
                move(player, step.actions, self._grid, self._controller.flight)
            step.body = body_of(player)
        player.yaw, player.pitch = facing
