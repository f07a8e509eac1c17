"""The signals that ask the game to save and stop: Ctrl+C, a shutdown, a terminal that closes."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType


def on_request_to_stop(handler: Callable[[int, FrameType | None], object]) -> None:
    for number in signal.Signals:
        ignored = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN  # nohup
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and not ignored:
            signal.signal(number, handler)


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """For the last save, which a second Ctrl+C must not cut short."""
    on_request_to_stop(lambda *_: None)
    try:
        yield
    finally:
        on_request_to_stop(signal.default_int_handler)
