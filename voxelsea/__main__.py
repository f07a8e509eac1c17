"""`python -m voxelsea` is the command line."""

import sys

from voxelsea.game.cli.main import main

sys.exit(main())
