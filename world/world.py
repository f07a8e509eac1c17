"""An open world: its file, its generator and its loaded columns, wired together."""

import contextlib
import logging
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import replace

import numpy as np

from voxelsea.world.base.arrays import U8x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.jobs import Job, JobPool
from voxelsea.world.base.space import Cell, ColumnKey
from voxelsea.world.gen.generator import Generator
from voxelsea.world.gen.precipitation import Precipitation
from voxelsea.world.gen.recipe_file import preset_biomes, unpack_recipe
from voxelsea.world.gen.terrain.proto_column import ProtoColumn
from voxelsea.world.gen.terrain.stage import Stage
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.changes import Edit
from voxelsea.world.grid.column import Column
from voxelsea.world.grid.grid import Grid
from voxelsea.world.grid.journal import NO_CAUSE
from voxelsea.world.physics.blocky_ground import BlockyGround
from voxelsea.world.smooth.smooth_ground import SmoothGround
from voxelsea.world.storage.block_codec import encode_column
from voxelsea.world.storage.file import SaveBatch, WorldFile
from voxelsea.world.storage.json_codec import encode_block_entities
from voxelsea.world.storage.orphans import orphans_among, with_blocks
from voxelsea.world.storage.snapshot import EntitySnapshot, SaveSnapshot
from voxelsea.world.ticking.streaming import ColumnSource, Streamer

_log = logging.getLogger(__name__)


class World:
    """An open world without the game's rules: its file, content, generator and loaded columns."""

    def __init__(self, file: WorldFile, workers: int) -> None:
        info = file.info
        self.file = file
        self.content = file.content
        self.blocks = file.content.blocks
        self.warnings = file.warnings
        recipe = unpack_recipe(info.recipe)
        self.warnings.extend(self.content.biome_warnings({*recipe.biomes, *preset_biomes()}))
        self.generator = Generator(recipe, info.seed, self.blocks, smooth=info.smooth)
        self._precipitation = Precipitation(self.generator)
        self.grid = Grid(self.blocks, SmoothGround if info.smooth else BlockyGround)
        self.grid.entities.sleeping = file.sleeping_entities()
        self.pool = JobPool(workers)
        self.streamer = Streamer(
            self.grid, self.pool, _FileSource(self), self.save_in_background, self.warnings.append
        )
        self.closing = contextlib.ExitStack()  # what must not outlive it
        self.closing.callback(self.pool.close)
        # The simulation's part of each save: the clock, the rules and the players.
        self.game_state: Callable[[], SaveBatch] = SaveBatch
        # And its part of a column that was never saved: what is in the chests of its structures.
        self.generated_block_entities: Callable[[ColumnKey], dict[Cell, BlockEntity]] = lambda _: {}
        # Layers that follow the recipe's, on the workers. A column that they change counts as
        # edited: it is then saved and sent to guests, and so outlasts their code.
        self.added_layers: Sequence[Stage] = ()
        self._snapshots: deque[tuple[SaveSnapshot, Future[None]]] = deque()
        self.column_listeners: list[Callable[[ColumnKey], None]] = []  # see `replace_saved`
        self._has_player_edits = False  # since the last save
        self.grid.listeners.append(self._note_edit)

    def save(self) -> None:
        """Returns once everything is on disk."""
        self._commit().result()

    def save_in_background(self) -> Future[None]:
        commit = self._commit()
        commit.add_done_callback(self._warn_if_failed)
        return commit

    def is_edited(self, key: ColumnKey) -> bool:
        """Whether a column may differ from the generated one."""
        return key in self.grid.unsaved or self.file.has_column(key)

    def awaits_added_layers(self, key: ColumnKey) -> bool:
        """Whether only generating a column can tell if the added layers change it."""
        return bool(self.added_layers) and not (key in self.grid.rows or self.is_edited(key))

    def generate(self, key: ColumnKey) -> tuple[Column, bool]:
        """A column that was never saved, and whether the added layers have changed it."""
        layers = self.added_layers
        is_changed = False

        def run_layers(proto: ProtoColumn) -> None:
            nonlocal is_changed
            before = proto.states.copy()
            for layer in layers:
                layer(proto)
            is_changed = not np.array_equal(before, proto.states)

        column = self.generator.column(key, added=[run_layers] if layers else ())
        return column, is_changed

    def encode_generated(self, key: ColumnKey) -> Future[bytes | None]:
        """The blocks of a column that was never saved, if the added layers change them."""
        encoded = Future[bytes | None]()

        def encode() -> bytes | None:
            column, is_changed = self.generate(key)
            return encode_column(column.as_saved(), self.blocks) if is_changed else None

        def finish(job: Job[bytes | None]) -> None:
            encoded.set_result(None if job.error else job.result)

        self.pool.submit(Job(encode, finish), priority=0)
        return encoded

    def snow_lines(self, key: ColumnKey) -> U8x2:
        """The height from which it snows, or ARID, at each [z, x] of a loaded column."""
        return self._precipitation.snow_lines(key, self.grid.climates[key].biomes)

    def replace_saved(self, key: ColumnKey, blocks: bytes) -> None:
        """Takes a column as a server has saved it. The grid is left alone."""
        self.file.save_encoded(key, blocks)
        for listener in self.column_listeners:
            listener(key)

    def release_snapshots(self) -> None:
        """Lets the grid write in place again, to the sections of the saves that are done."""
        while self._snapshots and self._snapshots[0][1].done():
            self._snapshots.popleft()[0].release()

    def _commit(self) -> Future[None]:
        """Hands all that has changed since the last save to the storage thread."""
        self.release_snapshots()
        grid = self.grid
        # Generated ones are saved with the first change to their column, and never made again.
        new = [key for key in grid.unsaved if not self.file.has_column(key)]
        grid.block_entities.unsaved.update(filter(grid.block_entities.in_column, new))
        block_entities = {
            key: encode_block_entities(grid.block_entities.in_column(key))
            for key in grid.block_entities.unsaved
        }
        batch = replace(
            self.game_state(),
            block_entities=block_entities,
            has_player_edits=self._has_player_edits,
        )
        snapshot = SaveSnapshot(grid, grid.unsaved)
        commit = self.file.save(replace(batch, columns=snapshot, entities=EntitySnapshot.of(grid)))
        self._snapshots.append((snapshot, commit))
        self._has_player_edits = False
        grid.unsaved.clear()
        grid.block_entities.unsaved.clear()
        grid.entities.unsaved_rows[:] = False
        return commit

    def _note_edit(self, edit: Edit) -> None:
        self._has_player_edits |= edit.cause != NO_CAUSE

    def _warn_if_failed(self, commit: Future[None]) -> None:
        if error := commit.exception():
            _log.error("a save failed", exc_info=error)
            self.warnings.append(str(error) if isinstance(error, GameError) else repr(error))


class _FileSource(ColumnSource):
    """The columns of a world's own file, and its generator for those that were never saved."""

    def __init__(self, world: World) -> None:
        self._file = world.file
        self._world = world
        self._generator = world.generator
        self._changed_by_layers: set[ColumnKey] = set()  # until they join the grid

    def load(self, key: ColumnKey) -> Column:
        saved = self._file.load(key)
        block_entities = self._file.load_block_entities(key)
        column = self._generator.column(key, saved) if saved else self._generate(key)
        if orphans := orphans_among(block_entities, column.states, self._generator.blocks):
            column = self._generator.column(key, with_blocks(column, orphans))
        if not (saved or self._file.has_block_entities(key)):
            block_entities = self._generated_in(key, column)
        return replace(
            column,
            tick_kinds=saved.tick_kinds if saved else (),
            block_entities=block_entities,
            entities=self._file.load_entities(key),
        )

    def expect(self, keys: list[ColumnKey]) -> None:
        self._generator.lattices.expect(keys)

    def release(self, keys: list[ColumnKey]) -> None:
        self._generator.lattices.forget(keys)

    def loaded(self, key: ColumnKey) -> None:
        if key in self._changed_by_layers:
            self._changed_by_layers.remove(key)
            self._world.grid.unsaved.add(key)

    def _generate(self, key: ColumnKey) -> Column:
        column, is_changed = self._world.generate(key)
        if is_changed:
            self._changed_by_layers.add(key)
        return column

    def _generated_in(self, key: ColumnKey, column: Column) -> dict[Cell, BlockEntity]:
        """Those whose blocks are there: weathering or a later layer may have taken one."""
        entities = self._world.generated_block_entities(key)
        gone = orphans_among(entities, column.states, self._generator.blocks)
        return {cell: entity for cell, entity in entities.items() if cell not in gone}
