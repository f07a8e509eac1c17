"""Health and breath, above the hotbar, and what tints the whole view."""

import math

from voxelsea.game.client.hud.hud import Hud
from voxelsea.game.client.session import Session
from voxelsea.game.core.player import FULL_HEALTH, HURT_TICKS
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.player.vitals import full_breath
from voxelsea.render.ui.canvas import Canvas

_PITCH, _BUBBLES = 9, 10
_HEARTS = ("empty_heart", "half_heart", "heart")
_LOW_HEALTH = 4  # with no more health than this, the hearts tremble
_WAKING_TICKS = 40


def draw_gauges(canvas: Canvas, hud: Hud, session: Session) -> None:
    player = session.player
    left, top, side, _ = hud.slot_rect(0)
    right = hud.slot_rect(HOTBAR - 1)[0] + side
    trembling = player.health <= _LOW_HEALTH or player.hurt_ticks > 0
    for number in range(FULL_HEALTH // 2):
        halves = max(0, min(player.health - 2 * number, 2))
        jitter = (session.clock.tick // 2 + number) % 2 if trembling else 0
        hud.draw_sign(_HEARTS[halves], left - 3 + number * _PITCH, top - 14 - jitter)
    full = full_breath(player)
    if player.breath < full:
        for number in range(math.ceil(_BUBBLES * player.breath / full)):
            hud.draw_sign("bubble", right - 12 - number * _PITCH, top - 15)


def draw_overlay(canvas: Canvas, session: Session) -> None:
    """Tints the whole view: red after damage, and dark after a sleep."""
    whole = (0, 0, canvas.width, canvas.height)
    if hurt_ticks := session.player.hurt_ticks:
        canvas.rect(whole, (0.7, 0.05, 0.05, 0.3 * hurt_ticks / HURT_TICKS))
    awake = session.clock.tick - session.slept_at
    if awake < _WAKING_TICKS:
        canvas.rect(whole, (0, 0, 0.02, min(1.5 * (1 - awake / _WAKING_TICKS), 1)))
