"""The `save` benchmark."""

import time

import numpy as np

from voxelsea.game.bench.frame import SPOT
from voxelsea.game.bench.support import spread
from voxelsea.game.cli.script import PICTURE_SIZE, offscreen_view, script_context
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.space import SIDE, column_of, square, with_neighbours
from voxelsea.world.editing.edit import set_blocks
from voxelsea.world.world import World

_COLUMNS, _RADIUS, _HEIGHT = 1000, 16, 200
_FRAME_SECONDS, _CALM_FRAMES = 1 / 60, 120


def measure_save(world: World, settings: Settings) -> dict[str, float]:
    """A frame here is a tick and the renderer's upkeep, sixty times a second. Nothing is drawn."""
    session = script_context(world, settings).session
    session.teleport(SPOT)
    view, keys = offscreen_view(session, settings), square(column_of(SPOT), _RADIUS)[:_COLUMNS]
    camera, glass = view.camera(PICTURE_SIZE), world.blocks.parse("glass")

    def frame(began: float) -> float:
        session.tick(Actions())
        view.renderer.update(camera)
        seconds = time.perf_counter() - began
        time.sleep(max(_FRAME_SECONDS - seconds, 0))
        return seconds

    world.streamer.hold(with_neighbours(keys))
    set_blocks(
        world.grid,
        {(x * SIDE, _HEIGHT, z * SIDE): glass for x, z in keys},
        world.grid.journal.new_cause(),
    )
    view.renderer.complete(camera)
    calm = [frame(time.perf_counter()) for _ in range(2 * _CALM_FRAMES)][_CALM_FRAMES:]
    columns, began = len(world.grid.unsaved), time.perf_counter()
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
