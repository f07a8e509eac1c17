"""Gathers presses and releases into the actions of the next tick."""

import math

from voxelsea.game.protocol.actions import HOLDABLE, Actions
from voxelsea.world.base.space import Point

_AIMED = ("attack", "use", "pick")
_DOUBLE_TAP_SECONDS = 0.3


class Controls:
    """Collects the key presses between two ticks, and spots the double taps to fly and sprint."""

    def __init__(self) -> None:
        self._held: set[str] = set()
        self._pressed: set[str] = set()  # so that a tap between two ticks still counts
        self._tapped_at: dict[str, float] = {}
        self._running = False  # a sprint lasts for as long as one goes forward
        self._sight: tuple[Point, Point] | None = None

    def press(self, action: str, now: float, sight: tuple[Point, Point]) -> None:
        self._pressed.add(action)
        if action in HOLDABLE:
            self._held.add(action)
        if action in _AIMED:
            self._sight = sight
        if now - self._tapped_at.pop(action, -math.inf) > _DOUBLE_TAP_SECONDS:
            self._tapped_at[action] = now
        elif action == "jump":
            self._pressed.add("fly")
        elif action == "forward":
            self._running = True

    def resume(self, action: str) -> None:
        """Holds an action whose key was down before the game had the keyboard."""
        if action in HOLDABLE and action not in _AIMED:
            self._held.add(action)

    def release(self, action: str) -> None:
        self._held.discard(action)

    def take(self) -> Actions:
        active = self._held | self._pressed
        self._running = "forward" in active and (self._running or "sprint" in active)
        held = self._held | {"sprint"} if self._running else self._held
        actions = Actions(frozenset(held), frozenset(self._pressed), self._sight)
        self._pressed = set()
        self._sight = None
        return actions
