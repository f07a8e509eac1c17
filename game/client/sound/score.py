"""Composes short pieces of music: chords, a broken bass, and a tune that returns.

A pitch is a MIDI number, a step counts notes of the scale from the key note, and time is in beats.
"""

from typing import Literal, NamedTuple, TypeVar

from voxelsea.game.client.sound.synth import Random

Mood = Literal["day", "night", "water"]
Instrument = Literal["piano", "bell", "pad"]
_Item = TypeVar("_Item")
_Chords = tuple[int, int, int, int]  # the step of each bar's root
_Motif = list[tuple[float, int]]  # the beat and the step of each note, over two bars
BAR = 4
_TUNE_RANGE = (0, 9)  # in steps
_PAD_LOWEST, _BASS_LOWEST = 55, 38


class Note(NamedTuple):
    """One note of a piece."""

    instrument: Instrument
    pitch: int
    beat: float
    beats: float
    loudness: float


class Score(NamedTuple):
    """A piece of music, as notes."""

    beat_seconds: float
    notes: list[Note]


class _Style(NamedTuple):
    """What the pieces of one mood are made from."""

    scale: tuple[int, ...]  # in semitones
    keys: tuple[int, ...]  # the pitch of the tune's key note
    beat_seconds: float
    progressions: tuple[_Chords, ...]  # none has the scale's diminished chord
    lead: Instrument
    bass: tuple[tuple[float, int], ...]  # each note's beat in a bar, and its step from the root


_STYLES: dict[Mood, _Style] = {
    "day": _Style(
        scale=(0, 2, 4, 5, 7, 9, 11),  # major
        keys=(62, 63, 65, 67),
        beat_seconds=0.88,
        progressions=((0, 2, 3, 3), (0, 5, 3, 4), (3, 0, 1, 4), (3, 4, 2, 5), (0, 3, 5, 4)),
        lead="piano",
        bass=((0, 0), (0.5, 4), (1, 7), (1.5, 9), (3, 4)),
    ),
    "night": _Style(
        scale=(0, 2, 3, 5, 7, 8, 10),  # natural minor
        keys=(62, 64, 66),
        beat_seconds=1.1,
        progressions=((0, 5, 2, 6), (0, 3, 5, 4), (5, 6, 0, 0), (3, 0, 5, 6)),
        lead="piano",
        bass=((0, 0), (1, 4), (2, 9)),
    ),
    "water": _Style(
        scale=(0, 2, 4, 6, 7, 9, 11),  # Lydian
        keys=(65, 67, 68),
        beat_seconds=1.05,
        progressions=((0, 1, 0, 1), (0, 2, 5, 1), (5, 4, 0, 1), (0, 4, 2, 1)),
        lead="bell",
        bass=((0, 0), (1.5, 4), (2.5, 7), (3, 11)),
    ),
}
_RHYTHMS = (
    (0, 1.5, 2, 4),
    (1, 2, 3, 4, 6),
    (0, 2, 3, 3.5, 4),
    (0.5, 1, 2, 4, 5),
    (0, 1, 2, 3.5, 4, 6),
    (2, 2.5, 3, 4),
)
_MOVES = (-2, -1, -1, -1, 1, 1, 1, 2, 3)  # from one note of a tune to the next


def compose(mood: Mood, random: Random) -> Score:
    """Returns a piece in the form A A B A, after two bars of chords, which ends on its key note."""
    style = _STYLES[mood]
    piece = _Piece(style, _choice(random, style.keys))
    first, second = (style.progressions[i] for i in random.permutation(len(style.progressions))[:2])
    theme, reply, other_reply = (_motif(random, start) for start in (4, 2, 4))
    bridge, bridge_reply = (_motif(random, start) for start in (7, 5))
    for root in first[2:]:
        piece.add_bar(root, loudness=0.6)
    piece.add_phrase(first, (theme, reply), loudness=0.8)
    piece.add_phrase(first, (theme, other_reply), loudness=0.9)
    piece.add_phrase(second, (bridge, bridge_reply), loudness=1.0, has_echo=True)
    piece.add_phrase(first, (theme, reply), loudness=0.75)
    piece.add_ending()
    return Score(style.beat_seconds, piece.notes)


class _Piece:
    """A piece in one key, to which bars are added in turn."""

    def __init__(self, style: _Style, key: int) -> None:
        self._style = style
        self._key = key
        self._beat = 0.0  # at which the next bar starts
        self.notes: list[Note] = []

    def add_bar(self, root: int, loudness: float) -> None:
        """Adds a held chord, and its notes one by one in the bass."""
        for step in (root, root + 2, root + 4):
            # Within one octave, each voice moves as little as it can from chord to chord.
            pitch = _PAD_LOWEST + (self._pitch(step) - _PAD_LOWEST) % 12
            self._add("pad", pitch, 0, BAR, 0.1 * loudness)
        low_root = root - (21 if self._pitch(root - 21) >= _BASS_LOWEST else 14)
        for beat, step in self._style.bass:
            accent = 0.3 if beat else 0.42
            self._add("piano", self._pitch(low_root + step), beat, BAR - beat, accent * loudness)
        self._beat += BAR

    def add_phrase(
        self,
        chords: _Chords,
        motifs: tuple[_Motif, _Motif],
        loudness: float,
        *,
        has_echo: bool = False,
    ) -> None:
        """Adds four bars with a tune. A bell may echo its long notes, an octave up."""
        tune = motifs[0] + [(beat + 2 * BAR, step) for beat, step in motifs[1]]
        ends = [beat for beat, _ in tune[1:]] + [len(chords) * BAR]
        for (beat, step), end in zip(tune, ends, strict=True):
            beats = min(end - beat, BAR - beat % BAR)
            is_passing = beat % 2 != 0 and beats <= 1
            pitch = self._pitch(step if is_passing else _in_chord(step, chords[int(beat // BAR)]))
            accent = 0.5 if is_passing else 0.62
            self._add(self._style.lead, pitch, beat, beats, accent * loudness)
            if has_echo and beats >= 2:
                self._add("bell", pitch + 12, beat + 1, beats - 1, 0.16 * loudness)
        for root in chords:
            self.add_bar(root, loudness)

    def add_ending(self) -> None:
        """Adds the key's own chord, spread slowly upward."""
        for index, step in enumerate((-14, -10, -5, -3, 0)):
            self._add("piano", self._pitch(step), 0.3 * index, 1.5 * BAR, 0.32)
        for step in (-7, -5, -3):
            self._add("pad", self._pitch(step), 0, BAR, 0.06)
        self._add("bell", self._pitch(7), 2, BAR, 0.2)

    def _pitch(self, step: int) -> int:
        octave, degree = divmod(step, len(self._style.scale))
        return self._key + 12 * octave + self._style.scale[degree]

    def _add(
        self, instrument: Instrument, pitch: int, beat: float, beats: float, loudness: float
    ) -> None:
        self.notes.append(Note(instrument, pitch, self._beat + beat, beats, loudness))


def _motif(random: Random, step: int) -> _Motif:
    """Returns a rhythm with a line that moves mostly by step, and turns back at its limits."""
    motif: _Motif = []
    for beat in _choice(random, _RHYTHMS):
        motif.append((beat, step))
        move = _choice(random, _MOVES)
        step += move if _TUNE_RANGE[0] <= step + move <= _TUNE_RANGE[1] else -move
    return motif


def _in_chord(step: int, root: int) -> int:
    """Returns the nearest step that is in the triad on a root."""
    return next(near for near in (step, step - 1, step + 1) if (near - root) % 7 in (0, 2, 4))


def _choice(random: Random, items: tuple[_Item, ...]) -> _Item:
    return items[random.integers(len(items))]
