"""`voxelsea worlds`: the list of worlds, and their upkeep."""

import argparse
import json
import sys

from voxelsea.game.phrases import count_of, size_of, summary_of
from voxelsea.world.base.errors import DamageError, GameError, UsageError, quoted
from voxelsea.world.base.space import column_name
from voxelsea.world.storage.directory import SaveDirectory, SavedWorld


def manage(directory: SaveDirectory, arguments: argparse.Namespace) -> None:
    if arguments.verb == "list":
        for entry in directory.entries():
            line = f"{entry.name}: {summary_of(entry)}"
            print(json.dumps(_facts(entry)) if arguments.json else line)
        return
    entry = directory.find(arguments.world)
    if arguments.verb == "check":
        _check(entry)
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


def _check(entry: SavedWorld) -> None:
    """Reads all of it as the game would, and writes nothing."""
    # These bring in numba, which the other verbs do without.
    from voxelsea.game.simulation.progress import decode_progress
    from voxelsea.game.simulation.saved_bodies import decode_bodies, decode_drops
    from voxelsea.game.simulation.stores import decode_containers
    from voxelsea.game.worlds import generator_of
    from voxelsea.world.storage.codec import decode_column
    from voxelsea.world.storage.file import WorldInfo

    with entry.opened(f"cannot open {entry.path}") as database:
        if not database.is_sound():
            raise GameError(
                "the file is damaged; opening the world will rescue all that can be read"
            )
        meta, keys = database.read_meta(), sorted(database.column_keys())
        blocks = generator_of(WorldInfo.of(meta)).blocks
        decode_bodies(meta.get("bodies", "[]"), blocks)
        decode_drops(meta.get("drops", "[]"))
        decode_containers(meta.get("containers", "[]"))
        if "progress" in meta:
            decode_progress(meta["progress"])
        for key in database.keys_set_aside():
            print(f"Set aside earlier: {column_name(key)}")
        damaged = []
        for key in keys:
            try:
                if (blob := database.read_column(key)) is not None:
                    decode_column(blob, blocks)
            except DamageError as error:
                damaged.append(key)
                print(f"Damaged: {column_name(key)}; {error}")
    if damaged:
        found = f"{quoted(entry.name)} has {count_of(len(damaged), 'damaged column')}"
        raise GameError(f"{found}; the rest of it opens")
    print(f"{entry.name} is sound, with {count_of(len(keys), 'changed column')}")
