import threading

import numpy as np
import pytest

from voxelsea.game.client.sound import music
from voxelsea.game.client.sound.instruments import PEAK, perform
from voxelsea.game.client.sound.music import FIRST_SILENCE, SILENCE, Music, mood_at
from voxelsea.game.client.sound.score import BAR, Note, Score, compose
from voxelsea.game.client.sound.synth import RATE

MOODS = ["day", "night", "water"]
TRIADS = [{(root + n) % 12 for n in (0, third, 7)} for root in range(12) for third in (3, 4)]


@pytest.mark.parametrize("mood", MOODS)
def test_every_bar_has_a_triad_with_which_its_long_notes_agree(mood):
    for seed in range(40):
        notes = compose(mood, np.random.default_rng(seed)).notes
        assert len({note.pitch % 12 for note in notes}) <= 7
        assert all(33 <= note.pitch <= 100 for note in notes)
        for bar in {note.beat // BAR for note in notes}:
            own = [note for note in notes if note.beat // BAR == bar]
            chord = {note.pitch % 12 for note in own if note.instrument == "pad"}
            assert chord in TRIADS
            assert {note.pitch % 12 for note in own if note.beats > 1} <= chord


def test_no_two_pieces_are_alike():
    assert len({tuple(compose("day", np.random.default_rng(n)).notes) for n in range(20)}) == 20


@pytest.mark.parametrize("instrument", ["piano", "bell", "pad"])
def test_an_instrument_is_in_tune(instrument):
    score = Score(1, [Note(instrument, 69, 0, 3, 1)])
    wave = perform(score, np.random.default_rng(0))[:, 0]
    strongest = np.abs(np.fft.rfft(wave)).argmax() * RATE / len(wave)
    assert strongest == pytest.approx(440, abs=2)


@pytest.mark.slow
def test_a_piece_is_quiet_and_has_no_click():
    random = np.random.default_rng(1)
    stereo = perform(compose("day", random), random)
    assert 60 < len(stereo) / RATE < 100
    assert np.abs(stereo).max() == pytest.approx(PEAK)
    assert np.abs(stereo[[0, -1]]).max() < 1e-3
    spectrum = np.fft.rfft(stereo[: 1 << 21, 0] * np.hanning(1 << 21))
    spectrum[: len(spectrum) // 2] = 0
    assert np.abs(np.fft.irfft(spectrum)).max() < 1e-4  # a click would have pitches this high


def test_the_mood_follows_the_time_and_the_water():
    moods = [mood_at(6000, underwater=False), mood_at(18000, underwater=False)]
    assert [*moods, mood_at(6000, underwater=True)] == MOODS


class Voice:
    """Stands for the sound card's player."""

    def __init__(self, volume):
        self.volume = volume
        self.is_deleted = False

    def delete(self):
        self.is_deleted = True


def test_music_is_made_on_another_thread_when_it_is_due_and_follows_its_volume(monkeypatch):
    voices, threads = [], []

    def ten_seconds(*_):
        threads.append(threading.current_thread())
        return np.zeros((10 * RATE, 2), np.float32)

    def start_voice(_, volume):
        voices.append(Voice(volume))
        return voices[-1]

    def update(now, volume):
        for _ in range(2):
            player.update(now, "day", volume)
            for thread in threading.enumerate():
                if thread.name == "music":
                    thread.join()

    monkeypatch.setattr(music, "perform", ten_seconds)
    player = Music(start_voice, 0, np.random.default_rng(0))
    update(FIRST_SILENCE[0] - 1, 1)
    update(100, 0)
    assert not threads
    update(100, 0.5)
    update(105, 0.2)
    assert [(voice.volume, voice.is_deleted) for voice in voices] == [(0.2, False)]
    update(109 + SILENCE[0], 1)
    assert [voice.is_deleted for voice in voices] == [True]
    update(111 + SILENCE[1], 1)
    assert len(voices) == len(threads) == 2
    assert threading.current_thread() not in threads
