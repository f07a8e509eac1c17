"""Health, armour, food and breath, above the hotbar, and what tints the whole view."""

import math

from voxelsea.game.client.hud.hud import Hud
from voxelsea.game.client.session import Session
from voxelsea.game.items.inventory import HOTBAR
from voxelsea.game.player.vitals import full_breath
from voxelsea.render.ui.canvas import Canvas
from voxelsea.world.grid.creature_state import HURT_TICKS

_PITCH, _SIGNS = 9, 10
_HEARTS = ("empty_heart", "half_heart", "heart")
_FOOD = ("empty_food", "half_food", "food")
_ARMOUR = ("empty_armour", "half_armour", "armour")
_LOW_HEALTH, _LOW_FOOD = 4, 6  # with no more than this, the signs tremble
_WAKING_TICKS = 40
_TONGUES = 48
_FLAME_LAYERS = (
    (1.0, (0.9, 0.25, 0.03, 0.45)),
    (0.7, (1, 0.55, 0.08, 0.45)),
    (0.35, (1, 0.88, 0.4, 0.5)),
)


def draw_gauges(hud: Hud, session: Session) -> None:
    player = session.player
    left, top, side, _ = hud.slot_rect(0)
    right = hud.slot_rect(HOTBAR - 1)[0] + side
    trembling = player.health <= _LOW_HEALTH or player.hurt_ticks > 0
    for number in range(_SIGNS):
        halves = _halves(player.health, number)
        jitter = (session.clock.tick // 2 + number) % 2 if trembling else 0
        hud.draw_sign(_HEARTS[halves], left - 3 + number * _PITCH, top - 14 - jitter)
    if armour := player.inventory.armour:
        for number in range(_SIGNS):
            hud.draw_sign(_ARMOUR[_halves(armour, number)], left - 3 + number * _PITCH, top - 24)
    row = top - 14
    if session.sim.rules.difficulty != "peaceful":
        for number in range(_SIGNS):
            jitter = (session.clock.tick // 3 + number) % 2 if player.food <= _LOW_FOOD else 0
            sign = _FOOD[_halves(player.food, number)]
            hud.draw_sign(sign, right - 12 - number * _PITCH, row - jitter)
        row -= 10
    full = full_breath(player)
    if player.conduit_ticks:
        hud.draw_icon("conduit", right - 16, row - 7)
    elif player.breath < full:
        for number in range(math.ceil(_SIGNS * player.breath / full)):
            hud.draw_sign("bubble", right - 12 - number * _PITCH, row - 1)


def _halves(points: int, number: int) -> int:
    """How full one of a gauge's signs is, from 0 to 2."""
    return max(0, min(points - 2 * number, 2))


def draw_overlay(canvas: Canvas, session: Session) -> None:
    """Tints the whole view: red after damage, orange in flames, and dark after a sleep."""
    whole = (0, 0, canvas.width, canvas.height)
    if hurt_ticks := session.player.hurt_ticks:
        canvas.rect(whole, (0.7, 0.05, 0.05, 0.3 * hurt_ticks / HURT_TICKS))
    if session.player.burn_ticks:
        _draw_flames(canvas, session.clock.tick)
    awake = session.clock.tick - session.slept_at
    if awake < _WAKING_TICKS:
        canvas.rect(whole, (0, 0, 0.02, min(1.5 * (1 - awake / _WAKING_TICKS), 1)))


def _draw_flames(canvas: Canvas, tick: int) -> None:
    """Tongues along the bottom of the view, which are tallest at its sides."""
    width = canvas.width / _TONGUES
    for tongue in range(_TONGUES):
        outward = abs(2 * tongue / (_TONGUES - 1) - 1)
        flicker = math.sin(0.9 * tick + 2.4 * tongue) + math.sin(0.5 * tick + 1.1 * tongue)
        height = canvas.height * (0.1 + 0.22 * outward**2) * (1 + 0.2 * flicker)
        for share, colour in _FLAME_LAYERS:
            rect = tongue * width, canvas.height - share * height, width, share * height
            canvas.rect(rect, colour)
