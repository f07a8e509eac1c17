"""The pictures of the field guide. One that has not been seen is only a silhouette."""

import functools

from voxelsea.game.client.hud.hud import Hud
from voxelsea.game.client.session import Session
from voxelsea.game.core.field_guide import GuideEntry, guide_entries
from voxelsea.render.gl.targets import Texture
from voxelsea.render.ui.canvas import WHITE, Canvas, Rect, picture_of
from voxelsea.render.ui.specimens import creature_picture, fish_picture

_SILHOUETTE = (0.0, 0.02, 0.06, 0.85)
_ICON = 16


class GuidePictures:
    """A world's guide entries, and a picture of each."""

    def __init__(self, session: Session, hud: Hud) -> None:
        self.entries = {entry.key: entry for entry in guide_entries(session.world)}
        self._content = session.content
        self._hud = hud
        self._picture = functools.cache(self._make_picture)

    def draw(self, canvas: Canvas, entry: GuideEntry, rect: Rect, *, is_seen: bool) -> None:
        """Draws it as large as fits, in the middle of a rectangle."""
        x, y, room_across, room_down = rect
        colour = WHITE if is_seen else _SILHOUETTE
        if entry.subject not in ("creature", "fish"):
            size = max(min(room_across, room_down) // _ICON, 1)
            left, top = x + (room_across - size * _ICON) // 2, y + (room_down - size * _ICON) // 2
            self._hud.draw_icon(entry.icon, left, top, size, colour)
            return
        picture, (width, height) = self._picture(entry)
        scale = min(room_across / width, room_down / height)
        if scale * canvas.scale > 1:  # whole pixels of the screen keep it sharp
            scale = int(scale * canvas.scale) / canvas.scale
        width, height = width * scale, height * scale
        place = x + (room_across - width) // 2, y + (room_down - height) // 2, width, height
        canvas.picture(place, picture, colour)

    def _make_picture(self, entry: GuideEntry) -> tuple[Texture, tuple[float, float]]:
        if entry.subject == "fish":
            pixels = fish_picture(self._content.fish[entry.name])
        else:
            pixels = creature_picture(self._content, entry.name)
        return picture_of(pixels, sharp=True), (pixels.shape[1], pixels.shape[0])
