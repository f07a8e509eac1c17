"""Asks the mods' goals where their creatures are to go. The kernel in goals.py then chooses."""

import functools
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from voxelsea.game.api.coordinates import as_point
from voxelsea.game.api.entities import Entity
from voxelsea.game.api.mod import Goal
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.agents import Agent
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.game.entities.creature import Creature
from voxelsea.game.mod_runtime.caller import ModCaller
from voxelsea.game.player.surroundings import check_position
from voxelsea.game.protocol.game_events import EntityRef
from voxelsea.world.base.space import Point

_EVERY_TICKS = 10


class ModGoal(NamedTuple):
    """A goal that a mod has given to a kind of creature."""

    kind: str
    rank: int  # how many of the kind's own goals come first
    speed: float
    function: Goal
    caller: ModCaller


class ModGoals:
    """All the mods' goals. The creatures take turns at them, since they are Python."""

    def __init__(self, sim: WorldSimulation, goals: Iterable[ModGoal]) -> None:
        self._sim = sim
        creatures = sim.entity_behaviour("creature")
        assert isinstance(creatures, Creature)
        self._creatures = creatures
        self._creatures.agents["mod_pace"] = 0  # the goals that these replace
        self._goals = sorted(goals, key=lambda goal: goal.rank)
        self._kinds = [sim.content.entity_kinds[goal.kind] for goal in self._goals]

    def tick(self) -> None:
        if not self._goals:
            return
        agents = self._creatures.agents
        is_due = (agents["id"] + self._sim.clock.tick) % _EVERY_TICKS == 0
        for index in np.flatnonzero(is_due & np.isin(agents["kind"], self._kinds)).tolist():
            self._direct(agents[index])

    def _direct(self, agent: Agent) -> None:
        agent["mod_pace"] = 0
        for goal, kind in zip(self._goals, self._kinds, strict=True):
            if kind != agent["kind"] or not OneCreature.with_id(self._sim, agent["id"]):
                continue
            creature = Entity(goal.caller, EntityRef(int(agent["id"]), goal.kind))
            if destination := goal.caller.invoke(functools.partial(_ask, goal, creature)):
                agent["mod_destination"] = destination
                agent["mod_pace"] = goal.speed
                agent["mod_rank"] = goal.rank
                return


def _ask(goal: ModGoal, creature: Entity) -> Point | None:
    if (answer := goal.function(creature)) is None:
        return None
    x, y, z = as_point(answer)
    check_position((x, 0, z))
    return x, y, z
