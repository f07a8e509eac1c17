"""Birds, butterflies, bats and fireflies, which are only for show, and are not saved."""

import math

import numpy as np

from voxelsea.game.client.view.flight import FLYER, Flyers, Species, Stage, fly
from voxelsea.game.client.view.habitats import Habitats
from voxelsea.game.client.view.sound_queue import SoundQueue
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.render.models.posing import POSE, Poses, copy_of, poses_between
from voxelsea.render.models.skeleton import YAW
from voxelsea.world.base.arrays import Bool1, F64x2
from voxelsea.world.base.records import joined, without
from voxelsea.world.physics.sampling import surroundings

_REACH = 48  # in blocks, beyond which they vanish
_ARRIVAL_TICKS = 8  # between one group's coming and the next
# By species: the fewest and the most that come together, and the height of home above their spot.
_GROUPS = {
    Species.BIRD: (3, 7, 9.0),
    Species.BUTTERFLY: (1, 2, 0.7),
    Species.BAT: (1, 2, 4.0),
    Species.FIREFLY: (4, 7, 1.3),
}
_STAY_TICKS = {
    Species.BIRD: (60, 400),
    Species.BUTTERFLY: (20, 200),
    Species.BAT: (600, 1200),
    Species.FIREFLY: (500, 1200),
}
_PERCHING_CHANCE, _PERCHED_CHANCE = 0.65, 0.3  # that a flock will land, and that it has already
_PERCHED_DISTANCE = 12  # the least at which one appears on the ground
_BUTTERFLY_SPACING = 2.0  # between their flowers
# By species: a sound, and the chance of it in a tick if there are any.
_SONGS = {
    Species.BIRD: ("birdsong", 0.016),
    Species.BAT: ("squeak", 0.012),
    Species.FIREFLY: ("crickets", 0.04),
}
_SEEDS = 1 << 30
_VARIANTS = 840  # any count of textures divides it, so the seeds of a flock pick the same one


class SmallLife:
    """The small life around one player, as arrays with a row for each flyer."""

    def __init__(self, sim: WorldSimulation, player: Player, sounds: SoundQueue) -> None:
        self._sim = sim
        self._player = player
        self._sounds = sounds
        self._rng = np.random.default_rng(sim.seed_for("small life"))
        self._habitats = Habitats(sim, self._rng)
        self._limits = np.zeros(len(Species), np.int64)
        self.flyers: Flyers = np.zeros(0, FLYER)
        self.now: Poses = np.zeros(0, POSE)
        self._before: Poses = np.zeros(0, POSE)  # a tick ago

    def tick(self) -> None:
        sim = self._sim
        if not sim.rules.spawn_creatures:
            self._remove(np.ones(len(self.flyers), np.bool_))
            return
        if sim.clock.tick % _ARRIVAL_TICKS == 0:
            self._add_missing()
        if not len(self.flyers):
            return
        self._before = copy_of(self.now)
        world = sim.grid.cells, sim.grid.blocks.tables
        player = self._player.eye, self._reach
        fly(*world, self.flyers, self.now, self._limits, *player, sim.clock.tick)
        self._remove(self.flyers["stage"] == Stage.GONE.value)
        self._sing()

    def between_ticks(self, blend: float) -> Poses:
        return poses_between(self._before, self.now, blend)

    @property
    def _reach(self) -> float:
        """They keep to the columns that a script waits for, and so are the same in each run."""
        return float(min(_REACH, self._sim.settings.simulation_distance))

    def _remove(self, which: Bool1) -> None:
        if which.any():
            self.flyers = without(self.flyers, which)
            self.now = without(self.now, which)
            self._before = without(self._before, which)

    def _add_missing(self) -> None:
        eye = self._player.eye
        self._limits = self._habitats.limits(eye)
        rooms = self._limits - np.bincount(self.flyers["species"], minlength=len(Species))
        for species, (fewest, most, _) in _GROUPS.items():
            if rooms[species] >= fewest:
                count = min(self._rng.integers(fewest, most + 1), rooms[species])
                spots = self._habitats.spots(species, eye, self._reach)
                spots = self._chosen(species, spots)[:count]
                if len(spots):
                    self._add(species, spots)

    def _chosen(self, species: Species, spots: F64x2) -> F64x2:
        """Birds keep together, and butterflies apart."""
        if species == Species.BIRD and len(spots):
            spots = spots[np.linalg.norm(spots - spots[0], axis=1).argsort()[::2]]
        elif species == Species.BUTTERFLY:
            gaps = np.linalg.norm(spots[:, None] - self.flyers["perch"], axis=2)
            spots = spots[gaps.min(axis=1, initial=math.inf) > _BUTTERFLY_SPACING]
        return spots

    def _add(self, species: Species, spots: F64x2) -> None:
        rng = self._rng
        count = len(spots)
        flyers = np.zeros(count, FLYER)
        poses = np.zeros(count, POSE)
        is_in_the_open = surroundings(self._sim.grid, spots)[:, 3] > 0.5
        flyers["species"] = species
        flyers["ticks_left"] = rng.integers(*_STAY_TICKS[species], count)
        flyers["flock"] = poses["seed"] = rng.integers(_SEEDS, size=count)
        flyers["perch"] = spots
        flyers["has_perch"] = species == Species.BUTTERFLY
        flyers["home"] = spots + np.outer(is_in_the_open, (0, _GROUPS[species][2], 0))
        poses["position"] = flyers["home"]
        poses["angles"][:, YAW] = rng.uniform(-np.pi, np.pi, count)
        if species == Species.BIRD:
            self._make_flock(flyers, poses)
        self.flyers = joined(self.flyers, flyers)
        self.now = joined(self.now, poses)

    def _make_flock(self, birds: Flyers, poses: Poses) -> None:
        """They fly in from afar, or are found on the ground."""
        rng = self._rng
        eye = self._player.eye
        birds["flock"] = birds["flock"][0]
        birds["ticks_left"] = birds["ticks_left"][0] + rng.integers(20, size=len(birds))
        birds["has_perch"] = rng.random() < _PERCHING_CHANCE
        poses["seed"] = birds["flock"] + _VARIANTS * np.arange(len(birds))
        is_far = math.dist(birds["perch"][0], eye) > _PERCHED_DISTANCE
        if is_far and rng.random() < _PERCHED_CHANCE:
            birds["stage"] = Stage.RESTING
            poses["position"] = birds["perch"]
            return
        bearing = rng.uniform(0, 2 * np.pi)
        start = np.add(eye, np.multiply((np.cos(bearing), 0, np.sin(bearing)), 0.6 * self._reach))
        start[1] = birds["home"][0, 1]
        poses["position"] = start + rng.uniform(-2, 2, (len(birds), 3))

    def _sing(self) -> None:
        for species, (sound, chance) in _SONGS.items():
            if self._rng.random() < chance:
                singers = self.now["position"][self.flyers["species"] == species]
                is_shut_out = self._habitats.is_underground(self._player.eye)
                if len(singers) and (species == Species.BAT or not is_shut_out):
                    x, y, z = self._rng.choice(singers).tolist()
                    self._sounds.add(sound, (x, y, z))
