"""Writing a whole file safely."""

import os
from pathlib import Path

PRIVATE = 0o600  # the mode of a file that only its owner may read


def replace_file(path: Path, data: bytes, *, mode: int = 0o666) -> None:
    """Writes by way of another file, so that a full disk spares the old one."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{path.name}.{os.getpid()}.new")
    try:
        temporary.touch(mode)
        temporary.write_bytes(data)
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
