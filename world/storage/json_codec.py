"""A column's entities, block entities and kinds of tick as JSON. See docs/save-format.md."""

import functools
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, TypeVar

import msgspec
import numpy as np
from msgspec import Meta

from voxelsea.world.base.errors import DamageError
from voxelsea.world.base.space import Cell, Point
from voxelsea.world.content.block_types import AIR
from voxelsea.world.content.items import Count, StackData
from voxelsea.world.content.registry import Content
from voxelsea.world.grid.block_entities import BlockEntity
from voxelsea.world.grid.entities import Entities, SleepingEntities, new_entities
from voxelsea.world.grid.scheduled_ticks import PHYSICS

Decoded = TypeVar("Decoded")
_Timer = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
_Coordinate = Annotated[int, Meta(gt=-(2**31), lt=2**31)]
_Short = Annotated[int, Meta(ge=0, lt=2**15)]
_Id = Annotated[int, Meta(ge=0, le=2**62)]
_NUMBERS = (
    "id",
    "position",
    "velocity",
    "size",
    "timer",
    "rotation",
    "spin",
    "persistent",
    "grave",
    "slot",
)


class _SavedStack(msgspec.Struct, omit_defaults=True):
    """The items that a drop holds, as they are saved."""

    item: str
    count: Count
    wear: Count = 0
    data: StackData = ""


class _SavedCreature(msgspec.Struct, omit_defaults=True):
    """What is saved of a creature's state. What it was doing is not."""

    height: Annotated[float, Meta(gt=0, le=3)]
    health: _Short
    age: _Timer = 0
    owner: Annotated[int, Meta(ge=-(2**62), le=0)] = 0
    love_ticks: _Short = 0
    burn_ticks: _Short = 0
    airless_ticks: _Short = 0
    dying_ticks: Annotated[int, Meta(ge=0, lt=128)] = 0
    fall_distance: Annotated[float, Meta(ge=0, le=1e6)] = 0.0
    is_sheared: bool = False
    is_sitting: bool = False
    home_x: _Coordinate = 0
    home_y: _Coordinate = 0
    home_z: _Coordinate = 0


_CREATURE_KEYS = list(_SavedCreature.__struct_fields__[1:])


class _SavedEntity(msgspec.Struct, omit_defaults=True):
    """An entity as it is saved, with names in place of numbers."""

    kind: str
    id: _Id
    position: Point
    velocity: Point
    size: Annotated[float, Meta(gt=0, le=2)]
    timer: _Timer
    rotation: tuple[float, float] = (0.0, 0.0)
    spin: tuple[float, float] = (0.0, 0.0)
    persistent: bool = False
    grave: _Id = 0
    slot: Annotated[int, Meta(ge=0, le=255)] = 0
    block: str = "air"
    stack: _SavedStack | None = None
    data: StackData = ""  # of one that has no stack
    creature: _SavedCreature | None = None


class _SavedBlockEntity(msgspec.Struct, omit_defaults=True):
    """A block entity as it is saved, with its place."""

    cell: Cell
    kind: str
    data: Any
    ticked_at: _Id | None = None


class _Inventory(msgspec.Struct):
    """A saved inventory, without which slot is selected."""

    stacks: Any = None


class _Belongings(msgspec.Struct):
    """The part of a saved player that looking around does not change."""

    inventory: _Inventory | None = None
    waypoints: Any = None
    bed: Any = None


def belongings_of(player: bytes) -> object:
    try:
        return decode_json(player, _Belongings)
    except DamageError:
        return None


def decode_json(data: bytes | str, kind: type[Decoded]) -> Decoded:
    try:
        return msgspec.json.decode(data, type=kind)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise DamageError(f"its data is damaged: {error}") from None


def encode_tick_kinds(kinds: Sequence[str]) -> bytes | None:
    return msgspec.json.encode(kinds) if set(kinds) - {PHYSICS} else None


def encode_block_entities(entities: Mapping[Cell, BlockEntity]) -> bytes | None:
    saved = [
        _SavedBlockEntity(cell, entity.kind, entity.data, entity.ticked_at)
        for cell, entity in entities.items()
    ]
    return msgspec.json.encode(saved) if saved else None


def decode_block_entities(data: bytes, types: Mapping[str, type]) -> dict[Cell, BlockEntity]:
    """The data of a kind that is not among `types` stays plain JSON, to be saved again."""
    entities = {}
    for saved in decode_json(data, list[_SavedBlockEntity]):
        try:
            typed: Any = msgspec.convert(saved.data, types.get(saved.kind, Any))
        except msgspec.ValidationError as error:
            raise DamageError(f"its data is damaged: {error}") from None
        entities[saved.cell] = BlockEntity(saved.kind, typed, saved.ticked_at)
    return entities


def encode_entities(entities: Entities, content: Content) -> dict[int, bytes]:
    """The JSON of each column that has any, by its row."""
    block_name = functools.cache(lambda state: str(content.blocks[state]))
    fields = ("kind", "state", "item", "amount", "wear", "data", *_NUMBERS)
    rows = zip(*(getattr(entities, name).tolist() for name in fields), strict=True)
    texts = content.items.data.texts
    saved = []
    for kind, state, item, amount, wear, data, *numbers in rows:
        entity = _SavedEntity(content.entity_kinds.names[kind], *numbers)
        if state != AIR:
            entity.block = block_name(state)
        if amount:
            entity.stack = _SavedStack(content.items.numbered[item], amount, wear, texts[data])
        else:
            entity.data = texts[data]
        saved.append(entity)
    # A kind that this version lacks may be a creature, and then has health.
    is_creature = content.entity_kinds.tables.is_creature[entities.kind]
    creatures = np.flatnonzero(is_creature | (entities.creature["health"] > 0))
    states = entities.creature[creatures][_CREATURE_KEYS].tolist()
    for index, state in zip(creatures.tolist(), states, strict=True):
        saved[index].creature = _SavedCreature(float(entities.height[index]), *state)
    columns = defaultdict(list)
    for row, entity in zip(entities.column_row.tolist(), saved, strict=True):
        columns[row].append(entity)
    return {row: msgspec.json.encode(own) for row, own in columns.items()}


def decode_entities(data: bytes, content: Content) -> Entities:
    saved = decode_json(data, list[_SavedEntity])
    entities = new_entities(len(saved))
    for index, entity in enumerate(saved):
        entities.kind[index] = content.entity_kinds.adopt(entity.kind)
        entities.state[index] = content.blocks.adopt(entity.block)
        entities.height[index] = entity.creature.height if entity.creature else entity.size
        if entity.creature:
            for key in _CREATURE_KEYS:
                entities.creature[key][index] = getattr(entity.creature, key)
        if entity.stack:
            entities.item[index] = content.items.number_of(entity.stack.item)
            entities.amount[index] = entity.stack.count
            entities.wear[index] = entity.stack.wear
        entities.data[index] = content.items.data.number_of((entity.stack or entity).data)
    for name in _NUMBERS if saved else ():
        getattr(entities, name)[:] = [getattr(entity, name) for entity in saved]
    entities.previous_position[:] = entities.position
    entities.previous_rotation[:] = entities.rotation
    return entities


def summarise_entities(data: bytes, content: Content) -> SleepingEntities:
    """What the game must know of a column's entities before it has loaded."""
    saved = decode_json(data, list[_SavedEntity])
    counts = Counter(content.entity_kinds.adopt(entity.kind) for entity in saved)
    graves = {entity.grave: entity.position for entity in reversed(saved) if entity.grave}
    return SleepingEntities(counts, graves, {})
