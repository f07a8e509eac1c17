"""The text that mods and scripts put on the HUD, and the sign that scripting is on."""

from voxelsea.game.client.session import Session
from voxelsea.game.client.ui.style import ACCENT, GOLD, MUTED, PANEL
from voxelsea.game.core.clock import TICKS_PER_SECOND
from voxelsea.game.phrases import count_of, printable
from voxelsea.render.ui.canvas import WHITE, Canvas, Colour
from voxelsea.render.ui.font import LINE_HEIGHT, shortened, text_width, wrapped

_MOST_LINES = {"title": 4, "bar": 3, "sidebar": 15}
_FADING_SECONDS = 0.5
_LARGEST_TITLE = 3  # times the usual size
_BAR_BOTTOM = 52  # which clears the gauges, and the name of what is held
_SIDEBAR_WIDTH = 160
_MARGIN = 4

_Line = tuple[str, float]  # and its opacity


def draw_script_text(canvas: Canvas, session: Session) -> None:
    if session.hud_texts:
        _draw_title(canvas, _lines_at(session, "title"))
        _draw_bar(canvas, _lines_at(session, "bar"))
        _draw_sidebar(canvas, _lines_at(session, "sidebar"))


def has_sidebar(session: Session) -> bool:
    return bool(_lines_at(session, "sidebar"))


def draw_scripting_sign(canvas: Canvas, connected: int) -> None:
    text = f"{count_of(connected, 'script')} connected" if connected else "Scripting is on"
    width = text_width(text) + 15
    left = int(canvas.width) - width - _MARGIN
    canvas.rect((left, _MARGIN, width, LINE_HEIGHT + 2), PANEL)
    canvas.rect((left + 4, _MARGIN + LINE_HEIGHT // 2 - 1, 4, 4), GOLD if connected else ACCENT)
    canvas.text(text, left + 12, _MARGIN + 1, WHITE if connected else MUTED)


def _lines_at(session: Session, place: str) -> list[_Line]:
    lines = []
    for text, shown_at in session.hud_texts.values():
        age = (session.clock.tick - shown_at) / TICKS_PER_SECOND
        opacity = 1.0 if text.seconds is None else min((text.seconds - age) / _FADING_SECONDS, 1)
        if text.place == place and opacity > 0:
            lines += [(printable(line), round(opacity, 1)) for line in text.text.splitlines()]
    return lines[: _MOST_LINES[place]]


def _draw_title(canvas: Canvas, lines: list[_Line]) -> None:
    """The first line is as large as will fit, and the others are its subtitle."""
    room = canvas.width - 4 * _MARGIN
    y = canvas.height // 7
    for row, (line, opacity) in enumerate(lines):
        size = max(1, min(int(room // max(text_width(line), 1)), 1 if row else _LARGEST_TITLE))
        for part in wrapped(line, room / size)[:2]:
            canvas.centred(part, y, _faded(WHITE if row else GOLD, opacity), size)
            y += LINE_HEIGHT * size


def _draw_bar(canvas: Canvas, lines: list[_Line]) -> None:
    top = canvas.height - _BAR_BOTTOM - len(lines) * LINE_HEIGHT
    for row, (line, opacity) in enumerate(lines):
        text = shortened(line, canvas.width - 4 * _MARGIN)
        canvas.centred(text, top + row * LINE_HEIGHT, _faded(WHITE, opacity))


def _draw_sidebar(canvas: Canvas, lines: list[_Line]) -> None:
    """Its first line is its heading."""
    if not lines:
        return
    width = min(max(text_width(line) for line, _ in lines), _SIDEBAR_WIDTH)
    left = int(canvas.width) - width - 3 * _MARGIN
    top = max(int(canvas.height * 0.4) - len(lines) * LINE_HEIGHT // 2, 2 * LINE_HEIGHT)
    box = left, top - 3, width + 2 * _MARGIN, len(lines) * LINE_HEIGHT + 6
    canvas.rect(box, _faded(PANEL, max(opacity for _, opacity in lines)))
    for row, (line, opacity) in enumerate(lines):
        colour = _faded(WHITE if row else GOLD, opacity)
        canvas.text(shortened(line, width), left + _MARGIN, top + row * LINE_HEIGHT, colour)


def _faded(colour: Colour, opacity: float) -> Colour:
    return *colour[:3], colour[3] * opacity
