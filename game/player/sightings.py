"""Notices what a player sees for the first time, for their field guide."""

import math
from collections.abc import Iterator

import numpy as np

from voxelsea.game.core.field_guide import key_of
from voxelsea.game.core.kept_fish import KEPT_FISH, kept_fish_of
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.protocol.events import Discovered
from voxelsea.world.base.arrays import F64x2
from voxelsea.world.base.space import HEIGHT, Point, cell_of
from voxelsea.world.gen.structures.pieces import Structure
from voxelsea.world.grid.region import Region
from voxelsea.world.physics.raycast import cast_ray

_PERIOD_TICKS = 20
_CREATURE_RANGE, _FISH_RANGE, _STRUCTURE_RANGE, _PLACE_RANGE = 24, 14, 16, 6
_IN_VIEW = math.cos(math.radians(40))  # from the way that they look
_MOST_RAYS = 3  # for each kind of thing, in one look


class Sightings:
    """One player's look around, once a second."""

    def __init__(self, sim: WorldSimulation, player: Player) -> None:
        self._sim = sim
        self._player = player
        self._generator = sim.world.generator
        places = self._generator.recipe.places.items()
        self._signs = {name: sim.grid.blocks.parse(place.block) for name, place in places}

    def tick(self) -> None:
        player = self._player
        if (self._sim.clock.tick + player.number) % _PERIOD_TICKS:
            return
        for key in (
            *self._biome(),
            *self._structures(),
            *self._places(),
            *self._creatures(),
            *self._fish(),
        ):
            if key not in player.seen:
                player.seen.append(key)
                self._sim.events.send(player.name, Discovered(key))

    def _biome(self) -> Iterator[str]:
        biome = self._sim.grid.biome(cell_of(self._player.position))
        yield key_of("biome", self._generator.biomes.names[biome])

    def _structures(self) -> Iterator[str]:
        feet = cell_of(self._player.position)
        for name, planner in self._generator.planners.items():
            key = key_of("structure", name)
            if key not in self._player.seen:
                structure = planner.structure_around(feet, _STRUCTURE_RANGE)
                if structure and self._is_at(structure):
                    yield key

    def _is_at(self, structure: Structure) -> bool:
        """One must be inside what is hidden. It is enough to be near the rest, above ground."""
        feet = cell_of(self._player.position)
        box = structure.pieces[0].box
        if structure.distance_to(feet) == 0:
            return True
        is_hidden = structure.is_underground or box.top <= structure.ground + 1
        is_near = box.distance_to(feet) <= _STRUCTURE_RANGE and feet[1] >= structure.ground - 8
        return is_near and not is_hidden

    def _places(self) -> Iterator[str]:
        seen = self._player.seen
        signs = {
            name: own for name, own in self._signs.items() if key_of("place", name) not in seen
        }
        x, y, z = cell_of(self._player.eye)
        if not (signs and 0 <= y < HEIGHT):
            return
        reach = _PLACE_RANGE
        low = x - reach, max(y - reach, 0), z - reach
        region = Region(low, (x + reach, min(y + reach, HEIGHT - 1), z + reach))
        if not all(key in self._sim.grid.rows for key in region.columns()):
            return
        states = region.read(self._sim.grid)
        for name, sign in signs.items():
            cells = np.argwhere(states == sign)[:, [2, 0, 1]]
            if len(cells) and self._sees_any(cells + low + 0.5, 2 * reach):
                yield key_of("place", name)

    def _creatures(self) -> Iterator[str]:
        sim = self._sim
        entities = sim.grid.entities.all
        kinds = sim.content.entity_kinds
        are_near = np.abs(entities.position - self._player.eye).max(axis=1) < 2 * _CREATURE_RANGE
        near_kinds = set(entities.kind[are_near].tolist())
        for name, creature in sim.content.creatures.items():
            key = key_of("creature", name)
            if kinds[name] in near_kinds and key not in self._player.seen:
                positions = entities.position[are_near & (entities.kind == kinds[name])]
                if self._sees_any(positions, _CREATURE_RANGE + 4 * creature.size[1]):
                    yield key

    def _fish(self) -> Iterator[str]:
        sim = self._sim
        entities = sim.grid.entities.all
        for index in np.flatnonzero(entities.kind == sim.content.entity_kinds[KEPT_FISH]):
            kept = kept_fish_of(sim.content.items.data.texts[entities.data[index]])
            key = key_of("fish", kept.species)
            is_new = key not in self._player.seen
            if is_new and self._sees_any(entities.position[index : index + 1], _FISH_RANGE):
                yield key
        fish = sim.fish.array
        species = set(fish["species"].tolist())
        for number, name in enumerate(sim.content.fish):
            key = key_of("fish", name)
            is_new = number in species and key not in self._player.seen
            if is_new and self._sees_any(fish["position"][fish["species"] == number], _FISH_RANGE):
                yield key

    def _sees_any(self, points: F64x2, reach: float) -> bool:
        """Whether one of the nearest few points is ahead of them, with nothing solid between."""
        eye = self._player.eye
        offsets = points - eye
        distances = np.maximum(np.linalg.norm(offsets, axis=1), 1e-6)
        directions = offsets / distances[:, None]
        ahead = np.flatnonzero((distances <= reach) & (directions @ self._player.look > _IN_VIEW))
        for index in ahead[np.argsort(distances[ahead])][:_MOST_RAYS]:
            east, up, south = directions[index].tolist()
            short_of_it = max(float(distances[index]) - 1, 0)
            if not self._is_hidden((east, up, south), short_of_it):
                return True
        return False

    def _is_hidden(self, direction: Point, distance: float) -> bool:
        """What the ray first meets decides, so that one sees through the glass of a tank."""
        grid = self._sim.grid
        hit = cast_ray(grid, self._player.eye, direction, distance, solids=True)
        return hit is not None and grid.blocks[grid.state(hit.cell)].block.layer == "solid"
