"""What the mouse buttons do with what is held."""

import math
from collections.abc import Callable

import numpy as np

from game.simulation.actions import Actions
from game.simulation.buckets import pour, scoop
from game.simulation.building import break_block, place_block, swing
from game.simulation.hotbar import BRUSHES, BUCKETS, FLINT_AND_STEEL, WAND, Hotbar, item_of
from game.simulation.nature import Nature
from game.simulation.player import Player
from game.simulation.sculptor import Sculptor
from game.simulation.workshop import Workshop
from world.blocks import AIR, DRY
from world.errors import GameError
from world.grid import Grid
from world.raycast import Hit, cast_ray
from world.space import EAST, HEIGHT, NORTH, SOUTH, WEST, Cell, Point, beside, cell_of, facing

_REPEAT_TICKS = {"attack": 5, "use": 4, "pick": 0}  # while the button stays down
_AFTER_SWING_TICKS, _AFTER_PASTE_TICKS = 10, 20
_TOOL_REACH, _IN_THE_AIR = (
    48.0,
    12,
)  # the second is how far off a paste hangs, with nothing in sight


class Hands:
    def __init__(
        self,
        grid: Grid,
        player: Player,
        hotbar: Hotbar,
        nature: Nature,
        workshop: Workshop,
        warn: Callable[[str], None],
    ) -> None:
        self._workshop, self._warn = workshop, warn
        self._grid, self._player, self._hotbar, self._nature = grid, player, hotbar, nature
        self._next_repeat = dict.fromkeys(_REPEAT_TICKS, 0)
        self.sculptor = Sculptor(grid, player, hotbar)
        self.swung_at = -math.inf  # a tick

    def act(self, actions: Actions, tick: int) -> None:
        action = next((name for name in _REPEAT_TICKS if self._due(name, actions, tick)), "")
        if not action:
            return
        eye, look = actions.sight or (self._player.eye, self._player.look)
        if self._workshop.pasting:
            if action in actions.pressed and action != "pick":
                self._end_paste(self.paste_corner(eye, look) if action == "use" else None)
                self._next_repeat[action] = tick + _AFTER_PASTE_TICKS
            return
        hit = self.aim(eye, look, scooping=action == "use" and self._hotbar.held == BUCKETS[DRY])
        if action != "pick" and (hit or action in actions.pressed):
            self.swung_at = tick
        if hit:
            self._next_repeat[action] = tick + _REPEAT_TICKS[action]
            if self._hotbar.held == WAND and action != "pick":
                self._workshop.corners[action == "use"] = hit.cell
            elif (
                action == "use" and "sneak" not in actions and (edit := swing(self._grid, hit.cell))
            ):
                self._next_repeat[action] = tick + _AFTER_SWING_TICKS
                self._nature.effects.placed(edit)
            else:
                {"attack": self._attack, "use": self._use, "pick": self._pick}[action](hit)

    def aim(self, eye: Point, look: Point, *, scooping: bool = False) -> Hit | None:
        is_tool = self.sculptor.in_hand or self._hotbar.held == WAND or self._workshop.pasting
        reach = _TOOL_REACH if is_tool and self._player.creative else self._player.reach
        return cast_ray(self._grid, eye, look, reach, sources=scooping)

    def paste_corner(self, eye: Point, look: Point) -> Cell:
        """The copy stands on the spot that is aimed at, and reaches away from the player."""
        hit, (height, length, width) = self.aim(eye, look), self._workshop.copied.shape
        ahead = np.add(eye, np.multiply(look, _IN_THE_AIR)).tolist()
        x, y, z = beside(hit.cell, hit.side) if hit else cell_of(ahead)
        side = facing(self._player.yaw)
        x -= {EAST: 0, WEST: width - 1}.get(side, width // 2)
        z -= {SOUTH: 0, NORTH: length - 1}.get(side, length // 2)
        return x, max(0, min(y, HEIGHT - height)), z

    def _end_paste(self, corner: Cell | None) -> None:
        self._workshop.pasting = False
        try:
            if corner:
                self._workshop.paste(corner)
        except GameError as error:
            self._warn(str(error))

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
