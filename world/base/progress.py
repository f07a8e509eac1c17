"""How slow work tells of its progress."""

from collections.abc import Callable

ProgressCallback = Callable[[str, float], None]  # takes what is being done, and the share that is
