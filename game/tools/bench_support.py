"""What several benchmarks share."""

from collections.abc import Sequence

import numpy as np

from game.commands.context import Context
from game.commands.table import execute


def run(context: Context, *lines: str) -> None:
    for line in lines:
        execute(context, line)


def spread(seconds: Sequence[float]) -> dict[str, float]:
    median, high, worst = (1000 * np.percentile(seconds, (50, 99, 100))).tolist()
    return {"median_ms": median, "p99_ms": high, "worst_ms": worst}
