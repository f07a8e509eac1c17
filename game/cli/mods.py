"""`voxelsea mods`: lists the mods on this computer, or starts a new one."""

import argparse
import json
import re

from voxelsea.game.mods.installed import CODE, NAME_RULE, installed_mods, mod_name, mods_folder
from voxelsea.world.base.errors import GameError, UsageError
from voxelsea.world.content.additions import NAME

_FIRST_CODE = '''\
"""Adds the command {name}."""

import voxelsea

mod = voxelsea.Mod()
world = mod.world


@mod.command("{name}", role="player")
def greet(player: voxelsea.Player | None) -> str:
    """Says hello, and counts how often it has."""
    mod.data["greetings"] = mod.data.get("greetings", 0) + 1  # saved with the world
    world.show("Hello from {name}!", at="title", seconds=3)
    name = player.name if player else "console"
    return f"Hello, {{name}}! That is greeting {{mod.data['greetings']}} from {name}"


# Edit this file while you play, and then write /reload in the console. Try this one next:
#
# @mod.on(voxelsea.BlockBreak)
# def leave_gold(event: voxelsea.BlockBreak) -> None:
#     x, y, z = event.cell
#     world.blocks[x, y - 1, z] = "gold_block"
'''


def manage(arguments: argparse.Namespace) -> None:
    if arguments.verb == "new":
        _make(mod_name(arguments.name))
    else:
        _list(as_json=arguments.json)


def _make(name: str) -> None:
    from voxelsea.game.commands.table import SPELLINGS  # it needs numba, unlike the rest

    if not re.fullmatch(NAME, name):
        raise UsageError(NAME_RULE)
    if name in SPELLINGS:
        raise GameError(f"the game has a command {name} already; choose another name")
    if existing := installed_mods().get(name):
        raise GameError(f"there is already a mod named {name}, at {existing.folder}")
    code = mods_folder() / name / CODE
    code.parent.mkdir(parents=True)
    code.write_text(_FIRST_CODE.format(name=name), encoding="utf-8")
    print(f"Made {code}\nTry it with: voxelsea play WORLD --mod {name}, and then /{name}")


def _list(*, as_json: bool) -> None:
    mods = installed_mods().values()
    for mod in mods:
        facts = {"name": mod.name, "summary": mod.summary, "path": str(mod.folder)}
        about = f"cannot be used: {mod.problem}" if mod.problem else mod.summary or mod.folder
        print(
            json.dumps(facts | {"problem": mod.problem or None})
            if as_json
            else f"{mod.name}: {about}"
        )
    if not (mods or as_json):
        print(f"There are no mods in {mods_folder()}; 'voxelsea mods new NAME' makes one")
