"""Decodes the PNG of a block or an item to square frames, of a size that the game can draw."""

import functools
import io
import struct
from dataclasses import dataclass

import numpy as np
from PIL import Image

from voxelsea.world.base.arrays import F64x1, U8x3, U8x4
from voxelsea.world.base.errors import GameError
from voxelsea.world.content.animations import Animation, frame_sheet

SIDES = (16, 32, 64, 128)  # that a frame can have, in texels
MOST_PIXELS = 1 << 25  # in one file: 32 frames of 1,024 by 1,024
MOST_PIXELS_IN_ALL = 1 << 30
MOST_FRAMES_IN_ALL = 4096  # of the textures that are animated
PNG_HEADER = struct.Struct(">16sIIB")  # how every PNG begins; its width, height and bit depth
_BEGINNING = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"
_FIRST_CHUNK = 8
_CHUNK_HEADER = struct.Struct(">I4s")
_CHUNK_OVERHEAD = 12  # its header and its checksum
_PICTURE_CHUNKS = (b"IHDR", b"PLTE", b"tRNS", b"IDAT", b"IEND")
_MOST_CHUNKS = 1 << 14


@dataclass(frozen=True, eq=False)
class TextureImage:
    """A texture's pixels, and its animation."""

    frames: U8x4  # [frame, y, x, RGBA]
    animation: Animation

    @property
    def side(self) -> int:
        return int(self.frames.shape[1])

    @functools.cached_property
    def mean_colour(self) -> F64x1:
        """Of what shows in its first frame."""
        pixels = self.frames[0].reshape(-1, 4)
        weights = np.maximum(pixels[:, 3], 1e-6)
        mean: F64x1 = np.average(pixels[:, :3], axis=0, weights=weights)
        return mean


class TextureTotals:
    """Adds up the work of decoding some textures, so that too much is refused before it is done."""

    def __init__(self) -> None:
        self._pixels = 0
        self._frames = 0

    def add(self, name: str, header: bytes, mcmeta: bytes) -> None:
        """Takes the first bytes of a PNG. Any error is about that one texture."""
        width, height = size = _png_size(name, header)
        frames = len(frame_sheet(name, size, mcmeta).boxes)
        self._pixels += width * height
        self._frames += frames if frames > 1 else 0

    def check(self, textures: str) -> None:
        """`textures` says which they are, for the message."""
        if self._pixels > MOST_PIXELS_IN_ALL:
            raise GameError(f"{textures} have more than {MOST_PIXELS_IN_ALL:,} pixels in all")
        if self._frames > MOST_FRAMES_IN_ALL:
            raise GameError(f"{textures} have more than {MOST_FRAMES_IN_ALL:,} animation frames")


def decode_texture(name: str, png: bytes, mcmeta: bytes = b"") -> TextureImage:
    """Decodes any kind of PNG, given its `.mcmeta` if it has one. Errors begin with `name`."""
    size = _png_size(name, png)
    sheet = frame_sheet(name, size, mcmeta)
    *_, bit_depth = PNG_HEADER.unpack_from(png)
    try:
        with Image.open(io.BytesIO(_without_metadata(png)), formats=["PNG"]) as image:
            is_whole = sheet.boxes == [(0, 0, *size)]
            pieces = [image] if is_whole else map(image.crop, sheet.boxes)
            frames = [_scaled(_to_rgba(piece, bit_depth)) for piece in pieces]
    except (OSError, SyntaxError, ValueError, struct.error):
        raise _not_whole(name) from None
    return TextureImage(np.stack(frames), sheet.animation)


def _png_size(name: str, header: bytes) -> tuple[int, int]:
    if len(header) < PNG_HEADER.size or not header.startswith(_BEGINNING):
        raise _not_whole(name)
    _, width, height, _ = PNG_HEADER.unpack_from(header)
    if not width * height:
        raise _not_whole(name)
    if width * height > MOST_PIXELS:
        raise GameError(f"{name} is {width:,} by {height:,} pixels; the limit is {MOST_PIXELS:,}")
    return width, height


def _not_whole(name: str) -> GameError:
    return GameError(f"{name} is not a whole PNG")


def _without_metadata(png: bytes) -> bytes:
    """Pillow would unpack all of it, and refuses as much as some editors write."""
    parts = [png[:_FIRST_CHUNK]]
    start = _FIRST_CHUNK
    for number in range(_MOST_CHUNKS):
        length, kind = _CHUNK_HEADER.unpack_from(png, start)
        if kind == b"IHDR" and number:
            raise ValueError("it has a second size, which was not checked")
        end = start + length + _CHUNK_OVERHEAD
        if kind in _PICTURE_CHUNKS:
            parts.append(png[start:end])
        if kind == b"IEND" or end == len(png):
            return b"".join(parts)
        start = end
    raise ValueError("it has too many chunks")


def _to_rgba(image: Image.Image, bit_depth: int) -> Image.Image:
    """Pillow clips 16-bit grey, and leaves a transparent colour at the file's own bit depth."""
    transparent = image.info.get("transparency")
    if image.mode == "I;16":
        levels = np.asarray(image)
        grey = (levels >> 8).astype(np.uint8)
        alpha = np.where(levels == transparent, np.uint8(0), np.uint8(255))
        return Image.fromarray(np.dstack((grey, grey, grey, alpha)))
    if transparent is not None and image.mode == "L":
        image.info["transparency"] = transparent * 255 // (2**bit_depth - 1)
    if transparent is not None and image.mode == "RGB" and bit_depth == 16:
        image.info["transparency"] = tuple(channel >> 8 for channel in transparent)
    return image if image.mode == "RGBA" else image.convert("RGBA")


def _scaled(frame: Image.Image) -> U8x3:
    """Scales to the least of SIDES at which every pixel is whole texels, or else to the largest."""
    if frame.width == frame.height in SIDES:
        return np.asarray(frame)
    whole = (side for side in SIDES if not side % frame.width and not side % frame.height)
    side = next(whole, SIDES[-1])
    method = Image.Resampling.BOX if max(frame.size) > side else Image.Resampling.NEAREST
    return np.asarray(frame.resize((side, side), method))
