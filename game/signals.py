"""The signals that ask the game to save and stop: Ctrl+C, a shutdown, a terminal that closes."""

import signal
from collections.abc import Callable
from types import FrameType


def on_request_to_stop(handler: Callable[[int, FrameType | None], object]) -> None:
    for number in signal.Signals:
        ignored = number.name == "SIGHUP" and signal.getsignal(number) == signal.SIG_IGN  # nohup
        if number.name in ("SIGINT", "SIGTERM", "SIGHUP") and not ignored:
            signal.signal(number, handler)
