"""What the mouse buttons do, and to what."""

import math

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.catalogue import BUCKETS, CATCH, WAND, item_of
from voxelsea.game.items.stacks import Stack
from voxelsea.game.player.brushes import Sculptor
from voxelsea.game.player.building import break_block
from voxelsea.game.player.item_use import ItemUse
from voxelsea.game.player.mining import Miner
from voxelsea.game.player.region_editor import RegionEditor
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.simulation.furniture import Furniture
from voxelsea.game.simulation.progress import Progress
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import (
    EAST,
    HEIGHT,
    NORTH,
    SOUTH,
    WEST,
    Cell,
    Point,
    beside,
    cell_of,
    facing,
)
from voxelsea.world.content.blocks import DRY
from voxelsea.world.physics.raycast import Hit, cast_ray
from voxelsea.world.world import World

SWING_TICKS = 5
_REPEAT_TICKS = {"attack": 5, "use": 4, "pick": 0}  # while the button stays down
_AFTER_FURNITURE_TICKS, _AFTER_PASTE_TICKS = 10, 20
_TOOL_REACH = 48.0
_IN_THE_AIR = 12  # how far off a paste hangs, with nothing in sight


class Interaction:
    def __init__(
        self,
        world: World,
        progress: Progress,
        nature: WorldSimulation,
        workshop: RegionEditor,
        furniture: Furniture,
    ) -> None:
        self._grid, self._player, self._inventory = world.grid, progress.player, progress.inventory
        self._nature, self._workshop, self._furniture = nature, workshop, furniture
        self._warn, self._next_repeat = world.warnings.append, dict.fromkeys(_REPEAT_TICKS, 0)
        own = self._grid, self._player, self._inventory
        self.sculptor = Sculptor(*own)
        self.miner, self.uses = Miner(*own, nature, self.sculptor), ItemUse(*own, nature)
        self.swung_at = -math.inf  # a tick

    def act(self, actions: Actions, tick: int) -> None:
        eye, look = actions.sight or (self._player.eye, self._player.look)
        if not actions.pressed.isdisjoint(("drop", "drop_stack")):
            thrown = self._inventory.hand.take(1 if "drop" in actions.pressed else None)
            self._nature.drops.throw(thrown, self._player)
        toiling = "attack" in actions and not (self._player.creative or self._workshop.pasting)
        self.miner.dig(self.aim(eye, look) if toiling else None)
        if toiling and tick >= self.swung_at + SWING_TICKS:
            self.swung_at = tick
            self._strike_at_fish(eye, look)
        self.uses.eat(wanting="use" in actions and not toiling)
        action = next((name for name in _REPEAT_TICKS if self._due(name, actions, tick)), "")
        if action and self._workshop.pasting:
            if action in actions.pressed and action != "pick":
                self._end_paste(self.paste_corner(eye, look) if action == "use" else None)
                self._next_repeat[action] = tick + _AFTER_PASTE_TICKS
        elif action and not toiling:
            scooping = action == "use" and self._inventory.held == BUCKETS[DRY]
            self._click(action, actions, self.aim(eye, look, scooping=scooping), tick)

    def _click(self, action: str, actions: Actions, hit: Hit | None, tick: int) -> None:
        afresh, using = action in actions.pressed, action == "use"
        if action != "pick" and (hit or afresh) and not self.uses.chewed:
            self.swung_at = tick
        if hit:
            self._next_repeat[action] = tick + _REPEAT_TICKS[action]
        if hit and self._inventory.held == WAND and action != "pick":
            self._workshop.corners[using] = hit.cell
        elif (
            hit
            and using
            and "sneak" not in actions
            and self._furniture.use(hit.cell, afresh=afresh)
        ):
            self._next_repeat[action] = tick + _AFTER_FURNITURE_TICKS
        elif hit and using and self.sculptor.in_hand:
            if edit := self.sculptor.add(hit):
                self._nature.effects.placed(edit)
        elif using:
            self.uses.use(hit, afresh=afresh)
        elif hit:
            (self._attack if action == "attack" else self._pick)(hit)

    def aim(self, eye: Point, look: Point, *, scooping: bool = False) -> Hit | None:
        is_tool = self.sculptor.in_hand or self._inventory.held == WAND or self._workshop.pasting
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
        once = action == "use" and self._inventory.held in BUCKETS
        return (repeating and not once) or action in actions.pressed

    def _attack(self, hit: Hit) -> None:
        digging = self._grid.blocks[self._grid.state(hit.cell)].smooth or self.sculptor.in_hand
        if edit := self.sculptor.remove(hit) if digging else break_block(self._grid, hit.cell):
            self._nature.effects.broken(edit)

    def _strike_at_fish(self, eye: Point, look: Point) -> None:
        reach = math.dist(eye, hit.point) if (hit := self.aim(eye, look)) else self._player.reach
        if place := self._nature.shoals.catch(eye, look, reach):
            self._nature.drops.hand_over(Stack(CATCH, 1), self._inventory, self._player)
            self._nature.effects.caught(place)

    def _pick(self, hit: Hit) -> None:
        blocks, inventory = self._grid.blocks, self._inventory
        item = item_of(blocks, blocks[self._grid.state(hit.cell)].name)
        (inventory.conjure if self._player.creative else inventory.equip)(item)
