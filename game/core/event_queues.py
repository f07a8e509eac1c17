"""Holds the simulation's events until each client takes its own."""

from voxelsea.game.protocol.events import Event


class EventQueues:
    """A queue of outgoing events for each client, by name. With no clients, events go nowhere."""

    def __init__(self) -> None:
        self._queues: dict[str, list[Event]] = {}

    def open(self, name: str) -> None:
        self._queues[name] = []

    def close(self, name: str) -> None:
        del self._queues[name]

    def send(self, name: str, event: Event) -> None:
        if name in self._queues:
            self._queues[name].append(event)

    def broadcast(self, event: Event, *, except_to: str | None = None) -> None:
        for name, queue in self._queues.items():
            if name != except_to:
                queue.append(event)

    def take(self, name: str) -> list[Event]:
        events, self._queues[name] = self._queues[name], []
        return events
