"""A simulation with no client, driven only by requests."""

import contextlib

from voxelsea.game.player.sender import CONSOLE
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.events import CommandFailed, CommandReplied
from voxelsea.game.protocol.requests import Act, RunCommand
from voxelsea.game.settings.settings import Settings
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.game.worlds import WorldOptions, open_world
from voxelsea.world.base.errors import GameError


class Server(contextlib.ExitStack):
    """A flat world with a console, and no players until some join."""

    def __init__(self, folder, style=None):
        super().__init__()
        options = WorldOptions(1, "flat", None, None, style)
        self.world = self.enter_context(open_world(folder, "shared", options, 2))
        self.simulation = Simulation(self.world, Settings(simulation_distance=32))
        self.simulation.open_console()
        self.join = self.simulation.join
        self.submit = self.simulation.submit
        self.events = self.simulation.take_events

    def run(self, *lines, sender=CONSOLE):
        """Runs commands to their end, and returns the last one's data."""
        for line in lines:
            self.submit(sender, RunCommand(line))
            self.finish_tasks(sender)
            kinds = CommandReplied | CommandFailed
            (answer,) = (event for event in self.events(sender) if isinstance(event, kinds))
            if isinstance(answer, CommandFailed):
                raise GameError(answer.reason)
        return answer.data

    def finish_tasks(self, sender):
        tasks = self.simulation.tasks
        while tasks.is_busy(sender):
            if tasks.share_loaded(sender) is not None:
                self.world.pool.wait()
            elif tasks.wants_tick(sender):
                self.tick()
            self.simulation.poll()

    def tick(self, count=1, **held):
        """`held` names the action that each player holds."""
        for _ in range(count):
            self.simulation.wait_for_simulated_columns()
            for name, action in held.items():
                self.submit(name, Act(Actions(frozenset({action}))))
            self.simulation.tick()
            self.simulation.poll()

    def block(self, x, y, z):
        return self.run(f"block {x} {y} {z}")["block"]
