"""The command that installs the tuning panel's optional packages."""

import importlib.util
import os
import shlex
import subprocess
import sys
from pathlib import Path

PACKAGES = ("imgui-bundle", "PyOpenGL", "tomli-w")  # the `tuning` extra in pyproject.toml


def install_command() -> str:
    """The command that adds the panel's packages to the Python that is running the game."""
    environment = Path(sys.prefix)
    if (environment / "pipx_metadata.json").exists():
        words = ["pipx", "inject", environment.name]
    elif importlib.util.find_spec("pip"):
        words = [sys.executable, "-m", "pip", "install"]
    else:  # uv makes its environments without pip
        words = ["uv", "pip", "install", "--python", sys.executable]
    join = subprocess.list2cmdline if os.name == "nt" else shlex.join
    return join([*words, *PACKAGES])
