"""Builds the `Update`s of one guest, from what has changed since its last."""

import copy
import math
from typing import TypeVar

import msgspec

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.items.containers import Container
from voxelsea.game.net.server.creature_feed import CreatureFeed
from voxelsea.game.net.server.entity_feed import EntityFeed
from voxelsea.game.net.server.player_snapshots import NOTICED_WITHIN, PlayerSnapshots
from voxelsea.game.net.server.sign_feed import SignFeed
from voxelsea.game.net.wire.cell_codec import pack
from voxelsea.game.net.wire.messages import (
    Appearance,
    Belongings,
    Clipboard,
    OpenContainer,
    Places,
    Pose,
    Update,
)
from voxelsea.game.net.wire.players import body_of, vitals_of
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol.events import Event, MenuOpened, places_of
from voxelsea.world.base.space import Cell
from voxelsea.world.editing.builds import Build

Value = TypeVar("Value")
_FAR_POSE_TICKS, _SLOW_TICKS = 10, 20
_LARGEST_PREVIEW = 1 << 21  # cells


class UpdateBuilder:
    """Remembers what one guest has been told, and builds an `Update` of what it has not."""

    def __init__(self, sim: WorldSimulation, sender: Sender) -> None:
        self._sim = sim
        self._sender = sender
        self._player = sim.players[sender.name]
        self._entities = EntityFeed(sim)
        self._creatures = CreatureFeed()
        self._signs = SignFeed(sim.grid.block_entities)
        self._told: dict[str, object] = {}  # by the field of `Update`
        self._appearances: dict[str, Appearance] = {}
        self._poses: dict[str, Pose] = {}
        self._clipboard: Build | None = None
        self._open_cell: Cell | None = None
        self._count = 0

    def build(self, handled: int, backlog: int, snapshots: PlayerSnapshots) -> Update:
        sim = self._sim
        player = self._player
        is_slow_due = self._count % _SLOW_TICKS == 0
        events = list(filter(self._is_noticed, sim.events.take(player.name)))
        has_newcomer = not self._appearances.keys() >= snapshots.appearances.keys()
        appearances, left = self._new_appearances(snapshots.appearances)
        entities, removed_entities = self._entities.changes(player.position)
        creatures, removed_creatures = self._creatures.changes(snapshots.creatures, player.position)
        update = Update(
            handled,
            backlog,
            body=self._if_new("body", body_of(player)),
            facing=self._if_new("facing", (player.yaw, player.pitch)),
            vitals=self._if_new("vitals", vitals_of(player)),
            belongings=self._if_new("belongings", self._belongings()),
            places=self._if_new("places", self._places()),
            clipboard=self._new_clipboard(),
            containers=self._if_new("containers", self._containers(events)),
            signs=self._signs.changes(player.position),
            clock=sim.clock if self._has_clock_jumped() or is_slow_due else None,
            rules=self._if_new("rules", copy.copy(sim.rules)),
            weather=self._if_new("weather", copy.copy(sim.state.weather)),
            appearances=appearances,
            poses=self._new_poses(snapshots, everyone=has_newcomer),
            left=left,
            entities=entities,
            creatures=creatures,
            removed_entities=removed_entities + removed_creatures,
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
        return not places or any(math.dist(place, here) < NOTICED_WITHIN for place in places)

    def _has_clock_jumped(self) -> bool:
        clock = self._sim.clock
        offset = clock.time - clock.tick if clock.running else clock.time
        return self._if_new("clock", (clock.running, offset)) is not None

    def _belongings(self) -> Belongings:
        inventory = self._player.inventory
        editor = self._sender.editor
        first, second = editor.corners
        return Belongings(
            list(inventory.stacks),
            inventory.selected,
            (first, second),
            editor.pasting,
            editor.pinned_at,
        )

    def _places(self) -> Places:
        player = self._player
        graves = self._sim.drops.graves_of(player)
        return Places(dict(player.waypoints), graves, player.bed, list(player.seen))

    def _new_clipboard(self) -> Clipboard | None:
        build = self._sender.editor.clipboard
        if build is None or build is self._clipboard:
            return None
        self._clipboard = build
        height, length, width = build.shape
        is_small = build.states.size <= _LARGEST_PREVIEW
        return Clipboard((height, length, width), pack(build.states) if is_small else b"")

    def _containers(self, events: list[Event]) -> list[OpenContainer] | None:
        """The parts of the last that the player opened, for as long as they can reach it."""
        for event in events:
            if isinstance(event, MenuOpened):
                self._open_cell = event.cell
                self._told.pop("containers", None)
        hooks = self._sim.block_hooks
        cell = self._open_cell
        parts = []
        for part in hooks.container_cells(cell) if cell and self._player.can_reach(cell) else []:
            entity = self._sim.grid.block_entities.get(part)
            # A paste may have put a chest there that has no block entity yet.
            data = entity.data if entity else hooks.block_entity(part)
            if isinstance(data, Container):
                parts.append(OpenContainer(part, msgspec.to_builtins(data)))
        if not parts:
            self._open_cell = None
        return parts or None

    def _new_appearances(self, now: dict[str, Appearance]) -> tuple[list[Appearance], list[str]]:
        """Those that have changed, and the names of the players who have left."""
        told, self._appearances = self._appearances, now
        if told is now:
            return [], []
        left = [name for name in told if name not in now]
        for name in left:
            self._poses.pop(name, None)
        return [own for name, own in now.items() if told.get(name) != own], left

    def _new_poses(self, snapshots: PlayerSnapshots, *, everyone: bool) -> list[Pose]:
        name = self._player.name
        everyone = everyone or self._count % _FAR_POSE_TICKS == 0
        poses = snapshots.poses if everyone else snapshots.poses_near(name)
        new = [pose for pose in poses if pose.name != name and self._poses.get(pose.name) != pose]
        self._poses.update((pose.name, pose) for pose in new)
        return new
