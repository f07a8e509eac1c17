"""Finds the behaviours of blocks and entities, so that a new one needs only its file."""

import importlib
import inspect
import pkgutil
from types import ModuleType
from typing import TypeVar

from voxelsea.game import blocks, entities
from voxelsea.game.core.block_behaviour import BlockBehaviour
from voxelsea.game.core.entity_behaviour import EntityBehaviour

Behaviour = TypeVar("Behaviour")


def block_behaviours() -> dict[str, type[BlockBehaviour]]:
    return _classes_in(blocks, BlockBehaviour)


def entity_behaviours() -> dict[str, type[EntityBehaviour]]:
    return _classes_in(entities, EntityBehaviour)


def block_entity_types() -> dict[str, type]:
    """The type of each kind of block entity's data."""
    return {name: own.block_entity for name, own in block_behaviours().items() if own.block_entity}


def _classes_in(package: ModuleType, base: type[Behaviour]) -> dict[str, type[Behaviour]]:
    """The subclass that each file of a package defines, by the file's name."""
    found = {}
    for file in pkgutil.iter_modules(package.__path__):
        module = importlib.import_module(f"{package.__name__}.{file.name}")
        for _, member in inspect.getmembers(module, inspect.isclass):
            if issubclass(member, base) and member.__module__ == module.__name__:
                found[file.name] = member
    return found


# Their kernels must be known before the loading screen compiles them.
block_behaviours()
entity_behaviours()
