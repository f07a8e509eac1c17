"""Scripted guests for the `server` benchmark, which runs them in a process of their own.

They send what a real guest would, but keep no world, so that 64 leave the server a core.
"""

import random
import sys
import time

from voxelsea.game.core.clock import TICKS_PER_SECOND, TickTimer
from voxelsea.game.net.guest.link import Link
from voxelsea.game.net.wire.identity import Identity
from voxelsea.game.net.wire.invite import Invite
from voxelsea.game.net.wire.limits import MOST_KEYS
from voxelsea.game.net.wire.messages import Unwatch, Update, Watch
from voxelsea.game.protocol.actions import Actions
from voxelsea.game.protocol.requests import Act, Look
from voxelsea.game.settings.settings import Settings
from voxelsea.world.base.space import ColumnKey, column_of
from voxelsea.world.ticking.load_area import LoadArea

# What each does in turn: the controls that it holds, the pitch of its head, and for how many ticks.
_ROUTINE = (
    (frozenset({"forward", "jump", "sprint"}), 0, 60),
    (frozenset({"attack"}), 35, 25),
    (frozenset({"use", "back"}), 35, 15),
)
_STEPS = [(held, pitch) for held, pitch, ticks in _ROUTINE for _ in range(ticks)]
_MOST_UNHANDLED = 80


class _Bot:
    """A guest who walks, digs and builds by a routine, and watches a default view's columns."""

    def __init__(self, invite: Invite, name: str) -> None:
        self.link = Link(invite, Identity.generate(), name)
        self.link.welcome.result()
        self._rng = random.Random(name)
        self._step = self._rng.randrange(len(_STEPS))
        self._yaw = self._rng.uniform(-180, 180)
        self._handled = 0
        self._centre: ColumnKey | None = None
        self._watched: set[ColumnKey] = set()

    def tick(self) -> None:
        while self.link.inbox:
            if isinstance(update := self.link.inbox.popleft(), Update):
                self._handled = update.handled
                if update.body:
                    self._watch_around(column_of(update.body.position))
        if self.link.requests_sent - self._handled < _MOST_UNHANDLED:
            self._step = (self._step + 1) % len(_STEPS)
            held, pitch = _STEPS[self._step]
            self._yaw += self._rng.uniform(-4, 4)
            self.link.request(Look(self._yaw, pitch))
            self.link.request(Act(Actions(held)))

    def _watch_around(self, centre: ColumnKey) -> None:
        if centre == self._centre:
            return
        self._centre = centre
        wanted = LoadArea(centre, Settings().view_distance).working_set()
        self.link.tell(Unwatch(list(self._watched - wanted)[:MOST_KEYS]))
        self.link.tell(Watch(list(wanted - self._watched)[:MOST_KEYS]))
        self._watched = wanted


def main() -> None:
    """Reads an invite and some names from standard input, and plays until the server closes."""
    invite, *names = sys.stdin.read().split()
    bots = [_Bot(Invite.parse(invite), name) for name in names]
    timer = TickTimer()
    ticked_at = time.monotonic()
    while not all(bot.link.end_reason for bot in bots):
        time.sleep((1 - timer.blend) / TICKS_PER_SECOND)
        before, ticked_at = ticked_at, time.monotonic()
        for _ in range(timer.ticks_due(ticked_at - before)):
            for bot in bots:
                bot.tick()
