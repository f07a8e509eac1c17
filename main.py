"""Starts Voxelsea's command line."""

import sys
from pathlib import Path


def main() -> int:
    # Installed, the tree sits beneath `voxelsea/`. This keeps imports as they are in a checkout.
    sys.path.insert(0, str(Path(__file__).resolve().parent))
    from game.cli import run

    return run(sys.argv[1:])


if __name__ == "__main__":
    sys.exit(main())
