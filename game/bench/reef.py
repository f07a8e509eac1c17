"""The `reef` benchmark."""

import time
from collections import defaultdict

import msgspec
import numpy as np

from voxelsea.game.bench.support import run, spread
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.client.session import Session
from voxelsea.game.core.boids import FishArray
from voxelsea.game.settings.settings import Settings
from voxelsea.world.physics.sampling import surroundings
from voxelsea.world.world import World

_VIEWPOINT = "tp 158.5 89 786.5 90 15"
_FISH, _SCHOOL, _REACH = 2000, 50, 40
_VIEW_DISTANCE = 64  # as far as plants ever reach
_BALL_RADIUS = 1.5
_ROUNDS, _STEPS = 20, 10  # a ball bursts, so each round starts anew


def measure_reef(world: World, settings: Settings) -> dict[str, float]:
    """Three crowds of fish take turns, so that a machine whose speed drifts slows all alike."""
    settings = msgspec.structs.replace(settings, sea_plants=True, view_distance=_VIEW_DISTANCE)
    session = headless_session(world, settings)
    run(session, "fly on", "time set noon", _VIEWPOINT)
    session.simulation.wait_for_simulated_columns()
    fish = session.sim.fish
    rng = np.random.default_rng(1)
    crowds = {
        "usual": _schools(session, _FISH, rng),
        "tenfold": _schools(session, 10 * _FISH, rng),
        "ball": _ball(session, 10 * _FISH, rng),
    }
    seconds = defaultdict[str, list[float]](list)
    for _ in range(_ROUNDS):
        for name, crowd in crowds.items():
            fish.array = crowd.copy()
            for _ in range(_STEPS):
                started = time.perf_counter()
                fish.step([session.player.eye])
                seconds[name].append(time.perf_counter() - started)
    fish.array = crowds["usual"]
    view = offscreen_view(session)
    view.photograph(PICTURE_SIZE)
    usual = float(np.median(seconds["usual"]))
    return {
        "fish": len(crowds["usual"]),
        **spread(seconds["usual"]),
        "tenfold_ratio": float(np.median(seconds["tenfold"])) / usual,
        "ball_ratio": float(np.median(seconds["ball"])) / usual,
        "plants": sum(view.renderer.plants.counts),
    }


def _schools(session: Session, count: int, rng: np.random.Generator) -> FishArray:
    """Of every species, all over the reef, after they have had time to gather."""
    fish = session.sim.fish
    eye = session.player.eye
    fish.clear()
    while len(fish.array) < count:
        homes = rng.uniform(-_REACH, _REACH, (count // _SCHOOL, 3)) + eye
        for x, y, z in homes[surroundings(session.grid, homes)[:, 4] > 2].tolist():
            fish.release(int(rng.integers(len(fish.habits))), (x, y, z), _SCHOOL, rng)
        for _ in range(_STEPS):
            fish.step([eye])
    return fish.array[:count].copy()


def _ball(session: Session, count: int, rng: np.random.Generator) -> FishArray:
    fish = session.sim.fish
    x, y, z = session.player.eye
    fish.clear()
    fish.release(0, (x, y, z), count, rng)
    fish.array["position"] = rng.normal((x, y, z), _BALL_RADIUS / 3, (count, 3))
    return fish.array
