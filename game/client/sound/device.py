"""Audio output, through pyglet. With no sound device, pyglet plays into silence."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from voxelsea.game.client.sound.synth import RATE

_STANDARD_ERROR = 2


@contextlib.contextmanager
def _stderr_silenced() -> Iterator[None]:
    """Discards standard error, where ALSA prints a page for each device that it fails to find."""
    with Path(os.devnull).open("wb") as null:
        original = os.dup(_STANDARD_ERROR)
        os.dup2(null.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(original, _STANDARD_ERROR)
            os.close(original)


with _stderr_silenced():
    from pyglet import media
    from pyglet.media.codecs.base import AudioFormat, StaticMemorySource


class _SampleSource(StaticMemorySource):  # type: ignore[misc]
    """Samples in memory, as a source that one pyglet player can queue directly."""

    def get_queue_source(self) -> Self:
        return self


def is_silent() -> bool:
    """Returns whether pyglet found no sound device."""
    return type(media.get_audio_driver()).__name__ == "SilentDriver"


def start_voice(samples: bytes, volume: float = 1.0) -> media.Player:
    """Starts playing encoded samples, and returns their player. The caller must delete it."""
    audio_format = AudioFormat(channels=2, sample_size=16, sample_rate=RATE)
    voice = media.Player()
    voice.volume = volume
    voice.queue(_SampleSource(samples, audio_format))
    voice.play()
    return voice
