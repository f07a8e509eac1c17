"""The kinds of creature, as creatures.toml declares them."""

from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import unknown
from voxelsea.world.content.additions import NAME
from voxelsea.world.content.blocks import BlockRegistry
from voxelsea.world.content.declarations import mistake, read_entries
from voxelsea.world.content.items import ItemRegistry

GoalName = Literal[
    "sit",
    "panic",
    "explode",
    "shoot",
    "leap",
    "melee",
    "follow_owner",
    "breed",
    "follow_food",
    "follow_parent",
    "graze",
    "wander",
    "watch",
    "charge",
    "sting",
    "race",
    "go_ashore",
    "breathe",
    "school",
    "visit",
    "cruise",
]
TargetName = Literal[
    "players", "players_in_the_dark", "swimmers", "wounded_swimmers", "attacker", "owners_enemy"
]
TraitName = Literal[
    "burns_in_sunlight",
    "climbs",
    "glides",
    "sinks",
    "leaps",
    "blows",
    "inks",
    "scares_fish",
    "swarms",
]
_SWIMMING_GOALS = ("charge", "race", "go_ashore", "breathe", "school", "visit", "cruise")
MOST_GOALS = 16
_Name = Annotated[str, Meta(pattern=rf"^({NAME})?\Z")]
_Weight = Annotated[float, Meta(gt=0, le=1000)]
_Count = Annotated[int, Meta(ge=1, le=16)]
_Depth = Annotated[float, Meta(ge=0, le=256)]


class Swimming(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """How a creature swims under water."""

    speed: Annotated[float, Meta(ge=0.1, le=12)]  # in blocks a second
    turn: Annotated[float, Meta(ge=5, le=720)] = 120.0  # in degrees a second
    length: Annotated[float, Meta(ge=0.1, le=16)] = 1.0
    depth: tuple[_Depth, _Depth] = (1.0, 24.0)  # below the surface
    breath: Annotated[float, Meta(ge=1, le=3600)] = 30.0  # seconds between visits to the surface
    territory: Annotated[float, Meta(ge=0, le=256)] = 0.0  # its radius; with 0 it has none

    def __post_init__(self) -> None:
        if self.depth[0] > self.depth[1]:
            raise ValueError("`depth` is the shallowest, and then the deepest")


class Appearing(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Where a creature appears by itself, how often, and with how many of its kind."""

    biomes: tuple[str, ...] = ()  # with none, all
    on: tuple[str, ...] = ()  # blocks; with none, any whole one
    weight: _Weight = 10.0
    herd: tuple[_Count, _Count] = (1, 1)
    water: _Depth = 0.0  # the least depth of the water that it appears in; with 0, on land
    dark: bool = False  # only in dark water

    def __post_init__(self) -> None:
        if self.herd[0] > self.herd[1]:
            raise ValueError("`herd` is the fewest, and then the most")


class CreatureKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of creature: one entry of creatures.toml, where the keys are explained."""

    size: tuple[Annotated[float, Meta(ge=0.1, le=2)], Annotated[float, Meta(ge=0.1, le=3)]]
    health: Annotated[int, Meta(ge=1, le=10_000)]
    speed: Annotated[float, Meta(ge=0, le=1)]
    goals: Annotated[tuple[GoalName, ...], Meta(max_length=MOST_GOALS)] = ()
    targets: tuple[TargetName, ...] = ()
    traits: tuple[TraitName, ...] = ()
    monster: bool = False
    damage: Annotated[int, Meta(ge=0, le=1000)] = 0
    power: Annotated[float, Meta(ge=0.5, le=8)] = 3.0
    sight: Annotated[float, Meta(ge=1, le=48)] = 16.0
    model: _Name = ""
    texture: _Name = ""
    voice: _Name = ""
    holds: str = ""
    food: tuple[str, ...] = ()
    tamed_by: tuple[str, ...] = ()
    coats: dict[str, _Weight] = {}
    fills: dict[str, str] = {}
    lays: str = ""
    loot: dict[str, Annotated[float, Meta(ge=0, le=64)]] = {}
    swims: Swimming | None = None
    appears: Appearing | None = None

    def __post_init__(self) -> None:
        for goal in self.goals:
            if goal in _SWIMMING_GOALS and not self.swims:
                raise ValueError(f"the goal `{goal}` needs `swims`")
        if self.appears and self.appears.water and not self.swims:
            raise ValueError("one that appears in `water` needs `swims`")
        if self.swims and not self.speed and self.appears and not self.appears.water:
            raise ValueError("one that cannot walk needs `water` in `appears`")

    @property
    def items(self) -> list[str]:
        """Every item that it names."""
        containers = [*self.fills, *self.fills.values()]
        named = [self.holds, self.lays, *self.food, *self.tamed_by, *containers, *self.loot]
        return [item for item in named if item]

    @property
    def blocks(self) -> list[str]:
        """Every block that it names."""
        return [*self.coats, *(self.appears.on if self.appears else ())]


def load_creatures(blocks: BlockRegistry, items: ItemRegistry) -> dict[str, CreatureKind]:
    creatures = read_entries("creatures.toml", CreatureKind, blocks.additions)
    for name, kind in creatures.items():
        for item in kind.items:
            if item not in items.names:
                raise mistake("creatures.toml", name, unknown("item", item, items.names))
        for block in kind.blocks:
            if block not in blocks.defaults:
                raise mistake("creatures.toml", name, unknown("block", block, blocks.defaults))
    for name, own in items.declared.items():
        if own.summons and own.summons not in creatures:
            raise mistake("items.toml", name, unknown("creature", own.summons, creatures))
    return creatures
