"""What the chests, spawners and signs of generated structures hold."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from voxelsea.world.base.errors import unknown
from voxelsea.world.base.space import Cell, ColumnKey, column_of
from voxelsea.world.content.registry import Content
from voxelsea.world.gen.recipe_structures import FOUND_CHEST, LegendEntry, LootEntry
from voxelsea.world.gen.recipe_types import at
from voxelsea.world.gen.structures.buildings import StructurePlanner
from voxelsea.world.gen.structures.choices import Choices
from voxelsea.world.gen.structures.pieces import Structure
from voxelsea.world.gen.structures.planner import Planner


class Loot(NamedTuple):
    """One stack in a chest. A map has the structure that it leads to."""

    entry: LootEntry
    amount: int
    destination: Structure | None = None


class Contents(NamedTuple):
    """The loot of a chest, or the creature of a spawner."""

    cell: Cell
    loot: list[Loot]
    creature: str


def contents_in(key: ColumnKey, planners: Mapping[str, Planner], seed: int) -> Iterator[Contents]:
    """The contents of each chest and spawner that is generated in a column."""
    for planner, cell, entry in _markers_in(key, planners):
        if entry.loot or entry.creature:
            choices = Choices(seed, "loot", *cell)
            table = planner.layer.loot.get(entry.loot, ())
            rolled = (_roll(own, cell, planners, choices) for own in table)
            yield Contents(cell, [loot for loot in rolled if loot], entry.creature)


def signs_in(key: ColumnKey, planners: Mapping[str, Planner]) -> dict[Cell, tuple[str, ...]]:
    """The lines of each sign that is generated in a column."""
    return {cell: entry.text for _, cell, entry in _markers_in(key, planners) if entry.text}


def check_contents(planners: Mapping[str, Planner], content: Content) -> None:
    """Raises RecipeError for an item or a creature that a new world's content lacks."""
    for name, planner in planners.items():
        if not isinstance(planner, StructurePlanner):
            continue
        for title, table in planner.layer.loot.items():
            with at(f"layers.{name}.loot.{title}"):
                for entry in () if title.startswith(FOUND_CHEST) else table:
                    content.items.parse(entry.item)
        creatures = {entry.creature for legend in planner.legends for entry in legend.entries}
        with at(f"layers.{name}.legend"):
            for creature in creatures - {"", *content.creatures}:
                raise unknown("creature", creature, content.creatures)


def _markers_in(
    key: ColumnKey, planners: Mapping[str, Planner]
) -> Iterator[tuple[StructurePlanner, Cell, LegendEntry]]:
    for planner in planners.values():
        if not isinstance(planner, StructurePlanner):
            continue
        markers = (marker for piece in planner.pieces_in(key) for marker in piece.markers)
        yield from ((planner, cell, entry) for cell, entry in markers if column_of(cell) == key)


def _roll(
    entry: LootEntry, cell: Cell, planners: Mapping[str, Planner], choices: Choices
) -> Loot | None:
    is_there = choices.fraction() < entry.chance
    count = choices.between(*entry.count_range)
    if not (is_there and count):
        return None
    if not entry.leads_to:
        return Loot(entry, count)
    destination = planners[entry.leads_to].nearest(cell)
    return Loot(entry, count, destination) if destination else None
