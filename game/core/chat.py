"""What the players say to each other."""

import logging
import unicodedata
from collections import deque
from collections.abc import Iterable
from typing import NamedTuple

from voxelsea.game.core.clock import Clock
from voxelsea.game.core.event_queues import EventQueues
from voxelsea.game.phrases import printable
from voxelsea.game.protocol.events import Chatted, Message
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
        self._whispers: deque[ChatMessage] = deque(maxlen=_KEPT)

    def say(self, sender: str, speaker: str, typed: str) -> ChatMessage:
        """`speaker` is the sender's name as others see it. The sender has their command's reply."""
        message = self._publish(speaker, typed)
        self._events.broadcast(Chatted(speaker, message.text), except_to=sender)
        return message

    def narrate(self, sender: str, speaker: str, typed: str) -> ChatMessage:
        """Like `say`, for a line such as "* Ada waves"."""
        message = self._publish(speaker, typed)
        self._events.broadcast(Message(f"* {speaker} {message.text}"), except_to=sender)
        return message

    def whisper(self, listeners: Iterable[str], speaker: str, typed: str) -> ChatMessage:
        """Nobody else can read it, and it is not logged."""
        message = ChatMessage(speaker, checked_text(typed), self._clock.tick)
        self._whispers.append(message)
        for name in listeners:
            self._events.send(name, Chatted(f"{speaker}, to you", message.text))
        return message

    def is_flooding(self, speaker: str) -> bool:
        since = self._clock.tick - _BURST_TICKS
        said = (*self.messages, *self._whispers)
        return sum(own.speaker == speaker and own.tick > since for own in said) >= _MOST_IN_A_BURST

    def _publish(self, speaker: str, typed: str) -> ChatMessage:
        message = ChatMessage(speaker, checked_text(typed), self._clock.tick)
        self.messages.append(message)
        _log.info("%r says %r", speaker, message.text)
        return message


def checked_text(typed: str) -> str:
    """A message as it is shown."""
    text = unicodedata.normalize("NFC", printable(typed)).strip()
    if not 0 < len(text) <= LONGEST_MESSAGE:
        raise GameError(f"a message needs 1 to {LONGEST_MESSAGE} characters")
    return text
