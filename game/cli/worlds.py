"""`voxelsea worlds`: the list of worlds, and their upkeep."""

import argparse
import json
import sys

from voxelsea.game.phrases import size_of, summary_of
from voxelsea.world.base.errors import GameError, UsageError, quoted
from voxelsea.world.storage.directory import SaveDirectory, SavedWorld


def manage(directory: SaveDirectory, arguments: argparse.Namespace) -> None:
    if arguments.verb == "list":
        for entry in directory.entries():
            line = f"{entry.name}: {summary_of(entry)}"
            print(json.dumps(_facts(entry)) if arguments.json else line)
        return
    entry = directory.find(arguments.world)
    if arguments.verb == "check":
        from voxelsea.game.cli.check import check_world  # it needs numba, unlike the rest

        check_world(entry)
    elif arguments.verb == "backup":
        print(f"Made {directory.back_up(entry).name}")
    elif arguments.verb == "rename":
        print(f"Renamed {entry.name} to {directory.rename(entry, arguments.new).name}")
    else:
        if not arguments.yes:
            _confirm(entry)
        directory.delete(entry)
        print(f"Deleted {entry.name}")


def _facts(entry: SavedWorld) -> dict[str, object]:
    return {
        "name": entry.name,
        **{key: getattr(entry.info, key, None) for key in ("seed", "preset", "mode", "style")},
        "last_played": entry.played and entry.played.isoformat(timespec="seconds"),
        "size": entry.size,
        "path": str(entry.path),
        "problem": entry.problem or None,
    }


def _confirm(entry: SavedWorld) -> None:
    if not sys.stdin.isatty():
        raise UsageError(f"deleting {quoted(entry.name)} cannot be undone; add --yes to go ahead")
    print(f"Delete {entry.name} ({size_of(entry.size)}) for good? [y/N] ", end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise GameError("nothing was deleted")
