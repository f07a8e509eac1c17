"""The signals that ask the game to save and stop: Ctrl+C, a shutdown, a terminal that closes."""

import contextlib
import signal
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
