"""The signals that ask the game to save and stop: Ctrl+C, a shutdown, a terminal that closes."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType

# Windows has no SIGHUP.
_STOP_SIGNALS = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def on_request_to_stop(handler: Callable[[int, FrameType | None], object]) -> None:
    """Installs a handler for all the stop signals."""
    for number in _STOP_SIGNALS:
        under_nohup = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, handler)


@contextlib.contextmanager
def postponed() -> Iterator[None]:
    """Holds back a stop signal until the block ends, so that an edit is never left half done."""
    caught: list[int] = []
    handlers = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
    on_request_to_stop(lambda number, _: caught.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        if caught:
            signal.raise_signal(caught[0])


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """Ignores stop signals in the block, so that a second Ctrl+C cannot cut the last save short."""
    on_request_to_stop(lambda *_: None)
    try:
        yield
    finally:
        on_request_to_stop(signal.default_int_handler)
