"""A structure's legend, compiled: the block that each letter stands for, and how it weathers."""

import functools
import math
from collections.abc import Mapping

import msgspec
import numpy as np

from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.content.block_types import AIR
from voxelsea.world.editing.transforms import rotated
from voxelsea.world.gen.features.drawings import BLANK
from voxelsea.world.gen.recipe_structures import LegendEntry, StructureLayer
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.structures.stamping import (
    OUTCOMES,
    PALETTE_ENTRY,
    Entries,
    Palette,
    Replaces,
)
from voxelsea.world.gen.terrain.stage import LayerContext

OPEN = "_"  # the letter that clears a cell: to water in the sea, and elsewhere to air
OPEN_INDEX = 1  # among the letters, after that which leaves a cell alone
_CLEARED = "open"  # the name of that in a legend


def letters_of(layer: StructureLayer) -> list[str]:
    """The letters that its models may use, in the order of a palette's entries."""
    if taken := {BLANK, OPEN} & layer.legend.keys():
        raise GameError(f"the letter {quoted(min(taken))} has a meaning already")
    return [BLANK, OPEN, *layer.legend]


class Legend:
    """The letters of a structure in one of its palettes, which fills in words such as `{wood}`."""

    def __init__(
        self, layer: StructureLayer, words: Mapping[str, str], context: LayerContext
    ) -> None:
        self._layer = layer
        self._words = words
        self._context = context
        self._blocks = context.blocks
        self.entries = [LegendEntry("air"), LegendEntry(_CLEARED)]  # by a letter's index
        rows = [self._row(entry) for entry in self.entries]
        for letter, written in layer.legend.items():
            with at(f"{context.place}.legend.{letter}"):
                self.entries.append(self._filled_in(written))
                rows.append(self._row(self.entries[-1]))
        self._foundation = len(rows) if layer.foundation else 0
        if layer.foundation:
            with at(f"{context.place}.foundation"):
                rows.append(self._row(self._filled_in(layer.foundation)))
        rows[0]["replaces"] = Replaces.NOTHING
        self._rows = self._with_weathering(rows)
        self.palette = functools.cache(self._palette)

    def _palette(self, turn: int) -> Palette:
        """The palette of a piece that is turned clockwise by so many quarters."""
        rows = self._rows
        if turn:
            rows = self.palette(turn - 1).entries.copy()
            states = np.array([rows["state"], rows["flooded"]], np.uint16)
            turned = rotated(states.reshape(-1, 1, 1), self._blocks, 1)
            rows["state"], rows["flooded"] = turned.reshape(states.shape)
        context = self._context
        water_level = context.sea_level if self._layer.on == "sea_bed" else 0
        opaque = self._blocks.tables.opaque
        return Palette(rows, self._foundation, water_level, opaque, context.layer_seed())

    def _filled_in(self, written: str | LegendEntry) -> LegendEntry:
        entry = LegendEntry(written) if isinstance(written, str) else written
        loot = entry.loot.lower()
        if loot and loot not in self._layer.loot:
            raise unknown("loot table", loot, self._layer.loot)
        block, creature = self._with_words(entry.block), self._with_words(entry.creature)
        text = " ".join(entry.text or ())
        for key, needed in ((loot, "chest"), (creature, "spawner"), (text, "sign")):
            if key and self._blocks[self._blocks.parse(block)].behaviour != needed:
                raise GameError(f"{quoted(key)} can only be in a {needed}")
        return msgspec.structs.replace(entry, block=block, creature=creature, loot=loot)

    def _with_words(self, text: str) -> str:
        text = text.lower()
        for name, word in self._words.items():
            text = text.replace(f"{{{name}}}", word.lower())
        return text

    def _row(self, entry: LegendEntry) -> Entries:
        row = np.zeros(1, PALETTE_ENTRY)
        state = AIR if entry.block == _CLEARED else self._blocks.parse(entry.block)
        if entry.block == _CLEARED:
            row["flooded"] = self._blocks.defaults["water"]
        elif "waterlogged" in entry.block:
            row["flooded"] = state
        else:
            row["flooded"] = self._blocks.variant(state, waterlogged="true")
        row["state"] = state
        row["replaces"] = Replaces[entry.replaces.upper()]
        row["stays_cube"] = self._blocks.tables.collides[state] and not entry.smooth
        return row

    def _with_weathering(self, rows: list[Entries]) -> Entries:
        """Adds a row for each block that another may become, and gives every row its outcomes."""
        outcomes: list[list[int]] = [[] for _ in rows]
        fresh = range(len(rows))
        for index, rule in enumerate(self._layer.weathering):
            with at(f"{self._context.place}.weathering[{index}]"):
                states = self._blocks.matching(self._with_words(rule.block))
                worn = self._row(self._filled_in(rule.becomes or _CLEARED))
            for number in (number for number in fresh if rows[number]["state"][0] in states):
                outcomes[number] += [len(rows)] * math.ceil(rule.chance * OUTCOMES)
                rows.append(worn.copy())
                rows[-1]["replaces"] = rows[number]["replaces"]
        table = np.concatenate(rows)
        table["outcomes"] = np.arange(len(table))[:, None]
        for number, worn_rows in enumerate(outcomes):
            table["outcomes"][number, : len(worn_rows)] = worn_rows[:OUTCOMES]
        return table
