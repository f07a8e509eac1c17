"""One program's hold on a world."""

import textwrap
from collections import deque
from typing import Any

import msgspec
import numpy as np

from voxelsea.game.commands.arguments import split
from voxelsea.game.commands.context import CommandContext, Place
from voxelsea.game.commands.table import run_words
from voxelsea.game.commands.targets import Target
from voxelsea.game.core.chat import LONGEST_MESSAGE
from voxelsea.game.core.game_events import ref_to_player
from voxelsea.game.core.player import Player
from voxelsea.game.core.tasks import NextTick, Task
from voxelsea.game.core.world_simulation import WorldSimulation
from voxelsea.game.phrases import printable
from voxelsea.game.player.sender import Sender
from voxelsea.game.protocol import calls
from voxelsea.game.protocol.calls import Array, Call, Values
from voxelsea.game.protocol.events import HudText, SoundEvent
from voxelsea.game.protocol.game_events import EntityRef, GameEvent
from voxelsea.game.scripting import entities, items
from voxelsea.game.scripting.reading import read
from voxelsea.game.scripting.writing import read_data, write, write_data
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import Point
from voxelsea.world.formats.colours import nearest_blocks, plain_blocks
from voxelsea.world.grid.journal import NO_CAUSE

_KEPT_EVENTS = 1000


class Script:
    """A program that is using a world: a mod, one that has opened it, or one that has connected.

    It carries out the program's calls, and has its transaction and the events that wait for it.
    """

    def __init__(
        self,
        sim: WorldSimulation,
        sender: Sender,
        name: str,
        speaker: str = "(script)",
        *,
        is_confined: bool = False,
    ) -> None:
        """Its commands and edits are the `sender`'s. `name` is unique, and `speaker` is shown."""
        self.sim = sim
        self.sender = sender
        self.name = name
        self.events: deque[GameEvent] = deque(maxlen=_KEPT_EVENTS)
        self.acting_for: Player | None = None  # whose command or click a mod is handling
        self.author = ""  # who can undo its edits, if that is not the sender
        self._speaker = speaker
        self._is_confined = is_confined
        self._depth = 0  # of transactions
        self._joined_cause = NO_CAUSE  # of an earlier transaction, which the last one adds to
        self.causes = [NO_CAUSE]  # that, and then those that it has begun itself
        self._transfers: list[items.Transfer] = []
        sim.game_events.listeners.append(self._note)

    @property
    def player(self) -> Player | None:
        """Who `@s` and `~` mean. The host is always the first to have joined."""
        players = self.sim.players
        if self.acting_for and self.acting_for.name in players:
            return self.acting_for
        return next(iter(players.values()), None)

    @property
    def in_transaction(self) -> bool:
        return self._depth > 0

    def context(self, actor: Target | None = None) -> CommandContext:
        actor = actor or self.player
        other = None if actor is self.sender.player else actor
        return CommandContext(
            self.sim,
            self.sender,
            run_as=other,
            run_at=Place(other.position, other.yaw, other.pitch) if other else None,
            causes=self.causes if self._depth else [],
            author=self.author,
            is_confined=self._is_confined,
        )

    def begin(self, earlier: int = NO_CAUSE) -> None:
        """Begins a transaction, or goes on with an `earlier` one."""
        if not self._depth:
            self._joined_cause = earlier
            self.causes = [earlier]
            self._transfers.clear()
        self._depth += 1

    def end(self, *, has_failed: bool = False) -> Task[None]:
        if not self._depth:
            raise GameError("no transaction has begun")
        self._depth -= 1
        if has_failed and not self._depth:
            author = self.author or self.sender.name
            own = [cause for cause in self.causes if cause != self._joined_cause]
            yield from self.sender.history.take_back(own, author, for_good=True)
            for transfer in reversed(self._transfers):
                yield from items.reverse(self.sim, transfer)

    def abort(self) -> Task[None]:
        """Takes back any transaction that the program has left open."""
        while self._depth:
            yield from self.end(has_failed=True)

    def close(self) -> None:
        self.sim.game_events.listeners.remove(self._note)
        self.sim.displays.withdraw(self.name)

    def run(self, words: list[str], actor: Target | None = None) -> Task[dict[str, Any]]:
        """Runs a command, and returns its data as JSON would."""
        reply = yield from run_words(self.context(actor), words)
        data: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(reply.data if reply else {}))
        return data

    def say(self, text: str, listener: Player | None = None) -> None:
        """A long text becomes several messages."""
        for paragraph in text.splitlines():
            for line in textwrap.wrap(printable(paragraph), LONGEST_MESSAGE):
                if listener:
                    self.sim.tell(listener, line)
                else:
                    self.sim.chat.say("", self._speaker, line)

    def summon(self, kind: str, position: Point) -> Task[EntityRef]:
        if kind.lower().endswith("lightning_bolt"):
            raise GameError("a bolt is no entity; use world.run('summon lightning_bolt X Y Z')")
        reply = yield from self.run(["summon", kind, *map(str, position)])
        return entities.ref_with(self.sim, reply["id"])

    def carry_out(self, call: Call[Any]) -> Task[Any]:
        sim = self.sim
        match call:
            case calls.Read(layer, where):
                return (yield from read(sim, layer, where))
            case calls.Write():
                yield from write(self.context(), call)
            case calls.ReadData(cell):
                return (yield from read_data(sim.grid, cell))
            case calls.WriteData(cell, json):
                yield from write_data(self.context(), cell, json)
            case calls.Run(command, actor):
                words = split(command) if isinstance(command, str) else command
                target = None if actor is None else entities.target_with(sim, actor)
                return (yield from self.run(words, target))
            case calls.Wait(count):
                yield from (NextTick() for _ in range(count))
            case calls.End(has_failed):
                yield from self.end(has_failed=has_failed)
            case calls.ListEntities(kind):
                return (yield from entities.listed(sim, kind))
            case calls.Summon(kind, position):
                return (yield from self.summon(kind, position))
            case calls.GiveItems(wanted_id, item, count):
                player = entities.player_with(sim, wanted_id)
                self._note_transfer((yield from items.give(sim, player, item, count)))
            case calls.Inspect(wanted_id):
                return (yield from entities.facts_of(sim, wanted_id))
            case calls.Aim(wanted_id):
                return (yield from entities.aim_of(sim, entities.target_with(sim, wanted_id)))
            case _:
                return self._carry_out_at_once(call)
        return None

    def _carry_out_at_once(self, call: Call[Any]) -> Any:
        sim = self.sim
        match call:
            case calls.Describe():
                info = sim.world.file.info
                return calls.WorldFacts(info.name, info.seed, sim.state.spawn, sim.clock.tick)
            case calls.MatchColours(colours):
                return _matched(colours)
            case calls.Begin():
                self.begin()
            case calls.ListPlayers():
                return list(map(ref_to_player, sim.players.values()))
            case calls.SetVelocity(wanted_id, velocity):
                entities.set_velocity(sim, entities.target_with(sim, wanted_id), velocity)
            case calls.SetHealth(wanted_id, health):
                entities.set_health(sim, entities.target_with(sim, wanted_id), health)
            case calls.TakeItems(wanted_id, item, count):
                transfer = items.take(sim, entities.player_with(sim, wanted_id), item, count)
                self._note_transfer(transfer)
                return transfer is not None
            case calls.Say(text, player):
                self.say(text, self._listener(player))
            case calls.Show(text, place, seconds, player):
                sim.displays.show(HudText(self.name, place, text, seconds), self._listener(player))
            case calls.Ask(player, form):
                sim.displays.ask(self.name, entities.player_with(sim, player), form)
            case calls.PlaySound(sound, position):
                sim.events.broadcast(SoundEvent(sound, position))
            case calls.TakeEvents():
                return [self.events.popleft() for _ in range(len(self.events))]
            case calls.Screenshot(size):
                if not (photograph := self.sender.local.photograph):
                    raise GameError("there is no view to take a picture of")
                return Array.of(np.asarray(photograph(size).convert("RGB")), "u1")
        return None

    def _note_transfer(self, transfer: items.Transfer | None) -> None:
        if transfer and self._depth:
            self._transfers.append(transfer)

    def _listener(self, player: int | None) -> Player | None:
        return None if player is None else entities.player_with(self.sim, player)

    def _note(self, event: GameEvent) -> None:
        if event.recipient in ("", self.name):
            self.events.append(event)


def _matched(colours: Array) -> Values:
    if colours.dtype != "u1" or colours.shape[1:] != (3,):
        raise GameError("those are not colours")
    names = dict(enumerate(plain_blocks()[0]))
    return Values(Array.of(nearest_blocks(colours.values), "<u2"), names)
