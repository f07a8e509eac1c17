"""An open world: its file, its generator and its loaded columns, wired together."""

import contextlib
import logging
from collections import deque
from collections.abc import Callable, Mapping
from concurrent.futures import Future

from world.errors import GameError
from world.gen.generator import Generator
from world.gen.recipe_file import unpack_recipe
from world.grid import Column, Grid
from world.jobs import Pool
from world.loan import Loan
from world.space import ColumnKey
from world.storage.file import WorldFile
from world.streaming import Streamer

_log = logging.getLogger(__name__)


class World:
    def __init__(self, file: WorldFile, workers: int) -> None:
        blocks = file.blocks
        self.file, self.blocks = file, blocks
        recipe, smooth = unpack_recipe(file.origin.recipe), file.origin.smooth
        self.generator = Generator(recipe, file.origin.seed, blocks, smooth=smooth)
        self.grid = Grid(blocks, smooth=smooth)
        self.pool = Pool(workers)
        self.closing = contextlib.ExitStack()  # what must not outlive it
        self.closing.callback(self.pool.close)
        self.warnings = file.warnings
        self._loans: deque[tuple[Loan, Future[None]]] = deque()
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
        loan = Loan(self.grid, self.grid.unsaved)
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
