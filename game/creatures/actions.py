"""Carries out what creatures have chosen to do to the world, and to each other."""

from collections import Counter

import numpy as np

from voxelsea.game.core.arrows import Shot, velocity_to_hit
from voxelsea.game.core.damage import at_difficulty
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.agents import EYE_SHARE, Action, Agent, Agents
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.items.stacks import Stack
from voxelsea.world.base.space import cell_of, column_of
from voxelsea.world.base.vectors import minus, point_of
from voxelsea.world.content.block_types import DRY
from voxelsea.world.editing.edit import can_edit, set_blocks
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.physics.explosion import columns_in_reach
from voxelsea.world.physics.immersion import liquid_at

BREEDING_REST_TICKS = 6000
_ARROW_SPEED = 1.6
_ARROW_SPREAD = {"peaceful": 0.1, "easy": 0.1, "normal": 0.06, "hard": 0.02}
_FISH_NEAREST, _FISH_FURTHEST = 8.0, 32.0
_MOST_IN_A_TICK = {Action.EXPLODE: 2, Action.MATE: 2}  # these are slow, so the rest wait


class CreatureActions:
    """A method for each `Action`."""

    def __init__(self, sim: WorldSimulation) -> None:
        self._sim = sim
        self._methods = {
            Action.STRIKE: self._strike,
            Action.SHOOT: self._shoot,
            Action.EXPLODE: self._explode,
            Action.MATE: self._mate,
            Action.EAT_GRASS: self._eat_grass,
            Action.LAY: self._lay,
            Action.JOIN_OWNER: self._join_owner,
            Action.FIND_FISH: self._find_fish,
        }

    def carry_out(self, agents: Agents) -> None:
        acting = np.flatnonzero(agents["action"])
        counts = Counter[Action]()
        for index, action in zip(acting.tolist(), agents["action"][acting].tolist(), strict=True):
            counts[action] += 1
            if counts[action] > _MOST_IN_A_TICK.get(action, len(agents)):
                continue
            if creature := OneCreature.with_id(self._sim, agents["id"][index]):
                self._methods[action](creature, agents[index])

    def _strike(self, creature: OneCreature, agent: Agent) -> None:
        sim = self._sim
        creature.swing()
        way = minus(point_of(agent["target_feet"]), creature.feet)
        if player := sim.player_numbered(agent["target"]):
            amount = at_difficulty(creature.kind.damage, sim.rules.difficulty)
            if sim.damage.hit_player(player, amount, creature.name, way):
                sim.damage.enemies[player.number] = creature.id
        elif victim := OneCreature.with_id(sim, agent["target"]):
            sim.damage.hit_creature(victim.index, creature.kind.damage, creature.id, way)

    def _shoot(self, creature: OneCreature, agent: Agent) -> None:
        sim = self._sim
        creature.swing()
        x, y, z = creature.feet
        start = x, y + EYE_SHARE * creature.height, z
        i, j, k = point_of(agent["target_feet"])
        chest = i, j + 0.6 * agent["target_height"], k
        rng = np.random.default_rng(sim.seed_for("aim", creature.id))
        error = rng.normal(0, _ARROW_SPREAD[sim.rules.difficulty], 3)
        velocity = point_of(velocity_to_hit(start, chest, _ARROW_SPEED) + error)
        sim.arrows.shoot(start, velocity, Shot(creature.kind.damage, creature.id, creature.name))

    def _explode(self, creature: OneCreature, agent: Agent) -> None:
        """What it breaks, if the rules let it, is for the player whom it was after to undo."""
        sim = self._sim
        x, y, z = creature.feet
        centre = x, y + 0.25, z
        power = creature.kind.power
        if not all(map(sim.grid.surrounded, columns_in_reach(centre, power))):
            return
        name = creature.name
        sim.grid.entities.remove(np.array([creature.index]))
        sim.explosions.throw_and_hurt(centre, power, NO_CAUSE, name)
        if sim.rules.creatures_break_blocks:
            target = sim.player_numbered(agent["target"])
            cause = sim.grid.journal.new_cause(target.name) if target else NO_CAUSE
            sim.explosions.break_blocks(centre, power, cause)
            sim.explosions.cap_debris()

    def _mate(self, creature: OneCreature, agent: Agent) -> None:
        """The young one has the coat and the owner of one parent."""
        sim = self._sim
        mate = OneCreature.with_id(sim, agent["companion"])
        if not (mate and mate.state["love_ticks"] and creature.state["love_ticks"]):
            return
        for parent in (creature, mate):
            parent.state["love_ticks"] = 0
            parent.state["age"] = BREEDING_REST_TICKS
        (young,) = add_creatures(sim, creature.name, creature.feet, is_young=True)
        entities = sim.grid.entities.all
        heir_of = (creature, mate)[sim.seed_for("heir", creature.id) % 2]
        entities.state[young] = entities.state[heir_of.index]
        entities.creature["owner"][young] = heir_of.state["owner"]

    def _eat_grass(self, creature: OneCreature, agent: Agent) -> None:
        """Its coat grows back, if it stands on grass."""
        grid = self._sim.grid
        x, y, z = creature.feet
        for depth in grid.ground.foot_depths:
            cell = cell_of((x, y - depth, z))
            if grid.blocks[grid.state(cell)].name == "grass_block" and can_edit(grid, cell):
                creature.state["is_sheared"] = False
                if self._sim.rules.creatures_break_blocks:
                    dirt = grid.ground.soil_of(grid.blocks.defaults["dirt"])
                    set_blocks(grid, {cell: dirt}, NO_CAUSE)
                return

    def _lay(self, creature: OneCreature, agent: Agent) -> None:
        self._sim.play_sound("pop", creature.middle)
        self._sim.drops.scatter([Stack(creature.kind.lays, 1)], creature.middle)

    def _join_owner(self, creature: OneCreature, agent: Agent) -> None:
        """One that has been left behind comes to where its owner stands on dry ground."""
        grid = self._sim.grid
        owner = self._sim.player_numbered(creature.state["owner"])
        if not (owner and grid.surrounded(column_of(owner.position))):
            return
        if owner.on_ground(grid) and liquid_at(grid, owner.position) == DRY:
            creature.move_to(owner.position)
            agent["is_planned"] = False

    def _find_fish(self, creature: OneCreature, agent: Agent) -> None:
        """It heads for a random fish, and so more often for a large school."""
        places = self._sim.fish.array["position"]
        away = np.linalg.norm(places - creature.middle, axis=1)
        places = places[(away > _FISH_NEAREST) & (away < _FISH_FURTHEST)]
        if len(places):
            agent["destination"] = places[self._sim.seed_for("fish", creature.id) % len(places)]
