"""Progress bars, which show only on a terminal and only for slow work."""

import contextlib
from typing import NoReturn

from tqdm import tqdm

from world.warmup import warm_up


def progress_bar(label: str, total: float) -> "tqdm[NoReturn]":
    layout = "{l_bar}{bar}| {elapsed}"
    return tqdm(desc=label, total=total, disable=None, leave=False, delay=1, bar_format=layout)


def load_kernels(*, smooth: bool = False) -> None:
    work = warm_up(smooth=smooth)
    with progress_bar("Compiling, only this once", 1) as bar, contextlib.closing(work):
        for share in work:
            bar.update(share - bar.n)
