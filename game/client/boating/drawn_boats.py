"""What a client remembers of each boat, to move it evenly, and to row its oars."""

import math

import numpy as np

from voxelsea.game.client.boating.wakes import Trail
from voxelsea.game.client.view.bodies import SMOOTHING
from voxelsea.game.client.view.effects import Effects
from voxelsea.game.client.view.particles import Burst, ParticleKind
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.render.entities.boat_models import BLADE, OARLOCK, STEM
from voxelsea.render.frame.camera import Camera
from voxelsea.world.base.arrays import F64x1
from voxelsea.world.physics.boating import DRAFT, Hull, Oars, surface_under

# How a boat is at one moment: places in a row of floats, which is interpolated as a whole.
YAW = 3  # after x, y and z. It does not wrap round
STROKE = 4  # of the oars, in radians. Their blades are in the water from 0 to pi
EFFORTS = slice(5, 7)  # of the left oar and the right, from -1 to 1
MANNED, AFLOAT = 7, 8  # from 0 to 1
SPEED, TURN = 9, 10  # ahead, as a share of the full speed; in radians a tick

_FULL_SPEED = 0.4
_STROKE_TICKS = 22
_EASING = 0.25
_TELEPORT_BLOCKS = 12
_LAPPING_TICKS = 50
_NOTICED_WITHIN, _FURTHEST = 48, 128  # for splashes and sounds; for drawing
_RADIUS, _WAKE_RADIUS = 5.0, 36.0
_OAR_SPLASH = Burst(ParticleKind.DROP, 18, size=0.045, spread=0.14, speed=0.06, rise=0.2, lift=0.15)
_BOW_SPRAY = Burst(ParticleKind.DROP, 7, size=0.035, spread=0.2, speed=0.06, rise=0.2, lift=0.12)


class DrawnBoat:
    """One boat as it is shown, before the waves move it."""

    def __init__(self, hull: Hull) -> None:
        self.now: F64x1 = np.zeros(TURN + 1)
        self.now[:4] = (*hull.position, hull.yaw)
        self.before = self.now.copy()  # a tick ago
        self.trail = Trail()
        self.heave = 0.0  # by the waves, in the last picture
        self._reports = np.tile(self.now[:4], (len(SMOOTHING), 1))  # the latest first

    def between_ticks(self, blend: float) -> F64x1:
        return self.before + (self.now - self.before) * blend

    def may_show(self, camera: Camera) -> bool:
        """Whether it, its shadow or its wake could be in view."""
        is_near = math.dist(self.now[:3], camera.eye) < min(camera.distance, _FURTHEST)
        radius = _WAKE_RADIUS if self.trail.has_foam else _RADIUS
        return is_near and bool(camera.sees(self.now[None, :3], np.array([radius]))[0])

    def shift_to(self, hull: Hull) -> None:
        """Shows it there at once."""
        offset = self._report_of(hull) - self.now[:4]
        self.now[:4] += offset
        self.before[:4] += offset
        self._reports += offset

    def follow(self, hull: Hull, *, is_smoothed: bool) -> None:
        """One tick. Another's steps come in bursts, which are smoothed as those of a body are."""
        self.before = self.now.copy()
        report = self._report_of(hull)
        self._reports = np.vstack((report, self._reports[:-1]))
        self.now[:4] = report + is_smoothed * (SMOOTHING @ (self._reports - report))
        east, _, south, turn = (self.now - self.before)[:4].tolist()
        self._ease(SPEED, hull.ahead_and_right(east, south)[0] / _FULL_SPEED)
        self._ease(TURN, turn)

    def row(self, oars: Oars | None, *, is_afloat: bool) -> None:
        """`oars` is None with nobody aboard."""
        ahead, right = oars or Oars()
        self._ease(EFFORTS, np.clip((ahead + right, ahead - right), -1, 1))
        self._ease(MANNED, oars is not None)
        self._ease(AFLOAT, is_afloat)
        if np.abs(self.now[EFFORTS]).max() > 0.05:
            self.now[STROKE] += math.tau / _STROKE_TICKS

    def _ease(self, place: int | slice, wanted: float | F64x1) -> None:
        self.now[place] += (wanted - self.now[place]) * _EASING

    def _report_of(self, hull: Hull) -> F64x1:
        yaw = self.now[YAW] + math.remainder(hull.yaw - self.now[YAW], math.tau)
        return np.array((*hull.position, yaw))


class DrawnBoats:
    """The boats that a client shows, with their splashes and their sounds."""

    def __init__(self, sim: WorldSimulation, player: Player, effects: Effects) -> None:
        self._sim = sim
        self._player = player
        self._effects = effects
        self.by_id: dict[int, DrawnBoat] = {}
        self.ticks_aboard = 0  # of the player's present ride

    @property
    def own_turn(self) -> float:
        """By how many degrees the player's boat turned in the last tick."""
        boat = self.by_id.get(self._player.ride.boat) if self._player.ride else None
        return math.degrees(boat.now[YAW] - boat.before[YAW]) if boat else 0.0

    def catch_up(self) -> None:
        """Shows at once which have come or gone, and what has moved the player's own."""
        self._match(self._hulls())
        player = self._player
        if player.ride and player.hull:
            self.by_id[player.ride.boat].shift_to(player.hull)

    def tick(self) -> None:
        """Follows the boats through one tick of the simulation."""
        self.ticks_aboard = self.ticks_aboard + 1 if self._player.ride else 0
        hulls = self._hulls()
        self._match(hulls)
        if not hulls:
            return
        rides = [player.ride for player in self._sim.players.values() if player.ride]
        oars = {ride.boat: ride.oars for ride in rides if ride.seat == 0}
        for number, hull in hulls.items():
            boat = self.by_id[number]
            boat.follow(hull, is_smoothed=hull is not self._player.hull)
            boat.row(oars.get(number), is_afloat=self._is_afloat(hull))
            shown = hull_of(boat.now)
            boat.trail.extend(shown, boat.now[SPEED] * (boat.now[AFLOAT] > 0.7))
            if math.dist(hull.position, self._player.position) < _NOTICED_WITHIN:
                self._splash(boat, shown, number)

    def _hulls(self) -> dict[int, Hull]:
        """A rower's own boat is where they have rowed it, which a server may not know yet."""
        boats = self._sim.boats
        hulls = {number: boats.hull(index) for number, index in boats.indices.items()}
        if self._player.ride and self._player.hull:
            hulls[self._player.ride.boat] = self._player.hull
        return hulls

    def _match(self, hulls: dict[int, Hull]) -> None:
        known = self.by_id
        self.by_id = {}
        for number, hull in hulls.items():
            boat = known.get(number)
            if not boat or math.dist(boat.now[:3], hull.position) > _TELEPORT_BLOCKS:
                boat = DrawnBoat(hull)
                boat.now[AFLOAT] = boat.before[AFLOAT] = self._is_afloat(hull)
            self.by_id[number] = boat

    def _is_afloat(self, hull: Hull) -> bool:
        """At the surface, and not still on its way up."""
        surface = surface_under(self._sim.grid, hull.position)
        return surface is not None and surface - hull.position[1] < 1

    def _splash(self, boat: DrawnBoat, hull: Hull, number: int) -> None:
        particles = self._effects.particles
        sounds = self._effects.sounds
        is_afloat = boat.now[AFLOAT] > 0.5
        water = DRAFT + boat.heave
        if boat.now[STROKE] // math.tau > boat.before[STROKE] // math.tau:
            sounds.add("oar" if is_afloat else "scrape", hull.position)
            for side, effort in zip((-1, 1), boat.now[EFFORTS].tolist(), strict=True):
                if is_afloat and abs(effort) > 0.3:
                    ahead = OARLOCK[2] + 0.5 * BLADE * effort + _FULL_SPEED * boat.now[SPEED]
                    blade = hull.point_at(ahead, side * (OARLOCK[0] + 0.8 * BLADE), water)
                    particles.emit(_OAR_SPLASH, np.array([blade]))
        if is_afloat and boat.now[SPEED] > 0.55:
            # A little ahead of each cheek of the bow, which then passes between them.
            cheeks = [hull.point_at(STEM + 0.3, side, water) for side in (-0.7, 0.7)]
            particles.emit(_BOW_SPRAY, np.array(cheeks), min(boat.now[SPEED], 1))
        if is_afloat and (self._sim.clock.tick + 17 * number) % _LAPPING_TICKS == 0:
            sounds.add("lapping", hull.position, 0.5 + min(abs(boat.now[SPEED]), 1))


def hull_of(moment: F64x1) -> Hull:
    x, y, z, yaw = moment[:4].tolist()
    return Hull((x, y, z), yaw)
