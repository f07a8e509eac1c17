"""The full-screen progress bar, for loading and for long commands."""

from voxelsea.game.client.ui.style import ACCENT, EDGE, MUTED, PANEL, draw_deep, draw_logo
from voxelsea.render.ui.canvas import Canvas

PREPARING = "Preparing the engine (slow only the first time)"
_BAR_WIDTH = 200
_BAR_HEIGHT = 9


def draw_progress(canvas: Canvas, label: str, share: float) -> None:
    """Covers the screen with the logo, a bar that is `share` full, and a label."""
    x = (canvas.width - _BAR_WIDTH) // 2
    y = canvas.height // 2 + 8
    draw_deep(canvas)
    draw_logo(canvas, y - 80, 5)
    bar = (x, y, _BAR_WIDTH, _BAR_HEIGHT)
    canvas.rect(bar, PANEL)
    canvas.frame(bar, EDGE)
    canvas.rect((x + 2, y + 2, round((_BAR_WIDTH - 4) * share), _BAR_HEIGHT - 4), ACCENT)
    canvas.centred(label, y + 16, MUTED)
