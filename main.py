"""Starts Voxelsea's command line from a checkout."""

import sys

from voxelsea.game.cli.main import main

if __name__ == "__main__":
    sys.exit(main())
