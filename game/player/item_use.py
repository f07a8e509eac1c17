"""What using the item in the hand does, and what that costs in survival."""

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.births import summon_creature
from voxelsea.game.items.names import (
    BONE_MEAL,
    BRUSHES,
    BUCKETS,
    FLINT_AND_STEEL,
    REDSTONE,
    TREASURE_MAP,
)
from voxelsea.game.items.stacks import Stack
from voxelsea.game.items.treasure_maps import TREASURE, map_data
from voxelsea.game.player.buckets import pour, scoop
from voxelsea.game.player.building import place_block
from voxelsea.game.player.farming import fertilise, is_farmland, make_path, till
from voxelsea.game.protocol.events import FlintStruck
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import UP, beside, cell_of
from voxelsea.world.content.block_types import AIR, DRY, WATER
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.ground import Hit

_MAP_RANGE = 500  # for a blank one: short, since the search holds up the tick


class ItemUse:
    """A player's use of the held item: wearing, lighting, pouring or placing it."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._grid = sim.grid
        self._player = player
        self._inventory = player.inventory

    def use(self, hit: Hit | None, *, just_pressed: bool, sneaking: bool) -> None:
        """If the item cannot be used so, the error says why."""
        held = self._inventory.held
        item = self._inventory.held_type
        block = self._sim.content.items.placed_as(held)
        if item.worn:
            if just_pressed:
                self._inventory.put_on()
                self._sim.play_sound("place_snow", self._player.eye)
        elif hit and item.plants and is_farmland(self._grid, hit):  # held down, it sows a row
            self._place(hit, block, sneaking=sneaking)
        elif item.heals or item.food:
            if just_pressed and hit and block != AIR:
                self._place(hit, block, sneaking=sneaking)
        elif held in BRUSHES and not self._player.creative:
            raise GameError("a brush works only in creative")
        elif held == TREASURE_MAP:
            if just_pressed and not (self._sim.is_replica or self._inventory.hand.stack.data):
                self._fill_in_map()
        elif not hit:
            return
        elif item.summons:
            self._summon(hit, item.summons)
        elif held == FLINT_AND_STEEL:
            self._strike(hit)
        elif item.tool == "hoe":
            till(self._sim, self._player, hit)
            self._wear_out()
        elif item.tool == "shovel":
            if make_path(self._sim, self._player, hit):
                self._wear_out()
        elif held == REDSTONE:
            raise GameError(
                "there are no wires; a lever, a button or a plate works what is beside it"
            )
        elif held == BONE_MEAL:
            self._use_up(fertilise(self._sim, self._player, hit))
        elif held == BUCKETS[DRY]:
            self._fill_bucket(hit)
        elif held in BUCKETS:
            self._empty_bucket(hit, BUCKETS.index(held))
        elif block != AIR:
            self._place(hit, block, sneaking=sneaking)

    def _fill_in_map(self) -> None:
        """A blank map, such as the palette's, comes to lead to the nearest treasure."""
        planner = self._sim.world.generator.planners.get(TREASURE)
        treasure = planner and planner.nearest(cell_of(self._player.position), _MAP_RANGE)
        if not treasure:
            raise GameError("there is no buried treasure near here; try on a coast")
        self._inventory.hand.stack = Stack(TREASURE_MAP, 1, data=map_data(treasure))
        self._sim.play_sound("brush", self._player.eye)

    def _strike(self, hit: Hit) -> None:
        self._sim.events.broadcast(FlintStruck(hit.point))
        if not self._sim.explosions.ignite(hit.cell, self._player.name):
            place_block(self._sim, self._player, hit, self._grid.blocks.defaults["fire"])
            self._sim.play_sound("kindle", hit.point)
        self._wear_out()

    def _wear_out(self) -> None:
        if not self._player.creative:
            self._inventory.wear_out()

    def _summon(self, hit: Hit, creature: str) -> None:
        x, y, z = beside(hit.cell, hit.side)
        feet = x + 0.5, hit.point[1] if hit.side == UP else y, z + 0.5
        cause = self._grid.journal.new_cause(self._player.name)
        if not self._sim.is_replica:
            summon_creature(self._sim, creature, feet, cause)
        self._sim.play_sound("pop", feet)
        self._use_up(cause)

    def _fill_bucket(self, hit: Hit) -> None:
        fluid = self._grid.blocks[self._grid.state(hit.cell)].fluid
        edit = scoop(self._grid, hit.cell, self._player.name)
        self._after_bucket(edit, hit, fluid)
        self._use_up(edit.cause, leaving=BUCKETS[fluid])
        # In creative a full bucket never runs out, so with one at hand this can stay empty.
        if self._player.creative and BUCKETS[fluid] not in self._inventory.hotbar:
            displaced = self._inventory.replace(self._inventory.hand, BUCKETS[fluid])
            self._sim.drops.give(displaced, self._player)

    def _empty_bucket(self, hit: Hit, fluid: int) -> None:
        edit = pour(self._grid, hit, fluid, self._player.name)
        self._after_bucket(edit, hit, fluid)
        self._use_up(edit.cause, leaving=BUCKETS[DRY])

    def _after_bucket(self, edit: Edit, hit: Hit, fluid: int) -> None:
        self._sim.drop_loot(edit, self._sim.attached)
        self._sim.play_sound("stroke" if fluid == WATER else "gloop", hit.point)

    def _place(self, hit: Hit, block: int, *, sneaking: bool) -> None:
        if edit := place_block(self._sim, self._player, hit, block):
            self._sim.announce_placed(edit)
            self._use_up(edit.cause)
            if not self._sim.is_replica:
                x, y, z = self._grid.cells_at(edit.addresses[:1])[0].tolist()
                behaviour = self._sim.block_hooks.of(int(edit.states[0]))
                behaviour.placed_by(self._player, (x, y, z), edit.cause, sneaking=sneaking)

    def _use_up(self, cause: int, leaving: str = "") -> None:
        """In survival, takes one from the hand. Undoing that transaction gives it back."""
        if self._player.creative:
            return
        hand = self._inventory.hand
        self._grid.journal.note_used(cause, hand.take(1).item, leaving)
        if leaving and hand.stack:
            self._sim.drops.give(Stack(leaving, 1), self._player)
        elif leaving:
            hand.stack = Stack(leaving, 1)
