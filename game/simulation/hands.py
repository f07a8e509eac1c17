"""What the mouse buttons do with what is held."""

import math

from game.simulation.actions import Actions
from game.simulation.buckets import pour, scoop
from game.simulation.building import break_block, place_block
from game.simulation.hotbar import BRUSHES, BUCKETS, FLINT_AND_STEEL, Hotbar, item_of
from game.simulation.nature import Nature
from game.simulation.player import Player
from game.simulation.sculptor import Sculptor
from world.blocks import AIR, DRY
from world.grid import Grid
from world.raycast import Hit, cast_ray

_REPEAT_TICKS = {"attack": 5, "use": 4, "pick": 0}  # while the button stays down


class Hands:
    def __init__(self, grid: Grid, player: Player, hotbar: Hotbar, nature: Nature) -> None:
        self._grid, self._player, self._hotbar, self._nature = grid, player, hotbar, nature
        self._next_repeat = dict.fromkeys(_REPEAT_TICKS, 0)
        self.sculptor = Sculptor(grid, player, hotbar)
        self.swung_at = -math.inf  # a tick

    def act(self, actions: Actions, tick: int) -> None:
        action = next((name for name in _REPEAT_TICKS if self._due(name, actions, tick)), "")
        if not action:
            return
        eye, look = actions.sight or (self._player.eye, self._player.look)
        scooping = action == "use" and self._hotbar.held == BUCKETS[DRY]
        if self.sculptor.in_hand:
            hit = self.sculptor.aim(eye, look)
        else:
            hit = cast_ray(self._grid, eye, look, self._player.reach, sources=scooping)
        if action != "pick" and (hit or action in actions.pressed):
            self.swung_at = tick
        if hit:
            self._next_repeat[action] = tick + _REPEAT_TICKS[action]
            {"attack": self._attack, "use": self._use, "pick": self._pick}[action](hit)

    def _due(self, action: str, actions: Actions, tick: int) -> bool:
        repeating = action in actions.held and tick >= self._next_repeat[action]
        # A bucket would pour out at once what it had just taken.
        once = action == "use" and self._hotbar.held in BUCKETS
        return (repeating and not once) or action in actions.pressed

    def _attack(self, hit: Hit) -> None:
        digging = self._grid.blocks[self._grid.state(hit.cell)].smooth or self.sculptor.in_hand
        if edit := self.sculptor.remove(hit) if digging else break_block(self._grid, hit.cell):
            self._nature.effects.broken(edit)

    def _pick(self, hit: Hit) -> None:
        blocks = self._grid.blocks
        self._hotbar.take(item_of(blocks, blocks[self._grid.state(hit.cell)].name))

    def _use(self, hit: Hit) -> None:
        grid, hotbar, held = self._grid, self._hotbar, self._hotbar.held
        if held in BRUSHES:
            if edit := self.sculptor.add(hit):
                self._nature.effects.placed(edit)
        elif held == FLINT_AND_STEEL:
            self._nature.effects.strike(hit.point)
            self._nature.explosives.ignite(hit.cell)
        elif held == BUCKETS[DRY]:
            # A full bucket never runs out, so with one at hand this can stay empty.
            if fluid := scoop(grid, hit.cell):
                self._nature.effects.poured(hit.point, fluid)
            if (filled := BUCKETS[fluid]) not in hotbar.names:
                hotbar.take(filled)
        elif held in BUCKETS:
            pour(grid, hit, BUCKETS.index(held))
            self._nature.effects.poured(hit.point, BUCKETS.index(held))
        # A slot that names a block this version lacks is empty.
        elif edit := place_block(grid, self._player, hit, grid.blocks.defaults.get(held, AIR)):
            self._nature.effects.placed(edit)
