"""The signals that ask the game to save and stop: Ctrl+C, a shutdown, a terminal that closes."""

import contextlib
import signal
from collections.abc import Callable, Iterator
from types import FrameType

_REQUESTS = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def on_request_to_stop(handler: Callable[[int, FrameType | None], object]) -> None:
    for number in _REQUESTS:
        ignored = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN  # nohup
        if not ignored:
            signal.signal(number, handler)


@contextlib.contextmanager
def postponed() -> Iterator[None]:
    """For an edit, which must not be left half done. A request to stop waits for its end."""
    caught: list[int] = []
    handlers = {number: signal.getsignal(number) for number in _REQUESTS}
    on_request_to_stop(lambda number, _: caught.append(number))
    try:
        yield
    finally:
        for number, handler in handlers.items():
            signal.signal(number, handler)
        for request in caught[:1]:
            signal.raise_signal(request)


@contextlib.contextmanager
def undisturbed() -> Iterator[None]:
    """For the last save, which a second Ctrl+C must not cut short."""
    on_request_to_stop(lambda *_: None)
    try:
        yield
    finally:
        on_request_to_stop(signal.default_int_handler)
