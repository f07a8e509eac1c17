"""Reads commands on a thread of their own, for a game that cannot stand still while it waits."""

import contextlib
import queue
import threading
from typing import TextIO

from voxelsea.game.commands.arguments import LONGEST_LINE


class LineReader:
    """The lines of a file as they come. It closes the file, if that ever ends."""

    def __init__(self, file: TextIO) -> None:
        self._file = file
        self._lines: queue.Queue[str] = queue.Queue(maxsize=16)
        threading.Thread(target=self._read, name="input", daemon=True).start()

    def take(self) -> str | None:
        """The next line, or None if none has come. At the end of the file it is "", once."""
        try:
            return self._lines.get_nowait()
        except queue.Empty:
            return None

    def _read(self) -> None:
        with contextlib.suppress(OSError), self._file as file:
            while line := file.readline(LONGEST_LINE + 2):
                self._lines.put(line)
                while line and not line.endswith("\n"):  # the rest of one that is too long
                    line = file.readline(LONGEST_LINE)
        self._lines.put("")
