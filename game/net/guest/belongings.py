"""Keeps a guest's inventory, selection and open container as the server has them."""

from typing import Any

import msgspec

from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container
from voxelsea.game.items.stacks import Slot, slots_of
from voxelsea.game.net.wire.messages import OpenContainer, Update
from voxelsea.game.player.region_editor import RegionEditor
from voxelsea.world.base.space import Cell

# Each is something that a request can change by itself, such as ("slot", 3) or ("selected", 0).
Values = dict[tuple[str, int], Any]


class PredictedBelongings:
    """The guest's slots and the like. Each shows the server's value, unless a request that the
    server has yet to handle has changed it.
    """

    def __init__(self, sim: WorldSimulation, player: Player, editor: RegionEditor) -> None:
        self._sim = sim
        self._player = player
        self._editor = editor
        self._containers: dict[Cell, Container] = {}  # the open one, or its halves
        self._on_server = self.values()
        self._held_until: dict[tuple[str, int], int] = {}

    def values(self) -> Values:
        inventory = self._player.inventory
        return {
            **_numbered("slot", inventory.stacks),
            **_numbered("container", [slot.stack for slot in self._container_slots()]),
            **_numbered("corner", self._editor.corners),
            ("selected", 0): inventory.selected,
            ("pasting", 0): self._editor.pasting,
            ("pinned_at", 0): self._editor.pinned_at,
            ("waypoints", 0): dict(self._player.waypoints),
        }

    def hold_predictions(self, request: int, before: Values) -> None:
        changed = [key for key, value in self.values().items() if before.get(key) != value]
        self._held_until |= dict.fromkeys(changed, request)

    def receive(self, update: Update) -> None:
        if own := update.belongings:
            self._on_server |= _numbered("slot", own.stacks) | _numbered("corner", [*own.corners])
            self._on_server |= {("selected", 0): own.selected, ("pasting", 0): own.pasting}
            self._on_server["pinned_at", 0] = own.pinned_at
        if update.places:
            self._on_server["waypoints", 0] = update.places.waypoints
        self._close_if_gone()
        if update.containers:
            self._receive_containers(update.containers)
        self._held_until = {key: at for key, at in self._held_until.items() if at > update.handled}
        local = self.values()
        self._show(
            {key: (local if key in self._held_until else self._on_server)[key] for key in local}
        )

    def _container_slots(self) -> list[Slot]:
        parts = self._containers.values()
        return [slot for part in parts for slot in slots_of(self._sim.content.items, part.stacks)]

    def _receive_containers(self, opened: list[OpenContainer]) -> None:
        """They are changed in place, since a menu may be showing them."""
        containers = {part.cell: self._sim.block_hooks.block_entity(part.cell) for part in opened}
        if not all(isinstance(data, Container) for data in containers.values()):
            return
        if list(map(id, containers.values())) != list(map(id, self._containers.values())):
            self._held_until = {k: at for k, at in self._held_until.items() if k[0] != "container"}
        self._containers = containers
        stacks = []
        for part in opened:
            data = containers[part.cell]
            received = msgspec.structs.asdict(msgspec.convert(part.data, type(data)))
            stacks += received.pop("stacks")
            for name, value in received.items():
                setattr(data, name, value)
        self._on_server |= _numbered("container", stacks)

    def _close_if_gone(self) -> None:
        grid = self._sim.grid
        for cell in self._containers:
            entity = grid.block_entities.get(cell)
            if not (entity and entity.kind == grid.blocks[grid.state(cell)].behaviour):
                grid.block_entities.put(cell, None)
                self._containers = {}

    def _show(self, values: Values) -> None:
        inventory = self._player.inventory
        lists = {"slot": inventory.stacks, "corner": self._editor.corners}
        for (name, index), value in values.items():
            if name in lists:
                lists[name][index] = value  # type: ignore[index]
        for index, slot in enumerate(self._container_slots()):
            slot.stack = values["container", index]
        inventory.selected = values["selected", 0]
        self._editor.pasting = values["pasting", 0]
        self._editor.pinned_at = values["pinned_at", 0]
        self._player.waypoints = dict(values["waypoints", 0])


def _numbered(name: str, values: list[Any]) -> Values:
    return {(name, index): value for index, value in enumerate(values)}
