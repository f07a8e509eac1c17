"""How slow work tells of its progress."""

ProgressCallback = Callable[[str, float], None]  # takes what is being done, and the share that is
