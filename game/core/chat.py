"""What the players say to each other."""

import logging
import unicodedata
from collections import deque
from typing import NamedTuple

from voxelsea.game.core.clock import Clock
from voxelsea.game.core.event_queues import EventQueues
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.events import Chatted
from voxelsea.world.base.errors import GameError

LONGEST_MESSAGE = 256
_KEPT = 100
_MOST_IN_A_BURST, _BURST_TICKS = 20, 200
_log = logging.getLogger(__name__)


class ChatMessage(NamedTuple):
    """One line of chat."""

    speaker: str
    text: str
    tick: int


class Chat:
    """The chat of a running world. Its last messages are kept, but not saved."""

    def __init__(self, events: EventQueues, clock: Clock) -> None:
        self._events = events
        self._clock = clock
        self.messages: deque[ChatMessage] = deque(maxlen=_KEPT)

    def say(self, sender: str, speaker: str, typed: str) -> ChatMessage:
        """`speaker` is the sender's name as others see it. The sender has their command's reply."""
        text = unicodedata.normalize("NFC", printable(typed)).strip()
        if not 0 < len(text) <= LONGEST_MESSAGE:
            raise GameError(f"a message needs 1 to {LONGEST_MESSAGE} characters")
        message = ChatMessage(speaker, text, self._clock.tick)
        self.messages.append(message)
        self._events.broadcast(Chatted(speaker, text), except_to=sender)
        _log.info("%r says %r", speaker, text)
        return message

    def is_flooding(self, speaker: str) -> bool:
        since = self._clock.tick - _BURST_TICKS
        recent = [own for own in self.messages if own.speaker == speaker and own.tick > since]
        return len(recent) >= _MOST_IN_A_BURST
