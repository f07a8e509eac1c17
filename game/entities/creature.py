"""Every creature."""

import numpy as np

from voxelsea.game.core.deaths import kill_creatures
from voxelsea.game.core.entity_behaviour import EntityBehaviour
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.actions import CreatureActions
from voxelsea.game.creatures.agents import NO_AGENTS, load_agents, store_agents
from voxelsea.game.creatures.goals import follow_goals
from voxelsea.game.creatures.health import update_bodies
from voxelsea.game.creatures.jostling import jostle
from voxelsea.game.creatures.players import PLAYER, Players, PlayerVelocities
from voxelsea.game.creatures.sea.swimming import swim
from voxelsea.game.creatures.senses import sense
from voxelsea.game.creatures.species import species_table
from voxelsea.game.creatures.steering import plan_paths, steer
from voxelsea.game.creatures.terrain import TerrainTables
from voxelsea.game.creatures.walking import walk
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.arrays import I64x1
from voxelsea.world.base.space import cell_of
from voxelsea.world.grid.creature_state import DYING_TICKS, NOBODY
from voxelsea.world.grid.entities import Entities

_WOUNDED = 6  # a health


class Creature(EntityBehaviour):
    """The tick of all creatures, of whatever kind: they sense, choose, move, and then act."""

    def __init__(self, sim: WorldSimulation) -> None:
        super().__init__(sim)
        self._terrain = TerrainTables(sim.grid)
        self._species = species_table(sim.content)
        self._actions = CreatureActions(sim)
        self._velocities = PlayerVelocities()
        self.agents = NO_AGENTS
        self.path_nodes = 0  # how much of the budget of path-finding the last tick used
        self._eaters: dict[str, list[int]] = {}  # the kinds that follow each item
        for name, kind in sim.content.creatures.items():
            for item in (*kind.food, *kind.tamed_by):
                self._eaters.setdefault(item, []).append(sim.content.entity_kinds[name])

    def tick(self, entities: Entities, indices: I64x1) -> None:
        sim = self.sim
        if sim.are_creatures_paused:
            return
        seed = sim.seed_for("creatures")
        agents = load_agents(self.agents, entities, indices, self._species, sim.clock.tick, seed)
        self.agents = agents
        players = self._players()
        terrain = self._terrain.now()

        sense(agents, players, terrain, is_day=sim.clock.is_day)
        follow_goals(agents, players, terrain, is_day=sim.clock.is_day)
        swim(agents, terrain)
        self.path_nodes = plan_paths(agents, terrain)
        steer(agents)
        jostle(agents, players)
        walk(agents, terrain, self.grid.physics)
        update_bodies(agents, terrain, is_day=sim.clock.is_day)

        self.table.mark_changed(indices)
        store_agents(agents, entities, indices)
        self.table.mark_changed(indices)  # some have entered other columns
        self._put_out_in_rain(entities, indices)
        self._actions.carry_out(agents)
        self._let_die()

    def _players(self) -> Players:
        """In order of name, so that it does not matter who joined first."""
        sim = self.sim
        rows = []
        velocities = self._velocities.update(sim.players, sim.clock.tick)
        players = sorted(sim.bodily_players, key=lambda player: player.name)
        for player in players:
            name = player.name
            is_spared = player.creative or player.grace_ticks or sim.roles[name] == Role.VISITOR
            is_prey = player.health > 0 and not is_spared and sim.rules.difficulty != "peaceful"
            enemy = sim.damage.enemies.get(player.number, NOBODY)
            body = player.position, velocities[name], *player.size
            rows.append((player.number, enemy, *body, is_prey, player.health <= _WOUNDED, False))
        records = np.array(rows, PLAYER)
        for row, player in enumerate(players):
            if eaters := self._eaters.get(player.inventory.held):
                records["tempts"][row, eaters] = True
        return records

    def _put_out_in_rain(self, entities: Entities, indices: I64x1) -> None:
        if self.sim.weather.kind == "clear":
            return
        burn_ticks = entities.creature["burn_ticks"]
        for index in indices[burn_ticks[indices] > 0].tolist():
            x, y, z = entities.position[index].tolist()
            if self.sim.weather.rains_on(cell_of((x, y + entities.height[index] / 2, z))):
                burn_ticks[index] = 0

    def _let_die(self) -> None:
        """Those with no health drop their loot, lie for a second, and are gone."""
        entities = self.table.all
        states = entities.creature
        is_creature = self.sim.content.entity_kinds.tables.is_creature[entities.kind]
        dead = np.flatnonzero(is_creature & (states["health"] <= 0))
        if not len(dead):
            return
        dying_ticks = states["dying_ticks"][dead]
        states["dying_ticks"][dead] += 1
        kill_creatures(self.sim, dead[dying_ticks == 0])
        self.table.remove(dead[dying_ticks >= DYING_TICKS])
