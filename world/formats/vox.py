"""Reads MagicaVoxel's files (.vox): models of coloured voxels, and a scene that places them."""

import itertools
import struct
from collections.abc import Iterator

import numpy as np

from voxelsea.world.base.arrays import I64x2
from voxelsea.world.base.errors import GameError
from voxelsea.world.formats.schematics import Schematic
from voxelsea.world.formats.vox_scene import Model, Node, Scene, Transform

MAGIC = b"VOX "
MOST_CHUNKS = 200_000
MOST_SCENE_BYTES = 8 << 20  # of nodes and layers, whose attributes are slow to read
_SCENE_CHUNKS = (b"nTRN", b"nGRP", b"nSHP", b"LAYR")
_UNTURNED = b"4"
_CUBE_LEVELS = ("ff", "cc", "99", "66", "33", "00")
_RAMP_LEVELS = ("ee", "dd", "bb", "aa", "88", "77", "55", "44", "22", "11")
_RAMPS = ("{0}0000", "00{0}00", "0000{0}", "{0}{0}{0}")


class _Reader:
    """A position in some bytes."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._position = 0

    def __bool__(self) -> bool:
        return self._position < len(self._data)

    def take(self, length: int) -> bytes:
        start = self._position
        self._position += length
        if not start <= self._position <= len(self._data):
            raise GameError("it is cut short")
        return self._data[start : self._position]

    def numbers(self, count: int) -> tuple[int, ...]:
        data = self.take(4 * count)
        return struct.unpack(f"<{count}i", data)

    def number(self) -> int:
        return self.numbers(1)[0]

    def attributes(self) -> dict[bytes, bytes]:
        count = self.number()
        return {self.take(self.number()): self.take(self.number()) for _ in range(count)}


def read_vox(data: bytes) -> Schematic:
    """All the models that show, cropped to their voxels. Its palette is of colours."""
    scene = Scene()
    colours = _default_colours()
    size = None
    for name, chunk in _chunks(data):
        match name:
            case b"SIZE":
                size = chunk.numbers(3)
            case b"XYZI":
                voxels = np.frombuffer(chunk.take(4 * chunk.number()), np.uint8).reshape(-1, 4)
                scene.models.append(Model(voxels, np.array(size, np.int64)))
            case b"RGBA":
                colours = ["#" + chunk.take(4)[:3].hex() for _ in colours]
            case b"nTRN" | b"nGRP" | b"nSHP":
                number = chunk.number()
                scene.nodes[number] = _read_node(name, chunk)
            case b"LAYR":
                number = chunk.number()
                if _is_hidden(chunk.attributes()):
                    scene.hidden_layers.add(number)
    return Schematic(["minecraft:air", *colours], scene.cells())


def _chunks(data: bytes) -> Iterator[tuple[bytes, _Reader]]:
    """The name and the contents of each child of the main chunk."""
    header = _Reader(data)
    header.take(len(MAGIC) + 4)  # and the version, which changes nothing that is read here
    if header.take(4) != b"MAIN":
        raise ValueError("it has no main chunk")
    own_length, length = header.numbers(2)
    header.take(own_length)
    chunks = _Reader(header.take(length))
    scene_bytes = 0
    for _ in range(MOST_CHUNKS):
        if not chunks:
            return
        name = chunks.take(4)
        own_length, children_length = chunks.numbers(2)
        contents = chunks.take(own_length)
        if name in _SCENE_CHUNKS:
            scene_bytes += own_length
        if scene_bytes > MOST_SCENE_BYTES:
            raise GameError(f"its scene is more than the limit of {MOST_SCENE_BYTES >> 20} MiB")
        yield name, _Reader(contents)
        chunks.take(children_length)
    if chunks:
        raise GameError(f"it has more than the limit of {MOST_CHUNKS:,} chunks")


def _read_node(name: bytes, chunk: _Reader) -> Node:
    """Of an animation's transforms and models, it takes the first."""
    is_hidden = _is_hidden(chunk.attributes())
    if name == b"nGRP":
        return Node(is_hidden, children=chunk.numbers(chunk.number()))
    if name == b"nSHP":
        return Node(is_hidden, model=chunk.number() if chunk.number() else None)
    child, _, layer, frame_count = chunk.numbers(4)
    frame = chunk.attributes() if frame_count else {}
    x, y, z = map(int, frame.get(b"_t", b"0 0 0").split())
    translation = np.array((x, y, z), np.int32).astype(np.int64)  # so that no sum overflows
    rotation = _rotation(int(frame.get(b"_r", _UNTURNED)))
    return Node(is_hidden, (child,), Transform(rotation, translation), layer)


def _rotation(bits: int) -> I64x2:
    """Two bits say where the first row's 1 is, and two the second's. Then come the three signs."""
    first, second = bits & 3, bits >> 2 & 3
    (third,) = {0, 1, 2} - {first, second}
    signs = [-1 if bits >> bit & 1 else 1 for bit in (4, 5, 6)]
    rotation = np.zeros((3, 3), np.int64)
    rotation[(0, 1, 2), (first, second, third)] = signs
    return rotation


def _is_hidden(attributes: dict[bytes, bytes]) -> bool:
    return attributes.get(b"_hidden") == b"1"


def _default_colours() -> list[str]:
    """Colours 1 to 255 of a file that has none: a colour cube, and then four ramps."""
    cube = ["".join(rgb) for rgb in itertools.product(_CUBE_LEVELS, repeat=3)]
    ramps = [ramp.format(level) for ramp in _RAMPS for level in _RAMP_LEVELS]
    return ["#" + colour for colour in (*cube[:-1], *ramps)]  # without the cube's black
