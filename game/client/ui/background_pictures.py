"""Pictures that take a while, drawn one at a time on another thread."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from voxelsea.render.gl.targets import Texture
from voxelsea.render.ui.canvas import picture_of
from voxelsea.world.base.arrays import U8x3

Key = TypeVar("Key", bound=Hashable)

_MOST_KEPT, _MOST_BEGUN = 256, 3  # few are begun, so that a closed screen leaves little work
_thread = ThreadPoolExecutor(1, thread_name_prefix="sketches")


class BackgroundPictures(Generic[Key]):
    def __init__(self, draw: Callable[[Key], U8x3], *, sharp: bool = False) -> None:
        self._draw, self._sharp = draw, sharp
        self._finished: dict[Key, Texture] = {}
        self._begun: dict[Key, Future[U8x3]] = {}

    def get(self, keys: Sequence[Key]) -> list[Texture | None]:
        """Those that are ready. The rest are drawn in this order, and no others."""
        for key, future in list(self._begun.items()):
            if future.done():
                self._finished[key] = picture_of(self._begun.pop(key).result(), sharp=self._sharp)
            elif key not in keys and future.cancel():
                del self._begun[key]
        for key in keys:
            waiting = key not in self._finished and key not in self._begun
            if waiting and len(self._begun) < _MOST_BEGUN:
                self._begun[key] = _thread.submit(self._draw, key)
        if len(self._finished) > _MOST_KEPT:
            self._finished = {key: self._finished[key] for key in self._finished.keys() & keys}
        return [self._finished.get(key) for key in keys]
