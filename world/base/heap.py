"""Keeps Python's garbage collector from stalling a frame."""

import contextlib
import gc
from collections.abc import Iterator


@contextlib.contextmanager
def frozen_heap() -> Iterator[None]:
    """Spares every object that exists now from collections, for as long as a world is open.

    A full collection would otherwise visit all of its content, which takes longer than a frame.
    """
    gc.collect()
    gc.freeze()
    try:
        yield
    finally:
        gc.unfreeze()
