"""The `reef` benchmark."""

import time
from collections import defaultdict

import msgspec
import numpy as np

from voxelsea.game.bench.support import run, spread
from voxelsea.game.cli.script import PICTURE_SIZE, offscreen_view, script_context
from voxelsea.game.core.boids import FishArray
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.session import Session
from voxelsea.world.physics.sampling import surroundings
from voxelsea.world.world import World

_VIEWPOINT = "tp 158.5 89 786.5 90 15"
_FISH, _SCHOOL, _REACH = 2000, 50, 40
_VIEW_DISTANCE = 64  # as far as plants ever reach
_BALL_RADIUS = 1.5
_ROUNDS, _STEPS = 20, 10  # a ball bursts, so each round starts afresh


def measure_reef(world: World, settings: Settings) -> dict[str, float]:
    """Three crowds of fish take turns, so that a machine whose speed drifts slows all alike."""
    settings = msgspec.structs.replace(settings, sea_plants=True, view_distance=_VIEW_DISTANCE)
    context = script_context(world, settings)
    run(context, "fly on", "time set noon", _VIEWPOINT, "tick 0")
    session, shoals = context.session, context.session.nature.shoals
    random = np.random.default_rng(1)
    crowds = {
        "usual": _schools(session, _FISH, random),
        "tenfold": _schools(session, 10 * _FISH, random),
        "ball": _ball(session, 10 * _FISH, random),
    }
    seconds = defaultdict[str, list[float]](list)
    for _ in range(_ROUNDS):
        for name, crowd in crowds.items():
            shoals.array = crowd.copy()
            for _ in range(_STEPS):
                started = time.perf_counter()
                shoals.step(session.player.eye)
                seconds[name].append(time.perf_counter() - started)
    shoals.array = crowds["usual"]
    view = offscreen_view(session, settings)
    view.photograph(PICTURE_SIZE)
    usual = float(np.median(seconds["usual"]))
    return {
        "fish": len(crowds["usual"]),
        **spread(seconds["usual"]),
        "tenfold_ratio": float(np.median(seconds["tenfold"])) / usual,
        "ball_ratio": float(np.median(seconds["ball"])) / usual,
        "plants": sum(view.renderer.plants.counts),
    }


def _schools(session: Session, count: int, random: np.random.Generator) -> FishArray:
    """Of every species, all over the reef, after they have had time to gather."""
    shoals, eye = session.nature.shoals, session.player.eye
    shoals.clear()
    while len(shoals.array) < count:
        homes = random.uniform(-_REACH, _REACH, (count // _SCHOOL, 3)) + eye
        for x, y, z in homes[surroundings(session.grid, homes)[:, 4] > 2].tolist():
            shoals.release(int(random.integers(len(shoals.habits))), (x, y, z), _SCHOOL, random)
        for _ in range(_STEPS):
            shoals.step(eye)
    return shoals.array[:count].copy()


def _ball(session: Session, count: int, random: np.random.Generator) -> FishArray:
    shoals, (x, y, z) = session.nature.shoals, session.player.eye
    shoals.clear()
    shoals.release(0, (x, y, z), count, random)
    shoals.array["position"] = random.normal((x, y, z), _BALL_RADIUS / 3, (count, 3))
    return shoals.array
