"""Game time: the time of day, and how real seconds become ticks."""

import msgspec

from voxelsea.world.base.space import DAY_TICKS

TICKS_PER_SECOND = 20
NAMED_TIMES = {"day": 1000, "noon": 6000, "night": 13000, "midnight": 18000}
_TWILIGHT_AND_NIGHT, _NIGHT = range(12_500, DAY_TICKS), range(13_000, 23_000)
_MOST_CATCH_UP = 10


class Clock(msgspec.Struct):
    """A world's age in ticks, and its time of day."""

    tick: int = 0  # since the world was made
    time: int = NAMED_TIMES["day"]
    running: bool = True

    @property
    def is_day(self) -> bool:
        """Whether the sun is high enough to burn the undead."""
        return self.time not in _TWILIGHT_AND_NIGHT

    @property
    def is_night(self) -> bool:
        """Whether the sky is dark enough for monsters."""
        return self.time in _NIGHT

    def advance(self) -> None:
        self.tick += 1
        if self.running:
            self.time = (self.time + 1) % DAY_TICKS


class TickTimer:
    """Turns real seconds into ticks, the same at any frame rate. After a stall it does not race."""

    def __init__(self) -> None:
        self.blend = 0.0  # how far the present is from the last tick to the next

    def ticks_due(self, seconds: float) -> int:
        due, self.blend = divmod(self.blend + seconds * TICKS_PER_SECOND, 1)
        return min(int(due), _MOST_CATCH_UP)
