"""Passes the game's block and item hooks on to a mod's behaviours."""

import functools
from collections.abc import Callable, Iterable

import numpy as np

from voxelsea.game.api import behaviours as api
from voxelsea.game.api.entities import Player as ApiPlayer
from voxelsea.game.api.errors import Error
from voxelsea.game.core.block_behaviour import BlockBatch, BlockBehaviour
from voxelsea.game.core.game_events import ref_to_player
from voxelsea.game.core.item_behaviour import ItemBehaviour, Use
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.mod_runtime.caller import ModCaller
from voxelsea.game.scripting.reading import load_unless_there
from voxelsea.world.base.errors import close_match
from voxelsea.world.base.space import Cell, column_of
from voxelsea.world.editing.edit import can_edit
from voxelsea.world.grid.journal import NO_CAUSE

Defer = Callable[[Callable[[], object]], None]
_SCHEDULED = "mod"  # a kind of scheduled tick
_LONGEST_WAIT = 1 << 30


class ModBlock(BlockBehaviour):
    """A mod's behaviour of a block, among the game's own.

    Most hooks come in the middle of an edit or of the entities' tick, where a mod could not safely
    do as it likes. Those are deferred.
    """

    def __init__(
        self, sim: WorldSimulation, caller: ModCaller, defer: Defer, own: api.BlockBehaviour
    ) -> None:
        super().__init__(sim)
        self._caller = caller
        self._defer = defer
        self._own = own
        own._schedule = self._schedule

    def has_hook(self, hook: str) -> bool:
        usual = getattr(api.BlockBehaviour, hook, None)
        return usual is not None and getattr(type(self._own), hook) is not usual

    def placed(self, batch: BlockBatch) -> None:
        self._later("placed", batch, batch.cause)

    def placed_by(self, player: Player, cell: Cell, cause: int, *, sneaking: bool) -> None:
        call = functools.partial(self._own.placed_by, _as_api(self._caller, player), cell)
        self._defer(lambda: self._caller.invoke(call, player, cause=cause))

    def removed(self, batch: BlockBatch) -> None:
        self._later("removed", batch, batch.cause)

    def neighbour_changed(self, batch: BlockBatch) -> None:
        self._later("neighbour_changed", batch, batch.cause)

    def scheduled_tick(self, batch: BlockBatch, kind: str) -> None:
        self._later("scheduled_tick", batch, batch.cause)

    def random_tick(self, cell: Cell) -> None:
        self._later("random_tick", [cell], NO_CAUSE)

    def entered(self, cell: Cell, *, by_creature: bool) -> None:
        self._later("entered", [cell], NO_CAUSE)

    def power_changed(self, cell: Cell, cause: int, *, is_on: bool) -> None:
        self._later("power_changed", [cell], cause, is_on)

    def used(self, player: Player, cell: Cell, *, just_pressed: bool) -> bool:
        if just_pressed:
            call = functools.partial(self._own.used, _as_api(self._caller, player), cell)
            self._caller.invoke(call, player, author=player.name)
        return self.has_hook("used")

    def touched(self, player: Player, cell: Cell) -> None:
        call = functools.partial(self._own.touched, _as_api(self._caller, player), cell)
        self._caller.invoke(call, player)

    def _later(self, hook: str, cells: Iterable[Cell], cause: int, *more: object) -> None:
        if self.has_hook(hook):
            self._defer(functools.partial(self._call_each, hook, list(cells), cause, more))

    def _call_each(
        self, hook: str, cells: list[Cell], cause: int, more: tuple[object, ...]
    ) -> None:
        """It skips a cell that has become another block meanwhile."""
        for cell in cells:
            is_own = (
                can_edit(self.grid, cell) and self.sim.block_hooks.of(self.grid.state(cell)) is self
            )
            if is_own or hook == "removed":
                call = functools.partial(getattr(self._own, hook), cell, *more)
                self._caller.invoke(call, cause=cause)

    def _schedule(self, cell: Cell, ticks: int) -> None:
        if not (isinstance(ticks, int | np.integer) and 0 < ticks <= _LONGEST_WAIT):
            raise Error(f"a wait is a whole number of ticks, from 1 up, and not {ticks!r}")
        self._caller.finish(load_unless_there(self.grid, [column_of(cell)]))
        cause = self._caller.script.causes[-1]
        self.grid.schedule(self.grid.address_of(cell), np.array([ticks]), cause, _SCHEDULED)


class ModItem(ItemBehaviour):
    """A mod's behaviour of an item, among the game's own."""

    def __init__(self, sim: WorldSimulation, caller: ModCaller, own: api.ItemBehaviour) -> None:
        super().__init__(sim)
        self._caller = caller
        self._own = own

    def used(self, player: Player, use: Use) -> None:
        if use.just_pressed:
            cell = use.hit.cell if use.hit else None
            call = functools.partial(self._own.used, _as_api(self._caller, player), cell)
            self._caller.invoke(call, player, author=player.name)


def check_class(behaviour: object, base: type) -> None:
    """Refuses what is no subclass, and a method that would be a hook but for a slip."""
    if not (isinstance(behaviour, type) and issubclass(behaviour, base)):
        raise Error(f"write it as a class: class Name(voxelsea.{base.__name__})")
    hooks = [name for name in vars(base) if not name.startswith("_")]
    for name, member in vars(behaviour).items():
        is_unknown = callable(member) and not name.startswith("_") and name not in hooks
        if is_unknown and (hook := close_match(name.removeprefix("on_"), hooks)):
            raise Error(f"{name} is no hook; did you mean {hook}? If not, start its name with _")


def _as_api(caller: ModCaller, player: Player) -> ApiPlayer:
    return ApiPlayer(caller, ref_to_player(player))
