"""What a player does in one tick, as plain data."""

from dataclasses import dataclass
from typing import Literal, get_args

from voxelsea.world.base.space import Point

MODES = ("creative", "survival")  # that a world can be made in
GameMode = Literal["survival", "creative", "adventure", "spectator"]  # a player's
GAME_MODES: tuple[GameMode, ...] = get_args(GameMode)  # by Minecraft's number
Difficulty = Literal["peaceful", "easy", "normal", "hard"]
DIFFICULTIES: tuple[Difficulty, ...] = get_args(Difficulty)
STYLES = ("blocks", "smooth")
HOLDABLE = ("forward", "back", "left", "right", "jump", "sneak", "sprint", "attack", "use")


@dataclass(frozen=True)
class Actions:
    """A player's input for one tick: the controls that are held, and those just pressed."""

    held: frozenset[str] = frozenset()
    # Begun since the last tick: any of those, or "pick", "fly", "drop" or "drop_stack".
    # A guest adds "catch" when its blow or its bucket has met one of the fish that it shows.
    pressed: frozenset[str] = frozenset()
    # The eye and direction of the picture on which the player clicked. It lies between two ticks.
    sight: tuple[Point, Point] | None = None
    creature: int = 0  # the id of one, or of a boat, that a guest has clicked on

    def __contains__(self, action: str) -> bool:
        return action in self.held or action in self.pressed

    def axis(self, positive: str, negative: str) -> int:
        """1, -1 or 0, for a pair of opposite controls."""
        return (positive in self) - (negative in self)
