"""The command line's grammar. It imports little, so that --help and mistakes answer at once."""

import argparse
from collections.abc import Callable
from pathlib import Path
from typing import Any, NoReturn

from game.settings import Settings
from world.errors import GameError, UsageError, quoted, unknown
from world.space import BORDER
from world.storage.names import parse_seed

DEFAULT_WORLD = "My World"
SCENES = ("generate", "mesh", "frame", "start", "edit", "flood", "tnt", "reef")


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see '{self.prog} --help')")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            self.error(str(unknown(action.dest, value, action.choices)))


def parse_arguments(words: list[str]) -> argparse.Namespace:
    """The result also holds `settings`, with each --set applied."""
    parser = _Parser(prog="voxelsea", description="Walk, dig and build in an endless world.")
    parser.add_argument("--set", **_SET, dest="leading_set")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND", required=True)

    def command(name: str, summary: str, *, makes_world: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument("--set", **_SET)
        if makes_world:
            added.add_argument("--seed", type=parse_seed, help="a 64-bit integer, or any text")
            terrain = added.add_mutually_exclusive_group()
            terrain.add_argument("--preset", metavar="NAME", help="a kind of world, such as flat")
            terrain.add_argument("--recipe", metavar="FILE", type=Path, help="your own kind")
        return added

    command("play", "Open a world, making it if need be").add_argument("world", metavar="WORLD")

    run = command("run", "Run console commands in a world, with no window")
    run.add_argument("world", metavar="WORLD")
    run.add_argument("script", metavar="SCRIPT", nargs="?", help="standard input by default")
    run.add_argument("--json", action="store_true", help="print one object for each command")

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

    only_options = not words or words[0].startswith("-")
    if only_options and {*commands.choices, "-h", "--help"}.isdisjoint(words):
        words = ["play", DEFAULT_WORLD, *words]
    if words[0] not in commands.choices:
        arguments = parser.parse_args(words)
    else:
        # Only this way may options stand between WORLD and SCRIPT.
        start = argparse.Namespace(command=words[0], leading_set=[])
        arguments = commands.choices[words[0]].parse_intermixed_args(words[1:], start)
    arguments.set = arguments.leading_set + arguments.set
    arguments.settings = _settings(arguments.set)
    for scene in getattr(arguments, "scenes", ()):
        if scene not in SCENES:
            raise UsageError(unknown("scene", scene, SCENES))
    return arguments


_SET: dict[str, Any] = {
    "action": "append",
    "default": [],
    "metavar": "KEY=VALUE",
    "help": f"change a setting for this launch: {', '.join(Settings.__struct_fields__)}",
}


def _settings(pairs: list[str]) -> Settings:
    settings = Settings()
    for pair in pairs:
        key, equals, value = pair.partition("=")
        try:
            if not equals:
                raise GameError(f"--set needs KEY=VALUE, not {quoted(pair)}")
            settings.change(key, value)
        except GameError as error:
            raise UsageError(error) from None
    return settings


def _whole(low: int, high: int) -> Callable[[str], int]:
    def whole_number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low:,} to {high:,}")
        return int(text)

    whole_number.__name__ = "whole number"  # argparse shows it
    return whole_number
