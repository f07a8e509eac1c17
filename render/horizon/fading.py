"""Cross-fades from one set of the horizon's tiles to the next."""

from voxelsea.render.horizon.tiles import TileMesh

FADE_SECONDS = 0.6


class CrossFade:
    """The tiles that are drawn: those that stay, those that fade in, and those that fade out.

    There is one fade at a time. Changes that come during it wait, and fade together in the next.
    """

    def __init__(self) -> None:
        self.steady: list[TileMesh] = []
        self.entering: list[TileMesh] = []
        self.leaving: list[TileMesh] = []
        self.progress = 1.0  # from 0 to 1
        self._target: list[TileMesh] = []
        self._started = 0.0

    def update(self, wanted: list[TileMesh], seconds: float) -> None:
        if self.entering or self.leaving:
            self.progress = (seconds - self._started) / FADE_SECONDS
            if self.progress < 1:
                return
            self.jump_to(self._target)
        if wanted != self._target:
            before = set(self._target)
            after = set(wanted)
            self.steady = [mesh for mesh in wanted if mesh in before]
            self.entering = [mesh for mesh in wanted if mesh not in before]
            self.leaving = [mesh for mesh in self._target if mesh not in after]
            self.progress = 0.0
            self._target = wanted
            self._started = seconds

    def jump_to(self, wanted: list[TileMesh]) -> None:
        """Shows some tiles at once."""
        self.steady = self._target = wanted
        self.entering = []
        self.leaving = []
        self.progress = 1.0
