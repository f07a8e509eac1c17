"""MagicaVoxel's scene: a tree of nodes that turn and move its models into one box of voxels."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from voxelsea.world.base.arrays import I64x1, I64x2, U8x2, U16x3
from voxelsea.world.base.errors import GameError
from voxelsea.world.formats.schematics import checked_shape
from voxelsea.world.grid.region import MOST_CELLS

MOST_NODES = 50_000  # one that is used twice counts twice
_ROOT = 0
_VOXELS_AT_ONCE = 1 << 20


class Transform(NamedTuple):
    """A turn by right angles, perhaps with a mirroring, and then a move."""

    rotation: I64x2 = np.eye(3, dtype=np.int64)
    translation: I64x1 = np.zeros(3, np.int64)

    def after(self, inner: "Transform") -> "Transform":
        moved = self.rotation @ inner.translation + self.translation
        return Transform(self.rotation @ inner.rotation, moved)


# From z up to y up. It is a turn, so nothing is mirrored, and a model's front faces south.
_UPRIGHT = Transform(np.array([[1, 0, 0], [0, 0, 1], [0, -1, 0]]))


class Model:
    """A set of voxels, each a row of x, y, z and its colour."""

    def __init__(self, voxels: U8x2, size: I64x1) -> None:
        self.voxels = voxels[voxels[:, 3] != 0]  # colour 0 is empty
        self._pivot = size // 2

    def placed(self, places: U8x2, transform: Transform) -> I64x2:
        """The cells of some voxels. The pivot is a corner of one, so it is middles that turn."""
        doubled_middles = 2 * (places - self._pivot) + 1
        cells: I64x2 = doubled_middles @ transform.rotation.T // 2 + transform.translation
        return cells

    def corners(self, transform: Transform) -> I64x2:
        """Two opposite cells of the box around it."""
        places = self.voxels[:, :3]
        return self.placed(np.array([places.min(axis=0), places.max(axis=0)]), transform)


class Node(NamedTuple):
    """A part of a scene: a transform of another node, a group of nodes, or a model."""

    is_hidden: bool
    children: tuple[int, ...] = ()
    transform: Transform = Transform()
    layer: int | None = None
    model: int | None = None


@dataclass
class Scene:
    """A file's models, and its nodes by their numbers."""

    models: list[Model] = field(default_factory=list)
    nodes: dict[int, Node] = field(default_factory=dict)
    hidden_layers: set[int] = field(default_factory=set)

    def cells(self) -> U16x3:
        """The colour of each cell in the box around the voxels that show, or 0 for none."""
        shown = [(model, transform) for model, transform in self._shown() if len(model.voxels)]
        if not shown:
            raise GameError("none of its voxels show, and so it is empty")
        if sum(len(model.voxels) for model, _ in shown) > MOST_CELLS:
            raise GameError(f"it has more than the limit of {MOST_CELLS:,} voxels")
        corners = np.concatenate([model.corners(transform) for model, transform in shown])
        low = corners.min(axis=0)
        size = corners.max(axis=0) - low + 1
        cells = np.zeros(checked_shape(*size.tolist()), np.uint16)
        for model, transform in shown:
            for start in range(0, len(model.voxels), _VOXELS_AT_ONCE):
                voxels = model.voxels[start : start + _VOXELS_AT_ONCE]
                x, y, z = (model.placed(voxels[:, :3], transform) - low).T
                cells[y, z, x] = voxels[:, 3]
        return cells

    def _shown(self) -> Iterator[tuple[Model, Transform]]:
        """Each use of a model that is not hidden, in the file's order."""
        if not self.nodes:  # an old file, in which further models are an animation's frames
            yield from ((model, _UPRIGHT) for model in self.models[:1])
            return
        waiting = [(_ROOT, _UPRIGHT, 1)]
        count = 1
        while waiting:
            number, outer, depth = waiting.pop()
            if number not in self.nodes:
                raise GameError("its scene has parts that are missing")
            if depth > len(self.nodes):
                raise GameError("its scene contains itself")
            node = self.nodes[number]
            if node.is_hidden or node.layer in self.hidden_layers:
                continue
            count += len(node.children)
            if count > MOST_NODES:
                raise GameError(f"its scene has more than the limit of {MOST_NODES:,} nodes")
            transform = outer.after(node.transform)
            waiting += [(child, transform, depth + 1) for child in reversed(node.children)]
            if node.model is not None:
                if not 0 <= node.model < len(self.models):
                    raise GameError("its scene has parts that are missing")
                yield self.models[node.model], transform
