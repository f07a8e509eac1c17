"""An open world: its file, its generator and its loaded columns, wired together."""

import contextlib
import logging
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future

from voxelsea.world.base.errors import GameError
from voxelsea.world.base.jobs import JobPool
from voxelsea.world.base.space import ColumnKey
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.recipe_file import unpack_recipe
from voxelsea.world.grid.grid import Column, Grid
from voxelsea.world.storage.file import WorldFile
from voxelsea.world.storage.snapshot import SaveSnapshot
from voxelsea.world.ticking.streaming import Streamer

_log = logging.getLogger(__name__)


class World:
    def __init__(self, file: WorldFile, workers: int) -> None:
        blocks = file.blocks
        self.file, self.blocks = file, blocks
        recipe, smooth = unpack_recipe(file.info.recipe), file.info.smooth
        self.generator = Generator(recipe, file.info.seed, blocks, smooth=smooth)
        self.grid = Grid(blocks, smooth=smooth)
        self.pool = JobPool(workers)
        self.closing = contextlib.ExitStack()  # what must not outlive it
        self.closing.callback(self.pool.close)
        self.warnings = file.warnings
        self._loans: deque[tuple[SaveSnapshot, Future[None]]] = deque()
        # What else belongs in each save, such as the player.
        self.extras: Callable[[], Mapping[str, str]] = dict
        self.streamer = Streamer(
            self.grid, self.pool, self._load, self.save_in_background, self.warnings.append
        )

    def save(self) -> None:
        """Returns once everything is on disk."""
        self._commit().result()

    def save_in_background(self) -> Future[None]:
        commit = self._commit()
        commit.add_done_callback(self._warn_if_failed)
        return commit

    def take_back_loans(self) -> None:
        while self._loans and self._loans[0][1].done():
            self._loans.popleft()[0].give_back()

    def _commit(self) -> Future[None]:
        self.take_back_loans()
        extras = self.extras()
        loan = SaveSnapshot(self.grid, self.grid.unsaved)
        commit = self.file.save(extras, loan)
        self._loans.append((loan, commit))
        self.grid.unsaved.clear()
        return commit

    def _warn_if_failed(self, commit: Future[None]) -> None:
        if error := commit.exception():
            _log.error("a save failed", exc_info=error)
            self.warnings.append(str(error) if isinstance(error, GameError) else repr(error))

    def _load(self, key: ColumnKey) -> Column:
        return self.generator.column(key, self.file.load(key))
