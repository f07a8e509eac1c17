"""The `crowd` benchmark: what creatures cost a tick and a frame."""

import time

import msgspec
import numpy as np

from voxelsea.game.bench.support import add_around_player, metered_gl, run, spread
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.client.session import Session
from voxelsea.game.core.player import FULL_HEALTH
from voxelsea.game.creatures.births import add_creatures
from voxelsea.game.player.husbandry import LOVE_TICKS
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.render.gl.objects import Framebuffer
from voxelsea.world.base.space import cell_of
from voxelsea.world.grid.creature_state import Activity
from voxelsea.world.world import World

CREATURES = 200
_ANIMALS = ("pig", "cow", "sheep", "chicken")
_MONSTERS = ("zombie", "zombie", "spider", "skeleton")
_ROUNDS, _TICKS, _EMPTY_TICKS = 40, 20, 400
_ANIMAL_REACH, _MONSTER_REACH = 60.0, 22.0
_TURN = 3.0  # degrees in a tick, so that the player walks a circle about 8 blocks across
_FRAMES = 20
_PIT, _PIT_TICKS = 500, 400


def measure_crowd(small: World, large: World, settings: Settings) -> dict[str, float]:
    """One world has 200 creatures and the other 2,000. They take turns, a second at a time.

    The times are of the whole tick, with the player, the blocks, the fish and the client's share.
    """
    settings = msgspec.structs.replace(settings, horizon_distance=0)
    sessions = [headless_session(world, settings) for world in (small, large)]
    counts = (CREATURES, 10 * CREATURES)
    for session in sessions:
        run(session, "gamemode survival", "difficulty normal", "gamerule spawn_creatures false")
        run(session, "time set midnight", "time stop", "tick 100")
    empty = spread([_time_tick(sessions[0]) for _ in range(_EMPTY_TICKS)])["median_ms"]
    seconds: list[list[float]] = [[], []]
    chasing = []
    for _ in range(_ROUNDS):
        for session, count, own in zip(sessions, counts, seconds, strict=True):
            _keep_up(session, count)
            own += [_time_tick(session) for _ in range(_TICKS)]
        chasing.append(_count_chasing(sessions[0]))
    usual, tenfold = map(spread, seconds)
    return {
        "creatures": CREATURES,
        "chasing": float(np.median(chasing)),
        **usual,
        "tenfold_median_ms": tenfold["median_ms"],
        "tenfold_ratio": tenfold["median_ms"] / usual["median_ms"],
        "empty_median_ms": empty,
        "added_ratio": (tenfold["median_ms"] - empty) / (usual["median_ms"] - empty),
        **_measure_pit(sessions[1]),
        **_measure_drawing(sessions[0]),
    }


def _keep_up(session: Session, count: int) -> None:
    """Replaces those that have died or given up, and sets every monster on the player."""
    sim = session.sim
    table = sim.grid.entities
    session.simulation.wait_for_simulated_columns()
    monsters = [sim.content.entity_kinds[name] for name in _MONSTERS]
    away = np.linalg.norm(table.all.position - session.player.position, axis=1)
    table.remove(np.isin(table.all.kind, monsters) & (away > _MONSTER_REACH + 1))
    for names, reach in ((_ANIMALS, _ANIMAL_REACH), (_MONSTERS, _MONSTER_REACH)):
        kinds = [sim.content.entity_kinds[name] for name in names]
        missing = count // 2 - int(np.isin(table.all.kind, kinds).sum())
        add_around_player(session, names, missing, reach)
    table.all.creature["attacker"][np.isin(table.all.kind, monsters)] = session.player.number


def _time_tick(session: Session) -> float:
    session.player.health = FULL_HEALTH
    session.turn(_TURN, 0)
    started = time.perf_counter()
    session.tick(Actions(frozenset(("forward", "jump"))))
    return time.perf_counter() - started


def _count_chasing(session: Session) -> int:
    activities = session.grid.entities.all.creature["activity"]
    return int(np.isin(activities, (Activity.CHASING, Activity.AIMING, Activity.CLIMBING)).sum())


def _measure_pit(session: Session) -> dict[str, float]:
    """500 cows in a pit of 5 by 5, all of which have just been fed."""
    table = session.grid.entities
    table.remove(np.arange(len(table)))
    run(session, "gamemode creative", "fly on", "tp ~ 200 ~", "hollow ~-3 ~-6 ~-3 ~3 ~-1 ~3 glass")
    x, y, z = cell_of(session.player.position)
    feet = np.random.default_rng(1).uniform((x - 1, y - 5, z - 1), (x + 2, y - 5, z + 2), (_PIT, 3))
    add_creatures(session.sim, "cow", feet)
    table.all.creature["love_ticks"] = LOVE_TICKS
    seconds = []
    for _ in range(_PIT_TICKS):
        started = time.perf_counter()
        session.tick()
        seconds.append(time.perf_counter() - started)
    return {f"pit_{key}": value for key, value in spread(seconds).items()}


def _measure_drawing(session: Session) -> dict[str, float]:
    """What the creatures add to a frame that looks down on them: its draw calls, and its CPU."""
    x, y, z = session.player.position
    run(session, "gamemode creative", "fly on", f"tp {x} {y + 40} {z} 0 90")
    view = offscreen_view(session)
    camera = view.camera(PICTURE_SIZE)
    view.complete(camera)
    calls, seconds = [], []
    for _ in ("with", "without"):
        session.tick()
        with Framebuffer(PICTURE_SIZE), metered_gl(skipping_draws=True) as usage:
            times = []
            for _ in range(_FRAMES):
                usage.draw_calls = 0
                started = time.thread_time()
                view.draw(camera)
                times.append(time.thread_time() - started)
        calls.append(usage.draw_calls)
        seconds.append(float(np.median(times)))
        session.grid.entities.remove(np.arange(len(session.grid.entities)))
    return {"draw_calls": calls[0] - calls[1], "frame_ms": 1000 * (seconds[0] - seconds[1])}
