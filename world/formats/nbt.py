"""NBT, the big-endian tree of tags in Minecraft's files, as plain Python values.

A compound is a dict, a list a list, and a byte array bytes. It is read here, and not by a library,
because a large build has a million tags, and a bad file must be refused before they are all made.
"""

import gzip
import io
import re
import struct
import zlib
from typing import Any

import numpy as np

from voxelsea.world.base.errors import GameError

MOST_BYTES = 64 << 20  # unpacked
MOST_TAGS = 4_000_000
Compound = dict[str, Any]

_END, _BYTE, _SHORT, _INT, _LONG, _FLOAT, _DOUBLE = range(7)
_BYTE_ARRAY, _STRING, _LIST, _COMPOUND, _INT_ARRAY, _LONG_ARRAY = range(7, 13)
_NUMBERS = {kind: struct.Struct(f">{code}") for kind, code in enumerate("bhiqfd", _BYTE)}
_ARRAYS = {_INT_ARRAY: ">i4", _LONG_ARRAY: ">i8"}
_STRING_LENGTH = struct.Struct(">H")
_KINDS = {
    np.int8: _BYTE,
    np.int16: _SHORT,
    int: _INT,
    bytes: _BYTE_ARRAY,
    str: _STRING,
    list: _LIST,
    dict: _COMPOUND,
    np.ndarray: _INT_ARRAY,
}
_GZIP_MAGIC = b"\x1f\x8b"
_SURROGATES = re.compile(rb"\xed[\xa0-\xaf][\x80-\xbf]\xed[\xb0-\xbf][\x80-\xbf]")


def read_nbt(data: bytes) -> Compound | None:
    """The root of a file, gzipped or not. None if it is not NBT at all."""
    try:
        if data.startswith(_GZIP_MAGIC):
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MOST_BYTES + 1)
        return _Reader(data).root() if data.startswith(bytes([_COMPOUND])) else None
    except (EOFError, IndexError, struct.error):
        raise GameError("it is cut short") from None
    except (gzip.BadGzipFile, zlib.error, KeyError, RecursionError):
        raise GameError("it is damaged") from None


def encode_nbt(name: str, root: Compound) -> bytes:
    """A gzipped file. An int is written as TAG_Int, and numpy's smaller types as theirs.

    One that `read_nbt` would refuse is refused here.
    """
    data = _encode_named(name, root)
    _Reader(data).root()
    return gzip.compress(data, compresslevel=6, mtime=0)


class _Reader:
    """A position in the bytes of a file, and a count of the tags before it."""

    def __init__(self, data: bytes) -> None:
        if len(data) > MOST_BYTES:
            raise GameError(f"it unpacks to more than the limit of {MOST_BYTES >> 20} MiB")
        self._data = data
        self._position = 1  # after the root's kind
        self._tags = 0

    def root(self) -> Compound:
        self._string()  # its name
        return self._compound()

    def _value(self, kind: int) -> Any:
        if kind in _NUMBERS:
            return self._number(_NUMBERS[kind])
        if kind == _STRING:
            return self._string()
        if kind == _COMPOUND:
            return self._compound()
        if kind == _LIST:
            return self._list()
        if kind == _BYTE_ARRAY:
            return self._bytes(self._length())
        element = np.dtype(_ARRAYS[kind])
        return np.frombuffer(self._bytes(self._length() * element.itemsize), element)

    def _compound(self) -> Compound:
        compound = {}
        while (kind := self._kind()) != _END:
            self._count(1)
            name = self._string()
            compound[name] = self._value(kind)
        return compound

    def _list(self) -> list[Any]:
        kind = self._kind()
        length = self._length()
        self._count(length)
        return [self._value(kind) for _ in range(length)]

    def _string(self) -> str:
        return _decode_text(self._bytes(self._number(_STRING_LENGTH)))

    def _kind(self) -> int:
        self._position += 1
        return self._data[self._position - 1]

    def _length(self) -> int:
        return max(int(self._number(_NUMBERS[_INT])), 0)

    def _number(self, layout: struct.Struct) -> Any:
        (number,) = layout.unpack_from(self._data, self._position)
        self._position += layout.size
        return number

    def _bytes(self, length: int) -> bytes:
        start = self._position
        self._position += length
        if self._position > len(self._data):
            raise EOFError
        return self._data[start : self._position]

    def _count(self, tags: int) -> None:
        self._tags += tags
        if self._tags > MOST_TAGS:
            raise GameError(f"it has more than the limit of {MOST_TAGS:,} tags")


def _decode_text(data: bytes) -> str:
    """Java writes a character past U+FFFF, such as an emoji, as the UTF-8 of two surrogates."""
    try:
        return data.decode()
    except UnicodeDecodeError:
        joined = _SURROGATES.sub(lambda pair: _joined_surrogates(pair[0]), data)
        return joined.decode(errors="replace")


def _joined_surrogates(pair: bytes) -> bytes:
    halves = pair.decode(errors="surrogatepass")
    return halves.encode("utf-16", "surrogatepass").decode("utf-16").encode()


def _encode_text(text: str) -> bytes:
    if text.isascii():
        return text.encode()
    units = np.frombuffer(text.encode("utf-16-le"), "<u2").tolist()
    return "".join(map(chr, units)).encode(errors="surrogatepass")


def _encode_named(name: str, value: Any) -> bytes:
    return bytes([_KINDS[type(value)]]) + _encode(name) + _encode(value)


def _encode(value: Any) -> bytes:
    kind = _KINDS[type(value)]
    if kind in _NUMBERS:
        return _NUMBERS[kind].pack(value)
    if kind == _STRING:
        text = _encode_text(value)
        return _STRING_LENGTH.pack(len(text)) + text
    if kind == _COMPOUND:
        return b"".join([*map(_encode_named, value, value.values()), bytes([_END])])
    length = _encode(len(value))
    if kind == _LIST:
        element_kind = _KINDS[type(value[0])] if value else _COMPOUND
        return b"".join([bytes([element_kind]), length, *map(_encode, value)])
    return length + bytes(value if kind == _BYTE_ARRAY else value.astype(_ARRAYS[kind]))
