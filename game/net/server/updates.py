"""Builds the `Update`s of one guest, from what has changed since its last."""

import copy
import math
from collections.abc import Mapping
from typing import NamedTuple, TypeVar

import msgspec

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.net.server.entity_feed import EntityFeed
from voxelsea.game.net.wire.cell_codec import pack
from voxelsea.game.net.wire.messages import (
    Appearance,
    Belongings,
    Clipboard,
    OpenContainer,
    Places,
    Pose,
    Update,
    Vitals,
)
from voxelsea.game.net.wire.players import appearance_of, body_of, pose_of
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.events import Event, MenuOpened, places_of
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.editing.builds import Build

Value = TypeVar("Value")
_NOTICED_WITHIN = 160  # blocks, for events, and for a pose in every tick
_FAR_POSE_TICKS, _SLOW_TICKS = 10, 20
_LARGEST_PREVIEW = 1 << 21  # cells


class Sighting(NamedTuple):
    """How one player looks to the others after a tick."""

    appearance: Appearance
    pose: Pose
    position: Point


def sightings_of(sim: WorldSimulation) -> dict[str, Sighting]:
    return {
        name: Sighting(appearance_of(player, sim.roles[name]), pose_of(player), player.position)
        for name, player in sim.players.items()
    }


class UpdateBuilder:
    """Remembers what one guest has been told, and builds an `Update` of what it has not."""

    def __init__(self, sim: WorldSimulation, sender: Sender) -> None:
        self._sim = sim
        self._sender = sender
        self._player = sim.players[sender.name]
        self._entities = EntityFeed(sim)
        self._told: dict[str, object] = {}  # by the field of `Update`
        self._appearances: dict[str, Appearance] = {}
        self._poses: dict[str, Pose] = {}
        self._clipboard: Build | None = None
        self._open_cell: Cell | None = None
        self._count = 0

    def build(self, handled: int, backlog: int, sightings: Mapping[str, Sighting]) -> Update:
        sim = self._sim
        player = self._player
        is_slow_due = self._count % _SLOW_TICKS == 0
        events = list(filter(self._is_noticed, sim.events.take(player.name)))
        left = [name for name in self._appearances if name not in sightings]
        entities, removed_entities = self._entities.changes(player.position)
        update = Update(
            handled,
            backlog,
            body=self._if_new("body", body_of(player)),
            facing=self._if_new("facing", (player.yaw, player.pitch)),
            vitals=self._if_new("vitals", Vitals(player.health, player.breath, player.hurt_ticks)),
            belongings=self._if_new("belongings", self._belongings()),
            places=self._if_new("places", self._places()),
            clipboard=self._new_clipboard(),
            container=self._if_new("container", self._container(events)),
            clock=sim.clock if self._has_clock_jumped() or is_slow_due else None,
            rules=self._if_new("rules", copy.copy(sim.rules)),
            appearances=self._new_appearances(sightings, left),
            poses=self._new_poses(sightings),
            left=left,
            entities=entities,
            removed_entities=removed_entities,
            schools=sim.fish.schools_near(player.eye) if is_slow_due else {},
            events=events,
        )
        self._count += 1
        return update

    def _if_new(self, field: str, value: Value) -> Value | None:
        if self._told.get(field) == value:
            return None
        self._told[field] = value
        return value

    def _is_noticed(self, event: Event) -> bool:
        places = places_of(event)
        here = self._player.position
        return not places or any(math.dist(place, here) < _NOTICED_WITHIN for place in places)

    def _has_clock_jumped(self) -> bool:
        clock = self._sim.clock
        offset = clock.time - clock.tick if clock.running else clock.time
        return self._if_new("clock", (clock.running, offset)) is not None

    def _belongings(self) -> Belongings:
        inventory = self._player.inventory
        editor = self._sender.editor
        first, second = editor.corners
        return Belongings(
            list(inventory.stacks), inventory.selected, (first, second), editor.pasting
        )

    def _places(self) -> Places:
        return Places(dict(self._player.waypoints), self._sim.drops.graves_of(self._player))

    def _new_clipboard(self) -> Clipboard | None:
        build = self._sender.editor.clipboard
        if build is None or build is self._clipboard:
            return None
        self._clipboard = build
        height, length, width = build.shape
        is_small = build.states.size <= _LARGEST_PREVIEW
        return Clipboard((height, length, width), pack(build.states) if is_small else b"")

    def _container(self, events: list[Event]) -> OpenContainer | None:
        """The last that the player opened, for as long as they can reach it."""
        for event in events:
            if isinstance(event, MenuOpened):
                self._open_cell = event.cell
                self._told.pop("container", None)
        cell = self._open_cell
        entity = cell and self._player.can_reach(cell) and self._sim.grid.block_entities.get(cell)
        if not (cell and entity):
            self._open_cell = None
            return None
        return OpenContainer(cell, msgspec.to_builtins(entity.data))

    def _new_appearances(
        self, sightings: Mapping[str, Sighting], left: list[str]
    ) -> list[Appearance]:
        for name in left:
            del self._appearances[name]
            self._poses.pop(name, None)
        told = self._appearances
        new = [
            own.appearance for name, own in sightings.items() if told.get(name) != own.appearance
        ]
        told.update((appearance.name, appearance) for appearance in new)
        return new

    def _new_poses(self, sightings: Mapping[str, Sighting]) -> list[Pose]:
        here = self._player.position
        is_far_due = self._count % _FAR_POSE_TICKS == 0
        new = []
        for name, (_, pose, position) in sightings.items():
            told = self._poses.get(name)
            if name == self._player.name or told == pose:
                continue
            if is_far_due or told is None or math.dist(position, here) < _NOTICED_WITHIN:
                self._poses[name] = pose
                new.append(pose)
        return new
