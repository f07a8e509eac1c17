"""Makes a console command of a mod's function, going by its signature."""

import inspect
import json
import types
import typing
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Literal, NamedTuple

from voxelsea.game.api import entities as api
from voxelsea.game.api.errors import Error
from voxelsea.game.api.saved_data import encode_data
from voxelsea.game.commands.arguments import ArgumentReader, parse_number
from voxelsea.game.commands.command import Command
from voxelsea.game.commands.context import CommandContext, Reply
from voxelsea.game.core.game_events import ref_to_player
from voxelsea.game.core.player import Player
from voxelsea.game.mod_runtime.caller import ModCaller
from voxelsea.game.protocol.roles import Role
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Cell

_Reader = Callable[[CommandContext, ArgumentReader], object]
_LARGEST = 1 << 31
_SWITCH_WORDS = {"true": True, "on": True, "false": False, "off": False}
_KINDS = "int, float, bool, str, voxelsea.Player, tuple[int, int, int] or a Literal of words"


class _Argument(NamedTuple):
    """One parameter of a command's function, after the first."""

    usage: str
    read: _Reader
    is_optional: bool
    takes_the_rest: bool


def make_command(
    caller: ModCaller, name: str, role: Role, function: Callable[..., object]
) -> Command:
    parameters = list(inspect.signature(function).parameters.values())
    if not parameters or any(own.kind in (own.KEYWORD_ONLY, own.VAR_KEYWORD) for own in parameters):
        raise Error("a command's function takes the player, and then one parameter for each word")
    hints = typing.get_type_hints(function)
    needs_player = types.NoneType not in typing.get_args(hints.get(parameters[0].name))
    arguments = [_argument(caller, own, hints.get(own.name)) for own in parameters[1:]]

    def run(context: CommandContext, args: ArgumentReader) -> Reply:
        player = context.player if needs_player or isinstance(context.actor, Player) else None
        sender = api.Player(caller, ref_to_player(player)) if player else None
        values = _read_all(context, args, arguments)
        reply = caller.invoke(
            lambda: _reply_of(function(sender, *values)),
            player,
            author=context.author or context.sender.name,
        )
        if reply is None:
            raise GameError(f"the mod {caller.name} failed at that, and is off")
        return reply

    summary = (inspect.getdoc(function) or f"From the mod {caller.name}").partition("\n")[0]
    return Command(run, _usage(name, arguments), summary.removesuffix("."), role)


def refusing(command: Command, reason: str) -> Command:
    """A command in place of one that can no longer run."""

    def run(context: CommandContext, args: ArgumentReader) -> Reply:
        raise GameError(reason)

    return replace(command, run=run)


def _argument(caller: ModCaller, parameter: inspect.Parameter, hint: Any) -> _Argument:
    has_default = parameter.default is not parameter.empty
    if typing.get_origin(hint) in (typing.Union, types.UnionType):
        hint = next(own for own in typing.get_args(hint) if own is not types.NoneType)
    if hint is None:
        hint = type(parameter.default) if has_default and parameter.default is not None else str
    usage, read = _reader_for(caller, parameter.name.upper(), hint)
    takes_the_rest = parameter.kind == parameter.VAR_POSITIONAL
    return _Argument(usage, read, has_default or takes_the_rest, takes_the_rest)


def _reader_for(caller: ModCaller, label: str, hint: Any) -> tuple[str, _Reader]:
    """How an argument of a type stands in the usage, and what reads it."""

    def read_player(context: CommandContext, args: ArgumentReader) -> api.Player:
        target = context.select_one(args.text())
        if not isinstance(target, Player):
            raise GameError("only a player can be the target of that")
        return api.Player(caller, ref_to_player(target))

    if hint is int:
        return label, lambda _, args: args.whole(label, -_LARGEST, _LARGEST)
    if hint is float:
        return label, lambda _, args: parse_number(args.peek(), args.text())
    if hint is bool:
        return "true|false", lambda _, args: args.spelling("word", _SWITCH_WORDS, ("true", "false"))
    if hint is str:
        return label, lambda _, args: args.text()
    if hint is api.Player:
        return "TARGET", read_player
    if hint == Cell:
        return "X Y Z", lambda _, args: args.cell()
    if typing.get_origin(hint) is Literal:
        words = {str(word).lower(): word for word in typing.get_args(hint)}
        return "|".join(words), lambda _, args: args.spelling(label.lower(), words, words)
    raise Error(f"the parameter {label.lower()} must be {_KINDS}")


def _usage(name: str, arguments: list[_Argument]) -> str:
    """As in `tower HEIGHT [BLOCK [WIDTH]]`."""
    words = [
        f"{'[' if own.is_optional else ''}{own.usage}{' ...' if own.takes_the_rest else ''}"
        for own in arguments
    ]
    return " ".join([name, *words]) + "]" * sum(own.is_optional for own in arguments)


def _read_all(
    context: CommandContext, args: ArgumentReader, arguments: list[_Argument]
) -> list[object]:
    values = []
    for argument in arguments:
        if args or not argument.is_optional:
            values.append(argument.read(context, args))
        while args and argument.takes_the_rest:
            values.append(argument.read(context, args))
    args.end()
    return values


def _reply_of(answer: object) -> Reply:
    if not isinstance(answer, dict):
        return Reply("Done") if answer is None else Reply(str(answer), {"text": str(answer)})
    data = json.loads(encode_data(answer))
    return Reply(", ".join(f"{key}: {value}" for key, value in data.items()) or "Done", data)
