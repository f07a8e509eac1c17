"""A player's blows, at creatures and, with the rule `pvp`, at other players."""

import math

from voxelsea.game.core.game_events import VetoError, ref_to_entity, ref_to_player
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.creatures.aiming import creature_along, player_along
from voxelsea.game.creatures.one_creature import OneCreature
from voxelsea.world.base.space import Point, look_direction
from voxelsea.world.physics.raycast import cast_ray

FIGHTING_REACH = 3.5
_MARGIN = 0.1  # by which a blow can miss a box, and still hit
_GUEST_SLACK = 2.0  # a guest sees a creature a few ticks late
_FIST_TICKS, _WEAPON_TICKS = 10, 12.5  # between blows
_TIRING = 0.1

Victim = Player | OneCreature


class Combat:
    """One player's aim at bodies, and their blows."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._player = player
        self._ready_at = 0.0

    def body_in_sight(self, eye: Point, look: Point, claimed_id: int = 0) -> Victim | None:
        """The nearest within reach, unless a block is before it.

        A guest claims the creature that it saw there, which is believed if it could have been.
        """
        sim = self._sim
        reach = self._player.reach if self._player.creative else FIGHTING_REACH
        if claimed := OneCreature.with_id(sim, claimed_id):
            is_near = math.dist(eye, claimed.middle) < reach + _GUEST_SLACK
            if is_near and claimed.is_seen_from(eye):
                return claimed
        creature, reach = creature_along(sim, eye, look, reach, _MARGIN)
        victim: Victim | None = creature
        if sim.rules.pvp and (other := player_along(sim, eye, look, reach, 0, self._player.number)):
            victim = other
            reach = math.dist(eye, other.eye) - 0.3
        is_hidden = victim and cast_ray(sim.grid, eye, look, max(reach, 0.0), solids=True)
        return None if is_hidden else victim

    def strike(self, victim: Victim, now: int) -> bool:
        """Returns False if the arm is not ready. `now` is the player's own count of ticks."""
        if now < self._ready_at:
            return False
        sim = self._sim
        rest = _WEAPON_TICKS if self._player.inventory.held_type.damage > 1 else _FIST_TICKS
        self._ready_at = (self._ready_at if now < self._ready_at + 1 else now) + rest
        if not sim.is_replica and (allowed := self._propose(victim)):
            self._land_blow(allowed)
        return True

    def _propose(self, victim: Victim) -> Victim | None:
        """Tells the mods. Returns the victim as it is then, unless they veto the blow."""
        sim = self._sim
        if isinstance(victim, Player):
            target = ref_to_player(victim)
        else:
            target = ref_to_entity(sim, victim.index)
        try:
            held = self._player.inventory.held
            sim.game_events.propose("Attack", self._player, target=target, item=held)
        except VetoError as error:
            sim.refuse(self._player, error)
            return None
        return victim if isinstance(victim, Player) else OneCreature.with_id(sim, target.id)

    def _land_blow(self, victim: Victim) -> None:
        sim = self._sim
        player = self._player
        weapon = player.inventory.held_type
        way = look_direction(player.yaw, 0)
        if isinstance(victim, Player):
            has_hurt = sim.damage.hit_player(victim, weapon.damage, "player", way)
        else:
            has_hurt = sim.damage.hit_creature(victim.index, weapon.damage, player.number, way)
        if has_hurt:
            sim.play_sound("blow", victim.eye if isinstance(victim, Player) else victim.middle)
            player.exhaustion += _TIRING
            if weapon.tool and not player.creative and player.inventory.wear_out():
                sim.play_sound("snap", player.eye)
