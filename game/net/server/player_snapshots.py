"""How the players and the creatures look, worked out once for all the guests."""

import numpy as np

from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.net.wire.creature_codec import NO_CREATURES, creature_records
from voxelsea.game.net.wire.messages import Appearance, Pose
from voxelsea.game.net.wire.players import appearance_of, pose_of

NOTICED_WITHIN = 160  # blocks, for events, and for a pose in every tick


class PlayerSnapshots:
    """Every player's appearance and pose, who is near whom, and every creature's record."""

    def __init__(self, sim: WorldSimulation) -> None:
        self._sim = sim
        self.appearances: dict[str, Appearance] = {}  # it is replaced when any has changed
        self.poses: list[Pose] = []
        self.creatures = NO_CREATURES
        self._near: dict[str, list[Pose]] = {}

    def refresh(self) -> None:
        is_creature = self._sim.content.entity_kinds.tables.is_creature
        self.creatures = creature_records(self._sim.grid.entities.all, is_creature)
        players = self._sim.players
        roles = self._sim.roles
        appearances = {name: appearance_of(own, roles[name]) for name, own in players.items()}
        if appearances != self.appearances:
            self.appearances = appearances
        self.poses = list(map(pose_of, players.values()))
        places = np.array([player.position for player in players.values()])
        are_near = np.abs(places[:, None] - places).max(axis=2) < NOTICED_WITHIN
        self._near = {name: [] for name in players}
        for watcher, watched in np.argwhere(are_near).tolist():
            self._near[self.poses[watcher].name].append(self.poses[watched])

    def poses_near(self, name: str) -> list[Pose]:
        return self._near[name]
