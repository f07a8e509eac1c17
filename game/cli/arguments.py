"""The command line's grammar. It imports little, so that --help and mistakes answer at once."""

import argparse
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NoReturn

from voxelsea.game.bench.names import SCENES
from voxelsea.game.protocol.actions import DIFFICULTIES, MODES, STYLES
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.errors import GameError, UsageError, quoted, unknown
from voxelsea.world.base.space import BORDER
from voxelsea.world.storage.names import parse_seed

_SET_OPTION: dict[str, Any] = {
    "action": "append",
    "default": [],
    "metavar": "KEY=VALUE",
    "help": "change a setting for this launch, such as view_distance=64 or quality=fancy",
}


class _Parser(argparse.ArgumentParser):
    """An argument parser that raises one-line errors, and suggests the nearest choice."""

    def error(self, message: str) -> NoReturn:
        raise UsageError(f"{message} (see '{self.prog} --help')")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            self.error(str(unknown(action.dest, value, action.choices)))


def parse_arguments(words: list[str]) -> argparse.Namespace:
    """Parses the command line.

    In the result, `set` maps each setting to its value. With no command, `command` is "title".
    """
    parser, commands = _build_parser()
    if not words or words[0] not in commands or words[0] in ("worlds", "mods"):
        arguments = parser.parse_args(words)
    else:
        # Only intermixed parsing lets options stand between WORLD and SCRIPT, and it cannot
        # handle subcommands, so the command's own parser is called directly.
        start = argparse.Namespace(command=words[0], leading_set=[])
        arguments = commands[words[0]].parse_intermixed_args(words[1:], start)
    arguments.command = arguments.command or "title"
    arguments.set = _parse_settings(arguments.leading_set + getattr(arguments, "set", []))
    for scene in getattr(arguments, "scenes", ()):
        if scene not in SCENES:
            raise UsageError(unknown("scene", scene, SCENES))
    return arguments


def _build_parser() -> tuple[_Parser, Mapping[str, _Parser]]:
    """Returns the top-level parser, and each command's own by its name."""
    parser = _Parser(prog="voxelsea", description="Walk, dig and build in an endless world.")
    parser.add_argument("--set", **_SET_OPTION, dest="leading_set")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str, *, takes_seed: bool = True) -> argparse.ArgumentParser:
        added = commands.add_parser(name, help=summary, description=summary)
        added.add_argument("--set", **_SET_OPTION)
        if takes_seed:
            added.add_argument("--seed", type=parse_seed, help="a 64-bit integer, or any text")
            terrain = added.add_mutually_exclusive_group()
            terrain.add_argument("--preset", metavar="NAME", help="a kind of world, such as flat")
            terrain.add_argument("--recipe", metavar="FILE", type=Path, help="your own kind")
        return added

    play = command("play", "Open a world, making it if need be")
    run = command("run", "Run console commands in a world, with no window")
    serve = command("serve", "Host a world for guests, with a console and no window")
    for opens_world in (play, run, serve):
        opens_world.add_argument("world", metavar="WORLD")
        opens_world.add_argument(
            "--mode", type=str.lower, choices=MODES, help="creative by default"
        )
        opens_world.add_argument(
            "--difficulty",
            type=str.lower,
            choices=DIFFICULTIES,
            help="by default normal in survival, and peaceful in creative",
        )
        opens_world.add_argument(
            "--style", type=str.lower, choices=STYLES, help="blocks by default"
        )
        opens_world.add_argument(
            "--mod",
            dest="mods",
            action="append",
            default=[],
            metavar="NAME",
            help="switch a mod on, for this world from now on",
        )
    run.add_argument("script", metavar="SCRIPT", nargs="?", help="standard input by default")
    serve.add_argument("--bind", metavar="ADDRESS", help="every IPv4 address by default")
    serve.add_argument(
        "--port", type=_integer_between(0, 65535), metavar="N", help="0 picks a free one"
    )
    serve.add_argument(
        "--public-address", metavar="HOST", default="", help="for the invite, behind a router"
    )

    join = command("join", "Join a friend's world", takes_seed=False)
    join.add_argument("invite", metavar="INVITE")
    join.add_argument("--name", metavar="NAME", help="the last one used by default")
    join.add_argument("--script", metavar="FILE|-", help="run commands, with no window")
    for answers in (run, serve, join):
        answers.add_argument(
            "--json", action="store_true", help="print one object for each command"
        )

    upkeep = "List, check, back up, restore, rename or delete"
    _add_worlds_verbs(command("worlds", upkeep, takes_seed=False))
    _add_mods_verbs(command("mods", "List the mods, or start a new one", takes_seed=False))

    map_ = command("map", "Draw a map of a seed, or of a world's terrain")
    map_.add_argument("out", metavar="OUT.png", type=Path)
    map_.add_argument("--world", metavar="WORLD", help="take the seed and recipe from it")
    map_.add_argument("--size", type=_integer_between(16, 65_536), default=2048, metavar="BLOCKS")
    layers = "terrain, biomes, slice, temperature, humidity, continentalness, erosion or peaks"
    map_.add_argument("--layer", type=str.lower, default="terrain", metavar="NAME", help=layers)

    template = command("template", "Draw a model's blank texture, to paint on", takes_seed=False)
    template.add_argument("model", metavar="MODEL", type=str.lower)
    template.add_argument("out", metavar="OUT.png", type=Path)

    hash_ = command("hash", "Print a SHA-256 of a square of generated columns")
    coordinate = _integer_between(-BORDER, BORDER)
    for centred in (map_, hash_):
        centred.add_argument(
            "--center", nargs=2, type=coordinate, default=(0, 0), metavar=("X", "Z")
        )
    hash_.add_argument("--radius", type=_integer_between(0, 128), default=4, metavar="COLUMNS")
    hash_.add_argument("--workers", type=_integer_between(1, 64), metavar="N")
    hash_.add_argument("--shuffle", type=int, default=0, metavar="N", help="seeds the order")

    bench = command("bench", "Run benchmark scenes", takes_seed=False)
    bench.add_argument("scenes", metavar="SCENE", nargs="*", help=", ".join(SCENES))
    bench.add_argument("--json", action="store_true", help="print one object for each scene")

    command("doctor", "Test this computer's graphics, for a bug report", takes_seed=False)

    return parser, commands.choices


def _add_worlds_verbs(worlds: argparse.ArgumentParser) -> None:
    verbs = worlds.add_subparsers(dest="verb", metavar="VERB", required=True)
    listing = verbs.add_parser("list", help="Show every world, the last played first")
    listing.add_argument("--json", action="store_true", help="print one object for each world")
    for verb, summary in (
        ("check", "Read a whole world, and report any damage"),
        ("backup", "Copy a world, even while it is played"),
        ("restore", "List a world's backups, or go back to one"),
        ("rename", "Give a world another name"),
        ("delete", "Delete a world and its backups for good"),
    ):
        verbs.add_parser(verb, help=summary).add_argument("world", metavar="WORLD")
    restore = verbs.choices["restore"]
    restore.add_argument("number", metavar="NUMBER", type=int, nargs="?", help="1 is the newest")
    restore.add_argument("--json", action="store_true", help="list one object for each backup")
    verbs.choices["rename"].add_argument("new", metavar="NEW")
    verbs.choices["delete"].add_argument("--yes", action="store_true", help="do not ask first")


def _add_mods_verbs(mods: argparse.ArgumentParser) -> None:
    verbs = mods.add_subparsers(dest="verb", metavar="VERB", required=True)
    listing = verbs.add_parser("list", help="Show every mod on this computer")
    listing.add_argument("--json", action="store_true", help="print one object for each mod")
    new = verbs.add_parser("new", help="Make a working mod, which adds a command of its name")
    new.add_argument("name", metavar="NAME")


def _parse_settings(pairs: list[str]) -> dict[str, object]:
    """Turns the KEY=VALUE of each --set into a checked value."""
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


def _integer_between(low: int, high: int) -> Callable[[str], int]:
    """Returns an argparse type for a whole number in a range."""

    def whole_number(text: str) -> int:
        if not low <= int(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not from {low:,} to {high:,}")
        return int(text)

    whole_number.__name__ = "whole number"  # argparse shows it
    return whole_number
