"""One guest, as the server sees them."""

import time

from voxelsea.game.net.server.acceptor import GuestConnection
from voxelsea.game.net.server.column_feed import ColumnFeed
from voxelsea.game.net.server.player_snapshots import PlayerSnapshots
from voxelsea.game.net.server.updates import UpdateBuilder
from voxelsea.game.net.wire import limits
from voxelsea.game.net.wire.connection import frame_of
from voxelsea.game.net.wire.messages import Fetch, Unwatch, Watch
from voxelsea.game.protocol.requests import Act, Export, Import, Request, RunCommand, SetView
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import column_of

_KEYS_PER_CREDIT = 64
_MOST_SILENCE, _SILENCE_PER_ACT = 20, 4  # so that a rare `Act` cannot slow a fall by much


class Guest:
    """Takes one guest's messages in order, at the pace that ticks allow, and sends its updates.

    Its player moves by one tick for each `Act`, whenever that comes. So however the network delays
    them, the server works out exactly the steps that the guest has predicted.
    """

    def __init__(self, simulation: Simulation, name: str, connection: GuestConnection) -> None:
        self.name = name
        self.connection = connection
        self.columns = ColumnFeed(simulation.world, connection)
        self.disconnect_reason = ""  # why they are to be sent away
        self._simulation = simulation
        self._controller = simulation.controllers[name]
        self._updates = UpdateBuilder(simulation.sim, simulation.senders[name])
        self._handled = 0
        self._message_credit = limits.MESSAGE_BURST
        self._input_credit = 0
        self._seconds_left = limits.SECONDS_PER_TICK
        self._silence = 0  # it rises in each tick, and falls with each `Act`
        self._has_acted = False  # until then they are still loading the world, and stay put
        self._awaits_answer = False

    @property
    def has_answer(self) -> bool:
        """Whether their commands have just finished, which is worth an update between ticks."""
        return self._awaits_answer and not self._simulation.tasks.is_busy(self.name)

    def tick(self) -> None:
        self._message_credit += limits.MESSAGES_PER_TICK
        self._message_credit = min(self._message_credit, limits.MESSAGE_BURST)
        self._input_credit = min(self._input_credit + 1, limits.INPUT_BURST)
        self._seconds_left = limits.SECONDS_PER_TICK
        self._silence += 1
        self.handle_messages(may_act=True)
        if self._silence > _MOST_SILENCE:  # silence keeps nobody from falling, or from dying
            self._silence = _MOST_SILENCE
            is_due = self._has_acted or self._controller.player.health <= 0
            if is_due and not self._is_loading:
                self._simulation.tick_player(self.name)

    def handle_messages(self, *, may_act: bool) -> None:
        """Raises GameError if the guest has passed a limit."""
        inbox = self.connection.inbox
        while inbox and self._has_credit and not self.disconnect_reason:
            if isinstance(inbox[0], Act) and not (may_act and self._can_act):
                return
            began = time.thread_time()
            self._message_credit -= 1
            self._handle(inbox.popleft())
            self._seconds_left -= time.thread_time() - began

    def send_update(self, snapshots: PlayerSnapshots) -> None:
        waiting = sum(isinstance(message, Act) for message in self.connection.inbox.copy())
        backlog = max(waiting - self._input_credit, 0)
        self.columns.send_a_hash(column_of(self._controller.player.position))
        self.connection.send(frame_of(self._updates.build(self._handled, backlog, snapshots)))
        self._awaits_answer &= self._simulation.tasks.is_busy(self.name)

    @property
    def _has_credit(self) -> bool:
        return self._message_credit > 0 and self._seconds_left > 0

    @property
    def _is_loading(self) -> bool:
        return not self._controller.has_ground and self._simulation.world.streamer.pending > 0

    @property
    def _can_act(self) -> bool:
        return self._input_credit > 0 and not self._is_loading

    def _handle(self, message: Request | Watch | Unwatch | Fetch) -> None:
        if isinstance(message, Request):
            self._handle_request(message)
            return
        self._message_credit -= len(message.keys) // _KEYS_PER_CREDIT
        match message:
            case Watch(keys):
                self.columns.watch(keys)
            case Unwatch(keys):
                self.columns.unwatch(keys)
            case Fetch(keys):
                self.columns.fetch(keys)

    def _handle_request(self, request: Request) -> None:
        simulation = self._simulation
        self._handled += 1
        if not isinstance(request, SetView):  # what a guest only looks at, it generates itself
            simulation.submit(self.name, request)
        if isinstance(request, Act):
            self._input_credit -= 1
            self._silence = max(self._silence - _SILENCE_PER_ACT, 0) if self._has_acted else 0
            self._has_acted = True
            simulation.tick_player(self.name)
        self._awaits_answer |= isinstance(request, RunCommand | Import | Export)
        if simulation.tasks.count_of(self.name) > limits.MOST_WAITING_TASKS:
            raise GameError(f"more than {limits.MOST_WAITING_TASKS} of your commands were waiting")
