"""What a client remembers of each player's body, to move it evenly and to animate it."""

import numpy as np
from numpy.typing import NDArray

from voxelsea.game.client.view.footsteps import THUD_SPEED, sound_step, thud_loudness
from voxelsea.game.client.view.sound_queue import SoundQueue
from voxelsea.game.core.player import Player
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.player.interaction import SWING_TICKS
from voxelsea.world.base.arrays import Bool1, F64x1, F64x2
from voxelsea.world.grid.creature_state import HURT_TICKS
from voxelsea.world.physics.sampling import surroundings

# How a body is at one moment. All are floats, so that it can be interpolated as a whole.
MOTION = np.dtype(
    [
        ("position", float, 3),  # of the feet
        ("yaw", float),  # of the head, in degrees that do not wrap round
        ("pitch", float),
        ("body_yaw", float),
        ("velocity", float, 3),
        ("steps", float),  # and swimming strokes
        ("pace", float),  # 1 at a walk
        # How far it has taken each stance, from 0 to 1.
        *((stance, float) for stance in ("sneak", "tread", "dive", "fly", "hold", "fish")),
        ("sit", float),  # this and the next two are set for each picture, from the boat
        ("row", float),
        ("reaches", float, 2),  # of the left hand and the right, on the oars
        ("swing", float),  # from 0 to 1 and on; the arm is at rest outside that
        ("hurt", float),
    ]
)
Motions = NDArray[np.void]
TREADING_SINK = 0.35  # in blocks; drawn at their true height, a swimmer would seem to wade

# The weights of the latest reports of a place. They are box filters of 3 and 4 ticks in one, so
# reports that come in bursts of 2, 3 or 4 give an even speed. The lag is two and a half ticks.
SMOOTHING = np.array([1, 2, 3, 3, 2, 1]) / 12
_BODY = np.dtype(
    [
        ("now", MOTION),
        ("before", MOTION),  # a tick ago
        ("reports", float, (len(SMOOTHING), 5)),  # x, y, z, yaw and pitch, the latest first
        ("swings", np.int64),
        ("fall_speed", float),  # the highest in the present fall
    ]
)
_TELEPORT_BLOCKS = 8
_WALKING_SPEED = 0.216  # in blocks a tick
_STANCE_EASING, _PACE_EASING, _TURN_EASING = 0.35, 0.5, 0.3
_NECK_DEGREES = 50  # how far the head turns before the body follows
_EARSHOT = 24


class Bodies:
    """The bodies of the other players, and one's own while it shows. Each is a row of an array."""

    def __init__(self, sim: WorldSimulation, player: Player, sounds: SoundQueue) -> None:
        self._sim = sim
        self._own = player
        self._sounds = sounds
        self._rows = np.zeros(0, _BODY)
        self.players: list[Player] = []  # one for each row
        self.shows_own = False

    def show_own(self, shown: bool) -> None:
        if shown != self.shows_own:
            self.shows_own = shown
            self._update_rows()

    def tick(self) -> None:
        """Follows the players through one tick of the simulation."""
        self._update_rows()
        if not self.players:
            return
        rows = self._rows
        reports = self._reports()
        jumps = np.linalg.norm(reports[:, :3] - rows["reports"][:, 0, :3], axis=1)
        speeds = np.linalg.norm(rows["now"]["velocity"], axis=1)
        rows["before"] = rows["now"]
        self._move(reports)
        self._animate()
        self._turn_bodies()
        # A burst of reports from someone who is flying fast is no teleport.
        self._place(jumps > _TELEPORT_BLOCKS + 3 * speeds)
        self._sound_steps()

    def catch_up(self) -> None:
        """Shows at once who has come, gone, moved or turned since the last tick."""
        self._update_rows()
        if self.players:
            self._place(~np.isclose(self._reports(), self._rows["reports"][:, 0], 0).all(axis=1))

    def between_ticks(self, blend: float) -> Motions:
        """Returns a `MOTION` for each of `players`."""
        before, now = (_as_floats(self._rows[moment]) for moment in ("before", "now"))
        motions: Motions = (before + (now - before) * blend).view(MOTION)[:, 0]
        if self.shows_own:  # the camera does not wait for a tick to follow a turn or a teleport
            own = motions[0]
            own["position"] += np.subtract(self._own.position, self._rows["now"]["position"][0])
            own["yaw"] += _wrapped(self._own.yaw - own["yaw"])
            own["pitch"] = self._own.pitch
        return motions

    def _update_rows(self) -> None:
        """Gives a row to each player who is here. One's own is the first."""
        players = [self._own] if self.shows_own else []
        players += [player for player in self._sim.bodily_players if player is not self._own]
        names = [player.name for player in players]
        old_names = [player.name for player in self.players]
        self.players = players
        if names != old_names:
            old_rows = dict(zip(old_names, self._rows, strict=True))
            blank = np.zeros(1, _BODY)[0]
            self._rows = np.array([old_rows.get(name, blank) for name in names], _BODY)
            self._place(np.array([name not in old_rows for name in names], bool))

    def _reports(self) -> F64x2:
        """Returns where the players say that they are, with each yaw as near as can be its last."""
        reports = np.array([(*each.position, each.yaw, each.pitch) for each in self.players], float)
        last_yaws = self._rows["reports"][:, 0, 3]
        reports[:, 3] = last_yaws + _wrapped(reports[:, 3] - last_yaws)
        return reports

    def _place(self, which: Bool1) -> None:
        """Puts some bodies where their players are, at rest and with no transition."""
        if not which.any():
            return
        reports = self._reports()
        placed = np.zeros(len(reports), _BODY)
        now = placed["now"]
        placed["reports"] = reports[:, None]
        placed["swings"] = [player.swings for player in self.players]
        now["position"] = reports[:, :3]
        now["yaw"] = now["body_yaw"] = reports[:, 3]
        now["pitch"] = reports[:, 4]
        now["swing"] = 1
        for stance, wanted in self._stances(reports[:, :3]).items():
            now[stance] = wanted
        placed["before"] = now
        self._rows[which] = placed[which]

    def _move(self, reports: F64x2) -> None:
        history = self._rows["reports"]
        now = self._rows["now"]
        history[:, 1:] = history[:, :-1]
        history[:, 0] = reports
        smoothed = reports + SMOOTHING @ (history - reports[:, None])  # which is exact at rest
        if self.shows_own:
            smoothed[0] = reports[0]
        now["velocity"] = smoothed[:, :3] - now["position"]
        now["position"] = smoothed[:, :3]
        now["yaw"], now["pitch"] = smoothed[:, 3:].T

    def _animate(self) -> None:
        rows = self._rows
        now = rows["now"]
        for stance, wanted in self._stances(now["position"]).items():
            now[stance] += (wanted - now[stance]) * _STANCE_EASING
        east, up, south = now["velocity"].T
        speeds = np.hypot(np.hypot(east, south), up * now["dive"])
        now["pace"] += (np.minimum(speeds / _WALKING_SPEED, 1.4) - now["pace"]) * _PACE_EASING
        now["steps"] += speeds / (0.55 + 3.7 * speeds)  # a stride lengthens with the speed
        now["hurt"] = [player.hurt_ticks / HURT_TICKS for player in self.players]

        swings = np.array([player.swings for player in self.players])
        swung = swings != rows["swings"]
        rows["swings"] = swings
        rows["before"]["swing"][swung] = 0
        now["swing"] = rows["before"]["swing"] + 1 / SWING_TICKS

    def _stances(self, feet: F64x2) -> dict[str, Bool1]:
        """Returns which bodies should be in each stance."""
        crouching, sprinting, flying, holding = np.array(
            [(p.crouching, p.sprinting, p.flying, bool(p.inventory.held)) for p in self.players]
        ).T
        underfoot = max(*self._sim.grid.ground.foot_depths, TREADING_SINK)
        afloat = self._water_depths(feet, -underfoot) > underfoot + 0.1
        diving = sprinting & ~flying & (self._water_depths(feet, 0.95) > 0.2)
        treading = afloat & ~flying & ~diving
        sneaking = crouching & ~treading
        return {
            "sneak": sneaking,
            "tread": treading,
            "dive": diving,
            "fly": flying,
            "hold": holding,
            "fish": np.array([player.bobber is not None for player in self.players]),
        }

    def _water_depths(self, feet: F64x2, height: float) -> F64x1:
        return surroundings(self._sim.grid, np.add(feet, (0, height, 0)))[:, 4]

    def _turn_bodies(self) -> None:
        """A body turns toward where it goes, but never far from where its head looks."""
        now = self._rows["now"]
        east, _, south = now["velocity"].T
        heading = _wrapped(np.degrees(np.arctan2(-east, south)) - now["yaw"])
        heading = np.where(np.abs(heading) > 100, _wrapped(heading + 180), heading)  # backward
        wanted = np.clip(heading, -_NECK_DEGREES, _NECK_DEGREES)
        rate = _TURN_EASING * np.minimum(4 * np.hypot(east, south) / _WALKING_SPEED, 1)
        twist = now["body_yaw"] - now["yaw"]
        twist += (wanted - twist) * rate
        twist[now["swing"] < 1] *= 1 - _TURN_EASING  # one faces what one strikes
        now["body_yaw"] = now["yaw"] + np.clip(twist, -_NECK_DEGREES, _NECK_DEGREES)

    def _sound_steps(self) -> None:
        rows = self._rows
        now = rows["now"]
        falls = -now["velocity"][:, 1]
        is_falling = falls > THUD_SPEED / 2
        impacts = np.where(is_falling, 0, rows["fall_speed"])
        rows["fall_speed"] = np.where(is_falling, np.maximum(falls, rows["fall_speed"]), 0)
        landed = impacts > THUD_SPEED
        stepped = np.floor(now["steps"]) != np.floor(rows["before"]["steps"])
        near = np.linalg.norm(now["position"] - self._own.position, axis=1) < _EARSHOT
        for row in np.flatnonzero((stepped | landed) & near).tolist():
            player = self.players[row]
            if player is self._own or player.flying or player.ride:
                continue
            if self._water_depths(np.array([player.position]), 0)[0]:
                self._sounds.add("stroke", player.position, 0.5)
            elif landed[row]:
                sound_step(self._sim.grid, self._sounds, player, thud_loudness(impacts[row]))
            else:
                sound_step(self._sim.grid, self._sounds, player)


def _as_floats(motions: Motions) -> F64x2:
    return motions.copy().view(float).reshape(len(motions), MOTION.itemsize // 8)


def _wrapped(degrees: F64x1) -> F64x1:
    return (degrees + 180) % 360 - 180
