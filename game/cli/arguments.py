"""The command line's grammar. It imports little, so that --help and mistakes answer at once."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from voxelsea.game.protocol.actions import MODES, STYLES
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.errors import GameError, UsageError, quoted, unknown
from voxelsea.world.base.space import BORDER
from voxelsea.world.storage.names import parse_seed

USUAL_SCENES = ("generate", "mesh", "frame", "start", "edit", "flood", "tnt", "reef", "save")
SCENES = (*USUAL_SCENES, "first_start", "smooth", "fill", "flight", "scale", "endurance", "luanti")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see '{self.prog} --help')")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            self.error(str(unknown(action.dest, value, action.choices)))


def parse_arguments(words: list[str]) -> argparse.Namespace:
    """In the result, `set` maps each key to its value. With no command, `command` is "title"."""
    parser = _Parser(prog="voxelsea", description="Walk, dig and build in an endless world.")
    parser.add_argument("--set", **_SET, dest="leading_set")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *, makes_world: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument("--set", **_SET)
        if makes_world:
            added.add_argument("--seed", type=parse_seed, help="a 64-bit integer, or any text")
            terrain = added.add_mutually_exclusive_group()
            terrain.add_argument("--preset", metavar="NAME", help="a kind of world, such as flat")
            terrain.add_argument("--recipe", metavar="FILE", type=Path, help="your own kind")
        return added

    play = command("play", "Open a world, making it if need be")
    run = command("run", "Run console commands in a world, with no window")
    for opener in (play, run):
        opener.add_argument("world", metavar="WORLD")
        opener.add_argument("--mode", type=str.lower, choices=MODES, help="creative by default")
        opener.add_argument("--style", type=str.lower, choices=STYLES, help="blocks by default")
    run.add_argument("script", metavar="SCRIPT", nargs="?", help="standard input by default")
    run.add_argument("--json", action="store_true", help="print one object for each command")

    _add_verbs(command("worlds", "List, check, back up, rename or delete", makes_world=False))

    map_ = command("map", "Draw a map of a seed, or of a world's terrain")
    map_.add_argument("out", metavar="OUT.png", type=Path)
    map_.add_argument("--world", metavar="WORLD", help="take the seed and recipe from it")
    map_.add_argument("--size", type=_whole(16, 65_536), default=2048, metavar="BLOCKS")
    layers = "terrain, biomes, slice, temperature, humidity, continentalness, erosion or peaks"
    map_.add_argument("--layer", type=str.lower, default="terrain", metavar="NAME", help=layers)

    hash_ = command("hash", "Print a SHA-256 of a square of generated columns")
    for centred in (map_, hash_):
        place = _whole(-BORDER, BORDER)
        centred.add_argument("--center", nargs=2, type=place, default=(0, 0), metavar=("X", "Z"))
    hash_.add_argument("--radius", type=_whole(0, 128), default=4, metavar="COLUMNS")
    hash_.add_argument("--workers", type=_whole(1, 64), metavar="N")
    hash_.add_argument("--shuffle", type=int, default=0, metavar="N", help="seeds the order")

    bench = command("bench", "Run benchmark scenes", makes_world=False)
    bench.add_argument("scenes", metavar="SCENE", nargs="*", help=", ".join(SCENES))
    bench.add_argument("--json", action="store_true", help="print one object for each scene")

    if not words or words[0] not in commands.choices or words[0] == "worlds":
        arguments = parser.parse_args(words)
    else:
        # Only this way may options stand between WORLD and SCRIPT.
        start = argparse.Namespace(command=words[0], leading_set=[])
        arguments = commands.choices[words[0]].parse_intermixed_args(words[1:], start)
    arguments.command = arguments.command or "title"
    arguments.set = _overrides(arguments.leading_set + getattr(arguments, "set", []))
    for scene in getattr(arguments, "scenes", ()):
        if scene not in SCENES:
            raise UsageError(unknown("scene", scene, SCENES))
    return arguments


_SET: dict[str, Any] = {
    "action": "append",
    "default": [],
    "metavar": "KEY=VALUE",
    "help": "change a setting for this launch, such as view_distance=64 or quality=fancy",
}


def _add_verbs(worlds: argparse.ArgumentParser) -> None:
    verbs = worlds.add_subparsers(dest="verb", metavar="VERB", required=True)
    listing = verbs.add_parser("list", help="Show every world, the last played first")
    listing.add_argument("--json", action="store_true", help="print one object for each world")
    for verb, summary in (
        ("check", "Read a whole world, and report any damage"),
        ("backup", "Copy a world, even while it is played"),
        ("rename", "Give a world another name"),
        ("delete", "Delete a world for good"),
    ):
        verbs.add_parser(verb, help=summary).add_argument("world", metavar="WORLD")
    verbs.choices["rename"].add_argument("new", metavar="NEW")
    verbs.choices["delete"].add_argument("--yes", action="store_true", help="do not ask first")


def _overrides(pairs: list[str]) -> dict[str, object]:
    overrides = {}
    for pair in pairs:
        key, equals, value = pair.partition("=")
        try:
            if not equals:
                raise GameError(f"--set needs KEY=VALUE, not {quoted(pair)}")
            overrides[key.strip().lower()] = Settings().change(key, value)
        except GameError as error:
            raise UsageError(error) from None
    return overrides


def _whole(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low:,} to {high:,}")
        return int(text)

    whole_number.__name__ = "whole number"  # argparse shows it
    return whole_number
