import numpy as np
import pytest

from tests.game.client.test_sound import EAR, loudness, pitch
from tests.support import own_content
from voxelsea.game.client.sound.calls import at_speed, call_wave
from voxelsea.game.client.sound.hearing import heard_cry
from voxelsea.game.client.sound.synth import RATE
from voxelsea.game.client.view.sound_queue import Cry
from voxelsea.render.gl.context import ensure_offscreen_context
from voxelsea.world.content.voices import Call

VOICES = own_content().voices
EXTREMES = [
    Call(0.05, (20,), (20,), breath=0, rasp=1, syllables=16),
    Call(0.05, (20,), (8000,), breath=0),
    Call(3, (8000, 20), (20, 8000), breath=0, rasp=1, tremble=60),
]


@pytest.mark.parametrize("name", VOICES)
def test_a_call_is_audible_and_starts_and_ends_without_a_click(name):
    for call in VOICES[name].calls:
        wave = call_wave(call).astype(float)
        assert 0.02 < loudness(wave) < np.abs(wave).max() <= 1
        assert np.abs(wave[[0, -1]]).max() < 0.02


@pytest.mark.parametrize("call", EXTREMES)
def test_any_call_that_can_be_declared_has_its_loudness(call):
    assert np.abs(call_wave(call)).max() == np.float16(call.loudness)


def test_a_call_has_its_pitch_and_the_young_call_higher():
    wave = call_wave(Call(1, (200,), (200,), breath=0))
    assert np.abs(np.fft.rfft(wave.astype(float), RATE)).argmax() == pytest.approx(200, rel=0.06)
    assert pitch(at_speed(wave, 1.5)) == pytest.approx(1.5 * pitch(at_speed(wave, 1)), rel=0.1)


def test_a_cry_fades_with_distance():
    near, far, beyond = (
        heard_cry(Cry("cow idle", (0, 0, z), VOICES["cow"].idle, 1), 1, EAR) for z in (2, 16, 25)
    )
    assert np.abs(near).max() > 4 * np.abs(far).max()
    assert beyond is None


def test_the_speakers_play_a_cry_once(flat, monkeypatch):
    ensure_offscreen_context()
    from voxelsea.game.client.sound import speakers  # importing it loads OpenGL

    played = []
    monkeypatch.setattr(speakers, "start_voice", played.append)
    monkeypatch.setattr(speakers, "ambience", lambda *_: [])
    monkeypatch.setattr(speakers, "_make_all", lambda: None)
    call = VOICES["cow"].idle
    flat.session.effects.sounds.add_cry(Cry("cow idle", flat.player.eye, call, 1))
    player = speakers.Speakers(flat.settings)
    player.listen(flat.session)
    player.listen(flat.session)
    seconds = [len(samples) / 4 / RATE for samples in played]  # two channels of 16 bits
    assert seconds == pytest.approx([call.seconds], abs=0.01)
