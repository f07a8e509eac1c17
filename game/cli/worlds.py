"""`voxelsea worlds`: the list of worlds, and their upkeep."""

import argparse
import json
import sys

from voxelsea.game.phrases import (
    as_played,
    count_of,
    kept_as,
    missing_file,
    reason_of,
    size_of,
    summary_of,
)
from voxelsea.world.base.errors import GameError, UsageError, quoted
from voxelsea.world.storage.backups import Backup
from voxelsea.world.storage.directory import SaveDirectory
from voxelsea.world.storage.summary import SavedWorld


def manage(directory: SaveDirectory, arguments: argparse.Namespace) -> None:
    if arguments.verb == "list":
        for entry in directory.entries():
            line = f"{entry.name}: {summary_of(entry)}"
            print(json.dumps(_facts(entry)) if arguments.json else line)
        for entry in directory.missing():
            print(f"voxelsea: warning: {missing_file(entry)}", file=sys.stderr)
        return
    entry = directory.find(arguments.world, or_missing=arguments.verb in ("restore", "delete"))
    if arguments.verb == "check":
        from voxelsea.game.cli.check import check_world  # it needs numba, unlike the rest

        check_world(entry)
    elif arguments.verb == "backup":
        print(f"Made {directory.back_up(entry).name}")
    elif arguments.verb == "restore" and arguments.number is None:
        _list_backups(entry, as_json=arguments.json)
    elif arguments.verb == "restore":
        _restore(directory, entry, arguments.number)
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
        "mode": entry.mode,  # the present one
        "last_played": entry.played and entry.played.isoformat(timespec="seconds"),
        "size": entry.size,
        "path": str(entry.path),
        "problem": entry.problem or None,
    }


def _list_backups(entry: SavedWorld, *, as_json: bool) -> None:
    backups = entry.backups().all()
    for number, backup in enumerate(backups, 1):
        line = f"{number}: {backup.date}, {size_of(backup.size)}, {reason_of(backup)}"
        meta = backup.meta()
        line += f", {as_played(meta)}" if meta else "; it cannot be read"
        print(json.dumps(_backup_facts(number, backup)) if as_json else line)
    if not as_json:
        advice = "To restore one, add its number to this command"
        print(advice if backups else f"{entry.name} has no backups yet")


def _backup_facts(number: int, backup: Backup) -> dict[str, object]:
    return {
        "number": number,
        "made": backup.made.isoformat(timespec="seconds"),
        "reason": backup.reason,
        "size": backup.size,
        "path": str(backup.path),
    }


def _restore(directory: SaveDirectory, entry: SavedWorld, number: int) -> None:
    backups = entry.backups().all()
    if not 1 <= number <= len(backups):
        there_are = count_of(len(backups), "backup")
        raise GameError(f"{quoted(entry.name)} has no backup {number}; it has {there_are}")
    backup = backups[number - 1]
    kept = directory.restore(entry, backup)
    print(f"Restored {entry.name} from the backup of {backup.date}. {kept_as(kept)}")


def _confirm(entry: SavedWorld) -> None:
    if not sys.stdin.isatty():
        raise UsageError(f"deleting {quoted(entry.name)} cannot be undone; add --yes to go ahead")
    question = f"Delete {entry.name} ({size_of(entry.size)}) and its backups for good? [y/N] "
    print(question, end="", flush=True)
    if sys.stdin.readline().strip().lower() not in ("y", "yes"):
        raise GameError("nothing was deleted")
