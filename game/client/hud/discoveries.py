"""The notice of a new entry in the field guide."""

import math
import time

from voxelsea.game.client.hud.guide_pictures import GuidePictures
from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import EDGE, GOLD, MUTED, SHEET
from voxelsea.game.settings.keys import key_label
from voxelsea.render.ui.canvas import Canvas
from voxelsea.render.ui.font import LINE_HEIGHT, text_width

_SECONDS = 4.0
_SLIDING_SECONDS = 0.25
_HEIGHT = 30
_PICTURE = 32, 24


class DiscoveryNotices:
    """Slides in a notice from the left for each discovery, one after another."""

    def __init__(self, session: Session, pictures: GuidePictures) -> None:
        self._session = session
        self._pictures = pictures
        self._key = ""
        self._shown_at = -math.inf

    def draw(self, canvas: Canvas) -> None:
        session = self._session
        age = time.monotonic() - self._shown_at
        if age > _SECONDS and session.discoveries:
            self._key = session.discoveries.popleft()
            self._shown_at = time.monotonic()
            session.effects.sounds.add("discovery", None)
        entry = self._pictures.entries.get(self._key)
        if age > _SECONDS or entry is None:
            return
        heading = f"New in your field guide ({key_label(session.settings.key_guide)})"
        width = max(text_width(heading), text_width(entry.title)) + _PICTURE[0] + 14
        hidden = 1 - min(age, _SECONDS - age, _SLIDING_SECONDS) / _SLIDING_SECONDS
        x = round(4 - hidden * (width + 4))
        y = int(canvas.height) // 4
        canvas.rect((x, y, width, _HEIGHT), SHEET)
        canvas.frame((x, y, width, _HEIGHT), EDGE)
        self._pictures.draw(canvas, entry, (x + 3, y + 3, *_PICTURE), is_seen=True)
        canvas.text(heading, x + _PICTURE[0] + 8, y + 3, MUTED)
        canvas.text(entry.title, x + _PICTURE[0] + 8, y + 3 + LINE_HEIGHT, GOLD)
