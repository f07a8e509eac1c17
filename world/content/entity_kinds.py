"""The kinds of entity, as entities.toml and creatures.toml declare them."""

import threading
from collections.abc import Iterable, Mapping
from typing import Annotated, Literal, NamedTuple

import msgspec
import numpy as np
from msgspec import Meta

from voxelsea.world.base.arrays import Bool1, F64x1, F64x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.additions import Additions
from voxelsea.world.content.creatures import CreatureKind
from voxelsea.world.content.declarations import mistake, read_entries

MOST_KINDS = 256
CREATURE = "creature"  # the behaviour of all creatures
_Density = Annotated[float, Meta(ge=0, le=100)]


class EntityKind(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A kind of entity: one entry of entities.toml, where the keys are explained."""

    model: Literal["block", "item", "boxes", "own"]
    behaviour: str = ""
    size: Annotated[float, Meta(gt=0, le=1)] = 0.98
    moves_itself: bool = False
    gravity: Annotated[float, Meta(ge=-1, le=1)] = 0.04
    buoyant: bool = False
    density: tuple[_Density, _Density] = (0.0, 0.0)
    tumbles: bool = False
    escapes: bool = True
    pushed: bool = True
    fuse: bool = False
    fades: bool = False


class EntityTables(NamedTuple):
    """How each kind of entity moves and looks, in arrays indexed by kind."""

    known: Bool1  # a kind that this version lacks neither moves nor shows
    is_block: Bool1
    is_item: Bool1
    is_boxes: Bool1
    is_creature: Bool1
    moves_itself: Bool1
    gravity: F64x1
    buoyant: Bool1
    density: F64x2  # [kind, fluid - 1]; 0 stands for that of its block
    tumbles: Bool1
    escapes: Bool1
    pushed: Bool1
    fuse: Bool1
    fades: Bool1


class EntityKinds:
    """Every kind of entity of a world, numbered. The numbers are never saved."""

    def __init__(self, additions: Additions, creatures: Mapping[str, CreatureKind]) -> None:
        self.declared = read_entries("entities.toml", EntityKind, additions)
        for name in creatures:
            if name in self.declared:
                raise mistake("creatures.toml", name, "entities.toml has a kind of that name")
            self.declared[name] = EntityKind("boxes", CREATURE, moves_itself=True)
        if len(self.declared) > MOST_KINDS // 2:
            raise GameError(f"there can be at most {MOST_KINDS // 2} kinds of entity and creature")
        self.names = list(self.declared)
        self._adopting = threading.Lock()

        def table(key: str) -> np.ndarray:
            values = np.array([getattr(kind, key) for kind in self.declared.values()])
            padded = np.zeros((MOST_KINDS, *values.shape[1:]), values.dtype)
            padded[: len(values)] = values
            return padded

        models = table("model")
        keys = ("gravity", "buoyant", "density", "tumbles", "escapes", "pushed", "fuse", "fades")
        self.tables = EntityTables(
            known=models != "",
            is_block=models == "block",
            is_item=models == "item",
            is_boxes=models == "boxes",
            is_creature=self.mask(creatures),
            moves_itself=table("moves_itself"),
            **{key: table(key) for key in keys},
        )

    def __getitem__(self, name: str) -> int:
        return self.names.index(name)

    def mask(self, names: Iterable[str]) -> Bool1:
        """By the number of a kind, whether it is one of those named."""
        mask = np.zeros(MOST_KINDS, np.bool_)
        mask[[self[name] for name in names]] = True
        return mask

    def adopt(self, name: str) -> int:
        """The number of a saved kind. An unknown one gets one too, so that it is saved again."""
        with self._adopting:
            if name not in self.names:
                if len(self.names) == MOST_KINDS:
                    raise GameError("there are too many unknown kinds of entity")
                self.names.append(name)
            return self.names.index(name)
