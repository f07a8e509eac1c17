"""One guest, as the server sees them."""

from voxelsea.game.net.server.column_feed import ColumnFeed
from voxelsea.game.net.server.listener import GuestConnection
from voxelsea.game.net.server.sightings import Sightings
from voxelsea.game.net.server.updates import UpdateBuilder
from voxelsea.game.net.wire import limits
from voxelsea.game.net.wire.connection import frame_of
from voxelsea.game.net.wire.messages import Fetch, Unwatch, Watch
from voxelsea.game.protocol.requests import Act, Export, Import, Request, RunCommand, SetView
from voxelsea.game.simulation.simulation import Simulation
from voxelsea.world.base.errors import GameError
from voxelsea.world.base.space import column_of

_KEYS_PER_CREDIT = 64


class Guest:
    """Takes one guest's messages in order, at the pace that ticks allow, and sends its updates.

    Its player moves by one tick for each `Act`, whenever that comes. So however the network delays
    them, the server works out exactly the steps that the guest has predicted.
    """

    def __init__(self, simulation: Simulation, name: str, connection: GuestConnection) -> None:
        self.name = name
        self.connection = connection
        self.columns = ColumnFeed(simulation.world, connection)
        self.dismissal = ""  # why they are to be sent away
        self._simulation = simulation
        self._controller = simulation.controllers[name]
        self._updates = UpdateBuilder(simulation.sim, simulation.senders[name])
        self._handled = 0
        self._message_credit = limits.MESSAGE_BURST
        self._input_credit = 0
        self._has_acted = False  # until then they are still loading the world, and stay put
        self._awaits_answer = False

    @property
    def has_answer(self) -> bool:
        """Whether their commands have just finished, which is worth an update between ticks."""
        return self._awaits_answer and not self._simulation.tasks.is_busy(self.name)

    def tick(self) -> None:
        self._message_credit += limits.MESSAGES_PER_TICK
        self._message_credit = min(self._message_credit, limits.MESSAGE_BURST)
        self._input_credit += 1
        self.handle_messages(may_act=True)
        if self._input_credit > limits.INPUT_BURST:
            self._input_credit -= 1
            if self._has_acted and not self._is_loading:  # silence keeps nobody from falling
                self._simulation.tick_player(self.name)

    def handle_messages(self, *, may_act: bool) -> None:
        """Raises GameError if the guest has passed a limit."""
        inbox = self.connection.inbox
        while inbox and self._message_credit > 0 and not self.dismissal:
            if isinstance(inbox[0], Act) and not (may_act and self._can_act):
                return
            self._message_credit -= 1
            self._handle(inbox.popleft())

    def send_update(self, sightings: Sightings) -> None:
        waiting = () if self._input_credit else self.connection.inbox.copy()
        backlog = sum(isinstance(message, Act) for message in waiting)
        self.columns.send_a_hash(column_of(self._controller.player.position))
        self.connection.send(frame_of(self._updates.build(self._handled, backlog, sightings)))
        self._awaits_answer &= self._simulation.tasks.is_busy(self.name)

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
        if simulation.tasks.count_of(self.name) >= limits.MOST_WAITING_TASKS:
            raise GameError(f"more than {limits.MOST_WAITING_TASKS} of your commands were waiting")
        self._handled += 1
        if not isinstance(request, SetView):  # what a guest only looks at, it generates itself
            simulation.submit(self.name, request)
        if isinstance(request, Act):
            self._input_credit -= 1
            self._has_acted = True
            simulation.tick_player(self.name)
        self._awaits_answer |= isinstance(request, RunCommand | Import | Export)
