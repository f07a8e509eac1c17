"""The figures that F3 shows."""

from game.client.screens.base import PANEL
from game.simulation.session import Session
from render.canvas import Canvas
from render.font import LINE_HEIGHT, text_width
from render.renderer import Renderer
from world.light import channels
from world.space import SIDE_NAMES, cell_of, column_of, facing

_REFRESH_SECONDS = 0.25  # slow enough to read, and to keep the laying out of text cheap


class DebugPanel:
    def __init__(self, session: Session, renderer: Renderer) -> None:
        self.shown = False
        self._session, self._renderer = session, renderer
        self._lines: list[str] = []
        self._frames, self._seconds = 0, 0.0

    def count_frame(self, seconds: float) -> None:
        self._frames, self._seconds = self._frames + 1, self._seconds + seconds
        if self._seconds >= _REFRESH_SECONDS:
            self._lines = self._describe(self._seconds / self._frames)
            self._frames, self._seconds = 0, 0.0

    def draw(self, canvas: Canvas) -> None:
        for index, line in enumerate(self._lines if self.shown else ()):
            canvas.rect((2, 2 + index * LINE_HEIGHT, text_width(line) + 6, LINE_HEIGHT), PANEL)
            canvas.text(line, 5, 2 + index * LINE_HEIGHT)

    def _describe(self, frame_seconds: float) -> list[str]:
        session, world, player = self._session, self._session.world, self._session.player
        lines = [
            f"{1 / frame_seconds:.0f} fps, {frame_seconds * 1000:.1f} ms",
            "Position {:.2f} {:.2f} {:.2f}".format(*player.position),
            f"Facing {SIDE_NAMES[facing(player.yaw)]} ({player.yaw:.0f}, {player.pitch:.0f})",
            f"Time {session.clock.time}, seed {world.file.origin.seed}",
            f"{len(world.grid.rows):,} columns, {world.streamer.pending} to load, "
            f"{self._renderer.meshes.pending} to mesh, {self._renderer.quads_drawn:,} quads",
        ]
        if column_of(player.position) in world.grid.rows:
            cell = cell_of(player.position)
            lines.append(f"Biome {world.generator.biomes.names[world.grid.biome(cell)]}")
            lines.append("Sky {}, light {} {} {}".format(*channels(world.grid.light(cell))))
        if hit := session.target(player.eye, player.look):
            lines.append(
                "{} at {} {} {}".format(world.blocks[world.grid.state(hit.cell)], *hit.cell)
            )
        return lines
