"""Progress bars, which show only on a terminal and only for slow work."""

import contextlib
import functools
from collections.abc import Iterator
from typing import NoReturn

from tqdm import tqdm

from voxelsea.world.jit.warmup import warm_up
from voxelsea.world.ticking.streaming import Progress


def progress_bar(label: str, total: float) -> "tqdm[NoReturn]":
    layout = "{l_bar}{bar}| {elapsed}"
    return tqdm(desc=label, total=total, disable=None, leave=False, delay=1, bar_format=layout)


@contextlib.contextmanager
def progress_bars() -> Iterator[Progress]:
    """For work that says what it is doing as it goes."""
    with contextlib.ExitStack() as closing:
        bar_of = functools.cache(lambda label: closing.enter_context(progress_bar(label, 1)))

        def show(label: str, share: float) -> None:
            bar_of(label).update(share - bar_of(label).n)

        yield show


def load_kernels(*, smooth: bool = False) -> None:
    work = warm_up(smooth=smooth)
    with progress_bar("Compiling, only this once", 1) as bar, contextlib.closing(work):
        for share in work:
            bar.update(share - bar.n)
