"""The `fill` benchmark."""

import time

from voxelsea.game.bench.support import run
from voxelsea.game.client.headless import headless_session
from voxelsea.game.client.session import Session
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.space import with_neighbours
from voxelsea.world.grid.region import Region
from voxelsea.world.world import World

# Each is 100 high, and takes in caves, land, sea and sky.
_BOXES = {"million": ((0, 60, 0), (99, 159, 99)), "ten_million": ((0, 60, 0), (399, 159, 249))}
_LAND = Region((-16, 0, -16), (415, 0, 265))  # with a column around them


def measure_fill(world: World, settings: Settings) -> dict[str, float]:
    """The land is loaded beforehand. Each fill is undone before the next."""
    session = headless_session(world, settings)
    figures = {}
    with world.streamer.pinned(sorted(with_neighbours(_LAND.columns()))):
        for name, (low, high) in _BOXES.items():
            box = " ".join(map(str, (*low, *high)))
            for block in ("bricks", "glowstone", "air"):
                figures[f"{name}_{block}_s"] = _timed(session, f"fill {box} {block}")
                figures[f"{name}_undo_s"] = _timed(session, "undo")
    small, large = (sum(s for key, s in figures.items() if key.startswith(name)) for name in _BOXES)
    return figures | {"tenfold_ratio": large / small}


def _timed(session: Session, line: str) -> float:
    started = time.perf_counter()
    run(session, line)
    return time.perf_counter() - started
