"""What a hoe, a shovel and bone meal do to the ground."""

import itertools

import numpy as np

from voxelsea.game.blocks.farmland import WETTEST, Farmland
from voxelsea.game.core.growth import above
from voxelsea.game.core.item_behaviour import ItemBehaviour, Use
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.names import BONE_MEAL
from voxelsea.game.phrases import display_name
from voxelsea.game.player.building import check_editable, propose_placing
from voxelsea.game.protocol.events import Fertilised
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import DOWN, UP, Cell, beside
from voxelsea.world.content.block_types import AIR, DRY
from voxelsea.world.content.items import ItemType
from voxelsea.world.editing.edit import apply_edit, set_blocks
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.ground import Hit
from voxelsea.world.physics.collision import overlap

_GROUND_LEVEL = 0.96  # in the cell: a little under the farmland, so that it hides no furrow
_PATH = "dirt_path"
_AROUND = np.array([(x, 0, z) for x, z in itertools.product((-1, 0, 1), repeat=2)])


class Hoe(ItemBehaviour):
    """It tills soil."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return item.tool == "hoe"

    def used(self, player: Player, use: Use) -> None:
        if use.hit:
            _till(self.sim, player, use.hit)
            self.wear_out(player)


class Shovel(ItemBehaviour):
    """It turns soil into a path."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return item.tool == "shovel"

    def used(self, player: Player, use: Use) -> None:
        if use.hit and _make_path(self.sim, player, use.hit):
            self.wear_out(player)


class BoneMeal(ItemBehaviour):
    """It makes a plant grow."""

    @staticmethod
    def suits(name: str, item: ItemType) -> bool:
        return name == BONE_MEAL

    def used(self, player: Player, use: Use) -> None:
        if use.hit:
            self.use_up(player, _fertilise(self.sim, player, use.hit))


def is_farmland(grid: Grid, hit: Hit | None) -> bool:
    return hit is not None and grid.blocks[grid.state(hit.cell)].name == "farmland"


def _till(sim: WorldSimulation, player: Player, hit: Hit) -> None:
    """Turns soil into farmland, and clears the weeds off it. If it cannot, the error says why."""
    grid = sim.grid
    cell = _topsoil(grid, hit.cell)
    check_editable(grid, cell)
    soil = grid.blocks[grid.state(cell)]
    if not soil.has_tag("tillable"):
        raise GameError(f"a hoe tills grass and dirt, and not {display_name(soil.bare_name)}")
    farmland = sim.block_hooks.instance_of(Farmland)
    (state,) = farmland.states_for(WETTEST * farmland.are_watered(grid.address_of(cell))).tolist()
    _work_soil(sim, player, cell, state)


def _make_path(sim: WorldSimulation, player: Player, hit: Hit) -> bool:
    """Turns soil into a path, and clears the weeds off it. Returns whether there was soil."""
    grid = sim.grid
    cell = _topsoil(grid, hit.cell)
    soil = grid.blocks[grid.state(cell)]
    if not soil.has_tag("tillable") or soil.name == _PATH:
        return False
    _work_soil(sim, player, cell, grid.blocks.defaults[_PATH])
    return True


def _work_soil(sim: WorldSimulation, player: Player, cell: Cell, state: int) -> None:
    grid = sim.grid
    over = beside(cell, UP)
    check_editable(grid, over)
    cover = grid.blocks[grid.state(over)]
    if not cover.block.replaceable or cover.fluid != DRY:
        raise GameError(f"the {display_name(cover.bare_name)} is in the way")
    propose_placing(sim, player, cell, state)
    cause = grid.journal.new_cause(player.name)
    if grid.blocks[grid.state(cell)].smooth:
        _level_around(grid, cell, cause)
    edit = set_blocks(grid, {cell: state, over: AIR}, cause)
    _lift_players(sim, cell)
    sim.announce_placed(edit)
    sim.announce_removed("broken", edit, sim.attached)
    sim.drop_loot(edit, sim.attached)


def _fertilise(sim: WorldSimulation, player: Player, hit: Hit) -> int:
    """Uses bone meal on a plant, and returns the cause. If it cannot, the error says why."""
    grid = sim.grid
    cell = beside(hit.cell, UP) if is_farmland(grid, hit) else hit.cell
    if grid.blocks[grid.state(cell)].block.replaceable and cell == hit.cell:
        cell = beside(cell, DOWN)  # the grass block under a tuft
    check_editable(grid, cell)
    behaviour = sim.block_hooks.of(grid.state(cell))
    if not behaviour.can_be_fertilised(cell):
        raise GameError("bone meal is for young crops, saplings, berry bushes and grass")
    propose_placing(sim, player, cell, grid.state(cell))
    cause = grid.journal.new_cause(player.name)
    is_ground = grid.blocks[grid.state(cell)].collides
    sim.events.broadcast(Fertilised(beside(cell, UP) if is_ground else cell))
    if not sim.is_replica:  # a guest cannot foresee the chances
        behaviour.fertilise(cell, cause)
    return cause


def _topsoil(grid: Grid, cell: Cell) -> Cell:
    """The soil that is meant: that under a weed, or the uppermost cell of a smooth slope."""
    if grid.blocks[grid.state(cell)].block.replaceable:
        return beside(cell, DOWN)
    over = beside(cell, UP)
    is_slope = grid.blocks[grid.state(cell)].smooth and grid.blocks[grid.state(over)].smooth
    return over if is_slope else cell


def _lift_players(sim: WorldSimulation, cell: Cell) -> None:
    """Stands players on a new cube, if the smooth ground under their feet was lower."""
    x, y, z = cell
    for player in sim.bodily_players:
        if overlap((x, y, z, x + 1, y + 1, z + 1), player.box):
            player.place((player.position[0], y + 1, player.position[2]))


def _level_around(grid: Grid, cell: Cell, cause: int) -> None:
    """Brings the smooth ground around a cell level with its top, so that a field is no pit."""
    is_ground = grid.blocks.tables.smooth
    around = grid.addresses_of(_AROUND + cell)
    around = around[is_ground[grid.states_at(around)] & ~is_ground[grid.states_at(above(around))]]
    around = around[[grid.surrounded(*grid.columns_at(one).values()) for one in around[:, None]]]
    depth = _GROUND_LEVEL - grid.ground.sample[1]
    densities = np.repeat((depth, depth - 1), len(around))
    change = grid.ground.density_change(np.append(around, above(around)), densities)
    apply_edit(grid, around[:0], np.zeros(0, np.uint16), cause, change)
