"""The signals that ask the game to save and stop: Ctrl+C, a shutdown, a terminal that closes."""

import contextlib
import signal
import threading
from collections.abc import Callable, Iterator
from types import FrameType
from typing import Self

# Windows has no SIGHUP.
_STOP_SIGNALS = [n for n in signal.Signals if n.name in ("SIGINT", "SIGTERM", "SIGHUP")]


def on_request_to_stop(
    handler: Callable[[int, FrameType | None], object] | signal.Handlers,
) -> None:
    """Installs a handler for all the stop signals."""
    for number in _STOP_SIGNALS:
        under_nohup = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN
        if not under_nohup:
            signal.signal(number, handler)


@contextlib.contextmanager
def deferring_interrupt() -> Iterator[Callable[[], None]]:
    """For a call from someone else's program: Ctrl+C waits for the check that this yields, or for
    the end of the block. A second one does not wait, in case a mod is stuck.
    """
    handler = signal.getsignal(signal.SIGINT)
    if not callable(handler) or threading.current_thread() is not threading.main_thread():
        yield lambda: None
        return
    frames: list[FrameType | None] = []

    def check() -> None:
        if frames:
            handler(signal.SIGINT, frames.pop())

    def note(_number: int, frame: FrameType | None) -> None:
        check()
        frames.append(frame)

    signal.signal(signal.SIGINT, note)
    try:
        yield check
    finally:
        signal.signal(signal.SIGINT, handler)
        check()


class DeferredStop:
    """A context in which a stop signal takes effect only where it is checked for, or allowed.

    It then raises KeyboardInterrupt. A tick, a command and a save are never left half done.
    """

    def __init__(self) -> None:
        self._requested = False
        self._allowed = False

    def __enter__(self) -> Self:
        self._handlers = {number: signal.getsignal(number) for number in _STOP_SIGNALS}
        on_request_to_stop(self._handle)
        return self

    def __exit__(self, *_: object) -> None:
        if self._requested:
            return  # the program is on its way out, which a second signal must not cut short
        for number, handler in self._handlers.items():
            signal.signal(number, handler)

    def check(self) -> None:
        if self._requested:
            self._allowed = False  # or a second signal could cut the last save short
            raise KeyboardInterrupt

    @contextlib.contextmanager
    def allowed(self) -> Iterator[None]:
        """Lets a signal take effect at once, in a block that only waits."""
        self._allowed = True
        try:
            self.check()
            yield
        finally:
            self._allowed = False

    def _handle(self, _number: int, _frame: FrameType | None) -> None:
        self._requested = True
        if self._allowed:
            self.check()
