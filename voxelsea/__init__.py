"""Voxelsea, a voxel sandbox. All of its modules are beneath this one name."""

from pathlib import Path

_PACKAGE = Path(__file__).parent

# Installed, world/, render/ and game/ are inside this folder. In a checkout they are beside it.
if not (_PACKAGE / "world").is_dir():
    __path__.append(str(_PACKAGE.parent))
