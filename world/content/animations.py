"""Animated textures, as Minecraft describes them: a sheet of frames, and a `.png.mcmeta`."""

import bisect
import itertools
import json
import re
from typing import Annotated, NamedTuple

import msgspec
from msgspec import Meta

from voxelsea.world.base.errors import GameError

LONGEST_MCMETA = 1 << 18
MOST_FRAMES = 1024
_COMMENT_LINE = re.compile(r"^[ \t]*//.*", re.MULTILINE)
_TRAILING_COMMA = re.compile(r",(?=\s*[]}])")

_Ticks = Annotated[float, Meta(ge=0, le=1 << 31)]
_Pixels = Annotated[int, Meta(ge=1)]


class _TimedFrame(msgspec.Struct):
    """An entry of `frames` that may have a time of its own."""

    index: int
    time: _Ticks | None = None


class _AnimationSection(msgspec.Struct):
    """The `animation` of a .png.mcmeta."""

    frametime: _Ticks = 1
    frames: list[int | _TimedFrame] = []
    interpolate: bool = False
    width: _Pixels | None = None
    height: _Pixels | None = None


class _Mcmeta(msgspec.Struct):
    """The part of a .png.mcmeta that the game reads."""

    animation: _AnimationSection | None = None


class Moment(NamedTuple):
    """What an animation shows in one tick: a frame, perhaps blended with the next."""

    frame: int
    following: int = 0
    blend: float = 0.0


class Animation(NamedTuple):
    """The order and the timing of a texture's frames. By default, it is a still picture."""

    order: tuple[int, ...] = (0,)
    ends: tuple[int, ...] = (1,)  # the tick at which each of those gives way to the next
    interpolated: bool = False

    def at(self, tick: int) -> Moment:
        tick %= self.ends[-1]
        step = bisect.bisect_right(self.ends, tick)
        if not self.interpolated:
            return Moment(self.order[step])
        start = self.ends[step - 1] if step else 0
        following = self.order[(step + 1) % len(self.order)]
        return Moment(self.order[step], following, (tick - start) / (self.ends[step] - start))


class FrameSheet(NamedTuple):
    """Where a texture's frames are in its picture, and how they play."""

    boxes: list[tuple[int, int, int, int]]  # left, top, right and bottom of each that is ever shown
    animation: Animation


def frame_sheet(name: str, size: tuple[int, int], mcmeta: bytes) -> FrameSheet:
    """Divides a picture as its `.mcmeta` says, which is empty if it has none."""
    section = _animation_section(name, mcmeta)
    width, height = size
    shape = f"{name} is {width} by {height} pixels"
    if section is None:
        if width != height:
            raise GameError(f"{shape}, and must be square, or have a .mcmeta that animates it")
        return FrameSheet([(0, 0, width, height)], Animation())
    frame_width, frame_height = _frame_size(section, width, height)
    if width % frame_width or height % frame_height:
        raise GameError(f"{shape}, which is not whole frames of {frame_width} by {frame_height}")
    columns = width // frame_width
    count = columns * (height // frame_height)
    if count > MOST_FRAMES:
        raise GameError(f"{name} has {count:,} frames; the limit is {MOST_FRAMES:,}")

    indices, ticks = zip(*_steps(section, count), strict=True)
    numbers = {index: number for number, index in enumerate(dict.fromkeys(indices))}
    corners = [
        (index % columns * frame_width, index // columns * frame_height) for index in numbers
    ]
    boxes = [(x, y, x + frame_width, y + frame_height) for x, y in corners]
    order = tuple(numbers[index] for index in indices)
    ends = tuple(itertools.accumulate(ticks))
    return FrameSheet(boxes, Animation(order, ends, section.interpolate))


def parse_mcmeta(data: bytes) -> object:
    """Parses JSON as people write it, with comments or a comma or a brace too many."""
    if len(data) > LONGEST_MCMETA:
        raise ValueError(f"it is longer than {LONGEST_MCMETA >> 10} KiB")
    encoding = "utf-16" if data.startswith((b"\xff\xfe", b"\xfe\xff")) else "utf-8-sig"
    text = _COMMENT_LINE.sub("", data.decode(encoding, errors="replace"))
    text = _TRAILING_COMMA.sub("", text).strip()
    try:
        return json.JSONDecoder(strict=False).raw_decode(text or "{}")[0]
    except (ValueError, RecursionError):
        raise ValueError("it is not JSON") from None


def _animation_section(name: str, mcmeta: bytes) -> _AnimationSection | None:
    if not mcmeta:
        return None
    try:
        return msgspec.convert(parse_mcmeta(mcmeta), _Mcmeta, strict=False).animation
    except (ValueError, msgspec.ValidationError) as error:
        raise GameError(f"{name}.mcmeta cannot be read: {error}") from None


def _frame_size(section: _AnimationSection, width: int, height: int) -> tuple[int, int]:
    counts_frames = section.width == 1  # as some old packs do, where it should count pixels
    if counts_frames or not (section.width or section.height):
        return min(width, height), min(width, height)
    return section.width or width, section.height or height


def _steps(section: _AnimationSection, count: int) -> list[tuple[int, int]]:
    """Each frame's index and ticks, in order. As in Minecraft, one that is not there is skipped."""
    listed = [_TimedFrame(each) if isinstance(each, int) else each for each in section.frames]
    frames = [frame for frame in listed if 0 <= frame.index < count]
    frames = frames or [_TimedFrame(index) for index in range(count)]
    return [(frame.index, max(int(frame.time or section.frametime), 1)) for frame in frames]
