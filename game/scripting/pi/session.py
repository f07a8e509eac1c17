"""Reads one Minecraft Pi script's requests, and passes each to what handles it."""

import functools
import re
from collections.abc import Callable, Generator
from typing import Any

import numpy as np

from voxelsea.game.commands.targets import Target
from voxelsea.game.core.tasks import Task
from voxelsea.game.phrases import printable
from voxelsea.game.scripting.connection import ProtocolError
from voxelsea.game.scripting.entities import target_with
from voxelsea.game.scripting.pi.arguments import Arguments
from voxelsea.game.scripting.pi.blocks import PiBlocks
from voxelsea.game.scripting.pi.entities import PiEntities
from voxelsea.game.scripting.pi.events import PiEvents
from voxelsea.game.scripting.pi.shared import PiState
from voxelsea.game.scripting.pi.view import PiView
from voxelsea.game.scripting.script import Script
from voxelsea.world.base.errors import GameError, quoted, unknown
from voxelsea.world.base.space import cell_of

Handler = Callable[[Arguments], Any]  # it returns its answer or None, perhaps as a task
_REQUEST = re.compile(r"([A-Za-z][A-Za-z.]*)\((.*)\)", re.DOTALL)
_IS_A_SETTER = re.compile(r".*\.(set[A-Za-z]*|clear|post|save|restore)")
_SET_BLOCK = "world.setBlock"
_MOST_WARNINGS = 5
# Many lines of `setBlock` with plain numbers, which all have a data value or all lack one.
_RUN = rb"(?:world\.setBlock\((?:-?\d{1,8},){3}\d{1,3}%b\)\n){8,1024}"
BURST = re.compile(_RUN % rb",\d{1,2}" + b"|" + _RUN % b"")


class PiSession:
    """One script's side of the protocol. A getter is answered with a line, and a setter never."""

    def __init__(self, script: Script, shared: PiState, send: Callable[[bytes], None]) -> None:
        self._script = script
        self._shared = shared
        self._send = send
        self._origin = cell_of(script.sim.state.spawn)
        self._blocks = PiBlocks(script, shared)
        self._warnings: set[str] = set()
        self._handlers = self._make_handlers()

    def handle(self, line: bytes) -> Task[None]:
        """Raises `ProtocolError` for a line that is no request."""
        if not line:
            return
        if not (match := _REQUEST.fullmatch(_decoded(line))):
            raise ProtocolError(f"{line[:60]!r} is not a request")
        name, text = match.groups()
        if name != _SET_BLOCK or self._blocks.is_full:
            yield from self.flush()
        try:
            if name not in self._handlers:
                raise unknown("request", name, self._handlers)
            answer = self._handlers[name](Arguments(text, self._origin))
            if isinstance(answer, Generator):
                answer = yield from answer
        except GameError as error:
            self._warn(f"a script's {printable(quoted(match[0]))} failed: {error}")
            answer = None if _IS_A_SETTER.fullmatch(name) else "Fail"
        if answer is not None:
            self._send(answer.encode() + b"\n")

    def handle_burst(self, lines: bytes) -> Task[None]:
        """Does what `handle` would for a match of `BURST`, but reads all its numbers at once."""
        numbers = lines.replace(b"world.setBlock(", b"").replace(b")\n", b",")[:-1]
        rows = np.fromstring(numbers, np.int64, sep=",").reshape(lines.count(b"\n"), -1)
        if not self._blocks.set_plain_blocks(rows, self._origin):
            for line in lines.splitlines():
                yield from self.handle(line)
        if self._blocks.is_full:  # now, so that the time is checked before any more is read
            yield from self.flush()

    def flush(self) -> Task[None]:
        """Finishes what the last requests have left waiting."""
        try:
            yield from self._blocks.flush()
        except GameError as error:
            self._warn(f"a script's blocks were not set: {error}")

    def _warn(self, warning: str) -> None:
        """The protocol cannot say why, so the player is told, but not for each turn of a loop."""
        if warning not in self._warnings and len(self._warnings) < _MOST_WARNINGS:
            self._warnings.add(warning)
            self._script.sim.world.warnings.append(warning)

    def _make_handlers(self) -> dict[str, Handler]:
        blocks = self._blocks
        entities = PiEntities(self._script)
        events = PiEvents(self._script)
        view = PiView(self._script)
        handlers: dict[str, Handler] = {
            _SET_BLOCK: blocks.set_block,
            "world.setBlocks": blocks.set_blocks,
            "world.setSign": blocks.set_sign,
            "world.getBlock": blocks.get_block,
            "world.getBlockWithData": blocks.get_block_with_data,
            "world.getBlocks": blocks.get_blocks,
            "world.getHeight": blocks.get_height,
            "world.checkpoint.save": blocks.save_checkpoint,
            "world.checkpoint.restore": blocks.restore_checkpoint,
            "world.getPlayerIds": entities.get_player_ids,
            "world.getPlayerId": entities.get_player_id,
            "world.getEntityTypes": entities.get_types,
            "world.getEntities": entities.get_all,
            "world.spawnEntity": entities.spawn,
            "world.removeEntity": entities.remove_one,
            "world.removeEntities": entities.remove_all,
            "world.setting": self._change_setting,
            "player.setting": self._change_setting,
            "entity.setting": self._change_setting,
            "chat.post": lambda args: self._script.say(args.text),
            "camera.mode.setNormal": view.set_normal,
            "camera.mode.setFixed": view.set_fixed,
            "camera.mode.setFollow": view.set_follow,
            "camera.setPos": view.set_position,
        }
        polls = {
            "events.block.hits": events.block_hits,
            "events.chat.posts": events.chat_posts,
            "events.projectile.hits": events.projectile_hits,
            "events.clear": events.clear,
        }
        with_a_target: dict[str, Callable[[Target, Arguments], Any]] = {
            "getPos": entities.get_position,
            "setPos": entities.set_position,
            "getTile": entities.get_tile,
            "setTile": entities.set_tile,
            "getDirection": entities.get_direction,
            "setDirection": entities.set_direction,
            "getRotation": entities.get_rotation,
            "setRotation": entities.set_rotation,
            "getPitch": entities.get_pitch,
            "setPitch": entities.set_pitch,
            "getName": entities.get_name,
            "getEntities": entities.get_near,
            "removeEntities": entities.remove_near,
            **polls,
        }
        for name, poll in polls.items():
            handlers[name] = functools.partial(poll, None)
        for name, handler in with_a_target.items():
            handlers[f"player.{name}"] = functools.partial(self._for_the_player, handler)
            handlers[f"entity.{name}"] = functools.partial(self._for_an_entity, handler)
        return handlers

    def _for_the_player(self, handler: Callable[[Target, Arguments], Any], args: Arguments) -> Any:
        if not (player := self._script.player):
            raise GameError("no player is here")
        return handler(player, args)

    def _for_an_entity(self, handler: Callable[[Target, Arguments], Any], args: Arguments) -> Any:
        return handler(target_with(self._script.sim, args.whole()), args)

    def _change_setting(self, args: Arguments) -> None:
        key, is_on = args.word(), bool(args.whole())
        if key == "world_immutable":
            self._shared.is_immutable = is_on
        elif key == "nametags_visible":
            self._script.sender.view_overrides.shows_name_tags = is_on
        elif key == "autojump":
            self._script.sender.view_overrides.auto_jump = is_on
        else:
            raise unknown("setting", key, ("world_immutable", "nametags_visible", "autojump"))


def _decoded(line: bytes) -> str:
    """Older versions of the package send code page 437, in which any bytes are text."""
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp437")
