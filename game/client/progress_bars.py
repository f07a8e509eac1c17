"""Progress bars, which show only on a terminal and only for slow work."""

import contextlib
from collections.abc import Iterator
from typing import NoReturn

from tqdm import tqdm

from voxelsea.world.base.progress import ProgressCallback
from voxelsea.world.jit.tiers import Tier
from voxelsea.world.jit.warmup import warm_up


def progress_bar(label: str, total: float) -> "tqdm[NoReturn]":
    layout = "{l_bar}{bar}| {elapsed}"
    return tqdm(desc=label, total=total, disable=None, leave=False, delay=1, bar_format=layout)


@contextlib.contextmanager
def progress_bars() -> Iterator[ProgressCallback]:
    """Yields a callback that takes a label and the share done, and shows a bar for each label."""
    with contextlib.ExitStack() as closing:
        bars: dict[str, tqdm[NoReturn]] = {}

        def show(label: str, share: float) -> None:
            if label not in bars:
                bars[label] = closing.enter_context(progress_bar(label, 1))
            bar = bars[label]
            bar.update(share - bar.n)

        yield show


def load_kernels(until: Tier = Tier.REST, *, smooth: bool = False) -> None:
    """Loads the numba kernels up to a tier, with a progress bar if any have to be compiled."""
    with progress_bar("Compiling, only this once", 1) as bar:
        for share in warm_up(until, smooth=smooth):
            bar.update(share - bar.n)
