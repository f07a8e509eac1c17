"""Keeps the results of slow, pure functions in the cache folder, to spare each launch the work."""

import contextlib
import functools
from collections.abc import Callable
from pathlib import Path
from typing import ParamSpec, TypeVar

from voxelsea.world.jit import cache
from voxelsea.world.jit.sources import short_hash

_MOST_RESULTS = 32  # of one function
Parameters = ParamSpec("Parameters")
Result = TypeVar("Result")


def memoised_on_disk(
    key: Callable[..., object] = lambda *arguments: arguments,
) -> Callable[[Callable[Parameters, Result]], Callable[Parameters, Result]]:
    """Marks a function whose result depends only on the source and on the repr of a key.

    The key is made from its arguments. The result must not be None.
    """

    def decorate(function: Callable[Parameters, Result]) -> Callable[Parameters, Result]:
        @functools.wraps(function)
        def memoised(*arguments: Parameters.args, **keywords: Parameters.kwargs) -> Result:
            digest = short_hash(repr(key(*arguments, **keywords)))
            path = cache.native_folder(function.__module__) / f"{function.__name__}.{digest}"
            result: Result | None = cache.read(path)
            if result is None:
                result = function(*arguments, **keywords)
                cache.write(path, result)
                with contextlib.suppress(OSError):  # another process may be doing the same
                    _delete_oldest(list(path.parent.glob(f"{function.__name__}.*")))
            return result

        return memoised

    return decorate


def _delete_oldest(paths: list[Path]) -> None:
    paths.sort(key=lambda path: path.stat().st_mtime)
    for path in paths[:-_MOST_RESULTS]:
        path.unlink()
