"""The sound card, through pyglet. With none, pyglet plays into silence."""

import contextlib
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Self

from voxelsea.game.client.sound.synth import RATE
from voxelsea.world.base.arrays import F32x2

_STANDARD_ERROR = 2


@contextlib.contextmanager
def _hushed() -> Iterator[None]:
    """ALSA prints a page for each device that it fails to find."""
    with Path(os.devnull).open("wb") as nowhere:
        usual = os.dup(_STANDARD_ERROR)
        os.dup2(nowhere.fileno(), _STANDARD_ERROR)
        try:
            yield
        finally:
            os.dup2(usual, _STANDARD_ERROR)
            os.close(usual)


with _hushed():
    from pyglet import media
    from pyglet.media.codecs.base import AudioFormat, StaticMemorySource


class _Samples(StaticMemorySource):  # type: ignore[misc]
    def get_queue_source(self) -> Self:
        return self


def is_silent() -> bool:
    return type(media.get_audio_driver()).__name__ == "SilentDriver"


def start_voice(stereo: F32x2) -> media.Player:
    samples, voice = (stereo.clip(-1, 1) * 32767).astype("<i2").tobytes(), media.Player()
    voice.queue(_Samples(samples, AudioFormat(channels=2, sample_size=16, sample_rate=RATE)))
    voice.play()
    return voice
