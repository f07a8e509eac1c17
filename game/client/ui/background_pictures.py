"""Pictures that take a while, drawn one at a time on another thread."""

from collections.abc import Callable, Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Generic, TypeVar

from voxelsea.render.gl.targets import Texture
from voxelsea.render.ui.canvas import picture_of
from voxelsea.world.base.arrays import U8x3

Key = TypeVar("Key", bound=Hashable)

_MOST_CACHED = 256
_MOST_PENDING = 3  # few, so that a screen that closes leaves little work behind
_thread = ThreadPoolExecutor(1, thread_name_prefix="pictures")


class BackgroundPictures(Generic[Key]):
    """A cache of textures, each drawn from its key on another thread when it is first wanted."""

    def __init__(self, draw: Callable[[Key], U8x3], *, sharp: bool = False) -> None:
        self._draw = draw
        self._sharp = sharp
        self._cached: dict[Key, Texture] = {}
        self._pending: dict[Key, Future[U8x3]] = {}

    def get(self, keys: Sequence[Key]) -> list[Texture | None]:
        """Returns each key's texture, or None where it is not ready.

        The missing ones are drawn in this order, and work on any other key is cancelled.
        """
        for key, future in list(self._pending.items()):
            if future.done():
                del self._pending[key]
                self._cached[key] = picture_of(future.result(), sharp=self._sharp)
            elif key not in keys and future.cancel():
                del self._pending[key]
        for key in keys:
            missing = key not in self._cached and key not in self._pending
            if missing and len(self._pending) < _MOST_PENDING:
                self._pending[key] = _thread.submit(self._draw, key)
        if len(self._cached) > _MOST_CACHED:
            self._cached = {key: self._cached[key] for key in keys if key in self._cached}
        return [self._cached.get(key) for key in keys]
