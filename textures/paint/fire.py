"""The frames of fire: tongues of flame that rise, waver and tear off, in a loop."""

import numpy as np

from . import palette
from .canvas import CLEAR, SIZE, Pixels, colour

FRAMES = 16
# Each tongue's middle, half its width and its height, in pixels, and its phase, in turns.
_TONGUES = ((2.0, 2.9, 10, 0.0), (6.0, 3.3, 14, 0.37), (10.5, 3.1, 12, 0.71), (13.8, 2.5, 9, 0.2))
_HEATS = (0.0, 0.14, 0.32, 0.54, 0.8)  # at which each shade begins


def _wave(turns: np.ndarray | float) -> np.ndarray:
    """Like a sine, but of parabolas, so that every machine paints the same pixels."""
    phase = np.asarray(turns) % 1 * 2 - 1
    return np.asarray(4 * phase * (np.abs(phase) - 1))


def _frame(time: float) -> Pixels:
    """`time` is the share of the loop that has passed."""
    up, across = np.mgrid[SIZE - 1 : -1 : -1, :SIZE] + 0.5
    heat = np.full((SIZE, SIZE), -1.0)
    for middle, width, height, phase in _TONGUES:
        rise = up / (height * (1 + 0.16 * _wave(time + phase)))
        bend = 1.5 * rise * _wave(up / 14 - time + phase)
        pinch = 0.2 * rise * _wave(up / 8 - 2 * time + 3 * phase)
        aside = np.abs(across - middle - bend) / width
        heat = np.maximum(heat, 1 - 0.92 * rise - aside * (0.35 + 0.65 * aside) * 0.8 + pinch)
    shades = np.digitize(heat, _HEATS) - 1
    return colour(np.where(shades < 0, CLEAR, shades), palette.BLAZE)


def paint() -> dict[str, Pixels]:
    return {f"fire_{frame}" if frame else "fire": _frame(frame / FRAMES) for frame in range(FRAMES)}
