"""Keeps a guest from seeing and hearing twice what it has predicted."""

import msgspec

from voxelsea.game.protocol.events import Event


class PredictedEvents:
    """The events that a guest has made for itself, until the server's copy of each has come."""

    def __init__(self) -> None:
        # As bytes, in which a list and a tuple are alike, each with the number of its request.
        self._expected: list[tuple[bytes, int]] = []

    def expect(self, event: Event, request: int) -> None:
        self._expected.append((msgspec.msgpack.encode(event), request))

    def remove_from(self, events: list[Event], handled: int) -> list[Event]:
        """Some of the server's events, less those that were predicted."""
        fresh = [event for event in events if not self._take(event)]
        self._expected = [(data, request) for data, request in self._expected if request > handled]
        return fresh

    def _take(self, event: Event) -> bool:
        data = msgspec.msgpack.encode(event)
        for index, (expected, _) in enumerate(self._expected):
            if expected == data:
                del self._expected[index]
                return True
        return False
