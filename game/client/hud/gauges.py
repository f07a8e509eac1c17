"""Health and breath, above the hotbar, and what tints the whole view."""

import math

from voxelsea.game.client.hud.hud import Hud
from voxelsea.game.core.player import FULL_BREATH, FULL_HEALTH, REELING_TICKS
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.simulation.session import Session
from voxelsea.render.ui.canvas import Canvas

_PITCH, _BUBBLES = 9, 10
_DIRE = 4  # with no more health than this, the hearts tremble
_WAKING_TICKS = 40


def draw_gauges(canvas: Canvas, hud: Hud, session: Session) -> None:
    player, tick = session.player, session.clock.tick
    (left, top, side, _), (last, *_) = hud.slot_rect(0), hud.slot_rect(HOTBAR - 1)
    for number in range(FULL_HEALTH // 2):
        heart = ("empty_heart", "half_heart", "heart")[max(0, min(player.health - 2 * number, 2))]
        jitter = (player.health <= _DIRE or player.reeling > 0) * ((tick // 2 + number) % 2)
        hud.draw_sign(heart, left - 3 + number * _PITCH, top - 14 - jitter)
    full = round(FULL_BREATH * session.inventory.boost("breath"))
    for number in range(math.ceil(_BUBBLES * player.breath / full) * (player.breath < full)):
        hud.draw_sign("bubble", last + side - 12 - number * _PITCH, top - 15)


def draw_veil(canvas: Canvas, session: Session) -> None:
    """Red after a harm, and dark after a sleep."""
    whole, awake = (
        (0, 0, canvas.width, canvas.height),
        session.clock.tick - session.furniture.slept_at,
    )
    if reeling := session.player.reeling:
        canvas.rect(whole, (0.7, 0.05, 0.05, 0.3 * reeling / REELING_TICKS))
    if awake < _WAKING_TICKS:
        canvas.rect(whole, (0, 0, 0.02, min(1.5 * (1 - awake / _WAKING_TICKS), 1)))
