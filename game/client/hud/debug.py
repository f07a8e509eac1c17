"""The figures and the graph of frame times that F3 shows."""

from collections import deque

import numpy as np
import psutil

from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import ACCENT, EDGE, GOLD, MUTED, PANEL, WARNING
from voxelsea.game.client.view.resolution import Resolution
from voxelsea.render.renderer import Renderer
from voxelsea.render.ui.canvas import Canvas
from voxelsea.render.ui.font import LINE_HEIGHT, text_width
from voxelsea.world.base.space import SIDE_NAMES, cell_of, column_of, facing
from voxelsea.world.grid.light import channels

_REFRESH_SECONDS = 0.25  # slow enough to read, and to keep the laying out of text cheap
_GRAPH_FRAMES, _GRAPH_HEIGHT = 120, 40
_GRAPH_TOPS = (20, 50, 100, 200, 500, 1000)  # in milliseconds
_BANDS = ((0, 17.5, ACCENT), (17.5, 35, GOLD), (35, np.inf, WARNING))  # 60 a second, 30, and less


class DebugPanel:
    """The F3 overlay: position, light, loading and memory, with a graph of frame times."""

    def __init__(self, session: Session, renderer: Renderer, resolution: Resolution) -> None:
        self.shown = False
        self._session = session
        self._renderer = renderer
        self._resolution = resolution
        self._lines: list[str] = []
        self._milliseconds = deque([0.0] * _GRAPH_FRAMES, _GRAPH_FRAMES)
        self._frames, self._seconds = 0, 0.0

    def count_frame(self, seconds: float) -> None:
        self._milliseconds.append(1000 * seconds)
        self._frames += 1
        self._seconds += seconds
        if self._seconds >= _REFRESH_SECONDS:
            self._lines = self._describe(self._seconds / self._frames) if self.shown else []
            self._frames, self._seconds = 0, 0.0

    def draw(self, canvas: Canvas) -> None:
        if self.shown and self._lines:
            for row, line in enumerate(self._lines):
                canvas.rect((2, 2 + row * LINE_HEIGHT, text_width(line) + 6, LINE_HEIGHT), PANEL)
                canvas.text(line, 5, 2 + row * LINE_HEIGHT)
            self._draw_graph(canvas, 6 + len(self._lines) * LINE_HEIGHT)

    def _draw_graph(self, canvas: Canvas, top: int) -> None:
        times = np.array(self._milliseconds)
        foot = top + _GRAPH_HEIGHT
        most = next((most for most in _GRAPH_TOPS if most > times.max()), _GRAPH_TOPS[-1])
        lefts = 3 + np.arange(_GRAPH_FRAMES)
        heights = np.minimum(times / most, 1) * _GRAPH_HEIGHT
        bars = np.column_stack((lefts, foot - heights, lefts + 1, np.full_like(lefts, foot)))
        box = (2, top - 1, _GRAPH_FRAMES + 2, _GRAPH_HEIGHT + 2)
        canvas.rect(box, PANEL)
        for low, high, colour in _BANDS:
            canvas.rects(bars[(low <= times) & (times < high)], colour)
        canvas.frame(box, EDGE)
        canvas.text(f"{most} ms", 5, top, MUTED)

    def _describe(self, frame_seconds: float) -> list[str]:
        session = self._session
        world = session.world
        player = session.player
        scale = self._resolution.scale
        lines = [
            f"{1 / frame_seconds:.0f} fps, {frame_seconds * 1000:.1f} ms, scale {scale:.0%}",
            "Position {:.2f} {:.2f} {:.2f}".format(*player.position),
            f"Facing {SIDE_NAMES[facing(player.yaw)]} ({player.yaw:.0f}, {player.pitch:.0f})",
            f"Time {session.clock.time}, seed {world.file.info.seed}",
        ]
        if column_of(player.position) in world.grid.rows:
            cell = cell_of(player.position)
            lines.append(f"Biome {world.generator.biomes.names[world.grid.biome(cell)]}")
            lines.append("Sky {}, light {} {} {}".format(*channels(world.grid.light(cell))))
        costs = session.simulation.mods.costs()
        hit = session.interaction.aim(player.eye, player.look)
        return [
            *lines,
            f"{world.streamer.pending} to load, {self._renderer.meshes.pending} to mesh, "
            f"{len(world.grid.unsaved)} to save, {len(world.grid.scheduled_ticks):,} cells awake",
            f"{psutil.Process().memory_info().rss >> 20:,} MiB, {len(world.grid.rows):,} columns, "
            f"{self._renderer.quads_drawn:,} quads",
            "{} at {} {} {}".format(world.blocks[world.grid.state(hit.cell)], *hit.cell)
            if hit
            else "No block in reach",
            *(f"Mod {name}: {cost:.2f} ms a tick" for name, cost in costs.items()),
        ]
