"""The `save` benchmark."""

import time

import numpy as np

from voxelsea.game.bench.frame import SPOT
from voxelsea.game.bench.support import spread
from voxelsea.game.client.headless import PICTURE_SIZE, headless_session, offscreen_view
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.space import SIDE, column_of, square, with_neighbours
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.world import World

_COLUMNS, _RADIUS, _HEIGHT = 1000, 16, 200
_FRAME_SECONDS, _CALM_FRAMES = 1 / 60, 120


def measure_save(world: World, settings: Settings) -> dict[str, float]:
    """A frame here is a tick and the renderer's upkeep, sixty times a second. Nothing is drawn."""
    session = headless_session(world, settings)
    session.sim.teleport(session.player, SPOT)
    view = offscreen_view(session)
    camera = view.camera(PICTURE_SIZE)
    keys = square(column_of(SPOT), _RADIUS)[:_COLUMNS]
    glass = world.blocks.parse("glass")

    def frame(began: float) -> float:
        session.tick()
        view.update(camera)
        seconds = time.perf_counter() - began
        time.sleep(max(_FRAME_SECONDS - seconds, 0))
        return seconds

    world.closing.enter_context(world.streamer.pinned(with_neighbours(keys)))
    set_blocks(
        world.grid,
        {(x * SIDE, _HEIGHT, z * SIDE): glass for x, z in keys},
        world.grid.journal.new_cause(),
    )
    view.complete(camera)
    calm = [frame(time.perf_counter()) for _ in range(2 * _CALM_FRAMES)][_CALM_FRAMES:]
    columns = len(world.grid.unsaved)
    began = time.perf_counter()
    commit = world.save_in_background()
    saving = [frame(began)]
    while not commit.done():
        saving.append(frame(time.perf_counter()))
    return {
        "columns": columns,
        "frames": len(saving),
        "calm_ms": 1000 * float(np.median(calm)),
        **spread(saving),
    }
